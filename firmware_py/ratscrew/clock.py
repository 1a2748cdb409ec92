"""The one clock, in integer nanoseconds. Private."""

import sys
import time
from typing import Protocol

US = 1_000
MS = 1_000_000
SECOND = 1_000_000_000


def ms_to_ns(ms: float) -> int:
    return round(ms * MS)


class Clock(Protocol):
    def now_ns(self) -> int: ...

    def sleep(self, duration_ns: int) -> None: ...


class RealClock:
    """CLOCK_MONOTONIC, which is what the kernel stamps edges with."""

    def now_ns(self) -> int:
        # Before Python 3.13, monotonic() on Windows moves in steps of 16 ms.
        return time.perf_counter_ns() if sys.platform == "win32" else time.monotonic_ns()

    def sleep(self, duration_ns: int) -> None:
        time.sleep(max(0, duration_ns) / SECOND)


class VirtualClock:
    """A clock that jumps instead of waiting."""

    def __init__(self, now_ns: int = 0) -> None:
        self._now_ns = now_ns

    def now_ns(self) -> int:
        return self._now_ns

    def sleep(self, duration_ns: int) -> None:
        self._now_ns += max(0, duration_ns)
