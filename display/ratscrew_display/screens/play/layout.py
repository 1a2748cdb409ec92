"""Where the pile and the ribbons lie, between the seats."""

from functools import lru_cache
from typing import NamedTuple

from ratscrew_display.art.cards import TALL
from ratscrew_display.drawing.pen import LEGIBLE, Pen, Rect
from ratscrew_display.scene import Frame
from ratscrew_display.screens.pages import footed
from ratscrew_display.screens.seat_places import BOTTOM, LEFT, RIGHT, TOP, Place, Places, face_up, seat_places

GAP = 12  # between cards


class PlayLayout(NamedTuple):
    """Face up, each side that has a seat has a ribbon. A TV has one above the pile and one below, and two wings."""

    face_up: bool
    seats: dict[int, Place]
    pile: Rect
    ribbons: dict[int, Rect]

    def ribbon(self, pen: Pen, side: int) -> Pen:
        """A pen for it, the right way up for its readers."""
        return pen.within(self.ribbons[side], side, LEGIBLE) if self.face_up else pen.within(self.ribbons[side])

    def sides(self, pen: Pen) -> list[Pen]:
        """Pens for the ribbons that between them reach every reader."""
        return [self.ribbon(pen, side) for side in (self.ribbons if self.face_up else (TOP,))]


def play_layout(screen: Rect, frame: Frame) -> PlayLayout:
    seats, middle = seat_places(screen, frame)
    return _stage(screen, face_up(frame), tuple(seats.items()), middle)


@lru_cache(maxsize=4)
def _stage(screen: Rect, on_table: bool, seats: tuple[tuple[int, Place], ...], middle: Rect) -> PlayLayout:
    return (_on_table if on_table else _on_tv)(screen, Places(dict(seats), middle))


def _on_table(screen: Rect, places: Places) -> PlayLayout:
    sides = {place.side for place in places.seats.values()}
    w = min(screen.w - 2 * (135 if LEFT in sides else 40), (screen.h - 260) / TALL * 3 + 2 * GAP)
    pile = screen.middle(w, (w - 2 * GAP) / 3 * TALL)
    ring = screen.inset(64, 62.5)
    long, short = ring.middle(w, ring.h), ring.middle(ring.w, 460)
    ribbons = {
        BOTTOM: long.cut_bottom(60)[0],
        TOP: long.cut_top(60)[0],
        LEFT: short.cut_left(60)[0],
        RIGHT: short.cut_right(60)[0],
    }
    return PlayLayout(True, places.seats, pile, {side: box for side, box in ribbons.items() if side in sides})


def _on_tv(screen: Rect, places: Places) -> PlayLayout:
    top, rest = places.middle.cut_top(6)[1].cut_top(68, 9)
    bottom, rest = rest.cut_bottom(42, 9)
    w = min(rest.w - 216, rest.h / TALL * 3 + 2 * GAP)
    pile = rest.middle(w, (w - 2 * GAP) / 3 * TALL)
    left, right = rest.cut_left((rest.w - w) / 2 - 12)[0], rest.cut_right((rest.w - w) / 2 - 12)[0]
    return PlayLayout(False, places.seats, pile, {TOP: top, BOTTOM: bottom, LEFT: left, RIGHT: right})


@lru_cache(maxsize=8)
def slots(pile: Rect, count: int) -> list[Rect]:
    """Places of one size for this many cards, in a row across the middle."""
    w = min((pile.w - GAP * (count - 1)) / count, pile.h / TALL)
    return pile.middle(w * count + GAP * (count - 1), w * TALL).columns(count, GAP)


def page(pen: Pen, at: PlayLayout, frame: Frame, side: int = BOTTOM) -> tuple[Pen, Rect]:
    """Before and after play: draws the legend and any notice, and returns the room that is left between the seats."""
    pen = pen.within(at.pile if at.face_up else seat_places(pen.box, frame).middle.cut_top(8)[1], side)
    return pen, footed(pen, frame)
