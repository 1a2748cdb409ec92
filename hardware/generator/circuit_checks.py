"""Whether a circuit is safe to switch on. Each check yields what is wrong, with the mend."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from gpiozero.pins.pi import PiBoardInfo

from hardware.generator.circuit import PI, TWELVE_VOLTS, Circuit, Terminal
from hardware.generator.dimensions import Current
from ratscrew.devices.pinmap import RESERVED
from ratscrew.pico.layout import PING

REVISIONS = {"3B": 0xA02082, "4B": 0xC03111, "5": 0xC04170, "Zero 2 W": 0x902120}
SUPPLIES = {"3V3": "3.3 V", "5V": "5 V", "VBUS": "5 V", "VSYS": "5 V", "GND": "ground", "AGND": "ground"}
LOGIC_VOLTS = 3.3
INTERNAL_PULL_UP_OHMS = 50_000
DRIVER_INPUT_MA = (LOGIC_VOLTS - 1.4) / 2.7  # two base junctions behind 2.7 kΩ
PIN_LIMIT_MA = 8
ALL_PINS_LIMIT_MA = 50
DRIVER_LIMIT_MA = 150  # for each channel, with all of them on
LAPTOP_USB_MA = 500


def unique_pins(circuit: Circuit) -> Iterator[str]:
    reserved = RESERVED if circuit.host.name == PI.name else {PING: "the board's own clock check"}
    seen: set[int] = set()
    for wire in circuit.wires:
        if wire.position is None:
            continue
        label = circuit.host.label(wire.position)
        if wire.position in seen:
            yield f"pin {wire.position} ({label}) has two wires. Move one of them"
        if wire.gpio in reserved:
            yield f"{label} is reserved for {reserved[wire.gpio]}. Move the {wire.signal} wire"
        seen.add(wire.position)


def header_numbers(circuit: Circuit) -> Iterator[str]:
    if circuit.host.name != PI.name:
        return
    for model, revision in REVISIONS.items():
        known = PiBoardInfo.from_revision(revision).headers["J8"].pins
        claims = [(position, circuit.host.label(position)) for position in known]
        claims += [(wire.position, f"GPIO{wire.gpio}") for wire in circuit.wires if wire.gpio is not None]
        for position, label in claims:
            if known[position].name != label:
                yield f"pin {position} of a Pi {model} is {known[position].name}, not {label}. Correct the header"


def _supplies(circuit: Circuit) -> dict[Terminal, str]:
    host = circuit.host
    on_header = {host.pin(n): SUPPLIES[name] for n, name in enumerate(host.header, 1) if name in SUPPLIES}
    return on_header | {TWELVE_VOLTS: "12 V", (TWELVE_VOLTS[0], "-"): "ground"}


def _reach(circuit: Circuit, start: Terminal, through_parts: bool, barred: set[Terminal]) -> set[Terminal]:
    """Everything joined to `start` by wire and, if asked, through any part that conducts with every button down."""
    links: dict[Terminal, set[Terminal]] = defaultdict(set)
    for wire in circuit.wires:
        links[wire.start].add(wire.end)
        links[wire.end].add(wire.start)
    if through_parts:
        for part in circuit.components:
            if part.kind not in ("capacitor", "driver"):
                legs = {terminal for terminal in links if terminal[0] == part.ref}
                for leg in legs:
                    links[leg] |= legs
    reached, waiting = {start}, [start]
    while waiting:
        fresh = links[waiting.pop()] - reached - barred
        reached |= fresh
        waiting += fresh
    return reached


def voltages(circuit: Circuit) -> Iterator[str]:
    host, supplies = circuit.host, _supplies(circuit)
    gpios = {host.pin(n): host.label(n) for n, name in enumerate(host.header, 1) if name.isdecimal()}
    nets = {terminal: _reach(circuit, terminal, False, set()) for terminal in supplies}
    grounded = {end for terminal, net in nets.items() if supplies[terminal] == "ground" for end in net}
    for terminal, supply in supplies.items():
        for other in sorted({supplies[end] for end in nets[terminal] if end in supplies}):
            if other > supply:
                yield f"{supply} is wired straight to {other}. Part them"
        if supply in ("5 V", "12 V"):
            for end in sorted(_reach(circuit, terminal, True, grounded) & gpios.keys()):
                yield f"{supply} reaches {gpios[end]}, which takes 3.3 V at most. Put the driver between them"


@dataclass(frozen=True)
class Load:
    name: str
    drawn_ma: float
    limit_ma: float
    mend: str


def loads(circuit: Circuit, current: Current) -> list[Load]:
    """The worst case: every lamp lit and every button down, or one slap button down during the self-test."""
    values, pins = circuit.values, circuit.pins
    volts_ma = 1000 * LOGIC_VOLTS
    buttons = len(pins.wiring) - (pins.light_sensor is not None)
    pull_ups_ma = buttons * volts_ma / values.pull_up_ohms + len(pins.wiring) * volts_ma / INTERNAL_PULL_UP_OHMS
    pull_ups_ma += (pins.light_sensor is not None) * volts_ma / values.sensor_pull_up_ohms
    test_ma = 0.0
    if pins.test_output is not None:
        each_siemens = 1 / (values.pull_up_ohms + values.series_ohms) + 1 / INTERNAL_PULL_UP_OHMS
        test_ma = volts_ma / (values.test_ohms + min(1 / (len(pins.seats) * each_siemens), values.series_ohms))
    logic_ma = pull_ups_ma + test_ma + len(pins.lamps) * DRIVER_INPUT_MA
    lamps_ma = len(pins.lamps) * current.lamp_ma if values.lamp_volts == 5 else 0
    lower_lamps = "Use lamps that draw less, or 12 V ones on their own supply"
    shared = [
        Load("The busiest GPIO", max(test_ma, DRIVER_INPUT_MA), PIN_LIMIT_MA, "Raise the circuit's resistors"),
        Load("All GPIOs and pull-ups", logic_ma, ALL_PINS_LIMIT_MA, "Raise circuit.pull_up_ohms"),
        Load("One channel of the lamp driver", current.lamp_ma, DRIVER_LIMIT_MA, "Use LED lamps"),
    ]
    if circuit.host.name != PI.name:
        return [*shared, Load("The Pico's USB lead", current.pico_ma + logic_ma + lamps_ma, LAPTOP_USB_MA, lower_lamps)]
    usb_ma = current.screen_ma + current.speaker_ma
    total_ma = current.pi_ma + usb_ma + logic_ma + lamps_ma
    return [
        *shared,
        Load("The Pi's USB sockets", usb_ma, current.usb_ma, "Give the screen a supply of its own"),
        Load("The power supply", total_ma, current.supply_ma, "Use a larger supply, and raise current.supply_ma"),
    ]


def current_budget(circuit: Circuit, current: Current) -> Iterator[str]:
    for load in loads(circuit, current):
        if load.drawn_ma > load.limit_ma:
            name = load.name[0].lower() + load.name[1:]
            yield f"{name} would carry {load.drawn_ma:.0f} mA, over the limit of {load.limit_ma:g}. {load.mend}"


def circuit_faults(circuit: Circuit, current: Current) -> list[str]:
    return [*unique_pins(circuit), *header_numbers(circuit), *voltages(circuit), *current_budget(circuit, current)]
