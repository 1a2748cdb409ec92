"""The benchmark measures what it says. How fast this machine is, is no business of the tests."""

from random import Random

import pytest

from ratscrew.bench import suite
from ratscrew.bench.probe import p99
from ratscrew.bench.race_model import USUAL_METHODS, ModelRace
from ratscrew.bench.races import RaceRig
from ratscrew.cli.bench import print_report
from ratscrew.clock import MS


def race(first, second, slappers=frozenset({1, 2})):
    return ModelRace(1, MS, {1: [round(ms * MS) for ms in first], 2: [round(ms * MS) for ms in second]}, slappers)


@pytest.mark.parametrize("races", [600, pytest.param(suite.RACES, marks=pytest.mark.slow)])
def test_the_targets_for_wrong_winners_are_met_where_the_usual_methods_name_many(races):
    results = suite.fairness(races)
    assert suite.missed(results) == []
    assert min(results["near_spikes"]["races"], results["jolts"]["races"]) > races / 15
    assert all(method["wrong_winners"] > races / 30 for method in results["usual_methods"].values())


def test_a_spike_too_near_to_tell_from_bounce_does_fool_the_referee():
    assert RaceRig(Random(0)).winner(race([150, 200], [149.8, 149.85, 150.3, 200])) == 2


def test_a_press_for_a_seat_that_never_slapped_is_wrong_whoever_wins():
    track = RaceRig(Random(0))
    assert [track.winner(race([150, 200], [154, 154 + ms], {1})) for ms in (0.3, 3)] == [1, 0]


@pytest.mark.parametrize("method", USUAL_METHODS)
def test_each_usual_method_is_right_in_a_clean_wide_race(method):
    assert USUAL_METHODS[method](race([150, 200], [170, 220]), Random(0)) == 1


def test_bounce_fools_only_the_settled_edge_and_a_spike_only_the_first_callback():
    bouncy, spiked = race([150, 151, 155, 200], [152, 200]), race([150, 200], [100, 100.05, 152, 200])
    methods = USUAL_METHODS["settled_edge"], USUAL_METHODS["first_callback"]
    assert [method(each, Random(0)) for each in (bouncy, spiked) for method in methods] == [2, 1, 1, 2]
    track = RaceRig(Random(0))
    assert [track.winner(bouncy), track.winner(spiked)] == [1, 1]


def test_the_percentile_and_the_targets():
    assert (p99(range(1, 201)), p99([5]), p99([])) == (198, 5, None)
    assert suite.missed({"start_s": 1.1, "memory_mb": None, "wrong_in_clean_races": 0, "engine_cards_per_s": 9}) == [
        "start_s",
        "engine_cards_per_s",
    ]


@pytest.mark.slow
def test_every_figure_is_measured_and_the_users_folder_is_left_alone(home, capsys):
    results = {key: value for stage in suite.stages(scale=0.05).values() for key, value in stage().items()}
    assert results["wrong_in_clean_races"] == 0
    assert all(results[key] > 0 for key in {*suite.AT_MOST, *suite.AT_LEAST} if not key.startswith("wrong"))
    assert not home.exists()
    print_report(results | {"missed": ["start_s"]})
    assert capsys.readouterr().out.count("MISSED") == 1
