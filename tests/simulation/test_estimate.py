"""The lobby's estimate, held to games that it was not fitted on."""

from dataclasses import replace
from statistics import median

import pytest

from ratscrew.engine.rules import PACES
from ratscrew.formats.rules_file import PRESETS
from ratscrew.simulation.estimate import expected_minutes
from ratscrew.simulation.play import play_game
from tests.cpu_players.support import rules_of
from tests.simulation.fit_estimate import steady_table

QUICK = [("party", 4, {}, 5), ("kids", 3, {}, 5), ("standard", 3, {"piles": 5}, 30), ("classic", 2, {"piles": 20}, 15)]
SLOW = [
    ("standard", 2, {}, 150),
    ("standard", 3, PACES["relaxed"], 100),
    ("standard", 4, PACES["fast"], 100),
    ("standard", 6, {}, 60),
    ("standard", 2, {"decks": 2}, 80),
    ("standard", 5, {"slap_in": False}, 100),
    ("standard", 2, {"custom": {"lucky": "7"}}, 100),
    ("standard", 6, {"piles": 10}, 40),
    ("classic", 3, {}, 100),
    ("classic", 2, {"decks": 3, **PACES["fast"]}, 60),
    ("expert", 2, {}, 100),
    ("expert", 4, {}, 60),
    ("party", 2, PACES["fast"], 100),
    ("full-contact", 5, {"decks": 2}, 20),
    ("beggar", 2, {}, 150),
    ("beggar", 6, {}, 100),
]


@pytest.mark.parametrize(
    ("preset", "players", "keys", "games"), [*QUICK, *(pytest.param(*case, marks=pytest.mark.slow) for case in SLOW)]
)
def test_it_is_within_30_percent_of_the_simulator_s_median(preset, players, keys, games):
    rules = rules_of(preset, **keys)
    setup = replace(steady_table(rules, players), seed=1)
    simulated = median(play_game(setup, number).minutes for number in range(games))
    assert expected_minutes(rules, players) == pytest.approx(simulated, rel=0.3)


@pytest.mark.parametrize("preset", [name for name in PRESETS if name not in ("duel", "snap")])
def test_more_players_more_decks_and_a_slower_pace_take_longer(preset):
    def minutes(players=3, **keys):
        return expected_minutes(rules_of(preset, minutes=0, **keys), players)

    for series in (
        [minutes(players) for players in range(2, 6)],  # then it levels off, as more players strike out
        [minutes(decks=decks) for decks in range(1, 5)],
        [minutes(**PACES[pace]) for pace in ("fast", "normal", "relaxed")],
        [minutes(piles=piles) for piles in range(1, 20)],
    ):
        assert series == sorted(series)
        assert 0 < series[0] < series[-1]


def test_there_is_no_estimate_without_a_clock_or_an_opponent():
    assert expected_minutes(rules_of("duel"), 2) is None
    assert expected_minutes(rules_of(), 1) is None
