"""The end of a party night: the best three on a podium, the awards beside it, and everyone else's name below."""

from ratscrew.language import tr
from ratscrew_display.art import avatars, cards
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Motion, Pen, Rect
from ratscrew_display.scene import Frame, GuestLine, Medal, Podium
from ratscrew_display.screens import confetti, widgets
from ratscrew_display.screens.pages import facing

# From left to right: the rank, its step's share of the height, and its metal.
_STEPS = ((2, 0.31, "#c9d3d8"), (1, 0.4, theme.GOLD), (3, 0.26, "#d08a4e"))
_MEDALS = {
    "fastest": "bolt",
    "biggest": "pyramid",
    "comeback": "up",
    "nearly": "heart",
    "wild": "flame",
    "most": "star",
}
_NAMES_IN_A_ROW = 7


def draw(pen: Pen, frame: Frame, shown: Podium) -> list[Motion]:
    inside, box = facing(pen, frame, 1)
    title, box = box.inset(8, 0).cut_top(64, 4)
    if shown.guests:
        words = tr("{name} wins the night", name=shown.guests[0].name)
        inside.text(words, title.inset(0, 8), 48, theme.GOLD, "shout", "centre")
    if others := shown.guests[3 : 3 + 3 * _NAMES_IN_A_ROW]:
        rows = -(-len(others) // _NAMES_IN_A_ROW)
        names, box = box.cut_bottom(30 * rows, 10)
        _others(inside, names, others, rows)
    side_w = min(250, box.w * 0.25) if shown.medals else 0
    left, box = box.cut_left(side_w, 12)
    right, box = box.cut_right(side_w, 12)
    for column, medals in ((left, shown.medals[::2]), (right, shown.medals[1::2])):
        cells = column.middle(column.w, min(column.h, 176 * len(medals))).rows(len(medals), 12)
        for medal, cell in zip(medals, cells, strict=True):
            _medal(inside, cell, medal)
    box = box.middle(min(box.w, 600), box.h)
    widgets.rays(inside, (box.centre[0], box.y + box.h * 0.4), min(box.w, box.h * 0.95), theme.GOLD)
    for (rank, share, metal), column in zip(_STEPS, box.columns(3, 6), strict=True):
        if rank <= len(shown.guests):
            _step(inside, column, shown.guests[rank - 1], rank, share, metal)
    return confetti.confetti(0, frame, shown.seat, shown.at_ns)


def _step(pen: Pen, box: Rect, guest: GuestLine, rank: int, share: float, metal: str) -> None:
    """A guest's avatar, from the seat that they last had, standing on a step with their name."""
    block, above = box.cut_bottom(max(box.h * share, 64), 2)
    pen.plate(block, metal, radius=10)
    name, figure = block.inset(8, 8).cut_top(30, 2)
    pen.text(guest.name, name.inset(0, 2), 26, theme.NIGHT, "bold", "centre")
    if figure.h >= 24:
        pen.text(str(rank), figure.inset(0, 3), 72, theme.NIGHT, "shout", "centre")
    size = min(above.w * (0.95 if rank == 1 else 0.75), above.h * (0.68 if rank == 1 else 0.5)) // 2 * 2
    x, y = above.centre[0], above.bottom - size / 2
    if rank == 1:
        pen.put(cards.wings(pen.px(size * 2.6)), (x, y - size * 0.1))
    pen.put(avatars.avatar(guest.seat or rank, pen.px(size), "", "glad"), (x, y))
    if rank == 1:
        pen.mark("crown", (x, y - size * 0.58), size * 0.5, theme.GOLD, theme.NIGHT)


def _medal(pen: Pen, box: Rect, medal: Medal) -> None:
    pen.plate(box, theme.SHADE, theme.INLAY, radius=18)
    picture, words = box.inset(12, 10).cut_top(box.h * 0.32, 4)
    pen.mark("disc", picture.centre, picture.h, theme.GOLD)
    pen.mark(_MEDALS[medal.kind], picture.centre, picture.h * 0.58, theme.NIGHT)
    title, name, value = words.rows(3, 2)
    pen.text(medal.title, title.inset(0, 4), 18, theme.MIST, "bold", "centre")
    pen.text(medal.name, name.inset(0, 1), 26, theme.IVORY, "bold", "centre")
    pen.text(medal.value, value.inset(0, 4), 18, theme.GOLD, "label", "centre")


def _others(pen: Pen, box: Rect, guests: tuple[GuestLine, ...], rows: int) -> None:
    each = -(-len(guests) // rows)
    for number, row in enumerate(box.rows(rows)):
        some = guests[number * each : (number + 1) * each]
        cells = row.middle(min(row.w, 170 * len(some)), row.h).columns(len(some), 8)
        for guest, cell in zip(some, cells, strict=True):
            pen.text(guest.name, cell.inset(0, 6), 18, theme.MIST if guest.gone else theme.IVORY, "bold", "centre")
