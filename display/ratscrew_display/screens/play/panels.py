"""A seat in a match: its avatar, its name and its hand. It lights up in its colour on its turn."""

import math
from functools import lru_cache
from typing import NamedTuple

from ratscrew_display.art import avatars, paws, stacks
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import FROM_A_CHAIR, Pen, Rect
from ratscrew_display.scene import Seat
from ratscrew_display.screens.play.layout import PlayLayout

_ENDLESS_HAND = 12  # the number of cards that is drawn for one
_DIM, _EDGE = "#5f8187", "#1f4f58"
_STRIP_H = 100  # a lower panel is one long strip


class Look(NamedTuple):
    """What the scene adds to a panel."""

    fault: bool = False  # it has just been penalised
    named: bool = True  # False leaves the name's place free for a sign


PLAIN = Look()


class _Spaces(NamedTuple):
    plate: Rect
    avatar: Rect
    name: Rect
    hand: Rect  # its top card


@lru_cache(maxsize=8)
def _spaces(box: Rect) -> _Spaces:
    if box.h < _STRIP_H:
        hand = Rect(box.right - 102, box.centre[1] - 38, 54, 76)
        avatar = Rect(-2, -2, box.h + 4, box.h + 4)
        plate = Rect(box.h / 2, 6, box.w - box.h / 2, box.h - 12)
        return _Spaces(plate, avatar, Rect(avatar.right + 8, 6, hand.x - avatar.right - 18, plate.h), hand)
    plate, above = box.cut_bottom(56)
    size = min(box.w * 0.53, 90)
    w = size * 0.56
    left = (box.w - size - w * 1.5) / 2
    avatar = Rect(left, above.bottom + 4 - size, size, size)
    return _Spaces(plate, avatar, plate.inset(8, 1), Rect(avatar.right + 2, above.bottom - 2 - w * 1.4, w, w * 1.4))


def panel(pen: Pen, at: PlayLayout, seat: Seat, look: Look = PLAIN, shift: float = 0) -> None:
    """Draw a seat at its place. `shift` moves it along its edge."""
    if seat.number in at.seats:
        box, side = at.seats[seat.number]
        if shift:
            box = box._replace(y=box.y + shift) if side % 2 else box._replace(x=box.x + shift)
        pen.within(box, side, FROM_A_CHAIR if at.face_up else 0).group(_panel, seat, look)


def hand_place(pen: Pen, at: PlayLayout, seat: int) -> tuple[float, float]:
    """The middle of a seat's hand, which cards fly from and to."""
    inside = pen.within(*at.seats[seat])
    paper = inside.within(_spaces(inside.box).hand).paper
    return (paper.x - pen.paper.x + paper.w / 2) / pen.scale, (paper.y - pen.paper.y + paper.h / 2) / pen.scale


def name_pen(pen: Pen, at: PlayLayout, seat: int) -> Pen:
    """A pen for the place of a seat's name."""
    inside = pen.within(*at.seats[seat])
    return inside.within(_spaces(inside.box).name.inset(-4, 7))


def _panel(pen: Pen, seat: Seat, look: Look) -> None:
    spaces, colour = _spaces(pen.box), theme.seat_colour(seat.number)
    if seat.kind == "empty":
        _empty_seat(pen, seat)
        return
    if look.fault:
        fill, edge, ink = theme.RED, theme.IVORY, theme.IVORY
    elif seat.on_turn:
        fill, edge, ink = colour, theme.IVORY, theme.NIGHT
    else:
        fill, edge, ink = theme.NIGHT, _EDGE, _DIM if seat.out else colour
    taller = 4 if _marks(seat, ink) and pen.box.h < _STRIP_H else 0
    pen.plate(spaces.plate.inset(0, -taller), fill, edge, radius=18, thick=2.5)
    size = pen.px(spaces.avatar.w)
    if seat.sit_out[0] and seat.mood != "silly":
        _sitting_out(pen, spaces.avatar, seat)
    else:
        pen.put(avatars.avatar(seat.number, size, seat.face, seat.mood), spaces.avatar.centre)
    if look.named:
        _name(pen, spaces.name.inset(0, -taller / 2), seat, ink)
    _hand(pen, spaces.hand, seat)


def _sitting_out(pen: Pen, box: Rect, seat: Seat) -> None:
    """A "no" sign in the avatar's place, round the same paw that this seat slaps with."""
    left, whole = seat.sit_out
    size, pieces = pen.px(box.w), min(max(whole, 2), avatars.MOST_PIECES)
    pen.mark("disc", box.centre, box.w * 1.04, theme.NIGHT)
    pen.put(paws.paw(seat.number, pen.px(box.w * 0.76), 20), box.centre)
    pen.put(avatars.no_slapping(size), box.centre)
    ring = avatars.countdown_ring(size, math.ceil(left * pieces / max(whole, left)), pieces)
    pen.put_parts([(ring, -(size // 2), -(size // 2))], box.centre)


def _empty_seat(pen: Pen, seat: Seat) -> None:
    """Only a faint shape, with a paw beside it if a latecomer may slap in there."""
    box = pen.box.cut_bottom(min(pen.box.h, 70))[0].middle(104 if seat.slaps_in else 48, 48)
    pen.badge(seat.number, box.cut_left(48)[0].centre, 36, theme.seat_colour(seat.number) + "60")
    if seat.slaps_in:
        pen.put(paws.paw(seat.number, pen.px(48)), box.cut_right(48)[0].centre)


def _name(pen: Pen, box: Rect, seat: Seat, ink: str) -> None:
    marks = _marks(seat, ink)
    size = max(pen.paper.least, 22 if marks else 26)
    if marks:
        row, box = box.inset(0, 2.5).cut_bottom(14, 5)
        step = min(17, row.w / len(marks))
        row = row.middle(step * len(marks), row.h)
        for mark, cell in zip(marks, row.columns(len(marks)), strict=True):
            pen.mark(mark[0], cell.centre, 14, *mark[1:])
    pen.text(seat.name, box.middle(box.w, size)._replace(y=box.centre[1] - size * 0.54), size, ink, "bold", "centre")


def _marks(seat: Seat, ink: str) -> list[tuple[str, str, str]]:
    """The small marks under a name, each a shape, a fill and an edge: head start, games won, piles and strikes."""
    marks = [("crown", ink, "")] * seat.wins
    if seat.head_start_ms or seat.auto_head_start:
        marks.insert(0, ("haste", ink, ""))
    for pile in range(seat.piles_to_win):
        marks.append(("gem", ink, "") if pile < seat.piles else ("gem", "", ink))
    if seat.strike_limit:
        marks += [("cross", theme.RED if ink == theme.NIGHT else theme.TONES["bad"], "")] * seat.strikes
    return marks


def _hand(pen: Pen, box: Rect, seat: Seat) -> None:
    w = pen.px(box.w)
    if seat.cards == 0:
        pen.put(stacks.no_hand(w), box.centre)
        if seat.slaps_in:
            pen.put(paws.paw(seat.number, pen.px(box.w * 1.1)), box.centre)
        elif seat.out:
            pen.mark("cross", box.centre, box.w * 0.6, _DIM)
        return
    layers = stacks.layers(seat.cards or _ENDLESS_HAND)
    x, y = box.centre
    pen.put(stacks.hand(w, layers, seat.cards is not None), (x + box.w * stacks.LAYER * (layers - 1) / 2, y))
    if seat.cards:
        size = max(pen.paper.least, 30 if box.w > 44 else 22)
        pen.text(str(seat.cards), box.middle(box.w - 8, size), size, theme.IVORY, "bold", "centre")
        if pen.paper.least == FROM_A_CHAIR and seat.cards in (6, 9):  # the seat opposite reads it upside down
            pen.bar(Rect(x - 11, y + 23, 22, 4), theme.IVORY)
