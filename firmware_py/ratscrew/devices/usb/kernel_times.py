"""The kernel's time for each press that the window reports.

The window still says what was pressed, and the kernel only says when. So no press can count twice, a key that was typed
in another window counts for nothing, and a button has the same name however it is timed.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ratscrew.clock import MS, SECOND, US
from ratscrew.devices.usb.control_names import KeyboardControls, PadControls
from ratscrew.devices.usb.event_node import EV_ABS, EV_KEY, EV_SYN, SYN_DROPPED, EventNode, event_paths

DESKTOP_NS = 50 * MS  # how long a desktop may take to hand the window a key. Pads are read with no desktop between.
QUEUE_NS = 200 * US  # from the kernel stamping an event to our being able to read it
_SAME_LEVEL = 0.001  # SDL rounds an axis to 16 bits


class Stamp(NamedTuple):
    at_ns: int
    interval_ns: int | None  # between the device's reports, if it declares that


class _Change(NamedTuple):
    control: str
    level: float
    at_ns: int


@dataclass
class _Device:
    node: EventNode
    controls: KeyboardControls | PadControls
    patience_ns: int
    unclaimed: list[_Change] = field(default_factory=list)  # which the window has not reported yet
    gone: bool = False

    def read(self) -> None:
        try:
            events = self.node.read()
        except OSError:
            self.gone = True
            return
        if any(event.kind == EV_SYN and event.code == SYN_DROPPED for event in events):
            self.unclaimed.clear()  # a press may be lost, and must not get the time of its own bounce
            return
        self.unclaimed += [_Change(*level, event.at_ns) for event in events for level in self.controls.levels(event)]

    def claim(self, control: str, level: float) -> Stamp | None:
        if not self.gone:
            self.read()
        for n, change in enumerate(self.unclaimed):
            if change.control == control and abs(change.level - level) < _SAME_LEVEL:
                # Earlier changes of this control can no longer come.
                self.unclaimed[: n + 1] = [earlier for earlier in self.unclaimed[:n] if earlier.control != control]
                return Stamp(change.at_ns, self.node.interval_ns)
        return None


class KernelTimes:
    """Ask `of_key` or `of_pad` for each event of one pump of the window, and then call `settle`.

    It opens nothing before `start`. It has no time for a device that may not be opened, and none but on Linux.
    """

    def __init__(self) -> None:
        self.root: Path | None = None
        self._places: frozenset[str] = frozenset()
        self._keyboards: dict[Path, _Device] = {}
        self._pads: dict[int, _Device] = {}
        self._looked_ns: int | None = None
        self._passed_over: set[tuple[Path, int]] = set()  # no keyboard, or closed to us, as of that change to the node

    def start(self, root: Path = Path("/")) -> None:
        """For a box that runs on the real clock, which is the kernel's."""
        self.root = root

    def listen_for(self, places: Iterable[str]) -> None:
        """Hear these keys on every keyboard, and no others."""
        if (wanted := frozenset(places)) != self._places:
            self._close(self._keyboards)
            self._places, self._looked_ns, self._passed_over = wanted, None, set()

    def pad_found(self, pad: int, path: str) -> EventNode | None:
        """`path` is the file that the window reads it from. Returns its node, if that can be opened."""
        if not (self.root and Path(path).name.startswith("event")):
            return None
        node = EventNode(Path(path), self.root)
        try:
            if not (buttons := node.codes(EV_KEY)):
                return None  # a motion sensor
            node.open(buttons, node.codes(EV_ABS))
            self._pads[pad] = _Device(node, PadControls(node), 0)
        except OSError:
            node.close()
            return None
        return node

    def pad_gone(self, pad: int) -> None:
        if device := self._pads.pop(pad, None):
            device.node.close()

    def of_key(self, place: str, down: bool) -> Stamp | None:
        stamps = (keyboard.claim(place, down) for keyboard in self._keyboards.values())
        return next(filter(None, stamps), None)

    def of_pad(self, pad: int, control: str, down: bool, level: float) -> Stamp | None:
        """`level` is where an axis stood when that made it a press or a release."""
        if not (device := self._pads.get(pad)):
            return None
        return device.claim(control[:-1], level) if control.startswith("axis") else device.claim(control, down)

    def settle(self, last_pump_ns: int, now_ns: int) -> int:
        """Forget what the window should have brought by now. Returns the earliest time that may still be handed out."""
        if self._looked_ns is None or now_ns - self._looked_ns >= SECOND:
            self._looked_ns = now_ns
            self._find_keyboards()
        earliest_ns = now_ns
        for device in (*self._keyboards.values(), *self._pads.values()):
            if not device.gone:
                device.read()
            device.unclaimed = [each for each in device.unclaimed if each.at_ns >= last_pump_ns - device.patience_ns]
            earliest_ns = min(earliest_ns, now_ns - QUEUE_NS, *(each.at_ns for each in device.unclaimed))
        return earliest_ns

    def _find_keyboards(self) -> None:
        for path in [path for path, keyboard in self._keyboards.items() if keyboard.gone]:
            self._keyboards.pop(path).node.close()
        for path in event_paths(self.root) if self.root else ():
            with suppress(OSError):
                # A node is made before it is given to its group, which changes its time.
                if path not in self._keyboards and (state := (path, path.stat().st_ctime_ns)) not in self._passed_over:
                    self._passed_over.add(state)
                    self._open_keyboard(path)

    def _open_keyboard(self, path: Path) -> None:
        assert self.root
        node = EventNode(path, self.root)
        if (controls := KeyboardControls(node, self._places)).keys:
            node.open(controls.keys)
            self._keyboards[path] = _Device(node, controls, DESKTOP_NS)

    def close(self) -> None:
        self._close(self._keyboards)
        self._close(self._pads)

    @staticmethod
    def _close(devices: dict[Path, _Device] | dict[int, _Device]) -> None:
        while devices:
            devices.popitem()[1].node.close()
