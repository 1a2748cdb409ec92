"""A party night as plain values: its guests, the games so far and the table that is called. It is stored as it is."""

from collections import Counter
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ratscrew.match.player import LONGEST_NAME
from ratscrew.referee.facts import Reason
from ratscrew.seats import MOST_SEATS

FEWEST_GUESTS, MOST_GUESTS = 3, 24
MOST_GAMES_EACH = 6

Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
Preset = Literal["party", "kids", "snap", "expert"]
Stage = Literal["game", "slap-off", "final"]
Count = Annotated[int, Meta(ge=0)]


class Guest(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    missed: Count = 0  # games that they came too late to make up
    gone: bool = False


class CalledGuest(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a guest is called to sit."""

    name: Name
    seat: Annotated[int, Meta(ge=1, le=MOST_SEATS)]


class Finish(CalledGuest, frozen=True, omit_defaults=True):
    """How a guest did in one game. Those who tie have the same rank."""

    rank: Annotated[int, Meta(ge=1)]
    cards: Count
    stand_in: bool = False  # they had played all their games, and only made up this table, for no points


class SlapOffTime(Struct, frozen=True, forbid_unknown_fields=True):
    """A guest's time in a slap-off. A head start is taken off it, so it may be negative."""

    name: Name
    ms: int


class NightGame(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    finishes: tuple[Finish, ...]  # the best first
    final: bool = False
    twist: str = ""

    def __post_init__(self) -> None:
        if len(self.finishes) < 2:
            raise ValueError("a game has fewer than two guests")

    @property
    def names(self) -> list[str]:
        return [finish.name for finish in self.finishes]


class Feats(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a guest has done tonight, for the awards. 0 is nothing yet."""

    name: Name
    fastest_ms: Count = 0
    biggest_pile: Count = 0  # cards, won by a slap
    longest_climb: Count = 0  # cards gained in one game, from their lowest point
    races_won: Count = 0
    seconds: Count = 0  # races in which they came second
    false_slaps: Count = 0


class CloseSlap(CalledGuest, frozen=True):
    reaction_ns: Count


class CloseRace(Struct, frozen=True, forbid_unknown_fields=True):
    """Enough of a race to show it again."""

    cards: str
    patterns: tuple[str, ...]
    slaps: Annotated[tuple[CloseSlap, ...], Meta(min_length=2, max_length=2)]  # the winner's and the runner-up's
    reason: Reason
    dead_heat: bool

    @property
    def margin_ns(self) -> int:
        return abs(self.slaps[1].reaction_ns - self.slaps[0].reaction_ns)


class Night(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    seats: Annotated[int, Meta(ge=2, le=MOST_SEATS)]
    games_each: Annotated[int, Meta(ge=1, le=MOST_GAMES_EACH)] = 3  # before the final
    rules: Preset = "party"
    minutes: Annotated[int, Meta(ge=1, le=60)] = 3  # of one game
    twists: bool = True
    guests: Annotated[tuple[Guest, ...], Meta(max_length=4 * MOST_GUESTS)] = ()  # as drawn; leavers too
    games: tuple[NightGame, ...] = ()
    called: tuple[CalledGuest, ...] = ()  # the next table, or the one in play; empty until the night begins
    stage: Stage = "game"  # what that table plays
    skipping: tuple[str, ...] = ()  # who is sitting that game out, or has given up the final
    slap_offs: tuple[SlapOffTime, ...] = ()  # since the last game, in the order played
    feats: tuple[Feats, ...] = ()
    closest: CloseRace | None = None
    seed: int = -1  # of the match dealt to that table, by which its record is known

    def __post_init__(self) -> None:
        names = {guest.name for guest in self.guests}
        tables = [self.called, *(game.finishes for game in self.games)]
        if len(names) < len(self.guests):
            raise ValueError("two guests have the same name")
        if any(place.name not in names for table in tables for place in table):
            raise ValueError("a table has someone who is not a guest")
        if any(
            len({p.name for p in table}) < len(table) or len({p.seat for p in table}) < len(table) for table in tables
        ):
            raise ValueError("a table has a guest or a seat twice")

    @property
    def here(self) -> list[str]:
        return [guest.name for guest in self.guests if not guest.gone]

    @property
    def begun(self) -> bool:
        return bool(self.called or self.games)

    @property
    def over(self) -> bool:
        return bool(self.games) and not self.called

    @cached_property
    def played(self) -> Counter[str]:
        """How many games each guest has played for points."""
        games = (game for game in self.games if not game.final)
        return Counter(finish.name for game in games for finish in game.finishes if not finish.stand_in)

    def slap_off_times(self, name: str) -> list[int]:
        """A guest's times in milliseconds. They have several if a slap-off was itself tied."""
        return [time.ms for time in self.slap_offs if time.name == name]
