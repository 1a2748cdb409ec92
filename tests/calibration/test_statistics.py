"""What the batten step claims, checked against hidden truths. The slow tests use many more runs."""

from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from ratscrew.calibration.delay_fit import Link, conclude
from ratscrew.calibration.simulation import simulate
from ratscrew.calibration.stats import round_up, student_t
from ratscrew.calibration.strike_order import ring_of, survey
from ratscrew.calibration.switch_model import TrueDelays
from tests.calibration.figures import (
    Run,
    identical,
    loose_grip,
    measure,
    runs,
    timid,
    timid_and_uneven,
    timid_with_a_loose_grip,
    travel_only,
    uneven,
)

slow = pytest.mark.slow


def through_the_pins(hidden, seed, thorough):
    return Run(hidden, simulate(hidden, thorough, seed).result.delays)


@pytest.mark.parametrize(
    ("risk", "freedom", "published"),
    [(0.05, 1, 12.706), (0.05, 2, 4.303), (0.05, 5, 2.571), (0.01, 10, 3.169), (0.001, 30, 3.646), (0.05, 120, 1.980)],
)
def test_students_t_matches_the_tables(risk, freedom, published):
    assert student_t(risk, freedom) == pytest.approx(published, abs=0.001)


def test_a_bound_is_never_rounded_down():
    assert [round_up(value, 1) for value in (0.3, 0.301, 0.1 + 0.2)] == [0.3, 0.4, 0.3]


@pytest.mark.parametrize(
    ("count", "seats"), [(40, (2, 3, 4, 5, 6)), pytest.param(1000, (6,), marks=slow)], ids=["mixed", "six"]
)
def test_thorough_runs_find_every_delay_to_within_three_tenths(count, seats):
    assert fmean(run.worst_error_ms <= 0.3 for run in runs(uneven, count, seats, thorough=True)) >= 0.99


@slow
def test_and_so_they_do_as_bouncing_edges_on_mock_pins():
    done = runs(uneven, 100, thorough=True, measure=through_the_pins)
    assert fmean(run.worst_error_ms <= 0.3 for run in done) >= 0.99
    assert fmean(run.covered for run in done) >= 0.93


@pytest.mark.parametrize(("count", "thorough"), [(120, False), pytest.param(1000, True, marks=slow)])
def test_intervals_and_verdicts_hold_as_often_as_they_claim_and_are_not_padded(count, thorough):
    done = runs(uneven, count, thorough=thorough)
    assert 0.945 <= fmean(run.covered for run in done) <= 0.985
    assert fmean(run.verdict_true for run in done) >= 0.95


@slow
def test_the_verdict_holds_though_the_grip_changes_at_every_placing():
    assert fmean(run.verdict_true for run in runs(loose_grip, 200)) >= 0.95


@pytest.mark.parametrize(("count", "thorough"), [(60, False), pytest.param(1000, True, marks=slow)])
def test_identical_buttons_are_left_alone(count, thorough):
    assert not any(run.corrected for run in runs(identical, count, thorough=thorough))


@pytest.mark.parametrize(("count", "thorough"), [(30, False), (20, True), pytest.param(1000, True, marks=slow)])
def test_travel_alone_never_makes_the_box_less_fair(count, thorough):
    assert all(run.lead_after_ms <= run.lead_before_ms for run in runs(travel_only, count, thorough=thorough))


@pytest.mark.parametrize("box", [timid, timid_and_uneven, timid_with_a_loose_grip])
@pytest.mark.parametrize("count", [40, pytest.param(1000, marks=slow)])
def test_a_timid_owner_never_makes_the_box_less_fair(box, count):
    done = runs(box, count)
    assert done
    assert all(run.lead_after_ms <= run.lead_before_ms for run in done)
    if count >= 1000:  # a few dozen runs cannot show a rate of 95%
        assert fmean(run.verdict_true for run in done) >= 0.95


def test_slow_presses_that_are_only_twice_as_slow_give_no_verdict():
    hidden = TrueDelays((0, 0, 0), (0, 1.5, 0), strike_speed=0.4, slow_speed=0.2)
    assert [measure(hidden, seed).found for seed in range(10)] == [None] * 10


def test_travel_that_a_timid_strike_exaggerates_is_left_out_of_the_correction():
    hidden = TrueDelays((0, 5, 0, 0), (0, 0.5, 0, 0), strike_speed=0.4, slow_speed=0.05)
    done = [measure(hidden, seed, thorough=True) for seed in range(10)]
    assert fmean(run.found.seats[1].delay_ms for run in done) > 6
    assert fmean(run.found.seats[1].correction_ms for run in done) == pytest.approx(hidden.late_ms(2, 2), abs=0.4)


def test_a_noisier_run_keeps_good_corrections_and_a_changed_switch_loses_them():
    hidden = TrueDelays((0, 1, 0, 0))
    saved = measure(hidden, 0, thorough=True).found
    noisy = replace(hidden, jitter_ms=1)
    assert not measure(noisy, 1).corrected
    assert measure(noisy, 1, saved=saved).lead_after_ms < 0.2
    assert not measure(TrueDelays((0, 0, 0, 0)), 1, saved=saved).corrected


def test_an_owner_who_strikes_as_asked_gets_a_verdict():
    assert len(runs(uneven, 40)) == 40


def test_travel_that_shows_at_batten_speed_is_named_and_a_fixed_delay_beside_it_is_corrected():
    found = measure(TrueDelays((0, 0, 4, 0), (0, 1.5, 0, 0), strike_speed=1.0), 0, thorough=True).found
    assert [row.travel for row in found.seats] == [False, True, False, False]
    assert found.seats[1].low_ms > 1
    assert found.seats[2].correction_ms > 3
    assert [found.seats[n].correction_ms for n in (0, 1, 3)] == [0, 0, 0]


def test_one_late_seat_is_corrected_and_the_others_are_not_touched():
    done = [measure(TrueDelays((0, 0, 3, 0, 0, 0), jitter_ms=0.3), seed) for seed in range(40)]
    assert all([bool(row.correction_ms) for row in run.found.seats] == [0, 0, 1, 0, 0, 0] for run in done)
    assert max(run.lead_after_ms for run in done) < 0.8


def test_several_fumbles_at_one_end_do_not_spoil_the_rest():
    random = Random(3)
    links = ring_of(range(1, 7))
    for link in links:
        for end in link.fast:
            end.extend(random.gauss(0, 0.2) for _ in range(4))
    links[2].fast[1].extend([-10.5, 11.6, -6.6])
    found = conclude(links)
    assert (found.fumbles, found.jitter_ms) == (3, pytest.approx(0.2, abs=0.05))


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_a_steep_tilt_cancels(seats):
    hidden = TrueDelays((0, 2, 5, 1, 0, 3)[:seats], jitter_ms=0, fumbles=0, wobble_mm=0)
    assert measure(replace(hidden, tilt_mm=3), 0, thorough=True).worst_error_ms < 0.15


def test_a_lean_that_is_always_clockwise_cancels_and_is_reported():
    def link(first, second):
        return Link(first, second, ([0.9, 1.0, 1.1, 1.0], [1.0, 1.1, 0.9, 1.0]))

    found = conclude([link(1, 2), link(2, 3), link(3, 1)])
    assert [row.delay_ms for row in found.seats] == [0, 0, 0]
    assert not found.ring_closed
    assert found.after_ms > 1


def test_a_button_that_scatters_more_gets_a_wider_interval():
    random = Random(0)
    links = ring_of(range(1, 7))
    for wanted in survey(links, thorough=True):
        rough = 3 in (wanted.placing.first, wanted.placing.second)
        wanted.strikes.append(random.gauss(0, 0.6 if rough else 0.1))
    widths = [row.high_ms - row.low_ms for row in conclude(links).seats]
    assert widths[2] > 1.3 * widths[5]


def test_strikes_that_never_agree_still_come_to_an_end_with_a_poor_verdict():
    random = Random(0)
    links = ring_of([1, 2, 3])
    for wanted in survey(links, thorough=False):
        wanted.strikes.append(random.uniform(-30, 30))
    found = conclude(links)
    assert found.after_ms > 5
    assert not any(row.correction_ms for row in found.seats)


def test_six_seats_take_about_sixty_strikes_or_about_two_hundred():
    assert 48 <= measure(identical(6, None), 0).found.strikes < measure(uneven(6, Random(0)), 0).found.strikes <= 80
    assert 180 <= measure(uneven(6, Random(0)), 0, thorough=True).found.strikes <= 225
