"""The game's clock as a dial, which needs no reading and looks the same from every side."""

import math

from ratscrew_display.art.rats_and_suits import disc, path
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.sprite import Sprite, drawing, passing

STEPS = 60


@passing
def dial(size: int, steps_left: int, urgent: bool) -> Sprite:
    """A stopwatch whose gold runs out clockwise. An `urgent` one is plain red, to be written on."""
    body = path("M-7-49H7V-40H-7Z", theme.IVORY, "")
    body += disc(0, 4, 41, theme.RED if urgent else theme.NIGHT, f'stroke="{theme.IVORY}" stroke-width="5"')
    if steps_left == STEPS and not urgent:
        body += disc(0, 4, 33, theme.GOLD, "")
    elif steps_left and not urgent:
        gone = (1 - steps_left / STEPS) * math.tau
        x, y = 33 * math.sin(gone), 4 - 33 * math.cos(gone)
        body += path(f"M0 4L{x:.2f} {y:.2f}A33 33 0 {int(gone < math.pi)} 1 0-29Z", theme.GOLD, "")
    return Sprite(drawing(size, size, "-50 -50 100 100", body))
