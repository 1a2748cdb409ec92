"""The flat parts: what is cut from each, and where it stands in the box."""

from dataclasses import dataclass, field

from hardware.generator import layout
from hardware.generator.dimensions import Dimensions
from hardware.generator.layout import Box, Side
from hardware.generator.shapes import Circle, Outline, Point, Shape, bounds, corners, mm, moved, slot, turned

M3_HOLE_MM = 3.4
M4_HOLE_MM = 4.4
WALL_TAB_MM = 30
RIB_TAB_MM = 26
CORNER_GAP_MM = 0.2  # at each end of a wall, so that it cannot bind on the next
PORT_HEIGHT_MM = 20

Vector = tuple[float, float, float]


@dataclass(frozen=True)
class Label:
    text: str
    at: Point  # the middle of its baseline
    height_mm: float  # of a capital
    angle_deg: float = 0


@dataclass(frozen=True)
class Place:
    """A panel lies flat at `at`, or stands there with its face towards `facing_deg`."""

    at: Vector
    facing_deg: float | None = None


@dataclass(frozen=True)
class Panel:
    name: str
    sheet_mm: float
    outline: Outline
    holes: list[Shape]
    places: list[Place]
    labels: list[Label] = field(default_factory=list)
    material: str = "plywood"

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        return bounds(self.outline.points())

    @property
    def size_mm(self) -> Point:
        left, bottom, right, top = self.bounds
        return right - left, top - bottom

    def circles(self, use: str) -> list[Circle]:
        return [hole for hole in self.holes if hole.use == use and isinstance(hole, Circle)]


def panels(box: Box) -> list[Panel]:
    return [_top(box), _base(box), *_walls(box), _rib(box), _cover(box)]


def _top(box: Box) -> Panel:
    d = box.dimensions
    holes = [*_fixings(box), Outline(corners(*layout.window_mm(d)), 3, "window")]
    holes += [Circle(at, M3_HOLE_MM, "bolt") for at in layout.cover_bolts(d)]
    holes.append(Circle(box.size.start_at_mm, d.start.hole_mm, "start"))
    labels = [Label("START", moved(box.size.start_at_mm, (0, d.start.bezel_mm / 2 + 6)), 5)]
    for seat, at in box.slaps.items():
        upright_deg = box.facing_deg(seat) + 90
        holes += _slap_holes(d, at, d.slap.hole_mm, upright_deg)
        beside = box.before(seat, d.seat.slap_from_centre_mm + 22, -d.slap.bezel_mm / 2 - 14)
        labels.append(Label(str(seat), beside, 18, upright_deg))
        if seat in box.flips:
            holes.append(Circle(box.flips[seat], d.flip.hole_mm, "flip"))
            above = moved(box.flips[seat], box.before(seat, -d.flip.bezel_mm / 2 - 6))
            labels.append(Label("FLIP", above, 5, upright_deg))
    return Panel("top", d.case.sheet_mm, Outline(box.ring(), 16), holes, [Place((0, 0, box.ceiling_mm))], labels)


def _slap_holes(d: Dimensions, at: Point, hole_mm: float, angle_deg: float) -> list[Shape]:
    pegs = [moved(at, turned((way * d.slap.peg_spacing_mm / 2, 0), angle_deg)) for way in (-1, 1)]
    return [Circle(at, hole_mm, "slap"), *(Circle(peg, d.slap.peg_hole_mm, "peg") for peg in pegs)]


def _base(box: Box) -> Panel:
    d = box.dimensions
    holes = [*_fixings(box), *(Circle(at, M3_HOLE_MM, "bolt") for at in layout.mount_bolts(d))]
    for seat in box.seats:
        for right_mm in _ribs_right_mm(d):
            at = box.before(seat, sum(_rib_span_mm(box)) / 2, right_mm)
            holes.append(_mortise(d, RIB_TAB_MM, at, box.facing_deg(seat)))
    under_pi = layout.pi_mount_at(d)
    holes += [slot(d.case.vent_mm[0], 34, moved(under_pi, (n * 10, 0)), "vent") for n in range(-2, 3)]
    holes += [slot(3, 6, moved(d.speaker.at_mm, at), "tie") for at in corners(d.speaker.size_mm[0] - 6, 44)]
    side = box.port_side
    for way in (-1, 1):  # a tie here takes a pull on the cables, instead of the Pi's sockets
        inside = side.edge_mm - box.wall_inset_mm - 18, -_beside_ribs_mm(d) + way * 7
        holes.append(slot(6, 3, turned(inside, side.facing_deg), "tie", side.facing_deg))
    labels = [
        Label("PI", moved(d.pi.at_mm, (-d.pi.size_mm[0] / 2 + 9, -3)), 6),
        Label("BOARD", moved(d.board.at_mm, (0, -3)), 6),
        Label("SPEAKER", moved(d.speaker.at_mm, (3, 0)), 6, 90),
    ]
    for seat in box.seats:
        labels.append(Label(str(seat), box.before(seat, d.seat.slap_from_centre_mm + 6), 12, box.facing_deg(seat) + 90))
    return Panel("base", d.case.sheet_mm, Outline(box.ring(), 16), holes, [Place((0, 0, 0))], labels)


def _fixings(box: Box) -> list[Shape]:
    """What the top and the base share: slots for the walls' tabs and holes for the posts."""
    d = box.dimensions
    holes: list[Shape] = [Circle(at, M4_HOLE_MM, "post") for at in box.posts]
    for side in box.sides:
        for along_mm in _tabs_mm(box, side):
            at = turned((side.edge_mm - d.case.overhang_mm - d.case.sheet_mm / 2, along_mm), side.facing_deg)
            holes.append(_mortise(d, WALL_TAB_MM, at, side.facing_deg + 90))
    return holes


def _mortise(d: Dimensions, tab_mm: float, at: Point, angle_deg: float) -> Outline:
    return Outline(
        corners(tab_mm + d.case.slot_play_mm, d.case.sheet_mm + d.case.slot_play_mm, at, angle_deg), 0, "tab"
    )


def _tabs_mm(box: Box, side: Side) -> tuple[float, float]:
    along_mm = 0.6 * box.half_length_mm(side, box.wall_inset_mm)
    return -along_mm, along_mm


def _tabbed_edge(from_mm: float, to_mm: float, tabs_mm: tuple[float, ...], tab_mm: float, out_mm: float) -> list[Point]:
    """A bottom edge, left to right."""
    points: list[Point] = [(from_mm, 0)]
    for middle in tabs_mm:
        left, right = middle - tab_mm / 2, middle + tab_mm / 2
        points += [(left, 0), (left, -out_mm), (right, -out_mm), (right, 0)]
    return [*points, (to_mm, 0)]


def _beside_ribs_mm(d: Dimensions) -> float:
    return d.seat.rib_gap_mm / 2 + d.case.sheet_mm + 24


def power_button_at(d: Dimensions) -> Point:
    """On the port wall, seen from outside."""
    return _beside_ribs_mm(d), PORT_HEIGHT_MM


def _walls(box: Box) -> list[Panel]:
    d = box.dimensions
    walls: dict[str, Panel] = {}
    for side in box.sides:
        name = "port-wall" if side == box.port_side else "wall" if side.edge_mm == box.edge_mm else "side-wall"
        half_mm, height_mm = box.half_length_mm(side, box.wall_inset_mm) - CORNER_GAP_MM, d.case.inside_height_mm
        bottom = _tabbed_edge(-half_mm, half_mm, _tabs_mm(box, side), WALL_TAB_MM, d.case.sheet_mm)
        outline = Outline([*bottom, *((-x, height_mm - y) for x, y in bottom)])
        holes: list[Shape] = [slot(*d.case.vent_mm, (n * 12, height_mm / 2), "vent") for n in range(-2, 3)]
        labels = []
        if side == box.port_side:
            holes.append(slot(*d.case.cable_port_mm, (-_beside_ribs_mm(d), PORT_HEIGHT_MM), "cables"))
            if box.pins.power is not None:
                holes.append(Circle(power_button_at(d), d.power.hole_mm, "power"))
                labels.append(Label("POWER", moved(power_button_at(d), (0, d.power.bezel_mm / 2 + 4)), 5))
        place = Place((*turned((side.edge_mm - box.wall_inset_mm, 0), side.facing_deg), box.floor_mm), side.facing_deg)
        walls.setdefault(name, Panel(name, d.case.sheet_mm, outline, holes, [], labels)).places.append(place)
    return sorted(walls.values(), key=lambda wall: wall.name, reverse=True)


def _ribs_right_mm(d: Dimensions) -> tuple[float, float]:
    right_mm = (d.seat.rib_gap_mm + d.case.sheet_mm) / 2
    return -right_mm, right_mm


def _rib_span_mm(box: Box) -> tuple[float, float]:
    seat = box.dimensions.seat
    return seat.slap_from_centre_mm - seat.rib_reach_mm, box.edge_mm - box.wall_inset_mm


def _rib(box: Box) -> Panel:
    """The top rests on a pair of these at each slap button."""
    d = box.dimensions
    inner_mm, outer_mm = _rib_span_mm(box)
    half_mm, height_mm = (outer_mm - inner_mm) / 2, d.case.inside_height_mm
    bottom = _tabbed_edge(-half_mm, half_mm, (0,), RIB_TAB_MM, d.case.sheet_mm)
    places = [
        Place(
            (*box.before(seat, inner_mm + half_mm, right - d.case.sheet_mm / 2), box.floor_mm),
            box.facing_deg(seat) + 90,
        )
        for seat in box.seats
        for right in _ribs_right_mm(d)
    ]
    outline = Outline([*bottom, (half_mm, height_mm), (-half_mm, height_mm)])
    return Panel("rib", d.case.sheet_mm, outline, [Circle((0, 24), 20, "wires")], places)


def _cover(box: Box) -> Panel:
    d = box.dimensions
    outline = Outline(corners(*moved(layout.window_mm(d), (2 * d.cover.overlap_mm,) * 2)), 8)
    holes: list[Shape] = [Circle(at, M3_HOLE_MM, "bolt") for at in layout.cover_bolts(d)]
    place = Place((0, 0, box.top_mm + d.cover.gasket_mm))
    return Panel("cover", d.cover.sheet_mm, outline, holes, [place], material="clear acrylic")


def coupon(d: Dimensions) -> Panel:
    """Every button hole and the tab slot: as designed in the middle column, smaller and larger on either side."""
    pitch_mm = max(d.slap.peg_spacing_mm + 16, d.flip.body_mm, d.slap.body_mm)
    holes: list[Shape] = []
    labels = []
    y = 0.0
    for use, size_mm, step_mm, row_mm in (
        ("tab", d.case.sheet_mm + d.case.slot_play_mm, 0.2, d.case.sheet_mm),
        ("power", d.power.hole_mm, 0.3, d.power.hole_mm),
        ("start", d.start.hole_mm, 0.5, d.start.hole_mm),
        ("flip", d.flip.hole_mm, 0.5, d.flip.hole_mm),
        ("slap", d.slap.hole_mm, 0.5, d.slap.hole_mm),
    ):
        for column in (-1, 0, 1):
            at, cut_mm = (column * pitch_mm, y + 11 + row_mm / 2), size_mm + column * step_mm
            labels.append(Label(f"{use.upper()} {mm(cut_mm)}", (at[0], y + 4), 4))
            if use == "slap":
                holes += _slap_holes(d, at, cut_mm, 0)
            else:
                holes.append(
                    Outline(corners(WALL_TAB_MM, cut_mm, at), 0, use) if use == "tab" else Circle(at, cut_mm, use)
                )
        y += row_mm + 12
    outline = Outline(corners(3 * pitch_mm + 4, y + 8, (0, y / 2 + 3)), 5)
    return Panel("coupon", d.case.sheet_mm, outline, holes, [Place((0, 0, 0))], labels)
