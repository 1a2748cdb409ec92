"""`night.toml`, which keeps a party night through a power cut."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
from msgspec.structs import replace

from ratscrew.box.party import rota
from ratscrew.box.party.night_state import Night
from ratscrew.data_folder import home
from ratscrew.seats import MOST_SEATS
from ratscrew.storage import toml_file

FORMAT = 2


def read_night(table: dict[str, Any]) -> Night:
    """The night that a file's keys describe, in either format. Raises ValueError if they describe none."""
    night = msgspec.convert(table, Night)
    owed = rota.owed(night)
    if "stage" not in table and night.begun and len(owed) < 2:
        # Format 1 had no stand-ins or slap-offs, so this table was called to the final. That call stands.
        guests = tuple(replace(guest, missed=guest.missed + owed.get(guest.name, 0)) for guest in night.guests)
        night = replace(night, guests=guests, stage="final")
    if len(night.called) == 1 or any(place.name not in night.here for place in night.called):
        night = rota.call(night)  # it may have been edited
    return night


class NightFile:
    """Read the night from `night`. One with no guests is no night, and only remembers the last one's plan.

    `notify` is given any trouble with the file, and may be called from another thread.
    """

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._path, self._notify = home() / "night.toml", notify
        saved, notice = toml_file.load(self._path, FORMAT, read_night)
        self.night = saved or Night(MOST_SEATS)
        self._saver = ThreadPoolExecutor(1, "night")  # so that a slow card never holds up a frame
        notify(notice)

    def keep(self, night: Night) -> None:
        self.night = night
        self._saver.submit(lambda: self._notify(toml_file.save(self._path, FORMAT, msgspec.to_builtins(night))))

    def close(self) -> None:
        self._saver.shutdown()
