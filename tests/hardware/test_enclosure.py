"""The hub and pods pass every check, and each check catches a mistake planted for it."""

import re
import tomllib
from dataclasses import astuple, replace

import pytest
import trimesh

from hardware.generator import dimensions, solids
from hardware.generator import fit_checks as checks
from hardware.generator.design import check_design, design
from hardware.generator.hub import Hub
from hardware.generator.pod import Pod
from hardware.generator.shapes import turned
from hardware.generator.table_layout import SEATS_DEG, Table
from ratscrew.devices.pin_map import load_pin_map
from ratscrew.errors import RatscrewError
from ratscrew_display.scene import Frame
from tests.hardware.support import changed, standard


def table(seats, d):
    return Table(d, Hub(d), Pod(d), seats)


def test_the_design_can_be_built_on_a_220_mm_bed():
    check_design(standard())
    assert all(max(solids.size_mm(solid)) <= 220 for solid in standard().printed.values())


@pytest.mark.slow
def test_the_figures_given_for_a_10_inch_screen_can_be_built_too(tmp_path):
    text = re.sub(r"= .*# 10-inch: ", "= ", dimensions.STANDARD.read_text())
    assert tomllib.loads(text)["screen"]["picture_mm"] == [217, 136]
    (tmp_path / "ten.toml").write_text(text)
    made = design(dimensions.load_dimensions(tmp_path / "ten.toml"), load_pin_map())
    check_design(made)
    assert {"hub-shell-left", "hub-shell-right", "hub-floor-left", "hub-floor-right"} <= made.printed.keys()
    floor_x, shell_x = made.hub.seams_x
    assert {(x > floor_x, x > shell_x) for x, _ in made.hub.screws} == {(False, False), (True, False), (True, True)}


@pytest.mark.parametrize("seats", SEATS_DEG)
def test_each_pod_is_where_the_screen_shows_its_seat(seats):
    def side(x, y):
        up, across = ("bottom", "", "top")[1 + (y > 1) - (y < -1)], ("left", "", "right")[1 + (x > 1) - (x < -1)]
        return f"{up} {across}".strip()

    on_screen = re.search(rf"{seats}: ((?:\w+(?: \w+)?, )+\w+)", Frame.__doc__)[1].split(", ")
    assert [side(*turned((100, 0), deg)) for deg in SEATS_DEG[seats]] == on_screen


def test_a_pod_is_the_same_for_either_hand():
    shell = standard().pod.shell + standard().pod.word
    assert (shell - shell.mirror((1, 0, 0))).volume() < 10


def test_the_blank_fits_where_the_screen_does():
    hub = standard().hub
    pieces = [replace(piece, solid=hub.blank) if piece.name == "screen" else piece for piece in hub.pieces]
    assert list(checks.collisions(pieces)) == []
    assert hub.blank.bounding_box()[5] == pytest.approx(hub.top_mm)


@pytest.mark.parametrize("seats", SEATS_DEG)
def test_a_button_145_mm_from_the_middle_hides_the_cards_from_a_child(seats):
    """That is where a box with the screen and buttons in one top has it, 30 mm above the glass."""
    near = replace(standard().table(seats), d=changed(table={"slap_from_centre_mm": 145}))
    hands = solids.union(near.hand(seat) for seat in range(1, seats + 1))
    faults = "\n".join(
        checks.sight_faults(near, hands.translate((0, 0, near.hub.glass_mm + 30 - near.pod.button_top_mm)))
    )
    assert all(
        f"child_mm, seat {seat} of {seats} may see only 0% of the cards" in faults for seat in range(1, seats + 1)
    )


def test_the_share_that_is_hidden_agrees_with_similar_triangles():
    made, glass_mm = standard().table(2), standard().hub.glass_mm
    fence = solids.block(900, 0.001, glass_mm, glass_mm + 20, (0, -60))
    shadow_ends_mm = -500 + 440 * 200 / 180
    hidden = (shadow_ends_mm + 85.9 / 2) / 85.9
    assert astuple(made.sight((0, -500, glass_mm + 200), fence)) == pytest.approx((1 - hidden / 0.4, 0), abs=1e-3)
    assert astuple(made.sight((0, 500, glass_mm + 200), fence)) == (1, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ({"table": {"slap_from_centre_mm": 270}}, "child_mm, seat 3 of 6 may see only"),
        ({"hub": {"top_mm": 8}, "screen": {"window_margin_mm": 0}}, "child_mm, seat 1 of 6 may see only"),
        ({"hub_button": {"height_mm": 40}}, "child_mm, seat 1 of 6 may see only"),
        ({"hand": {"width_mm": 280}}, "the hands of seats 1 and 2 are too close"),
        ({"table": {"lead_mm": 300}}, "seat 6's lead has"),
    ],
)
def test_a_table_that_is_unfair_is_caught(values, fault):
    assert fault in "\n".join(checks.table_faults(table(6, changed(**values))))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ({"hub": {"plugs_mm": 70}}, "the hub's shell collides with the Pi's plugs"),
        ({"hub": {"cooler_mm": 26}}, "the screen collides with the Pi"),
        ({"hub": {"board_gap_mm": 9}}, "the Pi collides with the circuit board"),
        ({"hub_button": {"depth_mm": 40}}, "the start button collides with the Pi's plugs"),
        ({"hub": {"vent_mm": 2}}, "the vents open"),
        ({"hub": {"cable_port_mm": (10, 10)}}, "an HDMI plug would not pass"),
        ({"screen": {"window_margin_mm": 8}}, "the window is wider than the screen's glass"),
    ],
)
def test_a_hub_that_does_not_fit_is_caught(values, fault):
    assert fault in "\n".join(checks.hub_faults(Hub(changed(**values))))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ({"flip": {"depth_mm": 60}}, "the pod's floor collides with the flip button"),
        ({"pod": {"rib_gap_mm": 30}}, "the pod's shell collides with the slap button"),
        ({"slap": {"peg_spacing_mm": 30}}, "pegs' holes are too close"),
        ({"pod": {"deck_mm": 3}}, "the deck would flex"),
        ({"printing": {"wall_mm": 5}}, "a foot hangs over the edge"),
        ({"flip": {"height_mm": 30}}, "would land on the flip button"),
        ({"hand": {"grip": 0.2}}, "would slide the pod"),
        ({"pod": {"width_mm": 112}}, "would tip the pod"),
        ({"batten": {"length_mm": 150}}, "the batten does not reach"),
        ({"slap": {"travel_mm": 11}}, "the batten touches the body of the slap button"),
    ],
)
def test_a_pod_that_would_not_work_is_caught(values, fault):
    pod = Pod(changed(**values))
    assert fault in "\n".join([*checks.pod_faults(pod), *checks.batten_faults(pod)])


def test_a_wall_with_no_opening_for_the_sd_card_is_caught():
    hub = Hub(standard().dimensions)
    vars(hub)["shell"] = hub.shell.hull()
    faults = "\n".join(checks.hub_faults(hub))
    assert "keeps a finger from the SD card" in faults and "keeps a finger from a Pi 5's own button" in faults


def test_a_hole_that_cuts_a_part_up_or_away_is_caught():
    star = Pod(changed(slap={"hole_mm": 70})).collar(4)
    assert "would print as loose pieces" in "".join(checks.printable("collar", star, 220))
    with pytest.raises(RatscrewError, match="nothing is left of a part"):
        Pod(changed(slap={"hole_mm": 250})).printed()


def test_a_mesh_with_a_hole_in_it_is_caught():
    whole = solids.mesh(standard().printed["sensor-hood"])
    assert not list(checks.watertight("hood", whole))
    assert "not watertight" in "".join(checks.watertight("hood", trimesh.Trimesh(whole.vertices, whole.faces[1:])))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("values", "mend"),
    [
        ({"printing": {"bed_mm": 150}}, "raise printing.bed_mm"),
        ({"current": {"supply_ma": 2000}}, "Use a larger supply"),
    ],
)
def test_a_design_that_fails_is_refused_with_the_mend(values, mend):
    with pytest.raises(RatscrewError, match=mend):
        check_design(design(changed(**values), load_pin_map()))
