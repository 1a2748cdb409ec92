"""Runs doctor's checks in order, and collects versions and the log for a bug report."""

import os
import platform
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import metadata

from ratscrew import __version__
from ratscrew.data_folder import home
from ratscrew.errors import RatscrewError
from ratscrew.setup import input_checks, system_checks, usb_checks
from ratscrew.setup.findings import CheckContext, Finding, from_error

FORMAT = 1
LOG_LINES = 40
PACKAGES = ("gpiod", "gpiozero", "lgpio", "pygame-ce", "pyserial")  # lgpio is not used, but format 1 has its key
# The names are keys in --json. A cause comes before what it breaks.
CHECKS: dict[str, Callable[[CheckContext], Finding]] = {
    "groups": system_checks.groups,
    "pin_map": input_checks.pin_map,
    "pin_library": input_checks.pin_library,
    "pin_chip": input_checks.pin_chip,
    "boot_config": input_checks.boot_config,
    "serial_port": input_checks.serial_port,
    "buttons": input_checks.buttons,
    "usb_timing": usb_checks.usb_timing,
    "calibration": input_checks.calibrated,
    "video_packages": system_checks.video_packages,
    "video": system_checks.video,
    "sound": system_checks.sound,
    "power": system_checks.power,
    "clock": system_checks.clock,
    "data_folder": system_checks.data_folder,
    "service": system_checks.service,
}


def check(name: str, context: CheckContext) -> Finding:
    try:
        return CHECKS[name](context)
    except RatscrewError as error:
        return from_error(error)
    except Exception as error:  # doctor is run on broken machines, and the other checks are still wanted
        detail = f"This check could not be made ({type(error).__name__}: {error})."
        return Finding("fail", detail, "Report it, with the output of `ratscrew doctor --json`.")


def run_checks(context: CheckContext) -> Iterator[tuple[str, Finding]]:
    said: dict[Finding, str] = {}
    for name in CHECKS:
        finding = check(name, context)
        if finding.status == "fail" and finding in said:
            finding = Finding("skip", f"Mend the {said[finding].replace('_', ' ')} first.")
        said[finding] = name
        yield name, finding


def facts(context: CheckContext) -> dict[str, object]:
    release = re.search(r'(?m)^PRETTY_NAME="(.*)"', context.machine.read("/etc/os-release"))
    return {
        "format": FORMAT,
        "ratscrew": __version__,
        "python": platform.python_version(),
        "system": platform.platform(),
        "release": release[1] if release else None,
        "model": context.machine.model or None,
        "packages": {name: _version(name) for name in PACKAGES},
        "environment": {key: value for key, value in os.environ.items() if key.startswith(("SDL_", "ALSA_"))},
        "data_folder": str(home()),
        "input": context.buttons,
        "pins": dict(context.pin_map.uses) if context.pin_map else None,
        "log": _end_of_log(),
    }


def _version(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


def _end_of_log() -> list[str]:
    path = home() / "ratscrew.log"
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                file.seek(max(0, path.stat().st_size - 16 * 1024))
                return file.read().decode(errors="replace").splitlines()[-LOG_LINES:]
    return []
