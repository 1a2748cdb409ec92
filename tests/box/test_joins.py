"""Where the parts meet: saved settings and calibration reach play, and the referee's facts reach the screen."""

import tomllib
from dataclasses import replace

import pytest

from ratscrew.calibration.result import ButtonBounce, Calibration, Delays, ScreenLag, SeatDelay, SelfTest, named_wiring
from ratscrew.clock import MS
from ratscrew.inputs.signals import Button, Gap, Role
from ratscrew.match.player import Player, guest
from ratscrew.records.reading import read_match
from ratscrew.storage import calibration
from ratscrew_display.scene import Cue
from tests.box.support import Party


def calibrated(**found):
    """A box that was calibrated on an earlier evening."""
    with Party() as party:
        calibration.save(Calibration(input="pins", wiring=named_wiring(party.pins.wiring), **found))
    return Party(turn_ms=10)


def with_settings(home, text, **party):
    home.mkdir()
    (home / "settings.toml").write_text(text)
    return Party(**party)


class TestSavedCalibration:
    def test_a_late_button_is_corrected(self):
        seats = (SeatDelay(1, 0, 0, 0, 0), SeatDelay(2, 3, 3, 3, 3))
        with calibrated(delays=Delays(seats, 1, 0.25, 0.1, 40, 0)) as party:
            scene = party.deal("5 2 / 5 3").lay(1, 2).slap(1, 2, apart_ms=2).scene
            assert (scene.call.seat, scene.photo_finish.margin) == (2, "by 1.0 ms")

    def test_a_slap_before_a_lagging_screen_showed_the_card_is_false(self):
        with calibrated(screen=ScreenLag(250)) as party:
            party.deal("5 2 / 5 3").lay(1).wait(1000).flip(2)
            assert party.scene.pile == ("5", "5")
            assert party.slap(1).scene.call.headline == "FALSE SLAP"
            assert party.wait(200).slap(2).scene.call.headline == "DOUBLE!"

    def test_a_long_bounce_is_one_press(self):
        button = Button(Role.SLAP, 2)
        with calibrated(buttons=(ButtonBounce(Role.SLAP, 2, 5, 36, 12, 38),)) as party:
            party.press(button, hold_ms=100)
            party.press(button, hold_ms=4, after_ms=136)  # the contact closes again 36 ms after it opened
            assert party.wait(400).box.controls.devices.input_group.main.reader.lines[button].count == 1

    def test_the_measured_dead_heat_is_used(self):
        with calibrated(self_test=SelfTest(0.3, 0.1, 0.5)) as party:
            assert party.deal("5 2 3 / 5 3").lay(1, 2).slap(1, 2, apart_ms=0.3).scene.call.seat == 2


class TestSavedSettings:
    def test_the_game_is_the_one_that_was_chosen(self, home):
        chosen = 'rules = "expert"\npace = "fast"\nminutes = 3\npiles = 7\nbest_of = 5\ncpus = 1\ncpu = "gentle"'
        with with_settings(home, chosen) as party:
            setup = party.join(1, 2).start().until_playing().flow.match.state.setup
            rules = setup.rules
            assert (rules.name, rules.show_ms, rules.minutes, rules.piles, setup.best_of) == ("expert", 350, 3, 7, 5)
            assert [player.cpu for player in setup.players] == ["", "", "gentle:reflex"]

    def test_automatic_dealing_lays_cards_for_everyone(self, home):
        with with_settings(home, "automatic_dealing = true") as party:
            assert party.deal("2 4 6 / 3 5 7").wait(2000).scene.pile == ("2", "3", "4")

    def test_one_button_play_needs_no_flip_though_flip_buttons_are_wired(self, home):
        with with_settings(home, "one_button = true") as party:
            assert "TAP" in [hint.button for hint in party.join(1).loop.frame.legend]
            assert party.deal("2 4 6 / 3 5 7").wait(2000).scene.pile == ("2", "3", "4")

    def test_the_screen_and_sound_are_as_they_were_left(self, home):
        with with_settings(home, 'layout = "tv"\nreduced_motion = true\nvolume = 3') as party:
            assert (party.loop.frame.layout, party.loop.frame.reduced_motion, party.ear.volume) == ("tv", True, 0.3)

    def test_flags_are_never_saved_with_a_change(self, home):
        saved = 'rules = "expert"\ndecks = 2\ncpu = "sharp:gambler"'
        with with_settings(home, saved, first=lambda flow: flow.start(None, ["gentle"], "kids")) as party:
            assert (party.until_playing().game.rules.name, party.game.rules.decks) == ("kids", 1)
            party.pause().choose("Volume")
        assert tomllib.loads((home / "settings.toml").read_text()) == tomllib.loads(f"format = 3\n{saved}\nvolume = 8")

    def test_a_rules_file_that_was_edited_is_read_again(self, home):
        (home / "rules").mkdir(parents=True)
        with Party() as party:
            party.join(1, 2).custom()
            for decks in (2, 3):
                (home / "rules" / "ours.toml").write_text(f"decks = {decks}")
                while party.choose("Rules").value("Rules") != "ours":
                    pass
                assert party.value("Decks") == str(decks)
            (home / "rules" / "ours.toml").write_text("decks = 4")
            assert party.start().until_playing().game.rules.decks == 4


def test_nobody_can_press_a_cpus_buttons():
    with Party() as party:
        party.deal("2 4 / 3 5", players=(guest(1), Player(2, "Ra", "gentle:reflex"))).lay(1).slap(2)
        assert (party.scene.call, party.scene.seats[1].cards) == (None, 2)


def test_the_wait_before_a_rerun_cannot_be_foreseen():
    waits_ms = []
    with Party(turn_ms=10) as party:
        party.deal("2 4 / 3 5").lay(1)
        for _ in range(6):
            lost_ns = party.clock.now_ns()
            party.flow.match.referee.gap(Gap(lost_ns, lost_ns))
            assert party.wait(50).scene.veil.headline == "AGAIN"
            waits_ms.append((party.until_playing().clock.now_ns() - lost_ns) / MS)
    assert 1500 <= min(waits_ms) < max(waits_ms) - 300 and max(waits_ms) <= 3020


def test_each_event_sounds_in_the_voice_of_the_seat_that_it_concerns():
    with Party() as party:
        party.deal("2 5 9 / 3 5 8 7").ear.heard.clear()
        party.lay(1).slap(2).lay(2, 1).slap(1)
        assert party.ear.heard == [Cue("lay", 1), Cue("false", 2), Cue("lay", 2), Cue("lay", 1), Cue("win", 1)]


@pytest.mark.parametrize("head_start_ms", [0, 300])
def test_the_screen_follows_a_challenge_to_the_owed_pile(head_start_ms):
    with Party() as party:
        party.deal("Q 9 / 3 5 8", players=(guest(1), replace(guest(2), head_start_ms=head_start_ms))).lay(1, 2)
        challenge = party.scene.challenge
        assert (challenge.card, challenge.payer, challenge.chances, challenge.left) == ("Q", 2, 2, 1)
        assert party.lay(2).scene.owed_to == 1
        assert party.wait(900).scene.owed_to == bool(head_start_ms)  # a head start holds an owed pile for longer


def test_a_laptop_that_deals_at_once_plays_the_saved_series(home):
    with with_settings(home, "best_of = 3", mock=True, first=lambda flow: flow.start()) as party:
        assert party.scene.title.startswith("Game 1, first to 2")


def test_a_calibration_made_from_the_service_menu_is_in_use_at_once():
    with Party() as party:
        party.hold_start().choose("Advanced").choose("Calibrate").choose("Every step")
        calibration.save(Calibration(input="pins", wiring=named_wiring(party.pins.wiring), screen=ScreenLag(250)))
        assert party.hold_start().box.controls.devices.screen_lag_ns == 250 * MS


def test_a_resumed_short_game_has_only_the_time_that_was_left():
    with Party(turn_ms=50) as party:
        party.deal("5 2 9 8 / 5 2 3 4", minutes=0.1).lay(1, 2).wait(3000).slap(1).wait(500)
    with Party(turn_ms=50) as party:
        assert party.start().until_playing().scene.clock.label == "0:03"
        assert party.lay(1, 2).wait(2000).slap(1).game.ending == "time"


def test_edges_that_an_input_lost_have_the_moment_run_again(monkeypatch):
    with Party() as party:
        lost_ns, poll = party.deal("5 2 / 5 3").lay(1, 2).clock.now_ns(), party.pins.poll
        with monkeypatch.context() as patch:
            patch.setattr(party.pins, "poll", lambda: poll()._replace(gaps=[Gap(lost_ns, lost_ns + MS)]))
            party.wait(1)
        assert (party.slap(1).scene.veil.headline, party.game.piles_taken) == ("AGAIN", 0)


def test_an_input_that_grows_coarser_in_mid_match_widens_the_dead_heat():
    with Party(turn_ms=1) as party:
        party.deal("5 2 3 / 5 3").lay(1, 2)
        party.pins.timing = party.pins.timing._replace(resolution_ns=16 * MS)
        call = party.slap(1, 2, apart_ms=12).scene.call
        assert (call.headline, call.seat) == ("DEAD HEAT", 2)


def test_a_burned_card_is_counted_under_the_pile():
    with Party() as party:
        scene = party.deal("2 4 / 3 5").lay(1).slap(2).scene
        assert (scene.pile, scene.burned, scene.pile_size) == (("2",), 1, 2)


def test_a_slap_on_a_pattern_just_covered_is_called_and_costs_nothing():
    with Party() as party:
        scene = party.deal("5 2 / 5 3").lay(1, 2, 1).slap(2).scene
        assert (scene.call.seat, scene.call.tone, scene.seats[1].cards) == (2, "warn", 1)


def test_a_press_that_gets_no_ruling_is_still_in_the_record(home):
    with Party() as party:
        party.deal("5 / 5").slap(2).lay(1, 2).slap(1).wait(500)
    assert read_match(home).presses[0].button == Button(Role.SLAP, 2)


def test_in_a_game_of_piles_each_seat_shows_its_own_score():
    with Party() as party:
        scene = party.deal("5 2 9 / 5 3 8", piles=3).lay(1, 2).slap(2).scene
        assert [(seat.piles, seat.piles_to_win) for seat in scene.seats[:2]] == [(0, 3), (1, 3)]


def test_a_seat_shows_its_strikes_against_the_limit():
    with Party() as party:
        seat = party.deal("2 4 / 3 5", strikes=2).lay(1).slap(3).scene.seats[2]
        assert (seat.strikes, seat.strike_limit) == (1, 2)


def test_a_penalty_card_is_shown_going_to_whoever_gets_it():
    with Party() as party:
        scene = party.deal("2 4 / 3 5", penalty="give").lay(1).slap(2).scene
        assert (scene.burn.seat, scene.burn.to_seat, scene.seats[0].cards) == (2, 1, 2)


@pytest.mark.parametrize(
    ("patterns", "readable", "reminder"),
    [(["double"], 3, "Double"), (["double", "run-of-four"], 4, "Double · Run of four")],
)
def test_the_screen_names_the_patterns_and_makes_room_for_the_longest(patterns, readable, reminder):
    with Party() as party:
        scene = party.deal("2 4 / 3 5", patterns=patterns).lay(1).scene
        assert (scene.readable, scene.reminder) == (readable, f"Slap on: {reminder}")
