"""A table of figures, such as the leaderboard."""

from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Pen
from ratscrew_display.scene import Frame, Sheet
from ratscrew_display.screens.pages import facing, heading


def draw(pen: Pen, frame: Frame, shown: Sheet) -> None:
    pen, box = facing(pen, frame, shown.facing)
    box = heading(pen, box, shown.title, aside=shown.page)
    if not shown.rows:
        pen.text(shown.note, box.middle(min(box.w, 760), min(box.h, 160)), 22, theme.IVORY, "prose", "centre")
        return
    if shown.note:
        note, box = box.cut_bottom(48 if box.w > 700 else 96, 4)
        pen.text(shown.note, note.inset(8, 4), 16, theme.MIST, "prose", "centre")
    count = max(len(shown.columns), *map(len, shown.rows), 1)
    lines = [(*line, *[""] * (count - len(line))) for line in (shown.columns, *shown.rows)]
    head, box = box.cut_top(30, 2)
    box = box.cut_top(min(box.h, 58 * len(shown.rows)))[0]
    size = min(box.h / len(shown.rows) * 0.54, 26)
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
