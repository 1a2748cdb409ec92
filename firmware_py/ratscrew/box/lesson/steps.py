"""The lesson's steps: the cards of each, what is said as they are laid, and the deal that stacks them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ratscrew.box.voice.lines import Say
from ratscrew.engine.cards import Card
from ratscrew.engine.game import GameEngine
from ratscrew.engine.position import Position
from ratscrew.engine.rules import RuleSet
from ratscrew.formats.notation import parse_cards
from ratscrew.language import translatable
from ratscrew.seats import SEATS

RULES = RuleSet("lesson", show_ms=500, collect_ms=1500)
_UNMATCHED = parse_cards("3C 9D 2S 6H 10C 4D 8S 5H")


class FlipPrompt(NamedTuple):
    """Asks for a flip: of a lone learner, and of one of several. {key} is what to press."""

    alone: str
    by_name: str


_FLIP = FlipPrompt(translatable("Press {key}."), translatable("{name}, press {key}."))
_FIRST_FLIP = FlipPrompt(
    translatable("Press {key} to lay your top card."), translatable("{name}, press {key} to lay your top card.")
)
_FLIP_AND_WATCH = FlipPrompt(
    translatable("Press {key}, and watch for the next pattern."),
    translatable("{name}, press {key}, and watch for the next pattern."),
)
_FLIP_WITH_CARE = FlipPrompt(
    translatable("Press {key}, and slap only if you see a pattern."),
    translatable("{name}, press {key}, and slap only if you see a pattern."),
)


class Line(NamedTuple):
    """What the lesson says at one card, and what it then asks the learner to do."""

    says: str = ""
    flip: FlipPrompt | None = None
    slap: bool = False
    aloud: Say | None = None


@dataclass(frozen=True)
class LessonStep:
    """One pile. It ends when the pile is taken, or with `hold_back` when its last card has been left alone."""

    cards: str  # in the order laid
    say: Mapping[int, Line]  # by how many of them have been laid
    done: str  # {taker} is who took the pile
    done_aloud: Say
    challenged: bool = False  # the seat before the learner leads
    hold_back: bool = False
    everyone_flips: bool = False  # some plain cards come first, so that each seat lays one


STEPS = (
    LessonStep(
        "7H 7S",
        {
            0: Line(flip=_FIRST_FLIP, aloud=Say.LAY_A_CARD),
            2: Line(translatable("Two sevens make a double."), slap=True, aloud=Say.DOUBLE_NOW),
        },
        translatable("{taker} slapped first, and takes the pile."),
        Say.FIRST_TAKES,
        everyone_flips=True,
    ),
    LessonStep(
        "5D 2C 5S",
        {
            0: Line(flip=_FLIP_AND_WATCH, aloud=Say.KEEP_FLIPPING),
            3: Line(translatable("Two fives around one card make a sandwich."), slap=True, aloud=Say.SANDWICH_NOW),
        },
        translatable("Doubles and sandwiches win the pile."),
        Say.WELL_SPOTTED,
    ),
    LessonStep(
        "5S 6H 4D",
        {
            0: Line(flip=_FLIP_WITH_CARE, aloud=Say.ONLY_PATTERNS),
            3: Line(translatable("No double and no sandwich, so hold back."), aloud=Say.HOLD_BACK),
        },
        translatable("Well held: a wrong slap costs a card."),
        Say.WRONG_SLAP,
        hold_back=True,
    ),
    LessonStep(
        "QH 4S JC 2D",
        {
            0: Line(translatable("A jack, queen, king or ace is a challenge."), aloud=Say.CHALLENGES),
            1: Line(translatable("A queen gives two chances to lay J, Q, K or A."), _FLIP, aloud=Say.TWO_CHANCES),
            2: Line(translatable("One chance is left."), _FLIP, aloud=Say.ONE_CHANCE),
            3: Line(translatable("A jack turns the challenge on the next player."), aloud=Say.TURNED),
        },
        translatable("No J, Q, K or A came, so {taker} takes the pile."),
        Say.CHALLENGER_TAKES,
        challenged=True,
    ),
    LessonStep(
        "JS 5D",
        {
            0: Line(translatable("Here comes another challenge.")),
            1: Line(translatable("A jack gives only one chance."), _FLIP, aloud=Say.JACK_CHANCE),
            2: Line(translatable("That is no J, Q, K or A.")),
        },
        translatable("The challenge is lost, and {taker} takes the pile."),
        Say.CHALLENGER_TAKES,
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
