"""The lesson's steps: the cards of each, what is said as they are laid, and the deal that stacks them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ratscrew.engine.cards import Card
from ratscrew.engine.game import GameEngine
from ratscrew.engine.position import Position
from ratscrew.engine.rules import RuleSet
from ratscrew.formats.notation import parse_cards
from ratscrew.seats import SEATS
from ratscrew_display.scene import Veil

RULES = RuleSet("lesson", show_ms=500, collect_ms=1500)
WRONG_SLAP = "No pattern there, so that slap cost a card."
GOODBYE = "Win every card to win the game. Good luck!"
OPENING = Veil("HOW TO PLAY", "Take turns to lay a card. Slap a pattern first, and the pile is yours. Win every card.")
SUMMARY = Veil(
    "YOU'RE READY",
    "Slap doubles and sandwiches. A jack gives one chance, a queen two, a king three, an ace four.",
    "good",
)
_UNMATCHED = parse_cards("3C 9D 2S 6H 10C 4D 8S 5H")


@dataclass(frozen=True)
class LessonStep:
    """One pile. It ends when the pile is taken, or with `hold_back` when its last card has been left alone."""

    cards: str  # in the order laid
    say: Mapping[int, str]  # by how many of them have been laid. {flip} and {slap} are what to press.
    done: str  # {taker} is who took the pile
    challenged: bool = False  # the seat before the learner leads
    hold_back: bool = False
    everyone_flips: bool = False  # some plain cards come first, so that each seat lays one


STEPS = (
    LessonStep(
        "7H 7S",
        {0: "{flip} to lay your top card.", 2: "Two sevens make a double: {slap}!"},
        "{taker} slapped first, and takes the pile.",
        everyone_flips=True,
    ),
    LessonStep(
        "5D 2C 5S",
        {0: "{flip}, and watch for the next pattern.", 3: "Two fives around one card make a sandwich: {slap}!"},
        "Doubles and sandwiches win the pile.",
    ),
    LessonStep(
        "5S 6H 4D",
        {0: "{flip}, and slap only if you see a pattern.", 3: "No double and no sandwich, so hold back."},
        "Well held: a wrong slap costs a card.",
        hold_back=True,
    ),
    LessonStep(
        "QH 4S JC 2D",
        {
            0: "A jack, queen, king or ace is a challenge.",
            1: "A queen gives two chances to lay J, Q, K or A: {flip}.",
            2: "One chance is left: {flip}.",
            3: "A jack turns the challenge on the next player.",
        },
        "No J, Q, K or A came, so {taker} takes the pile.",
        challenged=True,
    ),
    LessonStep(
        "JS 5D",
        {0: "Here comes another challenge.", 1: "A jack gives only one chance: {flip}.", 2: "That is no J, Q, K or A."},
        "The challenge is lost, and {taker} takes the pile.",
        challenged=True,
    ),
)


def cards_of(step: LessonStep, players: int) -> tuple[Card, ...]:
    return _UNMATCHED[: players * step.everyone_flips] + parse_cards(step.cards)


def stacked_deal(cards: Sequence[Card], hand_sizes: Mapping[int, int], leader: int) -> Position:
    """Hands of these sizes from which the cards come out in this order."""

    def position(tops: Mapping[int, list[Card]]) -> Position:
        padded = {seat: [*tops.get(seat, ()), *_UNMATCHED[:1] * size][:size] for seat, size in hand_sizes.items()}
        return Position(tuple(tuple(padded.get(seat, ())) for seat in SEATS), leader=leader)

    game = GameEngine(RULES, position({}))
    tops: dict[int, list[Card]] = {seat: [] for seat in hand_sizes}
    for card in cards:
        tops[game.turn].append(card)
        game.hands[game.turn][0] = card
        game.lay()
    return position(tops)
