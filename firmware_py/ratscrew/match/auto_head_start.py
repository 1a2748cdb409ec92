"""The rule that moves an `auto` head start. It reads only the match's races, so a resumed match goes on where it was.

A slow player's head start is long enough for nearly all of their slaps, but it ranks none as quicker than their *par*:
a time that beats the quick players just often enough for a fair share. A chance that they miss is owed to them in the
next races. So pretending to be slow buys even odds and no more. docs/measurements.md has the win rates.
"""

from bisect import bisect
from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import median

from ratscrew.clock import MS
from ratscrew.match.player import LONGEST_AUTO_MS, Player
from ratscrew.match.race_result import RaceResult
from ratscrew.match.state import MatchState
from ratscrew.referee.facts import HeadStartSet

RACES = 30  # how many of the latest are looked at
OWN_SLAPS = 5  # a player's usual time is the median of this many
LUCK_MS = 200  # how far apart two equals often are in one race
PATIENCE = 1.8  # a head start covers slaps that take this many times the player's usual time
ADULT_MS = (400, 500, 600)  # stands in for the quick players' times until there are some
USUAL_PILE_CARDS = 8
FADE = 0.9  # each race counts this much less than the next, since cards go round
TRUSTED_RACES = 3  # a player begins as if they had slapped in this many
PAID_AHEAD = 4.5  # fair shares, times how often a player misses, since the game may end while they are owed
MOST_MISSES = 0.7  # the largest share of missed patterns that is made up for
SHARE = 0.95  # of a fair share of the races is enough, with what is paid ahead
SMALL_CHILD = 2.5  # times the quick players' usual time
STEP_MS = 10


def auto_head_starts(state: MatchState, at_ns: int) -> list[HeadStartSet]:
    """The head start and par of each `auto` player, for the next pile."""
    players, races = list(state.players.values()), state.races[-RACES:]
    changes = {player: HeadStartSet(at_ns, player.seat, 0) for player in players if player.auto_head_start}
    if not changes:
        return []
    times_ms = {player: _reactions_ms(races, player) for player in players}
    latest_ms = {player: times[-OWN_SLAPS:] for player, times in times_ms.items()}
    slow = _slow_players(latest_ms) if races else _slow_before_any_race(players)
    quick = _QuickPlayers([times for player, times in times_ms.items() if player not in slow])
    odds = {player: _odds_due(state, races, player, slow, quick) for player in slow}
    for player in slow:
        if len(players) == 2 and _needs_every_race(races, times_ms[player], quick):
            odds[player] = 1
        # If two are due more than certainty, the one who is due more still goes first.
        par_ms = quick.time_with_odds(odds[player]) + STEP_MS * sum(other > odds[player] for other in odds.values())
        needed_ms = PATIENCE * median(latest_ms[player]) - par_ms if latest_ms[player] else LONGEST_AUTO_MS
        changes[player] = HeadStartSet(at_ns, player.seat, _stepped_ns(needed_ms), _stepped_ns(par_ms))
    return list(changes.values())


class _QuickPlayers:
    """The odds that a time beats all of the quick players, going by their times so far.

    One more of their slaps is equally likely to fall in any gap between those times, or beyond either end.
    """

    def __init__(self, times_of_each_ms: Sequence[Sequence[float]]) -> None:
        times_ms = sorted(ms for times in times_of_each_ms for ms in times) or list(ADULT_MS)
        self._count = len(times_of_each_ms)
        self._edges_ms = [times_ms[0] - LUCK_MS, *times_ms, times_ms[-1] + LUCK_MS]
        self._gaps = len(self._edges_ms) - 1

    def odds_of_time(self, time_ms: float) -> float:
        gap = bisect(self._edges_ms, time_ms) - 1
        if not 0 <= gap < self._gaps:
            return float(gap < 0)
        start_ms, end_ms = self._edges_ms[gap : gap + 2]
        return (1 - (gap + (time_ms - start_ms) / (end_ms - start_ms)) / self._gaps) ** self._count

    def time_with_odds(self, odds: float) -> float:
        place = self._gaps * (1 - max(0, min(odds, 1)) ** (1 / self._count))
        gap = min(int(place), self._gaps - 1)
        start_ms, end_ms = self._edges_ms[gap : gap + 2]
        return float(start_ms + (place - gap) * (end_ms - start_ms))


def _slow_before_any_race(players: Sequence[Player]) -> list[Player]:
    """Those who had a head start in their last match. Failing that, those who were singled out for one."""
    auto = [player for player in players if player.auto_head_start]
    slow = [player for player in auto if player.head_start_ms] or auto
    return slow if len(slow) < len(players) else []


def _slow_players(latest_ms: Mapping[Player, Sequence[float]]) -> list[Player]:
    """The `auto` players who have not been seen to slap, or are later than the quickest by more than luck explains.

    One quick slap ends it, or a player who held back would have both par and their true speed.
    """
    quickest_ms = min((median(times) for times in latest_ms.values() if times), default=None)
    if quickest_ms is None:
        return []
    return [
        player
        for player, times in latest_ms.items()
        if player.auto_head_start
        and (not times or min(median(times), times[-1]) - quickest_ms > LUCK_MS / sqrt(len(times)))
    ]


def _odds_due(
    state: MatchState, races: Sequence[RaceResult], player: Player, slow: Sequence[Player], quick: _QuickPlayers
) -> float:
    """A slow player's odds in the next race: a fair share and what they are owed, allowing that they may miss it.

    It counts the odds that their slaps had, and not the piles that they won, so luck is left to decide the game.
    """
    rules, fair = state.rules, SHARE / len(state.players)
    owed, missed, counted = fair, 0.0, float(TRUSTED_RACES)
    for race in races:
        first = min((slap for slap in race.slaps if slap.player in slow), key=lambda slap: slap.rank_ns, default=None)
        had = 0.0
        if first and first.player is player:
            had = quick.odds_of_time((first.ruling.reaction_ns - first.head_start_ns) / MS)
        piles = rules.pile_worth(sum(race.shares.values())) / rules.pile_worth(USUAL_PILE_CARDS)
        slapped = any(slap.player is player for slap in race.slaps)
        owed = owed * (1 if rules.pictures else FADE) + (fair - had) * piles
        missed, counted = FADE * missed + (0 if slapped else piles), FADE * counted + piles
    misses = min(missed / counted, MOST_MISSES)
    return (fair * (1 + PAID_AHEAD * misses) + owed) / (1 - misses)


def _needs_every_race(races: Sequence[RaceResult], times_ms: Sequence[float], quick: _QuickPlayers) -> bool:
    """Whether one of two players is a small child, who is very slow and misses about half of the patterns.

    Even winning every race that they enter barely gives them a fair share, so nothing is held back from them.
    """
    very_slow = not times_ms or median(times_ms) > SMALL_CHILD * quick.time_with_odds(0.5)
    return very_slow and (len(times_ms) + 1) / (len(races) + 2) < 2 / 3


def _reactions_ms(races: Sequence[RaceResult], player: Player) -> list[float]:
    """A player's times, oldest first. A fixed head start counts, since their rivals must beat it too."""
    fixed_ms = 0 if player.auto_head_start else player.head_start_ms
    slaps = (slap for race in races for slap in race.slaps if slap.player is player and slap.is_reaction)
    return [slap.ruling.reaction_ns / MS - fixed_ms for slap in slaps]


def _stepped_ns(time_ms: float) -> int:
    return round(max(STEP_MS, min(time_ms, LONGEST_AUTO_MS)) / STEP_MS) * STEP_MS * MS
