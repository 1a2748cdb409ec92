"""The briefing: the patterns to slap as pictures, the rules in a few words, and the countdown to the first card."""

from ratscrew_display.art import cards, paws
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import FROM_A_CHAIR, Pen, Rect
from ratscrew_display.scene import LINE_S, Briefing, Clock, Example, Frame
from ratscrew_display.screens import widgets
from ratscrew_display.screens.pages import footed
from ratscrew_display.screens.play import banners, panels, signs
from ratscrew_display.screens.play.layout import PlayLayout, banner_pen, first_person, play_layout
from ratscrew_display.screens.seat_places import BOTTOM, TOP

_APART = 0.6  # the room between patterns, in card widths


def draw(pen: Pen, frame: Frame, shown: Briefing) -> None:
    at = play_layout(pen.box, frame)
    covered = (_on_table if at.face_up else _on_tv)(pen, at, frame, shown)
    for seat in shown.seats:
        panels.panel(pen, at, seat)
        if (seat.flip_key or seat.slap_key) and seat.number in at.seats and at.side(seat.number) != covered:
            keys = signs.Sign(seat.number, flip_key=seat.flip_key, slap_key=seat.slap_key)
            pen.within(at.signs[seat.number], at.side(seat.number)).group(signs.draw, keys)


def _on_table(pen: Pen, at: PlayLayout, frame: Frame, shown: Briefing) -> int:
    """The patterns, and one line at a time, which faces the first person. Returns the side that the line is at."""
    side = TOP if at.side(first_person(shown.seats)) == TOP else BOTTOM
    line = shown.lines[shown.shown_s // LINE_S % len(shown.lines)] if shown.lines else ""
    if text := frame.notice or line:
        banner_pen(pen, at, side).group(banners.caption, text, theme.TONES["warn" if frame.notice else "plain"])
    inside = pen.within(at.pile.inset(-4, -8), side)
    head, box = inside.box.cut_top(48, 8)
    hint_w = sum(inside.width(f"{hint.button}  {hint.action}", FROM_A_CHAIR) + 50 for hint in frame.legend[-1:])
    if (
        not _for_a_child(shown) and inside.width(shown.title, FROM_A_CHAIR, "shout") + hint_w < head.w
    ):  # the way back, if there is room
        hint, head = head.cut_right(hint_w)
        inside.within(hint, least=FROM_A_CHAIR).group(widgets.legend, frame.legend[-1:], len(frame.legend) - 1)
    inside.text(shown.title, head.middle(head.w, FROM_A_CHAIR), FROM_A_CHAIR, theme.GOLD, "shout", "centre")
    inside.within(box).group(_patterns, shown.patterns, True)
    _count(pen.within(at.clock, side), shown)
    return side


def _on_tv(pen: Pen, at: PlayLayout, frame: Frame, shown: Briefing) -> None:
    keyed = any(seat.flip_key or seat.slap_key for seat in shown.seats)
    inside = pen.within(at.middle.cut_bottom(54 if keyed else 0)[1])
    head, box = footed(inside, frame).cut_top(at.clock.bottom, 8)
    inside.text(shown.title, head.inset(80, 10), 44, theme.GOLD, "shout", "centre")
    _count(pen.within(at.clock), shown)
    if shown.lines:
        rows = -(-len(shown.lines) // 3)
        each = -(-len(shown.lines) // rows)
        words, box = box.cut_bottom(min(42 * rows, box.h * 0.36), 8)
        cells = []
        for index, row in enumerate(words.rows(rows, 4)):
            count = len(shown.lines[index * each : (index + 1) * each])
            cells += row.middle(min(row.w / each, 400) * count, row.h).columns(count, 8)
        _lines(inside, cells, shown.lines)
    inside.within(box).group(_patterns, shown.patterns, False)


def _for_a_child(shown: Briefing) -> bool:
    """Whether it is a picture game, whose hands are endless and whose players may not read."""
    return any(seat.cards is None for seat in shown.seats)


def _count(pen: Pen, shown: Briefing) -> None:
    """The seconds to the first card, as a figure, or for a child as the dial."""
    count = shown.count
    if count > 0 and _for_a_child(shown):
        banners.clock(pen, Clock(count / (count + shown.shown_s)))
    elif count > 0:
        pen.mark("disc", pen.box.centre, pen.box.w, theme.GOLD)
        pen.text(str(count), pen.box.middle(pen.box.w * 0.6, FROM_A_CHAIR), FROM_A_CHAIR, theme.NIGHT, "bold", "centre")


def _lines(pen: Pen, cells: list[Rect], lines: tuple[str, ...]) -> None:
    """Each on a plate, and all in one size: the largest at which every one fits."""
    size = min(pen.fitted(line, cells[0].inset(10, 4), 20)[0] for line in lines)
    for line, cell in zip(lines, cells, strict=True):
        pen.plate(cell, theme.NIGHT, radius=10)
        pen.text(line, cell.inset(10, 3), size, align="centre")


def _patterns(pen: Pen, patterns: tuple[Example, ...], face_up: bool) -> None:
    """Each pattern's cards with a paw on them, as large as they can all be. A TV names a few too."""
    if not patterns:
        widgets.crest(pen, named=False)
        return
    box, named = pen.box, not face_up and len(patterns) <= 12

    def lengths(some: tuple[Example, ...]) -> list[float]:
        return [len(pattern.cards) * 1.14 + _APART for pattern in some]

    def split(rows: int) -> list[tuple[Example, ...]]:
        each = -(-len(patterns) // rows)
        return [patterns[start : start + each] for start in range(0, len(patterns), each)]

    def card_w(rows: int) -> float:
        return min(box.w / max(sum(lengths(some)) for some in split(rows)), box.h / rows / (2.05 if named else 1.7))

    rows = split(max(range(1, 7), key=card_w))
    w = min(card_w(len(rows)), 160) // 2 * 2
    deck = cards.small if w < 80 else cards.two_way if face_up else cards.upright
    for some, row in zip(rows, box.rows(len(rows)), strict=True):
        row = row.middle(sum(lengths(some)) * w, min(row.h, w * (2.05 if named else 1.7)))
        for pattern, length in zip(some, lengths(some), strict=True):
            cell, row = row.cut_left(length * w)
            cell = cell.inset(w * _APART / 2, 0)
            if named:
                name, cell = cell.cut_bottom(w * 0.42)
                name = name.middle(name.w + w * _APART * 0.8, min(name.h * 0.6, 26))
                pen.text(pattern.name.upper(), name, 26, theme.IVORY, "bold", "centre")
            widgets.card_row(pen, cell, pattern.cards, pattern.marked, w, deck)
            if w >= 72:  # on smaller cards it would hide too much
                pen.put(
                    paws.paw(1, pen.px(w * 0.9), -12), (cell.centre[0], cell.centre[1] + w * (0.32 if named else 0.1))
                )
