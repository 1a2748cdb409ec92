"""A frame into sprites and places."""

from ratscrew_display import cards
from ratscrew_display.pen import Motion, Pen
from ratscrew_display.scene import Frame


def compose(pen: Pen, frame: Frame) -> list[Motion]:
    pen.put(cards.emblem(pen.px(500), True), pen.box.centre)
    return []
