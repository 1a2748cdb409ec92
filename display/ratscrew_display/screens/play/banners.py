"""The little that is written for the whole table: a caption, a notice, the invitation, the clock and the TV's call."""

import math

from ratscrew.language import tr
from ratscrew_display.art import dial, paws
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import FROM_A_CHAIR, Pen
from ratscrew_display.scene import Call, Clock, Hint
from ratscrew_display.screens import widgets

_TV_SIZE = 26


def caption(pen: Pen, text: str, fill: str = theme.IVORY) -> None:
    """A sentence on a plate that is no larger than it needs. Up to 44 characters can be read from a chair."""
    size: float = FROM_A_CHAIR if pen.box.h > 64 else _TV_SIZE
    w = min(pen.width(text, size, "bold") + 44, pen.box.w)
    size, lines, _ = pen.fitted(text, pen.box.middle(w - 28, pen.box.h - 10), size, "bold")
    box = pen.box.middle(w, min(size * (1.42 * lines + 0.3), pen.box.h))
    pen.plate(box, fill, radius=14)
    pen.text(text, box.inset(14, 4)._replace(y=box.y + 1), size, theme.NIGHT, "bold", "centre")


def call(pen: Pen, called: Call) -> None:
    """The referee's word, in the colour of the seat that won, or of a fault."""
    colour = theme.seat_colour(called.seat) if called.kind == "pile" and called.tone != "bad" else None
    size = 52 if pen.box.h >= 56 else 44
    box = pen.box.middle(pen.box.w, size)
    pen.text(called.headline, box, size, colour or theme.TONES[called.tone], "shout", "centre")


def invitation(pen: Pen, key: str) -> None:
    """The plate is as wide whichever key it names, so that a long name cannot cover the wordmark."""
    usual = tr("SLAP TO PLAY")
    words = tr("PRESS {key}", key=key) if key else usual
    box = pen.box.middle(min(pen.width(usual, 44, "shout") + 120, pen.box.w), min(pen.box.h, 64))
    pen.plate(box, theme.GOLD, theme.IVORY, radius=20, thick=3)
    paw, rest = box.inset(16, 0).cut_left(60, 6)
    pen.put(paws.paw(1, pen.px(72), -12), paw.centre)
    pen.text(words, rest.middle(rest.w, 44), 44, theme.NIGHT, "shout", "centre")


def hints(pen: Pen, reminder: str, legend: tuple[Hint, ...]) -> None:
    """For a TV: what to slap on, above which button does what."""
    above, below = pen.box.rows(2, 2)
    pen.text(reminder, above.inset(0, 4), 20, theme.MIST, align="centre")
    widgets.legend(pen.within(below), legend)


def clock(pen: Pen, shown: Clock) -> None:
    """The dial, with a figure on it in the last seconds."""
    urgent = shown.last_seconds is not None
    pen.put(dial.dial(pen.px(pen.box.w), math.ceil(shown.share * dial.STEPS), urgent), pen.box.centre)
    if urgent:
        size = FROM_A_CHAIR if pen.box.w > 70 else 30
        box = pen.box.middle(pen.box.w * 0.62, size)
        pen.text(str(shown.last_seconds or "!"), box._replace(y=box.y + 3), size, theme.IVORY, "bold", "centre")
