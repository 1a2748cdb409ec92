"""A seat in a match: its colour, shape, name and count, and one thing that it needs to know."""

from functools import lru_cache
from typing import NamedTuple

from ratscrew.language import tr
from ratscrew_display.art import paws
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import LEGIBLE, Pen, Rect
from ratscrew_display.scene import Seat, Tone
from ratscrew_display.screens import widgets
from ratscrew_display.screens.play.layout import PlayLayout

_STRIP_H = 80  # a lower panel is one long strip


class Aside(NamedTuple):
    """What the scene adds to a panel."""

    message: str = ""  # for when the seat has nothing of its own to say
    tone: Tone = "plain"
    chances: tuple[int, int] = (0, 0)  # left, of how many
    keys: bool = False
    fault: bool = False  # it has just been penalised
    crown: bool = False


def panel(pen: Pen, at: PlayLayout, seat: Seat, aside: Aside, shift: float = 0) -> None:
    """`shift` moves it along its edge."""
    if seat.number in at.seats:
        box, side = at.seats[seat.number]
        if shift:
            box = box._replace(y=box.y + shift) if side % 2 else box._replace(x=box.x + shift)
        pen.within(box, side, LEGIBLE if at.face_up else 0).group(_panel, seat, aside)


def _panel(pen: Pen, seat: Seat, aside: Aside) -> None:
    colour = theme.seat_colour(seat.number)
    if aside.fault:
        fill, edge, ink = theme.RED, theme.IVORY, theme.IVORY
    elif seat.on_turn:
        fill, edge, ink, colour = colour, theme.IVORY, theme.NIGHT, theme.NIGHT
    elif seat.kind == "empty":
        fill, edge, ink = "#08272e", theme.SLATE, theme.MIST
    else:
        fill, edge, ink = theme.NIGHT, colour, theme.IVORY
    pen.plate(pen.box, fill, edge, thick=2.5)
    facts, standing = widgets.seat_facts(seat), ""
    if pen.box.h < _STRIP_H and not (seat.status or seat.strikes or aside.message):
        # A second line is a squeeze, so they take the place of "YOUR TURN".
        facts, standing = "", tr("CPU · {facts}", facts=facts) if facts and seat.kind == "cpu" else facts
    badge, name, count, foot, status = _spaces(pen.box, bool(facts or seat.strikes))
    if pen.box.h < _STRIP_H and facts and not seat.strikes and pen.width(facts, 22) < name.w * 1.15:
        foot, status = foot._replace(w=name.w), status._replace(y=10, h=40)  # the facts fit under the name
    if aside.fault:
        pen.put(paws.paw(seat.number, pen.px(badge.w * 1.3), 0, True), badge.centre)
    elif aside.crown:
        pen.mark("crown", badge.centre, badge.w, colour)
    else:
        pen.badge(seat.number, badge.centre, badge.w, colour)
    pen.text(seat.name or tr("Seat {seat}", seat=seat.number), name, 30, ink, "bold")
    if seat.kind != "empty":
        pen.text(str(seat.cards), count, 52, ink, "bold", "centre" if pen.box.w > 200 or not foot.h else "left")
        if pen.paper.least == LEGIBLE and seat.cards in (6, 9):  # the seat opposite reads it upside down
            pen.bar(Rect(count.centre[0] - 12, count.bottom + 3, 24, 3), ink)
    _facts(pen, foot, seat, facts, ink)
    _status(pen, status, seat, aside, ink, standing)


@lru_cache(maxsize=8)
def _spaces(box: Rect, footed: bool) -> tuple[Rect, Rect, Rect, Rect, Rect]:
    """For the shape, the name, the count, any facts and the status."""
    if box.h < _STRIP_H:
        badge, rest = box.inset(12, 2).cut_left(38, 8)
        count, rest = rest.cut_right(60, 6)
        foot, rest = rest.cut_bottom(24 if footed else 0)
        name, status = (rest.cut_top(28)[0] if footed else rest.middle(rest.w, 40)).cut_left(128, 6)
        return badge, name.middle(name.w, 22 if footed else 30), count.middle(count.w, 36), foot, status
    status, rest = box.inset(8, 6).cut_bottom(26 if box.w < 200 else 32, 3)
    if box.w > 200:
        count, rest = rest.cut_right(72 if box.w > 300 else 56, 4)
        badge, rest = rest.cut_left(40 if box.w > 300 else 32, 6)
        foot, name = rest.cut_bottom(20 if footed else 0)
        return badge, name.middle(name.w, 22 if footed else 30), count.middle(count.w, 44), foot, status
    top, rest = rest.cut_top(22, 3)
    badge, name = top.cut_left(22, 5)
    count, foot = rest.cut_left(36, 2) if footed else (rest, rest.cut_top(0)[0])
    return badge, name.middle(name.w, 18), count.middle(count.w, 30), foot, status


def _facts(pen: Pen, box: Rect, seat: Seat, facts: str, ink: str) -> None:
    """Strikes, head start and score, where there are any."""
    count = f"{seat.strikes}/{seat.strike_limit}" if seat.strike_limit else str(seat.strikes)
    if seat.strikes and facts and box.w <= 100:
        facts += f" ×{count}"
    elif seat.strikes:
        strikes, box = box.cut_right(64 if box.w > 200 else 36, 4) if box.w > 100 else (box, box)
        size = min(strikes.h, 18)
        cross, figure = strikes.cut_left(size, 3)
        pen.mark("cross", cross.centre, size, theme.TONES["bad"] if ink == theme.IVORY else theme.RED)
        pen.text(count, figure.middle(figure.w, size), 16, ink, "bold")
    pen.text(facts, box, 16, ink)


def _status(pen: Pen, box: Rect, seat: Seat, aside: Aside, ink: str, standing: str) -> None:
    size, words = (22 if box.w > 180 else 18), box.middle(box.w, min(box.h - 4, 26))
    text, tone = (seat.status, seat.tone) if seat.status else (aside.message, aside.tone)
    if seat.time and not aside.fault:
        pen.text(seat.time, words, 26, ink, "bold", "centre")
    elif aside.fault:
        pen.text(text, words, size, ink, "bold", "centre")
    elif text and tone != "plain":
        fill, colour = (theme.NIGHT, theme.TONES[tone]) if seat.on_turn else (theme.TONES[tone], theme.NIGHT)
        pen.tag(text, box, size, fill, colour)
    elif aside.keys and (seat.flip_key or seat.slap_key) and not (text and seat.on_turn):
        widgets.seat_keys(pen, box.middle(box.w, min(box.h, 34)), seat, size, ink)
    elif aside.chances[1]:
        widgets.chances(pen, box, *aside.chances, ink, ink)
    elif text or standing:
        pen.text(text or standing, words, size, ink, align="centre")
    elif seat.on_turn:
        pen.text(tr("YOUR TURN") if seat.kind == "person" else tr("TO PLAY"), words, size, ink, "shout", "centre")
    elif seat.kind == "cpu":
        pen.text(tr("CPU"), words, 16, "#5f8187", "bold", "centre")
