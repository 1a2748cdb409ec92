"""The few seconds in which anyone at the table may stop a game from being thrown away."""

from collections.abc import Set

from ratscrew.box.controls import Controls
from ratscrew.box.gesture_mode import GestureMode
from ratscrew.box.menu_gestures import Act, Gesture
from ratscrew.box.mode import Action, Keyboard, Mode, Next
from ratscrew.clock import SECOND
from ratscrew.language import tr
from ratscrew_display.scene import Cue, Notice

COUNT_S = 5


class ObjectionMode(GestureMode):
    """Counts down to `end`. A slap from anyone who is playing, or start, goes to `play_on` instead."""

    def __init__(self, controls: Controls, end: Next, play_on: Next) -> None:
        super().__init__(controls)
        self._end, self._play_on, self._left_s = end, play_on, COUNT_S
        self.cues.append(Cue("count"))

    def keyboard(self) -> Keyboard:
        return Keyboard.PLAY  # in a menu, some seats' slap keys would be arrows

    def actions(self) -> list[Action]:
        acts = (Act.ANY_SLAP, Act.CHOOSE, Act.MOVE, Act.START, Act.HOLD_START)
        return [Action(tr("Play on"), acts, handle=self._object)]

    def _object(self, gesture: Gesture) -> Mode | None:
        slapped = gesture.act is Act.CHOOSE or gesture.seat in self.controls.one_button
        if not gesture.seat or (slapped and gesture.seat in self.controls.people):
            return self._play_on()
        return None

    def tick(self) -> Mode | None:
        left_s = COUNT_S - (self.now_ns - self.opened_ns) // SECOND
        if left_s <= 0:
            return self._end()
        if left_s != self._left_s:
            self._left_s, self.changed = left_s, True
            self.cues.append(Cue("count"))
        return None

    def scene(self) -> Notice:
        """The count, facing someone other than whoever asked, since they know already."""
        facing = next((seat for seat in self.controls.people if seat != self.worked_by), 1)
        lines = (tr("Nobody will win it."), tr("Does anyone object? Slap to play on."))
        return Notice(tr("The match ends in {seconds}", seconds=self._left_s), lines, "warn", facing)

    def lamps(self) -> Set[int]:
        return set(self.controls.people)
