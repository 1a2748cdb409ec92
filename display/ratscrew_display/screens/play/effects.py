"""Things that move in play. They are decoration, never flash, and give way at once to the next card."""

import math
from collections.abc import Callable

from ratscrew_display.art import cards, paws
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Motion, Pen
from ratscrew_display.drawing.sprite import Sprite
from ratscrew_display.scene import Play, Seat
from ratscrew_display.screens.play import pile
from ratscrew_display.screens.play.layout import PlayLayout
from ratscrew_display.screens.play.panels import Aside, panel

Point = tuple[float, float]

HOLD_MS, DRAG_MS, _SHUDDER_MS = 480, 240, 330
_PAW, _BURST, _BURST_MS, _SPARKS_MS = 264, 330, 130, 360


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _reaching(at: PlayLayout, seat: int) -> int:
    """The way that a seat's paw points to reach the pile, in degrees clockwise from up."""
    (x, y), (from_x, from_y) = at.pile.centre, at.seats[seat].box.centre
    return round(math.degrees(math.atan2(x - from_x, from_y - y)))


def taking(depth: int, at: PlayLayout, play: Play, then: Callable[[Pen, float], None]) -> list[Motion]:
    """A paw lands on the pattern, holds it, and drags the cards home. `then` draws what follows, and stays."""
    call, sweep = play.call, play.sweep
    shares = [seat for seat, count in sweep.shares if seat in at.seats and count > 0] if sweep else []
    if not (call and sweep and shares):
        return []
    slapper = call.seat if call.slapped and call.seat in at.seats else 0

    def hit(pen: Pen, ms: float) -> None:
        centre = pile.slapped(pen, at, play, call)
        if ms < _BURST_MS:
            pen.put(paws.burst(pen.px(_BURST)), centre)
        if ms < _SPARKS_MS:
            _sparks(pen, centre, ms / _SPARKS_MS, slapper, 20 if sweep.celebrate else 10)
        # It is down in the first frame, a little past its mark, and settles back.
        overshoot = -0.07 * max(1 - ms / 90, 0)
        pen.put(_paw(pen, at, slapper), _between(centre, at.seats[slapper].box.centre, overshoot))

    def drag(pen: Pen, ms: float) -> None:
        for seat in shares:
            place = _between(at.pile.centre, at.seats[seat].box.centre, (ms / DRAG_MS) ** 2)
            pen.put(cards.heap(pen.px(220)), place)
            if seat == slapper:
                pen.put(_paw(pen, at, seat), place)

    motions, at_ns = [], sweep.at_ns
    for lasts_ms, draw in ((HOLD_MS, hit), (DRAG_MS, drag))[not slapper :]:
        motions.append(Motion(depth, at_ns, lasts_ms, draw))
        at_ns += lasts_ms * 1_000_000
    return [*motions, Motion(depth, at_ns, math.inf, then)]


def _paw(pen: Pen, at: PlayLayout, seat: int) -> Sprite:
    return paws.paw(seat, pen.px(_PAW), _reaching(at, seat))


def _sparks(pen: Pen, centre: Point, age: float, seat: int, count: int) -> None:
    for index in range(count):
        angle, reach = index * math.tau / count + 0.3, 130 + (1 - (1 - age) ** 2) * (130 if index % 2 else 70)
        place = centre[0] + math.cos(angle) * reach * 1.25, centre[1] + math.sin(angle) * reach * 0.7
        pen.mark("spark", place, (44, 34, 22)[int(age * 3)], theme.seat_colour(seat), theme.NIGHT)


def shudder(start: int, end: int, at: PlayLayout, seat: Seat, aside: Aside, at_ns: int) -> Motion:
    """The panel that is drawn by these pieces shakes its head."""

    def draw(pen: Pen, ms: float) -> None:
        panel(pen, at, seat, aside, (4, -4)[int(ms / 55) % 2])

    return Motion(end, at_ns, _SHUDDER_MS, draw, end - start)
