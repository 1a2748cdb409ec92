"""Reports from every input, merged into presses and one horizon up to which they are complete."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import attrgetter

from ratscrew.inputs.debounce import Bounce, Debouncer
from ratscrew.inputs.signals import Button, Edge, Gap, Press, Release, Report, Role, Timing

_BY_TIME = attrgetter("at_ns")


@dataclass(frozen=True)
class Tuning:
    """One input's calibration. The default corrects nothing."""

    delay_ns: Mapping[Button, int] = field(default_factory=dict)  # how late each button reports
    bounce: Mapping[Button, Bounce] = field(default_factory=dict)
    resolution_ns: int | None = None  # measured; in place of the input's own claim


@dataclass
class Intake:
    """What one turn of the loop brought. Every press before `horizon_ns` is in this intake or an earlier one."""

    now_ns: int
    horizon_ns: int
    presses: list[Press] = field(default_factory=list)
    releases: list[Release] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)  # raw and uncalibrated, in order of time for each input
    gaps: list[Gap] = field(default_factory=list)
    trouble: str = ""  # an input is silent: why, and the mend


class Reader:
    """Debounces and calibrates the edges of one input."""

    def __init__(self, tuning: Tuning | None = None) -> None:
        self.lines: dict[Button, Debouncer] = {}
        self.stragglers = 0  # edges that arrived behind the watermark
        self.watermark_ns: int | None = None
        self._waiting: list[Edge] = []
        self._busy: dict[Button, Debouncer] = {}
        self.tune(tuning or Tuning())

    def tune(self, tuning: Tuning) -> None:
        self.tuning = tuning
        self._longest_delay_ns = max([0, *tuning.delay_ns.values()])
        for button, line in self.lines.items():
            line.bounce = tuning.bounce.get(button, Bounce())

    def tuned(self, timing: Timing) -> Timing:
        measured_ns = self.tuning.resolution_ns
        return timing if measured_ns is None else timing._replace(resolution_ns=measured_ns)

    def read(self, report: Report, timing: Timing, into: Intake) -> None:
        """Add one report to an intake, and hold the intake's horizon back to what this input can vouch for."""
        before_ns = self.watermark_ns
        self.watermark_ns = mark_ns = report.watermark_ns if before_ns is None else max(before_ns, report.watermark_ns)
        if report.edges:
            if before_ns is not None:
                self.stragglers += sum(edge.at_ns < before_ns and not edge.reread for edge in report.edges)
            self._waiting.extend(report.edges)
            self._waiting.sort(key=_BY_TIME)
        if self._waiting:
            self._feed(mark_ns, into)
        horizon_ns = mark_ns
        for line in self._busy.values():
            line.advance(mark_ns)
            if line.undecided_ns is not None:
                horizon_ns = min(horizon_ns, line.undecided_ns)
        for button, line in list(self._busy.items()):
            self._drain(button, line, timing, horizon_ns, into)
            if line.resting and not line.presses:
                del self._busy[button]
        into.horizon_ns = min(into.horizon_ns, horizon_ns - self._longest_delay_ns)
        into.gaps.extend(Gap(gap.start_ns - self._longest_delay_ns, gap.end_ns) for gap in report.gaps)
        into.trouble = into.trouble or report.trouble

    def _feed(self, mark_ns: int, into: Intake) -> None:
        ripe = [edge for edge in self._waiting if edge.at_ns < mark_ns]
        del self._waiting[: len(ripe)]
        into.edges.extend(ripe)
        for edge in ripe:
            button = edge.button
            if button.role is Role.SENSOR:
                continue
            if button not in self.lines:
                self.lines[button] = Debouncer(self.tuning.bounce.get(button, Bounce()))
            self._busy[button] = self.lines[button]
            self.lines[button].feed(edge)

    def _drain(self, button: Button, line: Debouncer, timing: Timing, horizon_ns: int, into: Intake) -> None:
        """A bouncier press takes longer to confirm. Later ones wait for it, so that presses come in order of time."""
        delay_ns = self.tuning.delay_ns.get(button, 0)
        while line.presses and line.presses[0].at_ns <= horizon_ns:
            edge = line.presses.pop(0)
            # A polled press may be half its interval from its stamp. That matters only against another input's
            # press, just as a clock's error does: presses of one input are in the order of their polls.
            tuned = self.tuned(edge.timing or timing)
            blurred = tuned._replace(clock_error_ns=tuned.clock_error_ns + edge.blur_ns // 2)
            into.presses.append(Press(button, edge.at_ns - delay_ns, blurred, edge.blur_ns))
        into.releases.extend(Release(button, at_ns - delay_ns) for at_ns in line.releases)
        line.releases.clear()
