"""Reads what 1.0.0 and 1.1.0 kept about people outside the database, so that it can be moved in."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ratscrew.errors import RatscrewError
from ratscrew.formats.text import fold
from ratscrew.records.roster import Roster
from ratscrew.storage import settings, toml_file
from ratscrew.storage.files import set_aside
from ratscrew.words import printable


class _Progress(msgspec.Struct, forbid_unknown_fields=True):
    beaten: Annotated[int, msgspec.Meta(ge=0, le=8)] = 0
    drills_ms: dict[str, Annotated[int, msgspec.Meta(ge=1, le=60_000)]] = {}


class _Practice(msgspec.Struct, forbid_unknown_fields=True):
    people: dict[str, _Progress] = {}


class OldFiles:
    """`roster` is what the files hold. With `notify`, one that cannot be read is set aside, and that is told."""

    def __init__(self, folder: Path, notify: Callable[[str], None] | None = None) -> None:
        self.roster = Roster()
        self._folder, self._notify = folder, notify
        self._whole_files: list[Path] = []
        for name, progress in (self._load("practice.toml", _build_practice) or {}).items():
            self.roster.add_progress(printable(name), progress.beaten, progress.drills_ms)
        self.roster.keep_night(self._load("night.toml", _build_night) or {})
        self._in_settings = settings.read_old_names(folder)
        if old := self._in_settings:
            for name, head_start in old.head_starts_ms.items():
                self.roster.give_head_start(printable(name), head_start)
            self.roster.seat({seat: printable(name) for seat, name in enumerate(old.seat_names, 1) if name})

    def __bool__(self) -> bool:
        return bool(self._whole_files or self._in_settings)

    def retire(self) -> None:
        """Once the database has it all, keep each file under another name, not to be read again. Raises OSError."""
        for path in self._whole_files:
            if os.path.lexists(path):  # another copy of the program may have been quicker
                set_aside(path, "imported")
        if self._in_settings:
            settings.remove_old_names(self._folder)

    def _load(self, name: str, build: Callable[[dict[str, Any]], dict[str, Any]]) -> dict[str, Any] | None:
        value = None
        if self._notify:
            value, notice = toml_file.load(self._folder / name, 1, build)
            if notice:
                self._notify(notice)
        else:
            with contextlib.suppress(ValueError, toml_file.NewerFileError):
                table = toml_file.read(self._folder / name, 1)
                value = build({key: each for key, each in table.items() if key != "format"})
        if value is not None:
            self._whole_files.append(self._folder / name)
        return value


def _build_night(typed: dict[str, Any]) -> dict[str, Any]:
    """The box checks the night itself. Here it only has to be something that JSON can hold."""
    table = {fold(key, "_"): value for key, value in typed.items()}
    if isinstance(table.get("rules"), str):
        table["rules"] = fold(table["rules"])
    return msgspec.json.decode(msgspec.json.encode(table), type=dict[str, Any])


def _build_practice(table: dict[str, Any]) -> dict[str, _Progress]:
    try:
        return msgspec.convert(table, _Practice).people
    except msgspec.ValidationError as error:
        raise RatscrewError(str(error), "Correct or remove that line.") from None
