"""The circuit passes every check, and each check catches a mistake planted for it."""

from collections import defaultdict
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from hardware.generator import circuit_checks as checks
from hardware.generator.circuit import GROUND, LAMP_SUPPLY, LOGIC, PI, PICO, Wire, pico_pins, wire_table, wire_up
from hardware.generator.dimensions import load_dimensions
from hardware.generator.perfboard import COLUMNS, ROWS, lay_out
from ratscrew.devices.pinmap import GPIOS, RESERVED, PinMap, SeatPins, load_pin_map

DIMENSIONS = load_dimensions()


def on_pi(pins=None, **values):
    return wire_up(PI, pins or load_pin_map(), structs.replace(DIMENSIONS.circuit, **values))


def on_pico(pins=None):
    return wire_up(PICO, pins or pico_pins(), DIMENSIONS.circuit)


@pytest.mark.parametrize("circuit", [on_pi(), on_pi(lamp_volts=12), on_pico()], ids=["Pi", "12 V lamps", "Pico"])
def test_the_circuit_is_safe(circuit):
    assert checks.circuit_faults(circuit, DIMENSIONS.current) == []


def test_every_pin_of_the_map_has_one_wire():
    wired = sorted(wire.gpio for wire in on_pi().wires if wire.gpio is not None)
    assert wired == sorted(gpio for _, gpio in load_pin_map().uses)


def test_the_table_gives_both_numbers_of_a_pin():
    assert [1, "slap", "Pi pin 11", "R201 (1 kΩ) leg 1", "jumper wire", 17, 11] in wire_table(on_pi())
    assert [3, "slap", "Pico pin 4", "R203 (1 kΩ) leg 1", "jumper wire", 2, 4] in wire_table(on_pico())
    assert [6, "lamp", "Pico pin 27", "U1 (ULN2803A) pin 6", "jumper wire", 21, 27] in wire_table(on_pico())


@pytest.mark.parametrize(
    ("circuit", "fault"),
    [
        (on_pi(replace(load_pin_map(), start=17)), "pin 11 (GPIO17) has two wires"),
        (on_pi(replace(load_pin_map(), start=15)), "GPIO15 is reserved for the serial console"),
        (on_pico(replace(pico_pins(), start=15)), "GP15 is reserved"),
    ],
)
def test_a_doubled_or_reserved_pin_is_caught(circuit, fault):
    assert fault in "".join(checks.unique_pins(circuit))


def test_a_header_that_disagrees_with_gpiozero_is_caught():
    header = list(PI.header)
    header[10], header[12] = header[12], header[10]
    circuit = wire_up(replace(PI, header=tuple(header)), load_pin_map(), DIMENSIONS.circuit)
    assert "pin 11 of a Pi 4B is GPIO17, not GPIO27" in "".join(checks.header_numbers(circuit))


@pytest.mark.parametrize("volts", [5, 12])
@pytest.mark.parametrize(
    ("start", "end", "reached"),
    [
        (("LP1", "cathode"), PI.pin(32), "GPIO12"),  # a lamp with no driver
        (LAMP_SUPPLY, ("SW2", "NO"), "GPIO27"),  # a lamp's lead on the switch's tab
        (LAMP_SUPPLY, ("R121", "leg 2"), "GPIO26"),  # a pull-up on the wrong rail
    ],
)
def test_lamp_power_that_reaches_a_gpio_is_caught(volts, start, end, reached):
    circuit = on_pi(lamp_volts=volts)
    circuit.wires.append(Wire("mistake", 0, start, end))
    assert f"{volts} V reaches {reached}," in "".join(checks.voltages(circuit))


def test_usb_power_that_reaches_a_pico_pin_is_caught():
    circuit = on_pico()
    circuit.wires.append(Wire("mistake", 0, PICO.pin(40), ("SW1", "NO")))
    assert "5 V reaches GP0," in "".join(checks.voltages(circuit))


@pytest.mark.parametrize(("rail", "fault"), [(LAMP_SUPPLY, "5 V"), (LOGIC, "3.3 V")])
def test_a_short_circuit_is_caught(rail, fault):
    circuit = on_pi()
    circuit.wires.append(Wire("mistake", 0, rail, GROUND))
    assert f"{fault} is wired straight to ground" in "".join(checks.voltages(circuit))


@pytest.mark.parametrize(
    ("circuit", "current", "fault"),
    [
        (on_pi(), {"lamp_ma": 140}, "the power supply would carry 3108 mA"),
        (on_pi(), {"screen_ma": 900}, "the Pi's USB sockets would carry 1300 mA"),
        (on_pi(lamp_volts=12), {"lamp_ma": 250}, "one channel of the lamp driver"),
        (on_pi(pull_up_ohms=470), {}, "all GPIOs and pull-ups"),
        (on_pi(series_ohms=100), {}, "the busiest GPIO"),
        (on_pico(), {"lamp_ma": 80}, "the Pico's USB lead"),
    ],
)
def test_too_much_current_is_caught(circuit, current, fault):
    assert fault in "".join(checks.current_budget(circuit, structs.replace(DIMENSIONS.current, **current)))


def nets(links, among):
    group = defaultdict(set)
    for one, other in links:
        joined = group[one] | group[other] | {one, other}
        group.update(dict.fromkeys(joined, joined))
    return {frozenset((group[terminal] | {terminal}) & among) for terminal in among}


def soldered(board):
    links = list(board.holes.items())
    for (x1, y1), (x2, y2) in board.links:
        xs, ys = range(min(x1, x2), max(x1, x2) + 1), range(min(y1, y2), max(y1, y2) + 1)
        links += [((x1, y1), (x, y)) for x in xs for y in ys]
    return nets(links, set(board.holes))


@st.composite
def pin_maps(draw):
    free = iter(draw(st.permutations([gpio for gpio in GPIOS if gpio not in RESERVED])))

    def maybe():
        return next(free) if draw(st.booleans()) else None

    seats = tuple(SeatPins(next(free), maybe(), maybe()) for _ in range(draw(st.integers(2, 6))))
    return PinMap(seats, next(free), maybe(), maybe(), maybe())


@settings(max_examples=30)
@given(st.just(load_pin_map()) | pin_maps(), st.sampled_from([5, 12]))
def test_the_perfboard_joins_exactly_what_the_wire_table_joins(pins, volts):
    circuit = on_pi(pins, lamp_volts=volts)
    board = lay_out(circuit)
    wires = [(wire.start, wire.end) for wire in circuit.wires if not wire.signal.startswith("power button")]
    assert {end for wire in wires for end in wire} - set(board.holes) <= {GROUND, LOGIC, LAMP_SUPPLY}
    assert soldered(board) == nets(wires, set(board.holes))
    assert len(set(board.holes.values())) == len(board.holes)
    assert all(1 <= column <= COLUMNS and 1 <= row <= ROWS for column, row in board.holes.values())
    assert checks.circuit_faults(circuit, DIMENSIONS.current) == []
