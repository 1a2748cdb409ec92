"""How far lgpio has got with carrying edges from the kernel to us.

lgpio has no call for this. One thread of its C library reads the kernel's buffers into a pipe, and one Python thread
reads the pipe and runs the callbacks. The kernel counts the first thread's sleeps, and a marker that we put into the
pipe comes out of the second behind every edge that went in before it.
"""

import os
import struct
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from ratscrew.clock import MS, SECOND, Clock
from ratscrew.errors import RatscrewError

_REPORT = struct.Struct("QBBBBI")  # lgpio's notification: timestamp, chip, GPIO, level, flags, padding
_MARKER_GPIO = 255  # no chip has such a line
_SLEEPS = b"\nvoluntary_ctxt_switches:"
_TELLING_SLEEPS = 12  # lgpio's reader wakes every 0.5 ms, and is the first thread to get this far
_PATIENCE_NS = 5 * SECOND
_UNKNOWN = "this lgpio does not deliver edges as version 0.2 does. Get that one with `sudo apt install python3-lgpio`."


class LgpioCourier:
    """Make it once the lines are claimed: lgpio's reader runs only while there are some."""

    def __init__(self, lgpio: Any, clock: Clock) -> None:
        self.returned_ns = 0
        status = _find_reader(clock)
        # Where it is allowed, the reader goes ahead of all ordinary work. Elsewhere a busy core may stall it for a few
        # milliseconds, which costs a rerun if a button bounces 16 times just then.
        with suppress(OSError):
            os.sched_setscheduler(int(status.parent.name), os.SCHED_FIFO, os.sched_param(1))
        self._status = os.open(status, os.O_RDONLY)
        self._pipe = os.open(_find_pipe(), os.O_WRONLY | os.O_NONBLOCK)
        self._callback = lgpio.callback(0, _MARKER_GPIO, func=self._returned)

    def rounds(self) -> int:
        return _sleeps(os.pread(self._status, 4096, 0))

    def send(self, marker_ns: int) -> None:
        with suppress(BlockingIOError):  # the pipe is full, and a later marker says all that this one would
            os.write(self._pipe, _REPORT.pack(marker_ns, 0, _MARKER_GPIO, 0, 0, 0))

    def close(self) -> None:
        self._callback.cancel()
        os.close(self._pipe)
        os.close(self._status)

    def _returned(self, chip: int, gpio: int, level: int, marker_ns: int) -> None:
        self.returned_ns = marker_ns


def _sleeps(status: bytes) -> int:
    return int(status.rpartition(_SLEEPS)[2].split(None, 1)[0])


def _find_pipe() -> Path:
    for link in Path("/proc/self/fd").iterdir():
        with suppress(OSError):
            if link.readlink().name.startswith(".lgd-nfy"):
                return link
    raise RatscrewError(_UNKNOWN)


def _find_reader(clock: Clock) -> Path:
    """lgpio's threads have no names, so its reader is known by its pulse."""
    ours = {str(thread.native_id) for thread in threading.enumerate()}
    files = [task / "status" for task in Path("/proc/self/task").iterdir() if task.name not in ours]
    first: dict[Path, int] = {}
    for _ in range(_PATIENCE_NS // (2 * MS)):
        gained: dict[Path, int] = {}
        for file in files:
            with suppress(OSError):  # a thread may end meanwhile
                status = file.read_bytes()
                if status.partition(b"\n")[0] == _own_name():  # the screen's and speaker's threads are named
                    gained[file] = _sleeps(status) - first.setdefault(file, _sleeps(status))
        if gained and max(gained.values()) >= _TELLING_SLEEPS:
            return max(gained, key=lambda file: gained[file])
        clock.sleep(2 * MS)
    raise RatscrewError(_UNKNOWN)


def _own_name() -> bytes:
    return Path("/proc/thread-self/status").read_bytes().partition(b"\n")[0]
