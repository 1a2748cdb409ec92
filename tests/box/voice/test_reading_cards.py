from random import Random

import pytest

from ratscrew.box.play.match_mode import MatchMode
from ratscrew.box.voice.voice import CARD_LEAD_MS
from ratscrew.clock import MS
from ratscrew.inputs.signals import Button, Role
from ratscrew.match.player import Player
from ratscrew_display.scene import Winner
from tests.box.support import Party
from tests.box.voice.support import Listener, said

HANDS = "7H 2C 3C 4C / 7S 9D 8D 6D"


@pytest.fixture
def party(home):
    home.mkdir()
    (home / "settings.toml").write_text('voice = "cards"')
    with Party(records=False, turn_ms=10, first=lambda flow: flow.attract()) as opened:
        yield opened


def test_someone_who_cannot_see_is_told_how_to_join_and_start_and_who_is_playing(party):
    assert said(party.wait(9000)) == ["Slap to join."]
    *_, welcome, how, row = said(party.slap(2).wait(9000))
    assert (welcome, how) == ("Welcome! Blue", "Press start to play. Flip to move. Slap to choose.")
    assert row != "Another option."
    for _ in party.menu.rows:
        assert said(party.flip(2).wait(100))[0] != "Another option."
    party.start().until(lambda: isinstance(party.loop.mode, MatchMode))
    table, patterns, *_ = said(party)
    assert table.startswith("At the table.") and "Blue" in table and patterns == "Slap doubles and sandwiches."
    assert said(party.pause().wait(2000))[-2:] == ["The game is paused", "Resume"]


def test_a_card_is_named_just_before_it_appears_and_its_race_is_timed_from_the_picture(party):
    party.deal(HANDS).lay(1).wait(1000).press(Button(Role.FLIP, 2))
    party.until(lambda: len(party.scene.pile) == 2)
    named_ns, clips = party.ear.phrases[-1]
    assert clips == ("card-seven",) and party.clock.now_ns() - named_ns == CARD_LEAD_MS * MS
    party.wait(300).slap(1)
    assert party.flow.match.state.races[-1].winner.ruling.reaction_ns == pytest.approx(300 * MS, abs=MS)


def test_suits_are_read_only_where_a_pattern_needs_them(party):
    assert said(party.deal(HANDS).lay(1))[-1] == "Seven"
    assert said(party.deal(HANDS, patterns=["flush"]).lay(1))[-1] == "Seven Of hearts"


def test_after_a_pause_the_pile_is_read_again(party):
    party.deal("5H 2C 3C 4C / 7S 9D 8D 6D").lay(1, 2, 1).pause().wait(600).start().wait(1000)
    said(party)
    assert said(party.wait(5000))[:2] == ["On the pile. Five Seven", "Two"]


def test_a_card_that_is_slapped_away_before_it_appears_does_not_hold_the_screen(party):
    party.deal(HANDS).lay(1, 2).press(Button(Role.FLIP, 1))
    party.until(lambda: party.game.cards_laid == 3)
    party.slap(2)
    assert party.scene.pile == () and said(party.wait(1000))[-1] == "Double Blue"


def test_with_no_speaker_the_cards_still_appear(party):
    party.ear.say = lambda clips: False
    assert party.deal(HANDS).lay(1, 2).scene.pile == ("7H", "7S")


@pytest.mark.parametrize(
    ("pace", "minutes"), [("fast", 1), pytest.param("normal", 10, marks=pytest.mark.slow)], ids=["fast", "normal"]
)
def test_by_ear_alone_a_player_follows_a_whole_match_and_never_slaps_falsely(party, pace, minutes):
    party.turn_ns, rng = 20 * MS, Random(1)
    party.box.settings.override(rules="party", pace=pace, minutes=minutes)
    players = Player(1, "Otter"), Player(2, "Spike", "steady:reflex")
    party.loop.mode = party.flow.play(party.box.planner.deal(party.box.planner.rules(), players), known=True)
    state = party.until_playing().flow.match.state
    listener = Listener(party, 1, "Otter", lambda: CARD_LEAD_MS + rng.gauss(590, 90))  # as quick as the CPU
    party.until(lambda: listener.listen() or isinstance(party.scene, Winner), 1800)
    slaps = [slap for slap in state.slaps if slap.player.seat == 1]
    assert slaps and all(slap.ruling.patterns for slap in slaps)
    assert all(any(slap.player.seat == 1 for slap in race.slaps) for race in state.races[:-1])
