"""Edits the Pi's config.txt: adds the power button, and finds lines that take the game's pins."""

import re

from ratscrew.devices.pin_map import PinMap

PATH = "/boot/firmware/config.txt"
POWER_HOLD_MS = 2000  # so that a stray hand does not end the party
_BEGIN, _END = "# ratscrew setup: begin", "# ratscrew setup: end"
_BLOCK = re.compile(rf"(?ms)^{_BEGIN}\r?$.*?^{_END}(?:\r?\n|\Z)")
_ON = r"(?:=(?:on|true|yes|1))?(?:,|$)"
# A line that turns an interface on, and the GPIOs that the kernel then keeps for itself.
_TAKERS = {
    rf"dtparam=(?:.*,)?spi{_ON}": (7, 8, 9, 10, 11),
    rf"dtparam=(?:.*,)?i2c(?:_arm|1)?{_ON}": (2, 3),
    rf"dtparam=(?:.*,)?i2s{_ON}": (18, 19, 20, 21),
    r"dtoverlay=w1-gpio(?!.*gpiopin=)": (4,),
}


def with_power_button(text: str, gpio: int | None) -> str:
    """The same file with our block made right, in its old place. With no pin there is no block."""
    block = ""
    if gpio is not None and gpio not in power_pins(_BLOCK.sub("", text)):
        newline = "\r\n" if "\r\n" in text else "\n"
        # [all] ends any section for one model that the file finishes with.
        overlay = f"dtoverlay=gpio-shutdown,gpio_pin={gpio},debounce={POWER_HOLD_MS}"
        block = newline.join([_BEGIN, "[all]", overlay, _END, ""])
    if found := _BLOCK.search(text):
        return text[: found.start()] + block + _BLOCK.sub("", text[found.end() :])
    return text + ("\n" if block and text and not text.endswith("\n") else "") + block


def power_pins(text: str) -> list[int]:
    lines = [line for line in _settings(text) if line.startswith("dtoverlay=gpio-shutdown")]
    return [_pin(line, "gpio_pin", 3) for line in lines]


def clashes(text: str, pin_map: PinMap) -> list[str]:
    """A phrase for each line that takes a pin of the map."""
    uses = {gpio: use for use, gpio in pin_map.uses}
    found = []
    for line in _settings(text):
        taken = [gpio for pattern, gpios in _TAKERS.items() if re.match(pattern, line) for gpio in gpios]
        if line.startswith("dtoverlay=gpio-shutdown"):
            taken = [gpio for gpio in power_pins(line) if gpio != pin_map.power]
        elif line.startswith("dtoverlay=") and "gpiopin=" in line:
            taken = [_pin(line, "gpiopin", -1)]
        if lost := [f"GPIO {gpio} ({uses[gpio]})" for gpio in taken if gpio in uses]:
            found.append(f"`{line}` takes {', '.join(lost)}")
    return found


def _settings(text: str) -> list[str]:
    return [line.partition("#")[0].strip() for line in text.splitlines()]


def _pin(line: str, key: str, default: int) -> int:
    found = re.search(rf"{key}=(\d{{1,3}})", line)
    return int(found[1]) if found else default
