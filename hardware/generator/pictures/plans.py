"""The panels drawn flat: all on one sheet to look at, and full size on pages to drill through."""

import io
import math
from collections.abc import Callable
from dataclasses import replace

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.transforms import Bbox, TransformedBbox

from hardware.generator import layout
from hardware.generator.layout import Box
from hardware.generator.panels import Panel
from hardware.generator.pictures.canvas import BLUE, CARD, FAINT, GLASS, INK, PAPER, RED, WOOD, WOOD_EDGE, Canvas
from hardware.generator.shapes import Circle, Outline, Point, corners, mm, moved, turned

PT_A_MM = 72 / 25.4
PAGE_MM = (210, 279)  # the width of A4 and the height of US Letter, so that it prints on either
TILE_MM = (186, 232)
TILE_CORNER_MM = (12, 28)
RULER_MM = 100


def _draw(canvas: Canvas, panel: Panel, at: Point, scale: float) -> Callable[[Point], Point]:
    """Draws the panel with its top left at `at`, and returns where its points fall."""
    left, _, _, top = panel.bounds

    def place(point: Point) -> Point:
        return at[0] + (point[0] - left) * scale, at[1] + (point[1] - top) * scale

    fill = WOOD if panel.material == "plywood" else GLASS
    canvas.shape([place(point) for point in panel.outline.points()], fill, WOOD_EDGE)
    for hole in panel.holes:
        canvas.shape([place(point) for point in hole.points()], PAPER, WOOD_EDGE, 1.2)
    for label in panel.labels:
        size = label.height_mm * scale * 1.45
        canvas.text(place(label.at), label.text, size, WOOD_EDGE, "center", "bold", label.angle_deg, on_baseline=True)
    caption = f"{panel.name} × {len(panel.places)}"
    canvas.text((at[0], at[1] + 44), caption, 28, font="title")
    canvas.text((at[0], at[1] + 17), "{:.0f} × {:.0f} mm".format(*panel.size_mm), 18, FAINT)
    return place


def overview(box: Box, panels: list[Panel]) -> Canvas:
    d, (top, base, *small) = box.dimensions, panels
    width = 1560
    scale = min(700 / top.size_mm[0], 760 / top.size_mm[1])
    spots, x, drop, row = [], 48.0, 230 + top.size_mm[1] * scale + 100, 0.0
    for panel in small:
        if x + panel.size_mm[0] * scale > width - 40:
            x, drop, row = 48, drop + row + 90, 0
        spots.append((x, drop))
        x, row = x + max(panel.size_mm[0] * scale, 100) + 44, max(row, panel.size_mm[1] * scale)
    canvas = Canvas(width, round(drop + row + 48))
    sheets = f"{mm(d.case.sheet_mm)} mm plywood; the cover is {mm(d.cover.sheet_mm)} mm clear acrylic"
    canvas.heading(
        f"Panels for {box.size.seats} seats", f"{sheets}. Blue shows what stands on the base, and is not cut."
    )
    _draw(canvas, top, (48, canvas.height - 230), scale)
    place = _draw(canvas, base, (812, canvas.height - 230), scale)
    footprints = [corners(*part.size_mm[:2], part.at_mm) for part in (d.pi, d.board, d.speaker)]
    footprints += [corners(14, layout.TOWER_BOLTS_MM + 12, at) for at in layout.towers_at(d)]
    for points in footprints:
        canvas.line([place(point) for point in (*points, points[0])], BLUE, 1.3, dashed=True)
    for panel, (x, drop) in zip(small, spots, strict=True):
        _draw(canvas, panel, (x, canvas.height - drop), scale)
    return canvas


def tiles(panel: Panel) -> list[tuple[int, int, Point]]:
    """Each page's row and column, with the point of the panel that falls on the bottom left of its frame."""
    left, _, _, top = panel.bounds
    columns, rows = (math.ceil((size + 4) / tile) for size, tile in zip(panel.size_mm, TILE_MM, strict=True))
    x, y = left - 2, top + 2  # centred tiles would put a seam through the slap holes
    return [
        (row + 1, column + 1, (x + column * TILE_MM[0], y - (row + 1) * TILE_MM[1]))
        for row in range(rows)
        for column in range(columns)
    ]


def _sideways(panel: Panel) -> Panel:
    def outline(shape: Outline) -> Outline:
        return replace(shape, corners=[turned(corner, 90) for corner in shape.corners])

    holes = [
        replace(hole, at=turned(hole.at, 90)) if isinstance(hole, Circle) else outline(hole) for hole in panel.holes
    ]
    labels = [replace(label, at=turned(label.at, 90), angle_deg=label.angle_deg + 90) for label in panel.labels]
    return replace(panel, outline=outline(panel.outline), holes=holes, labels=labels)


def template_page(panel: Panel, title: str, origin: Point) -> Canvas:
    canvas = Canvas(PAGE_MM[0] * PT_A_MM, PAGE_MM[1] * PT_A_MM, CARD)

    def on_page(point: Point) -> Point:
        return point[0] * PT_A_MM, point[1] * PT_A_MM

    def place(point: Point) -> Point:
        return on_page(moved(TILE_CORNER_MM, (point[0] - origin[0], point[1] - origin[1])))

    for shape in (panel.outline, *panel.holes):
        if not isinstance(shape, Circle):
            canvas.shape([place(point) for point in shape.points()], edge=INK, width=0.6)
            continue
        canvas.dot(place(shape.at), shape.diameter_mm / 2 * PT_A_MM, "none", INK, 0.6)
        for arm in ((4, 0), (0, 4)):
            canvas.line([place(moved(shape.at, arm)), place(moved(shape.at, (-arm[0], -arm[1])))], RED, 0.4)
        below = moved(shape.at, (0, -7 if shape.diameter_mm > 22 else -shape.diameter_mm / 2 - 4.5))
        canvas.text(place(below), f"{shape.use} {mm(shape.diameter_mm)}", 7, INK, "center")
    for label in panel.labels:
        size = label.height_mm * PT_A_MM
        canvas.text(place(label.at), label.text, size, "#b8bcc4", "center", "bold", label.angle_deg, on_baseline=True)
    frame = [on_page(p) for p in corners(*TILE_MM, moved(TILE_CORNER_MM, (TILE_MM[0] / 2, TILE_MM[1] / 2)))]
    for drawn in (*canvas.axes.patches, *canvas.axes.lines, *canvas.axes.texts):
        drawn.set_clip_on(True)
        drawn.set_clip_box(TransformedBbox(Bbox([frame[0], frame[2]]), canvas.axes.transData))
    canvas.line([*frame, frame[0]], BLUE, 0.5, dashed=True)
    canvas.text(on_page((12, 266)), title, 15, font="title")
    canvas.line([on_page((12, 20)), on_page((12 + RULER_MM, 20))], INK, 0.6)
    for tick in range(0, RULER_MM + 1, 10):
        canvas.line([on_page((12 + tick, 20)), on_page((12 + tick, 23))], INK, 0.6)
    canvas.text(on_page((116, 21)), f"Print at actual size: this ruler must be {RULER_MM} mm.", 9)
    canvas.text(on_page((12, 15)), "Trim on the dashed frame and tape the pages edge to edge. Diameters are in mm.", 9)
    return canvas


def template(box: Box, panels: list[Panel], stamp: str) -> bytes:
    stream = io.BytesIO()
    about = {"Title": f"Ratscrew drilling template, {box.size.seats} seats", "Keywords": stamp, "CreationDate": None}
    with matplotlib.rc_context({"pdf.fonttype": 42}), PdfPages(stream, metadata=about) as pdf:
        for upright in panels:
            panel = min(upright, _sideways(upright), key=lambda way: len(tiles(way)))
            for row, column, origin in tiles(panel):
                title = f"{box.size.seats} seats: {panel.name} × {len(panel.places)}, row {row}, column {column}"
                pdf.savefig(template_page(panel, title, origin).figure)
    return stream.getvalue()
