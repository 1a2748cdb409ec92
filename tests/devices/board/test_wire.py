"""The parser that both ends run, and the host's handling of lines that parse but make no sense."""

import json
import random
import subprocess
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratscrew.clock import MS, VirtualClock
from ratscrew.devices.board import open_board
from ratscrew.devices.board.install import stage
from ratscrew.devices.board.ports import SerialPort
from ratscrew.devices.board.session import Session
from ratscrew.inputs.input_group import InputGroup
from ratscrew.pico import wire
from tests.devices.board.support import Watcher, need_tool

senders = st.sampled_from([wire.FROM_BOARD, wire.FROM_HOST])
kinds = st.sampled_from([wire.HELLO, wire.PING, wire.QUIT, wire.SAMPLE, wire.ENDED])
messages = st.tuples(kinds, st.lists(st.integers(0, wire.TIME_MASK), max_size=5))
garbage = st.binary(max_size=200) | st.text("$#*HSP 01af\r\n", max_size=100).map(str.encode)


def test_the_lines_are_as_the_manual_shows_them():
    assert wire.encode(wire.FROM_HOST, wire.HELLO, 1, 0x5EA7) == b"#H 1 5ea7*2be54fb1\r\n"
    assert wire.encode(wire.FROM_BOARD, wire.SAMPLE, 0x2A, 0x1E240, 0x7FFD, 0) == b"$S 2a 1e240 7ffd 0*efadca1f\r\n"


@given(senders, st.lists(st.tuples(garbage, messages)), st.integers(1, 100))
def test_every_line_is_found_whatever_lies_between_and_however_it_is_cut_up(sender, talk, piece):
    stream = b"".join(noise + wire.encode(sender, kind, *numbers) for noise, (kind, numbers) in talk)
    parser = wire.Parser(sender)
    found = [message for at in range(0, len(stream), piece) for message in parser.feed(stream[at : at + piece])]
    assert found == [message for _, message in talk]


@given(senders, messages, st.data())
def test_a_damaged_line_is_never_read_as_another(sender, message, data):
    line = wire.encode(sender, message[0], *message[1])
    at = data.draw(st.integers(0, len(line) - 1))
    damaged = line[:at] + data.draw(st.binary(max_size=3)) + line[at + data.draw(st.integers(0, 9)) :]
    assert wire.Parser(sender).feed(damaged + b"\n") in ([], [message])


@given(messages)
def test_an_echo_is_not_taken_for_the_other_side(message):
    assert wire.Parser(wire.FROM_HOST).feed(wire.encode(wire.FROM_BOARD, message[0], *message[1])) == []
    assert wire.Parser(wire.FROM_BOARD).feed(wire.encode(wire.FROM_HOST, message[0], *message[1])) == []


@pytest.mark.parametrize("fields", [b" -1", b" 0x1", b"  1", b" 1_0", b" \xff", b" 10000000", b" 1" * 40])
def test_a_right_checksum_does_not_excuse_a_wrong_number(fields):
    assert wire.Parser(wire.FROM_HOST).feed(wire.encode(wire.FROM_HOST, wire.PING + fields)) == []


def test_a_line_without_end_takes_no_memory():
    parser = wire.Parser(wire.FROM_HOST)
    for _ in range(100):
        parser.feed(b"#" * 1000)
    assert all(len(kept) <= wire.MAX_LINE for kept in vars(parser).values())


def test_micropython_parses_as_cpython_does(tmp_path):
    chance, pieces = random.Random(3), []
    for _ in range(1500):
        line = wire.encode(wire.FROM_HOST, wire.PING, *(chance.getrandbits(28) for _ in range(chance.randrange(4))))
        at = chance.randrange(len(line))
        pieces += chance.choice([[line], [line[:at], line[at:]], [line[:at]], [chance.randbytes(at)]])
    stage(tmp_path)
    (tmp_path / "pieces").write_text("".join(piece.hex() + "\n" for piece in pieces))
    script = (
        "import json; from ratscrew.pico.wire import Parser; parser = Parser(b'#')\n"
        "from binascii import unhexlify\n"
        "print(json.dumps([numbers for line in open('pieces') for _, numbers in parser.feed(unhexlify(line.strip()))]))"
    )
    done = subprocess.run([need_tool("micropython"), "-c", script], cwd=tmp_path, capture_output=True, check=True)
    parser = wire.Parser(wire.FROM_HOST)
    expected = [numbers for piece in pieces for _, numbers in parser.feed(piece)]
    assert json.loads(done.stdout) == expected and len(expected) > 600


def test_the_firmware_survives_any_well_formed_line(rig):
    chance, port = random.Random(4), SerialPort(rig.port)
    for _ in range(300):
        numbers = [chance.choice([0, 1, chance.getrandbits(28)]) for _ in range(chance.randrange(4))]
        port.write(wire.encode(wire.FROM_HOST, chance.choice([b"H", b"P", b"Q", b"Z", b""]), *numbers))
        rig.sleep(MS)
        assert b"Traceback" not in port.read()
    port.close()
    box = Watcher(rig, InputGroup(rig, open_board(rig.port, rig)))
    assert box.hears_a_slap()
    box.input_group.close()


@given(st.lists(st.tuples(st.sampled_from([b"S", b"S", b"S", b"H", b"Z"]), st.lists(st.integers(0, wire.TIME_MASK)))))
def test_the_host_keeps_time_moving_forward_whatever_a_board_says(nonsense):
    clock, said, heard = VirtualClock(), [], wire.Parser(wire.FROM_HOST)

    def answer(data):
        for kind, numbers in heard.feed(data):
            sample = (numbers[0], clock.now_ns() // 1000, 0xFFFF, numbers[0])
            said.append(wire.encode(b"$", *((kind, *numbers) if kind == wire.HELLO else (wire.SAMPLE, *sample))))

    session = Session(SimpleNamespace(read=lambda: said.pop(0) if said else b"", write=answer), clock)
    times = []
    while not times:
        clock.sleep(MS)
        times += [sample.at_ns for sample in session.poll()]
    for kind, numbers in nonsense:
        said.append(wire.encode(b"$", kind, *numbers[:5]))
        clock.sleep(MS)
        times += [sample.at_ns for sample in session.poll()]
    assert times == sorted(set(times))
