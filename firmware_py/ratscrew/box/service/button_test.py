"""The button and lamp test: each button's presses and chatter since switch-on."""

from collections.abc import Set

from ratscrew.box.controls import Controls
from ratscrew.box.gesture_mode import GestureMode
from ratscrew.box.menu_gestures import Act
from ratscrew.box.mode import START_OR_ESCAPE, Action, Keyboard, Mode, Next
from ratscrew.clock import SECOND
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import START, Button, Role
from ratscrew.language import tr
from ratscrew_display.scene import Sheet


class ButtonTest(GestureMode):
    """A pressed seat lights its lamp. While none is pressed, the lamps take turns."""

    def __init__(self, controls: Controls, back: Next) -> None:
        super().__init__(controls)
        self._back, self._channels = back, controls.devices.input_group.channels.values()
        self._seats = sorted(controls.seats | controls.people.pad_seats) or [1]
        self._lit: Set[int] = frozenset()

    def step(self, intake: Intake) -> Mode | None:
        self.changed |= bool(intake.edges or intake.presses or intake.releases)
        return super().step(intake)

    def keyboard(self) -> Keyboard:
        return Keyboard.PLAY

    def actions(self) -> list[Action]:
        return [Action(tr("Back"), (*START_OR_ESCAPE, Act.HOLD_START), self._back)]

    def tick(self) -> Mode | None:
        lines = [each for channel in self._channels for each in channel.reader.lines.items()]
        pressed = {button.seat for button, line in lines if not (line.resting or line.stuck)} - {0}
        lit = pressed or {self._seats[(self.now_ns - self.opened_ns) // (SECOND // 2) % len(self._seats)]}
        if lit != self._lit:
            self._lit, self.changed = lit, True
        return None

    def _cells(self, button: Button) -> tuple[str, str]:
        lines = [channel.reader.lines[button] for channel in self._channels if button in channel.reader.lines]
        if not lines and button not in self.controls.devices.buttons:
            return tr("none"), ""
        count = tr("STUCK") if any(line.stuck for line in lines) else str(sum(line.count for line in lines))
        return count, str(sum(line.chatter + line.spikes for line in lines))

    def scene(self) -> Sheet:
        rows = [(str(s), *self._cells(Button(Role.SLAP, s)), *self._cells(Button(Role.FLIP, s))) for s in self._seats]
        return Sheet(
            tr("Button and lamp test"),
            (tr("Seat"), tr("Slaps"), tr("Chatter"), tr("Flips"), tr("Chatter")),
            (*rows, (tr("Start"), *self._cells(START), "", "")),
            tr("The marked seat's lamp should be lit. Counts are since the box was switched on."),
            tuple(row for row, seat in enumerate(self._seats) if seat in self._lit),
            self.controls.people.host or 1,
        )

    def lamps(self) -> Set[int]:
        return self._lit
