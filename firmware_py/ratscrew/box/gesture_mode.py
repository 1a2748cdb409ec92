"""The base of every mode that is worked by gestures: menus, pages and countdowns."""

from typing import Self

from ratscrew.box.controls import Controls
from ratscrew.box.menu_gestures import Act, Gesture, GestureReader
from ratscrew.box.mode import Keyboard, Mode
from ratscrew.clock import MS, SECOND
from ratscrew.inputs.reader import Intake

SETTLE_NS = 400 * MS  # a screen ignores the presses that trail the one that opened it
IDLE_NS = 300 * SECOND  # after this the table is taken to be empty
_ARROWS = (Act.UP, Act.DOWN, Act.LEFT, Act.RIGHT)


class GestureMode(Mode):
    """A screen whose buttons work its `actions`, just as the keyboard, the mouse and a D-pad do."""

    def __init__(self, controls: Controls, settle_ns: int = SETTLE_NS, repeat: bool = False) -> None:
        super().__init__()
        self.controls, self._settle_ns, self._repeat = controls, settle_ns, repeat
        self.worked_by = 0  # the seat that it faces, if one has opened it or worked it
        self._open()

    def _open(self) -> None:
        self._gestures = GestureReader(self.controls.one_button, self._repeat)
        self.opened_ns = self.touched_ns = self.now_ns = self.controls.clock.now_ns()

    def again(self) -> Self:
        """This mode, on the way back from one that it opened."""
        self._open()
        return self

    def step(self, intake: Intake) -> Mode | None:
        self.now_ns = intake.now_ns
        for gesture in self._gestures.read(intake):
            if gesture.seat and self.now_ns - self.opened_ns < self._settle_ns:
                continue
            mode = self.steer(gesture)
            if mode and mode is not self:
                if isinstance(mode, GestureMode):
                    mode.worked_by = gesture.seat or self.worked_by
                return mode
        return self.tick() or self

    def keyboard(self) -> Keyboard:
        uses_arrows = any(act in _ARROWS for action in self.actions() for act in action.acts)
        return Keyboard.MENU if uses_arrows else Keyboard.PAGE

    def steer(self, gesture: Gesture) -> Mode | None:
        self.touched_ns, self.changed = self.now_ns, True
        return super().steer(gesture)

    def tick(self) -> Mode | None:
        """Called at every turn of the loop. The mode to go to, or None to stay."""
        return None
