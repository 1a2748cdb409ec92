"""The end of a drill: one player's typical time, and their figures for each pattern."""

from ratscrew.language import capitalised, tr, translatable
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Motion, Pen, Rect
from ratscrew_display.scene import DrillResult, Frame, PatternResult
from ratscrew_display.screens import confetti, menu, widgets
from ratscrew_display.screens.pages import facing, heading

_COLUMNS = ((translatable("TYPICAL"), 116), (translatable("MISSED"), 84), (translatable("FALSE"), 72))


def draw(pen: Pen, frame: Frame, shown: DrillResult) -> list[Motion]:
    page, box = facing(pen, frame, shown.menu.facing)
    box = heading(page, box, shown.menu.title)
    rows_h = 56 * min(len(shown.menu.rows), 4)
    if box.w < 700:
        rows, box = box.cut_bottom(rows_h, 10)
        score, table = box.cut_top(250 if len(shown.patterns) > 3 else 330, 10)
    elif len(shown.patterns) > 3:
        table, box = box.cut_right(box.w * 0.58, 14)
        rows, score = box.cut_bottom(rows_h, 10)
    elif len(shown.menu.rows) <= 2:
        below, score = box.cut_bottom(30 + 66 * max(len(shown.patterns), 2), 10)
        rows, table = below.cut_left(box.w * 0.3, 14)
        rows = rows.cut_top(30)[1]
    else:
        rows, box = box.cut_left(box.w * 0.34, 14)
        table, score = box.cut_bottom(30 + 66 * len(shown.patterns), 10)
    _score(page, score, shown)
    _table(page, table, shown.patterns)
    menu.rows(page, rows, shown.menu.rows, shown.menu.cursor, 57)
    return confetti.confetti(0, frame, shown.cheered, shown.at_ns)


def _score(pen: Pen, box: Rect, shown: DrillResult) -> None:
    pen.plate(box, theme.NIGHT, theme.seat_colour(shown.seat), radius=16, thick=2)
    who, rest = box.inset(14, 10).cut_top(30, 2)
    words = tr("{name}'s typical slap", name=shown.name)
    badge, name = who.middle(min(pen.width(words, 20, "bold") + 36, who.w), 20).cut_left(24, 8)
    pen.badge(shown.seat, badge.centre, 24)
    pen.text(words, name, 20, theme.IVORY, "bold")
    totals, rest = rest.cut_bottom(28, 2)
    verdict, time = rest.cut_bottom(40, 2)
    figure = tr("{ms} ms", ms="–" if shown.typical_ms is None else shown.typical_ms)
    colour = theme.MIST if shown.tone == "warn" else theme.GOLD
    pen.text(figure, time.middle(time.w, min(time.h - 26, 110)), 110, colour, "bold", "centre")
    pen.text(shown.verdict, verdict.middle(verdict.w, 26), 26, theme.TONES[shown.tone], "bold", "centre")
    pen.text(shown.totals, totals.middle(totals.w, 18), 18, theme.MIST, align="centre")


def _table(pen: Pen, box: Rect, patterns: tuple[PatternResult, ...]) -> None:
    head, box = box.cut_top(26, 4)
    for (title, _), cell in zip(_COLUMNS, _cells(head)[1:], strict=True):
        pen.text(tr(title), cell.middle(cell.w, 14), 14, theme.GOLD, "bold", "right")
    for each, row in zip(patterns, box.cut_top(min(box.h, 84 * len(patterns)))[0].rows(len(patterns), 4), strict=True):
        pen.plate(row, theme.SHADE, radius=8)
        name, *cells = _cells(row)
        if row.h > 56 and name.w > 280:
            cards, name = name.cut_left(140, 8)
            widgets.card_row(pen, cards.inset(0, 2), each.pattern.cards, each.pattern.marked)
        size = min(row.h * 0.5, 26)
        pen.text(capitalised(each.pattern.name), name.middle(name.w, size), min(size, 22), theme.IVORY, "bold")
        figures = (
            ("–" if each.typical_ms is None else tr("{ms} ms", ms=each.typical_ms), theme.IVORY),
            (str(each.misses), theme.TONES["warn"] if each.misses else theme.MIST),
            (str(each.false_slaps), theme.TONES["bad"] if each.false_slaps else theme.MIST),
        )
        for (text, colour), cell in zip(figures, cells, strict=True):
            pen.text(text, cell.middle(cell.w, size), size, colour, "bold", "right")


def _cells(row: Rect) -> list[Rect]:
    """The cells of one row: the pattern's name, then a figure for each column."""
    rest, cells = row.inset(14, 0), []
    for _, w in reversed(_COLUMNS):
        cell, rest = rest.cut_right(w, 4)
        cells.append(cell)
    return [rest, *reversed(cells)]
