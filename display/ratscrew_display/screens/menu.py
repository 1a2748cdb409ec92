"""A menu: a scrolling list of rows, and a note about the one under the cursor."""

from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Pen, Rect
from ratscrew_display.events import Target
from ratscrew_display.scene import Frame, Menu, Row
from ratscrew_display.screens import picture_menu, widgets
from ratscrew_display.screens.pages import facing, heading


def draw(pen: Pen, frame: Frame, shown: Menu) -> None:
    pen, box = facing(pen, frame, shown.facing)
    box = heading(pen, box, shown.title)
    if picture_menu.has_tiles(shown):
        picture_menu.draw(pen, box, shown)
    else:
        menu_body(pen, box.middle(min(box.w, 860), box.h), shown, 50)


def menu_body(pen: Pen, box: Rect, shown: Menu, row_h: float) -> None:
    """The note has a place of its own, so that the rows keep still as the cursor moves."""
    narrow = box.w < 420 or (box.w < 600 and box.h > 500)
    note, box = box.cut_bottom(min(160, box.h * 0.34) if narrow else row_h * 1.6, 6)
    if shown.note or shown.cards:
        pen.plate(note, theme.SHADE, theme.INLAY)
        note = note.inset(14, 5)
        if shown.cards:
            row, note = note.cut_bottom(66, 4) if narrow else note.cut_right(len(shown.cards) * row_h * 0.98, 10)
            widgets.card_row(pen, row, shown.cards)
        pen.text(shown.note, note.inset(0, 4), 16, theme.IVORY, "prose")
    rows(pen, box, shown.rows, shown.cursor, row_h, shown.anchor)


def rows(pen: Pen, box: Rect, entries: tuple[Row, ...], cursor: int, row_h: float, anchor: int | None = None) -> None:
    """As many as fit, with the anchor, or else the cursor, kept near the middle."""
    count = min(max(int(box.h / row_h + 0.2), 1), len(entries))
    if not count:
        return
    first = min(max((cursor if anchor is None else anchor) - count // 2, 0), len(entries) - count)
    box = box.cut_top(min(box.h, count * row_h * 1.15))[0]
    if count < len(entries):
        track, box = box.cut_right(6, 8)
        pen.plate(track, theme.SHADE, radius=3)
        each = track.h / len(entries)
        pen.plate(Rect(track.x, track.y + first * each, 6, count * each), theme.OLD_GOLD, radius=3)
    for index, cell in enumerate(box.rows(count, 4), first):
        pen.target(cell.inset(0, -2), Target("row", index))
        _row(pen, cell, entries[index], index, index == cursor)


def _row(pen: Pen, box: Rect, row: Row, index: int, chosen: bool) -> None:
    size = min(box.h * 0.6, 26)
    colour = theme.NIGHT if chosen else theme.TONES[row.tone]
    pen.plate(box, theme.accent(row.tone) if chosen else theme.SHADE, radius=8)
    arrow, words = box.inset(10, 5).cut_left(14, 8)
    if chosen:
        pen.mark("right", arrow.centre, 16, theme.NIGHT)
    if row.value and row.arrows:
        more, words = words.cut_right(18, 8)
        _step(pen, more, Target("more", index), chosen)
    if row.value:
        label_w, value_w = pen.width(row.label, size, "bold"), pen.width(row.value, size)
        gap = 14 + 26 * row.arrows
        value, words = words.cut_right((words.w - gap - 2) * value_w / max(label_w + value_w, 1), gap)
        pen.text(row.value, value, size, theme.NIGHT if chosen else theme.accent(row.tone), align="right")
        if row.arrows:
            left = value.right - min(value_w, value.w) - 26
            _step(pen, Rect(left, value.y, 18, value.h), Target("less", index), chosen)
    pen.text(row.label, words, size, colour, "bold")


def _step(pen: Pen, box: Rect, target: Target, chosen: bool) -> None:
    """An arrow beside a value."""
    pen.mark("left" if target.kind == "less" else "right", box.centre, 14, theme.NIGHT if chosen else theme.OLD_GOLD)
    pen.target(box.inset(-10, -5), target)
