"""The rule that moves an `auto` head start. It reads only the match so far, so a resumed match goes on where it was.

A slow player's head start is long enough for nearly all of their slaps, but it ranks none as quicker than their *par*:
a time that the quick players beat just often enough to leave them a fair share. So pretending to be slow buys even
odds and little more. docs/measurements.md has the win rates.
"""

from collections.abc import Mapping, Sequence
from math import prod, sqrt
from statistics import median

from ratscrew.clock import MS
from ratscrew.match.player import LONGEST_AUTO_MS, Player
from ratscrew.match.race_result import RaceResult
from ratscrew.match.state import MatchState
from ratscrew.referee.facts import HeadStartSet

RACES = 12  # how many of the latest are looked at
OWN_SLAPS = 5  # a player's usual time is the median of this many
LUCK_MS = 200  # how far apart two equals often are in one race
PATIENCE = 1.8  # a head start covers slaps that take this many times the player's usual time
ADULT_MS = (400, 500, 600)  # stands in for the quick players' times until there are some
MISSES_AT_FIRST, MOST_MISSES = 0.3, 0.7  # shares of the patterns, which par makes up for
FADE = 0.8  # each race counts this much less than the next, towards how often a player misses
USUAL_PILE_CARDS = 8
LEADERS_SHARE = 0.9  # of a fair share of the races, for a slow player who is ahead
CATCH_UP = 0.65  # added to a fair share for slow players who trail, in proportion to the piles that were not races
STEP_MS = 10


def auto_head_starts(state: MatchState, at_ns: int) -> list[HeadStartSet]:
    """The head start and par of each `auto` player, for the next pile."""
    players, races = list(state.players.values()), state.races[-RACES:]
    changes = {player: HeadStartSet(at_ns, player.seat, 0) for player in players if player.auto_head_start}
    if not changes:
        return []
    latest_ms = {player: _reactions_ms(races, player)[-OWN_SLAPS:] for player in players}
    slow = _slow_players(latest_ms) if races else _slow_before_any_race(players)
    misses = {player: _misses(state, races, player) for player in slow}
    # Of two who both make par, the one who has less, and misses more, goes first.
    luck = {player: (state.game.score(player.seat) + 1) * (1 - misses[player]) for player in slow}
    for player in slow:
        par_ms = _par_ms(state, races, misses) + STEP_MS * sum(other < luck[player] for other in luck.values())
        needed_ms = PATIENCE * median(latest_ms[player]) - par_ms if latest_ms[player] else LONGEST_AUTO_MS
        changes[player] = HeadStartSet(at_ns, player.seat, _stepped_ns(needed_ms), _stepped_ns(par_ms))
    return list(changes.values())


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


def _par_ms(state: MatchState, races: Sequence[RaceResult], misses: Mapping[Player, float]) -> float:
    """The time at which the slow players, who are those in `misses`, win their share of the races between them."""
    game, quick = state.game, [player for player in state.players.values() if player not in misses]
    if max(game.score(player.seat) for player in misses) > max(game.score(player.seat) for player in quick):
        fair_shares = LEADERS_SHARE
    else:
        fair_shares = 1 + CATCH_UP * (1 - len(state.races) / game.piles_taken if game.piles_taken else 0)
    one_slaps = 1 - prod(misses.values())
    par_wins = min(1, fair_shares * len(misses) / len(state.players) / one_slaps)
    times_ms = [ms for player in quick for ms in _reactions_ms(races, player)] or list(ADULT_MS)
    return _beaten_ms(times_ms, 1 - par_wins ** (1 / len(quick)))


def _beaten_ms(times_ms: Sequence[float], chance: float) -> float:
    """The time that one more slap, like those given, has this chance of beating."""
    # It is equally likely to fall in any gap between them, or beyond either end.
    edges_ms = [0.6 * min(times_ms), *sorted(times_ms), 1.2 * max(times_ms)]
    gap, within = divmod(chance * (len(edges_ms) - 1), 1)
    return edges_ms[int(gap)] + within * (edges_ms[int(gap) + 1] - edges_ms[int(gap)])


def _misses(state: MatchState, races: Sequence[RaceResult], player: Player) -> float:
    """The share of patterns that a player misses. Races count by their worth, so letting small piles go buys little."""
    worth: float = state.rules.pile_worth(USUAL_PILE_CARDS)
    missed = MISSES_AT_FIRST * worth
    for race in races:
        pile = state.rules.pile_worth(sum(race.shares.values()))
        slapped = any(slap.player is player for slap in race.slaps)
        missed, worth = FADE * missed + (0 if slapped else pile), FADE * worth + pile
    return min(missed / worth, MOST_MISSES)


def _reactions_ms(races: Sequence[RaceResult], player: Player) -> list[float]:
    """A player's times, oldest first. A fixed head start counts, since their rivals must beat it too."""
    fixed_ms = 0 if player.auto_head_start else player.head_start_ms
    slaps = (slap for race in races for slap in race.slaps if slap.player is player and slap.is_reaction)
    return [slap.ruling.reaction_ns / MS - fixed_ms for slap in slaps]


def _stepped_ns(time_ms: float) -> int:
    return round(max(STEP_MS, min(time_ms, LONGEST_AUTO_MS)) / STEP_MS) * STEP_MS * MS
