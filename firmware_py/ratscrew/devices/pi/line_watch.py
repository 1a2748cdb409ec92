"""One of the Pi's lines: its edges put in order, checked against its level, and searched for losses.

The kernel stamps an edge in the interrupt but reads its level later, so under bounce edges merge and the last one may
carry the wrong level. We look at the line after each batch of edges. A look counts only once every edge before it has
arrived, and then it tells the level ever since the last of them.
"""

from bisect import insort
from operator import attrgetter
from typing import NamedTuple

from ratscrew.clock import MS, SECOND, US
from ratscrew.inputs.debounce import SPIKE_NS
from ratscrew.inputs.signals import Button, Edge, Gap

REREAD_NS = 25 * MS  # how often a closed line is looked at
STAMP_LAG_NS = 500 * US  # a look may see a change before the interrupt has stamped it
QUIET_NS = 12 * MS  # a silence this long ends a burst of edges
CHATTER_NS = 200 * MS  # no switch bounces for this long
NOISY_NS = 5 * SECOND  # how long a line is known for its noise

_BY_TIME = attrgetter("at_ns")


class _LevelReading(NamedTuple):
    closed: bool
    begun_ns: int
    at_ns: int  # any change that it saw has been stamped by now


class LineWatch:
    def __init__(self, button: Button, now_ns: int) -> None:
        self.button = button
        self._waiting: list[Edge | _LevelReading] = []  # in order of time
        self._newest = Edge(button, False, now_ns)  # the latest edge to arrive; at the start, the line is taken as open
        self._unseen = True  # it has had an edge since the last look
        self._doubt: _LevelReading | None = None  # a look that disagrees with that edge
        self._looked_ns = now_ns
        # The rest is the line as far as it has been passed on.
        self._closed = False
        self._checked = False  # a look has borne the level out
        self._burst_ns = self._last_ns = now_ns - QUIET_NS - 1
        self._closed_before: bool | None = None  # before the latest burst
        self._noise_ns = now_ns - NOISY_NS - QUIET_NS - 1
        self._blind_ns = 0  # its chatter has holes up to this time
        self._untimed = False

    @property
    def doubted_ns(self) -> int | None:
        """The level may yet be corrected from this time on, so the watermark must wait here."""
        return None if self._doubt is None else self._newest.at_ns + 1

    @property
    def resting(self) -> bool:
        """It is open, and there is nothing to do until its next edge."""
        return not (self._waiting or self._unseen or self._closed)

    def arrive(self, edge: Edge) -> None:
        insort(self._waiting, edge, key=_BY_TIME)
        if edge.at_ns >= self._newest.at_ns:
            self._newest = edge
        self._unseen = True

    def wants_look(self, now_ns: int) -> bool:
        if self._unseen:
            return now_ns - self._newest.at_ns > SPIKE_NS  # any sooner, and a spike could pass for a level
        return self._closed and now_ns - self._looked_ns >= REREAD_NS

    def look(self, closed: bool, begun_ns: int, ended_ns: int) -> None:
        look = _LevelReading(closed, begun_ns, ended_ns + STAMP_LAG_NS)
        insort(self._waiting, look, key=_BY_TIME)
        if self._unseen:
            self._doubt = look if closed != self._newest.closed else None
        self._unseen, self._looked_ns = False, begun_ns

    def overflow(self, resumed_ns: int, watermark_ns: int) -> Gap | None:
        """The kernel dropped the edges before `resumed_ns`. A line that was chattering had no press to lose."""
        lately_ns = max(self._last_ns, self._blind_ns)
        if self._last_ns - self._burst_ns > CHATTER_NS and watermark_ns - lately_ns <= QUIET_NS:
            self._blind_ns = resumed_ns
            return None
        return Gap(watermark_ns, self._newest.at_ns)  # it covers the kept edges too: they would time the press late

    def pass_on(self, until_ns: int, watermark_ns: int, edges: list[Edge], gaps: list[Gap]) -> None:
        """Every edge before `until_ns` has arrived. Nothing is dated before `watermark_ns`, the last one reported."""
        ripe = [item for item in self._waiting if item.at_ns < until_ns]
        del self._waiting[: len(ripe)]
        for item in ripe:
            if isinstance(item, Edge):
                self._pass_edge(item, watermark_ns, edges, gaps)
            else:
                self._pass_look(item, watermark_ns, edges)

    def _pass_edge(self, edge: Edge, watermark_ns: int, edges: list[Edge], gaps: list[Gap]) -> None:
        if edge.at_ns - self._last_ns > QUIET_NS:
            self._untimed = edge.at_ns <= self._blind_ns
            if not self._untimed:
                self._end_burst(edge, watermark_ns, edges, gaps)
                self._burst_ns, self._closed_before = edge.at_ns, self._closed
        # A hole in chatter would pass for a rest, and the edge after it for a press. So only its levels go on.
        edges.append(edge._replace(reread=True) if self._untimed else edge)
        self._closed, self._checked, self._last_ns = edge.closed, False, edge.at_ns

    def _end_burst(self, edge: Edge, watermark_ns: int, edges: list[Edge], gaps: list[Gap]) -> None:
        """`edge` begins a new burst. If no look came between the two, only a label says how the old one ended."""
        idle = self._closed == self._closed_before  # noise, unless that label is wrong
        spike = self._closed_before is False and self._last_ns - self._burst_ns <= SPIKE_NS
        doubtful = not self._checked and (edge.closed == self._closed if spike else idle)
        noisy = self._last_ns - self._noise_ns < NOISY_NS  # such a line must not stop the game again and again
        if doubtful and not noisy and self._last_ns >= watermark_ns:
            gaps.append(Gap(self._last_ns, edge.at_ns))
        elif edge.closed and self._closed and not doubtful:
            edges.append(Edge(self.button, True, edge.at_ns, reread=True))  # it was held until now: this is its release
        if idle or doubtful:
            self._noise_ns = self._last_ns

    def _pass_look(self, look: _LevelReading, watermark_ns: int, edges: list[Edge]) -> None:
        if look is self._doubt:
            self._doubt = None
        if self._last_ns >= look.begun_ns:
            return  # the line moved meanwhile, and that edge has a look of its own
        if look.closed != self._closed and not self._checked:
            edges.append(Edge(self.button, look.closed, max(self._last_ns + 1, watermark_ns), reread=True))
        elif look.closed or self._closed:
            edges.append(Edge(self.button, look.closed, look.at_ns, reread=True))
        self._closed, self._checked = look.closed, True
