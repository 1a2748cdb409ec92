"""Opening a board, or saying within five seconds which port is wrong and how to mend it."""

import os
from types import SimpleNamespace

import pytest

from ratscrew.clock import SECOND, VirtualClock
from ratscrew.devices.board import candidate_ports, open_board, ports
from ratscrew.devices.board.board import Board
from ratscrew.devices.board.session import SessionEnd
from ratscrew.errors import RatscrewError
from ratscrew.inputs.input_group import InputGroup
from tests.devices.board.support import Pty, Watcher


def listed(device, vid=0x2E8A, pid=0x0005):
    return SimpleNamespace(device=str(device), vid=vid, pid=pid)


@pytest.fixture
def pty(tmp_path):
    pty = Pty(tmp_path / "ttyUSB0")
    yield pty
    pty.close()


def refusal(port, clock=None):
    clock = clock or VirtualClock()
    start_ns = clock.now_ns()
    with pytest.raises(RatscrewError) as caught:
        open_board(port and str(port), clock)
    assert clock.now_ns() - start_ns < 5 * SECOND
    assert port is None or str(port) in str(caught.value)
    return str(caught.value)


def test_only_ports_with_a_picos_usb_id_are_opened(rig, pty, usb_ports, monkeypatch):
    usb_ports += [listed(pty.path, 0x2341, 0x0043), listed(pty.path, pid=0x000A), listed(pty.path, None, None)]
    usb_ports.append(listed(rig.port))
    opened, real_open = [], ports.serial.Serial.open
    monkeypatch.setattr(ports.serial.Serial, "open", lambda self: (opened.append(self.port), real_open(self)))
    assert (candidate_ports(), opened) == ([rig.port], [])
    board = open_board(None, rig)
    board.close()
    assert (board.port, opened) == (rig.port, [rig.port])


def test_the_board_is_found_among_other_picos_without_waiting_for_them(rig, pty, usb_ports):
    usb_ports += [listed(pty.path), listed(rig.port), listed(pty.path.with_name("gone"))]
    start_ns = rig.now_ns()
    board = open_board(None, rig)
    assert board.port == rig.port and rig.now_ns() - start_ns < SECOND // 10
    rig.sleep(1)
    ports.SerialPort(str(pty.path)).close()  # the other was let go
    board.close()


def test_a_found_board_is_found_again_under_a_new_name(rig, usb_ports):
    usb_ports.append(listed(rig.port))
    box = Watcher(rig, InputGroup(rig, open_board(None, rig)))
    rig.unplug()
    usb_ports.clear()
    box.wait(300)
    rig.port = rig.port.replace("ACM0", "ACM1")
    rig.plug()
    usb_ports.append(listed(rig.port))
    box.wait(400)
    assert box.hears_a_slap()
    box.input_group.close()


@pytest.mark.parametrize("named", [False, True])
def test_a_board_that_is_waited_for_says_that_it_is_missing_and_works_once_plugged_in(rig, usb_ports, named):
    rig.unplug()
    box = Watcher(rig, InputGroup(rig, open_board(rig.port if named else None, rig, wait=True)))
    box.wait(1000)
    assert box.troubles == [box.trouble] and "Plug it in" in box.trouble
    rig.plug()
    usb_ports.append(listed(rig.port))
    box.wait(400)
    assert box.hears_a_slap()
    box.input_group.close()


def test_a_new_pico_that_is_plugged_into_a_waiting_box_is_said_to_lack_the_firmware(make_rig, usb_ports):
    rig = make_rig(firmware=False)
    box = Watcher(rig, InputGroup(rig, open_board(None, rig, wait=True)))
    usb_ports.append(listed(rig.port))
    box.wait(2500)
    assert "Run 'ratscrew board' to install it" in box.trouble
    box.input_group.close()


def test_a_port_that_is_slow_to_close_is_not_blamed_on_another_program(make_rig):
    rig, jobs = make_rig(firmware=False), []
    board = Board(lambda: ports.open_ports(rig.port), rig, background=jobs.append)
    board.connect(wait=True)
    box = Watcher(rig, InputGroup(rig, board))
    for _ in range(30):
        box.wait(100)
        while jobs:
            jobs.pop()()  # the thread that was started last ends first
    box.input_group.close()
    assert [trouble.split(". ")[-1] for trouble in box.troubles] == ["Run 'ratscrew board' to install it."]


def test_no_board():
    assert "No timing board was found. Plug it in" in refusal(None)


def test_a_port_that_is_not_there(tmp_path):
    assert "Plug it in" in refusal(tmp_path / "ttyACM9")


def test_a_file_that_is_no_port(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("keep me")
    assert "will not open as a serial port" in refusal(notes)
    if os.name != "nt":  # Windows refuses a folder in other words
        assert "will not open as a serial port" in refusal(tmp_path)
    assert notes.read_text() == "keep me"


def test_a_silent_port(pty):
    assert "Nothing answers" in refusal(pty.path)
    ports.SerialPort(str(pty.path)).close()


def test_another_device(pty):
    class Receiver(VirtualClock):
        def sleep(self, duration_ns):
            super().sleep(duration_ns)
            pty.send(b"$GPGLL,4916.45,N,12311.12,W,225444,A*31\r\n")

    assert "is not a timing board" in refusal(pty.path, Receiver())


def test_a_pico_with_no_firmware(make_rig):
    rig = make_rig(firmware=False)
    assert "Run 'ratscrew board' to install it" in refusal(rig.port, rig)


def test_firmware_of_another_version(rig):
    source = rig.flash / "ratscrew" / "pico" / "wire.py"
    source.write_text(source.read_text().replace("VERSION = 1", "VERSION = 2"))
    rig.order(reset=True)
    assert "firmware for another version" in refusal(rig.port, rig)


def test_a_port_that_another_program_has(rig):
    board = open_board(rig.port, rig)
    assert "Close the other program" in refusal(rig.port)
    board.close()


def test_a_refused_permission(pty):
    device, root = pty.path.resolve(), os.geteuid() == 0
    device.chmod(0)
    if root:
        os.seteuid(65534)  # root is refused nothing
    try:
        message = refusal(device)
    finally:
        if root:
            os.seteuid(0)
    assert "No permission" in message and "sudo usermod -aG" in message


@pytest.mark.parametrize(
    ("cause", "words"),
    [("PermissionError(13, 'Access is denied.', None, 5)", "in use"), ("FileNotFoundError(2, '', None, 2)", "Plug it")],
)
def test_the_errors_that_pyserial_raises_on_windows(monkeypatch, cause, words):
    def fail(name, *args, **options):
        raise ports.serial.SerialException(f"could not open port {name!r}: {cause}")

    monkeypatch.setattr(ports.serial, "Serial", fail)
    assert words in refusal("COM7")


def test_every_trouble_names_the_port_and_is_short():
    for ending in SessionEnd:
        message = str(ending.error("/dev/ttyACM0"))
        assert "/dev/ttyACM0" in message and len(message) <= 120
