"""How one person did in a drill: their times, misses and false slaps, in all and for each pattern."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_low

from ratscrew.clock import MS
from ratscrew.engine.patterns import Pattern
from ratscrew.match.race_result import Slap
from ratscrew.practice.drill_piles import nearly_made
from ratscrew.referee.facts import Verdict

FEWEST_CAUGHT = 5
CAUGHT_PER_FALSE_SLAP = 3


@dataclass
class SlapScore:
    times_ms: list[int] = field(default_factory=list)
    misses: int = 0
    false_slaps: int = 0

    @property
    def typical_ms(self) -> int | None:
        return median_low(self.times_ms) if self.times_ms else None


class DrillScore:
    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self.total = SlapScore()
        self.by_pattern = {pattern: SlapScore() for pattern in patterns}

    def add_pile(self, made: Sequence[Pattern], slaps: Sequence[Slap]) -> None:
        """`made` are the patterns that ended the pile, or none if it was cut short. `slaps` are this person's."""
        for ruling in (slap.ruling for slap in slaps if slap.ruling.verdict is Verdict.FALSE):
            self.total.false_slaps += 1
            if like := next(iter(ruling.patterns), None) or nearly_made(ruling.cards, list(self.by_pattern)):
                self.by_pattern[like].false_slaps += 1
        caught = next((slap for slap in slaps if slap.is_reaction), None)
        for tally in [self.total, *(self.by_pattern[pattern] for pattern in made)] if made else []:
            if caught:
                tally.times_ms.append(round(caught.ruling.reaction_ns / MS))
            else:
                tally.misses += 1

    @property
    def wild(self) -> bool:
        """Slapping at every card gives quick times that are no reactions."""
        return self.total.false_slaps * CAUGHT_PER_FALSE_SLAP > len(self.total.times_ms)

    @property
    def record_ms(self) -> int | None:
        """The typical time, if the drill was good enough to set a record with."""
        enough = len(self.total.times_ms) >= max(FEWEST_CAUGHT, self.total.misses)
        return self.total.typical_ms if enough and not self.wild else None
