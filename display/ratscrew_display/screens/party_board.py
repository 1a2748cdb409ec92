"""Party night between games: who is signing up or is called to the table, beside tonight's standings."""

from ratscrew.language import tr
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Pen, Rect
from ratscrew_display.scene import Frame, GuestLine, PartyBoard, Seat
from ratscrew_display.screens import widgets
from ratscrew_display.screens.lobby import lobby_panels
from ratscrew_display.screens.pages import between_seats
from ratscrew_display.screens.seat_places import seat_places

MOST_LINES = 24


def draw(pen: Pen, frame: Frame, shown: PartyBoard) -> None:
    places = seat_places(pen.box, frame)
    inside, box = between_seats(pen, frame, places)
    foot, box = box.cut_bottom(40, 8)
    inside.plate(foot, theme.NIGHT, theme.INLAY)
    inside.text(shown.foot, foot.inset(14, 6), 22, theme.IVORY, "bold", "centre")
    left, right = box.cut_left(box.w * (0.38 if len(shown.guests) > 16 else 0.5), 18)
    title, left = left.cut_top(48, 10)
    inside.text(shown.title, title.inset(4, 5), 36, theme.GOLD, "shout")
    if shown.lines:
        _steps(inside, left, shown.lines)
    else:
        _called(inside, left, [each.seat for each in shown.seats if each.seat.kind != "empty"])
    title, right = right.cut_top(48, 10)
    scored = any(guest.points is not None for guest in shown.guests)
    inside.text(
        tr("TONIGHT'S POINTS") if scored else tr("GUESTS"), title.cut_bottom(26)[0].inset(4, 4), 18, theme.MIST, "bold"
    )
    if shown.guests:
        guest_list(inside, right, shown.guests)
    else:
        widgets.crest(inside.within(right), False)
    lobby_panels(pen, frame, places, shown.seats)


def _steps(pen: Pen, box: Rect, lines: tuple[str, ...]) -> None:
    for number, (line, cell) in enumerate(zip(lines, box.rows(len(lines), 6), strict=True), 1):
        pen.plate(cell, theme.SHADE, radius=8)
        figure, words = cell.inset(12, 6).cut_left(34, 10)
        pen.text(str(number), figure, 36, theme.GOLD, "shout", "centre")
        pen.text(line, words, 22, theme.IVORY, "bold")


def _called(pen: Pen, box: Rect, seats: list[Seat]) -> None:
    """A row is in its seat's colour until its guest has slapped in."""
    rows = box.cut_top(min(box.h, 72 * len(seats)))[0].rows(len(seats), 4)
    for seat, cell in zip(seats, rows, strict=True):
        colour = theme.seat_colour(seat.number)
        ink = theme.NIGHT if seat.on_turn else theme.IVORY
        pen.plate(cell, colour if seat.on_turn else theme.SHADE, radius=8)
        size = min(cell.h * 0.66, 32)
        badge, words = cell.inset(10, 3).cut_left(size, 10)
        pen.badge(seat.number, badge.centre, size, theme.NIGHT if seat.on_turn else colour)
        aside, name = words.cut_right(72, 6)
        pen.text(seat.name, name.middle(name.w, size), size, ink, "bold")
        if seat.on_turn:
            pen.text(tr("Seat {seat}", seat=seat.number), aside, min(size, 20), ink, align="right")
        else:
            pen.mark("tick", (aside.right - size / 2, aside.centre[1]), size, theme.TONES["good"])


def guest_list(pen: Pen, box: Rect, guests: tuple[GuestLine, ...]) -> None:
    """Down each column in turn. Past a full list, those who have left give way."""
    if len(guests) > MOST_LINES:
        guests = tuple(guest for guest in guests if not guest.gone)[:MOST_LINES]
    columns = -(-len(guests) // 8)
    rows = -(-len(guests) // max(columns, 1))
    box = box.cut_top(min(box.h, 64 * rows))[0]
    cells = [cell for column in box.columns(columns, 6) for cell in column.rows(rows, 4)]
    for guest, cell in zip(guests, cells, strict=False):
        size, roomy = min(cell.h * 0.6, 26 if cell.w > 300 else 22 if cell.w > 160 else 18), cell.w > 190
        pen.plate(cell, theme.SHADE, theme.seat_colour(guest.seat) if guest.seat else "", radius=8)
        words = cell.inset(10 if roomy else 6, 4)
        words = words.middle(words.w, size + 1)
        if guest.points is not None:
            rank, words = words.cut_left(size * 1.1, 8 if roomy else 4)
            points, words = words.cut_right(size * 1.3, 4)
            pen.text(str(guest.rank or ""), rank, size * 0.8, theme.MIST, align="right")
            pen.text(str(guest.points), points, size, theme.MIST if guest.gone else theme.GOLD, "bold", "right")
        pen.text(guest.name, words, size, theme.MIST if guest.gone else theme.IVORY, "label" if guest.gone else "bold")
