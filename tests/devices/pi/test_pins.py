"""The Pi's watermark, rereads and gaps. tests/kernel shows the same on a real kernel."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratscrew.errors import RatscrewError
from ratscrew.inputs.signals import SENSOR
from tests.devices.pi.support import PIN_MAP, Box, ms, ns


@pytest.fixture
def box():
    box = Box()
    yield box
    box.pins.close()


def chatter(box, seat, until_ms, step_ms=1):
    box.bounce(seat, 5, True, edges=round(until_ms / step_ms), step_ms=step_ms)


# The watermark.


@pytest.mark.parametrize("every_ms", [1, 4, 8])
def test_the_watermark_lags_by_a_millisecond_however_seldom_it_is_polled(box, every_ms):
    box.run(80, every_ms)
    assert set(box.lags_ms) == {1}


def test_the_watermark_keeps_up_beside_endless_chatter(box):
    chatter(box, 3, 300, step_ms=0.3)
    box.press(1, 250)
    box.run(260)
    assert box.presses == [(3, 5), (1, 250)]
    assert max(box.lags_ms) == 1
    assert ms(box.horizon_ns) > 250


def test_a_freeze_just_after_the_drain_does_not_carry_the_watermark_past_a_press(box, monkeypatch):
    box.press(2, 30)
    box.run(20)
    with monkeypatch.context() as patch:
        patch.setattr(box.pins, "take_edges", lambda: box.wait(50) or [])
        box.poll()
    assert ms(box.horizon_ns) < 20
    box.run(60)
    assert (box.presses, box.gaps) == ([(2, 30)], [])


@pytest.mark.parametrize(("held_ms", "stragglers"), [(0.9, 0), (2, 1)])
def test_an_edge_that_the_kernel_is_slow_to_queue_keeps_its_stamp_and_is_counted_if_late(box, held_ms, stragglers):
    box.edge(1, 20, True, "lost")
    box.run(20 + held_ms)
    box.chip.lines[17].interrupt(ns(20), high=False)
    box.wait(30)
    assert [ms(press.at_ns) for press in box.input_group.poll().presses] == [20]
    assert box.input_group.stragglers == stragglers


@given(
    margin_ms=st.floats(0.2, 5),
    edges=st.sampled_from([1, 3, 7, 13, 31]),
    from_ms=st.floats(15, 32),
    length_ms=st.sampled_from([1, 3, 10, 200, 3000]),
    every_ms=st.sampled_from([1, 4, 9]),
)
def test_a_freeze_at_any_moment_changes_no_press(margin_ms, edges, from_ms, length_ms, every_ms):
    box, second_ms = Box(), round(20 + margin_ms, 3)
    box.press(2, 20, edges)
    box.press(1, second_ms, edges)
    box.run(round(from_ms, 3), every_ms)
    box.freeze(round(from_ms + length_ms, 3))
    box.run(round(from_ms + length_ms) + 70, every_ms)
    box.pins.close()
    assert (sorted(box.presses), box.gaps) == ([(1, second_ms), (2, 20)], [])


# Rereads.


def test_a_line_that_is_closed_from_the_start_is_held_and_not_pressed(box):
    box.chip.lines[17].high = False
    box.edge(1, 30, False)
    box.press(1, 100)
    box.run(120)
    assert box.rereads[0] == (True, pytest.approx(-1, abs=0.01))
    assert box.presses == [(1, 100)]


def test_a_closed_line_is_reread_about_every_25_ms_and_an_open_one_never(box):
    box.press(1, 10, hold_ms=200)
    box.run(400)
    times_ms = [at_ms for _, at_ms in box.rereads]
    assert {closed for closed, _ in box.rereads} == {True}
    assert len(times_ms) == 8
    assert all(25 <= later - earlier <= 27 for earlier, later in pairwise(times_ms))


@pytest.mark.parametrize("pace", ["1 ms", "9 ms", "frozen"])
@pytest.mark.parametrize("was_a_press", [True, False])
def test_a_lone_mislabelled_edge_is_judged_by_the_level_it_left(box, pace, was_a_press):
    if was_a_press:
        box.edge(1, 20, True, "wrong")
    else:
        box.edge(1, 20, True)
        box.edge(1, 20.03, False, "lost")
    box.run(18)
    if pace == "frozen":
        box.freeze(220)
    box.run(300, every_ms=9 if pace == "9 ms" else 1)
    assert (box.presses, box.gaps) == ([(1, 20)] if was_a_press else [], [])


def test_a_lost_release_leaves_the_button_alive(box):
    box.edge(1, 10, True)
    box.edge(1, 50, False, "lost")
    box.press(1, 130)
    box.run(150)
    assert box.presses == [(1, 10), (1, 130)]


def test_a_mislabelled_release_in_a_freeze_is_no_new_press(box):
    box.edge(1, 10, True)
    box.edge(1, 150, False, "wrong")
    box.bounce(1, 150.3, True, edges=2)
    box.run(40)
    box.freeze(240)
    box.run(300)
    assert (box.presses, box.gaps) == ([(1, 10)], [])


def test_a_look_that_sees_a_release_still_on_its_way_does_not_undo_the_tap(box):
    box.press(1, 20, hold_ms=3)
    box.run(18)
    box.wait(23.2)
    box.poll()
    box.run(60)
    assert (box.presses, box.rereads) == ([(1, 20)], [])


# Gaps.


@pytest.mark.parametrize("length_ms", [8, 200, 3000])
def test_an_overflow_in_a_freeze_is_a_gap_that_covers_the_lost_first_edge_and_the_mistimed_press(box, length_ms):
    box.bounce(1, 20, True, edges=1101, step_ms=0.005)
    box.run(19)
    box.freeze(19 + length_ms)
    box.run(19 + length_ms + 30)
    [(_, guessed_ms)] = box.presses
    assert 20 < guessed_ms < 25.5
    assert box.gaps == [(18, 25.5)]


@pytest.mark.parametrize(("edges", "gaps"), [(1024, 0), (1025, 1)])
def test_only_an_edge_that_was_really_dropped_is_a_gap(box, edges, gaps):
    box.bounce(1, 20, True, edges, step_ms=0.01)
    box.run(19)
    box.freeze(219)
    box.run(240)
    assert len(box.gaps) == gaps


@pytest.mark.parametrize("every_ms", [1, 4, 12, 60])
def test_a_long_bounce_is_no_gap_however_long_the_loop_draws(box, every_ms):
    box.press(1, 20, edges=41)
    box.run(240, every_ms)
    assert (box.presses, box.gaps) == ([(1, 20)], [])


@pytest.mark.parametrize("step_ms", [0.3, 1, 5])
@pytest.mark.parametrize("edges_a_freeze", [100, 1100])
def test_chatter_through_freezes_is_neither_a_gap_nor_a_press_and_pushes_out_nobody(box, step_ms, edges_a_freeze):
    frozen_ms = edges_a_freeze * step_ms
    end_ms = 400 + 2 * frozen_ms
    box.bounce(3, 5, True, edges=2 * round(end_ms / step_ms / 2), step_ms=step_ms)
    box.press(1, 301)
    box.press(3, end_ms + 100)
    box.run(300)
    box.freeze(300 + frozen_ms)
    box.run(320 + frozen_ms)
    box.freeze(320 + 2 * frozen_ms)
    box.run(end_ms + 120)
    assert (box.presses, box.gaps) == ([(3, 5), (1, 301), (3, end_ms + 100)], [])


def test_a_spike_or_a_press_that_can_no_longer_be_told_apart_is_a_gap(box):
    box.edge(1, 20, True, "wrong")
    box.edge(1, 60, False)
    box.run(18)
    box.freeze(218)
    box.run(240)
    assert box.gaps == [(20, 60)]


@pytest.mark.parametrize("wrong", ["press", "release"])
def test_a_bounce_with_a_wrong_last_label_is_a_gap_if_the_line_moves_again_before_any_look(box, wrong):
    for at_ms, closed, name in ((20, True, "press"), (60, False, "release")):
        box.bounce(1, at_ms, closed, edges=2, step_ms=1)
        box.edge(1, at_ms + 2, closed, "wrong" if name == wrong else "true")
    box.press(1, 140)
    box.run(18)
    box.freeze(218)
    box.run(240)
    assert box.gaps == [(22, 60) if wrong == "press" else (62, 140)]


def test_a_line_that_hums_with_spikes_stops_no_game_however_slowly_the_loop_draws(box):
    for at_ms in range(10, 600, 20):
        box.edge(3, at_ms, False)
    box.run(60)
    box.run(600, every_ms=45)
    assert (box.presses, box.gaps) == ([], [])


def test_flicker_on_the_light_sensor_is_no_gap(box):
    box.bounce(SENSOR, 20, True, edges=1100, step_ms=0.1)
    box.run(19)
    box.freeze(219)
    box.run(240)
    assert box.gaps == []
    assert len([edge for edge in box.edges if not edge.reread]) == 1024


# The rest of the device.


def test_the_test_output_pulls_low_or_floats(box):
    line = box.chip.lines[11]
    assert (line.is_output, line.settings.bias.name) == (False, "DISABLED")
    box.pins.set_test_output(True)
    assert (line.is_output, line.high) == (True, False)
    box.pins.set_test_output(False)
    assert (line.is_output, line.settings.bias.name) == (False, "DISABLED")


def test_a_pin_map_without_a_test_output_says_how_to_add_one():
    with pytest.raises(RatscrewError, match="test_output = 11"):
        Box(replace(PIN_MAP, test_output=None)).pins.set_test_output(True)


def fail(button):
    raise OSError("No such device")


def test_a_failing_read_is_trouble_and_loses_no_edge(box, monkeypatch):
    box.press(1, 10)
    box.run(9)
    box.wait(13)
    with monkeypatch.context() as patch:
        patch.setattr(box.pins, "is_closed", fail)
        assert "No such device" in box.poll().trouble
    box.run(30)
    assert box.presses == [(1, 10)]


def test_a_failing_read_loses_no_gap(box, monkeypatch):
    box.bounce(1, 20, True, edges=1101, step_ms=0.005)
    box.run(19)
    box.wait(30)
    with monkeypatch.context() as patch:
        patch.setattr(box.pins, "is_closed", fail)
        assert box.poll().trouble
    box.run(40)
    assert len(box.gaps) == 1


def test_closing_puts_the_lamps_out_lets_every_line_go_and_may_be_repeated(box):
    lamp = box.chip.lines[12]
    box.input_group.light({1})
    box.pins.set_test_output(True)
    assert lamp.high
    box.pins.close()
    box.pins.close()
    assert not lamp.high
    assert not any(line or line.is_output for line in box.chip.lines.values())
    assert box.chip.closed
