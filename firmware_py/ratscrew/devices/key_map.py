"""The key map: which key, and which control of which pad, works each button."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ratscrew.errors import did_you_mean, quoted
from ratscrew.inputs.signals import START, Button, Role
from ratscrew.language import exact_or_plain, tr

Keys = Mapping[Button, str]  # pygame's names for the keys

# Pairs are far apart, so that four hands fit.
STANDARD_KEYS: Keys = {
    START: "return",
    **{
        Button(role, seat): key
        for seat, pair in enumerate([("f", "space"), ("left", "right"), ("q", "w"), ("o", "p")], 1)
        for role, key in zip((Role.FLIP, Role.SLAP), pair, strict=True)
    },
}
KEYBOARD = "keyboard"  # in place of a pad's model. SDL cannot tell one keyboard from another.


@dataclass(frozen=True)
class LearntPad:
    """One USB device, whose controls may belong to several seats."""

    model: str  # SDL's GUID, which is the same for two of one make
    name: str
    controls: Mapping[Button, str]  # such as "button 3", "axis 5+" or "hat 0 up"


class UsbButton(NamedTuple):
    """Where a learnt button is."""

    model: str
    name: str
    control: str


def usb_buttons(keys: Keys, pads: tuple[LearntPad, ...]) -> dict[Button, UsbButton]:
    """The owner's own buttons: those learnt on pads, and the keys of seats that have left the standard ones."""
    moved = {button.seat for button, key in keys.items() if key != STANDARD_KEYS.get(button)}
    own = {button: UsbButton(KEYBOARD, KEYBOARD, key) for button, key in keys.items() if button.seat in moved}
    for pad in pads:
        own |= {button: UsbButton(pad.model, pad.name, control) for button, control in pad.controls.items()}
    return own


@dataclass(frozen=True)
class KeyMap:
    """A seat may have both keys and a pad's controls.

    With `by_place`, "q" is the key where a US keyboard has Q. Without, it is whichever key prints Q.
    """

    keys: Keys = field(default_factory=lambda: STANDARD_KEYS)
    by_place: bool = True
    pads: tuple[LearntPad, ...] = ()

    def places(self, printed: Mapping[str, str]) -> tuple[Keys, list[str]]:
        """Each button's key by its place under this layout, and a message for each key that it lacks.

        A letter that the layout does not print, such as F on a Russian keyboard, goes by its place.
        """
        if not printed:
            return self.keys, []
        place_of = {} if self.by_place else {name: place for place, name in reversed(list(printed.items()))}
        places = {button: place_of[name] for button, name in self.keys.items() if name in place_of}
        lacking = []
        for button, name in self.keys.items():
            plain = tr("The key {key} in keys.toml cannot be used here. Choose another.", key=quoted(name))
            if name == "f11":
                places.pop(button, None)
                exact = f"keys.toml gives {button} the key F11, which is for full screen. Choose another."
                lacking.append(exact_or_plain(exact, plain))
                continue
            if button in places:
                continue
            if name in printed and name not in places.values():
                places[button] = name
                continue
            mend = "Choose another."
            if len(name) > 1:
                mend = min(did_you_mean(name, printed), 'Write a name such as "left shift".', key=len)
            exact = f"keys.toml gives {button} the key {quoted(name)}, which is not on this keyboard. {mend}"
            lacking.append(exact_or_plain(exact, plain))
        return places, lacking
