"""A party round's twist: one large picture, and its name."""

from ratscrew_display.art import cards, paws
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Pen, Rect
from ratscrew_display.scene import Frame, Twist
from ratscrew_display.screens import widgets
from ratscrew_display.screens.pages import facing


def draw(pen: Pen, frame: Frame, shown: Twist) -> None:
    inside, box = facing(pen, frame, 1)
    title, picture = box.inset(24, 16).cut_bottom(84, 8)
    widgets.rays(inside, picture.centre, picture.h * 1.1, theme.GOLD)
    card_w = min(picture.h / 2.2, 170) // 2 * 2
    deck = cards.two_way if frame.layout == "table" else cards.upright
    if shown.example:
        row = picture.middle(picture.w, card_w * 1.6)
        widgets.card_row(inside, row, shown.example.cards, shown.example.marked, card_w, deck)
        inside.put(paws.paw(1, inside.px(card_w * 0.9), -12), (row.centre[0], row.bottom - card_w * 0.1))
    elif shown.picture == "fast":
        _fast(inside, picture, card_w, deck)
    else:
        _scramble(inside, picture, card_w, deck)
    inside.text(shown.title, title.inset(0, 12), 60, theme.GOLD, "shout", "centre")


def _fast(pen: Pen, box: Rect, card_w: float, deck: cards.Deck) -> None:
    """A card with the lines of its speed behind it, and a bolt."""
    x, y = box.centre
    for rise, length in ((-0.45, 1.0), (-0.15, 1.6), (0.15, 1.25), (0.45, 0.8)):
        trail = Rect(x - card_w * (0.65 + length), y + card_w * rise - 6, card_w * length, 12)
        pen.plate(trail, theme.IVORY, radius=6)
    widgets.card_row(pen, box.middle(card_w * 1.2, card_w * 1.6), ("7H",), (), card_w, deck)
    pen.mark("bolt", (x + card_w * 1.3, y), card_w * 1.4, theme.GOLD, theme.NIGHT)


def _scramble(pen: Pen, box: Rect, card_w: float, deck: cards.Deck) -> None:
    """Two paws, each pulling its own part of a pile away."""
    for seat, side, part in ((1, -1, ("7H", "7S")), (2, 1, ("4C", "9D"))):
        x, y = box.centre[0] + side * card_w * 1.35, box.centre[1]
        widgets.card_row(pen, Rect(x - card_w, y - card_w * 0.8, card_w * 2, card_w * 1.4), part, (), card_w, deck)
        pen.put(paws.paw(seat, pen.px(card_w), -25 * side), (x + side * card_w * 0.2, y + card_w * 0.55))
    for side, arrow in ((-1, "left"), (1, "right")):
        centre = box.centre[0] + side * card_w * 2.65, box.centre[1] - card_w * 0.1
        pen.mark(arrow, centre, card_w * 0.45, theme.GOLD, theme.NIGHT)
