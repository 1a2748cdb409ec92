"""keys.toml: which key, and which control of which pad, works each button."""

import re
from collections.abc import Mapping
from typing import Any

from ratscrew.data_folder import home
from ratscrew.devices.key_map import STANDARD_KEYS, KeyMap, LearntPad
from ratscrew.errors import RatscrewError, did_you_mean, quoted
from ratscrew.formats.text import fold
from ratscrew.inputs.signals import START, Button, Role
from ratscrew.seats import SEATS
from ratscrew.storage import toml_file

FORMAT = 2  # format 1 has only the keys of start and seats 1 to 4, by what they print
NO_KEY = "none"
_BUTTONS = {
    fold(str(button), "_"): button
    for button in (START, *(Button(role, seat) for seat in SEATS for role in (Role.FLIP, Role.SLAP)))
}
_CONTROL = re.compile(r"button \d{1,3}|axis \d{1,3}[-+]|hat \d (up|down|left|right)", re.ASCII)
_SPELLINGS = {
    **{"spacebar": "space", "esc": "escape", "del": "delete", "ins": "insert", "backspace": "backspace"},
    **{"pageup": "page up", "pgup": "page up", "pagedown": "page down", "pgdn": "page down", "altgr": "right alt"},
    **{"comma": ",", "period": ".", "dot": ".", "fullstop": ".", "slash": "/", "backslash": "\\", "semicolon": ";"},
    **{"minus": "-", "dash": "-", "quote": "'", "apostrophe": "'", "leftbracket": "[", "rightbracket": "]"},
    **{"←": "left", "→": "right", "↑": "up", "↓": "down", "capslock": "caps lock"},
    **{spelling: way for way in ("up", "down", "left", "right") for spelling in (f"{way}arrow", f"arrow{way}")},
    **{f"{pad}{digit}": f"[{digit}]" for pad in ("kp", "num", "numpad", "keypad") for digit in range(10)},
    **{
        f"{typed_side}{typed}": f"{side} {key}"
        for typed, key in {"ctrl": "ctrl", "control": "ctrl", "shift": "shift", "alt": "alt"}.items()
        for typed_side, side in {"": "left", "l": "left", "left": "left", "r": "right", "right": "right"}.items()
    },
}


def load_keys() -> tuple[KeyMap, str]:
    """The key map, and a notice if the saved one could not be used."""
    key_map, notice = toml_file.load(home() / "keys.toml", FORMAT, _build)
    return key_map or KeyMap(), notice


def peek_keys() -> KeyMap | None:
    """The saved key map, if there is a sound one. It changes nothing."""
    try:
        table = toml_file.read(home() / "keys.toml", FORMAT)
        return _build({key: value for key, value in table.items() if key != "format"})
    except (ValueError, toml_file.NewerFileError):
        return None


def save_keys(key_map: KeyMap) -> str:
    """Save a map that goes by place. Returns "", or why it was not saved."""
    table = _named(dict.fromkeys(STANDARD_KEYS, NO_KEY) | dict(key_map.keys))
    pads = [{"model": pad.model, "name": pad.name} | _named(pad.controls) for pad in key_map.pads]
    return toml_file.save(home() / "keys.toml", FORMAT, {"by_place": True} | table | ({"pad": pads} if pads else {}))


def _named(controls: Mapping[Button, str]) -> dict[str, str]:
    return {name: controls[button] for name, button in _BUTTONS.items() if button in controls}


def _build(table: dict[str, Any]) -> KeyMap:
    by_place, blocks = table.pop("by_place", False), table.pop("pad", [])
    if not isinstance(by_place, bool):
        raise RatscrewError(f"by_place is {quoted(by_place)}", "Write true or false.")
    if not isinstance(blocks, list) or not all(isinstance(block, dict) for block in blocks):
        raise RatscrewError("pad is not a list of blocks", "Begin each with [[pad]].")
    keys = dict(STANDARD_KEYS)
    for name, key in table.items():
        if not isinstance(key, str) or not key:
            raise RatscrewError(f"{name} must name a key", 'Write it in quotes, such as "f".')
        keys[_button(name)] = _key_name(key)
    keys = {button: key for button, key in keys.items() if key != NO_KEY}
    _check_distinct(keys, "key")
    return KeyMap(keys, by_place, tuple(map(_pad, blocks)))


def _key_name(typed: str) -> str:
    name = typed.strip().lower() or "space"
    if len(name) > 1 and name[0].isalpha():
        name = fold(name, " ").removesuffix(" key")
    return _SPELLINGS.get(name.replace(" ", ""), name)


def _pad(block: dict[str, Any]) -> LearntPad:
    model, name = block.pop("model", None), block.pop("name", "")
    controls = {_button(key): str(control).strip().lower() for key, control in block.items()}
    if not (isinstance(model, str) and controls):
        raise RatscrewError("a [[pad]] needs its model and a button", "Run `ratscrew buttons --learn`.")
    for button, control in controls.items():
        if not _CONTROL.fullmatch(control):
            raise RatscrewError(f"{button} is {quoted(control)}", 'Write "button 3", "axis 5+" or "hat 0 up".')
    _check_distinct(controls, "control")
    return LearntPad(model, str(name), controls)


def _button(name: str) -> Button:
    if fold(name, "_") not in _BUTTONS:
        raise RatscrewError(f"there is no button {quoted(name)}", did_you_mean(name, _BUTTONS))
    return _BUTTONS[fold(name, "_")]


def _check_distinct(controls: Mapping[Button, str], kind: str) -> None:
    owners: dict[str, Button] = {}
    for button, control in controls.items():
        if (other := owners.setdefault(control, button)) != button:
            raise RatscrewError(f"the {kind} {quoted(control)} is both {other} and {button}", "Give each its own.")
