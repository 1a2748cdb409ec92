"""Choosing and opening the box's own buttons."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from ratscrew.clock import Clock
from ratscrew.data_folder import home
from ratscrew.devices.pin_map import PinMap, find_pin_map
from ratscrew.errors import RatscrewError
from ratscrew.inputs.input import Input


@dataclass(frozen=True)
class InputChoice:
    """The command line's --mock, --gpio, --serial and --pins."""

    mock: bool = False
    gpio: bool = False
    serial: str | None = None  # "" finds the board by itself
    pins: Path | None = None
    lamps: bool = True  # False while the wiring is in doubt: no pin is then an output

    @property
    def kind(self) -> Literal["mock", "gpio", "serial"]:
        if self.mock + self.gpio + (self.serial is not None) > 1:
            raise RatscrewError("--mock, --gpio and --serial each choose the buttons", "Give only one of them.")
        if self.mock:
            return "mock"
        if self.serial is not None:
            return "serial"
        from ratscrew.devices.pi import is_pi

        return "gpio" if self.gpio or is_pi() else "mock"

    def pin_map(self) -> PinMap:
        return find_pin_map(home(), self.pins)


def open_buttons(choice: InputChoice, clock: Clock, wait: bool = False) -> Input | None:
    """The arcade buttons, or None in mock mode, where the keys are all there is. `wait` is `open_board`'s."""
    kind = choice.kind
    if kind == "gpio":
        from ratscrew.devices.pi import open_pi

        pin_map = choice.pin_map()
        unlit = replace(pin_map, seats=tuple(replace(pins, lamp=None) for pins in pin_map.seats))
        return open_pi(pin_map if choice.lamps else unlit, clock)
    if kind == "serial":
        from ratscrew.devices.board import open_board

        return open_board(choice.serial or None, clock, wait)
    return None
