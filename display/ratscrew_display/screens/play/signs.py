"""The sign in front of a seat: the one thing that this player needs to know now, mostly as a picture."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ratscrew.language import tr
from ratscrew_display.art import cards, paws, snap_pictures, stacks
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import FROM_A_CHAIR, LEGIBLE, Pen, Rect
from ratscrew_display.drawing.sprite import Sprite
from ratscrew_display.scene import Challenge, Play, Seat, Tone

_MOST_PAID = 3  # cards of a penalty that are shown
_SPACE = 6
_LEAST_SHARE = 0.75  # how far a TV may shrink the keys' names, to keep the icons that say which key is which


class Sign(NamedTuple):
    """Its parts stand in a row, in this order."""

    seat: int
    tone: Tone = "plain"
    wrong: bool = False
    paid: tuple[str, ...] = ()  # the cards that a penalty cost
    challenge: Challenge | None = None
    owed: bool = False
    cheeses: int = 0
    heart: bool = False  # with the cheeses, for someone who did not win
    star: bool = False
    words: str = ""
    flip_key: str = ""
    slap_key: str = ""


def sign_for(play: Play, seat: Seat, face_up: bool) -> Sign | None:
    """A seat's sign, if it has one. Face up it carries the referee's call, and on a TV the time of a slap."""
    blank, call = Sign(seat.number), play.call
    keys = blank._replace(flip_key=seat.flip_key, slap_key=seat.slap_key)
    paying = play.challenge and play.challenge.payer == seat.number and not (play.owed_to or play.veil)
    challenge = play.challenge if paying else None
    if play.veil:
        sign = keys
    elif seat.cards is None:
        sign = keys if play.hints and not seat.piles else blank._replace(cheeses=seat.piles)
    elif call and call.seat == seat.number and call.kind in ("penalty", "oops", "covered"):
        paid = play.burn.cards[-_MOST_PAID:] if play.burn and play.burn.seat == seat.number else ()
        words = call.headline if face_up and not challenge else ""
        sign = Sign(seat.number, call.tone, call.kind != "covered", paid, challenge, words=words)
    elif seat.status:
        sign = Sign(seat.number, seat.tone, challenge=challenge, words=seat.status)
    elif play.owed_to == seat.number:
        sign = blank._replace(owed=True)
    elif challenge:
        sign = blank._replace(challenge=challenge, flip_key=seat.flip_key if play.hints else "")
    elif seat.time and not face_up:
        sign = blank._replace(words=seat.time)
    elif play.hints and keys != blank:
        sign = keys
    else:
        prompted = play.hints and seat.on_turn and seat.kind == "person"
        sign = blank._replace(words=tr("FLIP") if prompted else "")
    return None if sign._replace(tone="plain") == blank else sign


class _Part(NamedTuple):
    w: float
    draw: Callable[[Rect], None]


def draw(pen: Pen, sign: Sign) -> None:
    """Draw a sign in the middle of the pen's box, no wider than it needs to be."""
    colour = theme.seat_colour(sign.seat)
    if sign.cheeses or sign.heart:
        _cheeses(pen, sign.cheeses, sign.heart)
        return
    fill, ink = theme.NIGHT, theme.TONES[sign.tone]
    if sign.owed:
        fill = colour
    elif sign.tone == "bad":
        fill, ink = theme.RED, theme.IVORY
    size = FROM_A_CHAIR if pen.box.h > 53 else 26
    h = pen.box.h - 8
    parts = _pictures(pen, sign, h)
    pictures_w = sum(part.w + _SPACE for part in parts)
    texts = [text for text in (sign.words, sign.flip_key, sign.slap_key) if text]
    words_w = sum(pen.width(text, size, "bold") for text in texts)
    room = pen.box.w - 20 - pictures_w - (_SPACE + 14) * len(texts)
    if parts and room < words_w * 0.6:  # the pictures matter more
        sign = sign._replace(words="", flip_key="", slap_key="")
        gaps_w = _SPACE * len(parts)
        parts = _pictures(pen, sign, h * max(min((pen.box.w - 16 - gaps_w) / (pictures_w - gaps_w), 1), 0.2))
    icons_w = (size + _SPACE) * (bool(sign.flip_key) + bool(sign.slap_key))
    if room - icons_w < words_w * (1 if size == FROM_A_CHAIR else _LEAST_SHARE):
        icons_w = 0
    parts += _texts(pen, sign, size, ink, min((room - icons_w) / max(words_w, 1), 1), size if icons_w else 0)
    row = pen.box.middle(sum(part.w + _SPACE for part in parts) - _SPACE, pen.box.h)
    plate = pen.box.middle(min(math.ceil((row.w + 20) / 16) * 16, pen.box.w), row.h)  # in few widths, to be kept
    pen.plate(plate, fill, colour if sign.challenge and fill == theme.NIGHT else "", radius=14, thick=3)
    for part in parts:
        box, row = row.cut_left(part.w, _SPACE)
        part.draw(box)


def _pictures(pen: Pen, sign: Sign, h: float) -> list[_Part]:
    colour, card_w = theme.seat_colour(sign.seat), h / cards.TALL // 2 * 2
    parts = []

    def card(name: str) -> _Part:
        return _Part(card_w, lambda box: pen.put(cards.small(name, pen.px(card_w)), box.centre))

    def mark(name: str, size: float, fill: str) -> _Part:
        return _Part(size, lambda box: pen.mark(name, box.centre, size, fill))

    def chance(left: bool) -> _Part:
        fill, edge = (colour, theme.IVORY) if left else (theme.NIGHT, "#4d6a72")
        return _Part(card_w * 0.9, lambda box: pen.plate(box.middle(box.w, h * 0.9), fill, edge, radius=4, thick=2))

    if sign.wrong:
        parts.append(mark("cross", h * 0.8, theme.IVORY))
    if sign.paid:
        parts += [*map(card, sign.paid), mark("flame", h * 0.7, theme.GOLD)]
    if challenge := sign.challenge:
        parts += [card(challenge.card), mark("right", h * 0.4, theme.IVORY)]
        parts += [chance(index < challenge.left) for index in range(challenge.chances)]
    if sign.star:
        parts.append(mark("spark", h * 0.7, theme.GOLD))
    if sign.owed:
        arrow = mark("down", h * 0.7, theme.NIGHT)
        parts += [arrow, _Part(h, lambda box: pen.put(stacks.bundle(pen.px(h * 1.1)), box.centre)), arrow]
    return parts


def _texts(pen: Pen, sign: Sign, size: int, ink: str, share: float, icon_w: float) -> list[_Part]:
    """The words, and each key after an icon of its button. They get this `share` of the width that they want."""

    def words(box: Rect) -> None:
        inside = pen.within(box, least=size if share > 0.64 else LEGIBLE if size > 26 else 12)
        line = inside.box.middle(box.w, size if share > 0.5 else box.h - 8)
        inside.text(sign.words, line._replace(y=line.y - 2), size, ink, "bold", "centre")

    def key(name: str, fill: str) -> _Part:
        w = max(pen.width(name, size, "bold"), size * 0.8) * share + 14
        return _Part(w, lambda box: pen.tag(name, box.inset(0, 5), size, fill))

    def icon(sprite: Sprite) -> list[_Part]:
        return [_Part(icon_w, lambda box: pen.put(sprite, box.centre))] if icon_w > 1 else []

    parts = [_Part(pen.width(sign.words, size, "bold") * share + 14, words)] if sign.words else []
    if sign.flip_key:
        parts += [*icon(stacks.flying(pen.px(icon_w * 0.76), 0)), key(sign.flip_key, theme.IVORY)]
    if sign.slap_key:
        parts += [*icon(paws.paw(sign.seat, pen.px(icon_w * 1.3))), key(sign.slap_key, theme.GOLD)]
    return parts


def _cheeses(pen: Pen, count: int, heart: bool) -> None:
    """One wedge for each pile won: in a row, and then smaller, in two rows that pile up."""
    things, (x, y) = count + heart, pen.box.centre
    rows = 1 if things * pen.box.h <= pen.box.w else 2
    size = pen.box.h if rows == 1 else pen.box.h * 0.64
    across = -(-things // rows)
    step = min(size, (pen.box.w - size) / max(across - 0.5, 1))
    for index in range(things):
        upper, along = divmod(index, across)
        stagger = 0 if rows == 1 else upper / 2 - 0.25
        place = x + step * (along + stagger - (across - 1) / 2), y + (pen.box.h - size) * (0.5 - upper)
        if index < count:
            pen.put(snap_pictures.cheese(pen.px(size)), place)
        else:
            pen.mark("heart", place, size, "#ff5c7a", theme.IVORY)
