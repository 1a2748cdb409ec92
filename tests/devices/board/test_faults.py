"""Whatever goes wrong, a slap either keeps its true time or lies in a gap, and the board comes back."""

import os
import random
import threading

import pytest

from ratscrew.clock import MS, US
from ratscrew.devices.board import Board, open_board
from ratscrew.devices.board.ports import SerialPort, open_ports
from ratscrew.inputs.input_group import InputGroup
from ratscrew.inputs.signals import SENSOR
from ratscrew.pico import wire
from tests.devices.board.support import Watcher, flip, slap


def chatter(rig, button, edges, every_ns):
    for edge in range(edges):
        rig.drive(button, edge % 2 == 0, rig.now_ns() + MS + edge * every_ns)


def test_an_unplugged_board_says_so_holds_the_watermark_and_comes_back(rig, box):
    box.input_group.light({3})
    rig.drive(flip(1), True, rig.now_ns() + MS)
    box.wait(30)
    rig.unplug()
    box.wait(1)
    assert box.trouble == f"The timing board on {rig.port} is unplugged. Plug it back in."
    held_ns, missed_ns = box.horizon_ns, rig.now_ns() + 100 * MS
    rig.press(slap(1), missed_ns)
    rig.drive(flip(1), False, missed_ns)
    rig.drive(slap(2), True, missed_ns)
    box.wait(3000)
    assert (box.horizon_ns, len(box.troubles), box.gaps) == (held_ns, 1, [])

    rig.plug()
    box.wait(400)
    [gap] = box.gaps
    assert gap.start_ns == held_ns and box.covered(missed_ns)
    assert {(edge.button, edge.closed) for edge in box.edges if edge.reread} == {(slap(2), True), (flip(1), False)}
    assert [press.button for press in box.presses] == [flip(1)]
    assert [release.button for release in box.releases] == [flip(1)]
    assert rig.lit == {3}
    assert box.hears_a_slap()


def test_a_board_that_comes_back_to_a_busy_port_says_that_instead(rig, box):
    rig.unplug()
    box.wait(5)
    rig.plug()
    other_program = SerialPort(rig.port)
    box.wait(300)
    assert "is in use" in box.trouble
    other_program.close()
    box.wait(400)
    assert box.hears_a_slap()


def test_polling_goes_on_while_a_port_takes_for_ever_to_open(rig):
    opening, may_open, searches = threading.Event(), threading.Event(), []

    def find():
        searches.append(threading.current_thread())
        if len(searches) > 1:
            opening.set()
            may_open.wait()
        return open_ports(rig.port)

    board = Board(find, rig)
    board.connect()
    rig.unplug()
    try:
        assert all(board.poll().trouble for _ in range(5))
        assert any(board.poll().trouble and opening.wait(0.01) for _ in range(6000))  # once the old port is closed
        assert all(board.poll().trouble for _ in range(100))
        assert len(searches) == 2
        rig.plug()
        board.close()
    finally:
        may_open.set()
    searches[1].join()
    SerialPort(rig.port).close()  # the port that opened too late was let go


def test_a_rebooted_board_says_so_and_comes_back(rig, box):
    box.wait(10)
    rig.order(reset=True)
    missed_ns = rig.now_ns() + 3 * MS
    rig.press(slap(1), missed_ns)
    box.wait(200)
    assert box.troubles == [f"The timing board on {rig.port} restarted. If it does so again, check its power."]
    assert box.covered(missed_ns) and not box.presses
    assert box.hears_a_slap()


def test_a_hung_board_says_so_within_a_second(rig, box):
    rig.frozen = True
    box.wait(600)
    assert "stopped answering" in box.trouble
    rig.frozen = False
    box.wait(200)
    assert len(box.gaps) == 1
    assert box.hears_a_slap()


@pytest.mark.parametrize("damage", ["drop", "cut", "flip"])
def test_losing_the_winning_line_makes_a_gap_and_no_winner(rig, box, damage):
    at_ns = rig.now_ns() + 5 * MS
    rig.order(damage=damage)
    rig.press(slap(1), at_ns)
    rig.press(slap(2), at_ns + 100 * US)
    box.wait(100)
    assert not box.presses and not box.troubles
    [gap] = box.gaps
    assert gap.start_ns - 500 * US < at_ns < gap.end_ns + 500 * US
    assert gap.end_ns - gap.start_ns < 6 * MS
    assert box.hears_a_slap(1)


def test_the_ring_holds_a_thousand_edges_through_a_stall(rig, box):
    chatter(rig, SENSOR, 1000, 10 * US)
    rig.frozen = True
    box.wait(14)
    rig.frozen = False
    box.wait(60)
    assert len(box.edges) == 1000 and not box.gaps


def test_an_overrun_makes_a_gap_and_no_winner(rig, box):
    at_ns = rig.now_ns() + 2 * MS
    rig.press(slap(1), at_ns)
    rig.press(slap(2), at_ns + 11 * MS)
    chatter(rig, SENSOR, 1100, 10 * US)
    rig.frozen = True
    box.wait(14)
    rig.frozen = False
    box.wait(150)
    assert box.covered(at_ns) and box.covered(at_ns + 11 * MS)
    assert not box.presses and not box.troubles
    assert box.hears_a_slap()


def test_overrun_after_overrun_is_blamed_on_the_wiring(rig, box):
    for _ in range(3):
        chatter(rig, SENSOR, 1200, US)
        box.wait(80)
    held_ns = box.horizon_ns
    for _ in range(5):
        chatter(rig, SENSOR, 1200, US)
        box.wait(80)
    assert box.troubles == [f"The timing board on {rig.port} is swamped by a noisy input. Check its wiring."]
    assert box.horizon_ns == held_ns
    box.wait(5000)
    assert box.hears_a_slap()


@pytest.mark.parametrize("noisy", [[SENSOR], [slap(3)], [SENSOR, slap(3), slap(5)]], ids=len)
def test_inputs_that_flicker_faster_than_the_board_can_report_delay_nobody_and_press_nothing(rig, box, noisy):
    for n, button in enumerate(noisy):
        chatter(rig, button, 1800, (500 + n) * US)
    box.wait(450)
    pressed, began_ns = len(box.presses), rig.now_ns()
    rig.press(slap(2), began_ns + 100 * MS, bounces=3)
    rig.press(slap(1), began_ns + 100 * MS + 25 * US, bounces=3)
    box.wait(400)
    first, second = box.presses[pressed:]
    assert (first.button, second.button) == (slap(2), slap(1))
    assert second.at_ns - first.at_ns == pytest.approx(25 * US, abs=US)
    reported = {edge.at_ns for edge in box.edges if edge.at_ns > began_ns and edge.button in noisy}
    assert len(reported) < 400 * (1 + len(noisy) / 4)  # of 800 edges each
    assert not box.gaps and rig.now_ns() - box.horizon_ns < 10 * MS
    box.wait(200)  # it stops, and then its every edge counts again
    assert box.hears_a_slap(3)


def test_the_dma_is_armed_again_when_its_count_runs_out(rig):
    source = rig.flash / "ratscrew" / "pico" / "sampler.py"
    source.write_text(source.read_text().replace("TRANSFERS = 0xFFFFFFF", "TRANSFERS = 120"))
    rig.order(reset=True)
    box = Watcher(rig, InputGroup(rig, open_board(rig.port, rig)))
    box.wait(450)
    assert len(box.gaps) == 1 and not box.troubles
    assert box.hears_a_slap()
    box.input_group.close()


def test_a_host_that_slept_gets_a_gap_for_what_it_missed(rig, box):
    missed_ns = rig.now_ns() + 1200 * MS
    rig.press(slap(1), missed_ns)
    rig.sleep(1400 * MS)
    box.wait(700)
    assert box.covered(missed_ns) and not box.presses
    assert box.hears_a_slap()


NOISE = {
    "modem": b"AT\r\nAT+GCAP\r\n~\x00x\xf0~",
    "prompt": b'\r\nType "help()" for more information.\r\n>>> ',
    "control keys": b"\r\x03\x03\x04\x01",
    "half a line": b"$S 12 4#P 3",
}


@pytest.mark.parametrize("noise", NOISE)
def test_noise_between_lines_harms_neither_side(rig, box, noise):
    box.input_group.light({5})
    for _ in range(20):
        rig.pty.send(NOISE[noise])
        rig.pty.type(NOISE[noise])
        box.wait(3)
    assert box.hears_a_slap()
    assert rig.lit == {5} and not box.gaps and not box.troubles


def test_each_side_ignores_its_own_lines_echoed_back(rig, box):
    box.input_group.light({5})
    rig.pty.type(wire.encode(wire.FROM_BOARD, wire.HELLO, 1, 7) + wire.encode(wire.FROM_BOARD, wire.PING, 1, 63))
    rig.pty.send(wire.encode(wire.FROM_HOST, wire.ENDED, 1) + wire.encode(wire.FROM_HOST, wire.SAMPLE, 1, 1, 0, 0))
    box.wait(3)
    assert rig.lit == {5}
    assert box.hears_a_slap()
    assert len(box.presses) == 1 and not box.gaps and not box.troubles


def test_endless_garbage_harms_neither_side(rig, box):
    noise = random.Random(1)
    at_ns = rig.now_ns() + 150 * MS
    rig.press(slap(6), at_ns)
    box.input_group.light({2})
    for _ in range(300):
        rig.pty.send(noise.randbytes(500))
        rig.pty.type(noise.randbytes(60).replace(b"\n", b""))
        box.wait(1)
    assert abs(box.presses[0].at_ns - at_ns) < 500 * US
    assert rig.lit == {2} and not box.gaps and not box.troubles


def test_stale_lines_of_an_earlier_session_are_not_believed(rig):
    found = open_ports(rig.port)
    stale = [(wire.HELLO, 1, 99), (wire.SAMPLE, 0, 5, 0xFFFF, 1), (wire.SAMPLE, 1, 9, 0, 2), (wire.ENDED, 1)]
    rig.pty.send(b"ffff 0*1c" + b"".join(wire.encode(wire.FROM_BOARD, *line) for line in stale))
    board = Board(lambda: found, rig)
    board.connect()
    box = Watcher(rig, InputGroup(rig, board))
    assert box.hears_a_slap()
    assert len(box.edges) == 2
    board.close()


def test_a_game_that_was_killed_leaves_a_board_that_the_next_can_use(rig):
    [port] = open_ports(rig.port).ports
    port.write(wire.encode(wire.FROM_HOST, wire.HELLO, 1, 5))
    port.close()
    rig.sleep(100 * MS)
    box = Watcher(rig, InputGroup(rig, open_board(rig.port, rig)))
    assert box.hears_a_slap()
    box.input_group.close()


def test_a_board_left_at_the_python_prompt_is_started_again(rig):
    [port] = open_ports(rig.port).ports
    port.write(b"\r\x03")
    rig.sleep(5 * MS)
    assert port.read().endswith(b">>> ")  # as mpremote needs
    port.close()
    box = Watcher(rig, InputGroup(rig, open_board(rig.port, rig)))
    assert box.hears_a_slap()
    box.input_group.close()


def test_writing_to_a_device_that_never_reads_does_not_wait(rig):
    [port] = open_ports(rig.port).ports
    for _ in range(300):
        port.write(b"x" * 1000)
    assert 0 < len(os.read(rig.pty.device, 300_000)) < 300_000
    port.close()
