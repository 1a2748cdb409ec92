"""What the referee reports, each with its time. The screen, the CPU players and the record all listen to these."""

from enum import StrEnum
from typing import NamedTuple

from ratscrew.engine.cards import Card
from ratscrew.engine.events import Ending, Penalty, Take
from ratscrew.engine.patterns import Pattern
from ratscrew.inputs.signals import Press


class Laid(NamedTuple):
    """A card left a hand. Nobody has seen it yet."""

    at_ns: int
    seat: int
    card: Card
    automatic: bool


class Shown(NamedTuple):
    """A card became visible, or visible `again` after the pile was hidden."""

    at_ns: int
    card: Card
    again: bool = False


class Verdict(StrEnum):
    WON = "won"
    SHARED = "shared"
    LATE = "late"
    FALSE = "false"


class Reason(StrEnum):
    FIRST = "first"
    HEAD_START = "head start"  # first only thanks to it
    FEWEST_CARDS = "fewest cards"  # in a dead heat
    LOT = "lot"  # in a dead heat among equals
    SCRAMBLE = "scramble"
    BEATEN = "beaten"
    COVERED = "covered"
    NO_PATTERN = "no pattern"
    FALSE_START = "false start"


class Ruling(NamedTuple):
    """The verdict on one slap. The winner's comes first in a race."""

    press: Press
    verdict: Verdict
    reason: Reason
    patterns: tuple[Pattern, ...]
    cards: tuple[Card, ...]  # the laid cards that it was judged against
    reaction_ns: int  # since the top one of them became visible
    dead_heat: bool = False

    @property
    def at_ns(self) -> int:
        return self.press.at_ns

    @property
    def seat(self) -> int:
        return self.press.button.seat


class Penalised(NamedTuple):
    at_ns: int
    penalty: Penalty
    out_of_turn: bool = False  # for a flip; otherwise it follows a false slap's ruling


class Taken(NamedTuple):
    at_ns: int
    take: Take
    unseen: int  # how many of its last laid cards never became visible


class Hidden(NamedTuple):
    """Play stopped with the pile out of sight: for a pause, or because edges may have been `lost`."""

    at_ns: int
    lost: bool


class Barred(NamedTuple):
    """A seat slapped blind while it waited for a lost moment to be run again, and so sits out the rerun."""

    at_ns: int
    seat: int
    cards: int  # it may slap again once more than this many of the pile are visible


class HeadStartSet(NamedTuple):
    """A seat's head start changed, just before a pile's first card."""

    at_ns: int
    seat: int
    head_start_ns: int
    par_ns: int = 0  # it ranks no slap as quicker than this; 0 for no such limit


class Resumed(NamedTuple):
    at_ns: int


class Left(NamedTuple):
    at_ns: int
    seat: int


class Over(NamedTuple):
    at_ns: int
    winner: int  # 0 for a draw
    ending: Ending


Fact = Laid | Shown | Ruling | Penalised | Taken | Hidden | Barred | HeadStartSet | Resumed | Left | Over
