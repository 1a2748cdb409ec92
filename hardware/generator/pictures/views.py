"""Pictures of the box in the round: assembled, opened, and the parts to print."""

import numpy as np
from manifold3d import CrossSection, Manifold
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath

from hardware.generator import layout
from hardware.generator.assembly import batten
from hardware.generator.design import Build
from hardware.generator.panels import Label, Vector
from hardware.generator.pictures.canvas import (
    BOARD,
    CARD,
    FAINT,
    FONTS,
    INK,
    PERFBOARD,
    RED,
    SEATS,
    WOOD,
    WOOD_EDGE,
    Canvas,
)
from hardware.generator.pictures.render import Paint, View
from hardware.generator.shapes import Outline, Point, corners, mm, moved, turned
from hardware.generator.solids import BOSS_MM, block, extruded, placed, rod, union

PRINTED = "#ef8a3c"
COLOURS = {
    **{"top": WOOD, "base": WOOD, "wall": "#d9b57c", "rib": "#d9b57c", "cover": CARD, "printed": PRINTED},
    **{"housing": "#363b46", "screen": "#20242c", "flip": "#f4f4f0", "start": RED, "metal": "#b9bfc8"},
    **{"brass": "#cfa93f", "pi": BOARD, "board": PERFBOARD},
}
TURN_DEG = 16


def _lettering(label: Label) -> Manifold:
    path = TextPath((0, 0), label.text, size=100, prop=FontProperties(fname=FONTS["bold"]))
    extents, scale = path.get_extents(), label.height_mm / 68
    middle = (extents.x0 + extents.x1) / 2, 0
    contours = [(np.array(polygon)[::-1] - middle) * scale for polygon in path.to_polygons()]
    return CrossSection(contours).rotate(label.angle_deg).translate(label.at).extrude(0.15)


def _paints(build: Build, with_top: bool) -> list[Paint]:
    paints = [
        Paint(
            piece.solid, SEATS[piece.seat - 1] if piece.kind == "slap" else COLOURS[piece.kind], piece.kind == "cover"
        )
        for piece in build.pieces
        if piece.kind != "room" and (with_top or not (piece.on_top or piece.kind == "screen"))
    ]
    for panel in build.panels:
        for label in panel.labels if with_top or panel.name != "top" else ():
            letters = placed(_lettering(label).translate((0, 0, panel.sheet_mm)), panel.places[0])
            paints.append(Paint(letters, WOOD_EDGE, outlined=False))
    return paints


def _a_double_on_screen(build: Build) -> list[Paint]:
    d = build.box.dimensions
    glass_mm = build.box.ceiling_mm - d.screen.gap_mm
    paints = [Paint(block(*d.screen.picture_mm, glass_mm, glass_mm + 0.1), "#11585c", outlined=False)]
    diamond = extruded(Outline([(0, -21), (9, -9), (0, 3), (-9, -9)]), 0.15)
    club = union(rod(9.5, 0, 0.15, moved((0, -8), turned((0, 4.6), 120 * leaf))) for leaf in range(3))
    club += extruded(Outline([(0, -7), (-3.5, -20), (3.5, -20)]), 0.15)
    for rank, suit, ink, x in (("4", diamond, RED, -46), ("7", club, INK, 0), ("7", diamond, RED, 46)):
        face = (_lettering(Label(rank, (-7, 9), 15)) + suit).translate((0, 0, 0.1))
        for solid, colour in ((extruded(Outline(corners(40, 58), 4), 0.1), CARD), (face, ink)):
            paints.append(Paint(solid.translate((x, 0, glass_mm + 0.1)), colour, outlined=False))
    return paints


def _show(canvas: Canvas, paints: list[Paint], at: tuple[int, int], size: tuple[int, int], tilt_deg: float) -> View:
    view = View(paints, size, TURN_DEG, tilt_deg)
    extent = at[0], at[0] + size[0], at[1], at[1] + size[1]
    canvas.axes.imshow(view.image(), extent=extent, aspect="auto", interpolation="none", zorder=0)
    return view


def assembled(build: Build) -> Canvas:
    box, canvas = build.box, Canvas(1200, 960)
    size = "{:.0f} × {:.0f}".format(*build.panels[0].size_mm) + f" × {mm(box.top_mm)} mm"
    reach = f"Every slap button is {mm(box.dimensions.seat.slap_from_edge_mm)} mm from its player's edge."
    canvas.heading(f"The box for {box.size.seats}", f"{size}. {reach}")
    _show(canvas, _paints(build, True) + _a_double_on_screen(build), (20, 10), (1160, 820), 42)
    return canvas


def calibrating(build: Build) -> Canvas:
    canvas = Canvas(1000, 760)
    canvas.heading("The calibration batten", "It lies across two slap buttons and touches nothing else.")
    stick = batten(build.box, (1, 2)).translate((0, 0, build.box.dimensions.slap.travel_mm))
    _show(canvas, [*_paints(build, True), Paint(stick, "#a5622f")], (20, 10), (960, 620), 50)
    return canvas


def _details(build: Build) -> list[Paint]:
    """Enough of what is on the two boards to show which way round they go."""
    pi, level_mm = build.box.dimensions.pi, build.box.floor_mm + BOSS_MM + 1.6
    sockets = [(18, 14, 15, (-35, y)) for y in (-18, 0, 18)] + [(8, 7, 3.5, (x, 25)) for x in (31, 17, 3)]
    paints = [
        Paint(block(w, d, level_mm, level_mm + h, moved(pi.at_mm, at)), COLOURS["metal"]) for w, d, h, at in sockets
    ]
    board = build.box.dimensions.board
    for row in range(12):
        for x, colour in ((-30, "#efe0bd"), (-14, "#efe0bd"), (-3, "#ffd75e")):
            paints.append(
                Paint(block(7, 2.6, level_mm, level_mm + 2.6, moved(board.at_mm, (x, 25 - 4.6 * row))), colour)
            )
    paints.append(Paint(block(8, 23, level_mm, level_mm + 6, moved(board.at_mm, (21, 9))), INK))
    return [*paints, Paint(block(51, 5, level_mm, level_mm + 8, moved(pi.at_mm, (10, -24.5))), INK)]


def inside(build: Build) -> Canvas:
    box, d, canvas = build.box, build.box.dimensions, Canvas(1500, 1040)
    canvas.heading(f"Inside the box for {box.size.seats}", "With the top and the screen lifted off. Orange is printed.")
    corner = (250, 10)
    view = _show(canvas, _paints(build, False) + _details(build), corner, (1000, 900), 62)
    level_mm, tower_mm = box.floor_mm + BOSS_MM, box.floor_mm + layout.tower_height_mm(d)
    side = box.port_side
    port = turned((side.edge_mm - box.wall_inset_mm, 0), side.facing_deg)
    rib = min(
        (place.at for panel in build.panels if panel.name == "rib" for place in panel.places), key=lambda at: at[0]
    )
    notes: list[tuple[str, Vector]] = [
        ("Screen tower", (*layout.towers_at(d)[3], tower_mm)),
        ("Rib", (rib[0], rib[1], box.ceiling_mm - 4)),
        ("Filter board", (*moved(d.board.at_mm, (-38, 10)), level_mm)),
        ("Corner post", (*max(box.posts, key=lambda at: at[1] - at[0]), box.ceiling_mm)),
        ("Port wall", (*port, box.ceiling_mm)),
        ("Raspberry Pi", (*moved(d.pi.at_mm, (10, 0)), level_mm)),
        ("Speaker", (*d.speaker.at_mm, box.floor_mm + d.speaker.size_mm[2])),
    ]
    for way, column in ((-1, notes[:4]), (1, notes[4:])):
        free_y = canvas.height
        for words, point in sorted(column, key=lambda note: -view.pixel(note[1])[1]):
            target = moved(view.pixel(point), corner)
            free_y = min(target[1], free_y - 44)
            _callout(canvas, words, (canvas.width / 2 + way * 520, free_y), target, way)
    return canvas


def _callout(canvas: Canvas, words: str, at: Point, target: Point, way: int) -> None:
    canvas.line([at, target], INK, 1.5)
    canvas.dot(target, 6, INK, CARD, 2)
    canvas.text(moved(at, (way * 10, 0)), words, 24, INK, "left" if way > 0 else "right", "bold")


def printed_parts(printed: dict[str, Manifold]) -> Canvas:
    canvas = Canvas(1500, 560)
    canvas.heading("Parts to print", "Each prints as it stands, with no supports. They are not drawn to one scale.")
    for index, (name, solid) in enumerate(printed.items()):
        left, (x0, y0, z0, x1, y1, z1) = 30 + index * 290, solid.bounding_box()
        _show(canvas, [Paint(solid, "#555b68" if name == "sensor-hood" else PRINTED)], (left, 110), (280, 300), 40)
        canvas.text((left + 140, 78), name, 28, INK, "center", "title")
        canvas.text((left + 140, 46), f"{x1 - x0:.0f} × {y1 - y0:.0f} × {z1 - z0:.0f} mm", 19, FAINT, "center")
    return canvas
