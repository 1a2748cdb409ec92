"""Each thing that happens is announced once, and the screen, the sounds and the transcript agree about it."""

import pytest

from ratscrew.box.play import calls, sounds
from ratscrew.engine.events import Cost
from ratscrew.match.announcements import Announcer, Kind, Share, game_result
from ratscrew.match.narrator import Narrator
from ratscrew.match.player import Player
from ratscrew.match.setup import MatchSetup
from ratscrew.match.state import MatchState
from ratscrew.scripts.parse import parse_script
from ratscrew.scripts.run import run_script
from ratscrew_display.scene import Cue

ANA, BO, CY = Player(1, "Ana {x}"), Player(2, "Bo"), Player(3, "Cy")
CPU = Player(1, "Patch", cpu="sharp:reflex")
DOUBLE = "deal 5H 2C 8D / 5S 3C 4C; 1000 flip 1; 2000 flip 2;"
JACK = "deal JH 2C / 5S 3C 4C; 1000 flip 1; 2000 flip 2; 6000 flip 1"


def played(text, players=(ANA, BO, CY)):
    script = parse_script(text.replace(";", "\n"), "test")
    return MatchSetup(script.rules, script.position, players, 0), run_script(script).facts


def announced(text, players=(ANA, BO, CY)):
    setup, facts = played(text, players)
    return [told for told in map(Announcer(MatchState(setup)).hear, facts) if told]


def test_a_race_is_announced_with_its_pattern_its_margin_and_its_pile():
    told = {each.kind: each for each in announced(DOUBLE + "2300 slap 2; 2303 slap 1")}
    assert set(told) == {Kind.CARD_LAID, Kind.SLAP_FIRST, Kind.SLAP_BEATEN, Kind.PILE_SLAPPED}
    pile, beaten = told[Kind.PILE_SLAPPED], told[Kind.SLAP_BEATEN]
    assert (pile.seat, pile.shares, [each.name for each in pile.patterns]) == (2, (Share(2, "Bo", 2),), ["double"])
    assert (beaten.seat, beaten.margin.ns) == (1, 3_000_000)


def test_a_penalty_is_announced_with_the_card_that_it_cost():
    told = announced("deal 5H 2C 8D / 6S 3C; 1000 flip 1; 1400 slap 1")[-1]
    assert (told.kind, told.seat, told.cost, list(map(str, told.cards))) == (Kind.FALSE_SLAP, 1, Cost.BURN, ["2C"])


@pytest.mark.parametrize(
    ("text", "players", "kind", "call", "cue", "line"),
    [
        (
            DOUBLE + "2300 slap 1",
            (ANA, BO),
            Kind.PILE_SLAPPED,
            (1, "DOUBLE!"),
            Cue("win", 1),
            "Ana {x} takes 2 cards",
        ),
        (
            "deal 5H 2C / 5S 3C / ; 1000 flip 1; 2000 flip 2; 2300 slap 3",
            (ANA, BO, CY),
            Kind.SLAPPED_IN,
            (3, "DOUBLE!"),
            Cue("slap in", 3),
            "Cy takes 2 cards",
        ),
        (
            "deal 5H 2C / 6S 3C; 1000 flip 1; 1400 slap 2",
            (ANA, BO),
            Kind.FALSE_SLAP,
            (2, "FALSE SLAP"),
            Cue("false", 2),
            "Bo burns 1 card (6S)",
        ),
        (
            JACK,
            (ANA, BO),
            Kind.CHALLENGE_WON,
            (1, "CHALLENGE WON"),
            Cue("collect", 1),
            "Ana {x} takes 2 cards: the challenge was not answered",
        ),
        (
            JACK,
            (CPU, BO),
            Kind.CHALLENGE_LOST_TO_CPU,
            (1, "CHALLENGE WON"),
            Cue("lose"),
            "Patch takes 2 cards: the challenge was not answered",
        ),
    ],
)
def test_the_screen_the_sound_and_the_transcript_tell_the_same_thing(text, players, kind, call, cue, line):
    (told,) = [each for each in announced(text, players) if each.kind is kind]
    shown = calls.call(told)
    assert (shown.seat, shown.headline) == call
    assert sounds.cue(told) == cue
    setup, facts = played(text, players)
    assert any(each.endswith(f"  {line}") for each in map(Narrator(MatchState(setup)).line, facts))


@pytest.mark.parametrize(("winner", "cue"), [(ANA, Cue("victory", 1)), (CPU, Cue("defeat"))])
def test_only_a_persons_win_is_cheered(winner, cue):
    setup, facts = played("deal 5H 2C / 5S; 1000 flip 1; 2000 flip 2; 2300 slap 1", (winner, BO))
    assert sounds.fanfare(game_result(MatchState.after(setup, facts), 0)) == cue
