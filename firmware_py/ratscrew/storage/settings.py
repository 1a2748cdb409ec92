"""What the host chose in the lobby, remembered for next time."""

import contextlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from ratscrew.cpu_players.profiles import DEFAULT_CPU, parse_cpu
from ratscrew.data_folder import home
from ratscrew.engine.patterns import BUILT_IN
from ratscrew.errors import RatscrewError, did_you_mean, quoted
from ratscrew.formats.text import fold
from ratscrew.match.player import LONGEST_NAME
from ratscrew.seats import MOST_SEATS
from ratscrew.storage import toml_file
from ratscrew.storage.files import keep_copy

FILE_NAME = "settings.toml"
FORMAT = 3
Pace = Literal["relaxed", "normal", "fast"]
VoiceChoice = Literal["calls", "off", "cards"]  # "cards" reads every card and the menus as well
SavedHeadStart = Annotated[int, msgspec.Meta(ge=0, le=500)] | Literal["auto"]


class Settings(msgspec.Struct, omit_defaults=True, frozen=True):
    """None leaves a thing as the rule set, or the kind of box, has it."""

    rules: str | None = None  # a preset or a file
    patterns: list[str] | None = None
    pace: Pace | None = None
    decks: Annotated[int, msgspec.Meta(ge=1, le=4)] | None = None
    minutes: Annotated[int, msgspec.Meta(ge=0, le=600)] | None = None
    piles: Annotated[int, msgspec.Meta(ge=0, le=10_000)] | None = None
    best_of: Literal[1, 3, 5] = 1
    cpus: Annotated[int, msgspec.Meta(ge=0, lt=MOST_SEATS)] = 0
    cpu: str = DEFAULT_CPU
    automatic_dealing: bool = False
    one_button: bool = False
    seats: Annotated[int, msgspec.Meta(ge=2, le=MOST_SEATS)] | None = None  # where fewer are fitted than are wired
    layout: Literal["table", "tv"] | None = None
    rotation: Literal[0, 90, 180, 270] | None = None
    reduced_motion: bool = False
    volume: Annotated[int, msgspec.Meta(ge=1, le=10)] = 7
    muted: bool = False
    language: str | None = None  # a code such as "fr". None, or one with no catalogue, follows the system.
    voice: VoiceChoice | None = None  # None is "calls" in English, and "off" in a language that has no clips


class OldNames(msgspec.Struct):
    """What 1.0.0 and 1.1.0 kept about people in this file. The records take it in, and remove it from here."""

    head_starts_ms: dict[str, SavedHeadStart] = {}
    seat_names: list[Annotated[str, msgspec.Meta(max_length=LONGEST_NAME)]] = []
    seat_names_at: int = 0


class SettingsStore:
    """The saved settings, under a layer of command-line flags that is never written. Read them from `current`.

    `notify` is given any trouble with the file, in words for the screen, and may be called from another thread.
    """

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._path, self._notify = home() / FILE_NAME, notify
        saved, notice = toml_file.load(self._path, FORMAT, _build)
        self.current = saved or Settings()
        self._unsaved: dict[str, object] = {}  # belongs to the saver's thread
        self._saver = ThreadPoolExecutor(1, "settings")  # so that a slow card never holds up a frame
        notify(notice)

    def override(self, **flags: object) -> None:
        """For this run only."""
        self.current = msgspec.structs.replace(self.current, **flags)

    def change(self, **choices: object) -> None:
        """For now and for next time."""
        self.override(**choices)
        self._saver.submit(self._save, choices)

    def close(self) -> None:
        self._saver.submit(self._save, {})  # a disk that was full may have room by now
        self._saver.shutdown()

    def _save(self, choices: dict[str, object]) -> None:
        """Only what was chosen here is changed in the file, so that another running copy's choices stay."""
        self._unsaved |= choices
        if self._unsaved:
            changes = {key: None if each == getattr(Settings(), key) else each for key, each in self._unsaved.items()}
            self._notify(trouble := toml_file.update(self._path, FORMAT, changes))
            if not trouble:
                self._unsaved.clear()


def read_old_names(folder: Path) -> OldNames | None:
    """None if the file has none of those keys. `SettingsStore` reports any trouble with it."""
    path = folder / FILE_NAME
    with contextlib.suppress(ValueError, toml_file.NewerFileError):
        table = {fold(key, "_"): value for key, value in toml_file.read(path, FORMAT).items()}
        if table.keys() & OldNames.__struct_fields__:
            return msgspec.convert(table, OldNames)
    return None


def remove_old_names(folder: Path) -> None:
    """A copy of the file is kept first. Raises OSError."""
    if read_old_names(folder):
        keep_copy(folder / FILE_NAME, "imported")
        if trouble := toml_file.update(folder / FILE_NAME, FORMAT, dict.fromkeys(OldNames.__struct_fields__)):
            raise OSError(trouble)


def _build(typed: dict[str, Any]) -> Settings:
    table = {fold(key, "_"): value for key, value in typed.items()}
    for key in table.keys() - {*Settings.__struct_fields__, *OldNames.__struct_fields__}:
        raise RatscrewError(f"there is no setting {quoted(key)}", did_you_mean(key, Settings.__struct_fields__))
    for key in table.keys() & {"pace", "layout", "voice"}:
        table[key] = fold(str(table[key]))
    try:
        settings = msgspec.convert(table, Settings)
        msgspec.convert(table, OldNames)
    except msgspec.ValidationError as error:
        raise RatscrewError(str(error), "Correct or remove that line.") from None
    patterns = None if settings.patterns is None else [fold(name) for name in settings.patterns]
    for name in set(patterns or ()) - BUILT_IN.keys():
        raise RatscrewError(f"there is no pattern {quoted(name)}", did_you_mean(name, BUILT_IN))
    return msgspec.structs.replace(settings, cpu=parse_cpu(settings.cpu), patterns=patterns)
