"""Laying out a screen as a list of sprites and places.

Lengths are in units: every screen is at least 1024 by 600 of them. Text sizes are the height of a capital.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from ratscrew.language import catalogue, with_guests_translated
from ratscrew_display.drawing import shapes, text_fitting, theme
from ratscrew_display.drawing.sprite import Piece, Sprite, turned, turned_corner
from ratscrew_display.drawing.text_fitting import Face
from ratscrew_display.events import Target

Align = Literal["left", "centre", "right"]
TargetArea = tuple[Target, tuple[int, int, int, int]]  # in pixels

SMALLEST = 10
LEGIBLE = 22  # 3 mm on a 7-inch screen
FROM_A_CHAIR = 36  # 16 minutes of arc, for an upright adult at a 7-inch screen that lies face up
_TAILS = frozenset("gjpqy")
# Few sizes, because each one is a font to open and keep.
_SIZES = (150, 110, 80, 64, 52, 44, 36, 30, 26, 22, 20, 18, 16, 14, 12, 10)


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    def inset(self, x: float, y: float) -> "Rect":
        return Rect(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)

    def middle(self, w: float, h: float) -> "Rect":
        return self.inset((self.w - w) / 2, (self.h - h) / 2)

    def cut_top(self, h: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        """The part cut off, and the rest."""
        return Rect(self.x, self.y, self.w, h), Rect(self.x, self.y + h + gap, self.w, self.h - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        return Rect(self.x, self.bottom - h, self.w, h), Rect(self.x, self.y, self.w, self.h - h - gap)

    def cut_left(self, w: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        return Rect(self.x, self.y, w, self.h), Rect(self.x + w + gap, self.y, self.w - w - gap, self.h)

    def cut_right(self, w: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        return Rect(self.right - w, self.y, w, self.h), Rect(self.x, self.y, self.w - w - gap, self.h)

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        w = (self.w - gap * (count - 1)) / max(count, 1)
        return [Rect(self.x + index * (w + gap), self.y, w, self.h) for index in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Rect"]:
        h = (self.h - gap * (count - 1)) / max(count, 1)
        return [Rect(self.x, self.y + index * (h + gap), self.w, h) for index in range(count)]


class Motion(NamedTuple):
    """Decoration that runs for a while, lying over the first `depth` pieces and under the rest."""

    depth: int
    at_ns: int
    lasts_ms: float  # infinite for a still part that comes late, and is not worked out until then
    draw: Callable[["Pen", float], None]  # given the ms since it began
    hides: int = 0  # how many of the pieces just under it are left out while it runs


class Paper(NamedTuple):
    """Where a pen writes: an area in pixels, read from the bottom (0), left (1), top (2) or right (3)."""

    scale: float
    x: int
    y: int
    w: int
    h: int
    turn: int = 0
    least: int = SMALLEST


class Pen:
    def __init__(
        self, paper: Paper, pieces: list[Piece] | None = None, targets: list[TargetArea] | None = None
    ) -> None:
        self.paper = paper
        self.scale = paper.scale
        self.pieces: list[Piece] = [] if pieces is None else pieces
        self.targets: list[TargetArea] = [] if targets is None else targets
        self._w_px, self._h_px = (paper.h, paper.w) if paper.turn % 2 else (paper.w, paper.h)  # as it is read
        self.box = Rect(0, 0, self._w_px / self.scale, self._h_px / self.scale)

    def px(self, length: float) -> int:
        return int(length * self.scale + 0.5) or 1 if length > 0 else 1

    def _on_screen(self, x: int, y: int, w: int, h: int) -> tuple[int, int]:
        paper = self.paper
        if paper.turn:
            x, y = turned_corner(x, y, w, h, self._w_px, self._h_px, paper.turn)
        return paper.x + x, paper.y + y

    def within(self, box: Rect, turn: int = 0, least: int = 0) -> "Pen":
        """A pen for part of this one's paper, turned further and with another smallest text size."""
        w, h = self.px(box.w), self.px(box.h)
        x, y = self._on_screen(round(box.x * self.scale), round(box.y * self.scale), w, h)
        if self.paper.turn % 2:
            w, h = h, w
        return Pen(
            Paper(self.scale, x, y, w, h, (self.paper.turn + turn) % 4, least or self.paper.least),
            self.pieces,
            self.targets,
        )

    def target(self, box: Rect, target: Target) -> None:
        """Makes the box clickable. A later target lies over an earlier one."""
        paper = self.within(box).paper
        self.targets.append((target, (paper.x, paper.y, paper.w, paper.h)))

    def _put_px(self, sprite: Sprite, x: int, y: int) -> None:
        x, y = self._on_screen(x, y, sprite.w, sprite.h)
        self.pieces.append((turned(sprite, self.paper.turn), x, y))

    def put(self, sprite: Sprite, centre: tuple[float, float]) -> None:
        x, y = centre
        self._put_px(sprite, round(x * self.scale - sprite.w / 2), round(y * self.scale - sprite.h / 2))

    def plate(self, box: Rect, fill: str, edge: str = "", radius: float = 12, thick: float = 1.5) -> None:
        w, h = self.px(box.w), self.px(box.h)
        plate = shapes.plate(w, h, round(radius * self.scale), fill, edge, self.px(thick))
        self._put_px(plate, round(box.x * self.scale), round(box.y * self.scale))

    def put_parts(self, parts: Iterable[Piece], centre: tuple[float, float]) -> None:
        """Pieces placed about a point. They do not turn with the pen."""
        x, y = self._on_screen(round(centre[0] * self.scale), round(centre[1] * self.scale), 0, 0)
        self.pieces += [(sprite, x + across, y + down) for sprite, across, down in parts]

    def bar(self, box: Rect, colour: str) -> None:
        self.plate(box, colour, radius=0)

    def mark(self, name: str, centre: tuple[float, float], size: float, fill: str, edge: str = "") -> None:
        self.put(shapes.mark(name, self.px(size), fill, edge), centre)

    def badge(self, seat: int, centre: tuple[float, float], size: float, colour: str = "") -> None:
        self.mark(shapes.seat_mark(seat), centre, size, colour or theme.seat_colour(seat))

    def width(self, text: str, size: float, face: Face = "label") -> float:
        cap_px = _caps_px(size, self.paper.least, self.scale)[0]
        return text_fitting.width_px(text_fitting.harmless(with_guests_translated(text)), face, cap_px) / self.scale

    def fitted(self, text: str, box: Rect, size: float, face: Face = "label") -> tuple[float, int, bool]:
        """The size that `text` would come out at, its number of lines, and whether it would be cut."""
        caps_px = _caps_px(min(size, box.h), self.paper.least, self.scale)
        cap_px, lines, cut = text_fitting.fit(
            with_guests_translated(text), face, caps_px, self.px(box.w), self.px(box.h)
        )
        return cap_px / self.scale, len(lines), cut

    def height(self, text: str, w: float, size: float, face: Face) -> float:
        """What the text needs, wrapped to this width."""
        cap, lines, _ = self.fitted(text, Rect(0, 0, w, 9000), size, face)
        return (lines * text_fitting.pitch_px(face, self.px(cap)) + 1) / self.scale

    def text(
        self, text: str, box: Rect, size: float, colour: str = theme.IVORY, face: Face = "label", align: Align = "left"
    ) -> None:
        """In the middle of the box's height, on as many lines as it holds. Tails and accents reach a little beyond."""
        if not text:
            return
        w, h = self.px(box.w), self.px(box.h)
        caps_px = _caps_px(min(size, box.h), self.paper.least, self.scale)
        cap_px, lines, cut = text_fitting.fit(with_guests_translated(text), face, caps_px, w, h)
        pitch_px = text_fitting.pitch_px(face, cap_px)
        baseline = box.y * self.scale + (h + cap_px - (len(lines) - 1) * pitch_px) / 2
        for each in lines:
            sprite = text_fitting.line(each, face, cap_px, colour, w, cut and each.endswith("…"))
            spare = 0 if align == "left" else w - sprite.w if align == "right" else (w - sprite.w) // 2
            self._put_px(sprite, round(box.x * self.scale) + spare, round(baseline) - sprite.rise)
            baseline += pitch_px

    def tag(self, text: str, box: Rect, size: float, fill: str, colour: str = theme.NIGHT, edge: str = "") -> None:
        """A word on a small plate: a key, a button, a label."""
        self.plate(box, fill, edge, radius=5)
        lift = 0 if _TAILS.isdisjoint(text) else size * 0.09
        if not text.isascii() and text_fitting.accented(text):
            size = min(size, box.h * 0.62)
            lift = -size * 0.14
        lone_q = text == "Q"  # in the condensed font it passes for an O
        words = box._replace(y=box.y - lift).inset(2 if lone_q else 4, 2)
        self.text(text, words, size, colour, "key" if lone_q else "bold", "centre")

    def group(self, draw: Callable[..., None], *values: object) -> None:
        """The same as draw(self, *values), but worked out only when the values are new, and once for all sides."""
        drawn = _placed(draw, self.paper, values, catalogue())
        self.pieces += drawn.pieces
        self.targets += drawn.targets


# `language` is only part of these caches' keys, since a group may translate its labels.
@lru_cache(maxsize=64)
def _placed(draw: Callable[..., None], paper: Paper, values: tuple[object, ...], language: object) -> Pen:
    pen = Pen(paper)
    upright = _laid_out(draw, Paper(paper.scale, 0, 0, pen._w_px, pen._h_px, 0, paper.least), values, language)
    for sprite, x, y in upright.pieces:
        pen._put_px(sprite, x, y)
    for target, (x, y, w, h) in upright.targets:
        pen.targets.append((target, (*pen._on_screen(x, y, w, h), *((h, w) if paper.turn % 2 else (w, h)))))
    return pen


@lru_cache(maxsize=64)
def _laid_out(draw: Callable[..., None], paper: Paper, values: tuple[object, ...], language: object) -> Pen:
    pen = Pen(paper)
    draw(pen, *values)
    return pen


@lru_cache(maxsize=256)
def _caps_px(size: float, least: int, scale: float) -> tuple[int, ...]:
    sizes = [each for each in _SIZES if least <= each <= size + 0.7] or [least]
    return tuple(max(round(each * scale), 3) for each in sizes)
