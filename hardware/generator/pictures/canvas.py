"""A sheet to draw on, in the colours and type that all the pictures share."""

import io
from importlib.resources import files
from pathlib import Path

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Circle, Polygon
from matplotlib.text import Text
from PIL import Image

from hardware.generator.shapes import Outline, Point, corners, moved, turned

PAPER, CARD, INK, FAINT, RULE = "#fbf9f4", "#ffffff", "#1d2330", "#667085", "#d9d5ca"
WOOD, WOOD_EDGE, BOARD, GOLD, GLASS = "#e9cd9c", "#6b4a26", "#1f7a4d", "#e2b84a", "#d7ebf5"
RED, ORANGE, BLUE = "#d62f2f", "#e07b00", "#2456c9"
PERFBOARD = "#2b6cb0"
SEATS = ("#f58231", "#2f8fe6", "#f0c419", "#ee5fa7", "#2fb56f", "#9470e8")  # the screen's hues, deepened for paper
DPI = 72  # so that a point of type or line is one pixel

_BODY = Path(str(files("fontpkg_atkinson_hyperlegible"))) / "files"
FONTS = {
    "plain": _BODY / "AtkinsonHyperlegible-Regular.ttf",
    "bold": _BODY / "AtkinsonHyperlegible-Bold.ttf",
    "title": Path(str(files("fontpkg_barlow_condensed"))) / "files" / "BarlowCondensed-Bold.ttf",
}


def ink_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 135 else CARD


class Canvas:
    """Measured in pixels from the bottom left. What is drawn later lies on top."""

    def __init__(self, width: float, height: float, paper: str = PAPER) -> None:
        self.width, self.height = width, height
        self.figure = Figure((width / DPI, height / DPI), DPI, facecolor=paper)
        self.axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
        self.axes.set_axis_off()
        self.axes.set_autoscale_on(False)

    def heading(self, title: str, note: str) -> None:
        self.text((48, self.height - 58), title, 50, font="title")
        self.text((48, self.height - 108), note, 22, FAINT)

    def text(
        self,
        at: Point,
        words: str,
        size: float = 20,
        colour: str = INK,
        align: str = "left",
        font: str = "plain",
        angle_deg: float = 0,
        on_baseline: bool = False,
    ) -> None:
        face = FontProperties(fname=FONTS[font], size=size)
        turn = {"rotation": angle_deg, "rotation_mode": "anchor"}
        at = at if on_baseline else moved(at, turned((0, -0.34 * size), angle_deg))
        label = self.axes.text(*at, words, color=colour, ha=align, va="baseline", fontproperties=face, zorder=1)
        label.update(turn)

    def line(self, points: list[Point], colour: str = INK, width: float = 2, dashed: bool = False) -> None:
        xs, ys = zip(*points, strict=True)
        self.axes.plot(xs, ys, "--" if dashed else "-", color=colour, lw=width, solid_capstyle="round", zorder=1)

    def shape(self, points: list[Point], fill: str = "none", edge: str = "none", width: float = 1.5) -> None:
        self.axes.add_patch(Polygon(points, fc=fill, ec=edge, lw=width, joinstyle="round"))

    def box(self, at: Point, size: Point, fill: str, edge: str = "none", radius: float = 8, width: float = 1.5) -> None:
        self.shape(Outline(corners(*size, at), radius).points(), fill, edge, width)

    def dot(self, at: Point, radius: float, fill: str, edge: str = "none", width: float = 1.5) -> None:
        self.axes.add_patch(Circle(at, radius, fc=fill, ec=edge, lw=width))

    def words(self) -> list[str]:
        return sorted({text.get_text() for text in self.figure.findobj(Text) if text.axes and text.get_text()})

    def image(self) -> Image.Image:
        stream = io.BytesIO()
        FigureCanvasAgg(self.figure).print_png(stream)  # type: ignore[no-untyped-call]
        return Image.open(stream).convert("RGB")
