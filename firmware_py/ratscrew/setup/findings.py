"""The result of one of doctor's checks, and the context that every check is given."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from ratscrew.clock import Clock
from ratscrew.devices.pi import is_pi
from ratscrew.devices.pin_map import PinMap
from ratscrew.errors import RatscrewError
from ratscrew.inputs.input import Input
from ratscrew.setup.machine import CommandResult, Machine

Status = Literal["ok", "warn", "fail", "skip"]


class Finding(NamedTuple):
    status: Status
    detail: str
    mend: str = ""


def from_error(error: RatscrewError) -> Finding:
    return Finding("fail", error.cause.removesuffix(".") + ".", error.mend)


def own_groups() -> set[str]:
    if sys.platform == "win32":
        return set()
    import grp

    names = {"root"} if os.geteuid() == 0 else set()
    for number in (os.getegid(), *os.getgroups()):
        with suppress(KeyError):
            names.add(grp.getgrgid(number).gr_name)
    return names


@dataclass
class CheckContext:
    machine: Machine
    clock: Clock
    buttons: Literal["mock", "gpio", "serial"]
    load_pin_map: Callable[[], PinMap]
    open_buttons: Callable[[], Input | None]
    try_video: Callable[[], CommandResult]  # its output is the driver's name, or why there is none
    try_sound: Callable[[str], CommandResult]  # given an ALSA card's name, or "" for the usual one
    groups: Callable[[], set[str]] = own_groups
    find_pads: Callable[[], list[tuple[str, str]]] = list  # the name of each, and the file that SDL reads it from

    @cached_property
    def on_pi(self) -> bool:
        return is_pi(self.machine.root)

    @cached_property
    def pin_map(self) -> PinMap | None:
        """None if it is bad, which one check reports and the others need not."""
        try:
            return self.load_pin_map()
        except RatscrewError:
            return None

    @cached_property
    def service(self) -> dict[str, str]:
        return self.machine.service() if self.machine.installed else {}

    @property
    def playing(self) -> bool:
        """The service holds the pins, the screen and the speaker, so they cannot be opened."""
        return self.service.get("ActiveState") == "active"
