"""The roster: everyone whom the box knows, who sat where, and the party night. It says whether a name is free."""

from dataclasses import dataclass, field, replace
from typing import Any

from ratscrew.match.player import LAPTOP_PLAYER, HeadStart, name_key


@dataclass(frozen=True)
class Person:
    """One person's record. Their leaderboard rows and weekly times are stored under this spelling of `name`."""

    name: str
    seen: int = 0  # higher for whoever sat down more lately; a count, since the clock may be wrong
    head_start: HeadStart = 0
    beaten: int = 0  # opponents on the ladder
    drills_ms: dict[str, int] = field(default_factory=dict)  # the best typical time for each set of patterns

    def with_progress(self, beaten: int, drills_ms: dict[str, int]) -> "Person":
        """This person with the better of their own progress and that which is given."""
        best_ms = {drill: min(ms, self.drills_ms.get(drill, ms)) for drill, ms in drills_ms.items()}
        return replace(self, beaten=max(self.beaten, beaten), drills_ms=self.drills_ms | best_ms)


@dataclass
class Roster:
    """A change is made to the box's own roster at once, and later to the one in the file.

    Another copy of the program may have changed that one meanwhile, so each method changes only what it is about.
    """

    people: dict[str, Person] = field(default_factory=dict)  # by `name_key`
    seat_names: dict[int, str] = field(default_factory=dict)  # who last sat at each seat
    seat_pads: dict[int, str] = field(default_factory=dict)  # and which gamepad last played there
    night: dict[str, Any] = field(default_factory=dict)  # the party night, as JSON holds it

    def copy(self) -> "Roster":
        return Roster(dict(self.people), dict(self.seat_names), dict(self.seat_pads), self.night)

    def find(self, name: str) -> Person | None:
        """Whose name this is, in any letter case. None if it is free."""
        return self.people.get(name_key(name))

    def names(self) -> list[str]:
        """Everyone's name, beginning with whoever sat down last."""
        return [person.name for person in sorted(self.people.values(), key=lambda each: (-each.seen, each.name))]

    @property
    def night_guests(self) -> list[str]:
        """The names in the party night, including those of guests who have left it."""
        guests = self.night.get("guests")
        names = [guest.get("name") for guest in guests if isinstance(guest, dict)] if isinstance(guests, list) else []
        return [name for name in names if isinstance(name, str)]

    def enrol(self, name: str) -> Person:
        """The person of this name, who is added if the name is free."""
        return self.people.setdefault(name_key(name), Person(name))

    def meet(self, *names: str) -> None:
        """These people have just sat down."""
        seen = 1 + max((person.seen for person in self.people.values()), default=0)
        for name in names:
            self._put(replace(self.enrol(name), seen=seen))

    def give_head_start(self, name: str, head_start: HeadStart) -> None:
        self._put(replace(self.enrol(name), head_start=head_start))

    def add_progress(self, name: str, beaten: int, drills_ms: dict[str, int]) -> None:
        self._put(self.enrol(name).with_progress(beaten, drills_ms))

    def seat(self, names: dict[int, str]) -> None:
        """Note who is at these seats, with "" for nobody. Nobody is remembered at two seats."""
        others = {seat: name for seat, name in self.seat_names.items() if name not in names.values()}
        self.seat_names = {seat: self.enrol(name).name for seat, name in (others | names).items() if name}

    def seat_pad(self, seat: int, pad: str) -> None:
        self.seat_pads = {each: other for each, other in self.seat_pads.items() if other != pad} | {seat: pad}

    def keep_night(self, night: dict[str, Any]) -> None:
        self.night = night
        for name in self.night_guests:
            self.enrol(name)

    def rename(self, old: str, new: str) -> None:
        """If the new name is taken, the two records become one."""
        if person := self.people.pop(name_key(old), None):
            other = self.find(new) or replace(person, name=new)
            self._put(other.with_progress(person.beaten, person.drills_ms))
            self.seat({seat: other.name for seat, name in self.seat_names.items() if name == person.name})
            if old == LAPTOP_PLAYER and 1 not in self.seat_names:  # so that they have it at the next start
                self.seat({1: other.name})

    def forget(self, name: str) -> None:
        if person := self.people.pop(name_key(name), None):
            self.seat_names = {seat: each for seat, each in self.seat_names.items() if each != person.name}

    def take_in(self, other: "Roster") -> None:
        """Add what another roster knows. Doing so twice is the same as doing it once."""
        for person in other.people.values():
            own = self.enrol(person.name).with_progress(person.beaten, person.drills_ms)
            self._put(replace(own, seen=own.seen or person.seen, head_start=person.head_start or own.head_start))
        self.seat(other.seat_names)
        self.keep_night(other.night or self.night)

    def _put(self, person: Person) -> None:
        self.people[name_key(person.name)] = person
