"""Power cuts, stuck buttons, bad files, unexpected errors and wild mashing."""

from random import Random

import pytest

from ratscrew.box.play.match_mode import MatchMode
from ratscrew.box.play.table_view import TableView
from ratscrew.box.service import service_menu
from ratscrew.inputs.signals import START, Button, Edge, Role
from ratscrew_display.events import Interrupt
from ratscrew_display.scene import Lobby, Winner
from tests.box.support import Party


def one_pile_in(party):
    return party.deal("5 2 8 / 5 3 9").lay(1, 2).slap(2).wait(1500).lay(2)


def hands(party):
    return [" ".join(map(str, party.game.hands[seat])) for seat in (1, 2)]


def test_after_a_power_cut_the_match_resumes_from_the_last_pile():
    with Party() as party:
        one_pile_in(party)
    with Party() as party:
        assert party.scene.title == "A match was cut short"
        party.start().until_playing()
        assert (hands(party), party.game.turn, list(party.box.people)) == (["2 8", "3 9 5 5"], 2, [1, 2])


def test_a_match_that_was_turned_down_or_ended_is_not_offered_again():
    with Party() as party:
        one_pile_in(party)
    with Party() as party:
        party.choose("Start afresh")
    with Party() as party:
        assert party.scene.attract
        one_pile_in(party).pause().choose("End the match").choose("Yes, end it").wait(5000)
    with Party() as party:
        assert party.scene.attract


def test_an_unexpected_error_is_logged_and_the_match_can_be_resumed(home, monkeypatch):
    with Party(recover=True) as party:
        one_pile_in(party)
        monkeypatch.setattr(TableView, "scene", lambda *args: 1 / 0)
        assert party.flip(1).wait(1000).scene.title == "Something went wrong"
        monkeypatch.undo()
        assert "ZeroDivisionError" in (home / "ratscrew.log").read_text()
        party.start().choose("Resume the last match").until_playing()
        assert hands(party) == ["2 8", "3 9 5 5"]


def test_a_button_stuck_at_the_start_is_named_and_the_others_play():
    with Party() as party:
        party.pins._queue.append(Edge(Button(Role.SLAP, 3), True, party.clock.now_ns(), reread=True))
        assert "seat 3 slap" in party.wait(1100).loop.frame.notice
        party.join(1, 2).start().until_playing()
        assert list(party.box.people) == [1, 2]


@pytest.mark.parametrize("content", ["volume = 99", "volum = 3", "\0\0\0", 'cpu = "genius"'])
def test_damaged_settings_are_set_aside_and_the_box_starts(home, content):
    home.mkdir()
    (home / "settings.toml").write_text(content)
    with Party() as party:
        assert "set aside" in party.loop.frame.notice
    assert [path.read_text() for path in home.glob("settings.toml*")] == [content]


def test_settings_from_a_newer_version_are_left_untouched(home):
    home.mkdir()
    (home / "settings.toml").write_text("format = 4\nvolume = 'loud'")
    with Party() as party:
        assert party.join(1).custom().choose("Decks").value("Decks") == "2"
    assert [path.read_text() for path in home.glob("settings.toml*")] == ["format = 4\nvolume = 'loud'"]


def test_with_nowhere_to_write_the_game_goes_on_with_a_notice(home):
    home.write_text("a file where the folder should be")
    with Party() as party:
        party.deal("5 / 5").lay(1, 2).slap(1).box.records.flush()
        party.until(lambda: isinstance(party.scene, Winner))
        party.until(lambda: any("saved" in frame.notice for frame in party.desk.frames))


class TestService:
    def test_it_counts_presses_and_lights_the_pressed_seat(self):
        with Party() as party:
            party.hold_start().choose("Button and lamp test").slap(3).slap(3).press(Button(Role.FLIP, 3), hold_ms=900)
            assert party.wait(800).scene.rows[2] == ("3", "2", "0", "1", "0")
            assert party.pins.lit == {3}

    def test_a_box_can_have_fewer_seats_than_its_wiring(self):
        with Party(seats=6) as party:
            party.hold_start().choose("Advanced").choose("Seats fitted", times=3)
            assert len(party.start().start().scene.seats) == 4

    def test_the_picture_can_be_turned_and_stays_turned(self):
        with Party() as party:
            assert party.hold_start().choose("Advanced").choose("Turn the picture", times=2).loop.frame.rotation == 180
        with Party() as party:
            assert party.loop.frame.rotation == 180

    def test_a_box_that_was_started_by_hand_has_a_quit_row_and_obeys_ctrl_c(self):
        with Party() as party:
            assert party.hold_start().choose("Quit").choose("Yes, quit").loop.mode is None
        with Party() as party, pytest.raises(KeyboardInterrupt):
            party.desk.events.append(Interrupt())
            party.wait(1)

    def test_the_installed_box_has_neither(self, installed):
        with Party() as party:
            party.desk.events.append(Interrupt())
            assert "Quit" not in [row.label for row in party.hold_start().scene.rows]

    def test_calibration_can_be_entered_and_left(self):
        with Party() as party:
            party.hold_start().choose("Advanced").choose("Calibrate").choose("Every step")
            assert type(party.scene).__name__ == "Guide"
            assert party.hold_start().start().scene.title == "Advanced"

    @pytest.mark.parametrize("item", ["Reset scores", "Shut down"])
    def test_drastic_things_need_a_second_long_hold(self, item, installed, monkeypatch):
        done = []
        monkeypatch.setattr(service_menu, "shut_down", lambda: done.append("Shut down") or "")
        with Party() as party:
            monkeypatch.setattr(party.box.records, "reset_scores", lambda: done.append("Reset scores"))
            party.hold_start()
            if item == "Reset scores":
                party.choose("Advanced")
            party.choose(item).start(2500)
            assert done == []
            party.choose(item).hold_start()
            assert done == [item]

    def test_so_does_rewiring_the_buttons(self):
        with Party() as party:
            assert party.hold_start().choose("Advanced").choose("Set up buttons").start(2500).scene.title == "Advanced"
            assert party.choose("Set up buttons").hold_start().wait(3000).scene.title == "Press the start button"


SCREENS = {
    "attract": lambda party: party,
    "lobby": lambda party: party.join(1, 2),
    "patterns": lambda party: party.join(1, 2).custom().choose("Patterns"),
    "match": lambda party: party.join(1, 2, 3).start().until_playing(),
    "pause": lambda party: one_pile_in(party).pause(),
    "winner": lambda party: party.deal("5 / 5").lay(1, 2).slap(1).wait(2000),
    "service": lambda party: party.hold_start(),
    "calibration": lambda party: party.hold_start().choose("Advanced").choose("Calibrate").choose("Every step"),
    "reset": lambda party: party.hold_start().choose("Advanced").choose("Reset scores"),
    "shut down": lambda party: party.hold_start().choose("Shut down"),
}


def mash(party, rng, presses):
    buttons = sorted(party.box.controls.devices.input_group.buttons - {START})
    free_ns = {}
    for _ in range(presses):
        button = START if rng.random() < 0.04 else rng.choice(buttons)
        hold_ms = rng.choice([5, 40, 40, 120, 900, 2000])
        if free_ns.get(button, 0) <= party.clock.now_ns():
            free_ns[button] = party.clock.now_ns() + (hold_ms + 60) * 1_000_000
            party.press(button, hold_ms, rng.uniform(0, 10))
        party.wait(rng.choice([0, 20, 60, 400]))
    party.wait(2200)


def find_the_lobby(party):
    """By reading the legends, as a guest would."""
    for _ in range(20):
        scene = party.wait(2500).scene
        if isinstance(scene, Lobby):
            return True
        labels = [getattr(row, "label", "") for row in getattr(scene, "rows", ())]
        if "End the drill" in labels:
            party.wait(4000).choose("End the drill")
        elif "End the match" in labels:
            party.wait(4000).choose("End the match").choose("Yes, end it").wait(5000)
        elif getattr(scene, "title", "") == "Give up the series?":
            party.wait(4000).choose("Yes, go to the lobby")
        elif "Go to the lobby" in labels:
            party.wait(4000).choose("Go to the lobby")
        elif isinstance(scene, Winner):
            host = party.box.people.host or 1
            party.slap(host, hold_ms=700) if host in party.box.controls.one_button else party.flip(host)
        elif type(scene).__name__ == "Ladder":
            party.choose("Lobby", seat=scene.menu.facing)
        elif type(scene).__name__ == "Guide":
            party.hold_start()
        elif isinstance(party.loop.mode, MatchMode) and scene.veil:
            continue
        else:
            party.start()
    return False


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8))])
def test_mashing_breaks_nothing_traps_nobody_and_resets_nothing(screen, seed, installed, monkeypatch):
    monkeypatch.setattr(service_menu, "shut_down", lambda: pytest.fail("shut down"))
    with Party(seats=6, seed=seed, turn_ms=40) as party:
        monkeypatch.setattr(party.box.records, "reset_scores", lambda: pytest.fail("reset"))
        SCREENS[screen](party)
        party.box.settings.override(one_button=seed % 4 == 3)
        mash(party, Random(f"{screen} {seed}"), 500)
        assert find_the_lobby(party)
