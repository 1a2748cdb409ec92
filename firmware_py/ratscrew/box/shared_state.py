"""The parts of the box that outlast a mode. The loop and the flow hold them all, and give each mode those it needs."""

from collections.abc import Iterable
from random import Random

from ratscrew.box.controls import Controls
from ratscrew.box.match_planner import MatchPlanner
from ratscrew.box.mode import Sound
from ratscrew.box.names.known_names import KnownNames
from ratscrew.box.notices import Notices
from ratscrew.box.party.night_file import NightFile
from ratscrew.clock import Clock
from ratscrew.inputs.input import Input
from ratscrew.match.people import People
from ratscrew.practice.progress import ProgressStore
from ratscrew.records.records import Records
from ratscrew.storage.settings import SettingsStore


class Box:
    """`buttons` are the arcade buttons; in mock mode there are none, and keys and gamepads are all there is."""

    def __init__(
        self, clock: Clock, buttons: Input | None, sound: Sound, records: Records | None, seed: int | None = None
    ) -> None:
        self.clock, self.sound, self.records = clock, sound, records
        self.notices = Notices()
        self.people = People()
        self.settings = SettingsStore(self.notices.add)
        self.controls = Controls(clock, buttons, self.people, self.settings, self.notices)
        self.planner = MatchPlanner(self.controls, self.settings, self.notices, Random(seed))
        self.night_file = NightFile(self.notices.add)
        self.progress = ProgressStore(self.notices.add)
        self.names = KnownNames(self.controls, self.settings, records, self.progress.claim)
        self.frame_times_ms: Iterable[float] = ()

    def close(self) -> None:
        self.controls.input_group.close()
        self.settings.close()
        self.progress.close()
        self.night_file.close()
        if self.records:
            self.records.close()
