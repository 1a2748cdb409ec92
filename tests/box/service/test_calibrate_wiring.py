"""Calibration of a box that is not wired as its map says, and its steps one at a time."""

import pytest

from ratscrew.calibration.prompts import Step
from ratscrew.clock import MS
from ratscrew.devices.pin_map import SeatPins, find_pin_map
from ratscrew.inputs.signals import START
from ratscrew.storage.calibration import find
from tests.calibration.support import Bench, flip, slap

FOUR = (0, 0, 0, 0)


def close_every_slap(box):
    for seat in range(1, 5):
        box.drive(slap(seat), True, 0)


def test_swapped_pods_are_adopted_with_their_lamps_and_the_calibration_is_for_the_new_map(home):
    arrives = {button(a): [button(b)] for button in (slap, flip) for a, b in ((1, 2), (2, 1))}
    bench = Bench(arrives=arrives, adopts=True, only=Step.BUTTONS).until()
    bench.box.arrives = {}  # which is what the new map makes of the same wires
    bench.choose("Use them as wired").until()
    assert (find_pin_map(home).seats, bench.faults) == ((SeatPins(27, 5, 13), SeatPins(17, 4, 12)), {})
    bench.choose("Save")
    assert find("simulated", find_pin_map(home).wiring).state == "good"


def test_half_a_swap_is_not_offered():
    bench = Bench(arrives={slap(2): [flip(2)]}, adopts=True).until()
    assert bench.scene.choices[0] == "Go on without them"


def test_the_advice_for_four_stuck_buttons_is_given_once():
    bench = Bench(FOUR, before=close_every_slap).until()
    assert "slap at seats 1, 2, 3 and 4" in bench.words
    assert bench.words.count("NC tab") == 1


def test_buttons_on_their_nc_tabs_are_told_from_a_stuck_one_and_adopted(home):
    bench = Bench(FOUR, before=close_every_slap, adopts=True, only=Step.BUTTONS)
    for seat in (1, 2, 3):
        bench.until(f"Press seat {seat}'s slap")
        bench.box.drive(slap(seat), False, bench.clock.now_ns())
        bench.box.drive(slap(seat), True, bench.clock.now_ns() + 200 * MS)
        bench.wait(0.5)
    bench.wait(11)
    assert "Open when pressed: slap at seats 1, 2 and 3." in bench.until().words
    bench.box.arrives = {slap(4): []}
    bench.choose("Use them as wired").until()
    assert find_pin_map(home).normally_closed == {17, 27, 22}
    assert bench.words.count("Seat") == 1, "only seat 4 is still faulty"


def test_caps_that_are_fitted_first_are_asked_about_and_are_no_crosstalk():
    slaps = [slap(seat) for seat in (1, 2, 3)]
    bench = Bench((0, 0, 0), dict.fromkeys(slaps, slaps)).until()
    assert bench.scene.title == "Are the self-test's caps on?"
    bench.box.arrives = {}
    assert (bench.choose("They are off").until().scene.title, bench.faults) == ("Seat against seat", {})


def test_a_button_that_is_still_stuck_is_found_again():
    bench = Bench(before=lambda box: box.drive(slap(2), True, 0)).choose("Check the buttons again").until()
    assert "Seat 2 slap is stuck" in bench.words


@pytest.mark.parametrize(
    ("step", "answers", "part"),
    [
        (Step.SEATS, ["Measure"], "delays"),
        (Step.SCREEN, ["Choose a typical", "Projector"], "screen"),
        (Step.SELF_TEST, ["Run", "They are off"], "self_test"),
    ],
)
def test_a_step_run_alone_changes_only_its_own_part(step, answers, part):
    bench = Bench(only=step).choose(*answers).until()
    bench.press(START)
    saved = find("simulated").calibration
    assert [name for name in ("buttons", "delays", "screen", "self_test") if getattr(saved, name)] == [part]
    assert saved.format == 2
