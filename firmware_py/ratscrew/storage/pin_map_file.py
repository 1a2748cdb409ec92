"""Saving pins.toml. It is read by `devices/pin_map.py`."""

import shutil
from contextlib import suppress
from typing import Any

from ratscrew.data_folder import home
from ratscrew.devices.pin_map import FORMAT, SINGLE_PINS, PinMap
from ratscrew.storage import toml_file


def save_pin_map(pin_map: PinMap) -> str:
    """Save the map, and keep the last one beside it. Returns "", or why it was not saved."""
    table = _given({key: getattr(pin_map, key) for key in SINGLE_PINS})
    table |= _given({"normally_closed": sorted(pin_map.normally_closed) or None})
    table["seat"] = [
        _given({"number": seat if pin_map.numbers else None} | vars(pins)) for seat, pins in pin_map.numbered
    ]
    path = home() / "pins.toml"
    with suppress(OSError):  # it may have been written by hand, with comments
        shutil.copyfile(path, path.with_name("pins.toml.previous"))
    return toml_file.save(path, FORMAT, table)


def _given(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value is not None}
