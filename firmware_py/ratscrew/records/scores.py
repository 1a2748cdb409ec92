"""What one match adds to the leaderboard."""

from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

import msgspec

from ratscrew.clock import MS
from ratscrew.match.events import Joined, MatchEvent
from ratscrew.match.player import Player
from ratscrew.match.setup import MatchSetup
from ratscrew.match.state import MatchState
from ratscrew.referee.facts import Over, Ruling, Verdict
from ratscrew.words import printable

SLOWEST_MS = 3000  # slower ones count as this, which bounds what is stored for the median


class Entrant(NamedTuple):
    """One row of the leaderboard. The same name with a head start is another row."""

    name: str
    cpu: str
    head_start: bool


class ScoreKind(Enum):
    PLAYED = auto()
    WON = auto()
    SLAPPED_FIRST = auto()
    SLAPPED_FALSELY = auto()
    REACTED = auto()


class Score(NamedTuple):
    entrant: Entrant
    deed: ScoreKind
    reaction_ms: int = 0


class Scorer:
    """Follows a match. `scores` and `entrants` are only ever appended to."""

    def __init__(self, setup: MatchSetup) -> None:
        self.match = MatchState(setup)
        self.scores: list[Score] = []
        self.entrants: list[Entrant] = []
        for player in setup.players:
            self._add(player, ScoreKind.PLAYED)

    def note(self, event: MatchEvent) -> None:
        self.match.apply(event)
        if isinstance(event, Joined):
            self._add(event.player, ScoreKind.PLAYED)
        elif isinstance(event, Over) and event.winner in self.match.players:
            self._add(self.match.players[event.winner], ScoreKind.WON)
        elif isinstance(event, Ruling):
            slap = self.match.slaps[-1]
            if event.verdict in (Verdict.WON, Verdict.FALSE):
                self._add(
                    slap.player, ScoreKind.SLAPPED_FIRST if event.verdict is Verdict.WON else ScoreKind.SLAPPED_FALSELY
                )
            if slap.is_reaction:
                self._add(slap.player, ScoreKind.REACTED, min(SLOWEST_MS, round(event.reaction_ns / MS)))

    def _add(self, player: Player, deed: ScoreKind, reaction_ms: int = 0) -> None:
        entrant = Entrant(printable(player.name), printable(player.cpu), bool(player.head_start))
        if (player.named or player.cpu) and not (deed is ScoreKind.PLAYED and entrant in self.entrants):
            self.scores.append(Score(entrant, deed, reaction_ms))
            self.entrants += [entrant] * (deed is ScoreKind.PLAYED)


def read_reactions(stored: str | None) -> Counter[int]:
    """How often each time in milliseconds was made. If that is damaged, it starts again from nothing."""
    try:
        return +Counter(msgspec.json.decode(stored or "", type=dict[int, int]))
    except msgspec.DecodeError:
        return Counter()


def write_reactions(reactions: Counter[int]) -> str:
    return msgspec.json.encode(dict(reactions)).decode()


def median_ms(reactions: Counter[int]) -> int | None:
    """The lower of the two middle ones, where there are two."""
    below, half = 0, reactions.total() / 2
    for reaction_ms in sorted(reactions):
        below += reactions[reaction_ms]
        if below >= half:
            return reaction_ms
    return None
