"""Where the cards are between two piles, and dealing them."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from ratscrew.engine.cards import PICTURES, Card, fresh_cards
from ratscrew.engine.rules import RuleSet

MOST_HANDS = 12
PICTURE_CARDS = 240  # a two-minute game lays about a third of them, so none comes round again


@dataclass(frozen=True)
class Position:
    """All that a game needs in order to begin, or to go on. Each tuple has seat 1 first."""

    hands: tuple[tuple[Card, ...], ...]  # top card first
    burned: tuple[Card, ...] = ()  # newest first
    leader: int = 1  # or the next seat with cards
    strikes: tuple[int, ...] = ()  # empty for none at all
    piles_won: tuple[int, ...] = ()
    cards_laid: int = 0
    sitting_out: tuple[int, ...] = ()  # how many of the next cards each seat may not slap; empty for nobody
    players: int = 0  # how many were dealt in; 0 if they all still hold cards


def deal(rules: RuleSet, seats: int, rng: Random, playing: Sequence[int] | None = None) -> Position:
    """Shuffle, and deal evenly to the seats that are playing (by default, all). The rest start under the pile."""
    playing = playing or range(1, seats + 1)
    if rules.pictures:  # each card is drawn afresh, so that counting those gone says nothing about the next
        cards = rng.choices(rng.sample(PICTURES, rules.pictures), k=PICTURE_CARDS - PICTURE_CARDS % len(playing))
    else:
        cards = fresh_cards(rules.decks, rules.jokers)
        rng.shuffle(cards)
    each = len(cards) // len(playing)
    dealt = {seat: tuple(cards[n * each : (n + 1) * each]) for n, seat in enumerate(playing)}
    hands = tuple(dealt.get(seat, ()) for seat in range(1, seats + 1))
    return Position(hands, tuple(cards[each * len(playing) :]), rng.choice(playing))
