"""Doctor's checks of the buttons and all that they depend on."""

import os
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from importlib import metadata

from ratscrew.calibration.button_set import USB, usb_set
from ratscrew.clock import MS, SECOND
from ratscrew.devices import board, pi
from ratscrew.devices.board.board import WIRING as BOARD_WIRING
from ratscrew.devices.key_map import usb_buttons
from ratscrew.devices.pin_map import PinMap
from ratscrew.errors import RatscrewError
from ratscrew.inputs.signals import PIN_TIMING, Button, Role
from ratscrew.setup import config_txt
from ratscrew.setup.findings import CheckContext, Finding
from ratscrew.storage import calibration
from ratscrew.storage.keys_file import peek_keys

LISTEN_NS = SECOND // 2
CHATTER_EDGES = 4  # from a button that nobody is touching
_NO_PINS = Finding("skip", "The Pi's pins are not in use.")
_NO_MAP = Finding("skip", "Mend the pin map first.")
_UNSTICK = "If nobody is leaning on it, free the plunger, and see that its wires are on COM and NO, not NC."


def pin_map(context: CheckContext) -> Finding:
    pins = context.load_pin_map()
    return Finding("ok", f"{len(pins.seats)} seats, with slaps on GPIO {', '.join(str(s.slap) for s in pins.seats)}.")


def pin_library(context: CheckContext) -> Finding:
    if context.buttons != "gpio":
        return _NO_PINS
    gpiod = pi.load_gpiod()
    return Finding("ok", f"gpiod {gpiod.__version__}, through gpiozero {metadata.version('gpiozero')}.")


def pin_chip(context: CheckContext) -> Finding:
    if context.buttons != "gpio":
        return _NO_PINS
    chip = pi.find_chip(context.machine.path("/dev"))
    return Finding("ok", f"{chip.path} ({chip.label}).")


def boot_config(context: CheckContext) -> Finding:
    text = context.machine.read(config_txt.PATH)
    if context.buttons != "gpio" or not text:
        return _NO_PINS if context.buttons != "gpio" else Finding("skip", f"There is no {config_txt.PATH}.")
    if context.pin_map is None:
        return _NO_MAP
    if context.machine.installed and config_txt.with_power_button(text, context.pin_map.power) != text:
        return Finding("warn", "The power button is not where the pin map has it.", "Run `ratscrew setup`, and reboot.")
    if clashes := config_txt.clashes(text, context.pin_map):
        return Finding("fail", f"{'; '.join(clashes)}.", f"Remove that from {config_txt.PATH}, and reboot.")
    return Finding("ok", "No interface takes a pin of the map.")


def buttons(context: CheckContext) -> Finding:
    if context.buttons == "mock":
        if seats := _seats_set_up():
            return Finding(
                "ok", f"Your own keys or USB buttons are set up for {seats}. `ratscrew buttons` shows each press."
            )
        return Finding("skip", "The keyboard stands in for them.")
    if context.buttons == "gpio" and context.pin_map is None:
        return _NO_MAP
    edges: Counter[Button] = Counter()
    if context.playing:
        closed = _read_levels(context, context.pin_map) if context.buttons == "gpio" and context.pin_map else None
    else:
        closed = _listen(context, edges)
    if closed is None:
        return Finding("skip", "The running game has them.", "`ratscrew buttons` borrows them and shows each one.")
    if stuck := [b for b in sorted(closed) if b.role is not Role.SENSOR and edges[b] < CHATTER_EDGES]:
        return Finding("fail", f"Held down: {', '.join(map(str, stuck))}.", _UNSTICK)
    if noisy := [b for b in sorted(edges) if b.role is not Role.SENSOR and edges[b] >= CHATTER_EDGES]:
        mend = "If nobody is pressing it, look for a loose wire, and fit the input filter."
        return Finding("fail", f"Chattering: {', '.join(map(str, noisy))}.", mend)
    return Finding("ok", "None is stuck.")


def _seats_set_up() -> str:
    """The seats that have the owner's own keys or USB buttons, such as "seats 1 and 2". It is "" if none has."""
    from ratscrew.calibration.verdict import seat_list

    key_map = peek_keys()
    seats = {button.seat for button in usb_buttons(key_map.keys, key_map.pads)} - {0} if key_map else set()
    return seat_list(seats) if seats else ""


def _listen(context: CheckContext, edges: Counter[Button]) -> set[Button] | None:
    source = context.open_buttons()
    if source is None:
        return None
    closed: dict[Button, bool] = {}
    with closing(source):
        until_ns = context.clock.now_ns() + LISTEN_NS
        while context.clock.now_ns() < until_ns:
            context.clock.sleep(2 * MS)
            report = source.poll()
            if report.trouble:
                raise RatscrewError(report.trouble)
            for edge in sorted(report.edges, key=lambda edge: edge.at_ns):
                closed[edge.button] = edge.closed
                edges[edge.button] += not edge.reread
    return {button for button, down in closed.items() if down}


def _read_levels(context: CheckContext, pins: PinMap) -> set[Button] | None:
    """Raspberry Pi OS's pinctrl reads levels from the chip's registers, so it needs no claim on the pins."""
    result = context.machine.system("pinctrl", "get", ",".join(map(str, pins.wiring.values())), timeout_s=5)
    levels = {int(gpio): level for gpio, level in re.findall(r"(?m)^\s*(\d+):.*\|\s*(hi|lo)\b", result.output)}
    if not set(pins.wiring.values()) <= set(levels):
        return None
    return {button for button, gpio in pins.wiring.items() if levels[gpio] == "lo"}


def serial_port(context: CheckContext) -> Finding:
    ports = board.candidate_ports()
    if not ports:
        if context.buttons == "serial":
            mend = "Use a USB data cable. A new Pico needs MicroPython, then `ratscrew board`."
            # While the game runs, the check of the buttons cannot be made, so this one has to fail for it.
            return Finding("fail" if context.playing else "warn", "No Pico was found on USB.", mend)
        return Finding("skip", "No timing board is plugged in. It is optional.")
    if shut := [port for port in ports if os.name == "posix" and not os.access(port, os.R_OK | os.W_OK)]:
        return Finding(
            "fail" if context.buttons == "serial" else "warn",
            f"You may not open {', '.join(shut)}.",
            "Run `sudo usermod -aG dialout $USER`, then log in again.",
        )
    return Finding("ok", f"A Pico on {', '.join(ports)}.")


def _usb_wiring() -> Mapping[Button, int | str] | None:
    """None where it cannot be told: keys that go by what they print depend on a window's layout."""
    key_map = peek_keys()
    return usb_set(usb_buttons(key_map.keys, key_map.pads)).wiring if key_map and key_map.by_place else None


def calibrated(context: CheckContext) -> Finding:
    if context.buttons == "mock":
        saved = calibration.find(USB, _usb_wiring())
        if saved.state == "none" and _seats_set_up():
            return Finding("skip", "None is saved. If your buttons are on USB, run `ratscrew calibrate`.")
        if saved.state == "none":
            return Finding("skip", "The keyboard needs none. For USB buttons, run `ratscrew calibrate`.")
    elif context.buttons == "serial":
        saved = calibration.find("board", BOARD_WIRING)
    elif context.pin_map is None:
        return _NO_MAP
    else:
        saved = calibration.find(PIN_TIMING.name, context.pin_map.wiring)
    mend = f"Run `ratscrew calibrate{' --serial' if context.buttons == 'serial' else ''}`."
    if saved.state not in ("none", "good"):
        cause, mend = {
            "other wiring": ("is for other wiring", mend),
            "damaged": ("is damaged", mend),
            "newer": ("is from a newer Ratscrew", "Upgrade Ratscrew."),
            "unreadable": ("cannot be read", "Check the file's permissions."),
        }[saved.state]
        return Finding("warn", f"The saved calibration {cause}, so it is not used: {saved.path}", mend)
    if saved.usable is None:
        return Finding("warn", "The buttons' delays have not been measured, so no seat is corrected.", mend)
    from ratscrew.calibration.verdict import headline

    if saved.usable.delays is None:  # calibration itself suggests skipping that step
        fine = "which is fine if the slap buttons are all of one make"
        return Finding("ok", f"Saved {saved.usable.saved}. The seats were not compared, {fine}.")
    return Finding("ok", f"Saved {saved.usable.saved}. {headline(saved.usable)}.")
