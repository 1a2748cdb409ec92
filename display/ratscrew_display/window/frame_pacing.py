"""Decides when to flip the next picture onto the screen."""

import math

_SPARE_NS = 4_000_000  # the loop's longest turn
_IN_STEP_NS = 3_000_000_000  # "60 Hz" may be 59.94, which drifts a millisecond a second
_MARGIN_NS = 500_000  # a miss shows only what was too little
_FORGET_NS = 5_000  # at each flip, so that one stall does not leave every later flip early
_SIZES = 4  # uploads are told apart by how many quarters of the screen's rows they take


class Pacer:
    """Allows at most one picture a refresh. `rows` is the share of the screen's height that a flip uploads.

    On the console a flip uploads the picture and then waits for the refresh, and the keyboard goes unread meanwhile.
    So the flip is put off until it only just makes that refresh. The upload cannot be timed apart from the wait, but a
    flip that blocks for more than a whole period has missed a refresh, and shows by how much the upload was too long.
    """

    def __init__(self, refresh_hz: float, flip_waits: bool) -> None:
        self.period_ns = round(1e9 / refresh_hz)
        self._flip_waits = flip_waits
        self._flipped_ns: int | None = None
        self._uploads_ns = [0] * (_SIZES + 1)  # for each size, the time allowed for it

    def due(self, now_ns: int, rows: float) -> bool:
        if self._flipped_ns is None or now_ns - self._flipped_ns > _IN_STEP_NS:
            return True
        if not self._flip_waits:
            return now_ns >= self._flipped_ns + self.period_ns
        uploaded_ns = now_ns + self._uploads_ns[math.ceil(rows * _SIZES)]
        return (self._flipped_ns - uploaded_ns - 1) % self.period_ns < _SPARE_NS

    def flipped(self, began_ns: int, ended_ns: int, rows: float) -> None:
        self._flipped_ns = ended_ns if self._flip_waits else began_ns
        size = math.ceil(rows * _SIZES)
        known_ns, missed_by_ns = self._uploads_ns[size], ended_ns - began_ns - self.period_ns + _MARGIN_NS
        self._uploads_ns[size] = max(0, known_ns - _FORGET_NS, min(missed_by_ns, known_ns + _SPARE_NS, self.period_ns))
