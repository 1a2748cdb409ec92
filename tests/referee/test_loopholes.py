"""The keys that close loopholes: a sit-out that fits the stake, and a clock that a slow flip stops."""

from ratscrew import Game, Rules
from ratscrew.clock import MS
from ratscrew.engine.events import Ending
from ratscrew.engine.rules import RuleSet
from ratscrew.referee.facts import Hidden, Resumed, Shown
from ratscrew.referee.game_clock import GameClock
from tests.referee.support import flips, outcome_of, play

# Seat 1 slaps blind on the last chance of its own jack. The next pile's second card makes a double.
OWN_CHALLENGE = "deal J 3 5 / 9 5 4; 1000 flip 1; 2000 flip 2; 2200 slap 1; 4000 flip 1; 5000 flip 2; 5200 slap 1"


def cards_sat_out(players, pile):
    game = Game(Rules("party", patterns=["joker"], chances=dict.fromkeys("JQKA", 0), penalty="none"), players=players)
    for _ in range(pile):
        game.lay()
    game.slap(1)
    waited = 0
    while not game.may_slap(1):
        game.lay()
        waited += 1
    return waited - 1


def test_a_sit_out_grows_with_the_pile_and_the_table():
    assert [cards_sat_out(2, 2), cards_sat_out(2, 10), cards_sat_out(6, 10)] == [2, 4, 22]  # with 4 left from the deal


def test_it_runs_on_into_the_next_pile():
    assert play("format 3; rules party", OWN_CHALLENGE)["won"] == []


def test_a_script_from_an_earlier_release_keeps_its_party_rules():
    assert play("rules party", OWN_CHALLENGE)["won"] == play("format 2; rules party", OWN_CHALLENGE)["won"] == [1]


def test_empty_seats_are_no_rivals():
    game = outcome_of("format 3; rules party; deal 2 3 / 9 4 / / / /", flips(1, 2), "2200 slap 1").game
    assert game.cards_to_sit_out(1) == 2


def test_a_script_can_begin_in_the_middle_of_a_sit_out():
    lines = "format 3; rules party; deal 5 3 / 5 4", flips(1, 2), "2200 slap 1"
    assert play(*lines, "sit-out 1 1")["won"] == [1] and play(*lines, "sit-out 1 2")["won"] == []


def test_the_leader_cannot_run_the_clock_down():
    stall = "rules party; set minutes 0.1; deal 5 3 4 / 5 9; 1000 flip 1; 20000 flip 2; 20400 slap 1"
    assert outcome_of("format 3", stall).game.ending is None
    assert outcome_of("format 3; set slow_flip_ms 0", stall).game.ending is Ending.TIME


def test_nor_can_they_by_pausing_over_and_over():
    clock = GameClock(RuleSet(slow_flip_ms=500))
    clock.hear(Shown(0, None))
    for at_ms in range(1000, 50_000, 5000):
        for fact in (Hidden(at_ms * MS, False), Resumed((at_ms + 4000) * MS), Shown((at_ms + 4000) * MS, None, True)):
            clock.hear(fact)
    assert clock.played_ns(60_000 * MS) == (700 + 500) * MS
