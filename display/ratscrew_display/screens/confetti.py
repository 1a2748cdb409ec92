"""Confetti. It is decoration, and never flashes."""

import math
import random
from functools import cache

from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Motion, Pen
from ratscrew_display.scene import Frame

_CONFETTI_MS = 7000


@cache
def _scraps() -> list[tuple[float, float, float, float]]:
    """Where across, when, how long it falls, and how it sways."""
    lot = random.Random(7)
    return [(lot.random(), lot.uniform(-700, 3600), lot.uniform(2000, 3300), lot.uniform(0, 6)) for _ in range(84)]


def confetti(depth: int, frame: Frame, seat: int, at_ns: int) -> list[Motion]:
    def draw(pen: Pen, ms: float) -> None:
        for index, (across, start_ms, fall_ms, sway) in enumerate(_scraps()):
            share = (ms - start_ms) / fall_ms
            if 0 <= share < 1:
                at = (across * pen.box.w + 26 * math.sin(sway + share * 7), share * (pen.box.h + 40) - 20)
                if index % 3 == 0:
                    pen.mark("spark", at, 26, theme.GOLD)
                elif index % 3 == 1:
                    pen.badge(seat, at, 18)
                else:
                    pen.mark("gem", at, 14, theme.seat_colour(index // 3 % 6 + 1))

    return [] if frame.reduced_motion or not seat else [Motion(depth, at_ns, _CONFETTI_MS, draw)]
