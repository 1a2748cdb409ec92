"""A seat's panel in the lobby: wide at the table, narrow when many stand in a row on a TV."""

from collections.abc import Mapping
from typing import NamedTuple

from ratscrew.language import tr
from ratscrew_display.art import avatars
from ratscrew_display.drawing import shapes, theme
from ratscrew_display.drawing.pen import LEGIBLE, Pen, Rect
from ratscrew_display.scene import Frame, Seat, Tone
from ratscrew_display.screens import widgets
from ratscrew_display.screens.seat_places import Places

_WIDE = 300


class Extra(NamedTuple):
    """What the scene adds to a panel."""

    message: str = ""  # for when the seat has no status
    tone: Tone = "plain"
    crown: bool = False
    choice: str = ""
    letters: str | None = None


def panels(pen: Pen, frame: Frame, places: Places, seats: tuple[Seat, ...], extras: Mapping[int, Extra]) -> None:
    least = LEGIBLE if frame.layout == "table" else 0
    for seat in seats:
        if place := places.seats.get(seat.number):
            pen.within(place.box, place.side, least).group(_panel, seat, extras.get(seat.number, Extra()))


def _panel(pen: Pen, seat: Seat, extra: Extra) -> None:
    colour, ink = theme.seat_colour(seat.number), theme.MIST if seat.kind == "empty" else theme.IVORY
    if seat.kind == "empty":
        pen.plate(pen.box, theme.NIGHT + "70", colour + "50")
    else:
        pen.plate(pen.box, theme.NIGHT, colour, thick=2)
    facts, keyed = widgets.seat_facts(seat), bool(seat.flip_key or seat.slap_key)
    if pen.box.w >= _WIDE:
        upper, lower = pen.box.inset(11, 7).rows(2, 6)
        size = 22
        aside, name = upper.cut_right(upper.w * 0.42 if facts else 0, 8 if facts else 0)
        keys, status = lower.cut_right(lower.w * 0.48 if keyed else 0, 8 if keyed else 0)
    else:
        name, rest = pen.box.inset(7, 6).cut_top(26, 3)
        size = 18
        keys, rest = rest.cut_bottom(26 if keyed else 0, 3)
        aside, status = rest.cut_bottom(min(28, rest.h - 26) if facts else 0, 1)
    _name(pen, name, seat, extra, ink, 26 if size == 22 else size)
    pen.text(facts, aside, 14, theme.TONES["good"], align="centre")
    if keyed:
        widgets.seat_keys(pen, keys.middle(keys.w, min(keys.h, 34)), seat, size, ink)
    _status(pen, status.middle(status.w, min(status.h, 36)), seat, extra, ink, size)


def _name(pen: Pen, box: Rect, seat: Seat, extra: Extra, ink: str, size: float) -> None:
    colour, roomy = theme.seat_colour(seat.number), box.w > 130
    badge, box = box.cut_left(size + 14 if roomy else size + 4, 5)
    if roomy and seat.kind != "empty":
        pen.put(avatars.avatar(seat.number, pen.px(badge.w), seat.face), badge.centre)
    else:
        pen.badge(seat.number, badge.centre, size + 4, colour + "90" * (seat.kind == "empty"))
    if roomy:
        lamp, box = box.cut_right(22, 4)
        pen.put(shapes.lamp(pen.px(lamp.w), colour, seat.lamp), lamp.centre)
    if extra.crown:
        crown, box = box.cut_right(22 if roomy else 14, 2)
        pen.mark("crown", crown.centre, crown.w, theme.GOLD)
    if extra.letters is None:
        pen.text(seat.name or tr("Seat {seat}", seat=seat.number), box.middle(box.w, size), size, ink, "bold")
        return
    cursor_w = size + 6
    done, box = box.cut_left(min(pen.width(extra.letters[:-1], size, "bold"), box.w - cursor_w - 3), 3)
    pen.text(extra.letters[:-1], done.middle(done.w, size), size, ink, "bold")
    pen.tag(extra.letters[-1:].strip() or "_", box.cut_left(cursor_w)[0], size, theme.IVORY)


def _status(pen: Pen, box: Rect, seat: Seat, extra: Extra, ink: str, size: float) -> None:
    text, tone = (seat.status, seat.tone) if seat.status else (extra.message, extra.tone)
    if extra.choice:
        pen.plate(box, theme.IVORY, radius=6)
        arrow, box = box.cut_right(18)
        pen.mark("right", arrow.centre, 12, theme.NIGHT)
        pen.text(extra.choice, box.inset(5, 3), size, theme.NIGHT, "bold", "centre")
    elif text and tone != "plain":
        pen.tag(text, box, size, theme.TONES[tone])
    else:
        text = tr("CPU") if seat.kind == "cpu" and not seat.status else text
        pen.text(text, box.inset(0, 3), size, ink, align="left" if pen.box.w >= _WIDE else "centre")
