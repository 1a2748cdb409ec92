"""All the inputs of one box, read as one."""

from collections.abc import Set
from dataclasses import dataclass

from ratscrew.clock import SECOND, Clock
from ratscrew.inputs.input import Input
from ratscrew.inputs.reader import Intake, Reader, Tuning
from ratscrew.inputs.signals import CPU_TIMING, Button, Role
from ratscrew.language import tr

SILENCE_NS = SECOND // 2
WIRED, KEYS = "wired", "keys"  # the names of the arcade buttons, and of the keys and gamepads


@dataclass
class Channel:
    """One input, with the reader that debounces it and holds its calibration."""

    source: Input
    reader: Reader

    @property
    def buttons(self) -> frozenset[Button]:
        return frozenset(button for button in self.source.wiring if button.role is not Role.SENSOR)


class InputGroup:
    """The buttons and lamps of every input. `channels` has each input by its name, and `main` is the box's own."""

    def __init__(self, clock: Clock, source: Input, tuning: Tuning | None = None, name: str = WIRED) -> None:
        self.clock = clock
        self.main = Channel(source, Reader(tuning))
        self.channels = {name: self.main}
        self.lit: frozenset[int] = frozenset()
        self._polled_ns = clock.now_ns()
        self._silent_ns = 0

    def add(self, name: str, source: Input) -> None:
        self.channels[name] = Channel(source, Reader())

    @property
    def buttons(self) -> frozenset[Button]:
        """The buttons of the box itself."""
        return self.main.buttons

    @property
    def seats(self) -> int:
        return max(button.seat for button in self.buttons)

    @property
    def stragglers(self) -> int:
        return sum(channel.reader.stragglers for channel in self.channels.values())

    @property
    def widest_dead_heat_ns(self) -> int:
        timings = [CPU_TIMING, *(each.reader.tuned(each.source.timing) for each in self.channels.values())]
        return max(a.dead_heat_ns(b) for a in timings for b in timings)

    def poll(self) -> Intake:
        reports = [(channel, channel.source.poll()) for channel in self.channels.values()]
        now_ns = self.clock.now_ns()
        intake = Intake(now_ns, horizon_ns=now_ns)
        for channel, report in reports:
            channel.reader.read(report, channel.source.timing, intake)
        intake.presses.sort(key=lambda press: press.at_ns)
        # Only time that we spent listening counts as silence: a stall of our own is not the input's fault.
        listened_ns, self._polled_ns = min(now_ns - self._polled_ns, SILENCE_NS // 10), now_ns
        self._silent_ns = self._silent_ns + listened_ns if now_ns - intake.horizon_ns > SILENCE_NS else 0
        if self._silent_ns > SILENCE_NS and not intake.trouble:
            intake.trouble = tr("The buttons have stopped reporting. Check their cable.")
        return intake

    def restart(self) -> None:
        """Forget what was held, and every correction, because the buttons have been rewired."""
        self.lit = frozenset()
        for channel in self.channels.values():
            channel.reader = Reader()

    def light(self, seats: Set[int]) -> None:
        if seats != self.lit:
            self.lit = frozenset(seats)
            for channel in self.channels.values():
                channel.source.light(self.lit)

    def close(self) -> None:
        for channel in self.channels.values():
            channel.source.close()
