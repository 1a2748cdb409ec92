"""A series of games, played until someone has won enough of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Series:
    best_of: int = 1
    wins: Mapping[int, int] = field(default_factory=dict)  # by the seat of whoever won them

    @property
    def wins_needed(self) -> int:
        """The screen says "first to" this many, since with more than two players "best of three" can take seven."""
        return self.best_of // 2 + 1

    @property
    def games_won(self) -> int:
        return sum(self.wins.values())

    @property
    def decided(self) -> bool:
        return max(self.wins.values(), default=0) >= self.wins_needed

    @property
    def under_way(self) -> bool:
        """Whether someone has wins to lose if it is given up."""
        return self.games_won > 0 and not self.decided

    def won_by(self, seat: int) -> "Series":
        return replace(self, wins={**self.wins, seat: self.wins.get(seat, 0) + 1})

    def without(self, seat: int) -> "Series":
        """Wins leave with the person, and are not inherited by whoever sits there next."""
        return replace(self, wins={each: wins for each, wins in self.wins.items() if each != seat})

    def continued(self) -> "Series":
        """What the next game is part of: this series, or a new one of the same length."""
        return Series(self.best_of) if self.decided else self
