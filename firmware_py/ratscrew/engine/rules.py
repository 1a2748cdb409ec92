"""A rule set. Each field is a key of a rules file; docs/rules.md says what they mean."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Literal

from ratscrew.engine.cards import ACE, JACK, KING, QUEEN, Card
from ratscrew.engine.patterns import BUILT_IN, Pattern, custom_pattern


@dataclass(frozen=True)
class RuleSet:
    name: str = "standard"
    patterns: tuple[str, ...] = ("double", "sandwich")  # the built-in ones
    custom: tuple[tuple[str, tuple[Card | None, ...]], ...] = ()
    decks: int = 1
    jokers: int = 0
    pictures: int = 0
    chances: tuple[tuple[int, int], ...] = ((JACK, 1), (QUEEN, 2), (KING, 3), (ACE, 4))
    ten_cancels: bool = False
    short_payer: Literal["next", "challenger"] = "next"
    penalty: Literal["burn", "give", "forfeit", "none"] = "burn"
    penalty_cards: int = 1
    sit_out_cards: int = 0
    sit_out_share: float = 0
    slap_in: bool = True
    strikes: int = 3
    fewest_cards: int = 0
    out_of_turn: Literal["ignore", "burn"] = "ignore"
    missed_pattern: Literal["stays", "cpu"] = "stays"
    scramble_ms: float = 0
    false_start_ms: float = 0
    show_ms: float = 700
    collect_ms: float = 1000
    grace_ms: float = 500
    pause_ms: float = 1200
    sweep_ms: float = 500
    minutes: float = 0
    slow_flip_ms: float = 0
    piles: int = 0

    @cached_property
    def in_play(self) -> tuple[Pattern, ...]:
        """Every pattern that may be slapped: the built-in ones, then the table's own."""
        return (*(BUILT_IN[name] for name in self.patterns), *(custom_pattern(*each) for each in self.custom))

    @property
    def readable(self) -> int:
        """How many cards of the pile a player must be able to read."""
        return max([3, *(pattern.depth for pattern in self.in_play)])

    @property
    def gentle(self) -> bool:
        """A false slap costs no cards, as in the children's games, so words and sounds go easy on it too."""
        return self.penalty == "none"

    def sit_out(self, pile_cards: int, players: int) -> int:
        """How many further cards a seat may not slap after a false slap.

        A lucky guess wins more on a big pile, and an honest slap wins less among many, so both make the wait longer.
        """
        stake = self.pile_worth(pile_cards)
        return self.sit_out_cards + ceil(round(self.sit_out_share * stake * (players - 1), 6))

    def pile_worth(self, cards: int) -> int:
        """What a pile adds to its taker's score. A picture game counts piles, and any other counts cards."""
        return 1 if self.pictures else cards

    @cached_property
    def self_paced(self) -> bool:
        """Seat 1 plays the CPU in seat 2, with no clock."""
        return self.missed_pattern == "cpu"


PACES = {
    "relaxed": {"show_ms": 1200, "collect_ms": 1800, "grace_ms": 900},
    "normal": {"show_ms": 700, "collect_ms": 1000, "grace_ms": 500},
    "fast": {"show_ms": 350, "collect_ms": 800, "grace_ms": 250},
}
