"""The pile: the cards that can make a pattern in a row, with the newest framed in gold, and the rest in a heap."""

from ratscrew_display.art import avatars, cards, stacks
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import FROM_A_CHAIR, Pen, Rect
from ratscrew_display.scene import Call, Hint, Play, Veil
from ratscrew_display.screens import widgets
from ratscrew_display.screens.play.layout import PlayLayout, slots

_EMPTY, _EMPTY_EDGE = "#0e494e", "#1f6566"
_FRAME = 6


def places(at: PlayLayout, play: Play, least: int = 0) -> list[Rect]:
    """The places for cards, from left to right: the first card's, if it counts, and then the others'."""
    count = max(play.readable, len(play.pile)) + (play.first_card is not None)
    return slots(at.pile, at.card_w, max(count, least))


def heap_place(at: PlayLayout, play: Play) -> Rect:
    """The place of the oldest card in sight, under which the rest lie."""
    row = places(at, play)
    return row[0] if play.first_card else row[-max(len(play.pile), 1)]


def _card(pen: Pen, at: PlayLayout, box: Rect, card: str, shade: int) -> None:
    pen.put_parts(cards.parts(card, pen.px(box.w), at.face_up, shade), box.centre)


def _frame(pen: Pen, box: Rect, colour: str) -> None:
    pen.plate(box.inset(-_FRAME, -_FRAME), colour, radius=box.w * 0.065 + _FRAME)


def _empty(pen: Pen, box: Rect) -> None:
    pen.plate(box, _EMPTY, _EMPTY_EDGE, radius=box.w * 0.065, thick=2)


def underneath(pen: Pen, at: PlayLayout, play: Play, size: int, burned: int) -> None:
    """Draw what lies under the cards: the empty places, and the heap of a pile of this `size`."""
    row = places(at, play)
    for box in row[bool(play.first_card) : len(row) - len(play.pile)]:
        _empty(pen, box)
    if not play.pile:
        box = row[-1]
        leader = next((seat for seat in play.seats if seat.on_turn), None)
        if burned:
            pen.put(stacks.bundle(pen.px(box.w * 0.8)), box.centre)
        elif leader:  # so that a newcomer knows who begins
            inside = pen.within(box, at.side(leader.number))
            inside.put(avatars.avatar(leader.number, pen.px(box.w * 0.6), leader.face), inside.box.centre)
        return
    _heap(pen, heap_place(at, play), play, size - burned - len(play.pile), burned)


def _heap(pen: Pen, box: Rect, play: Play, buried: int, burned: int) -> None:
    level = max((level for level in stacks.HEAP_LEVELS if level <= buried), default=0)
    if level or burned:
        pen.put_parts(stacks.heap(pen.px(box.w), level, burned > 0, not play.pictures), box.centre)


def draw(pen: Pen, at: PlayLayout, play: Play, owed_to: int) -> None:
    """Draw the cards in sight. A pile that is owed has every card framed in that seat's colour."""
    row = places(at, play)
    if play.first_card:
        _frame(pen, row[0], theme.TURQUOISE)
        _card(pen, at, row[0], play.first_card, cards.OLDER)
        pen.put(cards.first_card_pin(pen.px(44)), (row[0].x + 2, row[0].centre[1]))
    for box, card in zip(row[len(row) - len(play.pile) :], play.pile, strict=True):
        if owed_to or box is row[-1]:
            _frame(pen, box, theme.seat_colour(owed_to))
        _card(pen, at, box, card, cards.NEWEST if box is row[-1] else cards.OLDER)


def slapped(pen: Pen, at: PlayLayout, play: Play, call: Call) -> tuple[float, float]:
    """The pile as it lay, with any card that is not in the pattern dimmed. Returns the pattern's middle."""
    row = places(at, play, len(call.cards))[-len(call.cards) :]
    pattern = [box for index, box in enumerate(row) if index in call.marked] or row
    size = sum(count for _, count in play.sweep.shares) if play.sweep else 0
    _heap(pen, row[0], play, size - len(row), 0)
    _frame(pen, row[-1], theme.GOLD)
    for box, card in zip(row, call.cards, strict=False):
        shade = cards.DIMMED if box not in pattern else cards.NEWEST if box is row[-1] else cards.OLDER
        _card(pen, at, box, card, shade)
    return (pattern[0].x + pattern[-1].right) / 2, at.pile.centre[1]


def veil(pen: Pen, veiled: Veil, words: int, legend: tuple[Hint, ...], first_hint: int) -> None:
    """Draw a plate over the pile's place, with a few hints from the legend at its foot. `words` is a text size."""
    colour = theme.accent(veiled.tone)
    pen.plate(pen.box, theme.NIGHT, colour, radius=22, thick=3)
    box = pen.box.inset(22, 16)
    if legend:
        foot, box = box.cut_bottom(48, 4)
        widgets.legend(pen.within(foot, least=FROM_A_CHAIR if box.w > 500 else 22), legend, first_hint)
    size = 150 if len(veiled.headline) <= 3 else 52
    detail_h = min(pen.height(veiled.detail, box.w, words, "label"), box.h * 0.62) if veiled.detail else 0
    detail, headline = box.middle(box.w, min(size + 36 + detail_h, box.h)).cut_bottom(detail_h)
    pen.text(veiled.headline, headline.inset(0, 8), size, colour, "shout", "centre")
    pen.text(veiled.detail, detail, words, align="centre")
