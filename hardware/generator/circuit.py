"""The circuit as components and wires, for the Pi's header or for the Pico timing board."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from hardware.generator.dimensions import Values
from ratscrew.devices.pin_map import PinMap, SeatPins
from ratscrew.pico import layout as pico

# What each header position carries, from 1 to 40. A bare number is a GPIO.
PI_HEADER = (
    "3V3 5V 2 5V 3 GND 4 14 GND 15 17 18 27 GND 22 23 3V3 24 10 GND "
    "9 25 11 8 GND 7 0 1 5 GND 6 12 13 GND 19 16 26 20 GND 21"
)
PICO_HEADER = (
    "0 1 GND 2 3 4 5 GND 6 7 8 9 GND 10 11 12 13 GND 14 15 "
    "16 17 GND 18 19 20 21 GND 22 RUN 26 27 AGND 28 VREF 3V3 3V3_EN GND VSYS VBUS"
)

Kind = Literal["resistor", "capacitor", "switch", "sensor", "lamp", "jumper", "driver", "fuse", "socket"]
Terminal = tuple[str, str]  # a component and one of its legs

GROUND: Terminal = ("GND", "rail")
LOGIC: Terminal = ("3V3", "rail")
LAMP_SUPPLY: Terminal = ("Lamp", "rail")
RAILS = (GROUND, LOGIC, LAMP_SUPPLY)
TWELVE_VOLTS: Terminal = ("12 V supply", "+")
POD_LEAD = "pod lead"
DRIVER = "U1"
DRIVER_GROUND: Terminal = (DRIVER, "pin 9")
FUSE, START, SENSOR, POWER, TEST_RESISTOR = "F1", "SW21", "Q1", "SW23", "R301"
START_NUMBER, SENSOR_NUMBER, FLIP_NUMBER = 21, 22, 10  # in the names of their parts; a flip's is added to its seat

# A pod's lead is a network patch lead. Each button shares a twisted pair with its ground. The lamp's supply has both
# wires of one pair and its return both of another, so a network socket, which joins each pair, cannot short the lamp.
SOCKET_PINS = {"slap": (1, 2), "flip": (3, 6), "lamp supply": (4, 5), "lamp return": (7, 8)}


@dataclass(frozen=True)
class Host:
    name: str
    header: tuple[str, ...]
    gpio_prefix: str
    logic_pin: int
    five_volt_pin: int
    ground_pins: tuple[int, int]  # lamps return by their own wire, so that they cannot move the inputs' ground

    def position(self, gpio: int) -> int:
        return self.header.index(str(gpio)) + 1

    def pin(self, position: int) -> Terminal:
        return self.name, f"pin {position}"

    def label(self, position: int) -> str:
        name = self.header[position - 1]
        return self.gpio_prefix + name if name.isdecimal() else name


PI = Host("Pi", tuple(PI_HEADER.split()), "GPIO", 1, 2, (9, 34))
PICO = Host("Pico", tuple(PICO_HEADER.split()), "GP", 36, 40, (3, 23))
PI_POWER_GROUND_PIN = 6


@dataclass(frozen=True)
class Component:
    ref: str
    kind: Kind
    value: str = ""
    in_pod: bool = False


@dataclass(frozen=True)
class Wire:
    signal: str
    seat: int  # 0 for one that all seats share
    start: Terminal
    end: Terminal
    how: str = "on the board"
    gpio: int | None = None
    position: int | None = None  # on the host's header
    via: str = ""  # what stands between the header and the button or lamp


@dataclass
class Circuit:
    host: Host
    pins: PinMap
    values: Values
    components: list[Component] = field(default_factory=list)
    wires: list[Wire] = field(default_factory=list)

    def add(self, ref: str, kind: Kind, value: str = "", in_pod: bool = False) -> str:
        self.components.append(Component(ref, kind, value, in_pod))
        return ref

    def from_header(self, signal: str, position: int, end: Terminal) -> None:
        self.wires.append(Wire(signal, 0, self.host.pin(position), end, "header", None, position))

    def from_gpio(self, signal: str, seat: int, gpio: int, end: Terminal, via: str = "") -> None:
        position = self.host.position(gpio)
        self.wires.append(Wire(signal, seat, self.host.pin(position), end, "header", gpio, position, via))


def ohms(value: float) -> str:
    return f"{value / 1000:g} kΩ" if value >= 1000 else f"{value:g} Ω"


def pico_pins() -> PinMap:
    seats = tuple(SeatPins(*pins) for pins in zip(pico.SLAP, pico.FLIP, pico.LAMP, strict=True))
    return PinMap(seats, start=pico.START, light_sensor=pico.SENSOR)


def socket_pin(seat: int, pin: int) -> Terminal:
    return f"J{seat}", f"pin {pin}"


def wire_up(host: Host, pins: PinMap, values: Values) -> Circuit:
    circuit = Circuit(host, pins, values)
    circuit.from_header("3.3 V", host.logic_pin, LOGIC)
    circuit.from_header("ground", host.ground_pins[0], GROUND)
    if pins.lamps:
        _lamp_supply(circuit)
    for seat, seat_pins in enumerate(pins.seats, 1):
        circuit.add(f"J{seat}", "socket")
        _input(circuit, "slap", seat, seat_pins.slap, seat)
        if seat_pins.flip is not None:
            _input(circuit, "flip", seat, seat_pins.flip, FLIP_NUMBER + seat)
        if seat_pins.lamp is not None:
            _lamp(circuit, seat, seat_pins.lamp)
    if pins.start is not None:
        _input(circuit, "start", 0, pins.start, START_NUMBER)
    if pins.light_sensor is not None:
        _input(circuit, "light sensor", 0, pins.light_sensor, SENSOR_NUMBER)
    if pins.power is not None:
        button = circuit.add(POWER, "switch")
        position, ground = host.position(pins.power), PI_POWER_GROUND_PIN
        circuit.wires += [
            Wire("power button", 0, host.pin(position), (button, "NO"), "header", pins.power, position),
            Wire("power button ground", 0, host.pin(ground), (button, "COM"), "header", None, ground),
        ]
    if pins.test_output is not None:
        _self_test(circuit, pins.test_output)
    return circuit


def _input(circuit: Circuit, signal: str, seat: int, gpio: int, number: int) -> None:
    values, is_sensor = circuit.values, signal == "light sensor"
    pull_up_ohms = values.sensor_pull_up_ohms if is_sensor else values.pull_up_ohms
    pull_up = circuit.add(f"R{100 + number}", "resistor", ohms(pull_up_ohms))
    series = circuit.add(f"R{200 + number}", "resistor", ohms(values.series_ohms))
    capacitor = circuit.add(f"C{number}", "capacitor", f"{values.filter_nf:g} nF")
    contact = circuit.add(SENSOR, "sensor") if is_sensor else circuit.add(f"SW{number}", "switch", in_pod=seat > 0)
    live, common = ("collector", "emitter") if is_sensor else ("NO", "COM")
    circuit.from_gpio(signal, seat, gpio, (series, "leg 1"), "filter")
    circuit.wires += [
        Wire(signal, seat, (series, "leg 1"), (capacitor, "leg 1")),
        Wire(signal, seat, (capacitor, "leg 2"), GROUND),
        Wire(signal, seat, (series, "leg 2"), (pull_up, "leg 1")),
        Wire(signal, seat, (pull_up, "leg 2"), LOGIC),
    ]
    for index, (start, end) in enumerate((((series, "leg 2"), (contact, live)), (GROUND, (contact, common)))):
        if seat:
            _to_pod(circuit, signal, seat, start, SOCKET_PINS[signal][index : index + 1], end)
        else:
            circuit.wires.append(Wire(signal, seat, start, end, "lead"))


def _to_pod(circuit: Circuit, signal: str, seat: int, start: Terminal, pins: tuple[int, ...], end: Terminal) -> None:
    circuit.wires += [Wire(signal, seat, start, socket_pin(seat, pin)) for pin in pins]
    circuit.wires.append(Wire(signal, seat, socket_pin(seat, pins[0]), end, POD_LEAD))


def _lamp_supply(circuit: Circuit) -> None:
    circuit.add(DRIVER, "driver", "TBD62083A")
    circuit.add(FUSE, "fuse", f"{circuit.values.fuse_ma:g} mA")
    circuit.wires.append(Wire("lamp supply", 0, (FUSE, "leg 2"), LAMP_SUPPLY))
    circuit.from_header("lamp ground", circuit.host.ground_pins[1], DRIVER_GROUND)
    if circuit.values.lamp_volts == 5:
        circuit.from_header("5 V for lamps", circuit.host.five_volt_pin, (FUSE, "leg 1"))
    else:
        circuit.wires.append(Wire("12 V for lamps", 0, TWELVE_VOLTS, (FUSE, "leg 1"), "lead"))
        circuit.wires.append(Wire("lamp ground", 0, (TWELVE_VOLTS[0], "-"), DRIVER_GROUND, "lead"))


def _lamp(circuit: Circuit, seat: int, gpio: int) -> None:
    lamp = circuit.add(f"LP{seat}", "lamp", f"{circuit.values.lamp_volts} V", in_pod=True)
    circuit.from_gpio("lamp", seat, gpio, (DRIVER, f"pin {seat}"), "driver")
    _to_pod(circuit, "lamp", seat, (DRIVER, f"pin {19 - seat}"), SOCKET_PINS["lamp return"], (lamp, "cathode"))
    _to_pod(circuit, "lamp", seat, LAMP_SUPPLY, SOCKET_PINS["lamp supply"], (lamp, "anode"))


def _self_test(circuit: Circuit, gpio: int) -> None:
    """The jumpers join in at the pins, past the filters, so that it is the Pi that is measured."""
    resistor = circuit.add(TEST_RESISTOR, "resistor", ohms(circuit.values.test_ohms))
    circuit.from_gpio("self-test", 0, gpio, (resistor, "leg 1"), "jumpers")
    for seat in range(1, len(circuit.pins.seats) + 1):
        jumper = circuit.add(f"JP{seat}", "jumper")
        circuit.wires += [
            Wire("self-test", seat, (resistor, "leg 2"), (jumper, "pin 1")),
            Wire("self-test", seat, (jumper, "pin 2"), (f"R{200 + seat}", "leg 1")),
        ]


def nets(circuit: Circuit, through: Collection[Kind] = ()) -> dict[Terminal, frozenset[Terminal]]:
    """For each terminal, all that are joined to it by wire, or through parts of those kinds."""
    groups = [{wire.start, wire.end} for wire in circuit.wires]
    ends = set().union(*groups)
    groups += [{end for end in ends if end[0] == part.ref} for part in circuit.components if part.kind in through]
    found: dict[Terminal, frozenset[Terminal]] = {}
    for group in groups:
        net = frozenset(group).union(*(found.get(end, ()) for end in group))
        found |= dict.fromkeys(net, net)
    return found


def wire_table(circuit: Circuit) -> list[list[object]]:
    named = {part.ref: f"{part.ref} ({part.value})" for part in circuit.components if part.value}

    def spell(terminal: Terminal) -> str:
        return f"{named.get(terminal[0], terminal[0])} {terminal[1]}"

    rows: list[list[object]] = [
        ["seat", "signal", "from", "to", "how", "BCM" if circuit.host == PI else "GP", "header pin"]
    ]
    return rows + [
        [wire.seat or "all", wire.signal, spell(wire.start), spell(wire.end), wire.how, wire.gpio, wire.position]
        for wire in circuit.wires
    ]
