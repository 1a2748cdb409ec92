"""Where things lie in a match: the pile in the middle, and between it and each seat a space for that seat's sign."""

from functools import lru_cache
from typing import NamedTuple

from ratscrew_display.art.cards import TALL
from ratscrew_display.drawing.pen import Pen, Rect
from ratscrew_display.scene import Frame, Seat
from ratscrew_display.screens.seat_places import BOTTOM, LEFT, RIGHT, TOP, Place, Places, face_up, seat_places

GAP = 16  # between cards
_TABLE_CARD_W = 196
_SIGN_H, _TV_SIGN_H, _TV_TOP_H = 56, 52, 66
_BANNER_H, _SIDE_BANNER_H = 68, 104


class PlayLayout(NamedTuple):
    face_up: bool
    seats: dict[int, Place]
    signs: dict[int, Rect]  # by seat
    middle: Rect  # all the room between the seats
    pile: Rect  # the most that the cards may take
    card_w: float  # at most
    banners: dict[int, Rect]  # by side, where a caption can go
    clock: Rect

    def side(self, seat: int) -> int:
        """The side from which a seat reads the screen."""
        return self.seats[seat].side if seat in self.seats else BOTTOM

    def sign_room(self, seat: int, covered: int | None) -> Rect:
        """Where a seat's sign goes. It gives way to a banner that has `covered` the left or the right side."""
        box = self.signs[seat]
        left = max(box.x, self.banners[LEFT].right + 4) if covered == LEFT else box.x
        right = min(box.right, self.banners[RIGHT].x - 4) if covered == RIGHT else box.right
        return box._replace(x=left, w=right - left)


def play_layout(screen: Rect, frame: Frame) -> PlayLayout:
    seats, middle = seat_places(screen, frame)
    return _stage(screen, face_up(frame), tuple(seats.items()), middle)


@lru_cache(maxsize=4)
def _stage(screen: Rect, on_table: bool, seats: tuple[tuple[int, Place], ...], middle: Rect) -> PlayLayout:
    return (_on_table if on_table else _on_tv)(screen, Places(dict(seats), middle))


def in_front(place: Place, depth: float, gap: float = 4) -> Rect:
    """The strip of this depth that lies between a seat and the middle."""
    box = place.box
    return {
        BOTTOM: Rect(box.x, box.y - gap - depth, box.w, depth),
        TOP: Rect(box.x, box.bottom + gap, box.w, depth),
        LEFT: Rect(box.right + gap, box.y, depth, box.h),
        RIGHT: Rect(box.x - gap - depth, box.y, depth, box.h),
    }[place.side]


def _on_table(screen: Rect, places: Places) -> PlayLayout:
    middle = places.middle
    card_w = _TABLE_CARD_W * min(screen.w / 1024, screen.h / 600 * 1.1 - 0.1)
    pile = middle.middle(middle.w - 2 * (_SIGN_H + 16), card_w * TALL)
    long = middle.middle(min(middle.w - 16, 860), middle.h)
    banners = {
        BOTTOM: long.cut_bottom(_BANNER_H)[0],
        TOP: long.cut_top(_BANNER_H)[0],
        LEFT: middle.cut_left(_SIDE_BANNER_H)[0],
        RIGHT: middle.cut_right(_SIDE_BANNER_H)[0],
    }
    # A side seat's sign stops short of the corners, where it would meet its neighbours'.
    signs = {seat: in_front(place, _SIGN_H).inset(0, 52 * (place.side % 2)) for seat, place in places.seats.items()}
    clock = Rect(screen.right - 98, screen.bottom - 90, 78, 78)
    return PlayLayout(True, places.seats, signs, middle, pile, card_w, banners, clock)


def _on_tv(screen: Rect, places: Places) -> PlayLayout:
    top, rest = places.middle.cut_top(_TV_TOP_H, 12)
    rest = rest.cut_bottom(_TV_SIGN_H, 16)[1]
    pile = rest.inset(70, 0)
    signs = {seat: in_front(place, _TV_SIGN_H, 2) for seat, place in places.seats.items()}
    clock, banner = top.cut_right(100, 6)
    banners = {BOTTOM: banner.cut_left(106)[1].inset(0, 3)}
    return PlayLayout(False, places.seats, signs, places.middle, pile, rest.h / TALL, banners, clock.cut_right(66)[0])


@lru_cache(maxsize=8)
def slots(pile: Rect, widest: float, count: int) -> list[Rect]:
    """Places of one size for this many cards, in a row across the middle."""
    w = min((pile.w - GAP * (count - 1)) / count, widest)
    return pile.middle(w * count + GAP * (count - 1), w * TALL).columns(count, GAP)


def first_person(seats: tuple[Seat, ...]) -> int:
    """The seat that reads whatever is meant for nobody in particular."""
    return next((seat.number for seat in seats if seat.kind == "person"), 1)


def banner_pen(pen: Pen, at: PlayLayout, side: int) -> Pen:
    """A pen for a caption, the right way up for a reader at this side."""
    return pen.within(at.banners[side], side)
