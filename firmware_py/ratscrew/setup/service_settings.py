"""Reads the installed service's settings, including what its owner wrote with `systemctl edit`."""

import re
from typing import NamedTuple

from ratscrew.setup import system_files
from ratscrew.setup.machine import Machine

PORT = r"/[\w./:+-]+"  # needs no quoting in a unit or a shell script


class ButtonSource(NamedTuple):
    """Where a box's buttons are wired: to the Pi's pins, or to the timing board on `port` ("" finds it)."""

    serial: bool = False
    port: str = ""

    @property
    def flag(self) -> str:
        # Always with "=", so that a word after it is not taken for the port.
        return f"--serial={self.port}" if self.serial else "--gpio"

    def __str__(self) -> str:
        return f"the timing board{f' on {self.port}' if self.port else ''}" if self.serial else "the Pi's pins"


class ServiceSettings(NamedTuple):
    buttons: ButtonSource
    owners_command: bool  # the owner has replaced ExecStart, so ours is not used
    owners_card: str  # the ALSA card that the owner chose, or ""


def read_unit(machine: Machine) -> ServiceSettings:
    """The unit is the only record of `setup --serial`, so what is remembered is always what runs."""
    ours = machine.read(system_files.UNIT_FILE) if machine.installed else ""
    owners = "\n".join(machine.read(path) for path in machine.glob(f"{system_files.UNIT_FILE}.d/*.conf"))
    serial = re.search(rf"(?m)^ExecStart=.* --serial=({PORT})?", ours)
    cards = re.findall(r"\bALSA_CARD=([\w-]+)", " ".join(_values(owners, "Environment")))
    buttons = ButtonSource(True, serial[1] or "") if serial else ButtonSource()
    return ServiceSettings(buttons, bool(_values(owners, "ExecStart")), cards[-1] if cards else "")


def _values(text: str, key: str) -> list[str]:
    return re.findall(rf"(?m)^[ \t]*{key}[ \t]*=(.*)$", text.replace("\\\n", " "))
