"""Tonight's points: how a match ranks its table, and the order of the guests."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from ratscrew.box.party.night_state import CalledGuest, Finish, Night, NightGame
from ratscrew.match.state import MatchState

# For each size of table, the points for each place. Every row has a mean of 6 and a standard deviation near 3.
# The mean stops a small table paying more. The spread matters too, since only the highest totals reach the final.
POINTS = {
    2: (9, 3),
    3: (10, 6, 2),
    4: (10, 7, 5, 2),
    5: (10, 8, 6, 4, 2),
    6: (10, 9, 7, 5, 3, 2),
    7: (10, 9, 8, 6, 4, 3, 2),
    8: (11, 9, 8, 7, 5, 4, 3, 1),
}


class GuestScore(NamedTuple):
    name: str
    points: int


def stayed(place: CalledGuest, state: MatchState) -> bool:
    """Whether the guest was still there at the end. Someone who slapped in at their empty seat is not they."""
    player = state.players.get(place.seat)
    return bool(player and player.named and player.name == place.name)


def finishes(table: Sequence[CalledGuest], state: MatchState) -> tuple[Finish, ...]:
    """The winner, then the others by their score and then the piles that they took, and last anyone who left."""
    game = state.game
    merits = {
        place: (place.seat == game.winner, game.score(place.seat), game.piles_won[place.seat])
        if stayed(place, state)
        else (False, -1, 0)
        for place in table
    }
    return tuple(
        Finish(place.name, place.seat, 1 + sum(other > merit for other in merits.values()), max(0, merit[1]))
        for place, merit in sorted(merits.items(), key=lambda pair: pair[1], reverse=True)
    )


def points(game: NightGame) -> dict[str, int]:
    """What each guest earned in a game. Equals share their places' points, and a stand-in or a finalist earns none."""
    by_place = POINTS[len(game.finishes)]
    ranks = sorted(finish.rank for finish in game.finishes)
    return {
        finish.name: round(mean(each for each, rank in zip(by_place, ranks, strict=True) if rank == finish.rank))
        for finish in game.finishes
        if not (game.final or finish.stand_in)
    }


def standings(night: Night) -> list[GuestScore]:
    """The guests by points, the best first. A leaver keeps theirs.

    Equals are listed by their slap-off, and then by wins and cards. Those last two never decide a place in the final.
    """
    totals, wins, cards = Counter[str](), Counter[str](), Counter[str]()
    for game in night.games:
        totals.update(earned := points(game))
        wins.update(each.name for each in game.finishes if each.name in earned and each.rank == 1)
        cards.update({each.name: each.cards for each in game.finishes if each.name in earned})
    names = [guest.name for guest in night.guests if guest.name in totals or not guest.gone]
    times = {name: night.slap_off_times(name) for name in names}
    names.sort(key=lambda name: (-totals[name], not times[name], times[name], -wins[name], -cards[name]))
    return [GuestScore(name, totals[name]) for name in names]


def final_order(night: Night) -> list[GuestScore]:
    """The finalists as they finished, and then everyone else. The standings settle a tie."""
    ranks = {each.name: each.rank for game in night.games if game.final for each in game.finishes}
    return sorted(standings(night), key=lambda tally: ranks.get(tally.name, len(ranks) + 1))
