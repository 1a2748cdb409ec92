"""Whether a box can be built and is fair. Each check yields what is wrong, with the mend."""

import math
from collections.abc import Iterator
from itertools import combinations

import trimesh
from shapely import LineString, Point, Polygon

from hardware.generator import layout
from hardware.generator.assembly import Piece, batten
from hardware.generator.layout import Box
from hardware.generator.panels import Panel
from hardware.generator.parts import Item
from hardware.generator.shapes import corners, mm

TOUCHING_MM3 = 0.5  # faces that only meet still overlap by a rounding error
HDMI_PLUG_MM = (22, 12)  # the largest that must pass through the cable port
LONGEST_SPAN_SHEETS = 14  # between ribs, in thicknesses of the top
LEAST_SCREEN_GAP_MM = 1


def _overlap(one: Piece, other: Piece) -> bool:
    a, b = one.bounds, other.bounds
    near = all(a[axis] < b[axis + 3] and b[axis] < a[axis + 3] for axis in range(3))
    return near and (one.solid ^ other.solid).volume() > TOUCHING_MM3


def _top(panels: list[Panel]) -> Panel:
    return next(panel for panel in panels if panel.name == "top")


def room_inside(box: Box) -> Iterator[str]:
    """Sizes from which no solid can be made. The other checks wait for this one."""
    d = box.dimensions
    if layout.tower_height_mm(d) < 20:
        yield "there is no room under the screen. Raise case.inside_height_mm"
    if min(side.edge_mm for side in box.sides) - box.wall_inset_mm < d.screen.size_mm[0] / 2:
        yield "the screen does not fit between the walls. Raise seat.slap_from_centre_mm or box.width_mm"
    if d.seat.slap_from_edge_mm <= box.wall_inset_mm:
        yield "the slap buttons are outside the walls. Raise seat.slap_from_edge_mm"
    if min(*d.pi.holes_mm, *d.board.holes_mm) < 20:
        yield "a board's holes are too close for its mount. Make holes_mm 20 or more"


def collisions(pieces: list[Piece]) -> Iterator[str]:
    for one, other in combinations(pieces, 2):
        if one.name != other.name and _overlap(one, other):
            yield f"the {one.name} collides with the {other.name}. Move or shrink one of them"
    for one, other in combinations((piece for piece in pieces if piece.kind in ("wall", "rib", "printed")), 2):
        if one.name == other.name and _overlap(one, other):
            yield f"one {one.name} collides with another. Move them apart"


def cuts(box: Box, panels: list[Panel]) -> Iterator[str]:
    case = box.dimensions.case
    for panel in panels:
        if any(size > bed for size, bed in zip(sorted(panel.size_mm), sorted(case.bed_mm), strict=True)):
            yield f"the {panel.name} is larger than the cutter's bed. Shrink the box or raise case.bed_mm"
        outline = Polygon(panel.outline.points())
        holes = [(hole.use, Polygon(hole.points())) for hole in panel.holes]
        for use, hole in holes:
            if not outline.contains(hole) or outline.exterior.distance(hole) < case.thinnest_web_mm:
                yield f"a {use} hole is too near the edge of the {panel.name}. Move it inwards"
        for (use, hole), (other_use, other) in combinations(holes, 2):
            if hole.distance(other) < case.thinnest_web_mm:
                yield f"a {use} hole and a {other_use} hole in the {panel.name} are too close. Move them apart"


def holes_and_parts(box: Box, panels: list[Panel], items: list[Item]) -> Iterator[str]:
    wired = {
        "slap": len(box.pins.seats),
        "flip": sum(seat.flip is not None for seat in box.pins.seats),
        "start": int(box.pins.start is not None),
        "power": int(box.pins.power is not None),
    }
    for use, count in wired.items():
        holes = sum(len(panel.circles(use)) * len(panel.places) for panel in panels)
        bought = sum(item.quantity for item in items if item.name == f"{use.capitalize()} button")
        if not count == holes == bought:
            yield f"{count} {use} buttons are wired, {holes} have holes and {bought} are listed. Make them agree"


def equal_reach(panels: list[Panel]) -> Iterator[str]:
    """Measured on the top as it is cut: from each slap hole out to its player's edge, and in to the screen."""
    top = _top(panels)
    edge = Polygon(top.outline.points()).exterior
    to_edge, to_screen = [], []
    for hole in top.circles("slap"):
        outwards = LineString([hole.at, (hole.at[0] * 100, hole.at[1] * 100)])
        to_edge.append(Point(hole.at).distance(outwards.intersection(edge)))
        to_screen.append(math.hypot(*hole.at))
    for where, reaches in (("their players", to_edge), ("the screen", to_screen)):
        if max(reaches) - min(reaches) > 0.1:
            yield f"slap buttons are {mm(min(reaches))} to {mm(max(reaches))} mm from {where}. Make them equal"


def room_for_hands(box: Box) -> Iterator[str]:
    d = box.dimensions
    half_mm = d.hand.width_mm / 2
    knuckles_mm = d.seat.slap_from_centre_mm - d.hand.fingertips_mm + half_mm
    arms = {seat: LineString([box.before(seat, knuckles_mm), box.before(seat, 2 * box.edge_mm)]) for seat in box.seats}
    for one, other in combinations(box.seats, 2):
        if arms[one].distance(arms[other]) < d.hand.width_mm + d.hand.gap_mm:
            yield f"the hands of seats {one} and {other} are too close. Raise seat.slap_from_centre_mm"
    others = [(Point(at), d.flip.bezel_mm / 2, "a flip button", "seat.flip_to_right_mm") for at in box.flips.values()]
    others.append((Point(box.size.start_at_mm), d.start.bezel_mm / 2, "the start button", "box.start_at_mm"))
    for seat, arm in arms.items():
        if arm.distance(Polygon(corners(*layout.window_mm(d)))) < half_mm:
            yield f"seat {seat}'s hand lands over the screen. Raise seat.slap_from_centre_mm"
        for at, radius_mm, name, key in others:
            if arm.distance(at) < half_mm + radius_mm:
                yield f"seat {seat}'s hand lands on {name}. Change {key}"


def slaps_spare_the_screen(box: Box, pieces: list[Piece]) -> Iterator[str]:
    d = box.dimensions
    screen = next(piece.solid for piece in pieces if piece.kind == "screen")
    for piece in pieces:
        struck = piece.on_top or piece.kind in ("wall", "rib")
        if struck and screen.min_gap(piece.solid, LEAST_SCREEN_GAP_MM) < LEAST_SCREEN_GAP_MM - 0.01:
            yield f"the {piece.name} would pass slaps to the screen. Raise screen.gap_mm, or move it away"
    if d.seat.rib_gap_mm > LONGEST_SPAN_SHEETS * d.case.sheet_mm:
        yield "the top would flex under a slap. Lower seat.rib_gap_mm or use a thicker sheet"


def air_and_cables(box: Box, panels: list[Panel]) -> Iterator[str]:
    case = box.dimensions.case
    open_mm2 = sum(
        Polygon(hole.points()).area * len(panel.places)
        for panel in panels
        for hole in panel.holes
        if hole.use == "vent"
    )
    if open_mm2 < case.least_vent_mm2:
        yield f"the vents open {open_mm2:.0f} mm² of the {case.least_vent_mm2:.0f} needed. Raise case.vent_mm"
    if any(port < plug for port, plug in zip(case.cable_port_mm, HDMI_PLUG_MM, strict=True)):
        yield "an HDMI plug would not pass through the cable port. Raise case.cable_port_mm"


def batten_is_clear(box: Box, pieces: list[Piece]) -> Iterator[str]:
    d = box.dimensions
    for seats in box.neighbours:
        pair = f"seats {seats[0]} and {seats[1]}"
        if box.size.batten_mm < math.dist(*(box.slaps[seat] for seat in seats)) + d.slap.bezel_mm / 2:
            yield f"the batten does not reach across {pair}. Raise box.batten_mm"
        swept = Piece("batten", "room", batten(box, seats, d.batten.clearance_mm))
        for piece in pieces:
            if not (piece.kind == "slap" and piece.seat in seats) and _overlap(swept, piece):
                yield f"the batten on {pair} touches the {piece.name}. Lower that, or use taller slap buttons"


def watertight(name: str, mesh: trimesh.Trimesh) -> Iterator[str]:
    """Judged as a slicer would see it, with corners that coincide joined."""
    joined = trimesh.Trimesh(mesh.vertices, mesh.faces)
    if not joined.is_volume:
        yield f"the {name} is not watertight, so it would not print. Check the sizes that it is made from"


def box_faults(box: Box, panels: list[Panel], pieces: list[Piece], items: list[Item]) -> list[str]:
    return [
        *collisions(pieces),
        *cuts(box, panels),
        *holes_and_parts(box, panels, items),
        *equal_reach(panels),
        *room_for_hands(box),
        *slaps_spare_the_screen(box, pieces),
        *air_and_cables(box, panels),
        *batten_is_clear(box, pieces),
    ]
