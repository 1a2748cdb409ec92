"""Edges into presses. A press is timed by its first edge; the rest only decide whether it was one.

Only a hand makes a press. Electrical noise (a spike) and a knock on the table (a jolt) close a line too, but briefly.
So a touch is a press once the line has been closed for `CONFIRM_NS` in all, and is forgotten if the line first stays
open for longer than a bouncing contact would.

Every decision follows from the edges' own stamps, so it is the same however late they are delivered.
"""

from dataclasses import dataclass
from enum import Enum, auto

from ratscrew.clock import MS, US
from ratscrew.inputs.signals import Edge

SPIKE_NS = 200 * US  # a touch this short may be electrical noise
CONFIRM_NS = 1500 * US  # longer than a jolt, and short enough that a 3 ms tap counts though it bounces
SILENCE_AFTER_SPIKE_NS = 1 * MS  # captured switches came back within 0.54 ms of so short a first touch
SILENCE_AFTER_JOLT_NS = 6200 * US  # a longer touch is more likely a hand's, so it gets a whole ordinary bounce
BREATH_NS = 4 * MS  # enough rest after a clean press whose opening bounce ended on time
FRESH_NS = 60 * MS  # a reread vouches for a held line for this long


@dataclass(frozen=True)
class Bounce:
    """How long a button may bounce."""

    closing_ns: int = 12 * MS
    opening_ns: int = 30 * MS


class _State(Enum):
    RESTING = auto()
    CLOSING = auto()  # within the bounce window of a first edge
    HELD = auto()
    OPENING = auto()


class Debouncer:
    """One line. Give it edges in order of time, call `advance`, and empty `presses` and `releases`."""

    def __init__(self, bounce: Bounce) -> None:
        self.bounce = bounce
        self.presses: list[Edge] = []  # the first edge of each
        self.releases: list[int] = []
        self.count = 0  # presses so far
        self.spikes = 0  # touches that were no press, jolts included
        self.chatter = 0  # edges that came after the bounce should have ended
        self._state = _State.RESTING
        self._closed = False
        self._last_ns = 0  # the latest edge
        self._since_ns = 0  # when this state began
        self._first: Edge | None = None  # the first edge of what may turn out to be a press
        self._closed_for_ns = 0  # in all, from that edge to the latest
        self._clean = False  # the last press was held steadily, so it was no chatter
        self._read_closed_ns: int | None = None
        self._pressed = False

    @property
    def resting(self) -> bool:
        return self._state is _State.RESTING

    @property
    def stuck(self) -> bool:
        """Closed, though nobody was seen to press it."""
        return self._state is _State.HELD and not self._pressed

    @property
    def undecided_ns(self) -> int | None:
        """The time of a press that is still being confirmed. Nothing can be ruled past it."""
        return None if self._first is None else self._first.at_ns

    def feed(self, edge: Edge) -> None:
        self.advance(edge.at_ns)
        if edge.reread:
            self._reread(edge)
            return
        state, quiet_ns = self._state, edge.at_ns - self._last_ns
        if state is _State.RESTING:
            self._begin(edge)
        elif state is _State.CLOSING:
            self._feed_closing(edge, quiet_ns)
        elif state is _State.HELD:
            self._feed_held(edge, quiet_ns)
        else:
            self._feed_opening(edge, quiet_ns)
        self._closed, self._last_ns = edge.closed, edge.at_ns

    def advance(self, until_ns: int) -> None:
        """Every edge before `until_ns` has been fed."""
        if self._state is _State.CLOSING:
            self._advance_closing(until_ns)
        if self._state is _State.OPENING:
            self._advance_opening(until_ns)

    def _enter(self, state: _State, at_ns: int) -> None:
        self._state, self._since_ns = state, at_ns

    def _begin(self, edge: Edge) -> None:
        self._release()
        self._enter(_State.CLOSING, edge.at_ns)
        self._first, self._closed_for_ns, self._clean, self._read_closed_ns = edge, 0, False, None

    def _confirm(self) -> None:
        assert self._first is not None
        self.presses.append(self._first)
        self._first, self._pressed = None, True
        self.count += 1

    def _release(self) -> None:
        if self._pressed:
            self.releases.append(self._since_ns if self._state is _State.OPENING else self._last_ns)
        self._pressed = False

    def _reread(self, edge: Edge) -> None:
        self._closed = edge.closed
        self._read_closed_ns = edge.at_ns if edge.closed else None
        if edge.closed and self._state is _State.RESTING:
            self._enter(_State.HELD, edge.at_ns)  # closed from the start, or its edge was lost: it has no time
        elif not edge.closed and self._state is _State.HELD:
            self._enter(_State.OPENING, edge.at_ns)

    def _touch_is_over(self, quiet_ns: int) -> bool:
        """Whether the touch that is being confirmed has left the line open for too long to be bounce."""
        if self._first is None or self._closed:
            return False
        spike = self._last_ns - self._first.at_ns <= SPIKE_NS
        return quiet_ns > (SILENCE_AFTER_SPIKE_NS if spike else SILENCE_AFTER_JOLT_NS)

    def _feed_closing(self, edge: Edge, quiet_ns: int) -> None:
        if self._touch_is_over(quiet_ns):
            self.spikes += 1
            self._begin(edge)
        elif self._closed:
            self._closed_for_ns += quiet_ns

    def _feed_held(self, edge: Edge, quiet_ns: int) -> None:
        read_ns = self._read_closed_ns
        overtaken = not self._pressed and edge.at_ns - self._since_ns < MS  # the reread beat the edge's stamp
        lost_release = edge.closed and (read_ns is None or edge.at_ns - read_ns > FRESH_NS)
        if overtaken or (lost_release and quiet_ns > self.bounce.opening_ns):
            self._begin(edge)
        else:
            self._clean = quiet_ns >= self.bounce.closing_ns
            self._enter(_State.OPENING, edge.at_ns)

    def _feed_opening(self, edge: Edge, quiet_ns: int) -> None:
        rested = not self._closed and quiet_ns > self.bounce.closing_ns
        if edge.at_ns - self._since_ns <= self.bounce.opening_ns:
            if (rested and self._first is None) or self._touch_is_over(quiet_ns):
                self._first = edge  # late bounce, or a quick second press if it stays closed
        elif rested or (self._clean and not self._closed and quiet_ns >= BREATH_NS):
            self._begin(edge)
        elif self._first is None:
            self.chatter += 1
            self._clean = False
            self._enter(_State.OPENING, edge.at_ns)

    def _advance_closing(self, until_ns: int) -> None:
        if self._first is not None and self._closed:
            if self._closed_for_ns + until_ns - self._last_ns <= CONFIRM_NS:
                return
            self._confirm()
        end_ns = self._since_ns + self.bounce.closing_ns
        if until_ns <= end_ns:
            return
        if self._first is not None:
            self.spikes += 1
            self._first = None
            self._enter(_State.RESTING, end_ns)
        elif self._closed:
            self._enter(_State.HELD, end_ns)
        else:
            self._enter(_State.OPENING, self._last_ns)

    def _advance_opening(self, until_ns: int) -> None:
        end_ns = self._since_ns + self.bounce.opening_ns
        if self._first is not None:
            if until_ns <= max(end_ns, self._first.at_ns + self.bounce.closing_ns):
                return
            if self._closed:
                self._release()
                self._confirm()
                self._enter(_State.HELD, self._last_ns)
                return
            self._first = None
        if until_ns <= self._last_ns + self.bounce.closing_ns:
            return
        glitch = self._last_ns - self._since_ns <= SPIKE_NS
        if self._closed and (glitch or until_ns > end_ns):
            self._enter(_State.HELD, self._last_ns - MS)
        elif until_ns > end_ns:
            self._release()
            self._enter(_State.RESTING, end_ns)
