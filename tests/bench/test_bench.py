"""The benchmark measures what it says. How fast this machine is, is no business of the tests."""

from random import Random

import pytest

from ratscrew.bench import suite
from ratscrew.bench.probe import p99
from ratscrew.bench.race_model import USUAL_METHODS, ModelRace
from ratscrew.bench.races import OURS, RaceRig, run_races
from ratscrew.cli.bench import print_report
from ratscrew.clock import MS


def race(first, second):
    return ModelRace(1, MS, {1: [round(ms * MS) for ms in first], 2: [round(ms * MS) for ms in second]}, False)


def test_no_wrong_winner_where_the_usual_methods_name_many():
    tally = run_races(600, seed=7)
    assert tally.total(OURS) == 0
    assert all(tally.total(method) > 20 for method in USUAL_METHODS)


def test_a_spike_just_before_a_press_does_fool_the_referee_and_is_counted():
    assert run_races(60, near_spikes=True).total(OURS) > 0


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
    assert suite.missed({"start_s": 1.1, "memory_mb": None, "wrong_winners": 0, "engine_cards_per_s": 9}) == [
        "start_s",
        "engine_cards_per_s",
    ]


@pytest.mark.slow
def test_every_figure_is_measured_and_the_users_folder_is_left_alone(home, capsys):
    results = {key: value for stage in suite.stages(scale=0.05).values() for key, value in stage().items()}
    assert results["wrong_winners"] == 0
    assert all(results[key] > 0 for key in {*suite.AT_MOST, *suite.AT_LEAST} - {"wrong_winners"})
    assert not home.exists()
    print_report(results | {"missed": ["start_s"]})
    assert capsys.readouterr().out.count("MISSED") == 1
