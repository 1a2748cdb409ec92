"""Giving a seat another key."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ratscrew.box.controls import Controls
from ratscrew.box.menu_gestures import Act
from ratscrew.box.menus import Item, MenuMode
from ratscrew.box.mode import Action, Mode, Next
from ratscrew.clock import SECOND
from ratscrew.devices.key_map import STANDARD_KEYS, KeyMap, Keys
from ratscrew.devices.key_pins import KeyPins
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import START, Button
from ratscrew.language import tr
from ratscrew.storage.keys_file import save_keys
from ratscrew_display.scene import Guide

SETTLE_NS = SECOND // 5  # for the new key's own press to pass, or it would work the menu
_UNFIT = ("", "return", "enter", "caps lock", "numlock", "scroll lock")  # locks may send no release


class KeysMenu(MenuMode):
    def __init__(self, controls: Controls, back: Next) -> None:
        super().__init__(controls, "Keys", self._items, back, settle_ns=0)
        self._keys, self._note = controls.devices.keys, "Changes are saved at once."

    def _items(self) -> list[Item]:
        keys, note = self._keys, self._note
        return [
            *(
                Item(
                    str(b).capitalize(), partial(NewKeyMode, keys, b, self._use), keys.label(keys.keys.get(b, "")), note
                )
                for b in {**STANDARD_KEYS, **keys.keys}
                if b != START
            ),
            Item("Use the standard keys", lambda: self._use(STANDARD_KEYS, "Saved."), note=note),
            *[Item("Forget USB buttons", self._forget_pads, note=note)] * bool(keys.key_map.pads),
            Item("Done", self.back, note=note),
        ]

    def _forget_pads(self) -> Mode:
        self._keys.use(replace(self._keys.key_map, pads=()))
        return self._use(self._keys.keys, "Saved.")

    def _use(self, key_map: Keys | None, note: str) -> Mode:
        if key_map:
            self._keys.use(KeyMap(key_map, True, self._keys.key_map.pads))
            self._note = save_keys(self._keys.key_map, self._keys.printed) or note
            self.controls.devices.load_calibration()
        return self.again()


class NewKeyMode(Mode):
    """Waits for one button's new key. `then` is given the new map, or None, and a note for the screen."""

    def __init__(self, keys: KeyPins, button: Button, then: Callable[[Keys | None, str], Mode]) -> None:
        super().__init__()
        self._keys, self._button, self._then = keys, button, then
        self._chosen = ""
        self._refused = False
        self._chosen_ns = 0

    def step(self, intake: Intake) -> Mode | None:
        for (name, pad), down in self._keys.heard:
            if down and pad is None and not self._chosen:
                self._refused, self.changed = name in _UNFIT or name == self._keys.keys.get(START), True
                self._chosen, self._chosen_ns = "" if self._refused else name, intake.now_ns
        if not self._chosen or intake.now_ns - self._chosen_ns < SETTLE_NS:
            return self
        keys = self._keys
        if self._chosen == "escape":
            return self._then(None, "")
        key_map, note = {**keys.keys, self._button: self._chosen}, "Saved."
        for other, name in keys.keys.items():
            if name == self._chosen and other != self._button:
                del key_map[other]
                if spare := keys.keys.get(self._button):
                    key_map[other] = spare
                note = f"Saved. That key was taken, so {other} now has {keys.label(spare) if spare else 'none'}."
        return self._then(key_map, note)

    def scene(self) -> Guide:
        line = f"It is {self._keys.label(self._keys.keys.get(self._button, 'none'))} now."
        lines = (line, "That key cannot be used. Try another.") if self._refused else (line,)
        return Guide(f"Press the new key for {self._button}", lines, tone="warn" if self._refused else "plain")

    def actions(self) -> list[Action]:
        return [Action(tr("Keep it"), (Act.BACK,))]
