"""What each move of the game did."""

from enum import StrEnum
from typing import NamedTuple

from ratscrew.engine.cards import Card
from ratscrew.engine.patterns import Pattern


class Lay(NamedTuple):
    seat: int
    card: Card
    patterns: tuple[Pattern, ...]  # that it made


class Claim(StrEnum):
    """Why a seat took a pile."""

    SLAP = "slap"
    CHALLENGE = "challenge"
    LAST_TO_LAY = "last to lay"
    FORFEIT = "forfeit"
    MISSED = "missed pattern"


class Take(NamedTuple):
    seat: int
    claim: Claim
    burned: tuple[Card, ...]  # newest first
    laid: tuple[Card, ...]
    shares: tuple[tuple[int, int], ...]  # seat and number of cards, in the order that they were handed out

    @property
    def size(self) -> int:
        return len(self.burned) + len(self.laid)


class Cost(StrEnum):
    BURN = "burn"
    GIVE = "give"
    FORFEIT = "forfeit"
    STRIKE = "strike"
    NONE = "none"


class Penalty(NamedTuple):
    seat: int
    cost: Cost
    cards: tuple[Card, ...] = ()  # in the order paid
    to_seat: int = 0  # who got the cards, or the pile
    take: Take | None = None  # the forfeited pile


class Ending(StrEnum):
    EVERY_CARD = "every card"
    TIME = "time"
    PILES = "piles"
    ENDLESS = "endless"
