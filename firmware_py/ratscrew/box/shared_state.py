"""The parts of the box that outlast a mode. The loop and the flow hold them all, and give each mode those it needs."""

from collections.abc import Iterable
from random import Random

from ratscrew.box.controls import Controls
from ratscrew.box.match_planner import MatchPlanner
from ratscrew.box.mode import Sound
from ratscrew.box.names.known_names import KnownNames
from ratscrew.box.notices import Notices
from ratscrew.box.party.night_store import NightStore
from ratscrew.clock import Clock
from ratscrew.data_folder import home
from ratscrew.inputs.input import Input
from ratscrew.language import use_language
from ratscrew.match.people import People
from ratscrew.practice.progress import Progress
from ratscrew.records.records import Records
from ratscrew.records.roster_store import RosterStore
from ratscrew.storage.files import clear_drafts
from ratscrew.storage.settings import SettingsStore


class Box:
    """`buttons` are the arcade buttons; in mock mode there are none, and keys and gamepads are all there is."""

    def __init__(
        self, clock: Clock, buttons: Input | None, sound: Sound, records: Records | None, seed: int | None = None
    ) -> None:
        self.clock, self.sound, self.records = clock, sound, records
        self.roster = records.roster if records else RosterStore()
        clear_drafts(home())
        self.notices = Notices()
        self.people = People()
        self.settings = SettingsStore(self.notices.add)
        use_language(self.settings.current.language)
        self.controls = Controls(clock, buttons, self.people, self.settings, self.notices)
        self.planner = MatchPlanner(self.controls, self.settings, self.notices, Random(seed))
        self.night_store = NightStore(self.roster, self.notices.add)
        self.progress = Progress(self.roster)
        self.names = KnownNames(self.controls, self.roster, records, self.progress)
        self.frame_times_ms: Iterable[float] = ()

    def close(self) -> None:
        self.controls.devices.input_group.close()
        self.settings.close()
        if self.records:
            self.records.close()
