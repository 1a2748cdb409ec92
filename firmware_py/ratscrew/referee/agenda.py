"""The referee's queue of presses and orders that it has not yet dealt with, in order of time."""

from collections.abc import Sequence
from enum import IntEnum
from heapq import heapify, heappop, heappush
from itertools import count
from typing import NamedTuple

from ratscrew.inputs.signals import Press, Role


class OrderKind(IntEnum):
    """Of two things at one instant, the one listed first here is dealt with first."""

    LOSE = 0
    LEAVE = 1
    RESUME = 2
    SLAP = 3
    FLIP = 4
    PAUSE = 5


class Order(NamedTuple):
    """Something other than a press."""

    kind: OrderKind
    at_ns: int
    seat: int = 0  # who leaves
    until_ns: int | None = None  # the end of a loss; None waits to be resumed
    seated: tuple[int, ...] = ()  # the seats that have players, who get a leaver's cards if nobody else holds any


class Agenda:
    def __init__(self) -> None:
        self._heap: list[tuple[int, OrderKind, int, Press | Order]] = []
        self._serial = count()

    @property
    def next_ns(self) -> int | None:
        return self._heap[0][0] if self._heap else None

    def add(self, item: Press | Order) -> None:
        kind = (
            item.kind
            if isinstance(item, Order)
            else OrderKind.SLAP
            if item.button.role is Role.SLAP
            else OrderKind.FLIP
        )
        heappush(self._heap, (item.at_ns, kind, next(self._serial), item))

    def withdraw(self, press: Press) -> None:
        if self._heap:
            self._heap = [entry for entry in self._heap if entry[3] is not press]
            heapify(self._heap)

    def pop(self, seat_order: Sequence[int]) -> Press | Order:
        """The earliest. Like presses at one instant go by `seat_order`, never by the order of their delivery."""
        tied = [heappop(self._heap)]
        while isinstance(tied[0][3], Press) and self._heap and self._heap[0][:2] == tied[0][:2]:
            tied.append(heappop(self._heap))
        if len(tied) > 1:
            tied.sort(key=lambda each: seat_order.index(each[3].button.seat) if isinstance(each[3], Press) else 0)
            for other in tied[1:]:
                heappush(self._heap, other)
        return tied[0][3]
