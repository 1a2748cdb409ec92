"""Turns keys, mouse clicks and gamepad buttons into presses on mock pins."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

from ratscrew.clock import MS, SECOND, Clock
from ratscrew.devices.key_map import KEYBOARD, KeyMap, Keys, UsbButton, usb_buttons
from ratscrew.devices.mock import MockPins
from ratscrew.devices.pads import USUAL_INTERVAL_NS, Pads
from ratscrew.devices.pin_map import mock_pin_map
from ratscrew.inputs.signals import KEY_TIMING, START, Button, Report
from ratscrew.language import tr

STUCK_NS = 4 * SECOND  # longer than any hold that means something
_WAKING_NS = 100 * MS  # what is down this soon after a pad is plugged in was not pressed
_ALSO_START = ("escape", "enter", "return")
_SHORTEST_NS = 3 * MS  # a key that goes down and up between two pumps is a tap, not a spike


class Control(NamedTuple):
    """A key, or one control of a pad."""

    name: str
    pad: int | None = None


class KeyPins(MockPins):
    """Call `key`, `pad` and `hold` with what one pump of the window brought, then `pumped`.

    The window gives no time for a key. So every press of one pump gets the same stamp, the middle of the interval
    since the last pump, and they are a dead heat. So are presses closer than the slowest device's report interval.
    """

    def __init__(self, clock: Clock, pads: Pads, key_map: KeyMap, notify: Callable[[str], None]) -> None:
        super().__init__(mock_pin_map(), clock, KEY_TIMING)
        self.pads = pads
        self.keys: Keys = {}  # each button's key, by its place
        self.printed: Mapping[str, str] = {}  # what the keyboard's layout prints at each place
        self.intervals_ns: Mapping[str, int] = {}  # of each model of device that was measured
        self.heard: list[tuple[Control, bool]] = []  # all of the last pump, mapped or not, and whether it went down
        self._notify = notify
        self._holding: dict[Hashable, Button] = {}
        self._changes: list[tuple[Button, bool]] = []
        self._hearing: list[tuple[Control, bool]] = []
        self._plugged_ns: dict[int, int] = {}
        self._down_ns: dict[Control, int] = {}  # of pads' controls that may turn out to be stuck
        self._free_ns: dict[Button, int] = {}
        self._pumped_ns = clock.now_ns()
        self._blur_ns = 0
        self._overheard = False
        self.use(key_map)

    def use(self, key_map: KeyMap, twins: Sequence[int] = ()) -> None:
        """`twins` says which of its model each of the map's pads is, if that is known."""
        self.key_map = key_map
        self.pads.use(key_map.pads, twins)
        self.set_layout(self.printed)

    def set_layout(self, printed: Mapping[str, str]) -> None:
        self.printed = printed
        self.keys, lacking = self.key_map.places(printed)
        for message in lacking:
            self._notify(message)

    def label(self, place: str) -> str:
        """A key as its cap reads."""
        name = "enter" if place == "return" else self.printed.get(place, place)
        return name.upper() if name.upper().lower() == name else name  # ß and ς have no capital of their own

    def button_of(self, place: str) -> Button | None:
        mapped = next((button for button, key in self.keys.items() if key == place), None)
        return mapped or (START if place in _ALSO_START else None)

    @property
    def usb_buttons(self) -> dict[Button, UsbButton]:
        return usb_buttons(self.keys, self.key_map.pads)

    def overhear(self) -> list[tuple[Control, bool]]:
        """`heard`, for a screen that learns buttons. Until it stops asking, they press nothing and seat nobody."""
        self._overheard = True
        return self.heard

    def key(self, name: str, down: bool) -> None:
        self._hearing.append((Control(name), down))
        self.hold(name, None if self._overheard else self.button_of(name), down)

    def pad_found(self, pad: int, model: str, name: str, known: bool) -> None:
        self.pads.found(pad, model, name, known)
        self._plugged_ns[pad] = self._clock.now_ns()

    def pad(self, pad: int, name: str, down: bool, named: str = "") -> bool:
        """Returns whether it is one of the game's buttons."""
        control, now_ns, button = Control(name, pad), self._clock.now_ns(), None
        waking = down and now_ns - self._plugged_ns[pad] < _WAKING_NS
        if not waking:
            self._hearing.append((control, down))
        if down and not (waking or self._overheard):
            button = self.pads.press(pad, name, named)
        if button or (waking and name.startswith("button")):
            self._down_ns[control] = now_ns
        elif not down:
            self._down_ns.pop(control, None)
        self.hold(control, button, down)
        return bool(button or waking)

    def pad_gone(self, pad: int) -> list[int]:
        """Returns the seats of the people who were using it. The window has let go of its controls."""
        self._plugged_ns.pop(pad, None)
        return self.pads.gone(pad)

    def hold(self, finger: Hashable, button: Button | None, down: bool) -> None:
        """A button is closed while any finger is on it."""
        if down and button and finger not in self._holding:
            if button not in self._holding.values():
                self._changes.append((button, True))
            self._holding[finger] = button
        elif not down and (lifted := self._holding.pop(finger, None)) and lifted not in self._holding.values():
            self._changes.append((lifted, False))

    def pumped(self, now_ns: int) -> None:
        self._mind_pads(now_ns)
        self._blur_ns = now_ns - self._pumped_ns
        for button, closed in self._changes:
            at_ns = max(self._pumped_ns + self._blur_ns // 2, self._free_ns.get(button, 0))
            self._free_ns[button] = at_ns + _SHORTEST_NS
            self.drive(button, closed, at_ns)
        self._changes.clear()
        self.heard, self._hearing, self._pumped_ns, self._overheard = self._hearing, [], now_ns, False

    def _mind_pads(self, now_ns: int) -> None:
        self.pads.recognise()
        interval_ns = self.intervals_ns.get(KEYBOARD, KEY_TIMING.resolution_ns)
        for model in self.pads.models_in_use:
            interval_ns = max(interval_ns, self.intervals_ns.get(model, USUAL_INTERVAL_NS))
        if interval_ns != self.timing.resolution_ns:
            self.timing = KEY_TIMING._replace(resolution_ns=interval_ns)
        for control in [control for control, down_ns in self._down_ns.items() if now_ns - down_ns >= STUCK_NS]:
            del self._down_ns[control]
            button = self._holding.get(control)
            if button and button.seat:
                words = tr(
                    "Seat {seat}'s pad has {control} stuck down. Its other buttons still work.",
                    seat=button.seat,
                    control=control.name,
                )
            else:
                words = tr("A pad has {control} stuck down. Its other buttons still work.", control=control.name)
            self._notify(words)
            self.hold(control, None, False)

    def poll(self) -> Report:
        edges = self.edges_before(self._pumped_ns)
        return Report([edge._replace(blur_ns=self._blur_ns) for edge in edges], self._pumped_ns)
