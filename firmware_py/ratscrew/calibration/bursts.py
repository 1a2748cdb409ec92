"""Raw edges, gathered into bursts: everything that the lines did from one quiet moment to the next."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from ratscrew.clock import MS, SECOND
from ratscrew.inputs.debounce import Bounce, Debouncer
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import SENSOR, Button, Edge, Gap

QUIET_NS = 50 * MS
SHARP_NS = 2 * MS
JAMMED_NS = 3 * SECOND


@dataclass
class Burst:
    start_ns: int
    edges: dict[Button, list[Edge]] = field(default_factory=dict)
    lossy: bool = False  # the input may have lost some of its edges

    def pressed_ns(self, button: Button) -> int | None:
        """When the referee would say that this button was pressed, before any correction."""
        line = Debouncer(Bounce())
        for edge in self.edges.get(button, ()):
            line.feed(edge)
            if line.presses:
                return line.presses[0].at_ns
        return None

    @property
    def pressed(self) -> list[Button]:
        return [button for button in self.edges if self.pressed_ns(button) is not None]


@dataclass
class _UnsettledLine:
    """A line that has not come to rest."""

    since_ns: int
    last_ns: int
    closed: bool


class BurstListener:
    def __init__(self, now_ns: int, held: Iterable[Button] = (), usb: bool = False) -> None:
        """It hears only the edges that came through the window if `usb`, and otherwise only the rest."""
        self.usb = usb
        self.stamps_ns: dict[Button, list[int]] = {}  # of those that the kernel timed, or the window timed well
        self.bursts: deque[Burst] = deque(maxlen=64)
        self.light: deque[Edge] = deque(maxlen=4096)
        self.sees_light = False
        self.jammed: dict[Button, Literal["stuck", "chattering"]] = {}  # left out of bursts until they rest
        self.muted: set[Button] = set()
        self._stirs = {button: _UnsettledLine(now_ns, now_ns, True) for button in held}
        self.ignored: set[Button] = set()
        self._closed, self._until_ns = set(self._stirs), now_ns
        self._burst: Burst | None = None
        self._gaps: deque[Gap] = deque(maxlen=64)

    @property
    def grace_ns(self) -> int:
        """How much longer to wait, for a burst that has begun."""
        return JAMMED_NS + QUIET_NS if self._burst else 0

    def feed(self, intake: Intake) -> None:
        self._gaps.extend(intake.gaps)
        for edge in intake.edges:
            if edge.button == SENSOR:
                self.light.append(edge)
                self.sees_light = edge.closed
            elif bool(edge.blur_ns or edge.timing) == self.usb:
                (self._closed.add if edge.closed else self._closed.discard)(edge.button)
                if self.usb and edge.blur_ns <= SHARP_NS:
                    self.stamps_ns.setdefault(edge.button, []).append(edge.at_ns)
                self._settle(edge.at_ns)
                self._add(edge)
        self._until_ns = intake.horizon_ns
        self._settle(intake.horizon_ns)

    def is_closed(self, button: Button) -> bool:
        return button in self._closed

    def ignore(self, button: Button) -> None:
        """For one that rests closed. It is left out of bursts, but may still answer questions."""
        self.ignored.add(button)
        self._stirs.pop(button, None)

    def heed_all(self) -> None:
        """What was left out is looked at afresh, as it now lies."""
        for button in (self.muted | self.ignored) & self._closed:
            self._stirs[button] = _UnsettledLine(self._until_ns, self._until_ns, True)
        self.jammed.clear()
        self.muted, self.ignored = set(), set()

    def mute(self, button: Button) -> None:
        self.muted.add(button)
        self._stirs.pop(button, None)

    def _add(self, edge: Edge) -> None:
        if edge.button in self.muted or edge.button in self.ignored:
            return
        if edge.reread and not edge.closed and edge.button not in self._stirs:
            return
        stir = self._stirs.setdefault(edge.button, _UnsettledLine(edge.at_ns, edge.at_ns, edge.closed))
        if not edge.reread or edge.closed != stir.closed:
            stir.last_ns = edge.at_ns
        stir.closed = edge.closed
        if edge.button not in self.jammed:
            self._burst = self._burst or Burst(edge.at_ns)
            self._burst.edges.setdefault(edge.button, []).append(edge)

    def _settle(self, until_ns: int) -> None:
        burst = self._burst
        for button, stir in list(self._stirs.items()):
            still = until_ns - stir.last_ns > QUIET_NS
            if still and not stir.closed:
                del self._stirs[button]
                self.jammed.pop(button, None)
            elif until_ns - stir.since_ns > JAMMED_NS:
                self.jammed[button] = "stuck" if still else "chattering"
                if burst:
                    burst.edges.pop(button, None)
        if burst and self._stirs.keys() <= self.jammed.keys():
            self._burst = None
            burst.lossy = any(gap.start_ns <= until_ns and gap.end_ns >= burst.start_ns for gap in self._gaps)
            if burst.edges:
                self.bursts.append(burst)
