"""Turns keys, mouse clicks and gamepad buttons into presses on mock pins."""

import sys
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from typing import NamedTuple

from ratscrew.clock import MS, SECOND, US, Clock
from ratscrew.devices.key_map import KEYBOARD, KeyMap, Keys, UsbButton, usb_buttons
from ratscrew.devices.mock import MockPins
from ratscrew.devices.pads import FINEST_MEASURED_NS, USUAL_INTERVAL_NS, Pads
from ratscrew.devices.pin_map import mock_pin_map
from ratscrew.devices.usb.buzz_set import BuzzSet
from ratscrew.devices.usb.kernel_times import KernelTimes
from ratscrew.inputs.signals import KEY_TIMING, START, USB_TIMING, Button, Report, Timing
from ratscrew.language import tr

STUCK_NS = 4 * SECOND  # longer than any hold that means something
WAKING_NS = 100 * MS  # what is down this soon after a pad is plugged in was not pressed
_ALSO_START = ("escape", "enter", "return")
_SHORTEST_NS = 3 * MS  # a key that goes down and up between two pumps is a tap, not a spike
_BUNCHED_NS = 500 * US  # reports that arrive closer than this were held up, as a radio's can be
_JITTER_NS = 125 * US  # two reports in a row may be this much closer than their interval, and are still no dead heat


class Control(NamedTuple):
    """A key, or one control of a pad."""

    name: str
    pad: int | None = None


class _Timed(NamedTuple):
    """When the kernel got a press or release, and how finely that tells it from another."""

    at_ns: int
    timing: Timing


class KeyPins(MockPins):
    """Call `key`, `pad` and `hold` with what one pump of the window brought, then `pumped`.

    The window gives no time for a press, so `kernel_times` is asked for one. Presses that it has no time for get the
    middle of the interval since the last pump, and those of one pump are a dead heat. Either way, so are presses that
    are closer together than their devices' report interval.
    """

    def __init__(self, clock: Clock, pads: Pads, key_map: KeyMap, notify: Callable[[str], None]) -> None:
        super().__init__(mock_pin_map(), clock, KEY_TIMING)
        self.pads, self.kernel_times = pads, KernelTimes()
        self.keys: Keys = {}  # each button's key, by its place
        self.printed: Mapping[str, str] = {}  # what the keyboard's layout prints at each place
        self.intervals_ns: Mapping[str, int] = {}  # of each model of device that was measured
        self.heard: list[tuple[Control, bool]] = []  # all of the last pump, mapped or not, and whether it went down
        self._notify = notify
        self._holding: dict[Hashable, Button] = {}
        self._changes: list[tuple[Button, bool, _Timed | None]] = []
        self._buzz_sets: dict[int, BuzzSet] = {}
        self._hearing: list[tuple[Control, bool]] = []
        self._plugged_ns: dict[int, int] = {}
        self._down_ns: dict[Control, int] = {}  # of pads' controls that may turn out to be stuck
        self._changed_ns: dict[Button, int] = {}
        # The blur and timing of each edge that is on its way through a mock pin, which carries only the time.
        self._how_timed: dict[Button, deque[tuple[int, Timing | None]]] = defaultdict(deque)
        self._pumped_ns = self._watermark_ns = clock.now_ns()
        self._keyboard_interval_ns: int | None = None  # the longest that a keyboard in use declares
        self._seats_lit: Set[int] = frozenset()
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
        self.kernel_times.listen_for([*self.keys.values(), *_ALSO_START])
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

    @property
    def is_encoder(self) -> bool:
        """Whether the keys come from arcade buttons on a keyboard encoder, which cannot be told from a keyboard.

        An encoder's start button sends a digit. At a keyboard the digits are the seats' numbers, and start is Enter.
        """
        return self.keys.get(START, "").isdigit()

    def overhear(self) -> list[tuple[Control, bool]]:
        """`heard`, for a screen that learns buttons. Until it stops asking, they press nothing and seat nobody."""
        self._overheard = True
        return self.heard

    def key(self, name: str, down: bool) -> None:
        self._hearing.append((Control(name), down))
        timed = None
        if stamp := self.kernel_times.of_key(name, down):
            self._keyboard_interval_ns = max(self._keyboard_interval_ns or 0, stamp.interval_ns or 0) or None
            timed = _timed(stamp.at_ns, self._interval_ns(KEYBOARD, stamp.interval_ns))
        self.hold(name, None if self._overheard else self.button_of(name), down, timed)

    def pad_found(self, pad: int, model: str, name: str, known: bool, path: str = "") -> None:
        self.pads.found(pad, model, name, known)
        self._plugged_ns[pad] = now_ns = self._clock.now_ns()
        plugged, node = self.pads.plugged[pad], self.kernel_times.pad_found(pad, path)
        wireless = plugged.is_wireless_buzz_set
        if node and not wireless:  # a dongle's interval says nothing of its radio's
            plugged.interval_ns = node.interval_ns
        if plugged.is_buzz_set:
            self._buzz_sets[pad] = BuzzSet(wireless, node.lamps_folder if node else None, now_ns)
        if wireless and sys.platform != "linux":  # only Linux's driver sends the report that wakes its dongle
            self._notify(tr("A wireless Buzz set works only on a Pi or on Linux. A wired one works here."))

    def pad(self, pad: int, name: str, down: bool, named: str = "", level: float = 0) -> bool:
        """Returns whether it is one of the game's buttons."""
        control, now_ns, button = Control(name, pad), self._clock.now_ns(), None
        waking = down and now_ns - self._plugged_ns[pad] < WAKING_NS
        if not waking:
            self._hearing.append((control, down))
        if down and not (waking or self._overheard):
            button = self.pads.press(pad, name, named)
        if button or (waking and name.startswith("button")):
            self._down_ns[control] = now_ns
        elif not down:
            self._down_ns.pop(control, None)
        if pad in self._buzz_sets:
            self._buzz_sets[pad].pressed(name, now_ns)
        plugged, stamp = self.pads.plugged[pad], self.kernel_times.of_pad(pad, name, down, level)
        timed = _timed(stamp.at_ns, self._interval_ns(plugged.model, plugged.interval_ns)) if stamp else None
        self.hold(control, button, down, timed)
        return bool(button or waking)

    def pad_gone(self, pad: int) -> list[int]:
        """Returns the seats of the people who were using it. The window has let go of its controls."""
        self._plugged_ns.pop(pad, None)
        self._buzz_sets.pop(pad, None)
        self.kernel_times.pad_gone(pad)
        return self.pads.gone(pad)

    @property
    def asleep(self) -> set[int]:
        """The seats whose wireless handsets have probably switched themselves off."""
        asleep = [(pad, n) for pad, buzz_set in self._buzz_sets.items() for n in buzz_set.asleep(self._pumped_ns)]
        return {self.pads.handset_seats(pad)[handset] for pad, handset in asleep} - {0}

    def hold(self, finger: Hashable, button: Button | None, down: bool, timed: _Timed | None = None) -> None:
        """A button is closed while any finger is on it."""
        if down and button and finger not in self._holding:
            if button not in self._holding.values():
                self._changes.append((button, True, timed))
            self._holding[finger] = button
        elif not down and (lifted := self._holding.pop(finger, None)) and lifted not in self._holding.values():
            self._changes.append((lifted, False, timed))

    def pumped(self, now_ns: int) -> None:
        self._mind_pads(now_ns)
        for button, closed, timed in self._changes:
            if timed and timed.at_ns >= self._watermark_ns:
                at_ns, least_ns = timed.at_ns, _BUNCHED_NS
                self._how_timed[button].append((0, timed.timing))
            else:
                at_ns, least_ns = (self._pumped_ns + now_ns) // 2, _SHORTEST_NS
                self._how_timed[button].append((now_ns - self._pumped_ns, None))
            if button in self._changed_ns and at_ns < self._changed_ns[button] + least_ns:
                at_ns = self._changed_ns[button] + _SHORTEST_NS
            self._changed_ns[button] = at_ns
            self.drive(button, closed, at_ns)
        self._changes.clear()
        self._watermark_ns = max(self._watermark_ns, self.kernel_times.settle(self._pumped_ns, now_ns))
        self.heard, self._hearing, self._pumped_ns, self._overheard = self._hearing, [], now_ns, False

    def _mind_pads(self, now_ns: int) -> None:
        self.pads.recognise()
        self._light_handsets()  # one may just have taken a seat, or been plugged in again
        interval_ns = self._interval_ns(KEYBOARD, self._keyboard_interval_ns)
        for pad in self.pads.in_use:
            interval_ns = max(interval_ns, self._interval_ns(pad.model, pad.interval_ns))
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

    def _interval_ns(self, model: str, declared_ns: int | None) -> int:
        """How often a device reports: as calibration measured it, else as it declares, else as is usual."""
        measured_ns = self.intervals_ns.get(model)
        if measured_ns == FINEST_MEASURED_NS and declared_ns:
            return min(measured_ns, declared_ns)
        return measured_ns or declared_ns or (KEY_TIMING.resolution_ns if model == KEYBOARD else USUAL_INTERVAL_NS)

    def poll(self) -> Report:
        edges = []
        for edge in self.edges_before(self._watermark_ns):
            blur_ns, timing = self._how_timed[edge.button].popleft()
            edges.append(edge._replace(blur_ns=blur_ns, timing=timing))
        return Report(edges, self._watermark_ns)

    def light(self, seats: Set[int]) -> None:
        super().light(seats)
        self._seats_lit = seats
        self._light_handsets()

    def _light_handsets(self) -> None:
        for pad, buzz_set in self._buzz_sets.items():
            buzz_set.light([seat in self._seats_lit for seat in self.pads.handset_seats(pad)])

    def close(self) -> None:
        super().close()
        self.kernel_times.close()


def _timed(at_ns: int, interval_ns: int) -> _Timed:
    return _Timed(at_ns, USB_TIMING._replace(resolution_ns=interval_ns - _JITTER_NS))
