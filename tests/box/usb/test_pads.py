"""Pads that were never learnt."""

import pygame
import pytest

from ratscrew.box.play.match_mode import MatchMode
from ratscrew.clock import MS
from ratscrew_display.scene import Briefing
from tests.box.usb.support import BUZZ, ODD, UsbLaptop


@pytest.fixture
def laptop():
    with UsbLaptop() as party:
        yield party


def test_a_known_pad_goes_by_its_names_whatever_their_numbers(laptop):
    pad = laptop.plug(**ODD)
    pad.tap(1, 0, 7)
    assert laptop.heard() == ["seat 1 slap", "seat 1 flip", "start"]


def test_an_unknown_encoder_goes_by_even_and_odd(laptop):
    laptop.plug().tap(0, 3, 9)
    assert laptop.heard() == ["seat 1 slap", "seat 1 flip", "start"]


def test_a_trigger_slaps_once_however_it_wavers(laptop):
    laptop.plug(**ODD).push(2, -0.8, -0.3, -0.5, -0.3, -1)
    assert laptop.heard() == ["seat 1 slap"]


def test_the_d_pad_and_the_stick_move_in_menus_and_press_nothing(laptop):
    pad = laptop.plug(**ODD)
    laptop.loop.mode = laptop.flow.service(laptop.flow.lobby)
    pad.hat(4)
    pad.push(1, 1, 0)
    assert laptop.menu.cursor == 2
    pad.tap(4)
    assert (laptop.menu.cursor, laptop.heard(), list(laptop.box.people)) == (1, [], [])


def test_a_d_pad_works_a_menu_for_its_own_seat(laptop):
    laptop.wait(500).type(pygame.K_SPACE)
    pad = laptop.plug(**ODD)
    pad.tap(1)
    laptop.loop.mode = laptop.flow.service(laptop.flow.lobby)
    laptop.wait(500)
    pad.hat(4)
    assert (laptop.menu.cursor, laptop.menu.facing) == (1, 2)


def test_a_buzz_set_seats_four_who_keep_their_seats_over_a_replug(laptop):
    buzz = laptop.plug(**BUZZ)
    laptop.wait(500)
    buzz.tap(0, 5, 10, 15, 18)
    assert laptop.heard() == [*(f"seat {seat} slap" for seat in (1, 2, 3, 4)), "seat 4 flip"]
    buzz.unplug()
    laptop.plug(**BUZZ).tap(11, 1, 16, 6)
    assert laptop.heard() == [f"seat {seat} flip" for seat in (3, 1, 4, 2)]


def test_the_blue_button_of_any_buzz_handset_is_start(laptop):
    laptop.plug(**BUZZ).tap(4, 19)
    assert laptop.heard() == ["start", "start"]


def test_a_lone_player_who_takes_up_a_pad_keeps_their_seat_and_is_paused_when_it_is_pulled_out():
    with UsbLaptop(first=lambda flow: flow.start(1)) as laptop:
        laptop.until_playing().type(pygame.K_f)
        spare, pad = laptop.plug(), laptop.plug(**ODD)
        pad.tap(0)
        assert laptop.heard() == ["seat 1 flip"] * 2
        spare.unplug()
        assert isinstance(laptop.wait(2500).loop.mode, MatchMode)
        pad.unplug()
        laptop.until(lambda: not isinstance(laptop.loop.mode, MatchMode), 4)
        assert "gamepad was unplugged" in repr(laptop.loop.frame)


def test_a_pad_that_is_pulled_out_in_the_countdown_pauses_the_match():
    with UsbLaptop() as laptop:
        one, two = laptop.plug(), laptop.plug()
        laptop.wait(500)
        one.tap(0)
        laptop.wait(700)
        two.tap(0)
        laptop.wait(700).type(pygame.K_RETURN)
        laptop.until(lambda: isinstance(laptop.scene, Briefing), 2)
        assert list(laptop.box.people) == [1, 2]
        two.unplug()
        laptop.until(lambda: getattr(laptop.scene, "title", "") == "Paused", 12)
        assert "gamepad was unplugged" in repr(laptop.loop.frame)


def test_a_button_that_sticks_is_named_and_the_others_still_slap(laptop):
    pad = laptop.plug()
    pad.set(2, True)
    assert "Seat 1's pad has button 2 stuck" in laptop.wait(4200).loop.frame.notice
    laptop.heard()
    pad.tap(0)
    assert laptop.heard() == ["seat 1 slap"]


def test_a_button_that_is_stuck_from_the_start_seats_nobody(laptop):
    pad = laptop.plug(stuck=[2])
    assert (laptop.heard(), list(laptop.box.people)) == ([], [])
    pad.tap(0)
    assert laptop.heard() == ["seat 1 slap"]
    assert "button 2 stuck" in laptop.wait(4000).loop.frame.notice


def test_a_pad_in_use_widens_the_dead_heat_to_its_report_interval(laptop):
    pad = laptop.plug()
    assert laptop.box.controls.devices.input_group.widest_dead_heat_ns == 1 * MS
    pad.tap(0)
    assert (
        laptop.pressed[0].timing.resolution_ns == laptop.box.controls.devices.input_group.widest_dead_heat_ns == 8 * MS
    )


def test_at_a_box_a_pad_is_a_second_player_even_if_the_first_is_alone():
    with UsbLaptop(mock=False, first=lambda flow: flow.start(1)) as box:
        box.until_playing().flip(1)
        box.plug().tap(1)
        assert box.heard() == ["seat 1 flip", "seat 3 flip"]
