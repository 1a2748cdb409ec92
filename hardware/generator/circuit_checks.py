"""Whether a circuit is safe to switch on. Each check yields what is wrong, with the mend."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from gpiozero.pins.pi import PiBoardInfo

from hardware.generator.circuit import DRIVER, PI, POD_LEAD, TWELVE_VOLTS, Circuit, Terminal, Wire, nets, socket_pin
from hardware.generator.dimensions import Current, Lamp
from ratscrew.devices.pin_map import RESERVED
from ratscrew.pico.layout import PING

REVISIONS = {"3B": 0xA02082, "4B": 0xC03111, "5": 0xC04170, "Zero 2 W": 0x902120}
SUPPLIES = {"3V3": "3.3 V", "5V": "5 V", "VBUS": "5 V", "VSYS": "5 V", "GND": "ground", "AGND": "ground"}
LOGIC_VOLTS = 3.3
INTERNAL_PULL_UP_OHMS = 50_000
DRIVER_INPUT_MA = (LOGIC_VOLTS - 1.4) / 2.7  # as for a ULN2803A, which draws more than the driver that we name
PIN_LIMIT_MA = 8
ALL_PINS_LIMIT_MA = 50
DRIVER_LIMIT_MA = 150  # for each channel, with all of them on
LAPTOP_USB_MA = 500
WARM_FUSE_SHARE = 0.7  # of its rating, which is what a resettable fuse holds at about 50 °C
LAMP_LOSS_VOLTS = 0.2  # assumed, in the fuse, the driver and the lead
LAMP_SHARES = (0.75, 1.1)  # of its rated current, between which a lamp is bright and safe
LEADS = {"straight": range(1, 9), "crossover": (3, 6, 1, 4, 5, 2, 7, 8), "rolled": range(8, 0, -1)}
NETWORK_PAIRS = "aabccbdd"  # a winding joins the two pins of each pair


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


def voltages(circuit: Circuit) -> Iterator[str]:
    """With every button down and every jumper on."""
    host, supplies, wired = circuit.host, _supplies(circuit), nets(circuit, ["fuse"])
    gpios = {host.pin(n): host.label(n) for n, name in enumerate(host.header, 1) if name.isdecimal()}
    grounded = {end for terminal, supply in supplies.items() if supply == "ground" for end in wired.get(terminal, ())}
    above_ground = replace(circuit, wires=[wire for wire in circuit.wires if wire.start not in grounded])
    reached = nets(above_ground, ["fuse", "resistor", "switch", "sensor", "lamp", "jumper"])
    for terminal, supply in supplies.items():
        net = wired.get(terminal, frozenset())
        for other in sorted({supplies[end] for end in net if end in supplies}):
            if other > supply:
                yield f"{supply} is wired straight to {other}. Part them"
        if supply in ("5 V", "12 V"):
            if any(ref == DRIVER for ref, _ in net):
                yield f"{supply} is wired straight to the lamp driver. Put a lamp between them"
            for end in sorted(reached.get(terminal, frozenset()) & gpios.keys()):
                yield f"{supply} reaches {gpios[end]}, which takes 3.3 V at most. Put the driver between them"


def wrong_sockets(circuit: Circuit) -> Iterator[str]:
    """Tries each kind of lead from a socket to its pod, to another seat's socket, and to a network socket."""
    fixed = [wire for wire in circuit.wires if wire.how != POD_LEAD]
    in_pod = {wire.start: wire.end for wire in circuit.wires if wire.how == POD_LEAD}
    for lead, far_pins in LEADS.items():
        cores = [(socket_pin(1, pin), far_pin) for pin, far_pin in enumerate(far_pins, 1)]
        places = {
            "a pod": [(near, in_pod.get(socket_pin(1, far), near)) for near, far in cores],
            "another seat's socket": [(near, socket_pin(2, far)) for near, far in cores],
            "a network socket": [(near, ("network", NETWORK_PAIRS[far - 1])) for near, far in cores],
        }
        for place, joins in places.items():
            plugged = replace(circuit, wires=fixed + [Wire("lead", 1, *join) for join in joins])
            for fault in voltages(plugged):
                yield f"with a {lead} lead to {place}, {fault}"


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
    all_lamps_ma = len(pins.lamps) * current.lamp_ma
    lamps_ma = all_lamps_ma if values.lamp_volts == 5 else 0
    lower_lamps = "Use lamps that draw less, or 12 V ones on their own supply"
    shared = [
        Load("The busiest GPIO", max(test_ma, DRIVER_INPUT_MA), PIN_LIMIT_MA, "Raise the circuit's resistors"),
        Load("All GPIOs and pull-ups", logic_ma, ALL_PINS_LIMIT_MA, "Raise circuit.pull_up_ohms"),
        Load("One channel of the lamp driver", current.lamp_ma, DRIVER_LIMIT_MA, "Use LED lamps"),
        Load("The lamps' fuse", all_lamps_ma, WARM_FUSE_SHARE * values.fuse_ma, "Raise circuit.fuse_ma"),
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


def lamp_brightness(circuit: Circuit, lamp: Lamp) -> Iterator[str]:
    volts = circuit.values.lamp_volts
    share = (volts - LAMP_LOSS_VOLTS - lamp.led_volts) / (lamp.rated_volts - lamp.led_volts)
    if circuit.pins.lamps and not LAMP_SHARES[0] <= share <= LAMP_SHARES[1]:
        gets = f"a {lamp.rated_volts:g} V lamp gets {share:.0%} of its current on {volts} V"
        yield f"{gets}. Use lamps made for {volts} V, and set lamp.rated_volts to {volts}"


def circuit_faults(circuit: Circuit, current: Current) -> list[str]:
    shorts = [*voltages(circuit)] or [*wrong_sockets(circuit)]
    return [*unique_pins(circuit), *header_numbers(circuit), *shorts, *current_budget(circuit, current)]
