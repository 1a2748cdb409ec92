"""Draws the ribbons, the strips of text round the pile. Each function fills its pen's box, one line high or two."""

from ratscrew_display.art import cards, paws
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Pen, Rect
from ratscrew_display.scene import Call
from ratscrew_display.screens import widgets

RANK_W = 46
_TWO_LINES = 50


def _headline_size(pen: Pen) -> float:
    return 44 if pen.box.h > 64 else 36 if pen.box.h >= _TWO_LINES else 22


def _backing(pen: Pen, call: Call, edge: float) -> str:
    """The winner's colour, or red for a fault. Returns the ink to write on it in."""
    colour = theme.seat_colour(call.seat)
    fill = {"bad": theme.RED, "warn": theme.NIGHT}.get(call.tone, colour)
    pen.plate(pen.box, fill, colour if call.tone == "warn" else theme.NIGHT, thick=edge)
    return theme.NIGHT if fill == colour else theme.IVORY


def _two_lines(pen: Pen, box: Rect, headline: str, detail: str, ink: str) -> None:
    above, below = box.inset(0, 1).cut_bottom(4)[1].rows(2)
    pen.text(headline, above, 22, ink, "shout", "centre")
    pen.text(detail, below, 22, ink, align="centre")


def explained(pen: Pen, call: Call, caption: str) -> None:
    """A verdict with a sentence under it."""
    ink, box = _backing(pen, call, 1), pen.box.inset(10, 0)
    whole = f"{call.headline} {call.detail}".upper()
    _two_lines(pen, box, whole if pen.width(whole, 22, "shout") < box.w else call.headline, caption, ink)


def verdict(pen: Pen, call: Call, paid: tuple[str, ...] = ()) -> None:
    """`paid` are the cards that a penalty cost."""
    colour, ink = theme.seat_colour(call.seat), _backing(pen, call, 3)
    box = pen.box.inset(10, 0)
    tall, size = box.h >= _TWO_LINES, _headline_size(pen)
    long = box.w > 480  # pictures keep off the short ribbons, so that none goes round the table in four turns
    if tall and long and paid:
        shown = paid[-3:]
        row, box = box.cut_right(box.h * 0.72 * len(shown), 8)
        widgets.card_row(pen, row, shown)
    iconed = call.seat and long
    icon_w = box.h + 4 if iconed else 0
    widths = pen.width(call.headline, size, "shout"), pen.width(call.detail, 30 if tall else 22)
    if icon_w + sum(widths) > box.w and size > 26:
        size, widths = 26, (pen.width(call.headline, 26, "shout"), pen.width(call.detail, 22))
    wanted = icon_w + sum(widths) + 28
    icon, box = box.middle(min(wanted, box.w), box.h).cut_left(icon_w)
    if iconed and call.slapped and tall:
        pen.put(paws.paw(call.seat, pen.px(box.h), 0, call.kind == "penalty"), (icon.centre[0] - 3, icon.centre[1]))
    elif iconed:
        pen.badge(call.seat, icon.centre, box.h * 0.64, colour if ink == theme.IVORY else ink)
    if tall and call.detail and sum(widths) > box.w * 1.3:
        _two_lines(pen, box, call.headline, call.detail, ink)
        return
    box = box._replace(y=-1 if tall else -3.4)  # room for tails
    headline, detail = box.cut_left((box.w - 20) * widths[0] / max(sum(widths), 1), 20)
    pen.text(call.headline, headline.middle(headline.w, size), size, ink, "shout", "centre")
    pen.text(call.detail, detail.middle(detail.w, 30 if size > 26 else 22), 30, ink)


def chances(pen: Pen, seat: int, words: str, left: int, given: int) -> None:
    """A challenge, in the colour of the seat that must answer it or is owed the pile."""
    colour, size = theme.seat_colour(seat), min(_headline_size(pen), 30)
    pen.plate(pen.box, theme.NIGHT, colour, thick=3)
    gem = min(pen.box.h * 0.7, pen.box.w * 0.4 / max(given, 1))
    wanted = size + 24 + pen.width(words, size, "bold") + gem * 1.1 * given
    badge, box = pen.box.middle(min(wanted, pen.box.w - 20), pen.box.h).cut_left(size + 2, 10)
    pen.badge(seat, badge.centre, size + 2)
    gems, box = box.cut_right(gem * 1.1 * given, 10)
    widgets.chances(pen, gems.middle(gems.w, gem), left, given, colour, theme.MIST)
    pen.text(words, box.middle(box.w, size)._replace(y=(box.h - size) / 2 - 2), size, theme.IVORY, "bold")


def caption(pen: Pen, text: str, fill: str = theme.IVORY) -> None:
    pen.plate(pen.box, fill, radius=10)
    pen.text(
        text,
        _for_words(pen),
        26 if pen.box.h >= 40 else 22,
        theme.NIGHT,
        "bold" if len(text) * 13 < pen.box.w else "label",
        "centre",
    )


def notice(pen: Pen, text: str) -> None:
    pen.plate(pen.box, theme.TONES["warn"], radius=10)
    pen.text(text, _for_words(pen), 22, theme.NIGHT, align="centre")


def reminder(pen: Pen, text: str) -> None:
    pen.text(text, _for_words(pen), 22, theme.MIST, align="centre")


def _for_words(pen: Pen) -> Rect:
    return pen.box.inset(10, 0)._replace(y=-3.4) if pen.paper.least > 20 else pen.box.inset(10, 3.5)._replace(y=2)


def ornament(pen: Pen) -> None:
    widgets.frieze(pen, pen.box.middle(min(pen.box.w, 540), 24))


def clock(pen: Pen, text: str, urgent: bool) -> None:
    if urgent:
        pen.plate(pen.box, theme.RED, theme.IVORY, thick=2)
    pen.text(text, pen.box.inset(5, 0), 36, theme.IVORY, "bold", "centre")


def pile_size(pen: Pen, size: int) -> None:
    """A card's back and a number: beside it in a ribbon, and under it in a wing."""
    wide = pen.box.w > pen.box.h
    icon, figure = pen.box.cut_left(30, 6) if wide else pen.box.middle(pen.box.w, 136).cut_top(88, 4)
    pen.put(cards.back(pen.px(28)) if wide else cards.heap(pen.px(88)), icon.centre)
    pen.text(str(size), figure, 30 if wide else 36, theme.MIST, "bold", "left" if wide else "centre")


def ranks(pen: Pen, pile: tuple[str, ...]) -> None:
    """A small upright copy of the pile, for a seat that sees the cards from the side."""
    places = pen.box.cut_right(RANK_W * len(pile))[0].columns(len(pile))
    pen.plate(places[-1].inset(0.5, 0), theme.GOLD, radius=5)
    for card, place in zip(pile, places, strict=True):
        pen.put(cards.small(card, pen.px(39)), place.centre)
