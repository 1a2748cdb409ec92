"""What the middle of the screen shows once a pile is won: the cards that won it, and the photo finish."""

import math

from ratscrew_display.art import cards, paws
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Pen, Rect
from ratscrew_display.drawing.sprite import Sprite, blank, passing
from ratscrew_display.scene import Call, Finisher, PhotoFinish
from ratscrew_display.screens import widgets

_LANE = "#10303c"


def draw(pen: Pen, call: Call, finish: PhotoFinish | None, seat: int, gain: str) -> None:
    """`seat` took the pile, and `gain` says so: "ANA +12"."""
    pen.plate(pen.box, theme.NIGHT, theme.seat_colour(seat), radius=18, thick=4)
    box = pen.box.inset(16, 14)
    start = min(call.marked, default=0)
    marked = tuple(index - start for index in call.marked)
    raced = finish and (len(finish.finishers) > 1 or finish.at_ms is not None)
    if call.cards:
        row, box = (
            box.cut_left(box.w * (0.44 if raced else 0.56), 12) if box.w > box.h else box.cut_top(box.w * 0.7, 10)
        )
        widgets.card_row(pen, row, call.cards[start:], marked, 128)
    if finish and raced:
        _photo_finish(pen, box, finish)
        return
    figure, picture = box.middle(box.w, min(box.h, 300)).cut_bottom(84, 4)
    if finish and finish.finishers:
        pen.put(paws.paw(seat, pen.px(200)), picture.centre)
        pen.text(finish.finishers[0].label, figure.inset(0, 14), 52, theme.IVORY, "shout", "centre")
        return
    heap, badge = picture.middle(min(picture.w, 340), picture.h).cut_left(min(picture.w, 340) * 0.5, 40)
    pen.put(cards.heap(pen.px(140)), heap.centre)
    pen.mark("right", (heap.right + 20, heap.centre[1]), 36, theme.IVORY)
    pen.badge(seat, badge.centre, 96)
    pen.text(gain, figure.inset(0, 14), 52, theme.seat_colour(seat), "shout", "centre")


def _photo_finish(pen: Pen, box: Rect, finish: PhotoFinish) -> None:
    """A lane for each paw, stopped at the instant that the first reached the line."""
    count = len(finish.finishers)
    lane_h = min((box.h - (92 if count < 5 else 44)) / count, 104)
    lanes, title = box.middle(box.w, min(lane_h * count + 92, box.h)).cut_bottom(lane_h * count, 10)
    if title.h > 76:
        label, title = title.cut_top(24, 2)
        pen.text(finish.title, label, 22, theme.MIST, "bold", "centre")
    size = 44 if title.h > 52 and len(finish.margin) < 16 else 26
    pen.text(
        finish.margin,
        title.middle(title.w, size)._replace(y=title.centre[1] - size * 0.58),
        size,
        theme.GOLD,
        "shout",
        "centre",
    )
    running = finish.at_ms is not None
    times_ms = [each.reaction_ms - (0 if running else each.head_start_ms) for each in finish.finishers]
    now_ms = times_ms[0] if finish.at_ms is None else finish.at_ms
    span_ms = (max(times_ms) - min(times_ms)) * 1.2 + 40
    for lane, finisher, at_ms in zip(lanes.rows(count, 3), finish.finishers, times_ms, strict=True):
        # By the square root, so that a millisecond shows even beside someone who was far behind.
        short = math.sqrt(min(max(at_ms - now_ms, 0) / span_ms, 1))
        _lane(pen, lane, finisher, short, not running or at_ms <= now_ms)
    pen.put(_chequers(pen.px(16), pen.px(lanes.h)), (lanes.right - 8, lanes.centre[1]))


def _lane(pen: Pen, box: Rect, finisher: Finisher, short: float, timed: bool) -> None:
    """`short` is how much of the track it still has to run."""
    colour = theme.seat_colour(finisher.seat)
    size = next(each for each in (96, 76, 56, 38) if each <= box.h + 8 or each == 38)
    pen.plate(box, _LANE, radius=6)
    words, track = box.inset(8, 0).cut_left(box.w * 0.42, 2)
    x = track.right - 6 - size / 2 - (track.w - size - 6) * short
    trail = (x - track.x) // 4 * 4
    if trail >= 8:
        pen.bar(Rect(x - trail, box.centre[1] - size * 0.1, trail, size * 0.2), colour)
    pen.put(paws.paw(finisher.seat, pen.px(size), 90), (x, box.centre[1]))
    notes = [f"+{finisher.head_start_ms} ms"] * bool(finisher.head_start_ms)
    notes += [f"×{finisher.share}"] * bool(finisher.share)
    if box.h >= 56:
        name, words = words.middle(words.w, 62).rows(2)
        pen.text(" ".join((finisher.name if len(notes) < 2 else "", *notes)), name, 22, colour, "bold")
        notes = []
    label = " ".join((finisher.label, *notes[:1])) if timed else ""
    pen.text(label, words.middle(words.w, 22), 22, theme.GOLD if finisher.won else theme.IVORY, "bold")


@passing
def _chequers(w: int, h: int) -> Sprite:
    surface, square = blank(w, h), max(w // 2, 1)
    surface.fill(theme.INK)
    for row in range(h // square + 1):
        surface.fill(theme.IVORY, (row % 2 * square, row * square, square, square))
    return Sprite(surface)
