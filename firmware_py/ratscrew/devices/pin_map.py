"""The pin map: which GPIO each button and lamp is wired to."""

from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from ratscrew.errors import RatscrewError, did_you_mean, quoted
from ratscrew.formats.text import check_format, fold, parse_toml, read_text
from ratscrew.inputs.signals import SENSOR, START, Button, Role
from ratscrew.seats import MOST_SEATS

FORMAT = 2  # format 1 has a start button and at least two seats, in order, and no `normally_closed`
STANDARD = Path(__file__).with_name("pins.toml")
GPIOS = range(28)
WIRED_SEATS = 6  # the most that the Pi's header and the timing board have pins for
RESERVED = {0: "the ID EEPROM", 1: "the ID EEPROM", 14: "the serial console", 15: "the serial console"}
SINGLE_PINS = ("start", "light_sensor", "power", "test_output")


@dataclass(frozen=True)
class SeatPins:
    slap: int
    flip: int | None = None
    lamp: int | None = None


@dataclass(frozen=True)
class PinMap:
    seats: tuple[SeatPins, ...]
    start: int | None = None
    light_sensor: int | None = None
    power: int | None = None
    test_output: int | None = None
    normally_closed: frozenset[int] = frozenset()  # the GPIOs of buttons that open when they are pressed
    numbers: tuple[int, ...] = ()  # of the seats, if some before the last are not on the header

    @property
    def numbered(self) -> list[tuple[int, SeatPins]]:
        return list(zip(self.numbers or count(1), self.seats, strict=False))

    @property
    def wiring(self) -> dict[Button, int]:
        """The inputs that the game reads."""
        wired: dict[Button, int | None] = {START: self.start, SENSOR: self.light_sensor}
        for seat, pins in self.numbered:
            wired |= {Button(Role.SLAP, seat): pins.slap, Button(Role.FLIP, seat): pins.flip}
        return {button: gpio for button, gpio in wired.items() if gpio is not None}

    @property
    def lamps(self) -> dict[int, int]:
        return {seat: pins.lamp for seat, pins in self.numbered if pins.lamp is not None}

    @property
    def uses(self) -> list[tuple[str, int]]:
        """Every GPIO in the map, with what it is for."""
        named = [(key, getattr(self, key)) for key in SINGLE_PINS]
        named += [(f"seat {n} {key}", gpio) for n, pins in self.numbered for key, gpio in vars(pins).items()]
        return [(use, gpio) for use, gpio in named if gpio is not None]


def find_pin_map(folder: Path, chosen: Path | None = None) -> PinMap:
    """The file that was asked for, else the builder's own in the data folder, else the standard one."""
    own = folder / "pins.toml"
    return load_pin_map(chosen or (own if own.exists() else STANDARD))


def mock_pin_map() -> PinMap:
    """The standard map, with the seats that only keys and pads can fill on its spare pins."""
    standard = replace(load_pin_map(), power=None, test_output=None)
    spare = sorted(set(GPIOS) - {gpio for _, gpio in standard.uses})
    more = [SeatPins(spare.pop(), spare.pop()) for _ in range(MOST_SEATS - len(standard.seats))]
    return replace(standard, seats=(*standard.seats, *more))


def load_pin_map(path: Path = STANDARD) -> PinMap:
    table = parse_toml(read_text(path, 64 * 1024), str(path))
    try:
        pin_map = _build(table)
        check_pin_map(pin_map)
    except RatscrewError as error:
        raise error.within(path) from None
    return pin_map


def check_pin_map(pin_map: PinMap) -> None:
    taken = {gpio for _, gpio in pin_map.uses}
    free = ", ".join(str(gpio) for gpio in GPIOS if gpio not in taken and gpio not in RESERVED) or "none"
    seen: dict[int, str] = {}
    for use, gpio in pin_map.uses:
        if gpio not in GPIOS:
            problem = f"{use} is {gpio}, but the header has GPIO 0 to 27. Use BCM numbers, not header positions"
        elif gpio in RESERVED:
            problem = f"{use} is on GPIO {gpio}, which is reserved for {RESERVED[gpio]}. Move it"
        elif gpio in seen:
            problem = f"GPIO {gpio} is used for both {seen[gpio]} and {use}. Move one of them"
        else:
            seen[gpio] = use
            continue
        raise RatscrewError(f"{problem}", f"Free pins: {free}.")


def _build(table: dict[str, Any]) -> PinMap:
    version = next((value for key, value in table.items() if key.lower() == "format"), 1)
    check_format(version, FORMAT)
    top = _known(table, ("format", "seat", "normally_closed", *SINGLE_PINS), "")
    blocks, fewest = top.get("seat", []), 2 if version == 1 else 0
    if (
        not isinstance(blocks, list)
        or not fewest <= len(blocks) <= WIRED_SEATS
        or not all(isinstance(b, dict) for b in blocks)
    ):
        raise RatscrewError(f"a box has 2 to {WIRED_SEATS} seats", "Write one [[seat]] block for each.")
    seats: dict[int, SeatPins] = {}
    for block in blocks:
        seat = block.pop("number", (last := max(seats, default=0)) + 1)
        if type(seat) is not int or not last < seat <= WIRED_SEATS:
            raise RatscrewError(f"a seat's number is {quoted(seat)}", f"Number them upwards, from 1 to {WIRED_SEATS}.")
        where = f"seat {seat} "
        pins = {key: _gpio(value, where + key) for key, value in _known(block, ("slap", "flip", "lamp"), where).items()}
        if "slap" not in pins:
            raise RatscrewError(f"seat {seat} has no slap button", "Add a line such as slap = 17.")
        seats[seat] = SeatPins(**pins)
    if "start" not in top and (version == 1 or not seats):
        raise RatscrewError("there is no start button", "Add a line such as start = 26 above the seats.")
    closed = top.get("normally_closed", [])
    start, light_sensor, power, test_output = (_gpio(top[key], key) if key in top else None for key in SINGLE_PINS)
    gpios = frozenset(_gpio(gpio, "normally_closed") for gpio in (closed if isinstance(closed, list) else [closed]))
    numbers = tuple(seats) if max(seats, default=0) > len(seats) else ()
    pin_map = PinMap(tuple(seats.values()), start, light_sensor, power, test_output, gpios, numbers)
    if strays := gpios - set(pin_map.wiring.values()):
        raise RatscrewError(f"normally_closed lists GPIO {min(strays)}, which has no button", "Take it out.")
    return pin_map


def _known(table: dict[str, Any], keys: tuple[str, ...], where: str) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for typed, value in table.items():
        key = fold(typed, "_")
        if key not in keys:
            mend = (
                "Move it above the first [[seat]]."
                if key in (*SINGLE_PINS, "normally_closed")
                else did_you_mean(key, keys)
            )
            raise RatscrewError(f"{where}key {quoted(typed)} is unknown here", mend)
        if key in folded:
            raise RatscrewError(f"{where}key {quoted(typed)} is given twice", "Remove one.")
        folded[key] = value
    return folded


def _gpio(value: object, use: str) -> int:
    digits = str(value).strip().upper().removeprefix("GPIO").removeprefix("BCM").strip()
    if not (digits.isdecimal() and len(digits) < 9):
        raise RatscrewError(f"{use} is {quoted(value)}, which is no pin", "Write its BCM number, such as 17.")
    return int(digits)


_PI_HEADER = (
    27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33, 8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13,
)  # fmt: skip
_PICO_HEADER = (1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20)  # the pins that the timing board samples


def header_pin(gpio: int, board: bool = False) -> int:
    """Where a GPIO comes out on the Pi's connector, or on the timing board's, counting from 1 to 40."""
    return (_PICO_HEADER if board else _PI_HEADER)[gpio]
