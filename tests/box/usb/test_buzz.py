"""A Buzz set's lamps, and wireless handsets that go to sleep."""

from types import SimpleNamespace

import pytest

from ratscrew.box.play.match_mode import MatchMode
from ratscrew.box.service.learn_buttons import LearnMode
from ratscrew.clock import SECOND
from tests.box.usb.linux_model import WIRED_BUZZ, WIRELESS_BUZZ

RED, YELLOW, BLUE = (0, 5, 10, 15), (1, 6, 11, 16), 4


def test_a_handsets_lamp_is_its_seats(linux):
    buzz = linux.pad(WIRED_BUZZ)
    buzz.tap(RED[3], RED[1])
    linux.deal("5 2 / 6 3").wait(600)
    assert buzz.lamps == [3]
    buzz.tap(YELLOW[3])
    linux.wait(600)
    assert buzz.lamps == [1]
    linux.devices.input_group.close()
    assert buzz.lamps == []


def test_so_is_a_learnt_handsets(linux):
    buzz = linux.pad(WIRED_BUZZ)
    linux.loop.mode = LearnMode(linux.box.controls, linux.flow.lobby)
    linux.wait(200)
    buzz.tap(BLUE, RED[2], YELLOW[2], RED[0], YELLOW[0], BLUE, BLUE)
    linux.deal("5 2 / 6 3").wait(600)
    assert buzz.lamps == [2]


def a_game_after_a_long_break(linux, model):
    """Seat 1 kept pressing, and seat 2 did not."""
    buzz = linux.pad(model)
    buzz.tap(RED[0], RED[1])
    linux.clock.sleep(20 * 60 * SECOND)
    buzz.tap(RED[0])
    linux.deal("5 2 / 6 3").wait(1500)
    return buzz


def test_a_game_waits_for_a_sleeping_handset_until_it_is_pressed(linux):
    buzz = a_game_after_a_long_break(linux, WIRELESS_BUZZ)
    assert linux.scene.title == "Paused"
    assert "Player 2's buzzer may be asleep" in repr(linux.scene)
    buzz.tap(RED[1])
    assert isinstance(linux.wait(5000).loop.mode, MatchMode)
    assert linux.loop.frame.notice == ""


def test_the_others_may_play_on_without_it(linux):
    a_game_after_a_long_break(linux, WIRELESS_BUZZ).tap(RED[0])
    assert isinstance(linux.wait(5000).loop.mode, MatchMode)
    assert "Player 2's buzzer" in linux.loop.frame.notice


def test_a_wired_handset_never_sleeps(linux):
    a_game_after_a_long_break(linux, WIRED_BUZZ)
    assert isinstance(linux.loop.mode, MatchMode)


@pytest.mark.parametrize(
    ("system", "model", "told"),
    [("win32", WIRELESS_BUZZ, True), ("win32", WIRED_BUZZ, False), ("linux", WIRELESS_BUZZ, False)],
)
def test_a_wireless_set_says_where_it_works(linux, monkeypatch, system, model, told):
    monkeypatch.setattr("ratscrew.devices.key_pins.sys", SimpleNamespace(platform=system))
    linux.pad(model)
    assert ("only on a Pi or on Linux" in linux.loop.frame.notice) == told
