"""When to put the next picture up."""

_SPARE_NS = 4_000_000  # for the loop to come round, and the picture to reach the graphics chip
_IN_STEP_NS = 3_000_000_000  # "60 Hz" may be 59.94, which drifts a millisecond a second


class Pacer:
    """At most one picture a refresh.

    Where a flip waits for the screen, the keyboard goes unread meanwhile. So the flip is put off until just before the
    refresh that it would have waited for anyway.
    """

    def __init__(self, refresh_hz: float, flip_waits: bool) -> None:
        self._period_ns = round(1e9 / refresh_hz)
        self._flip_waits = flip_waits
        self._flipped_ns: int | None = None
        self._drawing_ns = 0
        self._due_ns: int | None = None

    def due(self, now_ns: int) -> bool:
        """To be asked only while there is something to show."""
        if self._due_ns is None:
            self._due_ns = self._next_ns(now_ns)
        return now_ns >= self._due_ns

    def _next_ns(self, now_ns: int) -> int:
        if self._flipped_ns is None or now_ns - self._flipped_ns > _IN_STEP_NS:
            return now_ns
        if not self._flip_waits:
            return self._flipped_ns + self._period_ns - min(self._drawing_ns, self._period_ns // 2)
        refreshes = (now_ns - self._flipped_ns) // self._period_ns + 1
        return self._flipped_ns + refreshes * self._period_ns - self._drawing_ns - _SPARE_NS

    def flipped(self, at_ns: int, drawing_ns: int) -> None:
        self._flipped_ns = at_ns
        # Remembers a slow picture for a while, since a new card costs more than the animation before it.
        self._drawing_ns = min(max(drawing_ns, self._drawing_ns * 15 // 16), self._period_ns)
        self._due_ns = None
