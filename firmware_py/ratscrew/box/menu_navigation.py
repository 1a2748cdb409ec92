"""The keyboard, mouse and D-pad outside play, as gestures. None of them presses a seat's button."""

from collections.abc import Sequence

from ratscrew.box.controls import Controls
from ratscrew.box.menu_gestures import KEY_REPEAT, Act, Gesture, HoldTimer
from ratscrew.box.mode import Action, Keyboard
from ratscrew.inputs.signals import Button, Role
from ratscrew.seats import SEATS
from ratscrew_display.events import Click, Focus, Key, Navigate, Point, Target, Text, Wheel, WindowEvent

_WAYS = {"up": Act.UP, "down": Act.DOWN, "left": Act.LEFT, "right": Act.RIGHT, "back": Act.BACK}
_ARROW_KEYS = {"up": Act.UP, "down": Act.DOWN, "left": Act.LEFT, "right": Act.RIGHT}
_MENU_KEYS = _ARROW_KEYS | {"return": Act.ENTER, "enter": Act.ENTER, "escape": Act.BACK}
_SEAT_KEYS = {str(seat): seat for seat in SEATS}
_REPEATING = {Act.UP, Act.DOWN, Act.LEFT, Act.RIGHT, Act.ERASE}
_CLICKABLE = (Act.ENTER, Act.BACK, Act.START, Act.HOLD_START)


def menu_keys(controls: Controls) -> dict[str, Act]:
    """The keys that work a menu, and what each does.

    An arrow that the owner has set up as a button stays that button, because keyboard encoders send the arrows.
    """
    keys = controls.devices.keys
    own = keys.keys if keys.is_encoder else keys.usb_buttons
    taken = {key for button, key in keys.keys.items() if button in own and key in _ARROW_KEYS}
    return {key: act for key, act in _MENU_KEYS.items() if key not in taken}


def join_key(controls: Controls, seat: int) -> str:
    """The key that takes this seat in a menu: its slap key, or its number if the menu has that key. "" for none."""
    slap = Button(Role.SLAP, seat)
    name = controls.key_name(slap)
    return str(seat) if name and controls.devices.keys.keys.get(slap) in menu_keys(controls) else name


class Navigator:
    """Turns the window's events into gestures. Enter acts when it is let go, because holding it is holding start."""

    def __init__(self, controls: Controls) -> None:
        self._controls, self._timer = controls, HoldTimer()

    def forget(self) -> None:
        """Let whatever is held now do nothing more."""
        self._timer = HoldTimer()

    def read(self, event: WindowEvent, keyboard: Keyboard, legend: Sequence[Action]) -> list[Gesture] | None:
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
        return self._timer.due(now_ns)

    def _key(self, name: str, keyboard: Keyboard) -> Gesture | None:
        if keyboard is Keyboard.PAGE and name in _ARROW_KEYS:
            return None
        acts = _MENU_KEYS if keyboard is Keyboard.TEXT else menu_keys(self._controls)
        if name in acts:
            return Gesture(acts[name])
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
        now_ns = self._controls.clock.now_ns()
        if not down:
            return self._timer.release(gesture, now_ns)
        made = self._timer.release_all(now_ns)  # quick fingers press the next key before Enter is up
        if gesture.act is Act.ENTER:
            self._timer.tap_or_hold(gesture, now_ns, gesture, Gesture(Act.HOLD_START))
            return made
        if gesture.act in _REPEATING:
            self._timer.repeat(gesture, now_ns, gesture, KEY_REPEAT)
        return [*made, gesture]


def _pointed(target: Target, clicked: bool, legend: Sequence[Action]) -> list[Gesture]:
    kind, number = target
    if kind == "hint":
        acts = legend[number].acts if clicked and number < len(legend) else ()
        return [Gesture(act) for act in acts if act in _CLICKABLE][:1]
    point = Gesture(Act.POINT, row=number)
    return [point, Gesture({"row": Act.ENTER, "less": Act.LEFT, "more": Act.RIGHT}[kind])] if clicked else [point]
