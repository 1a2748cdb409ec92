"""Whether the hub and pods can be built, and are fair. Each check yields what is wrong. `mends.py` finds the cure."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise

import trimesh
from manifold3d import CrossSection, Manifold
from msgspec.structs import asdict

from hardware.generator import solids as s
from hardware.generator.dimensions import Dimensions
from hardware.generator.hub import MASK_STRIP_MM, Hub
from hardware.generator.pod import Pod
from hardware.generator.solids import Piece
from hardware.generator.table_layout import Table, side_by_side

TOUCHING_MM3 = 0.5  # faces that only meet still overlap by a rounding error
THINNEST_WEB_MM = 3  # between two holes
LEAST_EAR_MM = 3.5  # from the edge of the glass to the middle of a screw
LONGEST_SPAN = 16  # of the collar's top, in its own thicknesses
HEEL_MM = 20  # how far the heel of a slapping hand may drop below the pressed button
LEAST_VENT_MM2 = 2500
LEAST_VISIBLE = 0.95


def _overlap(one: Manifold, other: Manifold) -> bool:
    a, b = one.bounding_box(), other.bounding_box()
    near = all(a[axis] < b[axis + 3] and b[axis] < a[axis + 3] for axis in range(3))
    return near and (one ^ other).volume() > TOUCHING_MM3


def collisions(pieces: list[Piece]) -> Iterator[str]:
    for one, other in combinations((piece for piece in pieces if piece.kind != "paint"), 2):
        if one.name != other.name and _overlap(one.solid, other.solid):
            yield f"the {one.name} collides with the {other.name}"


def printable(name: str, solid: Manifold) -> Iterator[str]:
    if len(solid.decompose()) > 1:
        yield f"{name} would print as loose pieces"
    yield from watertight(name, s.mesh(solid))


def watertight(name: str, mesh: trimesh.Trimesh) -> Iterator[str]:
    """Judged as a slicer would see it, with corners that coincide joined."""
    if not trimesh.Trimesh(mesh.vertices, mesh.faces).is_volume:
        yield f"{name} is not watertight, so it would not print"


def bed_faults(printed: dict[str, Manifold], bed_mm: float) -> Iterator[str]:
    for name, solid in printed.items():
        if (longest_mm := max(s.size_mm(solid))) > bed_mm:
            yield f"{name} is {longest_mm:.0f} mm long, which is more than the printer's bed"


def picture_faults(d: Dimensions, axis: int) -> Iterator[str]:
    reach_mm = d.screen.picture_mm[axis] / 2 + abs(d.screen.picture_offset_mm[axis])
    if reach_mm + MASK_STRIP_MM + 1 > d.screen.size_mm[axis] / 2:
        yield f"the picture is too near the {('left or right', 'top or bottom')[axis]} of the screen for the mask"


def ear_faults(d: Dimensions) -> Iterator[str]:
    if d.screen.holes_mm[0] > d.screen.size_mm[0]:
        yield "the screen's holes are beyond its ends: they must be in ears above and below it"


def ear_length_faults(d: Dimensions) -> Iterator[str]:
    if d.screen.holes_mm[1] < d.screen.size_mm[1] + 2 * LEAST_EAR_MM:
        yield "the screen's holes are too near its glass: they must be in ears above and below it"


def hole_faults(d: Dimensions, button: str) -> Iterator[str]:
    size = getattr(d, button)
    if size.hole_mm > min(size.bezel_mm, size.body_mm) - 1:
        yield f"{button}.hole_mm is too wide for the button's rim and nut to grip"


def hub_faults(hub: Hub) -> Iterator[str]:
    yield from collisions(hub.pieces)
    for what, finger in hub.fingers().items():
        for piece in hub.pieces:
            if piece.kind == "printed" and _overlap(finger, piece.solid):
                yield f"the {piece.name} keeps a finger from {what}"
    if (open_mm2 := sum(slot.area() for _, slot in hub.vents)) < LEAST_VENT_MM2:
        yield f"the vents open {open_mm2:.0f} mm² of the {LEAST_VENT_MM2} needed"


def peg_faults(pod: Pod) -> Iterator[str]:
    if any((s.grown(one, THINNEST_WEB_MM) ^ other).area() for one, other in combinations(pod.slap_holes, 2)):
        yield "the slap button's hole and its pegs' holes are too close"


def plate_faults(pod: Pod) -> Iterator[str]:
    if 2 * pod.ring_mm > LONGEST_SPAN * pod.d.pod.plate_mm:
        yield "the top of the collar would flex under a slap"


def heel_faults(pod: Pod) -> Iterator[str]:
    if pod.flip.at[2] + pod.d.flip.height_mm > pod.button_top_mm - pod.d.slap.travel_mm - HEEL_MM:
        yield "a slapping hand would land on the flip button"


def slide_faults(pod: Pod) -> Iterator[str]:
    """A hard press is so much greater than the pod's weight that only its direction matters, however hard it is."""
    for name, face in (("slap", pod.slap), ("flip", pod.flip)):
        if face.tilt_deg + pod.d.hand.slant_deg > math.degrees(math.atan(pod.d.hand.grip)):
            yield f"a hard {name} would slide the pod"


def tip_faults(pod: Pod, name: str) -> Iterator[str]:
    """The line of a press on the edge of the button's cap must meet the table within the pod's feet."""
    face, size = (pod.slap, pod.d.slap) if name == "slap" else (pod.flip, pod.d.flip)
    slant = math.tan(math.radians(min(face.tilt_deg + pod.d.hand.slant_deg, 85)))
    above_table_mm = face.at[2] + size.height_mm + s.FOOT_MM[1]
    lands = s.disc(s.CAP_SHARE * size.bezel_mm + 2 * above_table_mm * slant, face.at[:2])
    if (lands - CrossSection.batch_hull([s.disc(s.FOOT_MM[0], at) for at in pod.feet])).area():
        yield f"a slanting {name} on the edge of its button would tip the pod"


def pod_faults(pod: Pod) -> Iterator[str]:
    yield from collisions(pod.pieces(1))
    if any((s.disc(s.FOOT_MM[0], at) - pod.floor.project()).area() for at in pod.feet):
        yield "a foot hangs over the edge of the pod's floor"


def batten_faults(pod: Pod) -> Iterator[str]:
    d = pod.d
    if d.batten.length_mm < d.pod.width_mm + d.slap.bezel_mm:
        yield "the batten does not reach across two pods"
    pieces, swept = side_by_side(pod, d.batten.clearance_mm)
    for piece in pieces:
        struck = piece.kind == "cap" and piece.solid.bounding_box()[5] > pod.button_top_mm - 0.01
        if not struck and _overlap(swept, piece.solid):
            yield f"the batten touches the body of the {piece.name}"


def hand_faults(table: Table) -> Iterator[str]:
    gap_mm = table.d.hand.gap_mm
    for one, other in combinations(range(1, table.seats + 1), 2):
        if table.hand(one).min_gap(table.hand(other), gap_mm + 1) < gap_mm:
            yield f"the hands of seats {one} and {other} are too close"


def lead_faults(table: Table) -> Iterator[str]:
    for seat in range(1, table.seats + 1):
        routes = table.lead(seat), replace(table, child_seat=seat).lead(seat)
        length_mm = max(sum(math.dist(*step) for step in pairwise(route)) for route in routes)
        if length_mm > table.d.table.lead_mm:
            yield f"seat {seat}'s lead has {length_mm:.0f} mm to go"


def sight_faults(table: Table, seat: int, eye: str, in_the_way: Manifold) -> Iterator[str]:
    sight = table.sight(table.eye(seat, asdict(table.d.eyes)[eye]), in_the_way)
    if min(sight.cards, sight.panel) < LEAST_VISIBLE:
        seen = f"{sight.cards:.0%} of the cards and {sight.panel:.0%} of a panel"
        yield f"from eyes.{eye}, seat {seat} of {table.seats} may see only {seen}"


def rim_sight_faults(table: Table) -> Iterator[str]:
    """What the hub alone hides."""
    for eye in asdict(table.d.eyes):
        for seat in range(1, table.seats + 1):
            yield from sight_faults(table, seat, eye, table.hub.above_glass)


def adult_sight_faults(table: Table) -> Iterator[str]:
    in_the_way = table.in_the_way()
    for eye in ("leaning_adult_mm", "upright_adult_mm"):
        for seat in range(1, table.seats + 1):
            yield from sight_faults(table, seat, eye, in_the_way)


def child_sight_faults(table: Table) -> Iterator[str]:
    """With a child at each seat in turn, among adults."""
    for seat in range(1, table.seats + 1):
        yield from sight_faults(table, seat, "child_mm", replace(table, child_seat=seat).in_the_way())
