"""Where everything stands in one box. The origin is under the middle of the picture, on the underside of the base."""

import math
from dataclasses import dataclass, replace

from hardware.generator.dimensions import BoxSize, Dimensions
from hardware.generator.shapes import Point, corners, moved, turned
from ratscrew.devices.pinmap import PinMap

# The way from the screen to each seat, as the display's table layout has them: 0 is right and 90 is top.
SEATS_DEG = {2: (270, 90), 4: (270, 180, 90, 0), 6: (300, 240, 180, 120, 60, 0)}
POST_INSET_MM = 11
TOWER_BOLTS_MM = 26


@dataclass(frozen=True)
class Side:
    facing_deg: float
    edge_mm: float  # from the centre to the edge of the top


@dataclass(frozen=True)
class Box:
    dimensions: Dimensions
    size: BoxSize
    pins: PinMap  # with just this box's seats

    @property
    def seats(self) -> range:
        return range(1, self.size.seats + 1)

    def facing_deg(self, seat: int) -> float:
        return SEATS_DEG[self.size.seats][seat - 1]

    def before(self, seat: int, out_mm: float, right_mm: float = 0) -> Point:
        """A place out from the centre towards a player, and to that player's right."""
        return turned((out_mm, right_mm), self.facing_deg(seat))

    @property
    def slaps(self) -> dict[int, Point]:
        return {seat: self.before(seat, self.dimensions.seat.slap_from_centre_mm) for seat in self.seats}

    @property
    def flips(self) -> dict[int, Point]:
        place = self.dimensions.seat.flip_from_centre_mm, self.dimensions.seat.flip_to_right_mm
        return {seat: self.before(seat, *place) for seat in self.seats if self.pins.seats[seat - 1].flip is not None}

    @property
    def neighbours(self) -> list[tuple[int, int]]:
        return [(1, 2)] if self.size.seats == 2 else [(seat, seat % self.size.seats + 1) for seat in self.seats]

    @property
    def edge_mm(self) -> float:
        return self.dimensions.seat.slap_from_centre_mm + self.dimensions.seat.slap_from_edge_mm

    @property
    def wall_inset_mm(self) -> float:
        """From the edge of the top to the inner face of a wall."""
        return self.dimensions.case.overhang_mm + self.dimensions.case.sheet_mm

    @property
    def sides(self) -> list[Side]:
        """Anticlockwise."""
        sides = [Side(self.facing_deg(seat), self.edge_mm) for seat in self.seats]
        if self.size.seats == 2:
            sides += [Side(facing, (self.size.width_mm or 2 * self.edge_mm) / 2) for facing in (0, 180)]
        return sorted(sides, key=lambda side: side.facing_deg)

    @property
    def port_side(self) -> Side:
        """The wall with the cable port and the power button: the first past the Pi's power socket."""
        return self.sides[0 if self.size.seats == 2 else 1]

    def half_length_mm(self, side: Side, inset_mm: float) -> float:
        sides = self.sides
        following = sides[(sides.index(side) + 1) % len(sides)]
        turn = math.radians(following.facing_deg - side.facing_deg)
        return (following.edge_mm - inset_mm - (side.edge_mm - inset_mm) * math.cos(turn)) / math.sin(turn)

    def ring(self, inset_mm: float = 0) -> list[Point]:
        """The corners of the box, that far in from its edge."""
        return [turned((s.edge_mm - inset_mm, self.half_length_mm(s, inset_mm)), s.facing_deg) for s in self.sides]

    @property
    def posts(self) -> list[Point]:
        return self.ring(self.wall_inset_mm + POST_INSET_MM)

    @property
    def feet(self) -> list[Point]:
        """One under each slap, so that the blow goes straight down, and one in each corner against rocking."""
        return [*self.slaps.values(), *self.ring(self.wall_inset_mm + POST_INSET_MM + 20)]

    @property
    def floor_mm(self) -> float:
        return self.dimensions.case.sheet_mm

    @property
    def ceiling_mm(self) -> float:
        return self.floor_mm + self.dimensions.case.inside_height_mm

    @property
    def top_mm(self) -> float:
        return self.ceiling_mm + self.dimensions.case.sheet_mm


def boxes(dimensions: Dimensions, pins: PinMap) -> list[Box]:
    """Each box that the pin map has enough seats for."""
    sizes = [size for size in dimensions.box if size.seats <= len(pins.seats)]
    return [Box(dimensions, size, replace(pins, seats=pins.seats[: size.seats])) for size in sizes]


def screen_at(d: Dimensions) -> Point:
    return -d.screen.picture_offset_mm[0], -d.screen.picture_offset_mm[1]


def towers_at(d: Dimensions) -> list[Point]:
    return corners(*d.screen.holes_mm, screen_at(d))


def tower_height_mm(d: Dimensions) -> float:
    return d.case.inside_height_mm - d.screen.gap_mm - d.screen.size_mm[2]


def window_mm(d: Dimensions) -> Point:
    return moved(d.screen.picture_mm, (2 * d.screen.window_margin_mm,) * 2)


def cover_bolts(d: Dimensions) -> list[Point]:
    return corners(*moved(window_mm(d), (d.cover.overlap_mm,) * 2))


def pi_mount_at(d: Dimensions) -> Point:
    return moved(d.pi.at_mm, ((d.pi.size_mm[0] - d.pi.holes_mm[0]) / 2 - d.pi.hole_inset_mm, 0))


def mount_bolts(d: Dimensions) -> list[Point]:
    """Where the printed mounts are bolted to the base."""
    bolts = [moved(tower, (0, way * TOWER_BOLTS_MM / 2)) for tower in towers_at(d) for way in (-1, 1)]
    for at, board in ((pi_mount_at(d), d.pi), (d.board.at_mm, d.board)):
        bolts += [moved(at, (way * board.holes_mm[0] / 2, 0)) for way in (-1, 1)]
    return bolts
