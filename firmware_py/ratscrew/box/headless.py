"""The screen and speaker of a box that runs on the virtual clock."""

from collections.abc import Sequence

from ratscrew.clock import Clock
from ratscrew_display.events import WindowEvent
from ratscrew_display.scene import Cue, Frame


class SilentSpeaker:
    def play(self, cue: Cue) -> None:
        pass

    def say(self, clips: Sequence[str]) -> bool:
        return False

    def set_volume(self, volume: float) -> None:
        pass


class HeadlessScreen:
    """A new frame is up at once."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._up: Frame | None = None

    def pump(self) -> list[WindowEvent]:
        return []

    def show(self, frame: Frame) -> int | None:
        same, self._up = frame is self._up or frame == self._up, frame
        return None if same else self._clock.now_ns()
