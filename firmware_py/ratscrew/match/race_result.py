"""A race as it was ruled: who slapped, and how far behind the winner once head starts are counted."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ratscrew.clock import MS
from ratscrew.match.player import Player
from ratscrew.referee.facts import Reason, Ruling, Verdict

QUICKEST_NS = 100 * MS  # nobody reacts sooner


class Slap(NamedTuple):
    """A ruling, with whoever sat in that seat at the time."""

    ruling: Ruling
    player: Player
    head_start_ns: int  # as much of it as this slap used

    @property
    def rank_ns(self) -> int:
        return self.ruling.at_ns - self.head_start_ns

    @property
    def is_guess(self) -> bool:
        """Too quick to be a reaction. It may win the pile, but sets no record."""
        return self.ruling.reaction_ns < QUICKEST_NS

    @property
    def is_reaction(self) -> bool:
        """Whether its time is a reaction to a pattern that was showing, and so counts in the records."""
        return (
            self.ruling.verdict is not Verdict.FALSE and self.ruling.reason is not Reason.COVERED and not self.is_guess
        )


class Margin(NamedTuple):
    """How far the winner of a race was ahead of another slap."""

    ns: int
    doubt_ns: int  # how finely the time between the two presses is known
    with_head_start: bool  # the two seats had different head starts
    tie_break: Reason | None  # what settled it, if it was a dead heat


@dataclass
class RaceResult:
    winner: Slap
    others: list[Slap] = field(default_factory=list)  # by rank; more may come after the pile is taken
    shares: dict[int, int] = field(default_factory=dict)  # cards taken, by seat

    def add(self, slap: Slap) -> None:
        self.others = sorted([*self.others, slap], key=lambda each: each.rank_ns)

    @property
    def slaps(self) -> list[Slap]:
        return [self.winner, *self.others]

    @property
    def runner_up(self) -> Slap | None:
        """The nearest slap that was in the running. One that ranks ahead and yet lost had missed the pattern."""
        running = (slap for slap in self.others if slap.ruling.dead_heat or slap.rank_ns > self.winner.rank_ns)
        return min(running, key=self.margin_ns, default=None)

    def margin_ns(self, slap: Slap) -> int:
        return 0 if slap.ruling.dead_heat else slap.rank_ns - self.winner.rank_ns

    def margin(self, slap: Slap) -> Margin:
        won, lost = self.winner.ruling.press, slap.ruling.press
        return Margin(
            self.margin_ns(slap),
            max(won.timing.dead_heat_ns(lost.timing), (won.blur_ns + lost.blur_ns) // 2),
            slap.head_start_ns != self.winner.head_start_ns,
            self.winner.ruling.reason if slap.ruling.dead_heat else None,
        )
