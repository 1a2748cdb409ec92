"""What the middle of the screen shows once a pile is won: the cards that won it, who took it, and the photo finish."""

import math
from typing import NamedTuple

from ratscrew_display.art import avatars, paws, snap_pictures, stacks
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import FROM_A_CHAIR, Pen, Rect
from ratscrew_display.drawing.sprite import Sprite, blank, passing
from ratscrew_display.scene import Call, Finisher, PhotoFinish
from ratscrew_display.screens import widgets

_AVATAR, _LARGE_AVATAR = 120, 190  # beside a photo finish, and with none
_EXAMPLE_W = (140, 104, 68, 56, 40)


class Spaces(NamedTuple):
    word: Rect
    cards: Rect
    taker: Rect
    race: Rect


def spaces(box: Rect, worded: bool, raced: bool) -> Spaces:
    """Divide the middle, which is wide for a seat at a long side and tall for one at a short side."""
    if box.w < box.h:
        word, rest = box.middle(box.w, min(box.h, 660 if raced else 480)).cut_top(60, 12)
        cards, rest = rest.cut_top(130 if raced else 200, 8)
        taker, race = rest.cut_top(_AVATAR + 10 if raced else _LARGE_AVATAR, 8)
        return Spaces(word.inset(8, 0), cards, taker, race)
    left, race = box.cut_left(box.w * 0.5, 20) if raced else (box.middle(min(box.w, 780), box.h), box)
    word, rest = left.cut_top(54 if worded else 0)
    if raced:
        cards, taker = rest.cut_bottom(min(_AVATAR, rest.h * 0.56))[::-1]
        return Spaces(word, cards, taker, race)
    cards, taker = rest.cut_left(rest.w * 0.52)
    return Spaces(word, cards, taker, race)


def winning_cards(pen: Pen, call: Call) -> None:
    """Draw the pattern that won the pile, or a bundle of cards if none did."""
    if not call.marked and call.kind == "pile":
        pen.put(stacks.bundle(pen.px(_LARGE_AVATAR)), pen.box.centre)
        return
    start = min(call.marked, default=0)
    shown = call.cards[start:]
    fits = min(pen.box.w / len(shown) / 1.14, pen.box.h / 1.54)
    w = next((each for each in _EXAMPLE_W if each <= fits), fits)  # few sizes, since each is art to draw and keep
    widgets.card_row(pen, pen.box, shown, tuple(index - start for index in call.marked), w)


def taker(pen: Pen, raced: bool, seat: int, face: str, gained: int | None) -> None:
    """Draw who took the pile, and how many cards that gave them. In Snap, where `gained` is None, it is a cheese."""
    size = _AVATAR if raced or pen.box.w < 340 else _LARGE_AVATAR
    avatar, gain = pen.box.middle(size + 140 * (gained != 0), size).cut_left(size, 6)
    pen.put(avatars.avatar(seat, pen.px(size), face, "glad"), avatar.centre)
    if gained is None:
        pen.put(snap_pictures.cheese(pen.px(124)), gain.centre)
    elif gained:
        pen.text(f"+{gained}", gain.middle(gain.w, 64), 64, theme.IVORY, "shout")


def photo_finish(pen: Pen, finish: PhotoFinish, named: bool) -> None:
    """Draw a lane for each paw, stopped at the instant that the first reached the line. Each has its seat's shape."""
    count = len(finish.finishers)
    lane_h = min((pen.box.h - 76) / count, 64)
    box = pen.box.middle(pen.box.w, lane_h * count + 76)
    pen.plate(box, theme.NIGHT, radius=18)
    margin, lanes = box.inset(12, 10).cut_top(46, 10)
    pen.text(finish.margin, margin.middle(margin.w, FROM_A_CHAIR), FROM_A_CHAIR, theme.GOLD, "bold", "centre")
    running = finish.at_ms is not None
    times_ms = [each.reaction_ms - (0 if running else each.head_start_ms) for each in finish.finishers]
    now_ms = times_ms[0] if finish.at_ms is None else finish.at_ms
    span_ms = (max(times_ms) - min(times_ms)) * 1.2 + 40
    for lane, finisher, at_ms in zip(lanes.rows(count), finish.finishers, times_ms, strict=True):
        # By the square root, so that a millisecond shows even beside someone who was far behind.
        _lane(pen, lane, finisher, math.sqrt(min(max(at_ms - now_ms, 0) / span_ms, 1)), named)
    pen.put(_chequers(pen.px(14), pen.px(lanes.h)), (lanes.right - 7, lanes.centre[1]))


def _lane(pen: Pen, box: Rect, finisher: Finisher, short: float, named: bool) -> None:
    """`short` is how much of the track it still has to run."""
    colour, size = theme.seat_colour(finisher.seat), 64 if box.h > 52 else 40
    badge, track = box.cut_left(36, 6)
    pen.badge(finisher.seat, badge.centre, 34 if box.h > 36 else 24)
    if named:
        name, track = track.cut_left(box.w * 0.28, 6)
        pen.text(finisher.name, name.middle(name.w, 20), 20, colour, "bold")
    x = track.right - 10 - size / 2 - (track.w - size - 10) * short
    trail = (x - track.x) // 4 * 4
    if trail >= 8:
        pen.bar(Rect(x - trail, box.centre[1] - size * 0.1, trail, size * 0.2), colour)
    pen.put(paws.paw(finisher.seat, pen.px(size), 90), (x, box.centre[1]))


@passing
def _chequers(w: int, h: int) -> Sprite:
    surface, square = blank(w, h), max(w // 2, 1)
    surface.fill(theme.INK)
    for row in range(h // square + 1):
        surface.fill(theme.IVORY, (row % 2 * square, row * square, square, square))
    return Sprite(surface)
