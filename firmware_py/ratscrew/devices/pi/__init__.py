"""A Raspberry Pi's header as an input. Importing this brings in neither gpiod nor gpiozero."""

from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from ratscrew.clock import Clock
from ratscrew.devices.pi.chip import CONSUMER, find_chip, is_pi, load_gpiod
from ratscrew.devices.pin_map import PinMap
from ratscrew.errors import RatscrewError, quoted

if TYPE_CHECKING:
    from ratscrew.devices.pi.pins import PiPins

__all__ = ["find_chip", "is_pi", "load_gpiod", "open_pi"]


def open_pi(pin_map: PinMap, clock: Clock) -> "PiPins":
    """The buttons and lamps, with the kernel's timestamps. It never falls back to a pin factory that times worse."""
    path = find_chip().path
    gpiod = load_gpiod()

    from ratscrew.devices.pi.pin_factory import GpiodFactory
    from ratscrew.devices.pi.pins import PiPins

    try:
        with ExitStack() as undo:
            chip = gpiod.Chip(str(path))
            factory = undo.enter_context(GpiodFactory(chip))
            _check_free(chip, pin_map)
            pins = PiPins(pin_map, factory, clock)
            undo.pop_all()
            return pins
    except OSError as error:
        raise RatscrewError(
            f"the pins of {path} could not be opened ({error.strerror})",
            "Stop any other program that uses them, and run `ratscrew doctor`.",
        ) from None


def _check_free(chip: Any, pin_map: PinMap) -> None:
    """Claiming a line would say only "busy". The kernel knows who has it."""
    for use, gpio in pin_map.uses:
        line = chip.get_line_info(gpio)
        if not line.used or not line.consumer or gpio == pin_map.power:
            continue
        if line.consumer == CONSUMER:
            raise RatscrewError(
                f"GPIO {gpio} ({use}) is busy: another program has it, most likely another copy of Ratscrew",
                "Stop that one first; if it starts at boot, with `sudo systemctl stop ratscrew`.",
            )
        raise RatscrewError(
            f"GPIO {gpio} ({use}) is busy: {quoted(line.consumer)} has it",
            "Stop that program, or turn that interface off (SPI, I2C and 1-Wire are in `sudo raspi-config`), "
            "or choose another pin in pins.toml.",
        )
