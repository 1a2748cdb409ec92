"""Setting up USB buttons and keyboard encoders by pressing them."""

import tomllib

import pygame
import pytest
from pygame import K_BACKSPACE, K_DOWN, K_ESCAPE, K_RETURN, K_UP

from ratscrew.box.service.button_test import ButtonTest
from ratscrew.box.service.calibration_menu import open_calibration
from ratscrew.seats import MOST_SEATS, SEATS
from ratscrew.storage.keys_file import load_keys
from ratscrew_display.events import Interrupt
from tests.box.usb.support import ODD, UsbLaptop
from tests.display.support import painted, text_faults

TWO_SEATS = ["seat 1 slap", "seat 1 flip", "seat 2 slap", "seat 2 flip"]


@pytest.fixture
def laptop():
    with UsbLaptop() as party:
        yield party


def test_a_dual_encoder_seats_two_at_once_after_a_replug_and_after_a_restart():
    with UsbLaptop() as laptop:
        encoder = laptop.plug(buttons=24)
        laptop.learn()
        encoder.tap(8, 1, 0, 13, 12)
        assert list(laptop.box.people) == []
        encoder.tap(8)
        assert (laptop.scene.title, laptop.scene.choices[0]) == ("Is that everyone?", "Save")
        encoder.tap(8, 1, 0, 13, 12)
        assert laptop.heard() == TWO_SEATS
        encoder.unplug()
        laptop.plug(buttons=24).tap(13)
        assert laptop.heard() == ["seat 2 slap"]
    with UsbLaptop() as laptop:
        gamepad, encoder = laptop.plug(**ODD), laptop.plug(buttons=24)
        gamepad.tap(1)
        encoder.tap(1, 0, 13, 12, 2, 8)
        assert laptop.heard() == ["seat 3 slap", *TWO_SEATS, "start"]


def test_keys_triggers_and_hats_can_be_mixed(laptop):
    pad = laptop.plug(**ODD)
    laptop.learn().type(K_RETURN, pygame.K_LCTRL, pygame.K_LALT)
    pad.push(2, 1, -1, -1)
    pad.hat(4)
    laptop.type(K_RETURN, K_RETURN, pygame.K_LCTRL, pygame.K_LALT)
    pad.push(2, 1, -1)
    pad.hat(4)
    assert laptop.heard() == TWO_SEATS


def test_ctrl_c_leaves_the_console_unless_ctrl_is_somebodys_button(laptop):
    def ctrl_c():
        laptop.desk.pump = iter([[Interrupt()]]).__next__
        try:
            laptop.loop.turn()
        except KeyboardInterrupt:
            return "left"
        finally:
            laptop.desk.pump = laptop.window.pump

    assert ctrl_c() == "left"
    laptop.learn().type(pygame.K_1, pygame.K_LCTRL, pygame.K_LSHIFT, pygame.K_1, pygame.K_1)
    assert ctrl_c() is None
    laptop.type(pygame.K_LSHIFT, pygame.K_1)
    assert laptop.heard() == ["seat 1 flip", "start"]


def test_two_identical_encoders_are_asked_about_only_when_they_cannot_be_told_apart():
    with UsbLaptop() as laptop:
        left, right = laptop.plug(), laptop.plug()
        laptop.learn()
        left.tap(9, 0, 1)
        right.tap(0, 1)
        left.tap(9, 9)
        right.unplug()
        laptop.plug().tap(0)
        assert (laptop.heard(), laptop.box.controls.devices.question) == (["seat 2 slap"], "")
    with UsbLaptop() as laptop:
        right, left = laptop.plug(), laptop.plug()
        assert "Press seat 1's slap button" in laptop.loop.frame.notice
        right.tap(1)
        assert laptop.heard() == []
        left.tap(0, 1)
        right.tap(0, 1)
        assert (laptop.heard(), laptop.loop.frame.notice) == (TWO_SEATS, "")


def test_a_step_can_be_skipped_or_redone_and_no_button_is_taken_twice(laptop):
    pad = laptop.plug()
    laptop.learn()
    pad.tap(9, 0, 0)
    assert laptop.scene.lines == ("That is already seat 1's slap button.",)
    pad.tap(9, hold_ms=1200)
    pad.tap(1, 9, 9)  # another slap, no flip, and not seat 2
    laptop.type(K_DOWN, K_DOWN, K_RETURN, K_BACKSPACE)
    assert laptop.scene.title == "Press seat 2's slap button"
    laptop.type(K_RETURN, K_DOWN, K_DOWN, K_RETURN)
    pad.tap(2, 3, 9, 9, 0, 1, 2, 3)
    assert laptop.heard() == ["seat 1 slap", "seat 3 slap", "seat 3 flip"]
    assert laptop.box.controls.one_button == {1}


@pytest.mark.parametrize("stop", [lambda laptop: laptop.type(K_ESCAPE), lambda laptop: laptop.clock.sleep(121 * 10**9)])
def test_stopping_halfway_keeps_the_old_map(laptop, home, stop):
    laptop.learn().type(K_RETURN, pygame.K_z, pygame.K_x)
    stop(laptop)
    laptop.wait(100).type(pygame.K_z, pygame.K_SPACE)
    assert laptop.heard() == ["seat 1 slap"]
    assert not (home / "keys.toml").exists()


def test_a_full_table_is_learnt_and_fits_the_smallest_screen(laptop, home):
    pad = laptop.plug(buttons=24)
    laptop.learn()
    frames = [laptop.loop.frame]
    pad.tap(23, *range(2 * MOST_SEATS - 1))
    frames.append(laptop.loop.frame)
    pad.tap(22)
    for frame in [*frames, laptop.loop.frame]:
        assert text_faults(painted(frame, (800, 480))) == []
    pad.tap(23)
    assert laptop.box.controls.seats == set(SEATS)
    assert tomllib.loads((home / "keys.toml").read_text())["format"] == 2


def test_the_button_test_counts_learnt_buttons_and_they_can_be_forgotten(laptop):
    pad = laptop.plug()
    laptop.learn()
    pad.tap(9, 1, 9, 9, 9)
    laptop.loop.mode = ButtonTest(laptop.box.controls, laptop.flow.lobby)
    pad.tap(1, 1)
    laptop.type(pygame.K_RIGHT)
    assert laptop.scene.rows[:2] == (("1", "2", "0", "none", ""), ("2", "1", "0", "0", "0"))
    laptop.loop.mode = open_calibration(laptop.box.controls, laptop.flow.lobby)
    laptop.type(pygame.K_DOWN, K_RETURN, K_UP, K_RETURN)
    assert load_keys()[0].pads == ()
