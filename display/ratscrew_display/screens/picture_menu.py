"""A menu of pictures: a large tile for each way to play, and a strip of small buttons for the rest."""

from ratscrew_display.art import menu_pictures
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Pen, Rect
from ratscrew_display.events import Target
from ratscrew_display.scene import Menu, Row
from ratscrew_display.screens import widgets

BUTTON_H = 44
_GAP = 8


def has_tiles(menu: Menu) -> bool:
    return any(row.tile for row in menu.rows)


def draw(pen: Pen, box: Rect, menu: Menu) -> None:
    """The tiles stand side by side, on two lines in a tall space, with the note at the foot.

    A small button that comes between two tiles hangs under the first, so that the highlight moves in reading order.
    """
    tiles = [index for index, row in enumerate(menu.rows) if row.tile]
    strip, tall = range(tiles[-1] + 1, len(menu.rows)), box.h > box.w
    note, box = box.cut_bottom(58 if tall else 32, 2)
    pen.text(menu.note, note.inset(6, 4), 18, theme.IVORY, "prose", "centre")
    if strip:
        across = min(len(strip), 2) if tall else len(strip)
        lines = -(-len(strip) // across)
        foot, box = box.cut_bottom(lines * (BUTTON_H + _GAP) - _GAP, _GAP)
        foot = foot.middle(min(foot.w, across * 240), foot.h)
        cells = [cell for each in foot.rows(lines, _GAP) for cell in each.columns(across, _GAP)]
        for index, cell in zip(strip, cells, strict=False):
            button(pen, cell, menu, index)
    hanging = [range(index + 1, after) for index, after in zip(tiles, [*tiles[1:], 0], strict=True)]
    lines = 2 if tall else 1
    across = -(-len(tiles) // lines)
    box = box.middle(min(box.w, across * box.h / lines * 1.15), box.h)
    cells = [cell for each in box.rows(lines, _GAP) for cell in each.columns(across, _GAP)]
    for index, under, cell in zip(tiles, hanging, cells, strict=False):
        for small in reversed(under):
            place, cell = cell.cut_bottom(BUTTON_H, _GAP + 2)
            button(pen, place._replace(y=place.y - 4), menu, small)
        pen.target(cell, Target("row", index))
        pen.within(cell).group(_tile, menu.rows[index], index == menu.cursor)


def _tile(pen: Pen, row: Row, chosen: bool) -> None:
    """The chosen one is larger, as well as gold."""
    box = pen.box if chosen else pen.box.inset(4, 4)
    pen.plate(box, theme.GOLD if chosen else theme.NIGHT, radius=18)
    box = box.inset(6, 6) if chosen else box.inset(2, 2)
    words, picture = box.cut_bottom(68 if box.h > 200 else 58, 2)
    pen.plate(picture, menu_pictures.backdrop(row.picture), radius=14)
    size = min(picture.w, picture.h) - 4
    widgets.rays(pen, picture.centre, size, theme.IVORY)
    pen.put(menu_pictures.scene(row.picture, pen.px(size)), picture.centre)
    words = words.inset(6, 0).cut_bottom(4)[1]
    value, label = words.cut_bottom(words.h * 0.38 if row.value else 0, 3)
    pen.text(row.label, label.inset(0, 4), 26, theme.NIGHT if chosen else theme.IVORY, "bold", "centre")
    pen.text(row.value, value.inset(0, 3), 16, theme.NIGHT if chosen else theme.MIST, align="centre")


def button(pen: Pen, box: Rect, menu: Menu, index: int) -> None:
    """One row of the menu as an icon and its label."""
    row, chosen = menu.rows[index], index == menu.cursor
    pen.target(box, Target("row", index))
    box = box.inset(4, 0)
    pen.plate(box, theme.GOLD if chosen else theme.NIGHT, radius=14)
    words_w = min(pen.width(row.label, 20, "bold") + 4, box.w - 48)
    icon, words = box.middle(words_w + 32, box.h).cut_left(24, 8)
    pen.put(menu_pictures.icon(row.picture, pen.px(24), theme.NIGHT if chosen else theme.GOLD), icon.centre)
    pen.text(row.label, words.inset(0, 8), 20, theme.NIGHT if chosen else theme.IVORY, "bold")
