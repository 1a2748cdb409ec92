"""Who plays next. Each function takes a night and gives the night that follows. Only `begin` uses luck.

Those who are owed the most games are called, so nobody gets two games ahead. Among equals, the table is made of
guests who have met least. The games that are owed are spread evenly over the fewest tables that hold them. A guest
who is owed a game when nobody else is plays it against a stand-in.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import permutations
from random import Random

from msgspec.structs import replace

from ratscrew.box.party.final_places import final_places
from ratscrew.box.party.night_rules import twist_of
from ratscrew.box.party.night_state import CalledGuest, Finish, Guest, Night, NightGame, SlapOffTime, Stage


def owed(night: Night) -> dict[str, int]:
    """The games that each guest who is here has still to play, for those who have any."""
    left = {each.name: night.games_each - each.missed - night.played[each.name] for each in night.guests}
    return {name: left[name] for name in night.here if left[name] > 0}


def games_left(night: Night) -> int:
    """How many games there are before the final, counting the one that is called."""
    counts = owed(night).values()
    if not counts or len(night.here) < 2:
        return 0
    return max(*counts, -(-sum(counts) // night.seats))


def begin(night: Night, rng: Random) -> Night:
    """Draw the guests' order, so that the order of signing up decides nothing, and call the first table."""
    return call(replace(night, guests=tuple(rng.sample(night.guests, len(night.guests)))))


def call(night: Night) -> Night:
    """Fill the next table. Whoever is called already keeps their seat, if they can still play."""
    if len(night.here) < 2 or any(game.final for game in night.games):
        return replace(night, called=(), skipping=())
    stage: Stage
    if games_left(night):
        stage, names = "game", _next_table(night)
    elif (places := final_places(night)).to_slap:
        stage, names = "slap-off", _next_heat(night, places.to_slap)
    else:
        stage, names = "final", places.through
    if len(names) < 2 and stage != "slap-off":  # there is nobody to take a skipper's place
        return call(replace(night, skipping=()))
    return replace(night, called=_seated(night, names), stage=stage)


def stand_ins(night: Night) -> list[str]:
    """Whoever is called to a game only so that another guest has an opponent."""
    return [place.name for place in night.called if night.stage == "game" and place.name not in owed(night)]


def finish(night: Night, finishes: Sequence[Finish]) -> Night:
    """The called table has played a game, or the final."""
    final, unscored = night.stage == "final", stand_ins(night)
    game = NightGame(tuple(replace(each, stand_in=each.name in unscored) for each in finishes), final, twist_of(night))
    slap_offs = night.slap_offs if final else ()
    return call(replace(night, games=(*night.games, game), called=(), skipping=(), slap_offs=slap_offs, seed=-1))


def finish_heat(night: Night, times_ms: Mapping[str, int]) -> Night:
    """The called table has played its slap-off."""
    times = (SlapOffTime(name, ms) for name, ms in times_ms.items())
    return call(replace(night, slap_offs=(*night.slap_offs, *times)))


def following(night: Night) -> list[str]:
    """Who will be called to the game after this one. Empty if there is none before the final."""
    if night.stage != "game":
        return []
    after = finish(night, [Finish(place.name, place.seat, 1, 0) for place in night.called])
    return [place.name for place in after.called] if games_left(after) else []


def arrive(night: Night, name: str) -> Night:
    """A latecomer, or a leaver who is back, makes up as many games as the night has left."""
    missed = max(0, night.games_each - night.played[name] - games_left(night)) if night.begun else 0
    others = [guest for guest in night.guests if guest.name != name]
    return _recall(replace(night, guests=(*others, Guest(name, missed))))


def leave(night: Night, name: str) -> Night:
    guests = tuple(replace(guest, gone=True) if guest.name == name else guest for guest in night.guests)
    night = _recall(replace(night, guests=guests, skipping=tuple(each for each in night.skipping if each != name)))
    played = {name for game in night.games for name in game.names}
    return replace(night, guests=tuple(each for each in guests if not each.gone or each.name in played))


def skip(night: Night, name: str) -> Night:
    """They sit a game out and are owed it still, or give up the final. If nobody can play instead, nothing changes."""
    after = call(replace(night, skipping=(*night.skipping, name)))
    return after if name in after.skipping else night


def replan(night: Night, **plan: object) -> Night:
    """Change the games each, the seats, the rules or the length."""
    return _recall(replace(night, **plan))


def fewest_games_each(night: Night) -> int:
    """The night can be cut short, but only once everyone has had as many games as anyone has."""
    return max([1, *(night.played[guest.name] for guest in night.guests if not guest.gone)])


def _recall(night: Night) -> Night:
    """Call the table again after a change. Skipping a game is not giving up the final, nor the other way round."""
    if (night.stage == "game") != bool(games_left(night)):
        night = replace(night, skipping=())
    return call(night) if night.begun else night


def _next_table(night: Night) -> list[str]:
    games, owing = games_left(night), owed(night)
    free = [name for name in owing if name not in night.skipping]
    size = min(-(-sum(owing.values()) // games), night.seats, len(free))
    if not size:
        return []
    last = {name: number for number, game in enumerate(night.games) for name in game.names}
    called = [place.name for place in night.called]
    if size == 1:
        others = [name for name in night.here if name not in (*free, *night.skipping)]
        others = [name for name in others if name in called] or sorted(others, key=lambda name: last.get(name, -1))
        return _least_met(night, free, others, 2) if others else []
    cut = sorted((owing[name] for name in free), reverse=True)[size - 1]
    sure = [name for name in free if owing[name] > cut]
    equals = [name for name in free if owing[name] == cut]
    sure = [*sure, *(name for name in equals if name in called)][:size]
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


def _next_heat(night: Night, to_slap: list[str]) -> list[str]:
    """The next table of a slap-off. More guests than seats are spread evenly over the fewest heats."""
    heats = -(-len(to_slap) // night.seats)
    called = [place.name for place in night.called]
    return sorted(to_slap, key=lambda name: name not in called)[: -(-len(to_slap) // heats)]


def _seated(night: Night, names: list[str]) -> tuple[CalledGuest, ...]:
    """Nobody who is in a seat already is made to move."""
    seats: dict[int, str] = {}
    for place in (*night.called, *(night.games[-1].finishes if night.games else ())):
        if place.name in names and place.name not in seats.values() and place.seat <= night.seats:
            seats.setdefault(place.seat, place.name)
    free = (seat for seat in range(1, night.seats + 1) if seat not in seats)
    seats |= dict(zip(free, [name for name in names if name not in seats.values()], strict=False))
    return tuple(CalledGuest(name, seat) for seat, name in sorted(seats.items()))
