import sys

import pytest

from ratscrew.devices.board import open_board, ports
from ratscrew.inputs.input_group import InputGroup
from tests.devices.board.support import Rig, Watcher, find_tool


@pytest.fixture(autouse=True)
def usb_ports(monkeypatch):
    """What the system lists. No test may see, let alone open, this machine's own ports."""
    listed = []
    monkeypatch.setattr(ports.list_ports, "comports", lambda: listed)
    return listed


@pytest.fixture
def make_rig(tmp_path):
    """Real MicroPython where it is installed. CPython runs the same firmware elsewhere."""
    rigs = []
    micropython = find_tool("micropython")

    def make(**options):
        python = [micropython] if micropython else [sys.executable, "-E", "-S", "-B"]
        rigs.append(Rig(tmp_path / f"pico{len(rigs)}", python, **options))
        return rigs[-1]

    yield make
    for rig in rigs:
        rig.unplug()


@pytest.fixture
def rig(make_rig):
    return make_rig()


@pytest.fixture
def box(rig):
    input_group = InputGroup(rig, open_board(rig.port, rig))
    yield Watcher(rig, input_group)
    input_group.close()
