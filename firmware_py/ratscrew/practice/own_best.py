"""Someone's times in a match and over the weeks, set against their own earlier ones."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from ratscrew.clock import MS
from ratscrew.language import tr, translatable
from ratscrew.match.state import MatchState
from ratscrew.records.model import Week

_MONTHS = (
    translatable("Jan"), translatable("Feb"), translatable("Mar"), translatable("Apr"),
    translatable("May"), translatable("Jun"), translatable("Jul"), translatable("Aug"),
    translatable("Sep"), translatable("Oct"), translatable("Nov"), translatable("Dec"),
)  # fmt: skip


class OwnBest(NamedTuple):
    fastest_ms: int  # in this match
    before_ms: int | None  # their best until it began, if they had one

    @property
    def beaten(self) -> bool:
        return self.before_ms is not None and self.fastest_ms < self.before_ms

    @property
    def words(self) -> str:
        if self.before_ms is None:
            return tr("Fastest {ms} ms", ms=self.fastest_ms)
        if self.beaten:
            return tr("New best: {ms} ms!", ms=self.fastest_ms)
        return tr("{ms} ms (best {best})", ms=self.fastest_ms, best=self.before_ms)


def own_bests(state: MatchState, before_ms: Mapping[str, int | None]) -> dict[int, OwnBest]:
    """By seat, for each person still at the table who reacted to a pattern. `before_ms` is by name."""
    bests = {}
    for seat, player in state.players.items():
        times_ns = [slap.ruling.reaction_ns for slap in state.slaps if slap.player is player and slap.is_reaction]
        if times_ns and not player.cpu:
            bests[seat] = OwnBest(round(min(times_ns) / MS), before_ms.get(player.name))
    return bests


def short_date(day: date) -> str:
    return tr("{day} {month}", day=day.day, month=tr(_MONTHS[day.month - 1]))


def trend(weeks: Sequence[Week]) -> str:
    """The last week's typical time against the first's. Empty with fewer than two."""
    if len(weeks) < 2:
        return ""
    first, last = weeks[0], weeks[-1]
    gain_ms = first.typical_ms - last.typical_ms
    since = short_date(first.monday)
    if first.monday.year != last.monday.year:
        since = tr("{date} {year}", date=since, year=first.monday.year)
    if gain_ms > 0:
        return tr("{ms} ms quicker since {date}", ms=gain_ms, date=since)
    return (
        tr("{ms} ms slower since {date}", ms=-gain_ms, date=since) if gain_ms else tr("Level since {date}", date=since)
    )
