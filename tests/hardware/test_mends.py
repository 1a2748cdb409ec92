"""Each check catches a mistake planted for it, and a builder who does as the refusal says gets a design that passes."""

import re
import tomllib

import msgspec
import pytest

from hardware.generator.design import Design
from hardware.generator.dimensions import Dimensions
from hardware.generator.mends import check_design
from ratscrew.devices.pin_map import load_pin_map
from ratscrew.errors import RatscrewError
from tests.hardware.support import changed


def refusal(dimensions):
    with pytest.raises(RatscrewError) as refused:
        check_design(Design(dimensions, load_pin_map()))
    return str(refused.value)


def as_told(dimensions, said):
    """The dimensions after typing in each figure that the refusal gives."""
    tables = msgspec.to_builtins(dimensions)
    for section, key, value in re.findall(r"(?m)[Ss]et (\w+)\.(\w+) to (.*)\.$", said):
        tables[section] |= tomllib.loads(f"{key} = {value}")
    return msgspec.convert(tables, Dimensions)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ({"screen": {"picture_offset_mm": (-5, 4.1)}}, "too near the left or right"),
        ({"screen": {"picture_mm": (154.2, 110)}}, "too near the top or bottom"),
        ({"screen": {"holes_mm": (157, 100)}}, "holes are too near its glass"),
        ({"screen": {"holes_mm": (200, 115)}}, "holes are beyond its ends"),
        ({"plugs": {"screen_hdmi_mm": (22, 36, 24)}}, "HDMI plug collides with the screen's USB plug"),
        ({"printing": {"bed_mm": 150}}, "more than the printer's bed"),
        ({"flip": {"hole_mm": 30}}, "flip.hole_mm is too wide"),
        ({"slap": {"peg_spacing_mm": 30}}, "pegs' holes are too close"),
        ({"pod": {"plate_mm": 3}}, "collar would flex"),
        ({"flip": {"height_mm": 30}}, "would land on the flip button"),
        ({"hand": {"grip": 0.2}}, "a hard slap would slide the pod"),
        ({"pod": {"width_mm": 112}}, "slanting slap on the edge of its button would tip the pod"),
        ({"slap": {"depth_mm": 70}}, "Set pod.width_mm"),
        ({"pod": {"nose_mm": 26}}, "slanting flip on the edge of its button would tip the pod"),
        ({"slap": {"body_mm": 54}}, "collides with the keystone jack"),
        ({"batten": {"length_mm": 150}}, "the batten does not reach"),
        ({"slap": {"travel_mm": 9}}, "the batten touches the body of the slap button"),
        ({"hub_button": {"height_mm": 40}}, "Use a lower start button"),
        ({"hand": {"width_mm": 280}}, "the hands of seats 1 and 2 are too close"),
        ({"table": {"slap_from_centre_mm": 200}}, "Set table.slap_from_centre_mm"),
        ({"table": {"child_slap_from_centre_mm": 300}}, "from eyes.child_mm"),
        ({"table": {"lead_mm": 300}}, "lead has"),
        ({"lamp": {"rated_volts": 12}}, "Use lamps made for 5 V"),
        (
            {"slap": {"bezel_mm": 98, "height_mm": 35}, "screen": {"picture_offset_mm": (4, -9)}},
            "would tip the pod",
        ),
    ],
)
def test_one_round_of_doing_as_told_ends_in_a_design_that_passes(values, fault):
    said = refusal(changed(**values))
    assert fault in said
    check_design(Design(as_told(changed(**values), said), load_pin_map()))


@pytest.mark.slow
@pytest.mark.parametrize(
    "values",
    [
        {"screen": {"thickness_mm": (12, 14), "back_mm": 12}},
        {"screen": {"picture_offset_mm": (0, 0)}},
        {"plugs": {"screen_hdmi_mm": (32, 22, 40), "pi_mm": 50, "bend_mm": 20}},
        {"speaker": {"size_mm": (110, 40, 50)}},
        {"hub": {"cooler_mm": 30}, "hub_button": {"depth_mm": 45}},
        {"flip": {"depth_mm": 40}},
    ],
)
def test_the_case_grows_to_hold_larger_parts(values):
    check_design(Design(changed(**values), load_pin_map()))


@pytest.mark.slow
def test_a_refusal_gives_the_least_change():
    assert refusal(changed(table={"lead_mm": 300})).endswith("Use longer leads, and set table.lead_mm to 1000.")


@pytest.mark.slow
def test_a_circuit_that_fails_is_refused_with_the_mend():
    assert "Use a larger supply" in refusal(changed(current={"supply_ma": 2000}))
