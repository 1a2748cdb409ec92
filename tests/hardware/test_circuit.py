"""The circuit passes every check, and each check catches a mistake planted for it."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from hardware.generator import circuit_checks as checks
from hardware.generator.circuit import (
    GROUND,
    LAMP_SUPPLY,
    LOGIC,
    PI,
    PICO,
    SOCKET_PINS,
    Wire,
    nets,
    pico_pins,
    wire_table,
    wire_up,
)
from hardware.generator.dimensions import load_dimensions
from ratscrew.devices.pin_map import GPIOS, RESERVED, PinMap, SeatPins, load_pin_map

DIMENSIONS = load_dimensions()


def on_pi(pins=None, **values):
    return wire_up(PI, pins or load_pin_map(), structs.replace(DIMENSIONS.circuit, **values))


def on_pico(pins=None):
    return wire_up(PICO, pins or pico_pins(), DIMENSIONS.circuit)


@pytest.mark.parametrize("circuit", [on_pi(), on_pi(lamp_volts=12), on_pico()], ids=["Pi", "12 V lamps", "Pico"])
def test_the_circuit_is_safe(circuit):
    assert checks.circuit_faults(circuit, DIMENSIONS.current) == []


def test_the_table_gives_both_numbers_of_a_pin():
    assert [1, "slap", "Pi pin 11", "R201 (1 kΩ) leg 1", "header", 17, 11] in wire_table(on_pi())
    assert [3, "slap", "Pico pin 4", "R203 (1 kΩ) leg 1", "header", 2, 4] in wire_table(on_pico())
    assert [6, "lamp", "Pico pin 27", "U1 (TBD62083A) pin 6", "header", 21, 27] in wire_table(on_pico())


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
        (on_pi(), {"lamp_ma": 140}, "the power supply would carry 3308 mA"),
        (on_pi(), {"screen_ma": 900}, "the Pi's USB sockets would carry 1500 mA"),
        (on_pi(lamp_volts=12), {"lamp_ma": 250}, "one channel of the lamp driver"),
        (on_pi(pull_up_ohms=470), {}, "all GPIOs and pull-ups"),
        (on_pi(series_ohms=100), {}, "the busiest GPIO"),
        (on_pico(), {"lamp_ma": 80}, "the Pico's USB lead"),
    ],
)
def test_too_much_current_is_caught(circuit, current, fault):
    assert fault in "".join(checks.current_budget(circuit, structs.replace(DIMENSIONS.current, **current)))


@pytest.mark.parametrize(
    ("supply", "rated", "fault"),
    [(5, 5, ""), (12, 12, ""), (5, 12, "12 V lamp gets 20% of its current on 5 V"), (12, 5, "5 V lamp gets 440%")],
)
def test_a_lamp_that_would_be_dim_or_burn_out_is_caught(supply, rated, fault):
    found = "".join(
        checks.lamp_brightness(on_pi(lamp_volts=supply), structs.replace(DIMENSIONS.lamp, rated_volts=rated))
    )
    assert fault in found and bool(fault) == bool(found)


def test_too_many_lamps_for_the_fuse_are_caught():
    assert "the lamps' fuse would carry 120 mA" in "".join(
        checks.current_budget(on_pi(fuse_ma=100), DIMENSIONS.current)
    )


def test_the_lamps_have_no_supply_but_through_the_fuse():
    assert PI.pin(2) not in nets(on_pi())["LP1", "anode"]
    assert PI.pin(2) in nets(on_pi(), ["fuse"])["LP1", "anode"]


@pytest.mark.parametrize(
    ("pins", "fault"),
    [
        (
            {"lamp supply": (4, 7), "lamp return": (5, 8)},
            "straight lead to a network socket, 5 V is wired straight to the lamp",
        ),
        ({"slap": (1, 4), "lamp supply": (2, 5)}, "crossover lead to a pod, 5 V reaches GPIO"),
        ({"flip": (4, 5), "lamp supply": (3, 6)}, "crossover lead to another seat's socket, 5 V is wired straight"),
    ],
)
def test_a_socket_in_which_a_wrong_lead_does_harm_is_caught(monkeypatch, pins, fault):
    for use, pair in pins.items():
        monkeypatch.setitem(SOCKET_PINS, use, pair)
    assert not list(checks.voltages(on_pi()))
    assert fault in "".join(checks.circuit_faults(on_pi(), DIMENSIONS.current))


@st.composite
def pin_maps(draw):
    free = iter(draw(st.permutations([gpio for gpio in GPIOS if gpio not in RESERVED])))

    def maybe():
        return next(free) if draw(st.booleans()) else None

    seats = tuple(SeatPins(next(free), maybe(), maybe()) for _ in range(draw(st.integers(2, 6))))
    return PinMap(seats, next(free), maybe(), maybe(), maybe())


@settings(max_examples=15, deadline=None)
@given(st.just(load_pin_map()) | pin_maps(), st.sampled_from([5, 12]))
def test_any_pin_map_gives_a_safe_circuit_with_one_wire_for_each_pin(pins, volts):
    circuit = on_pi(pins, lamp_volts=volts)
    assert sorted(wire.gpio for wire in circuit.wires if wire.gpio is not None) == sorted(gpio for _, gpio in pins.uses)
    assert checks.circuit_faults(circuit, DIMENSIONS.current) == []
