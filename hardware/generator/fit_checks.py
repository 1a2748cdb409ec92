"""Whether the hub and pods can be built, and are fair. Each check yields what is wrong, with the mend."""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise

import trimesh
from manifold3d import CrossSection, Manifold
from msgspec.structs import asdict

from hardware.generator import solids as s
from hardware.generator.hub import Hub
from hardware.generator.pod import Pod
from hardware.generator.solids import Piece
from hardware.generator.table_layout import Table, side_by_side

TOUCHING_MM3 = 0.5  # faces that only meet still overlap by a rounding error
HDMI_PLUG_MM = (22, 12)  # the largest that must pass through the cable port
LONGEST_SPAN_DECKS = 14  # between ribs, in thicknesses of the deck
LEAST_VISIBLE = 0.95
FURTHER = "Raise table.slap_from_centre_mm"


def _overlap(one: Manifold, other: Manifold) -> bool:
    a, b = one.bounding_box(), other.bounding_box()
    near = all(a[axis] < b[axis + 3] and b[axis] < a[axis + 3] for axis in range(3))
    return near and (one ^ other).volume() > TOUCHING_MM3


def collisions(pieces: list[Piece]) -> Iterator[str]:
    for one, other in combinations((piece for piece in pieces if piece.kind != "paint"), 2):
        if one.name != other.name and _overlap(one.solid, other.solid):
            yield f"the {one.name} collides with the {other.name}. Move or shrink one of them"


def printable(name: str, solid: Manifold, bed_mm: float) -> Iterator[str]:
    if (longest_mm := max(s.size_mm(solid))) > bed_mm:
        yield f"{name} is {longest_mm:.0f} mm long, which is more than the bed. Shrink it or raise printing.bed_mm"
    if len(solid.decompose()) > 1:
        yield f"{name} would print as loose pieces. Shrink its holes"
    yield from watertight(name, s.mesh(solid))


def watertight(name: str, mesh: trimesh.Trimesh) -> Iterator[str]:
    """Judged as a slicer would see it, with corners that coincide joined."""
    if not trimesh.Trimesh(mesh.vertices, mesh.faces).is_volume:
        yield f"{name} is not watertight, so it would not print. Check the sizes that it is made from"


def hub_faults(hub: Hub) -> Iterator[str]:
    d = hub.d
    yield from collisions(hub.pieces)
    for what, finger in hub.fingers().items():
        for piece in hub.pieces:
            if piece.kind == "printed" and _overlap(finger, piece.solid):
                yield f"the {piece.name} keeps a finger from {what}. Widen its opening"
    if (open_mm2 := sum(slot.area() for _, slot in hub.vents)) < d.hub.least_vent_mm2:
        yield f"the vents open {open_mm2:.0f} mm² of the {d.hub.least_vent_mm2:.0f} needed. Raise hub.vent_mm"
    if any(port < plug for port, plug in zip(d.hub.cable_port_mm, HDMI_PLUG_MM, strict=True)):
        yield "an HDMI plug would not pass through the cable port. Raise hub.cable_port_mm"
    for glass, picture, offset in zip(d.screen.size_mm, d.screen.picture_mm, d.screen.picture_offset_mm, strict=False):
        if picture / 2 + abs(offset) + d.screen.window_margin_mm > glass / 2:
            yield "the window is wider than the screen's glass. Lower screen.window_margin_mm"


def pod_faults(pod: Pod) -> Iterator[str]:
    d = pod.d
    yield from collisions(pod.pieces(1))
    for one, other in combinations(pod.slap_holes, 2):
        if (s.grown(one, d.printing.thinnest_web_mm) ^ other).area():
            yield "the slap button's hole and its pegs' holes are too close. Raise slap.peg_spacing_mm"
    if d.pod.rib_gap_mm > LONGEST_SPAN_DECKS * d.pod.deck_mm:
        yield "the deck would flex under a slap. Lower pod.rib_gap_mm or raise pod.deck_mm"
    if any((s.disc(s.FOOT_MM[0], at) - pod.floor.project()).area() for at in pod.feet):
        yield "a foot hangs over the edge of the pod's floor. Lower printing.wall_mm"
    if pod.flip.at[2] + d.flip.height_mm + d.flip.bezel_mm / 2 > pod.button_top_mm - d.slap.travel_mm:
        yield "a slapping hand would land on the flip button. Use a lower one"
    # A blow is so much greater than the pod's weight that only its line matters, however hard it is.
    slant = math.tan(math.radians(d.hand.slant_deg))
    if slant > d.hand.grip:
        yield "a slanting slap would slide the pod. Use feet with more grip"
    rim_mm = pod.button_top_mm - d.slap.height_mm + d.slap.bezel_height_mm + s.FOOT_MM[1]
    lands = s.disc(2 * (0.42 * d.slap.bezel_mm + rim_mm * slant))
    if (lands - CrossSection.batch_hull([s.disc(s.FOOT_MM[0], at) for at in pod.feet])).area():
        yield "a slanting slap on the button's rim would tip the pod. Raise pod.width_mm"


def batten_faults(pod: Pod) -> Iterator[str]:
    d = pod.d
    if d.batten.length_mm < d.pod.width_mm + d.slap.bezel_mm:
        yield "the batten does not reach across two pods. Raise batten.length_mm"
    pieces, swept = side_by_side(pod, d.batten.clearance_mm)
    for piece in pieces:
        struck = piece.kind == "cap" and piece.solid.bounding_box()[5] > pod.button_top_mm - 0.01
        if not struck and _overlap(swept, piece.solid):
            yield f"the batten touches the body of the {piece.name}. Use taller slap buttons"


def table_faults(table: Table) -> Iterator[str]:
    d, seats = table.d, range(1, table.seats + 1)
    for one, other in combinations(seats, 2):
        if table.hand(one).min_gap(table.hand(other), d.hand.gap_mm + 1) < d.hand.gap_mm:
            yield f"the hands of seats {one} and {other} are too close. {FURTHER}"
    for seat in seats:
        if (length_mm := sum(math.dist(*step) for step in pairwise(table.lead(seat)))) > d.table.lead_mm:
            yield f"seat {seat}'s lead has {length_mm:.0f} mm to go. Raise table.lead_mm"
    yield from sight_faults(table, table.in_the_way())


def sight_faults(table: Table, in_the_way: Manifold) -> Iterator[str]:
    for key, eye_mm in asdict(table.d.eyes).items():
        for seat in range(1, table.seats + 1):
            sight = table.sight(table.eye(seat, eye_mm), in_the_way)
            if min(sight.cards, sight.panel) < LEAST_VISIBLE:
                mend = f"{FURTHER} or screen.window_margin_mm"
                seen = f"{sight.cards:.0%} of the cards and {sight.panel:.0%} of a panel"
                yield f"from eyes.{key}, seat {seat} of {table.seats} may see only {seen}. {mend}"
