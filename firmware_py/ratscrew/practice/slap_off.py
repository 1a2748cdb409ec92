"""The rules and piles of a slap-off, the very short drill that settles a tie for a party night's final.

A guest's time is the middle one of their three. Times compare between heats, so any number of guests can tie on any
number of seats and nobody gets a bye.
"""

from random import Random

from ratscrew.engine.cards import Card, fresh_cards
from ratscrew.engine.rules import RuleSet
from ratscrew.practice.drill_piles import drill_rules

RULES = drill_rules(RuleSet(patterns=("double",)))
PILES = 3
SPOILT_MS = 3000  # what a miss or a false slap counts as; no slap that is timed can be so slow
DOUBLE_CHANCE = 1 / 6  # at every card, so counting tells nothing and a blind slap is a bad bet
LONGEST_PILE = 20


def slap_off_pile(rng: Random) -> list[Card]:
    """Cards that end in their only double."""
    deck = fresh_cards(1, 0)
    rng.shuffle(deck)
    pile = [deck.pop()]
    while len(pile) < LONGEST_PILE - 1 and rng.random() >= DOUBLE_CHANCE:
        pile.append(next(card for card in deck if card.rank != pile[-1].rank and card not in pile))
    twin = next((card for card in deck if card.rank == pile[-1].rank and card not in pile), None)
    return [*pile, twin] if twin else slap_off_pile(rng)
