"""The screen and speaker of a box that runs on the virtual clock."""

from ratscrew.clock import Clock
from ratscrew_display.events import WindowEvent
from ratscrew_display.scene import Cue, Frame


class Silence:
    def play(self, cue: Cue) -> None:
        pass

    def set_volume(self, volume: float) -> None:
        pass


class Unseen:
    """Every frame is up at once."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def pump(self) -> list[WindowEvent]:
        return []

    def show(self, frame: Frame) -> int | None:
        return self._clock.now_ns()
