"""The firmware on a pty, read by the real pyserial code and the box's own debouncing."""

import os
from itertools import pairwise, permutations

import pytest

from ratscrew.clock import MS, SECOND, US
from ratscrew.devices.board import open_board
from ratscrew.devices.board.board import WIRING
from ratscrew.inputs.input_group import InputGroup
from ratscrew.inputs.signals import SENSOR, START
from ratscrew.pico import layout, wire
from tests.devices.board.support import Watcher, flip, slap


def test_every_input_has_a_pin_of_its_own_among_those_sampled():
    sampled = [*WIRING.values(), layout.PING]
    assert len(set(sampled)) == 15
    assert max(sampled) < 16 <= min(layout.LAMP)


def test_every_button_is_heard_as_itself_at_its_true_time(rig, box):
    buttons = [*map(slap, range(1, 7)), *map(flip, range(1, 7)), START]
    times = [rig.now_ns() + (5 + 7 * n) * MS for n in range(len(buttons))]
    for button, at_ns in zip(buttons, times, strict=True):
        rig.press(button, at_ns, bounces=3)
    rig.press(SENSOR, times[0])
    box.wait(200)
    assert [press.button for press in box.presses] == buttons
    for press, at_ns in zip(box.presses, times, strict=True):
        assert abs(press.at_ns - at_ns) <= press.timing.clock_error_ns < 500 * US
    assert [edge.closed for edge in box.edges if edge.button == SENSOR] == [True, False]
    assert not box.gaps and not box.troubles


def test_slaps_25_us_apart_are_ranked_rightly_from_every_pair_of_seats(rig, box):
    for first, second in permutations(range(1, 7), 2):
        at_ns = rig.now_ns() + 2 * MS
        rig.press(slap(first), at_ns, hold_ns=15 * MS, bounces=2)
        rig.press(slap(second), at_ns + 25 * US, hold_ns=15 * MS, bounces=1)
        box.wait(52)
        winner, loser = box.presses
        box.presses.clear()
        assert (winner.button.seat, loser.button.seat) == (first, second)
        assert loser.at_ns - winner.at_ns in (25 * US, 26 * US)  # whole ticks of a crystal that runs fast
        assert winner.timing.dead_heat_ns(loser.timing) == 20 * US


def test_slaps_in_one_microsecond_get_one_stamp(rig, box):
    for seat in range(1, 7):
        rig.press(slap(seat), rig.now_ns() + 5 * MS)
    box.wait(20)
    assert len(box.presses) == 6
    assert len({press.at_ns for press in box.presses}) == 1


def test_the_heartbeat_comes_every_2_to_5_ms_and_moves_the_watermark(rig):
    board = open_board(rig.port, rig)
    marks = set()
    for _ in range(300):
        rig.sleep(MS)
        marks.add(board.poll().watermark_ns)
        assert rig.now_ns() - max(marks) < 6 * MS
    board.close()
    steps = [later - earlier for earlier, later in pairwise(sorted(marks))]
    assert max(steps) <= 5 * MS and sum(steps) / len(steps) >= 2 * MS  # the answer to a ping comes in between


@pytest.mark.parametrize("stall_ms", [14, 200])
def test_a_stalled_interpreter_delays_a_slap_but_does_not_move_it(rig, box, stall_ms):
    at_ns = rig.now_ns() + (stall_ms - 4) * MS  # in the long stall the PIO's count wraps three times first
    rig.press(slap(2), at_ns, bounces=8)
    rig.press(slap(1), at_ns + 30 * US, bounces=8)
    rig.frozen = True
    box.wait(stall_ms)
    rig.frozen = False
    box.wait(20)
    assert [press.button.seat for press in box.presses] == [2, 1]
    assert abs(box.presses[0].at_ns - at_ns) < 500 * US
    assert not box.gaps and not box.troubles


def test_a_stalled_host_gets_the_backlog_with_its_true_times(rig, box):
    at_ns = rig.now_ns() + 50 * MS
    rig.press(slap(3), at_ns)
    rig.sleep(200 * MS)
    box.wait(10)
    assert abs(box.presses[0].at_ns - at_ns) < 500 * US
    assert not box.gaps and not box.troubles


def test_a_button_held_from_the_start_is_no_press(rig):
    rig.drive(slap(5), True, rig.now_ns())
    box = Watcher(rig, InputGroup(rig, open_board(rig.port, rig)))
    box.wait(50)
    assert [(edge.button, edge.closed, edge.reread) for edge in box.edges] == [(slap(5), True, True)]
    assert not box.presses and not box.gaps
    box.input_group.close()


def test_lamps_light_at_once_and_go_out_on_closing(rig, box):
    box.input_group.light({1, 4, 6})
    rig.sleep(MS)
    assert rig.lit == {1, 4, 6}
    box.wait(1100)
    assert rig.lit == {1, 4, 6}
    box.input_group.close()
    rig.sleep(MS)
    assert rig.lit == set()


def test_lamps_go_dark_when_the_host_goes_quiet(rig, box):
    box.input_group.light({2})
    rig.sleep(900 * MS)
    assert rig.lit == {2}
    rig.sleep(200 * MS)
    assert rig.lit == set()
    box.wait(100)
    assert rig.lit == {2}


def test_a_board_says_nothing_until_it_is_greeted(rig):
    rig.sleep(100 * MS)
    port = os.open(rig.port, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
    with pytest.raises(BlockingIOError):
        os.read(port, 100)
    os.close(port)


def test_times_stay_true_when_the_board_clock_and_sequence_wrap(make_rig):
    rig = make_rig(drift_ppm=-100)
    for name, old, new in (
        ("sample_lines.py", "1, TIME_MASK ", f"1, {wire.TIME_MASK - 200_000} "),
        ("sample_lines.py", "table + [0] * 4", f"table + [{wire.SEQUENCE_MASK - 60}] * 4"),
    ):
        source = rig.flash / "ratscrew" / "pico" / name
        assert old in source.read_text()
        source.write_text(source.read_text().replace(old, new))  # or it would take four and a half minutes
    rig.order(reset=True)
    box = Watcher(rig, InputGroup(rig, open_board(rig.port, rig)))
    box.wait(SECOND // MS // 3)
    assert box.hears_a_slap()
    assert not box.gaps
    box.input_group.close()
