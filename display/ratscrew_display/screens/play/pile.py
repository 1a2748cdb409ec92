"""The cards that can make a pattern: all one size, in the order laid, with the newest framed in gold."""

from ratscrew.language import tr
from ratscrew_display.art import cards
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import LEGIBLE, Pen, Rect
from ratscrew_display.scene import Call, Play, Seat, Veil
from ratscrew_display.screens import widgets
from ratscrew_display.screens.play.layout import GAP, PlayLayout, slots
from ratscrew_display.screens.seat_places import TOP

_EMPTY, _EMPTY_EDGE = "#0b3d43", "#3f6a55"


def places(at: PlayLayout, play: Play, least: int = 0) -> list[Rect]:
    """The first card's, if it counts, and then the others'."""
    return slots(at.pile, max(max(play.readable, len(play.pile)) + (play.first_card is not None), least))


def _card(pen: Pen, at: PlayLayout, box: Rect, card: str, shade: int) -> None:
    pen.put_parts(cards.parts(card, pen.px(box.w), at.face_up, shade), box.centre)


def _frame(pen: Pen, box: Rect, colour: str) -> None:
    pen.plate(box.inset(-7, -7), colour, radius=box.w * 0.065 + 7)


def _empty(pen: Pen, box: Rect) -> None:
    pen.plate(box, _EMPTY, _EMPTY_EDGE, radius=box.w * 0.065, thick=2)


def _unfilled(pen: Pen, box: Rect) -> None:
    _empty(pen, box)
    pen.put(cards.watermark(pen.px(box.w * 0.6)), box.centre)


def draw(pen: Pen, at: PlayLayout, play: Play) -> None:
    row = places(at, play)
    if play.first_card is not None:
        first, *row = row
        _first(pen, at, first, play.first_card)
    spare = len(row) - len(play.pile)
    for box in row[:spare]:
        (_empty if box is row[-1] else _unfilled)(pen, box)
    if play.pile:
        _frame(pen, row[-1], theme.GOLD)
    elif play.burned:
        pen.put(cards.heap(pen.px(140)), row[-1].centre)
    else:
        for seat in [seat for seat in play.seats if seat.on_turn][:1]:
            _leader(pen, row[-1].middle(row[-1].w - 20, min(row[-1].h - 12, 200)), seat, at.face_up)
    for box, card in zip(row[spare:], play.pile, strict=True):
        _card(pen, at, box, card, cards.NEWEST if box is row[-1] else cards.OLDER)
    pen.group(_arrows, *row[spare + 1 :])


def _arrows(pen: Pen, *boxes: Rect) -> None:
    for box in boxes:
        pen.mark("right", (box.x - GAP / 2, box.centre[1]), 30, theme.GOLD, theme.NIGHT)


def _first(pen: Pen, at: PlayLayout, box: Rect, card: str) -> None:
    pen.plate(box.inset(-4, -36), theme.LAPIS, radius=14)
    pen.text(tr("FIRST"), box.inset(0, -36).cut_bottom(36)[0], LEGIBLE, theme.IVORY, "bold", "centre")
    above = pen.within(box.inset(0, -36).cut_top(36)[0], TOP if at.face_up else 0)
    above.text(tr("FIRST"), above.box, LEGIBLE, theme.IVORY, "bold", "centre")
    if card:
        _card(pen, at, box, card, cards.OLDER)
    else:
        _empty(pen, box)


def _leader(pen: Pen, box: Rect, seat: Seat, face_up: bool) -> None:
    """In the empty pile's place, so that a newcomer knows who begins."""
    if face_up:
        pen.badge(seat.number, box.centre, 96)
        return
    badge, name, words, key = box.rows(4)
    pen.badge(seat.number, badge.centre, 44)
    pen.text(seat.name, name.middle(name.w, 30), 30, theme.seat_colour(seat.number), "bold", "centre")
    pen.text(tr("flips first"), words.cut_top(26)[0], 22, theme.MIST, align="centre")
    if seat.flip_key:
        press = tr("PRESS {key}", key=seat.flip_key)
        pen.tag(press, key.middle(min(pen.width(press, 22, "bold") + 28, key.w), min(key.h, 42)), 22, theme.IVORY)


def slapped(pen: Pen, at: PlayLayout, play: Play, call: Call) -> tuple[float, float]:
    """The pile as it lay, with the pattern framed in its winner's colour. Returns the pattern's middle."""
    row = places(at, play, len(call.cards))[-len(call.cards) :]
    pattern = [box for index, box in enumerate(row) if index in call.marked] or row
    for box in pattern:
        _frame(pen, box, theme.seat_colour(call.seat))
    for box, card in zip(row, call.cards, strict=False):
        _card(pen, at, box, card, cards.NEWEST if box in pattern else cards.DIMMED)
    pen.group(_arrows, *row[1:])
    return (pattern[0].x + pattern[-1].right) / 2, at.pile.centre[1]


def veil(pen: Pen, veiled: Veil, both_ends: bool) -> None:
    colour = theme.accent(veiled.tone)
    pen.plate(pen.box, theme.NIGHT, colour, radius=18, thick=2)
    inside = pen.box.inset(18, 12)
    if both_ends:
        far, near = inside.rows(2, 14)
        widgets.rule(pen, inside.middle(inside.w * 0.6, 10))
        _veil_words(pen.within(far, TOP), veiled, colour)
        _veil_words(pen.within(near), veiled, colour)
    else:
        _veil_words(pen.within(inside), veiled, colour)


def _veil_words(pen: Pen, veiled: Veil, colour: str) -> None:
    size = 150 if len(veiled.headline) <= 3 else 64
    detail_h = (60 if len(veiled.detail) > 40 else 34) if veiled.detail else 0
    block = pen.box.middle(pen.box.w, min(size * 1.3 + 10 + detail_h, pen.box.h))
    detail, headline = block.cut_bottom(detail_h)
    pen.text(veiled.headline, headline.inset(0, 8), size, colour, "shout", "centre")
    pen.text(veiled.detail, detail.inset(0, 2), 22, align="centre")
