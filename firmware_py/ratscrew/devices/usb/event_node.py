"""One of Linux's input devices, /dev/input/eventN, whose events carry the time at which their report arrived."""

import os
import re
import struct
import sys
from array import array
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ratscrew.clock import MS, SECOND, US

# From linux/input.h and linux/input-event-codes.h.
EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
SYN_DROPPED = 3
EVIOCSMASK, EVIOCSCLOCKID, EVIOCGABS = 0x40104593, 0x400445A0, 0x80184540
EVENT = struct.Struct("LLHHi")  # seconds, microseconds, kind, code and value
_CLOCK_MONOTONIC = 1
_CODES = 0x300
_BUS_USB = "0003"
_WORD_BITS = 8 * struct.calcsize("L")


class Event(NamedTuple):
    at_ns: int
    kind: int
    code: int
    value: int


class AxisRange(NamedTuple):
    least: int
    most: int
    fuzz: int
    flat: int
    resolution: int


class EventNode:
    """What a device has can be asked before it is opened. Opening it takes nothing away from its other readers.

    Whatever fails raises OSError, as it does when the device is unplugged or closed to this user.
    """

    def __init__(self, path: Path, root: Path = Path("/")) -> None:
        self.path, self._sysfs = path, root / "sys/class/input" / path.name / "device"
        self.interval_ns = self._declared_interval_ns()
        self._descriptor: int | None = None

    @property
    def name(self) -> str:
        return (self._sysfs / "name").read_text(errors="replace").strip()

    @property
    def lamps_folder(self) -> Path:
        return self._sysfs / "device/leds"

    def codes(self, kind: int) -> list[int]:
        """The numbers of its keys and buttons, or of its axes, in order."""
        words = (self._sysfs / "capabilities" / ("key" if kind == EV_KEY else "abs")).read_text().split()
        bits = sum(int(word, 16) << n * _WORD_BITS for n, word in enumerate(reversed(words)))
        return [code for code in range(bits.bit_length()) if bits >> code & 1]

    def _declared_interval_ns(self) -> int | None:
        """How often Linux asks it for a report. None unless it is itself on USB."""
        with suppress(OSError):
            if (self._sysfs / "id/bustype").read_text().strip() == _BUS_USB:
                driver = (self._sysfs / "device").resolve()  # the USB interface, or a HID device directly below it
                for file in sorted([*driver.glob("ep_8?/interval"), *driver.parent.glob("ep_8?/interval")]):
                    if found := re.fullmatch(r"([1-9]\d*)(ms|us)\s*", file.read_text()):
                        declared_ms = int(found[1]) if found[2] == "ms" else 1
                        return MS << declared_ms.bit_length() - 1  # Linux rounds down to a power of two
        return None

    def open(self, keys: Collection[int], axes: Collection[int] = ()) -> None:
        """Listen to these keys and axes. The kernel then tells us of no other, and of no scan code."""
        if sys.platform == "linux":
            self._descriptor = os.open(self.path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            for kind, codes in ((EV_SYN, (EV_KEY, EV_ABS)), (EV_KEY, keys), (EV_ABS, axes)):  # the first is of kinds
                mask = array("L", [0] * (_CODES // _WORD_BITS))
                for code in codes:
                    mask[code // _WORD_BITS] |= 1 << code % _WORD_BITS
                self._ask(EVIOCSMASK, struct.pack("IIQ", kind, _CODES // 8, mask.buffer_info()[0]))
            self._ask(EVIOCSCLOCKID, struct.pack("i", _CLOCK_MONOTONIC))  # which also drops what came before the masks
        except OSError:
            self.close()
            raise

    def axis_range(self, code: int) -> AxisRange:
        return AxisRange(*struct.unpack("6i", self._ask(EVIOCGABS + code, bytes(24)))[1:])

    def _ask(self, request: int, argument: bytes) -> bytes:
        if sys.platform != "linux" or self._descriptor is None:
            raise OSError(f"{self.path} is not open")
        import fcntl

        return fcntl.ioctl(self._descriptor, request, argument)

    def read(self) -> list[Event]:
        """The events since the last call. It never blocks."""
        assert self._descriptor is not None
        data = b""
        with suppress(BlockingIOError):
            while more := os.read(self._descriptor, 64 * EVENT.size):
                data += more
        return [Event(s * SECOND + us * US, kind, code, value) for s, us, kind, code, value in EVENT.iter_unpack(data)]

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None


def event_paths(root: Path) -> list[Path]:
    """Every input device of this machine. There are none but on Linux."""
    return sorted((root / "dev/input").glob("event*"))
