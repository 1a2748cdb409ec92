"""The Pi's watermark, rereads and gaps. tests/kernel shows the same on a real kernel."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratscrew.errors import RatscrewError
from ratscrew.referee.signals import SENSOR
from tests.devices.pi_support import PIN_MAP, Box, ms


@pytest.fixture
def box():
    return Box()


def chatter(box, seat, until_ms, step_ms=1):
    box.bounce(seat, 5, True, edges=round(until_ms / step_ms), step_ms=step_ms)


# The watermark.


@pytest.mark.parametrize(("every_ms", "most_ms"), [(1, 5), (4, 9), (8, 17)])
def test_the_watermark_lags_by_a_few_milliseconds_or_two_polls(box, every_ms, most_ms):
    box.run(80, every_ms)
    assert max(box.lags_ms) <= most_ms


def test_the_watermark_keeps_up_beside_endless_chatter(box):
    chatter(box, 3, 300, step_ms=0.3)
    box.press(1, 250)
    box.run(260)
    assert box.presses == [(3, 5), (1, 250)]
    assert max(box.lags_ms) <= 6
    assert ms(box.horizon_ns) > 250


@pytest.mark.parametrize("stuck", ["reading", "calling"])
def test_the_watermark_waits_for_either_of_lgpios_threads_however_smoothly_the_loop_runs(box, stuck):
    box.press(2, 30)
    box.run(20)
    box.run(100, **{stuck: False})
    assert ms(box.horizon_ns) < 20
    box.run(115)
    assert (box.presses, box.gaps) == ([(2, 30)], [])
    assert ms(box.horizon_ns) > 105


def test_a_dead_lgpio_thread_is_reported_as_silence(box):
    box.run(1200, every_ms=20, calling=False)
    assert "stopped reporting" in box.poll().trouble


@given(
    margin_ms=st.floats(0.2, 5),
    edges=st.sampled_from([1, 3, 7, 13]),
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
    assert (sorted(box.presses), box.gaps) == ([(1, second_ms), (2, 20)], [])


# Rereads.


def test_a_line_that_is_closed_from_the_start_is_held_and_not_pressed(box):
    box.factory.pin(17).set_level(True)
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
def test_an_overflow_in_a_freeze_is_a_gap_that_covers_the_lost_first_edge(box, length_ms):
    box.press(1, 20, edges=21)
    box.run(19)
    box.freeze(19 + length_ms)
    box.run(19 + length_ms + 30)
    [(_, guessed_ms)] = box.presses
    assert guessed_ms > 20
    [(start_ms, end_ms)] = box.gaps
    assert 14 <= start_ms <= 20
    assert end_ms >= guessed_ms


def test_an_overflow_is_noticed_when_only_lgpios_reader_was_starved(box):
    box.press(1, 20, edges=21)
    box.run(19)
    box.run(26, reading=False)
    box.run(50)
    assert min(box.gaps)[0] <= 20


def test_a_gap_reaches_back_to_a_starvation_that_began_between_two_polls(box):
    box.press(1, 17, edges=61)
    box.run(10)
    box.wait(16.5)
    box.wait(20, reading=False)
    box.run(40, reading=False)
    box.run(70)
    assert min(box.gaps)[0] <= 17


@pytest.mark.parametrize(("edges", "gaps"), [(15, 0), (16, 1)])
def test_only_a_full_buffer_may_have_overflowed(box, edges, gaps):
    box.bounce(1, 20, True, edges)
    box.run(19)
    box.freeze(219)
    box.run(240)
    assert len(box.gaps) == gaps


@pytest.mark.parametrize("every_ms", [1, 4, 12, 60])
def test_a_long_bounce_is_no_gap_while_lgpio_reads_however_long_the_loop_draws(box, every_ms):
    box.press(1, 20, edges=41)
    box.run(240, every_ms)
    assert (box.presses, box.gaps) == ([(1, 20)], [])


@pytest.mark.parametrize("step_ms", [0.3, 1, 5])
def test_chatter_through_freezes_is_neither_a_gap_nor_a_press(box, step_ms):
    chatter(box, 3, 900, step_ms)
    box.press(1, 400)
    box.press(3, 1000)
    box.run(300)
    box.freeze(500)
    box.run(520)
    box.freeze(700)
    box.run(1020)
    assert (box.presses, box.gaps) == ([(3, 5), (1, 400), (3, 1000)], [])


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


def test_chatter_that_fills_lgpios_pipe_is_a_gap_for_everyone(box):
    chatter(box, 3, 900, step_ms=0.1)
    box.press(1, 750)
    box.run(250)
    box.wait(800, calling=False)
    box.run(850)
    assert (1, 750) not in box.presses
    assert any(start_ms <= 750 <= end_ms for start_ms, end_ms in box.gaps)


def test_flicker_on_the_light_sensor_is_no_gap(box):
    box.bounce(SENSOR, 20, True, edges=40)
    box.run(19)
    box.freeze(219)
    box.run(240)
    assert box.gaps == []
    assert len([edge for edge in box.edges if not edge.reread]) == 16


# The rest of the device.


def test_the_test_output_pulls_low_or_floats(box):
    pin = box.factory.pin(11)
    assert (pin.function, pin.pull) == ("input", "floating")
    box.pins.set_test_output(True)
    assert (pin.function, pin.state) == ("output", False)
    box.pins.set_test_output(False)
    assert (pin.function, pin.pull) == ("input", "floating")


def test_a_pin_map_without_a_test_output_says_how_to_add_one():
    with pytest.raises(RatscrewError, match="test_output = 11"):
        Box(replace(PIN_MAP, test_output=None)).pins.set_test_output(True)


def test_a_failing_read_is_trouble_and_loses_no_edge(box, monkeypatch):
    def fail(button):
        raise OSError("No such device")

    box.press(1, 10)
    box.run(9)
    box.wait(13)
    with monkeypatch.context() as patch:
        patch.setattr(box.pins, "is_closed", fail)
        assert "No such device" in box.poll().trouble
    box.run(30)
    assert box.presses == [(1, 10)]


def test_closing_puts_the_lamps_out_and_may_be_repeated(box):
    lamp = box.factory.pin(12)
    box.panel.light({1})
    assert lamp.state
    box.pins.close()
    box.pins.close()
    assert not lamp.state
    assert box.lgpio.closed
