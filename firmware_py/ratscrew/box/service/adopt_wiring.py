"""The sets of buttons that can be calibrated, each able to adopt wiring that calibration finds swapped or reversed."""

from collections.abc import Mapping, Set
from dataclasses import replace

from ratscrew.calibration.button_set import ButtonSet, usb_set, wired_set
from ratscrew.devices.key_map import KeyMap
from ratscrew.devices.key_pins import KeyPins
from ratscrew.devices.learning import moved_pin_map
from ratscrew.devices.pins import Pins
from ratscrew.errors import RatscrewError
from ratscrew.inputs.input_group import InputGroup
from ratscrew.inputs.signals import Button
from ratscrew.storage.keys_file import save_keys
from ratscrew.storage.pin_map_file import save_pin_map


def own_buttons(input_group: InputGroup) -> ButtonSet:
    """The timing board's pins are fixed, so only the Pi's can be adopted."""
    pins = input_group.main.source
    if not isinstance(pins, Pins):
        return wired_set(pins)

    def adopt(arrives_as: Mapping[Button, Button], reversed_buttons: Set[Button]) -> ButtonSet:
        closed = pins.pin_map.normally_closed ^ {pins.wiring[button] for button in reversed_buttons}
        wiring = {button: pins.wiring[arrives_as.get(button, button)] for button in input_group.buttons}
        pin_map = moved_pin_map(pins.pin_map, wiring, closed)
        if why_not := save_pin_map(pin_map):
            raise RatscrewError(why_not)
        pins.rewire(pin_map)
        input_group.restart()
        return own_buttons(input_group)

    closed = {button for button, gpio in pins.wiring.items() if gpio in pins.pin_map.normally_closed}
    return replace(wired_set(pins), normally_closed=closed, adopt=adopt)


def usb_buttons(keys: KeyPins) -> ButtonSet:
    def adopt(arrives_as: Mapping[Button, Button], reversed_buttons: Set[Button]) -> ButtonSet:
        meant = {arrived: button for button, arrived in arrives_as.items()}

        def moved(controls: Mapping[Button, str]) -> dict[Button, str]:
            return {meant.get(button, button): control for button, control in controls.items()}

        old = keys.key_map.pads
        on_pads = all(any(button in pad.controls for pad in old) for button in meant)
        pads = tuple(replace(pad, controls=moved(pad.controls)) for pad in old)
        key_map = KeyMap(keys.keys if on_pads else moved(keys.keys), True, pads)
        if why_not := save_keys(key_map):
            raise RatscrewError(why_not)
        plugged = keys.pads.plugged.values()
        keys.use(key_map, [next((pad.twin for pad in plugged if pad.learnt is each), -1) for each in old])
        return usb_buttons(keys)

    return replace(usb_set(keys.usb_buttons), adopt=adopt)
