"""The rules in force, and the countdown to the first card."""

from ratscrew.language import tr
from ratscrew_display.art import cards
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Pen, Rect
from ratscrew_display.scene import Briefing, Example, Frame
from ratscrew_display.screens import widgets
from ratscrew_display.screens.play.layout import page, play_layout
from ratscrew_display.screens.play.panels import Aside, panel

_RIBBON_LETTERS, _EASY_LETTERS = 210, 100


def draw(pen: Pen, frame: Frame, shown: Briefing) -> None:
    at = play_layout(pen.box, frame)
    count, lines = str(shown.count) if shown.count > 0 else "", shown.lines
    inside, box = page(pen, at, frame)
    if at.face_up:
        pages = _pages(shown)
        for ribbon in at.sides(pen):
            _ribbon(ribbon, pages[max(len(pages) - (max(shown.count, 1) + 1) // 2, 0)], count)
        lines = lines if len(pages) > 2 else ()
    crowded = at.face_up or len(shown.patterns) > 4 or len(lines) > 5
    head, box = box.cut_top(36 if at.face_up else 44 if crowded else 68, 6)
    if not at.face_up:
        head = _count(inside, head, count)
    emblem, head = head.cut_left(head.h, 10)
    inside.put(cards.emblem(inside.px(emblem.h)), emblem.centre)
    inside.text(shown.title, head.inset(0, 5), 44, theme.GOLD, "shout")
    inside.within(box).group(_rules, shown.patterns, lines, at.face_up)
    for seat in shown.seats:
        panel(pen, at, seat, Aside(keys=True))


def _pages(shown: Briefing) -> list[str]:
    """Split the rules into pages that fit a ribbon, shown for two seconds each. Short rules take two pages."""
    names = ", ".join(pattern.name for pattern in shown.patterns)
    pages = [tr("Slap: {patterns}.", patterns=names) if 0 < len(names) < _RIBBON_LETTERS else ""]
    letters = len(pages[0]) + sum(len(line) + 2 for line in shown.lines)
    most = _RIBBON_LETTERS if letters > _RIBBON_LETTERS else max(letters * 0.65, _EASY_LETTERS)
    for line in shown.lines:
        if len(pages[-1]) + len(line) >= most:
            pages.append("")
        pages[-1] = f"{pages[-1]} {line.rstrip('.')}.".strip()
    return pages


def _count(pen: Pen, box: Rect, count: str) -> Rect:
    """At the right of the box. Returns the rest."""
    if not count:
        return box
    disc, box = box.cut_right(box.h, 8)
    pen.mark("disc", disc.centre, disc.h, theme.GOLD)
    pen.text(count, disc.middle(disc.w * 0.7, disc.h * 0.66), 44, theme.NIGHT, "bold", "centre")
    return box


def _ribbon(pen: Pen, text: str, count: str) -> None:
    pen = pen.within(pen.box, least=12)
    box = _count(pen, pen.box, "" if pen.paper.turn % 2 else count)
    if text:
        pen.plate(box, theme.IVORY, radius=10)
        pen.text(text, box.inset(8, 4)._replace(y=2), 18, theme.NIGHT, align="centre")


def _rules(pen: Pen, patterns: tuple[Example, ...], lines: tuple[str, ...], face_up: bool) -> None:
    box = pen.box
    if lines:
        columns = 2 if len(lines) > 5 and patterns else 1
        per_column = -(-len(lines) // columns)
        line_h = min(32, box.h * (0.38 if len(patterns) > 8 else 0.44 if patterns else 1) / per_column)
        words, box = (
            box.cut_bottom(line_h * per_column, 8) if patterns else (box.middle(box.w, line_h * per_column), box)
        )
        cells = [cell for column in words.columns(columns, 12) for cell in column.rows(per_column)]
        size = min(pen.fitted(line, Rect(0, 0, cells[0].w - 22, line_h * 0.66), 20)[0] for line in lines)
        indent = max(cells[0].w - 22 - max(pen.width(line, size) for line in lines), 0) / 2
        for line, cell in zip(lines, cells, strict=False):
            gem, cell = cell.cut_left(indent)[1].cut_left(16, 6)
            pen.mark("gem", gem.centre, 9, theme.GOLD)
            pen.text(line, cell.middle(cell.w, line_h * 0.66), size)
    if not patterns:
        return
    longest = max(len(pattern.cards) for pattern in patterns)

    def card_w(columns: int) -> float:
        rows = -(-len(patterns) // columns)
        return min((box.w / columns - 16) / max(longest, 3) / 1.14, (box.h / rows * 0.72 - 8) / 1.54)

    columns = max(range(1, min(len(patterns), 8) + 1), key=card_w)
    w = min(card_w(columns), 110)
    deck = cards.two_way if face_up else cards.upright
    grid = box.rows(-(-len(patterns) // columns), 4)
    cell_w = min((box.w + 4) / columns, 420)
    for index, row in enumerate(grid):
        some = patterns[index * columns : (index + 1) * columns]
        row = row.middle(cell_w * len(some) - 4, min(row.h, 240))
        for pattern, cell in zip(some, row.columns(len(some), 4), strict=True):
            pen.plate(cell, theme.SHADE, theme.INLAY, radius=8)
            name, example = cell.inset(5, 2).cut_bottom(max(cell.h * 0.26, 15))
            pen.text(pattern.name.upper(), name.middle(name.w, name.h * 0.64), 26, theme.IVORY, "bold", "centre")
            widgets.card_row(pen, example, pattern.cards, pattern.marked, w, deck if w >= 60 else cards.small)
