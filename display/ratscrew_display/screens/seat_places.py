"""Where each seat's panel goes, and what room that leaves."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ratscrew_display.drawing.pen import Rect
from ratscrew_display.scene import Briefing, Frame, Lobby, PartyBoard, Play, Winner

BOTTOM, LEFT, TOP, RIGHT = range(4)
_SIDES = {
    2: (BOTTOM, TOP),
    3: (BOTTOM, LEFT, RIGHT),
    4: (BOTTOM, LEFT, TOP, RIGHT),
    5: (BOTTOM, BOTTOM, LEFT, TOP, RIGHT),
    6: (BOTTOM, BOTTOM, LEFT, TOP, TOP, RIGHT),
}
TV_LEGEND = 42
_MATCH_DEPTH, _MATCH_LENGTH = 80, 392  # of a seat's panel in a match, face up


class Place(NamedTuple):
    box: Rect
    side: int


class Places(NamedTuple):
    seats: dict[int, Place]
    middle: Rect


def _count(frame: Frame) -> int:
    scene = frame.scene
    numbers = [frame.places]
    if isinstance(scene, Lobby | PartyBoard):
        numbers += [each.seat.number for each in scene.seats]
    elif isinstance(scene, Play | Briefing | Winner):
        numbers += [seat.number for seat in scene.seats]
    return max(*numbers, 2)


def with_room_for_all(frame: Frame) -> Frame:
    """More seats than fit round a table stand in the TV's row."""
    return replace(frame, layout="tv") if frame.layout == "table" and not face_up(frame) else frame


def face_up(frame: Frame) -> bool:
    return frame.layout == "table" and _count(frame) in _SIDES


def side_of(frame: Frame, seat: int) -> int:
    """The side from which this seat reads the screen."""
    sides = _SIDES[_count(frame)] if face_up(frame) else ()
    return sides[seat - 1] if 1 <= seat <= len(sides) else BOTTOM


def seat_places(screen: Rect, frame: Frame) -> Places:
    """In a match the panels are slim, to leave the room to the cards."""
    slim = isinstance(frame.scene, Play | Briefing | Winner)
    return (_round_table if face_up(frame) else _in_a_row)(screen, _count(frame), slim)


@lru_cache(maxsize=8)
def _in_a_row(screen: Rect, count: int, slim: bool) -> Places:
    _, rest = screen.inset(6 if slim else 12, 0).cut_bottom(2 if slim else TV_LEGEND)
    row, middle = rest.cut_bottom(140, 2) if slim else rest.cut_bottom(124 if count > 3 else 104, 12)
    boxes = row.middle(min(row.w, count * (260 if slim else 400)), row.h).columns(
        count, 4 if count > 6 else 8 if count > 3 else 16
    )
    return Places({seat: Place(box, BOTTOM) for seat, box in enumerate(boxes, 1)}, middle)


@lru_cache(maxsize=8)
def _round_table(screen: Rect, count: int, slim: bool) -> Places:
    if slim:
        return _round_a_match(screen, count)
    sides = _SIDES[count]
    depth, edge = 102, 4
    strips = {}
    middle = screen.inset(screen.w * 0.02, screen.h * 0.015)  # which keeps the words clear of a TV's hidden edges
    strips[BOTTOM], middle = middle.cut_bottom(depth, edge)
    if TOP in sides:
        strips[TOP], middle = middle.cut_top(depth, edge)
    else:  # the menu reaches this edge, and has less of a border than a panel
        middle = middle.cut_top(screen.h * 0.01)[1]
    if LEFT in sides:
        strips[LEFT], middle = middle.cut_left(depth, 8)
        strips[RIGHT], middle = middle.cut_right(depth, 8)
    boxes = {}
    for side, strip in strips.items():
        if side in (LEFT, RIGHT):
            boxes[side] = [strip.middle(strip.w, 460)]
        else:
            # Deep side panels reach into the corners, so these stop short of them.
            w = min(middle.w + 4, 460 * sides.count(side))
            boxes[side] = strip.middle(w, strip.h).columns(sides.count(side), 8)
    return Places(_clockwise(boxes, sides), middle)


def _round_a_match(screen: Rect, count: int) -> Places:
    """The middle is the same at every size of table, so the cards are too."""
    sides, ring = _SIDES[count], screen.inset(screen.w * 0.012, screen.h * 0.0133)
    middle = ring.inset(_MATCH_DEPTH, _MATCH_DEPTH)
    strips = {
        BOTTOM: ring.cut_bottom(_MATCH_DEPTH)[0],
        TOP: ring.cut_top(_MATCH_DEPTH)[0],
        LEFT: ring.cut_left(_MATCH_DEPTH)[0],
        RIGHT: ring.cut_right(_MATCH_DEPTH)[0],
    }
    boxes = {}
    for side in set(sides):
        strip, seats = strips[side], sides.count(side)
        if side in (LEFT, RIGHT):
            boxes[side] = [strip.middle(strip.w, _MATCH_LENGTH)]
        else:
            boxes[side] = strip.middle(_MATCH_LENGTH * seats + 28 * (seats - 1), strip.h).columns(seats, 28)
    return Places(_clockwise(boxes, sides), middle)


def _clockwise(boxes: dict[int, list[Rect]], sides: tuple[int, ...]) -> dict[int, Place]:
    boxes[BOTTOM].reverse()  # clockwise runs from right to left along the bottom
    return {seat: Place(boxes[side].pop(0), side) for seat, side in enumerate(sides, 1)}
