"""How far the Pi's edges are known to have arrived, and when the kernel's buffers went unread.

Nothing here trusts that time has been enough: the watermark moves only when both of lgpio's threads are seen to have
done their work. So a freeze or a busy interpreter holds it back, and a chattering button does not.
"""

from collections import deque
from typing import NamedTuple, Protocol

from ratscrew.clock import MS, US, Clock

# The reader sleeps only when the kernel's buffers are empty. A sleep that was already beginning proves nothing; by the
# second, it has read every earlier edge; by the third, it has passed them on. Being frozen counts as one more.
FLUSH_ROUNDS = 4
HELD_NS = 1 * MS  # lgpio holds an edge for 0.5 ms, and the kernel takes a moment to queue it
ROUND_NS = 700 * US  # a sleep of 0.5 ms at most, with room for waking and reading
STALL_NS = 2 * MS  # the reader has lost more time than its rounds account for


class Courier(Protocol):
    @property
    def returned_ns(self) -> int:
        """The latest marker to have come back."""

    def rounds(self) -> int:
        """How often the reader of the kernel's buffers has gone to sleep."""

    def send(self, marker_ns: int) -> None:
        """Send a marker after every edge that the reader has passed on."""

    def close(self) -> None: ...


class Stall(NamedTuple):
    """For some of this time, nobody read the kernel's buffers."""

    start_ns: int
    end_ns: int


class _Checkpoint(NamedTuple):
    at_ns: int
    rounds: int


class Watermark:
    def __init__(self, courier: Courier, clock: Clock) -> None:
        self._courier, self._clock = courier, clock
        self._checkpoints: deque[_Checkpoint] = deque()
        self._stalls: deque[Stall] = deque()
        self._sent_ns = clock.now_ns() - HELD_NS  # the reader has passed on every edge before this
        self._checkpoint()

    def advance(self) -> tuple[int, list[Stall]]:
        """A time before which every edge has been delivered, and the stalls whose edges now all have been.

        The time does not pass the start of a stall until that stall has been returned.
        """
        self._checkpoint()
        delivered_ns = self._courier.returned_ns
        over = []
        while self._stalls and self._stalls[0].end_ns <= delivered_ns:
            over.append(self._stalls.popleft())
        return min(delivered_ns, self._stalls[0].start_ns) if self._stalls else delivered_ns, over

    def _checkpoint(self) -> None:
        checkpoints = self._checkpoints
        before_ns = self._clock.now_ns()
        rounds = self._courier.rounds()
        after_ns = self._clock.now_ns()  # a freeze may fall between any two of these lines
        if checkpoints and rounds >= checkpoints[0].rounds + FLUSH_ROUNDS:
            oldest = newest = checkpoints[0]
            while checkpoints and rounds >= checkpoints[0].rounds + FLUSH_ROUNDS:
                newest = checkpoints.popleft()
            if after_ns - oldest.at_ns - (rounds - oldest.rounds) * ROUND_NS > STALL_NS:
                # It may have begun unnoticed before that checkpoint, and may go on unnoticed for a moment yet.
                self._stalls.append(Stall(self._sent_ns, after_ns + STALL_NS))
            self._sent_ns = newest.at_ns - HELD_NS
            self._courier.send(self._sent_ns)
        if not checkpoints or rounds > checkpoints[-1].rounds:
            checkpoints.append(_Checkpoint(before_ns, rounds))
