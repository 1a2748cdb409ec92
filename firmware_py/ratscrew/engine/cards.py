"""Cards and decks."""

from typing import NamedTuple

ACE, TEN, JACK, QUEEN, KING = 1, 10, 11, 12, 13
RANK_NAMES = ("-", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "CDHS"


class Card(NamedTuple):
    rank: int  # 1 to 13; less for a card that has none
    suit: str = ""  # empty where it was left out

    def __str__(self) -> str:
        return "X" if self == JOKER else RANK_NAMES[self.rank] + self.suit


JOKER = Card(-1)
ANY_NUMBER = Card(0)  # the dash of a Beggar-My-Neighbour deal

_DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))

# The cards of a picture game. They are stored as ranks, of which no two are neighbours.
PICTURES = tuple(Card(rank) for rank in (2, 4, 6, 8, TEN, QUEEN))


def fresh_cards(decks: int, jokers_each: int) -> list[Card]:
    return [*_DECK, *[JOKER] * jokers_each] * decks
