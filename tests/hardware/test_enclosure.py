"""The hub and pods pass every check, and each check catches a mistake planted for it."""

import re
import tomllib
from dataclasses import astuple, replace

import pytest
import trimesh
from manifold3d import CrossSection

from hardware.generator import dimensions, solids, trial_print
from hardware.generator import fit_checks as checks
from hardware.generator.design import Design
from hardware.generator.hub import Hub
from hardware.generator.mends import check_design
from hardware.generator.pod import FLOOR_MM, Pod
from hardware.generator.shapes import moved, turned
from hardware.generator.table_layout import SEATS_DEG
from ratscrew.devices.pin_map import load_pin_map
from ratscrew_display.scene import Frame
from tests.hardware.support import ROOT, changed, standard


def test_the_design_can_be_built_on_a_210_mm_bed():
    check_design(standard())
    assert all(max(solids.size_mm(solid)) <= 210 for solid in standard().printed.values())


@pytest.mark.slow
def test_the_figures_given_for_a_10_inch_screen_can_be_built_too(tmp_path):
    text = re.sub(r"= .*# 10-inch: ", "= ", dimensions.STANDARD.read_text())
    assert tomllib.loads(text)["screen"]["picture_mm"] == [217, 136]
    (tmp_path / "ten.toml").write_text(text)
    made = Design(dimensions.load_dimensions(tmp_path / "ten.toml"), load_pin_map())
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
    pieces = [piece for piece in hub.pieces if not piece.name.startswith("screen")]
    assert list(checks.collisions([*pieces, solids.Piece("blank", hub.blank)])) == []
    assert hub.blank.bounding_box()[5] == pytest.approx(hub.top_mm)


@pytest.mark.parametrize("thick_mm", [7, 7.3, 10.2, 10.5])
def test_the_one_shell_holds_a_thin_or_thick_screen_and_never_touches_its_glass(thick_mm):
    hub = standard().hub
    glass = solids.block(164.9, 107, hub.screen_back_mm, hub.screen_back_mm + thick_mm, (1.9, -4.1))
    assert hub.shell.min_gap(glass, 1) >= 0.49
    assert -1.6 < glass.bounding_box()[5] - hub.top_mm < 2.1


@pytest.mark.parametrize("up_mm", [3.5, 4.1])
def test_the_mask_shows_the_whole_picture_of_both_published_screens(up_mm):
    hub = standard().hub
    picture = solids.rectangle(154.2, 85.9, moved(hub.screen_at, (-1.9, up_mm)))
    assert (hub.mask.project() ^ solids.grown(picture, 1.5)).area() == 0


@pytest.mark.parametrize("height_mm", [16.5, 22])
def test_a_power_button_under_the_hdmi_socket_is_caught(height_mm):
    hub = Hub(standard().dimensions)
    hub.power = hub.wall(2, hub.screen_at[1] + 30, height_mm)
    vars(hub).update(shell=standard().hub.shell, floor=standard().hub.floor)
    assert "the power button collides with the screen's HDMI plug" in checks.collisions(hub.pieces)


def test_the_grille_lies_over_the_speaker_and_leaves_a_third_of_its_face_open():
    hub = standard().hub
    speaker = next(piece.solid for piece in hub.pieces if piece.name == "speaker")
    top = hub.shell.slice(hub.top_mm - 1)
    assert (speaker.project() - top).area() > speaker.project().area() / 3
    assert hub.floor.min_gap(speaker, 1) < 0.01 < hub.shell.min_gap(speaker, 1)


@pytest.mark.parametrize("case", ["hub", "pod"])
def test_every_screw_through_a_floor_has_plastic_all_round_it_and_a_post_to_bite(case):
    made = getattr(standard(), case)
    for at in made.screws:
        assert (solids.disc(5.7, at) - solids.disc(3.5, at) - made.floor.slice(0.5)).area() == 0
        assert (solids.disc(5.5, at) - solids.disc(2.7, at) - made.shell.slice(5)).area() == 0


def test_the_test_print_has_the_opening_and_holes_of_the_real_parts():
    hub, pod = standard().hub, standard().pod
    made = trial_print.gauges(hub, pod)

    def holes(shape):
        return [CrossSection([ring[::-1].copy()]) for ring in shape.to_polygons() if CrossSection([ring]).is_empty()]

    def sizes(shape):
        return {
            (round(right - left, 1), round(back - front, 1)) for left, front, right, back in map(bounds, holes(shape))
        }

    bounds, frame = CrossSection.bounds, made.frame.slice(0.1)
    assert bounds(max(holes(frame), key=CrossSection.area)) == pytest.approx(
        bounds(max(holes(hub.shell.slice(hub.top_mm - 1.9)), key=CrossSection.area))
    )
    assert all((frame ^ solids.disc(3.2, at)).is_empty() and (frame ^ solids.disc(5, at)).area() for at in hub.ears)
    tried = sizes(made.plate.slice(0.1))
    assert sizes(pod.collar(1).slice(pod.slap.at[2] - 1)) < tried
    assert {(24.3, 24.3), (16.2, 16.2), (14.8, 19.4)} < tried
    sticks = (made.frame ^ solids.slab(hub.glass(-3.5), 0, 1)).decompose()
    rooms_mm = [face.at[2] - FLOOR_MM - 1 for face in (pod.flip, pod.slap)]
    assert sorted(solids.size_mm(stick)[0] for stick in sticks) == pytest.approx(rooms_mm)


def test_a_flip_button_on_a_45_degree_slope_would_slide_the_pod():
    pod = Pod(standard().dimensions)
    pod.flip = replace(pod.flip, tilt_deg=45)
    assert list(checks.slide_faults(pod)) == ["a hard flip would slide the pod"]


def test_a_child_whose_hand_hovers_needs_their_pod_further_out_than_an_adult():
    near = replace(standard().table(6), d=changed(table={"child_slap_from_centre_mm": 300}))
    assert len(list(checks.child_sight_faults(near))) == 6
    resting = replace(near, d=changed(table={"child_slap_from_centre_mm": 300}, hand={"hover_mm": 0}))
    assert list(checks.child_sight_faults(resting)) == []


def test_the_guide_puts_the_pods_where_the_checks_have_them():
    guide, sizes = (ROOT / "docs/build.md").read_text("utf-8"), standard().dimensions.table
    assert f"**{sizes.slap_from_centre_mm / 10:g} cm from the middle of the picture**" in guide
    assert f"child's pod at {sizes.child_slap_from_centre_mm / 10:g} cm**" in guide


def test_the_share_that_is_hidden_agrees_with_similar_triangles():
    made, glass_mm = standard().table(2), standard().hub.glass_mm
    fence = solids.block(900, 0.001, glass_mm, glass_mm + 20, (0, -60))
    shadow_ends_mm = -500 + 440 * 200 / 180
    hidden = (shadow_ends_mm + 85.9 / 2) / 85.9
    assert astuple(made.sight((0, -500, glass_mm + 200), fence)) == pytest.approx((1 - hidden / 0.4, 0), abs=1e-3)
    assert astuple(made.sight((0, 500, glass_mm + 200), fence)) == (1, 1)


def test_a_hub_with_few_vents_is_caught():
    hub = Hub(standard().dimensions)
    vars(hub).update(vents=standard().hub.vents[:9], pieces=[])
    assert "the vents open" in "".join(checks.hub_faults(hub))


def test_a_wall_with_no_opening_for_the_sd_card_is_caught():
    hub = Hub(standard().dimensions)
    vars(hub)["shell"] = hub.shell.hull()
    faults = "\n".join(checks.hub_faults(hub))
    assert "keeps a finger from the SD card" in faults and "keeps a finger from a Pi 5's own button" in faults


def test_a_hole_that_cuts_a_part_up_is_caught():
    star = Pod(changed(slap={"hole_mm": 80})).collar(4).trim_by_plane((0, 0, 1), 59)
    assert "would print as loose pieces" in "".join(checks.printable("collar", star))


def test_a_mesh_with_a_hole_in_it_is_caught():
    whole = solids.mesh(standard().printed["sensor-hood"])
    assert not list(checks.watertight("hood", whole))
    assert "not watertight" in "".join(checks.watertight("hood", trimesh.Trimesh(whole.vertices, whole.faces[1:])))
