"""Mock mode: keys, clicks and gamepads on mock pins."""

import pytest

from ratscrew_display.events import Click, Key, PadButton, PadFound, PadGone, Quit
from ratscrew_display.scene import Briefing, Lobby
from tests.box.support import Party
from tests.display.support import painted, said


def laptop(players=None, cpus=(), rules=None, lobby=False):
    return Party(mock=True, turn_ms=1, first=lambda flow: flow.start(players, cpus, rules, lobby))


def tap(party, *keys, wait_ms=100):
    """All in one pump."""
    party.desk.events += [Key(key, down) for down in (True, False) for key in keys]
    return party.wait(wait_ms)


def pad(party, number, button):
    if number not in party.box.controls.devices.keys.pads.plugged:
        party.desk.events.append(PadFound(number))
        party.wait(120)
    party.desk.events += [PadButton(number, f"button {button}", down) for down in (True, False)]
    return party.wait(700)


@pytest.fixture
def double():
    with laptop() as party:
        party.deal("5 2 3 / 5 3")
        yield tap(tap(party, "f", wait_ms=1200), "left", wait_ms=300)


def test_with_no_options_a_newcomer_is_playing_the_cpu_within_seconds():
    with laptop() as party:
        party.until(lambda: party.flow.match, seconds=6)
        me, cpu = party.scene.seats
        assert (me.flip_key, me.slap_key, cpu.kind) == ("F", "SPACE", "cpu")
        assert [hint.button for hint in party.loop.frame.legend] == ["F", "SPACE", "ESC"]


def test_options_seat_people_and_cpus():
    with laptop(players=2, cpus=("gentle", "2"), rules="kids") as party:
        assert isinstance(party.scene, Briefing)
        assert [seat.kind for seat in party.scene.seats] == ["person"] * 2 + ["cpu"] * 3
        assert party.scene.title == "Kids rules"


def test_options_are_not_remembered(home):
    with laptop(rules="expert", lobby=True) as party:
        tap(party, "space", wait_ms=800)
        tap(party, "space")
    assert not (home / "settings.toml").exists()


def test_keys_of_one_pump_are_a_dead_heat_whatever_their_order(double):
    assert tap(double, "space", "right").scene.photo_finish.margin == "dead heat: fewest cards"
    assert double.scene.call.seat == 2


def test_keys_of_different_pumps_are_told_apart_in_whole_milliseconds(double):
    tap(double, "space", wait_ms=4)
    assert tap(double, "right").scene.photo_finish.margin == "by 4 ms"


def test_a_key_read_after_a_long_frame_is_given_as_a_rough_time(double):
    tap(double, "space", wait_ms=1)
    double.clock.sleep(16_000_000)
    assert tap(double, "right").scene.photo_finish.margin == "by about 9 ms"


def test_a_lone_player_can_click_their_hand_and_the_pile():
    with laptop(rules="duel") as party:
        party.deal("5 2 / 5 3", "duel")
        for target, seat in [("hand", 2), ("hand", 1), ("hand", 1), ("pile", 0)]:
            party.desk.events += [Click(target, seat, True), Click(target, seat, False)]
            party.wait(200)
        assert party.scene.call.headline == "DOUBLE!"


def test_gamepads_take_free_seats_and_get_them_back():
    with laptop(lobby=True) as party:
        pad(pad(tap(party, "space"), 7, 0), 8, 0)
        assert isinstance(party.scene, Lobby)
        assert list(party.box.people) == [1, 2, 3]
        party.desk.events.append(PadGone(7))
        assert pad(party, 9, 1).scene.seats[1].choice == "Otter"


def test_a_gamepad_plugged_in_during_a_match_slaps_in(double):
    assert pad(double, 1, 0).scene.seats[2].cards == 2


def test_a_laptop_can_be_quit_from_the_keys():
    with laptop(players=1) as party:
        party.until_playing()
        for key in ["return", *["f"] * 5, "space"]:
            tap(party, key, wait_ms=500)
        assert party.loop.mode is None


def test_closing_the_window_ends_the_loop():
    with laptop() as party:
        party.desk.events.append(Quit())
        assert party.wait(1).loop.mode is None


def test_a_laptops_first_screen_names_a_key_that_joins():
    with laptop(lobby=True) as party:
        assert "PRESS SPACE" in said(painted(party.loop.frame))
        assert list(tap(party, "space").box.people) == [1]
    with Party() as box:
        assert "SLAP TO PLAY" in said(painted(box.loop.frame))
