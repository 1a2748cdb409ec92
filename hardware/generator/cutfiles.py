"""A panel as SVG and as DXF, in mm. Red, or the layer CUT, is cut through; blue, or ENGRAVE, is lettering."""

import io
import math
from xml.sax.saxutils import escape

from ezdxf import units
from ezdxf.entities.lwpolyline import LWPolyline
from ezdxf.enums import TextEntityAlignment
from ezdxf.filemanagement import new, read

from hardware.generator.panels import Panel
from hardware.generator.shapes import Circle, Point, Shape, mm

MARGIN_MM = 2
CAPITAL_SHARE = 0.72  # of a font's size


def _svg_point(point: Point) -> str:
    return f"{mm(point[0])} {mm(-point[1])}"


def _svg_shape(shape: Shape) -> str:
    if isinstance(shape, Circle):
        return f'<circle cx="{mm(shape.at[0])}" cy="{mm(-shape.at[1])}" r="{mm(shape.diameter_mm / 2)}"/>'
    steps = [_svg_point(corner) for corner in shape.corners]
    if shape.radius_mm:
        curve = f"A{mm(shape.radius_mm)} {mm(shape.radius_mm)} 0 0 0"
        steps = [f"{_svg_point(arc.point(0))} {curve} {_svg_point(arc.point(1))}" for arc in shape.arcs()]
    return f'<path d="M{" L".join(steps)} Z"/>'


def svg(panel: Panel) -> str:
    left, _, _, top = panel.bounds
    width, height = (mm(size + 2 * MARGIN_MM) for size in panel.size_mm)
    view = f"{_svg_point((left - MARGIN_MM, top + MARGIN_MM))} {width} {height}"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="{view}">',
        f"<title>{panel.name}: cut {len(panel.places)} from {mm(panel.sheet_mm)} mm {panel.material}</title>",
        '<g id="engrave" fill="#0000ff" font-family="Arial, sans-serif" font-weight="bold" text-anchor="middle">',
        *(
            f'<text transform="translate({_svg_point(label.at)}) rotate({mm(-label.angle_deg)})" '
            f'font-size="{mm(label.height_mm / CAPITAL_SHARE)}">{escape(label.text)}</text>'
            for label in panel.labels
        ),
        "</g>",
        '<g id="cut" fill="none" stroke="#ff0000" stroke-width="0.1">',
        *map(_svg_shape, [*panel.holes, panel.outline]),  # the outline last, so that the part cannot drop out early
        "</g>",
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def dxf(panel: Panel) -> bytes:
    drawing = new("R2000", units=units.MM)
    drawing.layers.add("CUT", color=1)
    drawing.layers.add("ENGRAVE", color=5)
    space, cut = drawing.modelspace(), {"layer": "CUT"}
    for label in panel.labels:
        text = space.add_text(label.text, height=label.height_mm, rotation=label.angle_deg % 360)
        text.set_placement(label.at, align=TextEntityAlignment.CENTER).dxf.layer = "ENGRAVE"
    for shape in [*panel.holes, panel.outline]:
        if isinstance(shape, Circle):
            space.add_circle(shape.at, shape.diameter_mm / 2, dxfattribs=cut)
            continue
        points = [(*corner, 0.0) for corner in shape.corners]
        if shape.radius_mm:
            points = []
            for arc in shape.arcs():
                points += [(*arc.point(0), math.tan(math.radians(arc.sweep_deg) / 4)), (*arc.point(1), 0)]
        space.add_lwpolyline(points, "xyb", close=True, dxfattribs=cut)
    stream = io.StringIO()
    drawing.write(stream)
    return drawing.encode(stream.getvalue())


def dxf_content(data: bytes) -> list[str]:
    """What a cutter would make of a DXF file, without the dates and handles that differ each time."""
    drawing = read(io.StringIO(data.decode("cp1252"), newline=None))
    content = [f"units {drawing.units}"]
    for entity in drawing.modelspace():
        kind, words, numbers = entity.dxftype(), "", []
        if kind == "CIRCLE":
            numbers = [*entity.dxf.center, entity.dxf.radius]
        elif kind == "TEXT":
            words, numbers = entity.dxf.text, [*entity.dxf.insert, entity.dxf.height, entity.dxf.rotation]
        elif isinstance(entity, LWPolyline):
            words, numbers = str(entity.closed), [number for point in entity.get_points("xyb") for number in point]
        content.append(" ".join([kind, entity.dxf.layer, words, *(mm(float(number)) for number in numbers)]))
    return content
