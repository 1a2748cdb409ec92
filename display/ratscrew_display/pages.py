"""Screens that one person reads: menus, sheets of figures, notices. They turn to face that person's seat."""

from ratscrew_display import cards, chrome, theme
from ratscrew_display.pen import Box, Pen
from ratscrew_display.places import TV_LEGEND, side_of
from ratscrew_display.scene import Frame, Menu, Notice, Row, Sheet, Tone


def footed(pen: Pen, frame: Frame) -> Box:
    """Draws the legend and any notice along the bottom, and returns the room above."""
    narrow = pen.box.w < 700
    legend, rest = pen.box.cut_bottom(72 if narrow and len(frame.legend) > 2 else TV_LEGEND - 6, 4)
    pen.within(legend).group(chrome.legend, frame.legend)
    if frame.notice:
        notice, rest = rest.cut_bottom(56 if narrow else 32, 6)
        chrome.notice(pen, notice, frame.notice)
    return rest


def facing(pen: Pen, frame: Frame, seat: int) -> tuple[Pen, Box]:
    pen = pen.within(pen.box.inset(24, 6), side_of(frame, seat))
    return pen, footed(pen, frame)


def heading(pen: Pen, box: Box, title: str, tone: Tone = "plain", aside: str = "") -> Box:
    head, rest = box.cut_top(66, 14)
    emblem, words = head.inset(0, 6).cut_left(54, 14)
    pen.put(cards.emblem(pen.px(54)), emblem.centre)
    if aside:
        corner, words = words.cut_right(130, 10)
        pen.text(aside, corner.middle(corner.w, 18), 18, theme.MIST, "bold", "right")
    pen.text(title, words.cut_bottom(4)[1].inset(0, 3), 36, theme.accent(tone), "shout")
    chrome.rule(pen, Box(head.x, head.bottom - 2, head.w, 8))
    return rest


def menu(pen: Pen, frame: Frame, shown: Menu) -> None:
    pen, box = facing(pen, frame, shown.facing)
    box = heading(pen, box, shown.title)
    menu_body(pen, box.middle(min(box.w, 860), box.h), shown, 50)


def menu_body(pen: Pen, box: Box, shown: Menu, row_h: float) -> None:
    """The note has a place of its own, so that the rows keep still as the cursor moves."""
    narrow = box.w < 420 or (box.w < 600 and box.h > 500)
    note, box = box.cut_bottom(min(160, box.h * 0.34) if narrow else row_h * 1.6, 6)
    if shown.note or shown.cards:
        pen.plate(note, theme.SHADE, theme.INLAY)
        note = note.inset(14, 5)
        if shown.cards:
            row, note = note.cut_bottom(66, 4) if narrow else note.cut_right(len(shown.cards) * row_h * 0.98, 10)
            chrome.card_row(pen, row, shown.cards)
        pen.text(shown.note, note.inset(0, 4), 16, theme.IVORY, "prose")
    rows(pen, box, shown.rows, shown.cursor, row_h)


def rows(pen: Pen, box: Box, entries: tuple[Row, ...], cursor: int, row_h: float) -> None:
    """As many as fit, with the cursor kept near the middle."""
    count = min(max(int(box.h / row_h + 0.2), 1), len(entries))
    if not count:
        return
    first = min(max(cursor - count // 2, 0), len(entries) - count)
    box = box.cut_top(min(box.h, count * row_h * 1.15))[0]
    if count < len(entries):
        track, box = box.cut_right(6, 8)
        pen.plate(track, theme.SHADE, radius=3)
        each = track.h / len(entries)
        pen.plate(Box(track.x, track.y + first * each, 6, count * each), theme.OLD_GOLD, radius=3)
    for index, cell in enumerate(box.rows(count, 4), first):
        _row(pen, cell, entries[index], index == cursor)


def _row(pen: Pen, box: Box, row: Row, chosen: bool) -> None:
    size = min(box.h * 0.6, 26)
    colour = theme.NIGHT if chosen else theme.TONES[row.tone]
    pen.plate(box, theme.accent(row.tone) if chosen else theme.SHADE, radius=8)
    arrow, words = box.inset(10, 5).cut_left(14, 8)
    if chosen:
        pen.mark("right", arrow.centre, 16, theme.NIGHT)
    if row.value:
        label_w, value_w = pen.width(row.label, size, "bold"), pen.width(row.value, size)
        value, words = words.cut_right((words.w - 16) * value_w / max(label_w + value_w, 1), 14)
        pen.text(row.value, value, size, theme.NIGHT if chosen else theme.accent(row.tone), align="right")
    pen.text(row.label, words, size, colour, "bold")


def sheet(pen: Pen, frame: Frame, shown: Sheet) -> None:
    pen, box = facing(pen, frame, shown.facing)
    box = heading(pen, box, shown.title)
    if shown.note:
        note, box = box.cut_bottom(48 if box.w > 700 else 96, 4)
        pen.text(shown.note, note.inset(8, 4), 16, theme.MIST, "prose", "centre")
    count = max(len(shown.columns), *map(len, shown.rows), 1)
    lines = [(*line, *[""] * (count - len(line))) for line in (shown.columns, *shown.rows)]
    head, box = box.cut_top(30, 2)
    box = box.cut_top(min(box.h, 58 * len(shown.rows)))[0]
    size = min(box.h / max(len(shown.rows), 1) * 0.54, 26)
    wanted = [
        max(pen.width(column[0], 16, "bold"), *(pen.width(text, size, "bold") for text in column[1:]), 20)
        for column in zip(*lines, strict=True)
    ]
    share = (box.w - 32 - 14 * (count - 1)) / sum(wanted)
    size = max(size * min(share * 1.1, 1), 10)
    # Figures line up on the right, and words on the left.
    figures = [all(any(map(str.isdigit, line[n][:2])) or len(line[n]) < 2 for line in lines[1:]) for n in range(count)]
    for index, (cell, line) in enumerate(zip([head, *box.rows(len(shown.rows), 4)], lines, strict=True), -1):
        lit = index in shown.marked
        if index >= 0:
            pen.plate(cell, theme.GOLD if lit else theme.SHADE, radius=8)
        rest = cell.inset(16, 5)
        for column, (text, w) in enumerate(zip(line, wanted, strict=True)):
            part, rest = rest.cut_left(w * share, 14)
            colour = theme.GOLD if index < 0 else theme.NIGHT if lit else theme.IVORY
            bold = index < 0 or column == 0
            right = column > 0 and figures[column]
            cap = min(16, size) if index < 0 else size
            pen.text(text, part, cap, colour, "bold" if bold else "label", "right" if right else "left")


def notice(pen: Pen, frame: Frame, shown: Notice) -> None:
    pen, box = facing(pen, frame, shown.facing)
    colour = theme.accent(shown.tone)
    w = min(box.w, 840)
    needed = sum(pen.height(text, w - 72, 20, "prose") + 14 for text in shown.lines)
    whole = box.middle(w, min(box.h - 10, 210 + needed))
    card = whole.cut_top(48)[1]
    pen.plate(card, theme.NIGHT, colour, radius=18, thick=2)
    pen.put(cards.emblem(pen.px(300), True), (card.centre[0], card.y))
    title, rest = card.inset(36, 18).cut_top(36)[1].cut_top(70, 8)
    pen.text(shown.title, title.inset(0, 6), 44, colour, "shout", "centre")
    chrome.paragraphs(pen, rest, shown.lines, 20, centred=True)
