"""Solid shapes that the hub and the pods are made from."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import numpy as np
import trimesh
from manifold3d import CrossSection, JoinType, Manifold, OpType
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath

from hardware.generator.dimensions import ButtonSizes
from hardware.generator.shapes import Point, Vector, turned
from hardware.generator.style import BLACK, FONTS, SEAT_MARKS

FOOT_MM = (12.7, 3.5)
CAP_SHARE = 0.84  # of the width of a button's rim
M3_HOLE_MM, M3_PILOT_MM, M2_5_PILOT_MM = 3.4, 2.6, 2.2  # screws cut their own threads in a pilot hole
PLAY_MM = 0.3  # between two parts that fit together
ENGRAVED_MM = 0.6


@dataclass(frozen=True)
class Piece:
    """One thing in its place. "room" is space kept free, and "paint" is only for pictures."""

    name: str
    solid: Manifold
    colour: str = BLACK
    kind: Literal["printed", "bought", "cap", "room", "paint"] = "bought"
    on_shell: bool = False  # comes away when the shell is lifted

    def shifted(self, by: Vector, turn_deg: float = 0) -> "Piece":
        return replace(self, solid=self.solid.rotate((0, 0, turn_deg)).translate(by))


@dataclass(frozen=True)
class Face:
    """A place on the outside of a shell. Things are drawn for it with the surface at height 0 and the outside up."""

    at: Vector
    tilt_deg: float = 0  # from facing up, towards the front
    turn_deg: float = 0

    def put(self, solid: Manifold) -> Manifold:
        return solid.rotate((self.tilt_deg, 0, self.turn_deg)).translate(self.at)

    def engraving(self, shape: CrossSection) -> Manifold:
        return self.put(slab(shape, -ENGRAVED_MM, 0.1))


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def slab(shape: CrossSection, from_mm: float, to_mm: float) -> Manifold:
    return shape.extrude(abs(to_mm - from_mm)).translate((0, 0, min(from_mm, to_mm)))


def disc(diameter_mm: float, at: Point = (0, 0), sides: int = 32) -> CrossSection:
    return CrossSection.circle(diameter_mm / 2, sides).translate(at)


def rod(diameter_mm: float, from_mm: float, to_mm: float, at: Point = (0, 0), sides: int = 32) -> Manifold:
    return slab(disc(diameter_mm, at, sides), from_mm, to_mm)


def grown(shape: CrossSection, by_mm: float) -> CrossSection:
    return shape.offset(by_mm, JoinType.Round, 2, 40)


def rectangle(width_mm: float, depth_mm: float, at: Point = (0, 0), radius_mm: float = 0) -> CrossSection:
    inner = CrossSection.square((width_mm - 2 * radius_mm, depth_mm - 2 * radius_mm), True).translate(at)
    return grown(inner, radius_mm) if radius_mm else inner


def block(width_mm: float, depth_mm: float, from_mm: float, to_mm: float, at: Point = (0, 0)) -> Manifold:
    return slab(rectangle(width_mm, depth_mm, at), from_mm, to_mm)


def between(xs: Point, ys: Point, zs: Point) -> Manifold:
    """A block, given by where it starts and ends on each axis."""
    return block(abs(xs[1] - xs[0]), abs(ys[1] - ys[0]), *zs, (sum(xs) / 2, sum(ys) / 2))


def loft(*layers: tuple[CrossSection, float]) -> Manifold:
    """The convex solid through outlines at their heights."""
    return Manifold.hull_points([(x, y, z) for shape, z in layers for ring in shape.to_polygons() for x, y in ring])


def lettering(text: str, height_mm: float, at: Point = (0, 0)) -> CrossSection:
    path = TextPath((0, 0), text, size=20, prop=FontProperties(fname=FONTS["title"]))
    shape = CrossSection([np.asarray(ring)[::-1].copy() for ring in path.to_polygons()])
    left, low, right, high = shape.bounds()
    return shape.translate((-(left + right) / 2, -(low + high) / 2)).scale((height_mm / 14,) * 2).translate(at)


def seat_mark(seat: int) -> CrossSection:
    """The seat's shape, about 100 across, with its corners rounded."""
    shape = {
        "disc": disc(92, sides=96),
        "pyramid": CrossSection([[turned((0, 62), 120 * n) for n in range(3)]]),
        "square": rectangle(82, 82),
        "star": CrossSection([[turned((0, 29 if n % 2 else 58), 36 * n) for n in range(10)]]),
        "moon": disc(99, sides=96) - disc(78, (17, 17), 96),
        "plus": rectangle(98, 36) + rectangle(36, 98),
    }[SEAT_MARKS[seat - 1]]
    return grown(grown(shape, -4), 4)


def button(name: str, size: ButtonSizes, face: Face, panel_mm: float, colour: str) -> list[Piece]:
    """A flat-topped button in a panel, as two pieces: its housing and its cap."""

    def rounded(diameter_mm: float, from_mm: float, to_mm: float) -> Manifold:
        layers = (1, 0), (1, 0.7), (0.94, 1)
        return loft(*((disc(diameter_mm * wide, sides=64), from_mm + (to_mm - from_mm) * up) for wide, up in layers))

    housing = rounded(size.bezel_mm, 0, size.bezel_height_mm) + rod(size.hole_mm - 0.4, -panel_mm, 0)
    housing += rod(size.body_mm, -size.depth_mm, -panel_mm - 0.01)
    cap = rounded(CAP_SHARE * size.bezel_mm, size.bezel_height_mm, max(size.height_mm, size.bezel_height_mm + 0.1))
    return [Piece(name, face.put(housing), on_shell=True), Piece(name, face.put(cap), colour, "cap", True)]


def lead(route: list[Vector], diameter_mm: float) -> Manifold:
    """A round lead along a route, with its corners eased."""
    points = np.array(route)
    for _ in range(3):  # each pass cuts the corners
        cut = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], 1)
        points = np.vstack([points[0], cut.reshape(-1, 3), points[-1]])
    ball = Manifold.sphere(diameter_mm / 2, 12)
    return union(Manifold.batch_hull([ball.translate(at) for at in two]) for two in pairwise(points))


def underneath(feet: list[Point], screws: list[Point]) -> list[Piece]:
    heads = union(rod(5.7, -2.4, 0, at, 12) for at in screws)
    return [Piece("feet", union(rod(FOOT_MM[0], -FOOT_MM[1], 0, at) for at in feet)), Piece("screw heads", heads)]


def on_bed(solid: Manifold, face_down: bool = False) -> Manifold:
    solid = solid.rotate((0, 180 * face_down, 0))
    left, front, low, right, back, _ = solid.bounding_box()
    return solid.translate((-(left + right) / 2, -(front + back) / 2, -low))


def size_mm(solid: Manifold) -> Vector:
    left, front, low, right, back, high = solid.bounding_box()
    return right - left, back - front, high - low


def mesh(solid: Manifold) -> trimesh.Trimesh:
    made = solid.to_mesh()
    return trimesh.Trimesh(np.array(made.vert_properties[:, :3]), np.array(made.tri_verts), process=False)
