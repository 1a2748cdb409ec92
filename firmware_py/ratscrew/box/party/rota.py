"""Who plays next. Each function takes a night and gives the night that follows; none uses luck or a clock.

Those who are owed the most games are called, so nobody gets two games ahead. Among equals, the table is made of
guests who have met least. The games that are owed are spread evenly over the fewest tables that hold them.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from msgspec.structs import replace

from ratscrew.box.party.night_state import CalledGuest, Finish, Guest, Night, NightGame
from ratscrew.box.party.standings import standings

FINALISTS = 4


def owed(night: Night) -> dict[str, int]:
    """The games that each guest who is here has still to play, for those who have any."""
    left = {each.name: night.games_each - each.missed - night.played[each.name] for each in night.guests}
    return {name: left[name] for name in night.here if left[name] > 0}


def games_left(night: Night) -> int:
    """Before the final, counting the one that is called. A guest needs an opponent who is owed a game too."""
    counts = sorted(owed(night).values(), reverse=True)
    if len(counts) < 2:
        return 0
    games = min(counts[0], sum(counts[1:]))
    total = games + sum(counts[1:])
    return min(max(games, -(-total // night.seats)), total // 2)


def finalists(night: Night) -> int:
    """Someone is always left out, so that the games before the final count."""
    return min(FINALISTS, night.seats, max(2, len(night.here) - 1))


def call(night: Night) -> Night:
    """Fill the next table. Whoever is called already keeps their seat, if they can still play."""
    if any(game.final for game in night.games):
        return replace(night, called=(), skipping=())
    names = _next_table(night) if games_left(night) else _finalists(night)
    if len(names) < 2 and night.skipping:  # there is nobody to take a skipper's place
        return call(replace(night, skipping=()))
    return replace(night, called=_seated(night, names) if len(names) > 1 else ())


def finish(night: Night, finishes: Sequence[Finish]) -> Night:
    """The called table has played."""
    game = NightGame(tuple(finishes), final=not games_left(night))
    return call(replace(night, games=(*night.games, game), called=(), skipping=(), seed=-1))


def following(night: Night) -> list[str]:
    """Who will be called after this table. Empty if that is the final, which depends on this game."""
    after = finish(night, [Finish(place.name, place.seat, 1, 0) for place in night.called])
    return [place.name for place in after.called] if games_left(after) else []


def arrive(night: Night, name: str) -> Night:
    """A latecomer, or a leaver who is back, makes up as many games as the night has left."""
    missed = max(0, night.games_each - night.played[name] - games_left(night)) if night.begun else 0
    others = [guest for guest in night.guests if guest.name != name]
    return _recall(replace(night, guests=(*others, Guest(name, missed))))


def leave(night: Night, name: str) -> Night:
    guests = tuple(replace(guest, gone=True) if guest.name == name else guest for guest in night.guests)
    night = _recall(replace(night, guests=guests))
    played = {name for game in night.games for name in game.names}
    return replace(night, guests=tuple(each for each in guests if not each.gone or each.name in played))


def skip(night: Night, name: str) -> Night:
    """They sit this game out, and are owed it still. If too few others could play it, nothing changes."""
    after = call(replace(night, skipping=(*night.skipping, name)))
    return after if name in after.skipping else night


def replan(night: Night, **plan: object) -> Night:
    """Change the games each, the seats, the rules or the length."""
    return _recall(replace(night, **plan))


def fewest_games_each(night: Night) -> int:
    """The night can be cut short, but only once everyone has had as many games as anyone has."""
    return max([1, *(night.played[guest.name] for guest in night.guests if not guest.gone)])


def _recall(night: Night) -> Night:
    return call(night) if night.begun else night


def _next_table(night: Night) -> list[str]:
    games = games_left(night)
    owing = {name: min(count, games) for name, count in owed(night).items()}
    free = [name for name in owing if name not in night.skipping]
    size = min(-(-sum(owing.values()) // games), night.seats, len(free))
    if not size:
        return []
    cut = sorted((owing[name] for name in free), reverse=True)[size - 1]
    called = [place.name for place in night.called]
    sure = [name for name in free if owing[name] > cut]
    equals = [name for name in free if owing[name] == cut]
    sure = [*sure, *(name for name in equals if name in called)][:size]
    last = {name: number for number, game in enumerate(night.games) for name in game.names}
    equals = sorted((name for name in equals if name not in sure), key=lambda name: last.get(name, -1))
    return _least_met(night, sure, equals, size)


def _least_met(night: Night, sure: list[str], equals: list[str], size: int) -> list[str]:
    """Builds a table round each of `equals` in turn, and takes the best. The earlier in `equals` wins a tie."""
    met = Counter(pair for game in night.games for pair in permutations(game.names, 2))

    def repeats(name: str, table: list[str]) -> int:
        return sum(met[name, other] ** 2 for other in table)

    def built_round(first: str) -> list[str]:
        table = [*sure, first]
        while len(table) < size:
            table.append(min((name for name in equals if name not in table), key=lambda name: repeats(name, table)))
        return table

    if len(sure) == size:
        return sure
    return min(map(built_round, equals), key=lambda table: sum(repeats(name, table) for name in table))


def _finalists(night: Night) -> list[str]:
    names = [tally.name for tally in standings(night) if tally.name in night.here and tally.name not in night.skipping]
    return names[: finalists(night)]


def _seated(night: Night, names: list[str]) -> tuple[CalledGuest, ...]:
    """Nobody who is in a seat already is made to move."""
    seats: dict[int, str] = {}
    for place in (*night.called, *(night.games[-1].finishes if night.games else ())):
        if place.name in names and place.name not in seats.values() and place.seat <= night.seats:
            seats.setdefault(place.seat, place.name)
    free = (seat for seat in range(1, night.seats + 1) if seat not in seats)
    seats |= dict(zip(free, [name for name in names if name not in seats.values()], strict=False))
    return tuple(CalledGuest(name, seat) for seat, name in sorted(seats.items()))
