"""Makes an upgrade all or nothing. It records the box as it is, and roll_back.py can then put that back."""

import itertools
import json
from pathlib import Path

from ratscrew.errors import RatscrewError
from ratscrew.setup import config_txt, roll_back, screen_mode, system_files
from ratscrew.setup.machine import CommandFailed, Machine

# All that an upgrade may change, apart from the data folder and the spare copy of the program.
_FILES = (system_files.CURRENT, system_files.UNIT_LINK, *system_files.TEMPLATES, config_txt.PATH, screen_mode.PATH)
_ROLL_BACK = ("/usr/bin/python3", "-I", f"/{roll_back.SCRIPT}")


def refuse_if_unfinished(machine: Machine) -> None:
    if machine.path(roll_back.RECORD).exists():
        raise RatscrewError(
            "Another setup has begun an upgrade, and has not finished it",
            f"Wait for it to end. If it has ended, undo the upgrade with `sudo {' '.join(_ROLL_BACK)}`.",
        )


class Upgrade:
    """From `begin` until `keep`, an error, the death of setup or a power cut puts the box back as it was."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._data = machine.path(system_files.DATA)
        self._state_before: dict[str, str] | None = None  # the service's, once we have stopped it
        self._attempt = ""

    @property
    def old_version_was_failing(self) -> bool:
        state = self._state_before or {}
        return state.get("ActiveState") in ("activating", "failed") and state.get("NRestarts") != "0"

    def begin(self) -> None:
        """Stop the game, so that its data is still and has all that was played, and record the box."""
        machine = self._machine
        roll_back.finish(machine.root, self._sync)
        roll_back.replace_file(machine.path(roll_back.SCRIPT), Path(roll_back.__file__).read_bytes())
        unit = (system_files.FILES / "ratscrew-roll-back.service").read_text(encoding="utf-8")
        roll_back.replace_file(machine.path(roll_back.UNIT), unit.replace("@COMMAND@", " ".join(_ROLL_BACK)).encode())
        roll_back.replace_link(machine.path(roll_back.UNIT_LINK), f"../{Path(roll_back.UNIT).name}")
        # This copy waits for setup to end. If setup is killed, it goes back at once, and not after a night's play.
        machine.system("systemd-run", "--quiet", "--collect", *_ROLL_BACK)

        self._state_before = machine.service()
        machine.system("systemctl", "stop", system_files.UNIT)
        self._copy_data()
        failed = self._data / roll_back.FAILED_UPGRADES
        self._attempt = next(str(number) for number in itertools.count(1) if not (failed / str(number)).exists())
        files = {name.lstrip("/"): roll_back.describe(machine.path(name)) for name in _FILES}
        record = json.dumps({"attempt": self._attempt, "files": files})
        self._sync()
        roll_back.replace_file(machine.path(roll_back.RECORD), record.encode())
        self._sync()

    def keep(self) -> None:
        roll_back.finish(self._machine.root, self._sync)
        self._state_before = None

    def undo(self) -> str:
        """Put the box back, if the upgrade has begun and was not kept. Returns what to tell the owner."""
        machine = self._machine
        if self._state_before is None:
            return ""
        outcome = "The box is back on the version that it had, with its records and settings as they were."
        try:
            if machine.path(roll_back.RECORD).exists():
                machine.system("systemctl", "stop", system_files.UNIT)
                roll_back.roll_back(machine.root, self._sync)
                kept = f"{system_files.DATA}/{roll_back.FAILED_UPGRADES}/{self._attempt}"
                outcome += f" Anything played on the new version is in {kept}."
            roll_back.finish(machine.root, self._sync)
        except OSError as error:
            return f"The upgrade could not be undone ({error}). Mend that and reboot, which undoes it."
        machine.system("systemctl", "daemon-reload")
        if self._state_before.get("ActiveState") != "inactive":
            machine.system("systemctl", "start", system_files.UNIT)
        return outcome

    def _copy_data(self) -> None:
        copy = self._data / roll_back.DATA_COPY
        copy.mkdir()
        if entries := roll_back.data_entries(self._data):
            result = self._machine.run("cp", "--archive", "--", *map(str, entries), str(copy))  # owners and all
            if not result.ok:
                mend = "Free some space on the card, then run setup again."
                raise CommandFailed("The box's data could not be copied", mend, result)

    def _sync(self) -> None:
        self._machine.system("sync")
