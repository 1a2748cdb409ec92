"""The rungs really rise. `python tests/practice/test_opponents.py` prints the manual's figures."""

from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import median

import pytest

from ratscrew.clock import MS
from ratscrew.cpu_players.cpu_seats import seat_cpus
from ratscrew.cpu_players.profiles import STRENGTHS, parse_cpu
from ratscrew.cpu_players.reflex import ReflexBrain
from ratscrew.engine.position import deal
from ratscrew.inputs.signals import CPU_TIMING, Button, Press, Role
from ratscrew.match.player import Player
from ratscrew.match.setup import MatchSetup
from ratscrew.practice.opponents import OPPONENTS, rung_of
from ratscrew.referee.facts import Shown
from ratscrew.simulation.play import SimulationSetup, play_game, play_out, set_up_game
from ratscrew_display.art.opponent_portraits import FACES


def share_won(climber, opponent, games):
    setup = SimulationSetup(opponent.rules, (Player(1, "Climber", climber), Player(2, opponent.name, opponent.cpu)))
    return sum(play_game(setup, number).winner == 1 for number in range(games)) / games


def share_won_by_mashing(opponent, games):
    """It flips at once, and slaps blind at every card but a pile's first."""
    players, wins = (Player(1, "Masher"), Player(2, opponent.name, opponent.cpu)), 0
    for number in range(games):
        referee, seed = set_up_game(SimulationSetup(opponent.rules, players), number)
        seat_cpus(referee, players[1:], seed)

        def mash(fact, referee=referee):
            referee.press(Press(Button(Role.FLIP, 1), referee.now_ns + 200 * MS, CPU_TIMING))
            if isinstance(fact, Shown) and referee.seen > 1:
                referee.press(Press(Button(Role.SLAP, 1), fact.at_ns + 110 * MS, CPU_TIMING))

        referee.listeners.append(mash)
        mash(None)
        wins += play_out(referee).winner == 1
    return wins / games


def test_mashing_does_not_climb_the_ladder():
    assert share_won_by_mashing(OPPONENTS[1], 30) < 0.2


@pytest.mark.slow
@pytest.mark.parametrize("rung", range(1, len(OPPONENTS)))
def test_each_rung_is_harder_than_the_last_for_a_climber_of_its_strength(rung):
    below, above = OPPONENTS[rung - 1], OPPONENTS[rung]
    climber = above.cpu.partition(":")[0] + ":reflex"
    assert share_won(climber, below, 600) > share_won(climber, above, 600) + 0.03


def test_a_steady_player_beats_the_foot_of_the_ladder_and_not_its_top():
    assert share_won("steady:reflex", OPPONENTS[0], 6) == 1
    assert share_won("steady:reflex", OPPONENTS[-1], 6) == 0


def test_every_opponent_has_its_own_face_and_way_of_playing():
    assert sorted(each.face for each in OPPONENTS) == sorted(FACES)
    assert len({parse_cpu(each.cpu) for each in OPPONENTS}) == len(OPPONENTS)
    assert all(below.typical_ms >= above.typical_ms for below, above in pairwise(OPPONENTS))


@pytest.mark.parametrize("opponent", OPPONENTS, ids=lambda each: each.name)
def test_the_time_on_its_card_is_how_it_slaps(opponent):
    brain = ReflexBrain(2, opponent.rules, STRENGTHS[opponent.cpu.partition(":")[0]], Random(1))
    assert opponent.typical_ms == pytest.approx(median(brain.reaction_ms() for _ in range(2000)), rel=0.03)


def test_only_a_person_against_an_opponent_under_the_ladders_rules_is_a_ladder_game():
    ana, inky = Player(1, "ANA"), Player(2, "Inky", OPPONENTS[2].cpu)
    rules = OPPONENTS[2].rules
    setup = MatchSetup(rules, deal(rules, 2, Random(1)), (ana, inky), 0)
    assert rung_of(setup) == 2
    assert rung_of(replace(setup, rules=replace(rules, piles=1))) is None
    assert rung_of(replace(setup, players=(ana, Player(2, "BO")))) is None
    assert rung_of(replace(setup, players=(replace(inky, seat=1), inky))) is None


if __name__ == "__main__":
    print("masher", *(f"{share_won_by_mashing(each, 400):.0%}" for each in OPPONENTS), flush=True)
    for strength in ("steady", "sharp"):
        print(strength, *(f"{share_won(f'{strength}:reflex', each, 400):.0%}" for each in OPPONENTS), flush=True)
