"""The lobby: the seats' panels, and the host's menu between them."""

from ratscrew.language import tr
from ratscrew_display.art import cards
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Pen, Rect
from ratscrew_display.scene import Frame, Lobby, LobbySeat, Menu
from ratscrew_display.screens import picture_menu, widgets
from ratscrew_display.screens.lobby_seats import Extra, panels
from ratscrew_display.screens.menu import rows
from ratscrew_display.screens.pages import between_seats
from ratscrew_display.screens.seat_places import Places, seat_places

_ROWS_IN_VIEW = 9


def draw(pen: Pen, frame: Frame, shown: Lobby) -> None:
    places, menu = seat_places(pen.box, frame), shown.menu
    inside, box = between_seats(pen, frame, places, menu.facing)
    (picture_menu.draw if picture_menu.has_tiles(menu) else _list)(inside, box, menu)
    lobby_panels(pen, frame, places, shown.seats)


def _list(inside: Pen, box: Rect, menu: Menu) -> None:
    """The invitation to join, or the Custom page, beside the poster."""
    if box.w > box.h:
        side, box = box.cut_left(box.w * 0.4, 16)
    else:
        side, box = box.cut_top(260, 8)
    note, poster = side.cut_bottom(104, 6)
    inside.within(poster).group(_poster)
    if menu.note:
        inside.plate(note, theme.SHADE, theme.INLAY)
        inside.text(menu.note, note.inset(14, 8), 18, theme.IVORY, "prose", "centre")
    row_h = min(box.h / _ROWS_IN_VIEW, 52)
    box = box.middle(box.w, min(box.h, len(menu.rows) * row_h * 1.15))
    rows(inside, box, menu.rows, menu.cursor, row_h, menu.anchor)


def lobby_panels(pen: Pen, frame: Frame, places: Places, seats: tuple[LobbySeat, ...]) -> None:
    extras = {
        each.seat.number: Extra(
            "" if each.seat.kind == "empty" else tr("Host") if each.host else tr("Ready"),
            crown=each.host and (frame.layout == "table" or len(seats) <= 4),  # else the name needs the room
            choice=each.choice,
            letters=each.letters,
        )
        for each in seats
    }
    panels(pen, frame, places, tuple(each.seat for each in seats), extras)


def _poster(pen: Pen) -> None:
    box = pen.box
    if box.h < 200:
        widgets.crest(pen.within(box.middle(250, box.h)))
        return
    size = 52 if box.h > 260 else 36
    w = min(box.w * 0.36, 136, (box.h - size - 20) / 1.8) // 2 * 2
    hand, name = box.middle(box.w, w * 1.8 + size + 16).cut_top(w * 1.8, 4)
    x, y = hand.centre
    widgets.rays(pen, (x, y), min(box.w, 2 * y), theme.GOLD)
    for card, across, degrees in (("JC", -0.66, 16), ("QH", 0.66, -16), ("KS", 0, 0)):
        pen.put(cards.tilted(card, pen.px(w), degrees), (x + across * w, y + abs(across) * w * 0.2))
    pen.text("RATSCREW", name, size, theme.GOLD, "shout", "centre")
