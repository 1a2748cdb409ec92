"""Keeps a party night in the records, through a power cut or a full disk."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from ratscrew.box.party import rota
from ratscrew.box.party.night_state import Night
from ratscrew.language import exact_or_plain, tr
from ratscrew.records.roster_store import RosterStore
from ratscrew.seats import MOST_SEATS


def read_night(table: dict[str, Any]) -> Night:
    """The night that these keys describe, which may be those of 1.1.0's file. Raises ValueError if there is none."""
    night = msgspec.convert(table, Night)
    owed = rota.owed(night)
    if "stage" not in table and night.begun and len(owed) < 2:
        # 1.1.0 had no stand-ins or slap-offs, so this table was called to the final. That call stands.
        guests = tuple(replace(guest, missed=guest.missed + owed.get(guest.name, 0)) for guest in night.guests)
        night = replace(night, guests=guests, stage="final")
    if len(night.called) == 1 or any(place.name not in night.here for place in night.called):
        night = rota.call(night)  # it may have been edited
    return night


class NightStore:
    """Read the night from `night`. One with no guests is no night, and only remembers the last one's plan."""

    def __init__(self, roster: RosterStore, notify: Callable[[str], None]) -> None:
        self._roster, self._notify = roster, notify
        self.night = self._load()

    def keep(self, night: Night) -> None:
        self.night = night
        table = msgspec.json.decode(msgspec.json.encode(night))
        self._roster.change(lambda roster: roster.keep_night(table))

    def refresh(self) -> None:
        """Take up a night that another copy of the program has saved, so that a new one does not replace it unseen."""
        self._roster.refresh()
        self.night = self._load()

    def _load(self) -> Night:
        try:
            return read_night(self._roster.current.night or {"seats": MOST_SEATS})
        except ValueError as error:
            plain = tr("The saved party night is damaged, and cannot go on.")
            self._notify(exact_or_plain(f"The saved party night is damaged, and cannot go on: {error}", plain))
            self.keep(Night(MOST_SEATS))
            return self.night
