"""Things that move in play. They are decoration, never flash, and never cover a card that can be slapped."""

import math
from collections.abc import Callable
from dataclasses import replace

from ratscrew_display.art import avatars, cards, paws, stacks
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Motion, Pen
from ratscrew_display.scene import Burn, Call, Lay, Play, Seat, Sweep
from ratscrew_display.screens.play import pile
from ratscrew_display.screens.play.layout import PlayLayout
from ratscrew_display.screens.play.panels import Look, hand_place, panel

Point = tuple[float, float]

HOLD_MS = 480  # a paw stays on the pile this long
FLIGHT_MS, _NEXT_CARD_MS, _MOST_FLYING = 300, 45, 7  # each card of a pile that goes home
_LAY_MS, _BURN_MS, _SHUDDER_MS = 210, 620, 330
_PAW, _BURST, _BURST_MS, _SPARKS_MS = 230, 290, 130, 360
_SILLY_FACE, _WOBBLE_MS = 150, 900
FLYING_W = (56, 72, 88)  # a card in the air, from near a hand to near the pile
TILTS = (-24, 0, 24)
NS_PER_MS = 1_000_000


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _in_the_air(pen: Pen, hand: Point, table: Point, share: float, number: int) -> None:
    """Draw a card's back this share of the way from a hand to the table. Each `number` has its own tilt and curve."""
    x, y = _between(hand, table, share)
    bow = math.sin(share * math.pi) * (number % 3 - 1) * 0.12
    w = FLYING_W[min(int(share * len(FLYING_W)), len(FLYING_W) - 1)]
    place = x - (table[1] - hand[1]) * bow, y + (table[0] - hand[0]) * bow
    pen.put(stacks.flying(pen.px(w), TILTS[number % len(TILTS)]), place)


def laying(depth: int, at: PlayLayout, play: Play, lay: Lay) -> Motion:
    """The face is up at once. Its back streaks after it from the hand, under the other cards, to show who laid it."""

    def draw(pen: Pen, ms: float) -> None:
        hand, card = hand_place(pen, at, lay.seat), pile.places(at, play)[-1].centre
        share = 0.04 + (ms / _LAY_MS) ** 1.3 * 0.86
        for behind, size in ((0.21, 12), (0.14, 18), (0.07, 24)):
            if share > behind:
                pen.badge(lay.seat, _between(hand, card, share - behind), size)
        _in_the_air(pen, hand, card, share, 1)

    return Motion(depth, lay.at_ns, _LAY_MS, draw)


def burning(depth: int, at: PlayLayout, play: Play, burn: Burn) -> Motion:
    """Penalty cards fly face up from the hand, to go under the pile or to the seat that they are given to."""

    def draw(pen: Pen, ms: float) -> None:
        hand = hand_place(pen, at, burn.seat)
        end = hand_place(pen, at, burn.to_seat) if burn.to_seat in at.seats else pile.heap_place(at, play).centre
        for index, card in enumerate(burn.cards[-3:]):
            share = min(max(ms / _BURN_MS * 1.3 - index * 0.15, 0), 1) ** 2
            x, y = _between(hand, end, share)
            pen.put(cards.small(card, pen.px(FLYING_W[0])), (x, y))
            if not burn.to_seat:
                pen.mark("flame", (x + 22, y - 34), 44, "#ff7a2e", theme.GOLD)

    return Motion(depth, burn.at_ns, _BURN_MS, draw)


def _reaching(at: PlayLayout, seat: int) -> int:
    """The way that a seat's paw points to reach the pile, in degrees clockwise from up."""
    (x, y), (from_x, from_y) = at.pile.centre, at.seats[seat].box.centre
    return round(math.degrees(math.atan2(x - from_x, from_y - y)))


def slapping(depth: int, at: PlayLayout, play: Play, call: Call, sweep: Sweep) -> Motion:
    """A paw lands on the pattern and holds it."""

    def draw(pen: Pen, ms: float) -> None:
        centre = pile.slapped(pen, at, play, call)
        if 0 < ms < _BURST_MS:
            pen.put(paws.burst(pen.px(_BURST)), centre)
        if 0 < ms < _SPARKS_MS:
            _sparks(pen, centre, ms / _SPARKS_MS, call.seat, 14 if sweep.celebrate else 8)
        pen.put(paws.paw(call.seat, pen.px(_PAW), _reaching(at, call.seat)), centre)

    return Motion(depth, sweep.at_ns, HOLD_MS, draw)


def _sparks(pen: Pen, centre: Point, age: float, seat: int, count: int) -> None:
    for index in range(count):
        angle, reach = index * math.tau / count + 0.3, 130 + (1 - (1 - age) ** 2) * (130 if index % 2 else 70)
        place = centre[0] + math.cos(angle) * reach * 1.25, centre[1] + math.sin(angle) * reach * 0.7
        pen.mark("spark", place, (44, 34, 22)[int(age * 3)], theme.seat_colour(seat), theme.NIGHT)


def _flight_ms(count: int) -> int:
    return FLIGHT_MS + _NEXT_CARD_MS * (min(count, _MOST_FLYING) - 1)


def gathering(depth: int, at: PlayLayout, seat: int, count: int, at_ns: int) -> Motion:
    """A pile streams home to a hand, card after card."""

    def draw(pen: Pen, ms: float) -> None:
        hand, (x, y) = hand_place(pen, at, seat), at.pile.centre
        for number in reversed(range(min(count, _MOST_FLYING))):
            share = max(ms - number * _NEXT_CARD_MS, 0) / FLIGHT_MS
            if share < 1:
                _in_the_air(
                    pen, hand, (x + (number * 3 % 7 - 3) * 44, y + (number % 2) * 24 - 12), 1 - share**2, number
                )

    return Motion(depth, at_ns, _flight_ms(count), draw)


def _instead(pieces: range, at_ns: int, lasts_ms: float, draw: Callable[[Pen, float], None]) -> Motion:
    return Motion(pieces.stop, at_ns, lasts_ms, draw, len(pieces))


def swelling(pieces: range, at: PlayLayout, seat: Seat, look: Look, count: int, at_ns: int, wait_ms: int) -> Motion:
    """The hand in the panel that these pieces draw grows only as its cards land, which set off after `wait_ms`."""
    lands_ms, ends_ms = wait_ms + FLIGHT_MS * 0.8, wait_ms + _flight_ms(count)

    def draw(pen: Pen, ms: float) -> None:
        to_come = count if ms < lands_ms else count // 2
        panel(pen, at, replace(seat, cards=seat.cards and max(seat.cards - to_come, 0)), look)

    return _instead(pieces, at_ns, ends_ms, draw)


def silly_face(pen: Pen, at: PlayLayout, seat: Seat, ms: float) -> None:
    """Draw a seat's face, large, at the right of the pile. It bounces for its first moments."""
    left = max(1 - ms / _WOBBLE_MS, 0)
    bounce = abs(math.sin(left * math.pi * 2)) * 46 * left
    inside = pen.within(at.pile.cut_right(_SILLY_FACE)[0].middle(_SILLY_FACE, _SILLY_FACE), at.side(seat.number))
    x, y = inside.box.centre
    inside.put(avatars.avatar(seat.number, pen.px(_SILLY_FACE), seat.face, "silly"), (x, y - bounce))


def wobble(pieces: range, at: PlayLayout, seat: Seat, at_ns: int) -> Motion:
    """The silly face that these pieces draw bounces in."""
    return _instead(pieces, at_ns, _WOBBLE_MS, lambda pen, ms: silly_face(pen, at, seat, ms))


def shudder(pieces: range, at: PlayLayout, seat: Seat, look: Look, at_ns: int) -> Motion:
    """The panel that these pieces draw shakes its head."""

    def draw(pen: Pen, ms: float) -> None:
        panel(pen, at, seat, look, (4, -4)[int(ms / 55) % 2])

    return _instead(pieces, at_ns, _SHUDDER_MS, draw)
