"""The keyboard, mouse and D-pad outside play, as gestures. None of them presses a seat's button."""

from collections.abc import Sequence

from ratscrew.box.controls import Controls
from ratscrew.box.menu_gestures import LONG_HOLD_NS, Act, Gesture
from ratscrew.box.mode import Keyboard
from ratscrew.clock import MS
from ratscrew.inputs.signals import Button, Role
from ratscrew.seats import SEATS
from ratscrew_display.events import Click, Focus, Key, Navigate, Point, Target, Text, Wheel, WindowEvent
from ratscrew_display.scene import Hint

REPEAT_AFTER_NS, REPEAT_EVERY_NS = 400 * MS, 90 * MS

_WAYS = {"up": Act.UP, "down": Act.DOWN, "left": Act.LEFT, "right": Act.RIGHT, "back": Act.BACK}
_MENU_KEYS = {
    "up": Act.UP,
    "down": Act.DOWN,
    "left": Act.LEFT,
    "right": Act.RIGHT,
    "return": Act.ENTER,
    "enter": Act.ENTER,
    "escape": Act.BACK,
}
_SEAT_KEYS = {str(seat): seat for seat in SEATS}
_REPEATING = {Act.UP, Act.DOWN, Act.LEFT, Act.RIGHT, Act.ERASE}
_CLICKED_HINTS = {"ENTER": Act.ENTER, "START": Act.ENTER, "ESC": Act.BACK, "HOLD START": Act.HOLD_START}


def join_key(controls: Controls, seat: int) -> str:
    """The key that takes this seat in a menu: its slap key, or its number if the menu has that key. "" for none."""
    slap = Button(Role.SLAP, seat)
    name = controls.key_name(slap)
    return str(seat) if name and controls.devices.keys.keys.get(slap) in _MENU_KEYS else name


class Navigator:
    """Enter acts when it is let go, because holding it is holding start."""

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._enter_ns: int | None = None  # when Enter went down
        self._repeat: tuple[Gesture, int] | None = None  # and when it is next due

    def forget(self) -> None:
        """What is held now does nothing more."""
        self._enter_ns = self._repeat = None

    def read(self, event: WindowEvent, keyboard: Keyboard, legend: Sequence[Hint]) -> list[Gesture] | None:
        """The gestures that this event makes, or None if it is for the seats' buttons."""
        steering = keyboard is not Keyboard.PLAY
        match event:
            case Key(name=name, down=down) if steering:
                gesture = self._key(name, keyboard)
                made = self._held(gesture, down) if gesture else []
                if down:
                    return made if gesture or keyboard is Keyboard.TEXT else None
                return made or None  # it may have gone down in play
            case Navigate(way, down, seat):
                return self._held(Gesture(_WAYS[way], seat), down) if steering else []
            case Text(text):
                return [Gesture(Act.TYPE, text=text)] if keyboard is Keyboard.TEXT else []
            case Wheel(rows):
                return [Gesture(Act.SCROLL, row=rows)] if steering else []
            case Point(target, clicked):
                made = (
                    _pointed(target, clicked, legend) if self._controls.machine.has_keyboard else []
                )  # on a box it may be a sleeve
                return made if steering or not made else None
            case Click(seat=seat, down=True) if steering:
                return [Gesture(Act.SEAT, seat)] if seat and self._controls.machine.has_keyboard else []
            case Focus():
                self.forget()
        return None

    def due(self, now_ns: int) -> list[Gesture]:
        """The gestures of keys that are being held."""
        if self._enter_ns is not None and now_ns - self._enter_ns >= LONG_HOLD_NS:
            self._enter_ns = None
            return [Gesture(Act.HOLD_START)]
        if self._repeat and now_ns >= self._repeat[1]:
            self._repeat = self._repeat[0], now_ns + REPEAT_EVERY_NS
            return [self._repeat[0]]
        return []

    def _key(self, name: str, keyboard: Keyboard) -> Gesture | None:
        if name in _MENU_KEYS:
            return Gesture(_MENU_KEYS[name])
        if keyboard is Keyboard.TEXT:
            return Gesture(Act.ERASE) if name == "backspace" else None
        if (
            name in _SEAT_KEYS
            and self._controls.machine.has_keyboard
            and name not in self._controls.devices.keys.keys.values()
        ):
            return Gesture(Act.SEAT, _SEAT_KEYS[name])
        return None

    def _held(self, gesture: Gesture, down: bool) -> list[Gesture]:
        now_ns, enter = self._controls.clock.now_ns(), gesture.act is Act.ENTER
        made = []
        if self._enter_ns is not None and (down or enter):  # quick fingers press the next key before Enter is up
            self._enter_ns, made = None, [Gesture(Act.ENTER)]
        if down and enter:
            self._enter_ns, self._repeat = now_ns, None
        elif down:
            self._repeat = (gesture, now_ns + REPEAT_AFTER_NS) if gesture.act in _REPEATING else None
            made.append(gesture)
        elif self._repeat and self._repeat[0] == gesture:
            self._repeat = None
        return made


def _pointed(target: Target, clicked: bool, legend: Sequence[Hint]) -> list[Gesture]:
    kind, number = target
    if kind == "hint":
        act = _CLICKED_HINTS.get(legend[number].button) if clicked and number < len(legend) else None
        return [Gesture(act)] if act else []
    point = Gesture(Act.POINT, row=number)
    return [point, Gesture({"row": Act.ENTER, "less": Act.LEFT, "more": Act.RIGHT}[kind])] if clicked else [point]
