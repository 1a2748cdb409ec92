"""Gestures, which are what a screen is asked to do, and how presses and holds become them."""

from collections.abc import Hashable, Set
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ratscrew.clock import MS
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import START, Button, Press, Release, Role

HOLD_TO_CHOOSE_NS = 600 * MS
LONG_HOLD_NS = 3000 * MS


class Act(Enum):
    # From the buttons. At a seat with one button, a tap moves and a hold chooses.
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
    # Bare presses, which a mode reads from its intake because their time matters. These only name them in a legend.
    FLIP = auto()
    SLAP = auto()
    ANY_SLAP = auto()


SEAT_BUTTONS = (Act.MOVE, Act.CHOOSE)


class Gesture(NamedTuple):
    act: Act
    seat: int = 0  # 0 for start, the keyboard and the mouse, which are anyone's
    row: int = 0
    text: str = ""
    repeated: bool = False  # it was made by something that is being held


class Repeat(NamedTuple):
    """How a gesture repeats while its button or key is held."""

    after_ns: int
    every_ns: int
    most: int  # times, so that a button that sticks does not spin for ever


FLIP_REPEAT, KEY_REPEAT = Repeat(500 * MS, 180 * MS, 40), Repeat(400 * MS, 90 * MS, 200)


@dataclass
class _Held:
    due_ns: int
    when_due: Gesture
    when_tapped: Gesture | None = None
    every_ns: int = 0
    times_left: int = 1


class HoldTimer:
    """Times buttons and keys that are held down. A `finger` is any value that stands for one of them."""

    def __init__(self) -> None:
        self._held: dict[Hashable, _Held] = {}

    def tap_or_hold(self, finger: Hashable, at_ns: int, tapped: Gesture, held: Gesture) -> None:
        """The finger makes `tapped` if it is soon let go, and otherwise `held`."""
        hold_ns = LONG_HOLD_NS if held.act is Act.HOLD_START else HOLD_TO_CHOOSE_NS
        self._held[finger] = _Held(at_ns + hold_ns, held, tapped)

    def repeat(self, finger: Hashable, at_ns: int, gesture: Gesture, pace: Repeat) -> None:
        """The finger makes this gesture again and again until it is let go."""
        again = gesture._replace(repeated=True)
        self._held[finger] = _Held(at_ns + pace.after_ns, again, None, pace.every_ns, pace.most)

    def release(self, finger: Hashable, at_ns: int) -> list[Gesture]:
        """Let a finger go. Returns its tap or hold, if it still owed one."""
        held = self._held.pop(finger, None)
        if not (held and held.when_tapped):
            return []
        return [held.when_due if at_ns >= held.due_ns else held.when_tapped]

    def release_all(self, at_ns: int) -> list[Gesture]:
        return [gesture for finger in list(self._held) for gesture in self.release(finger, at_ns)]

    def due(self, now_ns: int) -> list[Gesture]:
        """The holds and repeats whose time has come."""
        gestures = []
        for finger, held in list(self._held.items()):
            if now_ns >= held.due_ns:
                gestures.append(held.when_due)
                held.due_ns, held.times_left = now_ns + held.every_ns, held.times_left - 1
                if not held.times_left:
                    del self._held[finger]
        return gestures


def lone_buttons(buttons: Set[Button]) -> frozenset[int]:
    """The seats that have a slap button and no flip button."""
    return frozenset(seat for role, seat in buttons if role is Role.SLAP and Button(Role.FLIP, seat) not in buttons)


class GestureReader:
    """Turns the buttons' presses into gestures.

    Make one for each screen, so that a press begun on the last screen does nothing on this one. At the seats in
    `one_button`, a tap moves and a hold chooses. With `repeat`, a flip that is held goes on moving.
    """

    def __init__(self, one_button: Set[int] = frozenset(), repeat: bool = False) -> None:
        self._one_button, self._repeat, self._timer = one_button, repeat, HoldTimer()

    def read(self, intake: Intake) -> list[Gesture]:
        gestures = []
        events: list[Release | Press] = [*intake.releases, *intake.presses]
        for event in sorted(events, key=lambda event: event.at_ns):
            button, seat = event.button, event.button.seat
            if isinstance(event, Release):
                gestures += self._timer.release(button, event.at_ns)
            elif button == START:
                self._timer.tap_or_hold(button, event.at_ns, Gesture(Act.START), Gesture(Act.HOLD_START))
            elif button.role is Role.FLIP:
                gestures.append(Gesture(Act.MOVE, seat))
                if self._repeat:
                    self._timer.repeat(button, event.at_ns, gestures[-1], FLIP_REPEAT)
            elif seat in self._one_button:
                self._timer.tap_or_hold(button, event.at_ns, Gesture(Act.MOVE, seat), Gesture(Act.CHOOSE, seat))
            else:
                gestures.append(Gesture(Act.CHOOSE, seat))
        return gestures + self._timer.due(intake.horizon_ns)
