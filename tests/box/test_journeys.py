"""An evening, as lists of button presses."""

from ratscrew.box.gesture_mode import IDLE_NS
from ratscrew.clock import MS
from ratscrew.formats.rules_file import PRESETS
from ratscrew_display.scene import Briefing, Lobby, Play, Winner
from tests.box.support import Party


def test_from_power_on_to_the_first_card_is_the_joins_and_one_press():
    with Party() as party:
        assert party.scene.attract
        party.join(2, 4, 1).start()
        assert isinstance(party.scene, Briefing)
        assert party.scene.title == "Party rules"
        party.until_playing()
        assert [seat.cards for seat in party.scene.seats] == [17, 17, 0, 17]
        assert party.pins.lit == {party.game.turn}
        assert len(party.lay(party.game.turn).scene.pile) == 1


def test_a_lone_guest_plays_the_cpu_to_the_end_and_again():
    with Party(turn_ms=50) as party:
        party.join(3).custom().choose("Length", times=2)
        assert party.value("Length").startswith("5 piles, ~")
        party.start().until_playing().play_out(quickest=3)
        assert party.scene.awards
        assert party.pins.lit == {party.scene.seat}
        party.start().until_playing()
        assert (party.game.piles_taken, party.game.rules.piles) == (0, 5)


def test_best_of_three_ends_when_someone_has_two():
    with Party(seats=2, turn_ms=50) as party:
        party.join(1, 2).custom().choose("Match").choose("Pace")
        party.box.settings.override(piles=1)
        games = 0
        while not (isinstance(party.scene, Winner) and party.scene.detail.startswith("The match")):
            party.start().until_playing().play_out()
            games += 1
        assert games in (2, 3)
        assert party.scene.seats[party.scene.seat - 1].wins == 2
        assert party.start().scene.title.startswith("Game 1, first to 2")


def test_trailing_slaps_and_flips_do_not_skip_the_winner_screen():
    with Party() as party:
        party.deal("5 / 5").lay(1, 2).slap(1, 2).until(lambda: isinstance(party.scene, Winner))
        for _ in range(45):
            party.slap(1, 2).flip(1, 2)
        assert party.scene.headline == "PLAYER 1 WINS"
        assert ("Closest finish", "by 5.0 ms") in [(award.title, award.value) for award in party.scene.awards]
        assert isinstance(party.wait(2100).flip(1).scene, Lobby)


def test_a_series_is_not_given_up_by_a_stray_flip():
    with Party(seats=2, turn_ms=50) as party:
        party.join(1, 2).custom().choose("Match").box.settings.override(piles=1)
        party.start().until_playing().play_out().wait(2100).flip(1).wait(500).slap(1)
        assert party.start().scene.title.startswith("Game 2, first to 2")


def test_only_the_first_joiner_changes_settings_and_they_are_remembered():
    with Party() as party:
        party.join(3).join(1).custom().choose("Decks")
        party.slap(1).slap(1)
        assert party.value("Decks") == "2"
        party.choose("Patterns").choose("Marriage").choose("Done").choose("Screen and sound").choose("Sound", times=2)
        assert party.ear.volume == 0
    with Party() as party:
        party.join(1, 2).start().until_playing()
        assert (party.game.rules.decks, party.game.rules.patterns) == (2, ("double", "sandwich", "marriage"))
        assert party.ear.volume == 0


def test_one_button_a_seat_is_enough():
    with Party(flips=False, turn_ms=50) as party:
        party.join(1, 2).custom().choose("Length", times=2)
        assert [hint.button for hint in party.loop.frame.legend][:2] == ["TAP", "HOLD"]
        party.choose("Play").until_playing().play_out(quickest=2)
        assert isinstance(party.wait(2100).slap(1, hold_ms=700).scene, Lobby)


def test_a_latecomer_slaps_in_and_is_dealt_into_the_rematch():
    with Party() as party:
        party.deal("5 2 / 5 3", piles=1).lay(1, 2).slap(4)
        assert (party.scene.seats[3].name, party.scene.seats[3].cards) == ("Player 4", 2)
        party.until(lambda: isinstance(party.scene, Winner))
        assert [seat.cards for seat in party.start().scene.seats] == [17, 17, 0, 17]


def test_an_elbow_on_an_empty_seat_is_not_dealt_into_the_rematch():
    with Party() as party:
        party.deal("5 2 / 5 3", piles=1).lay(1).slap(4).lay(2).slap(1).until(lambda: isinstance(party.scene, Winner))
        assert [seat.cards for seat in party.start().scene.seats] == [26, 26, 0, 0]


def test_anyone_can_leave_and_the_last_two_end_the_match():
    with Party() as party:
        party.deal("2 3 / 4 5 / 6 7").pause().choose("Someone is leaving", seat=2).choose("Player 2", seat=2)
        party.start().until_playing()
        assert [(seat.kind, seat.cards) for seat in party.scene.seats[:3]] == [
            ("person", 3),
            ("empty", 0),
            ("person", 3),
        ]
        party.pause().choose("Someone is leaving").choose("Player 3").wait(10_000)
        assert isinstance(party.scene, Lobby)
        assert list(party.box.people) == [1]


def test_pause_hides_the_pile_and_steals_no_pattern():
    with Party() as party:
        party.deal("5 2 / 5 3").lay(1, 2).pause().wait(9000).start()
        assert (party.scene.veil.headline, party.scene.pile) == ("3", ())
        party.until_playing()
        assert party.slap(1).scene.pile == ("5", "5")
        assert len(party.lay(1).scene.pile) == 3


def test_pause_cannot_beat_a_hand_that_is_falling():
    with Party() as party:
        party.deal("5 2 / 5 3").lay(1, 2).wait(1500).start().wait(200).slap(2)
        assert len(party.game.hands[2]) == 3


def test_a_rematch_needs_two():
    with Party() as party:
        party.deal("2 4 / 3 5", piles=1).lay(1).slap(4).pause().choose("Someone is leaving").choose("Player 2")
        party.wait(10_000)
        party.start().until(lambda: isinstance(party.scene, Winner))
        assert isinstance(party.start().scene, Lobby)


def test_a_duel_needs_a_flip_button():
    with Party(flips=False) as party:
        assert "flip button" in party.join(1).custom().choose("Rules", times=3).start().loop.frame.notice


def test_the_last_slap_is_replayed_slowly():
    with Party() as party:
        party.deal("5 2 / 5 3").lay(1, 2).slap(2, 1, apart_ms=30).pause().choose("Replay the last slap")
        assert party.scene.pile == ("5",)
        party.until(lambda: party.pins.lit == {2})
        assert party.scene.call.cards == ("5", "5")
        party.until(lambda: party.pins.lit == {1, 2})
        assert party.wait(600).scene.photo_finish.margin == "by 30.0 ms"
        party.until(lambda: getattr(party.scene, "title", "") == "Paused")


def test_a_duel_that_cannot_be_played_says_why():
    with Party() as party:
        party.join(2).custom().choose("Rules", times=3).start()
        assert "seat 1" in party.loop.frame.notice
        assert isinstance(party.scene, Lobby)


def test_a_tables_own_rules_file_is_offered_in_the_lobby(home):
    (home / "rules").mkdir(parents=True)
    (home / "rules" / "ours.toml").write_text('custom = { lucky = "7" }')
    with Party() as party:
        party.join(1, 2).custom().choose("Rules", times=len(PRESETS) - PRESETS.index("party")).start()
        assert [example.name for example in party.scene.patterns] == ["double", "sandwich", "lucky"]


def test_an_empty_lobby_goes_back_to_attracting():
    with Party(turn_ms=500) as party:
        party.join(1).wait(IDLE_NS // MS + 1000)
        assert isinstance(party.scene, Play)
        assert not party.box.people


def test_the_attract_screen_is_a_silent_game_with_an_invitation_to_each_seat_in_turn():
    with Party(turn_ms=100) as party:
        plays = [frame.scene for frame in party.wait(60_000).desk.frames]
        assert all(play.attract and not (play.caption or play.hints) for play in plays)
        assert {play.reader for play in plays} == {seat.number for seat in plays[0].seats if seat.face}
        assert any(play.sweep for play in plays)
        assert party.ear.heard == []
