"""Solid shapes, and the parts to print. Each prints as it lies, with no supports."""

from collections.abc import Iterable

import numpy as np
import trimesh
from manifold3d import CrossSection, Manifold, OpType

from hardware.generator import layout
from hardware.generator.dimensions import Board, Dimensions
from hardware.generator.panels import M3_HOLE_MM, Panel, Place, coupon
from hardware.generator.shapes import Point, Shape, corners, slot

PLATE_MM = 3  # of a mount, where a bolt goes through it
BOSS_MM = 10  # lifts a board clear of the nuts below it


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def rod(diameter_mm: float, from_mm: float, to_mm: float, at: Point = (0, 0), sides: int = 32) -> Manifold:
    rod = Manifold.cylinder(abs(to_mm - from_mm), diameter_mm / 2, diameter_mm / 2, sides)
    return rod.translate((*at, min(from_mm, to_mm)))


def block(width_mm: float, depth_mm: float, from_mm: float, to_mm: float, at: Point = (0, 0)) -> Manifold:
    cube = Manifold.cube((width_mm, depth_mm, to_mm - from_mm))
    return cube.translate((at[0] - width_mm / 2, at[1] - depth_mm / 2, from_mm))


def extruded(shape: Shape, height_mm: float) -> Manifold:
    return CrossSection([shape.points()]).extrude(height_mm)


def sheet(panel: Panel) -> Manifold:
    return extruded(panel.outline, panel.sheet_mm) - union(extruded(hole, panel.sheet_mm) for hole in panel.holes)


def placed(solid: Manifold, place: Place) -> Manifold:
    if place.facing_deg is not None:
        solid = solid.rotate((90, 0, place.facing_deg + 90))
    return solid.translate(place.at)


def mesh(solid: Manifold) -> trimesh.Trimesh:
    made = solid.to_mesh()
    return trimesh.Trimesh(np.array(made.vert_properties[:, :3]), np.array(made.tri_verts), process=False)


def screen_tower(d: Dimensions) -> Manifold:
    """Four stand on the base and hold the screen by its ears, so that it touches nothing that is slapped."""
    height_mm = layout.tower_height_mm(d)
    foot = extruded(slot(14, layout.TOWER_BOLTS_MM + 12, (0, 0), "foot"), PLATE_MM)
    column = Manifold.cylinder(height_mm, 6.5, 4, 32)
    bolts = [rod(M3_HOLE_MM, 0, PLATE_MM, (0, way * layout.TOWER_BOLTS_MM / 2)) for way in (-1, 1)]
    return foot + column - union([*bolts, rod(2.6, height_mm - 12, height_mm)])


def board_mount(board: Board) -> Manifold:
    """An open frame with a boss under each of the board's holes, for M2.5 screws that cut their own thread."""
    width_mm, depth_mm = board.holes_mm
    frame = block(width_mm + 8, depth_mm + 8, 0, PLATE_MM) - block(width_mm - 8, depth_mm - 8, 0, PLATE_MM)
    bosses = union(rod(6, 0, BOSS_MM, at) for at in corners(*board.holes_mm))
    pilots = [rod(2.2, 1, BOSS_MM, at) for at in corners(*board.holes_mm)]
    bolts = [rod(M3_HOLE_MM, 0, PLATE_MM, (way * width_mm / 2, 0)) for way in (-1, 1)]
    return frame + bosses - union([*pilots, *bolts])


def sensor_hood() -> Manifold:
    """Holds a 5 mm phototransistor face down on the cover, and keeps the room's light from it."""
    return Manifold.cylinder(14, 13, 5, 48) - rod(5.2, 0, 14)


def printed(d: Dimensions) -> dict[str, Manifold]:
    return {
        "screen-tower": screen_tower(d),
        "pi-mount": board_mount(d.pi),
        "board-mount": board_mount(d.board),
        "sensor-hood": sensor_hood(),
        "coupon": sheet(coupon(d)),
    }
