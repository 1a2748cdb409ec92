"""Calibration as an owner does it, from the buttons."""

import pytest

from ratscrew.calibration.prompts import Step
from ratscrew.calibration.simulation import simulate
from ratscrew.calibration.switch_model import TrueDelays
from ratscrew.clock import MS, SECOND
from ratscrew.inputs.reader import Tuning
from ratscrew.inputs.signals import SENSOR, START, Gap
from ratscrew.storage.calibration import find, load_tuning
from ratscrew_display.scene import Frame, Intervals, Jumpers, Patch, Ring, Trace
from tests.calibration.support import Bench, flip, slap
from tests.display.support import painted, text_faults

EVERYTHING = ("Measure", "Measure with", "Run", "They are off")
NOTHING = ("Skip", "Keep", "Skip")


def test_all_four_steps_are_saved_and_play_then_names_the_true_winner():
    bench = Bench((0, 3, 0)).choose(*EVERYTHING).until()
    assert bench.scene.title.startswith("Fair to within 0.")
    assert "Uncorrected, only to within 3." in bench.words
    assert {type(scene.picture) for scene, _ in bench.scenes} >= {Ring, Trace, Patch, Jumpers, Intervals}
    assert find("simulated").state == "none"
    bench.choose("Save")
    assert bench.mode is None

    loaded = load_tuning(bench.box)
    assert loaded.screen_lag_ns == pytest.approx(32 * MS, abs=MS)
    assert loaded.tuning.resolution_ns == 50_000
    bench.input_group.main.reader.tune(loaded.tuning)
    now_ns = bench.clock.now_ns()
    bench.box.press(slap(2), now_ns + 3 * MS)  # struck at once, and reported 3 ms late
    bench.box.press(slap(1), now_ns + 1 * MS)
    bench.clock.sleep(SECOND)
    assert [press.button for press in bench.input_group.poll().presses] == [slap(2), slap(1)]


def test_the_calibration_in_use_does_not_colour_the_new_one():
    bench = Bench((0, 2), tuning=Tuning({slap(2): 5 * MS})).choose("Measure", "Keep", "Skip").until()
    assert bench.procedure.result.delays.seats[1].delay_ms == pytest.approx(2, abs=0.2)


def test_the_simulated_hand_does_six_seats_in_under_five_minutes():
    assert simulate(TrueDelays((0, 1, 2, 3, 4, 5))).prompter.now_ns < 300 * SECOND


@pytest.mark.parametrize("where", ["Strike: seats 2 and 1", "Hands off the buttons", "Fair to within"])
def test_stopping_halfway_keeps_the_old_calibration(where):
    Bench().choose("Skip", "Choose a typical", "Projector", "Skip", "Save")
    before = find("simulated").path.read_bytes()
    bench = Bench().choose("Measure")
    if "Strike" not in where:
        bench.choose("Keep", "Run", *(["They"] if "Fair" in where else []))
    bench.until(where).press(START, hold_ms=3200)
    assert bench.mode is None
    assert find("simulated").path.read_bytes() == before
    assert not bench.box.is_closed(slap(1)), "the test output was left pulling the inputs down"


def test_skipped_steps_keep_what_was_saved():
    Bench().choose(*EVERYTHING, "Save")
    old = find("simulated").calibration
    bench = Bench().choose("Keep the saved delays", "Give a number", "10 ms more", "1 ms less", "Done", "Keep").until()
    assert "compared earlier" in bench.words
    bench.choose("Save")
    new = find("simulated").calibration
    assert (new.delays, new.self_test, new.screen.lag_ms) == (old.delays, old.self_test, round(old.screen.lag_ms) + 9)


def test_no_fairness_is_claimed_without_the_batten():
    bench = Bench().choose("Measure").until("Strike now")
    bench.press(START)
    bench.choose("Skip", "Keep", "Skip").until()
    assert bench.scene.title == "Seats not compared"


def test_taking_every_default_leaves_the_batten_out_and_takes_about_a_minute():
    bench = Bench((0,) * 4, without=(SENSOR,)).until()
    assert "all of one make, skip this" in bench.words
    for _ in range(3):  # past the batten, to the typical screens, and the first of them
        bench.wait(2)
        bench.press(START)
    bench.choose("Skip").until()
    assert (bench.scene.title, bench.scene.tone) == ("Seats not compared", "good")
    assert bench.clock.now_ns() < 75 * SECOND


def test_the_batten_is_the_default_where_it_was_asked_for_or_corrections_may_be_stale():
    bench = Bench(only=Step.SEATS).until()
    assert bench.scene.choices[bench.scene.cursor] == "Measure"
    bench.choose("Measure").until().wait(2)
    bench.choose("Save")
    assert Bench().until().scene.cursor == 0


def test_a_timid_owner_is_told_so_and_may_try_again_or_keep_what_was_saved():
    Bench().choose("Measure", "Keep", "Skip", "Save")
    old = find("simulated").calibration.delays
    bench = Bench(strike_speed=0.3, slow_speed=0.2).choose("Measure").until()
    assert bench.scene.title == "The two rounds were too alike"
    assert text_faults(painted(Frame(bench.scene, bench.legend, "table", 6), (800, 480))) == []
    bench.wait(2)
    assert "0 of 8 done" in bench.choose("Measure again").until("Strike now").words
    bench.choose("Go on", "Keep", "Skip", "Save")
    assert find("simulated").calibration.delays == old


def test_a_knock_on_the_start_button_loses_no_strikes():
    bench = Bench().choose("Measure").until("5 of 8 done")
    bench.press(START)
    assert "5 of 8 done" in bench.choose("Carry on").until("Strike now").words


def test_bounce_is_measured_and_an_ordinary_one_keeps_the_standard_debounce():
    short = Bench(closing_ms=1, opening_ms=2).choose(*NOTHING).until().procedure.result.buttons
    assert all(0 < row.closing_ms <= 1 and 0 < row.opening_ms <= 2 for row in short)
    assert {(row.debounce_closing_ms, row.debounce_opening_ms) for row in short} == {(12, 30)}
    long = Bench(closing_ms=12, opening_ms=30).choose(*NOTHING).until().procedure.result.buttons
    assert max(row.opening_ms for row in long) > 20
    assert {(row.debounce_closing_ms, row.debounce_opening_ms) for row in long} == {(12, 30)}


def test_a_button_that_would_count_twice_gets_a_longer_debounce():
    bench = Bench().until("Hit seat 1's")
    for _ in range(4):
        bench.box.press(slap(1), bench.clock.now_ns() + 114 * MS, hold_ns=3 * MS)  # a rebound, 34 ms after opening
        bench.press(slap(1), hold_ms=80)
    assert "37.0 ms on opening" in bench.words
    bench.choose(*NOTHING, "Save")
    bench.input_group.main.reader.tune(load_tuning(bench.box).tuning)
    bench.box.press(slap(1), bench.clock.now_ns(), hold_ns=80 * MS)
    bench.box.press(slap(1), bench.clock.now_ns() + 114 * MS, hold_ns=3 * MS)
    bench.clock.sleep(SECOND)
    assert len(bench.input_group.poll().presses) == 1


def chatter(period_ms, closed_ms):
    def plan(box):
        for count in range(70_000 // period_ms):
            box.press(slap(2), count * period_ms * MS, closed_ms * MS)

    return plan


@pytest.mark.parametrize(
    ("box", "faults", "words"),
    [
        ({"arrives": {slap(2): []}}, {"seat 2 slap": "dead"}, "Seat 2 slap is dead"),
        ({"arrives": {START: []}}, {"start": "dead"}, "Start is dead"),
        ({"before": lambda box: box.drive(slap(2), True, 0)}, {"seat 2 slap": "stuck"}, "Seat 2 slap is stuck"),
        ({"before": chatter(40, 8)}, {"seat 2 slap": "chattering"}, "Seat 2 slap chatters"),
        ({"before": chatter(400, 20)}, {"seat 2 slap": "chattering"}, "Seat 2 slap chatters"),
        (
            {"arrives": {slap(2): [flip(2)], flip(2): [slap(2)]}},
            {"seat 2 slap": "swapped", "seat 2 flip": "swapped"},
            "Seat 2 slap is swapped: it arrives as seat 2 flip",
        ),
        ({"arrives": {slap(3): [slap(3), slap(2)]}}, {"seat 2 slap": "crosstalk"}, "fires when seat 3 slap is hit"),
    ],
)
def test_a_faulty_button_is_named_and_the_others_are_still_compared(box, faults, words):
    bench = Bench((0, 0, 2), **box).until()
    assert words in bench.words
    bench.press(slap(1))
    assert bench.faults == faults
    bench.press(flip(1))
    bench.press(slap(1))
    bench.until("Screen lag").wait(2)
    for _ in range(3):
        bench.press(flip(1))
    bench.press(slap(1))
    bench.press(flip(1))
    bench.press(slap(1))
    seats = bench.procedure.result.delays.seats
    assert [row.seat for row in seats] == ([1, 2, 3] if "start" in faults else [1, 3])
    assert seats[-1].correction_ms == pytest.approx(2, abs=0.3)
    assert f"Faulty or unwired buttons: {'start' if 'start' in faults else 'seat 2'}." in bench.words


def test_a_switch_that_bounces_beyond_any_debounce_chatters():
    assert "Chattering" in Bench(closing_ms=45).until().words


def test_a_mended_button_can_be_checked_again():
    bench = Bench(arrives={flip(2): []}).until()
    bench.box.arrives = {}
    bench.choose("Check the buttons again").until()
    assert (bench.scene.title, bench.faults) == ("Seat against seat", {})


def test_one_press_of_the_wrong_button_is_no_fault():
    bench = Bench().until("Hit seat 1's")
    bench.press(slap(2))
    assert "That arrived as seat 2 slap" in bench.words
    assert (bench.until().scene.title, bench.faults) == ("Seat against seat", {})


def test_start_skips_an_unwired_seat_at_once():
    bench = Bench((0, 2, 0)).until("Hit seat 3's")
    bench.press(START)
    assert bench.scene.title == "Seat against seat"
    bench.choose("Measure", "Keep", "Skip").until()
    assert "seats 1 and 2" in bench.words


def test_with_one_working_seat_the_batten_is_left_out():
    bench = Bench(arrives={slap(2): []}).choose("Go on", "Go on", "Keep").until()
    assert bench.scene.title == "Seats not compared"


def test_a_box_with_no_flip_buttons_is_worked_by_tap_and_hold():
    bench = Bench(without=(flip(1), flip(2), SENSOR)).until()
    assert [hint.button for hint in bench.legend][:2] == ["TAP", "HOLD"]
    for _ in bench.scene.choices:  # all the way round, and back to skipping
        bench.press(slap(2))
    bench.press(slap(2), hold_ms=700)
    assert bench.scene.title == "Screen lag"
    assert "sensor" not in bench.words + " ".join(bench.scene.choices)


def test_a_box_that_nobody_answers_goes_back_by_itself():
    bench = Bench()
    bench.wait(700)
    assert bench.mode is None
    assert find("simulated").state == "none"


def test_a_strike_with_a_miss_or_lost_edges_is_asked_for_again():
    bench = Bench().choose("Measure").until("Strike now")
    bench.press(slap(1))
    assert "That missed seat 2" in bench.words
    now_ns = bench.clock.now_ns()
    bench.box.gaps.append(Gap(now_ns, now_ns + MS))
    bench.box.press(slap(2), now_ns)
    bench.press(slap(1))
    assert "Some edges were lost" in bench.words
    bench.box.press(slap(2), bench.clock.now_ns())
    bench.press(slap(1))
    assert "1 of 8 done" in bench.words


def test_a_missing_light_sensor_says_so_and_offers_typical_values():
    bench = Bench().choose("Skip", "Measure with")
    bench.wait(3)
    assert "did not see" in bench.words
    assert bench.scene.choices[bench.scene.cursor] == "Choose a typical screen"


def test_a_sensor_that_always_sees_light_is_no_measurement():
    bench = Bench().choose("Skip", "Measure with")
    bench.box.drive(SENSOR, True, bench.clock.now_ns())
    bench.wait(3)
    assert "sees light while the square is dark" in bench.words


def test_the_self_test_widens_the_dead_heat_on_a_slow_pi():
    bench = Bench((0, 0, 0), pin_order_ms=0.2).choose("Skip", "Keep", "Run", "They").until()
    found = bench.procedure.result.self_test
    assert found.bias_ms == pytest.approx(0.4, abs=0.04)
    assert 0.5 < found.spread_ms < found.dead_heat_ms < 1


def test_a_missing_jumper_is_named():
    bench = Bench()
    bench.box.set_test_output = lambda closed: bench.box.drive(slap(1), closed, bench.clock.now_ns())
    assert "No pulse reached pin 13." in bench.choose("Skip", "Keep", "Run").until().words


def test_one_slap_through_the_jumpers_answers_only_one_question():
    bench = Bench().choose("Skip", "Keep", "Run").until()
    bench.box.press(slap(2), bench.clock.now_ns() + 49 * MS)
    bench.press(slap(1))
    assert bench.scene.title == "Seats not compared"
    assert bench.mode


def test_a_full_disk_says_so_and_the_result_can_be_saved_later(home):
    bench = Bench().choose(*NOTHING)
    home.write_text("a file where the folder should be")
    assert "Not saved" in bench.choose("Save").words
    home.unlink()
    bench.choose("Try again")
    assert find("simulated").state == "good"


def test_a_newer_file_is_said_to_be_in_the_way_before_any_measuring(home):
    home.mkdir()
    (home / "calibration-simulated.toml").write_text("format = 3")
    assert "newer Ratscrew" in Bench().words


def every_kind_of_screen():
    arrives = {slap(2): [flip(2)], flip(2): [slap(2)], slap(3): [slap(3), slap(4)]}
    faulty = Bench((0, 0, 2, 0, 4, 0), arrives, travel_mm=(0, 0, 0, 0, 0, 1)).choose("Go on", *EVERYTHING).until()
    faulty.turn()
    broken = Bench((0,) * 6, dict.fromkeys([*map(flip, range(2, 7)), *map(slap, range(3, 7))], ()))
    broken.choose("Go on", "Skip", "Choose a", "TV", "Skip").until().turn()
    return {(s.title[:5], len(s.lines), s.tone, s.choices): (s, legend) for s, legend in faulty.scenes + broken.scenes}


def test_every_screen_fits_the_smallest_display():
    for scene, legend in every_kind_of_screen().values():
        assert len(scene.lines) <= 4
        assert text_faults(painted(Frame(scene, legend, "table", 6), (800, 480))) == [], scene.title


def test_a_finished_button_is_no_longer_asked_for():
    bench = Bench().until("Seat 1 slap works")
    assert bench.scene.lines[0] == "Wait a moment."


def test_a_button_is_not_called_dead_without_a_warning():
    bench = Bench().until("Hit seat 1's slap")
    bench.wait(7)
    assert "In 5 seconds it counts as dead" in bench.words
    bench.until("Seat 1 slap works")


def test_one_strike_too_many_does_not_answer_the_verdict():
    bench = Bench(only=Step.SEATS).choose("Measure").until()
    bench.wait(0.6)
    bench.press(slap(1))
    assert bench.mode and not bench.procedure.saved
    bench.wait(1)
    bench.press(slap(1))
    assert bench.procedure.saved
