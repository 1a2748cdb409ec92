"""The round picture that stands for a seat: a person's shape with a little face, or a CPU player's rat."""

import math

from ratscrew_display.art import opponent_portraits
from ratscrew_display.art.rats_and_suits import both_sides, disc, line, moved, path
from ratscrew_display.drawing import shapes, theme
from ratscrew_display.drawing.sprite import Sprite, drawing, lasting
from ratscrew_display.scene import Mood

_VIEW = "-50 -50 100 100"
MOST_PIECES = 6
_WARNING = "#ff5a4d"
# Where a face fits on each narrow shape: x, y and scale.
_FACE_PLACES = {
    "pyramid": (0, 9, 0.85), "star": (0, 2, 0.8), "moon": (-14, 8, 0.66), "plus": (0, -2, 0.8),
    "bolt": (0, -1, 0.5), "ring": (0, -1, 0.62),
}  # fmt: skip
_TILTS = {"calm": 0, "glad": -9, "glum": 7, "silly": 14}


def _shape(seat: int, colour: str, scale: float) -> str:
    mark = path(shapes.MARKS[shapes.seat_mark(seat)], colour, f'stroke="{colour}" stroke-width="1.5"')
    return moved(mark, 0, 0, scale)


def _little_face(seat: int, mood: Mood) -> str:
    shape = shapes.seat_mark(seat)
    ink = theme.IVORY if shape == "ring" else theme.NIGHT
    if mood == "glad":
        face = both_sides(line("M5-3Q9.5-11 14-3", ink, 3.4)) + path("M-10 3H10Q9 16 0 16Q-9 16-10 3Z", ink, "")
        face += path("M-5 13Q0 8 5 13Q0 16-5 13Z", "#f0607a", "")
    elif mood == "glum":
        face = both_sides(disc(9, -3, 3.4, ink, "") + line("M5-12L14-8", ink, 2.4)) + line("M-7 12Q0 4 7 12", ink, 3.2)
    elif mood == "silly":
        face = both_sides(
            disc(9, -6, 7.4, "#ffffff", f'stroke="{ink}" stroke-width="1.6"') + disc(5.6, -5, 3, "#000", "")
        )
        face += path("M-4 8Q-7 24 2 24Q10 24 7 7Z", "#f0607a", f'stroke="{ink}" stroke-width="1.6"')
        face += line("M-10 8Q0 10 11 6", ink, 3.2)
    else:
        face = both_sides(disc(9, -4, 3.7, ink, "")) + line("M-6 7Q0 12.6 6 7", ink, 3.2)
    return moved(face, *_FACE_PLACES.get(shape, (0, 0, 1.15)))


def _corner_badge(seat: int) -> str:
    return moved(disc(0, 0, 16, theme.NIGHT, "") + _shape(seat, theme.seat_colour(seat), 1.15), -33, 33)


@lasting
def avatar(seat: int, size: int, face: str = "", mood: Mood = "calm") -> Sprite:
    """`face` names a rat, and is empty for a person."""
    colour = theme.seat_colour(seat)
    body = disc(0, 0, 47, theme.NIGHT, "")
    if face:
        head = moved(opponent_portraits.head(face, mood), 0, 10 if mood == "glum" else 6, 1.28, _TILTS[mood])
        body += disc(0, 0, 43.5, colour, "") + opponent_portraits.shoulders(face) + head + _corner_badge(seat)
    else:
        body += disc(0, 0, 42, theme.NIGHT, f'stroke="{colour}" stroke-width="3"')
        body += moved(_shape(seat, colour, 3.3) + _little_face(seat, mood), 0, 0, 1, _TILTS[mood])
    if mood == "glad":
        spark = path(shapes.MARKS["spark"], "#ffffff", f'stroke="{theme.INK}" stroke-width="1"')
        body += moved(spark, 38, -34, 1.2) + moved(spark, 40, 30, 0.9) + moved(spark, -40, -36, 0.8)
    return Sprite(drawing(size, size, _VIEW, body))


@lasting
def no_slapping(size: int) -> Sprite:
    """The stroke of a "no" sign, to go over a seat's paw while it sits out."""
    stroke = line("M-26-26L26 26", theme.NIGHT, 11) + line("M-26-26L26 26", _WARNING, 7)
    return Sprite(drawing(size, size, _VIEW, stroke))


@lasting
def countdown_ring(size: int, lit: int, pieces: int) -> Sprite:
    """A ring to go round `no_slapping`, in 2 to `MOST_PIECES` pieces, which go out as the cards go by."""
    ring, step = "", math.tau / pieces
    for index in range(pieces):
        start, end = index * step + 0.06, (index + 1) * step - 0.06
        arc = f"M{40 * math.sin(start):.1f} {-40 * math.cos(start):.1f}A40 40 0 0 1 "
        arc += f"{40 * math.sin(end):.1f} {-40 * math.cos(end):.1f}"
        colour = _WARNING if index < lit else theme.SLATE
        ring += f'<path d="{arc}" fill="none" stroke="{colour}" stroke-width="10" stroke-linecap="butt"/>'
    return Sprite(drawing(size, size, _VIEW, ring))
