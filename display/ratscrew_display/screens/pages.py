"""What the screens outside play share: a heading, the legend, and turning to face a seat."""

from ratscrew_display.art import cards
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Pen, Rect
from ratscrew_display.scene import Frame, Tone
from ratscrew_display.screens import widgets
from ratscrew_display.screens.seat_places import TV_LEGEND, Places, side_of


def footed(pen: Pen, frame: Frame) -> Rect:
    """Draws the legend and any notice along the bottom, and returns the room above."""
    narrow = pen.box.w < 700
    legend, rest = pen.box.cut_bottom(72 if narrow and len(frame.legend) > 2 else TV_LEGEND - 6, 4)
    pen.within(legend).group(widgets.legend, frame.legend)
    if frame.notice:
        notice, rest = rest.cut_bottom(56 if narrow else 32, 6)
        widgets.notice(pen, notice, frame.notice)
    return rest


def _margins(screen: Rect, frame: Frame) -> tuple[float, float]:
    """Face up, a page must itself keep clear of the edges that a TV hides. In the TV layout the painter sees to it."""
    return (screen.w * 0.026, screen.h * 0.026) if frame.layout == "table" else (24, 6)


def facing(pen: Pen, frame: Frame, seat: int) -> tuple[Pen, Rect]:
    pen = pen.within(pen.box.inset(*_margins(pen.box, frame)), side_of(frame, seat))
    return pen, footed(pen, frame)


def heading(pen: Pen, box: Rect, title: str, tone: Tone = "plain", aside: str = "") -> Rect:
    head, rest = box.cut_top(66, 14)
    emblem, words = head.inset(0, 6).cut_left(54, 14)
    pen.put(cards.emblem(pen.px(54)), emblem.centre)
    if aside:
        corner, words = words.cut_right(130, 10)
        pen.text(aside, corner.middle(corner.w, 18), 18, theme.MIST, "bold", "right")
    pen.text(title, words.cut_bottom(4)[1].inset(0, 3), 36, theme.accent(tone), "shout")
    widgets.rule(pen, Rect(head.x, head.bottom - 2, head.w, 8))
    return rest


def between_seats(pen: Pen, frame: Frame, places: Places, seat: int = 1) -> tuple[Pen, Rect]:
    """The room between the panels, facing a seat, less the legend and any notice."""
    if frame.layout == "table":
        pen = pen.within(places.middle.inset(2, 2), side_of(frame, seat))
        return pen, footed(pen, frame)
    pen.within(pen.box.inset(12, 0).cut_bottom(TV_LEGEND)[0]).group(widgets.legend, frame.legend)
    box = places.middle.cut_top(10)[1]
    if frame.notice:
        notice, box = box.cut_bottom(32, 6)
        widgets.notice(pen, notice, frame.notice)
    return pen, box
