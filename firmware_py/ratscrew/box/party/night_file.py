"""`night.toml`, which keeps a party night through a power cut."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import msgspec

from ratscrew.box.party import rota
from ratscrew.box.party.night_state import Night
from ratscrew.data_folder import home
from ratscrew.seats import MOST_SEATS
from ratscrew.storage import toml_file

FORMAT = 1


class NightFile:
    """Read the night from `night`. One with no guests is no night, and only remembers the last one's plan.

    `notify` is given any trouble with the file, and may be called from another thread.
    """

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._path, self._notify = home() / "night.toml", notify
        saved, notice = toml_file.load(self._path, FORMAT, lambda table: msgspec.convert(table, Night))
        self.night = saved or Night(MOST_SEATS)
        if len(self.night.called) == 1 or any(place.name not in self.night.here for place in self.night.called):
            self.night = rota.call(self.night)  # it was edited
        self._saver = ThreadPoolExecutor(1, "night")  # so that a slow card never holds up a frame
        notify(notice)

    def keep(self, night: Night) -> None:
        self.night = night
        self._saver.submit(lambda: self._notify(toml_file.save(self._path, FORMAT, msgspec.to_builtins(night))))

    def close(self) -> None:
        self._saver.shutdown()
