"""A device's events under the names that the window gives the same controls, such as "space" and "button 3"."""

from collections.abc import Iterable, Iterator

from ratscrew.devices.usb.event_node import EV_ABS, EV_KEY, AxisRange, Event, EventNode
from ratscrew.devices.usb.key_codes import KEY_CODES

BTN_JOYSTICK = 0x120
_HATS = range(0x10, 0x18, 2)  # each one's axis across, which its axis down follows
_REPEAT = 2  # the value of a held key's repeats

Level = tuple[str, float]  # a control, and 0 or 1 for up or down; or an axis, and where it is from -1 to 1


class KeyboardControls:
    """Some keys of one keyboard, or of an encoder that acts as one. `keys` are those of `places` that it has."""

    def __init__(self, node: EventNode, places: Iterable[str]) -> None:
        has = set(node.codes(EV_KEY))
        self.keys = {KEY_CODES[place]: place for place in places if KEY_CODES.get(place) in has}

    def levels(self, event: Event) -> Iterator[Level]:
        if event.kind == EV_KEY and event.code in self.keys and event.value != _REPEAT:
            yield self.keys[event.code], event.value


class PadControls:
    """An open pad's buttons, hats and axes, numbered as SDL's driver for Linux numbers them."""

    def __init__(self, node: EventNode) -> None:
        buttons = sorted(node.codes(EV_KEY), key=lambda code: code < BTN_JOYSTICK)
        self._buttons = {code: f"button {number}" for number, code in enumerate(buttons)}
        self._ranges = {code: node.axis_range(code) for code in node.codes(EV_ABS)}
        hats = [hat for hat in _HATS if _is_hat([self._ranges[c] for c in (hat, hat + 1) if c in self._ranges])]
        self._ways: dict[int, tuple[str, str]] = {}
        for number, hat in enumerate(hats):
            self._ways[hat] = f"hat {number} left", f"hat {number} right"
            self._ways[hat + 1] = f"hat {number} up", f"hat {number} down"
        axes = [code for code in self._ranges if code not in self._ways]
        self._axes = {code: f"axis {number}" for number, code in enumerate(axes)}
        self._held: set[str] = set()

    def levels(self, event: Event) -> Iterator[Level]:
        if event.kind == EV_KEY and event.code in self._buttons and event.value != _REPEAT:
            yield self._buttons[event.code], event.value
        elif event.kind == EV_ABS and event.code in self._ranges:
            least, most, *_ = self._ranges[event.code]
            if event.code in self._axes:
                yield self._axes[event.code], 2 * (event.value - least) / max(1, most - least) - 1
                return
            downs = (event.value < least / 3, event.value > most / 3)
            for way, down in zip(self._ways[event.code], downs, strict=True):
                if down != (way in self._held):
                    self._held ^= {way}
                    yield way, down


def _is_hat(axes: list[AxisRange]) -> bool:
    """Whether SDL takes the axes in a hat's place for four switches, and not for a stick."""
    three_states = all((axis.least, axis.most) == (-1, 1) for axis in axes)
    return bool(axes) and (three_states or not any(axis.fuzz or axis.flat or axis.resolution for axis in axes))
