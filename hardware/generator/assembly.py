"""The whole box in three dimensions, with every part in its place: for the checks and for the pictures."""

import math
from dataclasses import dataclass
from functools import cached_property

from manifold3d import Manifold

from hardware.generator import layout, solids
from hardware.generator.dimensions import Button, Dimensions
from hardware.generator.layout import Box
from hardware.generator.panels import Panel, power_button_at
from hardware.generator.shapes import moved
from hardware.generator.solids import BOSS_MM, PLATE_MM, block, placed, rod, union

FOOT_MM = (20, 8)
BOLT_LENGTHS_MM = (8, 10, 12, 16, 20, 25, 30, 40)


@dataclass(frozen=True)
class Piece:
    name: str
    kind: str  # what it is made of or for; "room" is space kept free for plugs and wires
    solid: Manifold
    seat: int = 0
    on_top: bool = False  # comes away when the top is lifted

    @cached_property
    def bounds(self) -> tuple[float, ...]:
        return tuple(self.solid.bounding_box())


def bolt_mm(through_mm: float) -> float:
    """The shortest common bolt that passes through that much and fills a nut."""
    return next((length for length in BOLT_LENGTHS_MM if length >= through_mm + 3), math.ceil(through_mm + 3))


def cover_bolt_mm(d: Dimensions) -> float:
    return bolt_mm(d.cover.sheet_mm + d.cover.gasket_mm + d.case.sheet_mm)


def assemble(box: Box, panels: list[Panel]) -> list[Piece]:
    pieces = []
    for panel in panels:
        flat = solids.sheet(panel)
        kind = panel.name if panel.name in ("top", "base", "rib", "cover") else "wall"
        pieces += [Piece(panel.name, kind, placed(flat, at), on_top=kind in ("top", "cover")) for at in panel.places]
    return [*pieces, *_buttons(box, panels), *_screen(box), *_electronics(box), *_fixings(box)]


def _button(d: Dimensions, button: Button) -> tuple[Manifold, Manifold]:
    """Its housing and its cap, with the face of the panel at height 0."""
    housing = rod(button.bezel_mm, 0, button.bezel_height_mm, sides=64) + rod(button.hole_mm - 0.4, -d.case.sheet_mm, 0)
    housing += rod(button.body_mm, -button.depth_mm, -d.case.sheet_mm)
    rise_mm = max(button.height_mm - button.bezel_height_mm, 0.1)
    dome = (
        Manifold.sphere(1, 8 * min(round(button.bezel_mm / 6 + 2), 12))
        .trim_by_plane((0, 0, 1), 0)
        .scale((0.43 * button.bezel_mm,) * 2 + (rise_mm,))
    )
    return housing, dome.translate((0, 0, button.bezel_height_mm))


def _buttons(box: Box, panels: list[Panel]) -> list[Piece]:
    d = box.dimensions
    pieces = []
    for use, button, places in (
        ("slap", d.slap, box.slaps),
        ("flip", d.flip, box.flips),
        ("start", d.start, {0: box.size.start_at_mm}),
    ):
        housing, cap = _button(d, button)
        for seat, at in places.items():
            name = f"seat {seat} {use} button" if seat else f"{use} button"
            pieces.append(Piece(name, "housing", housing.translate((*at, box.top_mm)), seat, True))
            pieces.append(Piece(name, use, cap.translate((*at, box.top_mm)), seat, True))
    if box.pins.power is not None:
        wall = next(panel for panel in panels if panel.name == "port-wall")
        power = union(_button(d, d.power)).translate((*power_button_at(d), d.case.sheet_mm))
        pieces.append(Piece("power button", "metal", placed(power, wall.places[0])))
    return pieces


def _screen(box: Box) -> list[Piece]:
    d = box.dimensions
    width_mm, depth_mm, thick_mm = d.screen.size_mm
    at, back_mm = layout.screen_at(d), box.floor_mm + layout.tower_height_mm(d)
    ears = union(rod(9, back_mm, back_mm + 1.6, tower) for tower in layout.towers_at(d))
    screen = block(width_mm, depth_mm, back_mm, back_mm + thick_mm, at) + ears
    screen += block(0.85 * width_mm, 0.85 * depth_mm, back_mm - d.screen.back_mm, back_mm, at)
    beside = moved(at, ((width_mm + d.screen.plugs_mm) / 2, 0))
    plugs = block(d.screen.plugs_mm, 0.8 * depth_mm, back_mm - d.screen.back_mm - 4, back_mm + 2, beside)
    tower = solids.screen_tower(d)
    towers = [Piece("screen tower", "printed", tower.translate((*at, box.floor_mm))) for at in layout.towers_at(d)]
    return [Piece("screen", "screen", screen), Piece("screen's plugs", "room", plugs), *towers]


def _electronics(box: Box) -> list[Piece]:
    d = box.dimensions
    level_mm = box.floor_mm + BOSS_MM
    pieces = []
    for name, board, mount_at in (("Pi", d.pi, layout.pi_mount_at(d)), ("board", d.board, d.board.at_mm)):
        width_mm, depth_mm, height_mm = board.size_mm
        pieces += [
            Piece(f"{name} mount", "printed", solids.board_mount(board).translate((*mount_at, box.floor_mm))),
            Piece(name, name.lower(), block(width_mm, depth_mm, level_mm, level_mm + 1.6, board.at_mm)),
            Piece(name, "room", block(width_mm, depth_mm, level_mm, level_mm + height_mm, board.at_mm)),
        ]
    width_mm, depth_mm, _ = d.pi.size_mm
    reach_mm = d.pi.plugs_mm
    usb = block(reach_mm, depth_mm, level_mm, level_mm + 18, moved(d.pi.at_mm, (-(width_mm + reach_mm) / 2, 0)))
    leads = block(55, reach_mm, level_mm - 2, level_mm + 10, moved(d.pi.at_mm, (12, (depth_mm + reach_mm) / 2)))
    speaker = block(*d.speaker.size_mm[:2], box.floor_mm, box.floor_mm + d.speaker.size_mm[2], d.speaker.at_mm)
    return [*pieces, Piece("Pi's plugs", "room", usb + leads), Piece("speaker", "housing", speaker)]


def _bolt(through_mm: float, length_mm: float) -> Manifold:
    """An M3 with its nut, pointing down from height 0."""
    return rod(5.7, 0, 2, sides=16) + rod(3, -length_mm, 0, sides=8) + rod(6.3, -through_mm - 2.4, -through_mm, sides=6)


def _fixings(box: Box) -> list[Piece]:
    d = box.dimensions
    pieces = []
    for at in box.posts:
        post = rod(8, box.floor_mm, box.ceiling_mm, at, 6) + rod(7.6, -2.2, 0, at, 16)
        head = rod(7.6, box.top_mm, box.top_mm + 2.2, at, 16)
        pieces += [Piece("corner post", "brass", post), Piece("top screw", "metal", head, on_top=True)]
    cover_mm = d.cover.gasket_mm + d.cover.sheet_mm
    down = _bolt(cover_mm + d.case.sheet_mm, cover_bolt_mm(d))
    for at in layout.cover_bolts(d):
        pieces.append(Piece("cover bolt", "metal", down.translate((*at, box.top_mm + cover_mm)), on_top=True))
    up = _bolt(d.case.sheet_mm + PLATE_MM, bolt_mm(d.case.sheet_mm + PLATE_MM)).rotate((180, 0, 0))
    pieces += [Piece("mount bolt", "metal", up.translate((*at, 0))) for at in layout.mount_bolts(d)]
    return pieces + [Piece("foot", "housing", rod(FOOT_MM[0], -FOOT_MM[1], 0, at)) for at in box.feet]


def batten(box: Box, seats: tuple[int, int], margin_mm: float = 0) -> Manifold:
    """The calibration batten, holding two slap buttons fully down."""
    d = box.dimensions
    (x1, y1), (x2, y2) = (box.slaps[seat] for seat in seats)
    under_mm = box.top_mm + d.slap.height_mm - d.slap.travel_mm
    length_mm, width_mm = box.size.batten_mm + 2 * margin_mm, d.batten.section_mm + 2 * margin_mm
    stick = block(length_mm, width_mm, under_mm - margin_mm, under_mm + d.batten.section_mm)
    return stick.rotate((0, 0, math.degrees(math.atan2(y2 - y1, x2 - x1)))).translate(((x1 + x2) / 2, (y1 + y2) / 2, 0))
