"""Tonight's points: how a match ranks its table, and the order of the guests."""

from collections.abc import Sequence
from typing import NamedTuple

from ratscrew.box.party.night_state import CalledGuest, Finish, Night
from ratscrew.match.state import MatchState

POINTS = {1: 5, 2: 3, 3: 2}  # by rank
POINTS_FOR_PLAYING = 1


class GuestScore(NamedTuple):
    name: str
    points: int
    wins: int
    cards: int  # held at the ends of their games


def stayed(place: CalledGuest, state: MatchState) -> bool:
    """Whether the guest was still there at the end. Someone who slapped in at their empty seat is not they."""
    player = state.players.get(place.seat)
    return bool(player and player.named and player.name == place.name)


def _lasted(seat: int, state: MatchState) -> int:
    """The number of the last pile after which the seat held cards."""
    return max((pile for pile, cards in enumerate(state.hand_sizes[seat]) if cards), default=0)


def finishes(table: Sequence[CalledGuest], state: MatchState) -> tuple[Finish, ...]:
    """The winner, then the others by the cards that they hold or how long they held any, and last anyone who left."""
    game = state.game
    merits = {
        place: (place.seat == game.winner, len(game.hands[place.seat]), _lasted(place.seat, state))
        if stayed(place, state)
        else (False, -1, 0)
        for place in table
    }
    return tuple(
        Finish(place.name, place.seat, 1 + sum(other > merit for other in merits.values()), max(0, merit[1]))
        for place, merit in sorted(merits.items(), key=lambda pair: pair[1], reverse=True)
    )


def points(finish: Finish) -> int:
    return POINTS.get(finish.rank, POINTS_FOR_PLAYING)


def standings(night: Night) -> list[GuestScore]:
    """By points, wins, cards and then who came first. The final earns no points, and a leaver keeps theirs."""
    tallies = []
    for guest in night.guests:
        own = [each for game in night.games if not game.final for each in game.finishes if each.name == guest.name]
        if own or not guest.gone:
            wins, cards = sum(each.rank == 1 for each in own), sum(each.cards for each in own)
            tallies.append(GuestScore(guest.name, sum(map(points, own)), wins, cards))
    return sorted(tallies, key=lambda tally: tally[1:], reverse=True)


def final_order(night: Night) -> list[GuestScore]:
    """The finalists as they finished, and then everyone else. The standings settle a tie."""
    ranks = {each.name: each.rank for game in night.games if game.final for each in game.finishes}
    return sorted(standings(night), key=lambda tally: ranks.get(tally.name, len(ranks) + 1))
