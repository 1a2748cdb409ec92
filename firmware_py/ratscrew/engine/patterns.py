"""The patterns that may be slapped. To add a built-in one, add an entry to `BUILT_IN`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any

from ratscrew.engine.cards import JACK, JOKER, KING, QUEEN, TEN, Card
from ratscrew.language import translatable

Pile = Sequence[Card]  # in the order laid


@dataclass(frozen=True)
class Pattern:
    name: str  # its key in files and flags
    title: str  # what players call it
    words: str  # what it is, for a player
    example: str  # cards in the order laid
    marked: tuple[int, ...]  # the cards that make it, as indices of the pile: -1 is the top
    test: Callable[[Pile], bool] = field(compare=False, repr=False)  # given at least `depth` cards
    depth: int = 0  # how many cards it takes; by default, down to the deepest marked one

    def __post_init__(self) -> None:
        object.__setattr__(self, "depth", self.depth or -min(self.marked))

    @property
    def built_in(self) -> bool:
        """Whether it is one of ours. A table's own pattern may have a built-in one's name."""
        return BUILT_IN.get(self.name) is self

    def matches(self, pile: Pile) -> bool:
        return len(pile) >= self.depth and self.test(pile)

    def __reduce__(self) -> str | tuple[Any, ...]:
        """A built-in pattern's test is a lambda, so it is pickled by name."""
        return (_built_in, (self.name,)) if self.built_in else super().__reduce__()


def _built_in(name: str) -> Pattern:
    return BUILT_IN[name]


def _has_cards(wanted: Sequence[tuple[int, Card]], pile: Pile) -> bool:
    return all(fits(pile[index], card) for index, card in wanted)


def _same_rank(index: int) -> Callable[[Pile], bool]:
    return lambda pile: pile[-1].rank == pile[index].rank > 0


def _pair(one: int, other: int, index: int = -2) -> Callable[[Pile], bool]:
    ranks = {one, other}
    return lambda pile: {pile[-1].rank, pile[index].rank} == ranks


def _make_ten(one: Card, other: Card) -> bool:
    return one.rank + other.rank == 10 and one.rank > 0 and other.rank > 0


def _run(length: int) -> Callable[[Pile], bool]:
    def test(pile: Pile) -> bool:
        ranks = [card.rank for card in pile[-length:]]
        return min(ranks) > 0 and {(b - a) % 13 for a, b in pairwise(ranks)} in ({1}, {12})

    return test


def _same_suit(length: int) -> Callable[[Pile], bool]:
    return lambda pile: pile[-1].suit != "" and all(card.suit == pile[-1].suit for card in pile[-length:])


_SUIT_NAMES = {"C": "club", "D": "diamond", "H": "heart", "S": "spade"}
_TWO, _ENDS, _THREE, _FOUR = (-2, -1), (-3, -1), (-3, -2, -1), (-4, -3, -2, -1)

BUILT_IN = {
    pattern.name: pattern
    for pattern in (
        Pattern("double", translatable("double"), translatable("two cards of one rank"), "7H 7S", _TWO, _same_rank(-2)),
        Pattern(
            "sandwich",
            translatable("sandwich"),
            translatable("two of one rank with one card between"),
            "8D 3C 8S",
            _ENDS,
            _same_rank(-3),
        ),
        Pattern(
            "big-mac",
            translatable("big mac"),
            translatable("two of one rank with two cards between"),
            "4H 9C 2D 4S",
            (-4, -1),
            _same_rank(-4),
        ),
        Pattern(
            "jack-ten",
            translatable("jack ten"),
            translatable("a jack and a 10, in either order"),
            "10H JS",
            _TWO,
            _pair(JACK, TEN),
        ),
        Pattern(
            "jack-then-ten",
            translatable("jack then ten"),
            translatable("a 10 on a jack"),
            "JD 10C",
            _TWO,
            lambda p: (p[-2].rank, p[-1].rank) == (JACK, TEN),
        ),
        Pattern(
            "sixty-nine",
            translatable("sixty nine"),
            translatable("a 6 and a 9, in either order"),
            "6C 9D",
            _TWO,
            _pair(6, 9),
        ),
        Pattern(
            "top-bottom",
            translatable("top bottom"),
            translatable("the rank of the first card laid"),
            "5S 9H 2C 5D",
            (0, -1),
            _same_rank(0),
            depth=2,
        ),
        Pattern(
            "tens",
            translatable("tens"),
            translatable("two cards that add up to ten (ace is 1)"),
            "3H 7C",
            _TWO,
            lambda p: _make_ten(p[-1], p[-2]),
        ),
        Pattern(
            "tens-across-face",
            translatable("tens across face"),
            translatable("two cards that add up to ten, with a J, Q or K between"),
            "4D KS 6H",
            _THREE,
            lambda p: p[-2].rank >= JACK and _make_ten(p[-1], p[-3]),
        ),
        Pattern(
            "marriage",
            translatable("marriage"),
            translatable("a king and a queen, in either order"),
            "KS QH",
            _TWO,
            _pair(KING, QUEEN),
        ),
        Pattern(
            "divorce",
            translatable("divorce"),
            translatable("a king and a queen with one card between"),
            "QD 5C KS",
            _ENDS,
            _pair(KING, QUEEN, -3),
        ),
        Pattern(
            "run-of-three",
            translatable("run of three"),
            translatable("three ranks in a row, up or down"),
            "4C 5H 6S",
            _THREE,
            _run(3),
        ),
        Pattern(
            "run-of-four",
            translatable("run of four"),
            translatable("four ranks in a row, up or down"),
            "QH KC AD 2S",
            _FOUR,
            _run(4),
        ),
        Pattern(
            "flush", translatable("flush"), translatable("four cards of one suit"), "2H 9H 5H 7H", _FOUR, _same_suit(4)
        ),
        Pattern("joker", translatable("joker"), translatable("a joker"), "X", (-1,), lambda p: p[-1] == JOKER),
        Pattern(
            "triple",
            translatable("triple"),
            translatable("three cards of one rank"),
            "9H 9S 9D",
            _THREE,
            lambda p: p[-1].rank == p[-2].rank == p[-3].rank > 0,
        ),
        Pattern(
            "three-of-a-suit",
            translatable("three of a suit"),
            translatable("three cards of one suit"),
            "2S 9S 5S",
            _THREE,
            _same_suit(3),
        ),
        Pattern(
            "tens-sandwich",
            translatable("tens sandwich"),
            translatable("two cards that add up to ten, with any card between"),
            "4D 8S 6H",
            _ENDS,
            lambda p: _make_ten(p[-1], p[-3]),
        ),
    )
}


def fits(card: Card, wanted: Card) -> bool:
    """A wanted card with no suit is of any suit, and one with no rank of any rank."""
    return wanted.rank in (0, card.rank) and wanted.suit in ("", card.suit)


def custom_pattern(name: str, cards: Sequence[Card | None]) -> Pattern:
    """A table's own pattern: cards in the order laid, where None is any card."""
    wanted = [(index - len(cards), card) for index, card in enumerate(cards) if card is not None]

    shown = [card or Card(0, "C") for card in cards]
    example = " ".join(
        str(c if c == JOKER else Card(c.rank or 2 + i, c.suit or "HSDC"[i % 4])) for i, c in enumerate(shown)
    )
    words = ", then ".join(str(c) if c and c.rank else f"any {_SUIT_NAMES[c.suit] if c else 'card'}" for c in cards)
    return Pattern(
        name, name, words, example, tuple(index for index, _ in wanted), partial(_has_cards, wanted), depth=len(cards)
    )
