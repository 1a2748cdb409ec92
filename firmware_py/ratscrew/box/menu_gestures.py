"""Presses into the gestures that work a menu: flip moves, slap chooses, start begins."""

from collections.abc import Set
from enum import Enum, auto
from typing import NamedTuple

from ratscrew.clock import MS
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import START, Button, Press, Release, Role

HOLD_TO_CHOOSE_NS = 600 * MS
LONG_HOLD_NS = 3000 * MS
REPEAT_AFTER_NS, REPEAT_EVERY_NS, MOST_REPEATS = 500 * MS, 180 * MS, 40  # a flip that sticks must not spin for ever


class Act(Enum):
    # From the buttons.
    MOVE = auto()
    CHOOSE = auto()
    START = auto()
    HOLD_START = auto()  # Enter, held, too
    # From the keyboard, the mouse or a D-pad.
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    ENTER = auto()  # a click on a row is POINT, then this
    BACK = auto()
    POINT = auto()  # at `row`
    SCROLL = auto()  # down by `row` rows
    SEAT = auto()  # the number key of `seat`, or a click on its panel
    TYPE = auto()  # `text`
    ERASE = auto()


class Gesture(NamedTuple):
    act: Act
    seat: int = 0  # 0 for start, the keyboard and the mouse, which are anyone's
    row: int = 0
    text: str = ""
    repeated: bool = False  # a move made by a flip that is being held


def lone_buttons(buttons: Set[Button]) -> frozenset[int]:
    """The seats that have a slap button and no flip button."""
    return frozenset(seat for role, seat in buttons if role is Role.SLAP and Button(Role.FLIP, seat) not in buttons)


class GestureReader:
    """Make one for each screen, so that a press begun on the last screen does nothing on this one.

    At the seats in `one_button`, a tap moves and a hold chooses. With `repeat`, a flip that is held goes on moving.
    """

    def __init__(self, one_button: Set[int] = frozenset(), repeat: bool = False) -> None:
        self._one_button, self.repeat = one_button, repeat
        self._repeats: dict[Button, tuple[int, int]] = {}  # when the next is due, and how many are left
        self._down_ns: dict[Button, int] = {}

    def read(self, intake: Intake) -> list[Gesture]:
        gestures = []
        events: list[Release | Press] = [*intake.releases, *intake.presses]
        for event in sorted(events, key=lambda event: event.at_ns):
            button = event.button
            if isinstance(event, Release):
                self._repeats.pop(button, None)
                if (down_ns := self._down_ns.pop(button, None)) is not None:
                    gestures.append(_gesture(button, held=event.at_ns - down_ns >= _hold_ns(button)))
            elif button == START or (button.role is Role.SLAP and button.seat in self._one_button):
                self._down_ns[button] = event.at_ns
            else:
                gestures.append(Gesture(Act.MOVE if button.role is Role.FLIP else Act.CHOOSE, button.seat))
                if self.repeat and button.role is Role.FLIP:
                    self._repeats[button] = (event.at_ns + REPEAT_AFTER_NS, MOST_REPEATS)
        for button, (due_ns, left) in self._repeats.items():
            if left and intake.horizon_ns >= due_ns:
                self._repeats[button] = (intake.horizon_ns + REPEAT_EVERY_NS, left - 1)
                gestures.append(Gesture(Act.MOVE, button.seat, repeated=True))
        for button, down_ns in list(self._down_ns.items()):
            if intake.horizon_ns - down_ns >= _hold_ns(button):
                del self._down_ns[button]
                gestures.append(_gesture(button, held=True))
        return gestures


def _hold_ns(button: Button) -> int:
    return LONG_HOLD_NS if button == START else HOLD_TO_CHOOSE_NS


def _gesture(button: Button, held: bool) -> Gesture:
    if button == START:
        return Gesture(Act.HOLD_START if held else Act.START)
    return Gesture(Act.CHOOSE if held else Act.MOVE, button.seat)
