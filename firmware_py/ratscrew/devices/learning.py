"""Learning buttons by pressing them: what was pressed, and the key map and pin map that follow from it."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass

from ratscrew.clock import MS, SECOND
from ratscrew.devices.key_map import KeyMap, Keys, LearntPad
from ratscrew.devices.pin_map import PinMap, SeatPins, load_pin_map
from ratscrew.inputs.signals import START, Button, Role

STEADY_NS = 20 * MS  # a pin's level counts once it has stopped bouncing for this long
REST_NS = 3 * SECOND // 2  # with hands off for this long, every pin is at rest
LONGEST_PRESS_NS = 3 * SECOND  # a pin that stays changed for longer was not at rest before


@dataclass(frozen=True)
class OnKey:
    place: str


@dataclass(frozen=True)
class OnPad:
    model: str
    twin: int
    name: str
    control: str


@dataclass(frozen=True)
class OnPin:
    gpio: int
    normally_closed: bool


Source = OnKey | OnPad | OnPin
Learnt = Mapping[Button, Source]


class PinWatcher:
    """Levels into presses. A press is a pin leaving its resting level, whichever that is."""

    def __init__(self, now_ns: int) -> None:
        self._rest: Set[int] | None = None  # the pins that are low at rest
        self._low: Set[int] = frozenset()
        self._low_since_ns = self._began_ns = now_ns
        self._pressed: Set[int] = frozenset()

    @property
    def ready(self) -> bool:
        return self._rest is not None

    def read(self, low: Set[int], now_ns: int) -> list[tuple[OnPin, bool]]:
        """The pins that went down or up."""
        if low != self._low:
            self._low, self._low_since_ns = low, now_ns
        steady_ns = now_ns - self._low_since_ns
        if self._rest is None:
            if steady_ns >= REST_NS or now_ns - self._began_ns >= 4 * REST_NS:  # one noisy pin must not stop it
                self._rest = low
            return []
        if steady_ns >= LONGEST_PRESS_NS:
            self._rest, self._pressed = low, frozenset()
        elif steady_ns >= STEADY_NS:
            before, self._pressed = self._pressed, low ^ self._rest
            return [(OnPin(gpio, gpio in self._rest), gpio in self._pressed) for gpio in sorted(before ^ self._pressed)]
        return []


def pads_of(learnt: Learnt) -> list[tuple[str, int]]:
    """The model and twin number of each pad, in the order that they were first pressed."""
    return list(dict.fromkeys((on.model, on.twin) for on in learnt.values() if isinstance(on, OnPad)))


def learnt_key_map(learnt: Learnt, old: Keys) -> KeyMap:
    """Keys that nobody took stay as they were, so a laptop can still be played with its buttons unplugged."""
    typed = {button: on.place for button, on in learnt.items() if isinstance(on, OnKey)}
    off_header = {b.seat for b, on in learnt.items() if b.role is Role.SLAP and not isinstance(on, OnPin)}
    skipped = {Button(Role.FLIP, seat) for seat in off_header} - set(learnt)
    kept = {button: key for button, key in old.items() if key not in typed.values() and button not in skipped}
    pads = []
    for pad in pads_of(learnt):
        own = {b: on for b, on in learnt.items() if isinstance(on, OnPad) and (on.model, on.twin) == pad}
        pads.append(LearntPad(pad[0], next(iter(own.values())).name, {b: on.control for b, on in own.items()}))
    return KeyMap(kept | typed, True, tuple(pads))


def learnt_pin_map(learnt: Learnt, old: PinMap) -> PinMap | None:
    """None if no pin was pressed."""
    pins = {button: on for button, on in learnt.items() if isinstance(on, OnPin)}
    closed = [on.gpio for on in pins.values() if on.normally_closed]
    return moved_pin_map(old, {button: on.gpio for button, on in pins.items()}, closed) if pins else None


def moved_pin_map(old: PinMap, wiring: Mapping[Button, int], normally_closed: Iterable[int]) -> PinMap:
    """The old map with its buttons on these pins. It keeps only the outputs that are still known to be outputs.

    The standard map's lamps are known only in a box whose buttons are on the standard pins.
    """
    taken = set(wiring.values())
    trusted = old != load_pin_map() or taken <= set(old.wiring.values())

    def kept(gpio: int | None) -> int | None:
        return gpio if trusted and gpio not in taken else None

    numbers = sorted(button.seat for button in wiring if button.role is Role.SLAP)
    slaps, flips = ({seat: wiring.get(Button(role, seat)) for seat in numbers} for role in (Role.SLAP, Role.FLIP))
    # A lamp goes with its two buttons, if they have moved together.
    lamp_of = {(pins.slap, flip): pins.lamp for pins in old.seats for flip in (pins.flip, None)}
    lamps = {seat: lamp_of.get((slaps[seat] or 0, flips[seat])) for seat in numbers}
    lamps |= {seat: lamp for seat, lamp in old.lamps.items() if not lamps.get(seat) and lamp not in lamps.values()}
    return PinMap(
        tuple(SeatPins(wiring[Button(Role.SLAP, seat)], flips[seat], kept(lamps[seat])) for seat in numbers),
        wiring.get(START),
        kept(old.light_sensor),
        None if old.power in taken else old.power,
        kept(old.test_output),
        frozenset(normally_closed),
        () if numbers == list(range(1, len(numbers) + 1)) else tuple(numbers),
    )
