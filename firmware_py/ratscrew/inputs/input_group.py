"""All the inputs of one box, read as one."""

from collections.abc import Set

from ratscrew.clock import SECOND, Clock
from ratscrew.inputs.input import Input
from ratscrew.inputs.reader import Intake, Reader, Tuning
from ratscrew.inputs.signals import CPU_TIMING, Button, Role

SILENCE_NS = SECOND // 2


class InputGroup:
    """The buttons and lamps. The first input is the box's own: the one that is calibrated."""

    def __init__(self, clock: Clock, first: Input, *others: Input, tuning: Tuning | None = None) -> None:
        self.clock = clock
        self.inputs = [first, *others]
        self.readers = [Reader(tuning), *(Reader() for _ in others)]
        self.lit: frozenset[int] = frozenset()
        self._polled_ns = clock.now_ns()
        self._silent_ns = 0

    @property
    def buttons(self) -> frozenset[Button]:
        """The buttons of the box itself."""
        return frozenset(button for button in self.inputs[0].wiring if button.role is not Role.SENSOR)

    @property
    def seats(self) -> int:
        return max(button.seat for button in self.buttons)

    @property
    def stragglers(self) -> int:
        return sum(reader.stragglers for reader in self.readers)

    @property
    def widest_dead_heat_ns(self) -> int:
        timings = [CPU_TIMING, *(r.tuned(i.timing) for r, i in zip(self.readers, self.inputs, strict=True))]
        return max(a.dead_heat_ns(b) for a in timings for b in timings)

    def poll(self) -> Intake:
        reports = [source.poll() for source in self.inputs]
        now_ns = self.clock.now_ns()
        intake = Intake(now_ns, horizon_ns=now_ns)
        for source, reader, report in zip(self.inputs, self.readers, reports, strict=True):
            reader.read(report, source.timing, intake)
        intake.presses.sort(key=lambda press: press.at_ns)
        # Only time that we spent listening counts as silence: a stall of our own is not the input's fault.
        listened_ns, self._polled_ns = min(now_ns - self._polled_ns, SILENCE_NS // 10), now_ns
        self._silent_ns = self._silent_ns + listened_ns if now_ns - intake.horizon_ns > SILENCE_NS else 0
        if self._silent_ns > SILENCE_NS and not intake.trouble:
            intake.trouble = "The buttons have stopped reporting. Check their cable."
        return intake

    def restart(self) -> None:
        """Forget what was held, and every correction, because the buttons have been rewired."""
        self.readers, self.lit = [Reader() for _ in self.inputs], frozenset()

    def light(self, seats: Set[int]) -> None:
        if seats != self.lit:
            self.lit = frozenset(seats)
            for source in self.inputs:
                source.light(self.lit)

    def close(self) -> None:
        for source in self.inputs:
            source.close()
