"""A rig that runs the unchanged firmware on a pty, in step with a virtual clock."""

import importlib
import json
import os
import random
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from ratscrew.clock import MS, SECOND, US
from ratscrew.devices.board.board import WIRING
from ratscrew.devices.board.install import stage
from ratscrew.inputs.signals import Button, Role
from ratscrew.pico import layout

TOOLS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "ratscrew"


def missing(what):
    reason = f"{what} is not installed: run .ci/prepare.d/board"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def find_tool(name):
    folders = (Path(sys.executable).parent, TOOLS / "micropython" / "bin", os.environ.get("PATH", ""))
    return shutil.which(name, path=os.pathsep.join(map(str, folders)))


def need_tool(name):
    return find_tool(name) or missing(name)


def need_module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        missing(name)


def slap(seat):
    return Button(Role.SLAP, seat)


def flip(seat):
    return Button(Role.FLIP, seat)


class Pty:
    """A serial port at a name that outlives unplugging."""

    def __init__(self, path):
        if os.name != "posix":
            pytest.skip("needs a pty")
        self.path = path
        self.device, self._held = os.openpty()
        os.set_blocking(self.device, False)
        path.symlink_to(os.ttyname(self._held))

    def send(self, data):
        """To the host, as if the device had said it."""
        with suppress(BlockingIOError):
            os.write(self.device, data)

    def type(self, data):
        """To the device, as another program on the host would."""
        os.write(self._held, data)

    def close(self):
        self.path.unlink()
        os.close(self.device)
        os.close(self._held)


class Rig:
    """The Pico, its buttons and the host's clock. Time passes only in `sleep`."""

    def __init__(self, folder, python, drift_ppm=40, firmware=True):
        self.flash = folder / "flash"
        self.flash.mkdir(parents=True)
        if firmware:
            stage(self.flash)
        self.port = str(folder / "ttyACM0")
        self.pty = None
        self.frozen = False  # the interpreter is busy, but the PIO and the DMA go on
        self.turn_ns = MS  # how often the firmware's loop goes round
        self.lit = set()
        self._python, self._pace = python, 1 + drift_ppm / 1e6
        self._now_ns = 1000 * SECOND
        self._random = random.Random(6)
        self._changes = []
        self._order = {}
        self._grounded = {}
        self.plug()

    def plug(self):
        self.pty = Pty(Path(self.port))
        self._boot_ns = self._now_ns
        (their_orders, orders), (receipts, their_receipts) = os.pipe(), os.pipe()
        script = Path(__file__).with_name("pico.py")
        self._process = subprocess.Popen(
            [*self._python, script, str(their_orders), str(their_receipts)],
            stdin=self.pty.device,
            stdout=self.pty.device,
            pass_fds=(their_orders, their_receipts),
            cwd=self.flash,
        )
        os.close(their_orders)
        os.close(their_receipts)
        self._orders, self._receipts = os.fdopen(orders, "wb", 0), os.fdopen(receipts, "rb")
        self._changes = [(self._now_ns, pin, closed) for pin, closed in self._grounded.items()] + self._changes
        self._receipt()

    def unplug(self):
        if self.pty:
            self._process.kill()
            self._process.wait()
            self._orders.close()
            self._receipts.close()
            self.pty.close()
            self.pty, self.lit = None, set()

    def order(self, **order):
        """See pico.py: reset, damage, platform, version."""
        self._order.update(order)

    def drive(self, button, closed, at_ns):
        self._changes.append((at_ns, WIRING[button], int(closed)))
        self._changes.sort()

    def press(self, button, at_ns, hold_ns=40 * MS, bounces=0):
        for bounce in range(2 * bounces + 1):
            self.drive(button, bounce % 2 == 0, at_ns + bounce * 300 * US)
        self.drive(button, False, at_ns + hold_ns)

    def now_ns(self):
        return self._now_ns

    def sleep(self, duration_ns):
        for thread in threading.enumerate():
            if thread.name == "board ports":
                thread.join()  # so that virtual time cannot outrun a port that is opening
        end_ns = self._now_ns + duration_ns
        while self._now_ns < end_ns:
            step_ns = min(self.turn_ns, end_ns - self._now_ns)
            if step_ns > 100 * US:
                self._turn(self._now_ns + self._random.randrange(20 * US, step_ns - 40 * US))
            self._now_ns += step_ns

    @contextmanager
    def running(self):
        """Let time pass by itself, for a program that has its own clock."""
        done = threading.Event()

        def run():
            while not done.is_set():
                self.sleep(MS)
                time.sleep(0.001)

        thread = threading.Thread(target=run)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _board_us(self, at_ns):
        return int((at_ns - self._boot_ns) * self._pace) // US

    def _turn(self, at_ns):
        due = []
        while self._changes and self._changes[0][0] < at_ns + self.turn_ns:
            change_ns, pin, closed = self._changes.pop(0)
            due.append((self._board_us(change_ns), pin, closed))
            self._grounded[pin] = closed
        if self.pty:
            order, self._order = self._order | {"until_us": self._board_us(at_ns)}, {}
            order |= ({"plan": due} if due else {}) | ({"frozen": True} if self.frozen else {})
            self._orders.write(json.dumps(order).encode() + b"\n")
            self._receipt()

    def _receipt(self):
        high = int(self._receipts.readline())
        self.lit = {seat for seat, pin in enumerate(layout.LAMP, 1) if high >> pin & 1}


class Watcher:
    """Polls the inputs every millisecond, keeps what it says, and holds the board to an input's promises."""

    def __init__(self, rig, input_group):
        self.rig, self.input_group = rig, input_group
        self.presses, self.releases, self.edges, self.gaps, self.troubles = [], [], [], [], []
        self.trouble = ""
        self.horizon_ns = 0

    def poll(self):
        intake = self.input_group.poll()
        assert intake.horizon_ns >= self.horizon_ns
        assert all(press.at_ns >= self.horizon_ns for press in intake.presses)
        assert all(gap.start_ns >= self.horizon_ns for gap in intake.gaps)
        assert self.input_group.stragglers == 0
        self.presses += intake.presses
        self.releases += intake.releases
        self.edges += intake.edges
        self.gaps += intake.gaps
        if intake.trouble and intake.trouble != self.trouble:
            self.troubles.append(intake.trouble)
        self.trouble, self.horizon_ns = intake.trouble, intake.horizon_ns
        return intake

    def wait(self, ms):
        for _ in range(ms):
            self.rig.sleep(MS)
            self.poll()

    def covered(self, at_ns):
        return any(gap.start_ns <= at_ns <= gap.end_ns for gap in self.gaps)

    def hears_a_slap(self, seat=4):
        """The board works: a slap now comes through, with its true time."""
        at_ns = self.rig.now_ns() + 5 * MS
        self.rig.press(slap(seat), at_ns)
        self.wait(100)
        press = self.presses[-1]
        on_time = abs(press.at_ns - at_ns) <= press.timing.clock_error_ns + 2 * US
        return press.button == slap(seat) and on_time and not self.trouble and not self.covered(at_ns)
