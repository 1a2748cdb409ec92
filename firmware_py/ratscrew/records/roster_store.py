"""The box's access to the roster: it is read from memory, and changes are saved in the background."""

from collections.abc import Callable

from ratscrew.records.roster import Roster
from ratscrew.records.writer import Change, Writer

REFRESH_WAIT_S = 0.1


class RosterStore:
    """Read the roster from `current`. With no writer, it lasts only until the program ends."""

    def __init__(self, writer: Writer | None = None) -> None:
        self._writer, self._unsaved = writer, Roster()

    @property
    def current(self) -> Roster:
        return self._writer.roster if self._writer else self._unsaved

    def change(self, change: Callable[[Roster], None]) -> None:
        """`change` is called now, and again from another thread, so it must use only values that stay as they are."""
        if self._writer:
            self._writer.submit(Change(change))
        else:
            change(self._unsaved)

    def refresh(self) -> None:
        """Learn what another copy of the program has saved. It may wait a moment, so it is not for use in play."""
        if self._writer:
            self._writer.refresh(REFRESH_WAIT_S)
