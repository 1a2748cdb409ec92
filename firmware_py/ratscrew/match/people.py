"""Who is at the table, where they sit and which gamepad is theirs."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Set
from dataclasses import replace

from ratscrew.match.player import HeadStart, Player, guest
from ratscrew.seats import SEATS


class People(Mapping[int, Player]):
    """Reads as a mapping from seat to person, in the order that they joined. Only its methods change it."""

    def __init__(self) -> None:
        self._seated: dict[int, Player] = {}
        self._cpu_seats: set[int] = set()
        self._without_buttons: list[int] = []  # seats that the next gamepads go to, in order
        self._pads: dict[str, int] = {}  # the seat of each gamepad, or handset of a set
        self._unplugged: dict[str, int] = {}  # and the seat that each had
        self.on_pad_seated: Callable[[int, str], None] = lambda seat, pad: None

    def __getitem__(self, seat: int) -> Player:
        return self._seated[seat]

    def __iter__(self) -> Iterator[int]:
        return iter(self._seated)

    def __len__(self) -> int:
        return len(self._seated)

    @property
    def host(self) -> int:
        """The seat of the first joiner, or 0."""
        return next(iter(self._seated), 0)

    def join(self, seat: int) -> None:
        self._seated[seat] = guest(seat)

    def expect(self, seats: Iterable[int]) -> None:
        """Seat people who have pressed nothing yet. Gamepads go to them first, in this order."""
        self._without_buttons = list(seats)
        for seat in sorted(self._without_buttons):
            self.join(seat)

    def leave(self, seat: int) -> None:
        self._seated.pop(seat, None)

    def seat_only(self, players: Iterable[Player]) -> None:
        """Seat these players, CPU players included, and nobody else. The host stays the host."""
        at = {player.seat: player for player in players}
        self._cpu_seats = {seat for seat, player in at.items() if player.cpu}
        self._seated = {seat: at[seat] for seat in [*self._seated, *at] if seat in at and not at[seat].cpu}

    def seat_afresh(self, players: Iterable[Player]) -> None:
        """Clear the table and seat these players, of whom the first person becomes the host."""
        self._seated = {}
        self.seat_only(players)

    def rename(self, seat: int, name: str, head_start: HeadStart | None = None) -> None:
        """Taking the name of someone who is seated swaps the two people, head starts and all."""
        old = self._seated[seat]
        if other := next((player for player in self._seated.values() if player.named and player.name == name), None):
            unnamed = guest(other.seat).with_head_start(old.head_start)
            self._seated[other.seat] = replace(old, seat=other.seat) if old.has_own_name else unnamed
            head_start = other.head_start
        elif head_start is None:
            head_start = 0 if old.has_own_name else old.head_start
        self._seated[seat] = Player(seat, name).with_head_start(head_start)

    def recast(self, name: str, change: Callable[[Player], Player]) -> None:
        """Change the person of this name, if they are at the table."""
        self._seated |= {seat: change(each) for seat, each in self._seated.items() if each.named and each.name == name}

    def give_head_start(self, seat: int, head_start: HeadStart) -> None:
        self._seated[seat] = self._seated[seat].with_head_start(head_start)

    # Devices.

    @property
    def pad_seats(self) -> frozenset[int]:
        return frozenset(self._pads.values())

    def pressed(self, seat: int) -> None:
        """One of the seat's buttons was pressed, so it needs no gamepad."""
        if seat in self._without_buttons:
            self._without_buttons.remove(seat)

    def has_pad(self, pad: str) -> bool:
        return pad in self._pads

    def seat_of_pad(self, pad: str, wired: Set[int] = frozenset(), laptop: bool = True) -> int:
        """The seat of a gamepad, or 0 if there is none for it. It never takes one that is `wired` to other buttons.

        A new one goes to someone who has no buttons, or is alone against the CPU on a laptop, or else to a free seat.
        """
        if pad not in self._pads:
            taken = {*self._cpu_seats, *self._pads.values(), *wired}
            waiting = [seat for seat in self._without_buttons if seat in self._seated]
            alone = [self.host] if laptop and len(self._seated) == 1 and self._cpu_seats else []
            empty = [seat for seat in SEATS if seat not in self._seated]
            if not (free := [seat for seat in (*waiting, *alone, *empty) if seat not in taken]):
                return 0
            last = self._unplugged.pop(pad, 0)
            self._pads[pad] = last if last in free and last in waiting else free[0]
            self.pressed(self._pads[pad])
            self.on_pad_seated(self._pads[pad], pad)
        return self._pads[pad]

    def deal_out_pads(self, seats: Collection[int], wired: Set[int], last_pads: Mapping[int, str]) -> None:
        """People are about to play at these seats, so see that each one that is not `wired` can get a gamepad.

        A gamepad in `last_pads` goes back to that seat. One that has to move does so when it is next pressed.
        """
        old_seats = {pad: seat for seat, pad in last_pads.items()}
        self._pads = {
            pad: seat
            for pad, seat in self._pads.items()
            if old_seats.get(pad, seat) == seat and last_pads.get(seat, pad) == pad
        }
        if without := [seat for seat in seats if seat not in wired and seat not in self.pad_seats]:
            spare = [pad for pad, seat in self._pads.items() if pad not in old_seats and seat not in seats]
            spare += [pad for pad, seat in self._pads.items() if pad not in old_seats and seat in wired & set(seats)]
            for pad in spare:
                self._unplugged[pad] = self._pads.pop(pad)
        self._unplugged |= old_seats
        without.sort(key=lambda seat: seat in last_pads)  # an unknown gamepad first takes a seat that has no other
        held = [seat for seat in self._unplugged.values() if seat in seats and seat not in self.pad_seats]
        self._without_buttons = list(dict.fromkeys([*without, *held, *self._without_buttons]))

    def pad_gone(self, pad: str) -> int:
        """Returns the seat that it had, or 0."""
        if seat := self._pads.pop(pad, 0):
            self._unplugged[pad] = seat
            self._without_buttons.insert(0, seat)
        return seat
