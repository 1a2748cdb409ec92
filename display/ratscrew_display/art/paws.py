"""A rat's paw in each seat's colour, and the burst where it lands."""

import math

from ratscrew_display.art import rats_and_suits
from ratscrew_display.drawing import shapes, theme
from ratscrew_display.drawing.sprite import Sprite, drawing, lasting, packed

# From the palm's middle: each toe's angle from straight ahead, and its length.
_TOES = ((-78, 35), (-37, 44), (-4, 49), (28, 46), (62, 39))
_PALM = "M-21-6C-21-24 21-24 21-6C23 8 15 18 12 26L14 52Q0 58-14 52L-12 26C-15 18-23 8-21-6Z"


def _toes(colour: str, width: float) -> str:
    return "".join(
        rats_and_suits.moved(rats_and_suits.line(f"M0-8V{-long}", colour, width), 0, 0, 1, at) for at, long in _TOES
    )


@lasting
def paw(seat: int, size: int, degrees: int = 0) -> Sprite:
    """It points up, or this far clockwise. The seat's shape is on its back."""
    colour, outline = theme.seat_colour(seat), f'stroke="{theme.INK}" stroke-width="1.6"'
    claws = "".join(
        rats_and_suits.moved(
            rats_and_suits.path("M-3.6-3Q-2.6-11 0-15Q2.6-11 3.6-3Z", theme.IVORY, outline), 0, -long
        ).join((f'<g transform="rotate({at})">', "</g>"))
        for at, long in _TOES
    )
    knuckles = "".join(
        rats_and_suits.moved(
            rats_and_suits.line(f"M-3 {9 - long}Q0 {7 - long} 3 {9 - long}", theme.INK, 1), 0, 0, 1, at
        )
        for at, long in _TOES
    )
    cuff = rats_and_suits.path("M-16 36Q0 41 16 36L17.6 54Q0 61-17.6 54Z", theme.GOLD, outline) + rats_and_suits.path(
        "M-16.4 42Q0 47.6 16.4 42L17 48Q0 54-17 48Z", theme.LAPIS, ""
    )
    body = (
        "".join(
            _toes(ink, 14 + wider) + rats_and_suits.path(_PALM, ink, f'stroke="{ink}" stroke-width="{wider}"')
            for ink, wider in (("#ffffff", 9), (theme.INK, 4.4))
        )
        + claws
        + _toes(colour, 14)
        + rats_and_suits.path(_PALM, colour, "")
        + knuckles
        + cuff
    )
    shape = shapes.seat_mark(seat)
    mark = rats_and_suits.moved(rats_and_suits.path(shapes.MARKS[shape], theme.INK, ""), 0, 0, 1.35)
    if shape == "moon":  # a crescent on a green rat's paw could be taken for a slur on a faith
        mark = ""
    return Sprite(packed(drawing(size, size, "-66 -66 132 132", rats_and_suits.moved(body, 0, 0, 1, degrees) + mark)))


@lasting
def burst(size: int) -> Sprite:
    def star(outer: float, inner: float) -> str:
        reaches = [inner if n % 2 else outer * (0.8 if n % 4 else 1) for n in range(28)]
        points = (
            f"{r * math.sin(n * math.tau / 28):.1f} {-r * math.cos(n * math.tau / 28):.1f}"
            for n, r in enumerate(reaches)
        )
        return f"M{'L'.join(points)}Z"

    body = rats_and_suits.path(star(48, 27), theme.GOLD) + rats_and_suits.path(star(38, 22), "#ffffff", "")
    return Sprite(packed(drawing(size, size, "-50 -50 100 100", body)))
