"""The board's clock, mapped to ours. An offset is our time less the board's."""

from collections import deque
from dataclasses import dataclass, replace

from ratscrew.clock import MS, SECOND, US

MAX_DRIFT = 600e-6  # a poor crystal, plus the 500 ppm by which NTP may steer our own clock
STRETCH_NS = 2 * SECOND
STRETCHES = 16
ROUND_TRIP_NS = 4 * MS  # assumed after a clock has jumped, until the next ping is answered

NEAR_NS = 50 * MS  # edges this close keep their exact distance
NEAREST_NS = 200 * US  # and these do even while the buttons are never still
PATIENCE_NS = SECOND  # how long the offset waits for stillness
CREEP = 1000  # it then catches up by one part in this many

_Bound = tuple[int, int]  # at this board time, the offset was no less (or no more) than this


@dataclass
class _Stretch:
    """The tightest bounds from a few seconds."""

    start_ns: int
    ceiling: _Bound
    floor: _Bound | None = None


@dataclass
class _Range:
    """Where the offset can be now, if the drift lies between these two."""

    low_ns: float = float("-inf")
    high_ns: float = float("inf")
    least_drift: float = -MAX_DRIFT
    most_drift: float = MAX_DRIFT

    def narrow(self, passed_ns: int, floor_ns: int | None, ceiling_ns: int) -> bool:
        """False if nothing is left of it."""
        self.low_ns += passed_ns * self.least_drift
        self.high_ns = min(self.high_ns + passed_ns * self.most_drift, ceiling_ns)
        if floor_ns is not None and floor_ns > self.low_ns:
            self.low_ns = floor_ns
        return self.low_ns <= self.high_ns


class ClockFit:
    """The offset, its drift, and a bound on its error.

    A sample was stamped before we read it (a ceiling), and a ping's mark after we sent it (a floor). Delays only
    loosen those bounds, so the truth lies between them however jittery or lopsided the round trips are.
    """

    def __init__(self) -> None:
        self._stretches: deque[_Stretch] = deque(maxlen=STRETCHES)
        self._sure = _Range()  # whatever the drift does
        self._likely = _Range()  # if it has been steady
        self._at_ns = 0
        self._base_ns = 0  # keeps the floats small on a machine that has been up for months

    @property
    def offset_ns(self) -> int:
        """At the latest sample. Known once a ping has been answered."""
        return self._base_ns + round((self._likely.low_ns + self._likely.high_ns) / 2)

    def error_ns(self, offset_ns: int) -> int:
        """How wrong that offset can be."""
        offset_ns -= self._base_ns
        return round(max(offset_ns - self._sure.low_ns, self._sure.high_ns - offset_ns))

    def add(self, board_ns: int, read_ns: int, pinged_ns: int | None = None) -> None:
        """Take one sample, in order of board time. If it answers a ping, that was sent at `pinged_ns`."""
        if not self._stretches:
            self._base_ns = read_ns - board_ns
        ceiling_ns = read_ns - board_ns - self._base_ns
        floor_ns = None if pinged_ns is None else pinged_ns - board_ns - self._base_ns
        passed_ns, self._at_ns = board_ns - self._at_ns, board_ns
        if not self._sure.narrow(passed_ns, floor_ns, ceiling_ns):  # a clock has jumped
            self._sure = _Range(ceiling_ns - ROUND_TRIP_NS if floor_ns is None else floor_ns, ceiling_ns)
        if not self._likely.narrow(passed_ns, floor_ns, ceiling_ns):  # or changed its pace
            self._likely = replace(self._sure)
            self._stretches.clear()
        if not self._stretches or board_ns - self._stretches[-1].start_ns > STRETCH_NS:
            self._stretches.append(_Stretch(board_ns, (board_ns, ceiling_ns)))
            self._fit_drift()
        stretch = self._stretches[-1]
        if ceiling_ns < stretch.ceiling[1]:
            stretch.ceiling = (board_ns, ceiling_ns)
        if floor_ns is not None and (stretch.floor is None or floor_ns > stretch.floor[1]):
            stretch.floor = (board_ns, floor_ns)

    def _fit_drift(self) -> None:
        """Find the steepest lines, up and down, that pass above every floor and below every ceiling."""
        least, most = -MAX_DRIFT, MAX_DRIFT
        floors = [stretch.floor for stretch in self._stretches if stretch.floor]
        for ceiling_at_ns, ceiling_ns in (stretch.ceiling for stretch in self._stretches):
            for floor_at_ns, floor_ns in floors:
                if apart_ns := ceiling_at_ns - floor_at_ns:
                    drift = (ceiling_ns - floor_ns) / apart_ns
                    if apart_ns > 0:
                        most = min(most, drift)
                    else:
                        least = max(least, drift)
        self._likely.least_drift, self._likely.most_drift = (least, most) if least <= most else (-MAX_DRIFT, MAX_DRIFT)


class Timeline:
    """Board time into ours. It follows the fit while the buttons are still, so a race keeps the board's margins."""

    def __init__(self, fit: ClockFit, board_ns: int) -> None:
        self._fit = fit
        self._offset_ns = fit.offset_ns
        self._sample_ns = self._edge_ns = self._followed_ns = board_ns

    @property
    def error_ns(self) -> int:
        return self._fit.error_ns(self._offset_ns)

    def place(self, board_ns: int, is_edge: bool) -> int:
        """Our time for the next sample. Later samples always get later times."""
        passed_ns, still_ns = board_ns - self._sample_ns, board_ns - self._edge_ns
        behind_ns = self._fit.offset_ns - self._offset_ns
        if still_ns > NEAR_NS:
            self._offset_ns += max(behind_ns, -(passed_ns // 2))
            self._followed_ns = board_ns
        elif still_ns > NEAREST_NS and board_ns - self._followed_ns > PATIENCE_NS:
            self._offset_ns += max(-(passed_ns // CREEP), min(behind_ns, passed_ns // CREEP))
        self._sample_ns = board_ns
        if is_edge:
            self._edge_ns = board_ns
        return board_ns + self._offset_ns
