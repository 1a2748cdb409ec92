"""Saved calibrations: one file for each kind of input, tied to the wiring that it was measured on."""

import contextlib
import os
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ratscrew.clock import ms_to_ns
from ratscrew.data_folder import home
from ratscrew.errors import RatscrewError
from ratscrew.inputs.input import Input
from ratscrew.inputs.reader import Tuning
from ratscrew.inputs.signals import Button
from ratscrew.language import tr, translatable
from ratscrew.storage import toml_file
from ratscrew.storage.files import set_aside, write_atomically

if TYPE_CHECKING:
    from ratscrew.calibration.result import Calibration

State = Literal["none", "good", "other wiring", "newer", "damaged", "unreadable"]
_NOTICES: dict[State, str] = {
    "other wiring": translatable("The saved calibration is for other wiring, so it is not used. Calibrate again."),
    "newer": translatable("The saved calibration is from a newer Ratscrew, so it is not used. Upgrade Ratscrew."),
    "damaged": translatable("The saved calibration is damaged, so it is not used. Calibrate again."),
    "unreadable": translatable(
        "The saved calibration cannot be read, so it is not used. Check the file's permissions."
    ),
}


@dataclass(frozen=True)
class LoadedCalibration:
    tuning: Tuning = field(default_factory=Tuning)
    screen_lag_ns: int = 0
    notice: str = ""
    intervals_ns: Mapping[str, int] = field(default_factory=dict)  # by the model of each USB device


@dataclass(frozen=True)
class SavedCalibration:
    """One input's file, as found."""

    input: str
    path: Path
    state: State
    calibration: "Calibration | None" = None  # when it is good, or for other wiring

    @property
    def notice(self) -> str:
        return tr(_NOTICES[self.state]) if self.state in _NOTICES else ""

    @property
    def usable(self) -> "Calibration | None":
        return self.calibration if self.state == "good" else None


def load_tuning(source: Input) -> LoadedCalibration:
    """What play should use for this input. It never raises; a damaged file is set aside."""
    return load(source.timing.name, source.wiring)


def load(name: str, wiring: Mapping[Button, int | str]) -> LoadedCalibration:
    saved = find(name, wiring)
    if saved.state == "damaged":
        with contextlib.suppress(OSError):
            set_aside(saved.path)
    if (calibration := saved.usable) is None:
        return LoadedCalibration(notice=saved.notice)
    lag_ns = ms_to_ns(calibration.screen.lag_ms) if calibration.screen else 0
    return LoadedCalibration(
        calibration.tuning(), lag_ns, "", {d.model: ms_to_ns(d.interval_ms) for d in calibration.devices or ()}
    )


def find(name: str, wiring: Mapping[Button, int | str] | None = None) -> SavedCalibration:
    """Look at one input's file, changing nothing. With `wiring`, also check that it was measured on that."""
    path = home() / f"calibration-{re.sub(r'[^a-z0-9]+', '-', name.lower())}.toml"
    if not os.path.lexists(path):
        return SavedCalibration(name, path, "none")
    if not os.access(path, os.R_OK):
        return SavedCalibration(name, path, "unreadable")
    import msgspec

    from ratscrew.calibration.result import FORMAT, Calibration, named_wiring

    try:
        table = toml_file.read(path, FORMAT) if path.is_file() else {}
        calibration = msgspec.convert(table, Calibration)
    except toml_file.NewerFileError:
        return SavedCalibration(name, path, "newer")
    except (RatscrewError, msgspec.ValidationError):
        return SavedCalibration(name, path, "damaged")
    if table.get("format") not in (1, FORMAT):
        return SavedCalibration(name, path, "damaged")
    fits = calibration.input == name and (wiring is None or calibration.wiring == named_wiring(wiring))
    return SavedCalibration(name, path, "good" if fits else "other wiring", calibration)


def check_replaceable(saved: SavedCalibration) -> None:
    if saved.state == "newer":
        raise RatscrewError(f"{saved.path} is from a newer Ratscrew, and is left alone", "Upgrade, or move it away.")


def save(calibration: "Calibration") -> Path:
    """Replace this input's calibration in one step. One that is damaged, or for other wiring, is set aside."""
    import msgspec
    import tomli_w

    old = find(calibration.input)
    check_replaceable(old)
    dated = msgspec.structs.replace(calibration, saved=time.strftime("%Y-%m-%d %H:%M"))
    text = tomli_w.dumps({key: value for key, value in msgspec.to_builtins(dated).items() if value is not None})
    try:
        if old.state in ("damaged", "unreadable"):
            set_aside(old.path, old.state)
        elif old.calibration and old.calibration.wiring != calibration.wiring:
            set_aside(old.path, "other-wiring")
        write_atomically(old.path, text)
    except OSError as error:
        why = error.strerror or error
        raise RatscrewError(f"{old.path} cannot be written ({why})", "Free some space, or check its folder.") from None
    return old.path


def reset(saved: SavedCalibration) -> Path:
    """Stop using a calibration. It took minutes to measure, so it is renamed and not deleted."""
    check_replaceable(saved)
    try:
        return set_aside(saved.path, "reset")
    except OSError as error:
        raise RatscrewError(f"{saved.path} cannot be renamed ({error.strerror})", "Check its folder.") from None
