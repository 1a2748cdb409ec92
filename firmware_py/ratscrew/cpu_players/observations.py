"""All that a CPU player is ever told: plain values, of things that a person at the table can see."""

from typing import NamedTuple

from ratscrew.engine.cards import Card


class Observation(NamedTuple):
    """The table while every laid card is visible. A seat of 0 is nobody."""

    pile: tuple[Card, ...]  # in the order laid
    pattern: bool  # whether those cards can be slapped
    burned: int  # how many cards are under them
    hand_sizes: tuple[int, ...]  # seat 1 first
    turn: int
    challenger: int
    chances_left: int


class Handed(NamedTuple):
    """Cards went under a hand, in this order. One that nobody saw is None."""

    seat: int
    cards: tuple[Card | None, ...]
