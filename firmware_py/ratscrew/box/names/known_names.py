"""The names that the box knows, the new ones that it offers, and who last sat where."""

import time
from collections.abc import Callable, Collection
from itertools import count

from ratscrew.box.controls import Controls
from ratscrew.match.player import HeadStart, Player
from ratscrew.records.records import Records
from ratscrew.storage.settings import SettingsStore

EVENING_S = 12 * 3600  # after this, whoever sits down is probably someone else
NEW_NAMES = (
    *("Otter", "Falcon", "Gecko", "Panda", "Tiger", "Koala", "Lynx", "Hippo", "Cobra", "Zebra", "Badger", "Puffin"),
    *("Camel", "Ibis", "Jackal", "Dolphin", "Moose", "Raven", "Yak", "Wombat", "Heron", "Llama", "Scarab", "Fox"),
    *("Walrus", "Toucan", "Bison", "Cheetah", "Meerkat", "Owl", "Rhino", "Sphinx", "Lemur", "Orca", "Gazelle", "Wolf"),
)


class KnownNames:
    """`named` is told of everyone who takes a name."""

    def __init__(
        self, controls: Controls, settings: SettingsStore, records: Records | None, named: Callable[[Player], None]
    ) -> None:
        self._named = named
        self._controls, self._people, self._settings, self._records = controls, controls.people, settings, records
        self._head_starts: dict[int, HeadStart] = {}  # chosen for whoever is at each seat now

    def known(self, seat: int = 0) -> list[str]:
        """Every name that has been used, the likeliest for this seat first."""
        last = self._settings.current.seat_names
        played = self._records.names() if self._records else []
        return [name for name in dict.fromkeys([*last[seat - 1 : seat], *played, *last]) if name]

    def new_name(self, taken: Collection[str]) -> str:
        """One that nobody has had, so that it brings nobody else's scores."""
        used = {name.casefold() for name in (*taken, *self.known())}
        names = (name if lap == 1 else f"{name} {lap}" for lap in count(1) for name in NEW_NAMES)
        return next(name for name in names if name.casefold() not in used)

    def player(self, seat: int, name: str) -> Player:
        return Player(seat, name).with_head_start(self._settings.current.head_starts_ms.get(name, 0))

    def give(self, seat: int, name: str) -> None:
        """Name the person at this seat, for now and for next time."""
        self._people.rename(seat, name, self._settings.current.head_starts_ms.get(name))
        self._named(self._people[seat])
        self.remember_seats()

    def give_head_start(self, seat: int, head_start: HeadStart) -> None:
        """It is remembered with a name, but not with a seat: the next "Player 2" is someone else."""
        self._people.give_head_start(seat, head_start)
        self._head_starts[seat] = head_start
        if (player := self._people[seat]).named:
            saved = self._settings.current.head_starts_ms | {player.name: head_start}
            self._settings.change(head_starts_ms={name: each for name, each in saved.items() if each})

    def restore_head_starts(self) -> None:
        """An even match lends everyone an auto head start, which is not theirs to keep."""
        saved = self._settings.current.head_starts_ms
        for seat, player in list(self._people.items()):
            if player.auto_head_start:
                self._people.give_head_start(seat, saved.get(player.name, self._head_starts.get(seat, 0)))

    def welcome_back(self, seat: int) -> None:
        """Someone who has just sat down gets the name that the seat had this evening."""
        self._head_starts.pop(seat, None)
        name = self._tonight().get(seat)
        if name and all(player.name != name for player in self._people.values()):
            self.give(seat, name)

    def remember_seats(self, left: int = 0) -> None:
        """Save who sits where. An empty seat keeps its name, unless its guest has moved or has just `left` it."""
        here = {seat: player.name for seat, player in self._people.items() if player.named}
        names = {seat: name for seat, name in self._tonight().items() if seat != left and name not in here.values()}
        names = {seat: name for seat, name in names.items() if seat not in self._people} | here
        if names or left in self._tonight():
            in_order = [names.get(seat, "") for seat in range(1, max(names, default=0) + 1)]
            self._settings.change(seat_names=in_order, seat_names_at=int(time.time()))

    def _tonight(self) -> dict[int, str]:
        """A laptop's first seat is its owner's, however long ago they played."""
        settings = self._settings.current
        recent = time.time() - settings.seat_names_at < EVENING_S
        names = enumerate(settings.seat_names, 1)
        return {seat: name for seat, name in names if name and (recent or (seat == 1 and self._controls.mock))}
