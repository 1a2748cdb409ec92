"""The names that the box knows, the new ones that it offers, and who last sat where."""

import time
from collections.abc import Collection, Iterable
from itertools import count
from typing import NamedTuple

from ratscrew.box.controls import Controls
from ratscrew.clock import SECOND
from ratscrew.language import tr, translatable
from ratscrew.match.player import LAPTOP_PLAYER, HeadStart, Player, name_key
from ratscrew.practice.progress import Progress
from ratscrew.records.records import Records
from ratscrew.records.roster_store import RosterStore

EVENING_S = 12 * 3600  # after this, whoever sits down is probably someone else
# Translators: the names that are offered to players. Give any that suit, each one word of 9 letters at most.
_NEW_NAMES = translatable(
    "Otter Falcon Gecko Panda Tiger Koala Lynx Hippo Cobra Zebra Badger Puffin "
    "Camel Ibis Jackal Dolphin Moose Raven Yak Wombat Heron Llama Scarab Fox "
    "Walrus Toucan Bison Leopard Meerkat Owl Rhino Sphinx Lemur Orca Gazelle Wolf"
)
NEW_NAMES = tuple(_NEW_NAMES.split())  # in English, as the voice knows them


class _Sitting(NamedTuple):
    """Who was last seen at a seat since the program started, and when."""

    name: str  # empty for a nameless guest
    at_ns: int
    wall_s: float


class KnownNames:
    """A seat gives its last name back only in the same run of the program, because only then is the time since known.

    After a restart the name is offered instead. A laptop's first seat is the exception: it is always its owner's.
    """

    def __init__(self, controls: Controls, roster: RosterStore, records: Records | None, progress: Progress) -> None:
        self._controls, self._people = controls, controls.people
        self._roster, self._records, self._progress = roster, records, progress
        self._head_starts: dict[int, HeadStart] = {}  # chosen for whoever is at each seat now
        self._sittings: dict[int, _Sitting] = {}
        self._pads_at_start = dict(roster.current.seat_pads)
        self._people.on_pad_seated = lambda seat, pad: roster.change(lambda each: each.seat_pad(seat, pad))

    def refresh(self) -> None:
        """Learn of names that were taken in another running copy of the program."""
        self._roster.refresh()

    def known(self, seat: int = 0) -> list[str]:
        """Everyone's name, beginning with whoever last had this seat, and then the latest."""
        roster = self._roster.current
        names = dict.fromkeys([roster.seat_names.get(seat, ""), *roster.names()])
        return [name for name in names if name not in ("", LAPTOP_PLAYER)]

    def spelling(self, name: str) -> str | None:
        """The name as its owner spells it, or None if it is free."""
        person = self._roster.current.find(name)
        return person.name if person else None

    def new_name(self, taken: Collection[str], from_the_end: bool = False) -> str:
        """A name that is nobody's, so that it brings nobody else's past. Nor is it one of those `taken`."""
        keys, pool = set(map(name_key, taken)), tr(_NEW_NAMES).split()
        if from_the_end:
            pool.reverse()
        names = (name if lap == 1 else f"{name} {lap}" for lap in count(1) for name in pool)
        return next(name for name in names if name_key(name) not in keys and not self.spelling(name))

    def meet(self, name: str) -> None:
        """Someone has taken this name, so it is not free any more."""
        self._roster.change(lambda roster: roster.meet(name))

    def player(self, seat: int, name: str) -> Player:
        return Player(seat, name).with_head_start(self._saved_head_start(name))

    def give(self, seat: int, name: str) -> None:
        """Name the person at this seat. If they had no name and this one is new, what they have done goes with it."""
        before, owner = self._people[seat], self.spelling(name)
        name = owner or name
        self._people.rename(seat, name, self._saved_head_start(name) or None)
        if not owner and before.named and not before.has_own_name and self._records:
            self._records.rename(LAPTOP_PLAYER, name)
        self.meet(name)
        self._progress.hand_over(seat, self._people[seat])
        if not owner and self._head_starts.get(seat) and not before.has_own_name:
            self.give_head_start(seat, self._head_starts[seat])
        self.remember_seats()

    def give_head_start(self, seat: int, head_start: HeadStart) -> None:
        """It is remembered with a name, but not with a seat: the next "Player 2" is someone else."""
        self._people.give_head_start(seat, head_start)
        self._head_starts[seat] = head_start
        if (player := self._people[seat]).named:
            self._roster.change(lambda roster: roster.give_head_start(player.name, head_start))

    def lobby_opened(self) -> None:
        """Take back the auto head starts that an even match lent. Gamepads now stay where they sit down."""
        self._pads_at_start.clear()
        for seat, player in list(self._people.items()):
            if player.auto_head_start:
                own = self._saved_head_start(player.name) if player.named else self._head_starts.get(seat, 0)
                self._people.give_head_start(seat, own)

    def welcome_back(self, seat: int) -> None:
        """Someone who has just sat down gets the name that the seat had this evening."""
        self._head_starts.pop(seat, None)
        sitting = self._sittings.get(seat)
        if sitting and not self._is_tonight(sitting):
            self._progress.hand_over(seat, None)
            sitting = None
        if sitting and sitting.name:
            self.refresh()  # they may have been renamed or forgotten by the command since
        name = sitting.name if sitting and sitting.name == self._roster.current.seat_names.get(seat) else None
        seated = [player.name for player in self._people.values()]
        if seat == 1 and self._controls.machine.has_owner:
            name = self._roster.current.seat_names.get(seat, LAPTOP_PLAYER)
            name = LAPTOP_PLAYER if name in seated else name
        elif not name or name in seated:
            return
        self._people.rename(seat, name, self._saved_head_start(name))
        self.remember_seats()

    def remember_seats(self, left: int = 0) -> None:
        """Save who sits where. An empty seat keeps its name, unless its guest has moved or has just `left` it."""
        here = {seat: player.name if player.has_own_name else "" for seat, player in self._people.items()}
        names = {seat: name for seat, name in here.items() if name}
        self._sittings = {
            seat: each for seat, each in self._sittings.items() if seat != left and each.name not in names.values()
        }
        now_ns = self._controls.clock.now_ns()
        self._sittings |= {seat: _Sitting(name, now_ns, time.time()) for seat, name in here.items()}
        if left:
            names[left] = ""
            self._progress.hand_over(left, None)
        if any(self._roster.current.seat_names.get(seat, "") != name for seat, name in names.items()):
            self._roster.change(lambda roster: roster.seat(names))

    def expect_back(self, seats: Iterable[int]) -> None:
        """The people at these seats are about to play. Each gamepad goes to the seat that it had, or that needs it."""
        seats = list(seats)
        pads = {seat: self._pads_at_start.pop(seat) for seat in seats if seat in self._pads_at_start}
        self._people.deal_out_pads(seats, self._controls.seats, pads)

    def _saved_head_start(self, name: str) -> HeadStart:
        person = self._roster.current.find(name)
        return person.head_start if person else 0

    def _is_tonight(self, sitting: _Sitting) -> bool:
        """Our own clock stops while a laptop sleeps, so there the wall clock may end an evening too."""
        asleep_s = time.time() - sitting.wall_s if self._controls.machine.has_owner else 0
        return max(asleep_s, (self._controls.clock.now_ns() - sitting.at_ns) / SECOND) < EVENING_S
