"""Each box passes every check, and each check catches a mistake planted for it."""

import math
import re
from dataclasses import replace

import pytest
import trimesh

from hardware.generator import box_checks as checks
from hardware.generator import solids
from hardware.generator.design import design
from hardware.generator.dimensions import load_dimensions
from hardware.generator.shapes import Circle, moved
from ratscrew.devices.pinmap import PinMap, SeatPins, load_pin_map
from ratscrew.errors import RatscrewError
from ratscrew_display.scene import Frame
from tests.hardware.support import built, changed, standard, standard_build


def faults(made):
    return "\n".join(checks.box_faults(made.box, made.panels, made.pieces, made.items))


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_the_box_can_be_built(seats):
    assert faults(standard_build(seats)) == ""


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_each_slap_button_is_where_the_screen_shows_its_seat(seats):
    def side(x, y):
        up, across = ("bottom", "", "top")[1 + (y > 1) - (y < -1)], ("left", "", "right")[1 + (x > 1) - (x < -1)]
        return f"{up} {across}".strip()

    on_screen = re.search(rf"{seats}: ((?:\w+(?: \w+)?, )+\w+)", Frame.__doc__)[1].split(", ")
    assert [side(*hole.at) for hole in standard_build(seats).panels[0].circles("slap")] == on_screen


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seats", "table", "values", "fault"),
    [
        (2, "slap", {"depth_mm": 90}, "the base collides with the seat 1 slap button"),
        (2, "speaker", {"at_mm": (20, 20)}, "the Pi collides with the speaker"),
        (2, "box", {"width_mm": 230}, "the port-wall collides with the screen's plugs"),
        (4, "seat", {"rib_gap_mm": 30}, "the rib collides with the seat 1 slap button"),
        (6, "seat", {"rib_reach_mm": 100}, "one rib collides with another"),
        (2, "case", {"overhang_mm": 1}, "a tab hole is too near the edge of the top"),
        (2, "slap", {"peg_spacing_mm": 30}, "a slap hole and a peg hole in the top are too close"),
        (2, "case", {"bed_mm": (300, 200)}, "the top is larger than the cutter's bed"),
        (6, "hand", {"width_mm": 130}, "the hands of seats 1 and 2 are too close"),
        (2, "hand", {"fingertips_mm": 110}, "seat 1's hand lands over the screen"),
        (2, "seat", {"flip_to_right_mm": 60}, "seat 1's hand lands on a flip button"),
        (2, "box", {"start_at_mm": (-56, -125)}, "seat 1's hand lands on the start button"),
        (2, "screen", {"gap_mm": 0}, "the top would pass slaps to the screen"),
        (2, "case", {"sheet_mm": 3}, "the top would flex"),
        (2, "case", {"vent_mm": (2, 20)}, "the vents open"),
        (2, "case", {"cable_port_mm": (10, 10)}, "an HDMI plug would not pass"),
        (2, "box", {"batten_mm": 250}, "the batten does not reach across seats 1 and 2"),
        (2, "cover", {"sheet_mm": 16}, "the batten on seats 1 and 2 touches the cover"),
        (6, "start", {"height_mm": 19}, "the batten on seats 1 and 2 touches the start button"),
        (2, "slap", {"travel_mm": 11}, "the batten on seats 1 and 2 touches the seat 1 slap button"),
    ],
)
def test_a_wrong_dimension_is_caught(seats, table, values, fault):
    assert fault in faults(built(seats, changed(table, **values)))


def test_a_missing_hole_or_part_is_caught():
    made = standard_build(4)
    top, *others = made.panels
    undrilled = replace(top, holes=[hole for hole in top.holes if hole != top.circles("flip")[0]])
    assert "4 flip buttons are wired, 3 have holes" in faults(replace(made, panels=[undrilled, *others]))
    unlisted = [item for item in made.items if item.name != "Slap button"]
    assert "4 slap buttons are wired, 4 have holes and 0 are listed" in faults(replace(made, items=unlisted))


def test_a_button_nearer_its_player_is_caught():
    top = standard_build(4).panels[0]
    first, *rest = top.circles("slap")
    unfair = replace(top, holes=[Circle(moved(first.at, (0, -2)), first.diameter_mm, "slap"), *rest])
    assert "48 to 50 mm from their players" in "".join(checks.equal_reach([unfair]))


def test_a_mesh_with_a_hole_in_it_is_caught():
    whole = solids.mesh(standard().printed["screen-tower"])
    assert not list(checks.watertight("tower", whole))
    assert "not watertight" in "".join(checks.watertight("tower", trimesh.Trimesh(whole.vertices, whole.faces[1:])))


def test_the_cover_overlaps_the_window_on_every_side():
    top, *_, cover = standard_build(6).panels
    window = next(hole for hole in top.holes if hole.use == "window")
    assert all(math.dist(a, b) > 20 for a, b in zip(window.corners, cover.outline.corners, strict=True))
    assert [hole.at for hole in cover.holes] == [hole.at for hole in top.circles("bolt")]


def test_a_map_with_only_slap_buttons_gets_no_spare_holes_or_parts():
    (made,) = design(load_dimensions(), PinMap((SeatPins(17), SeatPins(27)), start=26)).builds
    assert not {"flip", "power"} & {hole.use for panel in made.panels for hole in panel.holes}
    assert not {"Flip button", "Lamp driver", "Light sensor", "Self-test jumper"} & {item.name for item in made.items}


@pytest.mark.parametrize(
    ("table", "values", "mend"),
    [
        ("case", {"inside_height_mm": 5}, "Raise case.inside_height_mm"),
        ("seat", {"slap_from_centre_mm": 1}, "Raise seat.slap_from_centre_mm"),
        ("seat", {"slap_from_edge_mm": 5}, "Raise seat.slap_from_edge_mm"),
        ("board", {"holes_mm": (2, 2)}, "Make holes_mm 20 or more"),
        ("current", {"supply_ma": 2000}, "Use a larger supply"),
    ],
)
def test_a_design_that_fails_is_refused_with_the_mend(table, values, mend):
    with pytest.raises(RatscrewError, match=mend):
        design(changed(table, **values), replace(load_pin_map(), seats=load_pin_map().seats[:2]))
