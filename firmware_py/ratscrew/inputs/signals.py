"""What inputs tell the referee. Every time is in nanoseconds on the one clock."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ratscrew.clock import MS, US


class Role(StrEnum):
    SLAP = "slap"
    FLIP = "flip"
    START = "start"
    SENSOR = "sensor"  # the light sensor, which reads as closed while it sees light


class Button(NamedTuple):
    role: Role
    seat: int = 0  # from 1; 0 for the start button and the sensor

    def __str__(self) -> str:
        return f"seat {self.seat} {self.role}" if self.seat else str(self.role)


START = Button(Role.START)
SENSOR = Button(Role.SENSOR)


class Timing(NamedTuple):
    """How finely one kind of input tells time."""

    name: str
    resolution_ns: int
    clock_error_ns: int = 0  # how far its clock may be from ours; no matter between two of its own presses

    def dead_heat_ns(self, other: "Timing") -> int:
        """Presses from these two inputs that are closer than this cannot be told apart."""
        coarser = max(self.resolution_ns, other.resolution_ns)
        return coarser if self.name == other.name else coarser + self.clock_error_ns + other.clock_error_ns


PIN_TIMING = Timing("pins", 100 * US)
KEY_TIMING = Timing("keys", 1 * MS)
USB_TIMING = Timing("usb", 1 * MS)  # keys and pads that the kernel times; each press has its own device's resolution
CPU_TIMING = Timing("cpu", 100 * US)


class Edge(NamedTuple):
    """A line changed. Under bounce the kernel's `closed` may be wrong. `at_ns` may be a little late, never early."""

    button: Button
    closed: bool
    at_ns: int
    reread: bool = False  # no change was seen: the input read the line at `at_ns` and found it so
    blur_ns: int = 0  # a polled input knows only an interval of this length, with `at_ns` at its middle
    timing: Timing | None = None  # in place of its input's, for a key or a pad's button that the kernel timed


class Gap(NamedTuple):
    """Edges may have been lost in this stretch of time."""

    start_ns: int
    end_ns: int


class Report(NamedTuple):
    """One poll of an input.

    The watermark promises that every edge stamped before it, and every gap that starts before it, is in this report
    or an earlier one. It never moves back. Edges may come in any order, and ahead of the watermark.
    """

    edges: Sequence[Edge]
    watermark_ns: int
    gaps: Sequence[Gap] = ()
    trouble: str = ""  # why the input is not reporting, and the mend, in words for the screen


class Press(NamedTuple):
    """A button was pressed, at the instant of its first edge less its calibrated delay."""

    button: Button
    at_ns: int
    timing: Timing = PIN_TIMING
    blur_ns: int = 0


class Release(NamedTuple):
    button: Button
    at_ns: int
