"""The inputs at this table, each by its name and with its own calibration: wired buttons, keys and gamepads."""

from dataclasses import replace
from typing import Literal

from ratscrew.box.notices import Notices
from ratscrew.box.pad_filter import PadFilter
from ratscrew.calibration.button_set import usb_set
from ratscrew.clock import Clock
from ratscrew.devices.key_map import KEYBOARD
from ratscrew.devices.key_pins import KeyPins
from ratscrew.devices.pads import Pads
from ratscrew.inputs.button_names import button_phrase
from ratscrew.inputs.input import Input
from ratscrew.inputs.input_group import KEYS, Channel, InputGroup
from ratscrew.inputs.signals import Button, Role
from ratscrew.language import tr
from ratscrew.match.people import People
from ratscrew.storage.calibration import LoadedCalibration, load, load_tuning
from ratscrew.storage.keys_file import load_keys
from ratscrew_display.events import Navigate, PadButton

_WAYS: dict[str, Literal["up", "down", "left", "right"]] = {
    "dpup": "up",
    "dpdown": "down",
    "dpleft": "left",
    "dpright": "right",
}


class Devices:
    """Reads and calibrates the inputs. `wired` is the arcade buttons, or None where keys and gamepads are all there is.

    Another kind of input joins with one call of `input_group.add`. It is then read, lit, calibrated and closed with
    the rest.
    """

    def __init__(self, clock: Clock, wired: Input | None, people: People, notices: Notices) -> None:
        self.clock, self.wired, self._people, self._notices = clock, wired, people, notices
        key_map, keys_notice = load_keys()
        notices.add(keys_notice)
        self.keys = KeyPins(clock, Pads(people, wired is None), key_map, notices.add)
        self.pad_filter = PadFilter(clock, self.keys.pads)
        self._waited_for: list[int] = []  # the sleeping handsets that play has paused for
        if wired:
            self.input_group = InputGroup(clock, wired)
            self.input_group.add(KEYS, self.keys)
        else:
            self.input_group = InputGroup(clock, self.keys, name=KEYS)
        self.screen_lag_ns = 0
        self.load_calibration()

    def load_calibration(self) -> None:
        """Give each input the corrections that were saved for it."""
        loaded = {name: load_tuning(channel.source) for name, channel in self._wired_channels().items()}
        for name, calibration in loaded.items():
            self.input_group.channels[name].reader.tune(calibration.tuning)
        usb, plain_keys = usb_set(self.keys.usb_buttons), LoadedCalibration() if self.wired else load_tuning(self.keys)
        self._usb = load(usb.name, usb.wiring) if usb.wiring else plain_keys
        self.keys.intervals_ns = self._usb.intervals_ns
        self._tune_usb()
        calibrations = [*loaded.values(), plain_keys, self._usb]
        self.screen_lag_ns = next((each.screen_lag_ns for each in calibrations if each.screen_lag_ns), 0)
        for calibration in calibrations:
            self._notices.add(calibration.notice)

    def _wired_channels(self) -> dict[str, Channel]:
        return {name: channel for name, channel in self.input_group.channels.items() if name != KEYS}

    def _tune_usb(self) -> None:
        """Apply a pad's corrections only while it is plugged in. Otherwise they would fall on the seat's keys."""
        tuning, plugged = self._usb.tuning, self.keys.pads.learnt_buttons
        here = all(button in plugged for pad in self.keys.key_map.pads for button in pad.controls)
        self.input_group.channels[KEYS].reader.tune(tuning if here else replace(tuning, delay_ns={}))

    def pad_button(self, event: PadButton) -> Navigate | None:
        """Press or release a gamepad's button. A D-pad that is nobody's button is handed back, for the menus."""
        used = self.keys.pad(event.pad, event.control, event.down, event.named, event.level)
        self._tune_usb()
        if used or event.named not in _WAYS:
            return None
        return Navigate(_WAYS[event.named], event.down, self.keys.pads.seat_of(event.pad))

    def pad_gone(self, pad: int) -> str:
        """Forget an unplugged gamepad. Returns why the game should pause, or "" if nobody was using it."""
        names = [self._people[seat].name for seat in self.keys.pad_gone(pad)]
        self._tune_usb()
        if len(names) > 1:
            return tr("The buttons were unplugged.")
        return tr("{name}'s gamepad was unplugged.", name=names[0]) if names else ""

    def newly_asleep(self) -> str:
        """Why play should wait for a sleeping handset, or "". It says so once, so that the others can play on."""
        before, self._waited_for = self._waited_for, self._sleepers
        return self._wake_up() if self._waited_for and self._waited_for != before else ""

    @property
    def _sleepers(self) -> list[int]:
        return sorted(seat for seat in self.keys.asleep if seat in self._people)

    def _wake_up(self) -> str:
        name = self._people[self._sleepers[0]].name
        return tr("{name}'s buzzer may be asleep. Switch it on and press it.", name=name)

    @property
    def question(self) -> str:
        """What to ask someone to press, while two identical pads cannot be told apart or a handset is asleep."""
        asked = self.keys.pads.asked
        if not asked:
            return self._wake_up() if self._sleepers else ""
        return tr("Two sets of buttons look alike. Press {button} to tell them apart.", button=button_phrase(asked))

    @property
    def ctrl_c_is_play(self) -> bool:
        """Whether Ctrl-C is two of the game's buttons, as it is on a keyboard encoder."""
        return not {"left ctrl", "right ctrl"}.isdisjoint(self.keys.keys.values())

    @property
    def buttons(self) -> frozenset[Button]:
        """The buttons that are always here: the box's own or the keyboard's, and learnt ones that are plugged in."""
        keys, on_pads = self.keys, self.keys.pads.learnt_buttons
        if not self.wired:
            return frozenset([*keys.keys, *on_pads])
        fitted = [button for channel in self._wired_channels().values() for button in channel.buttons]
        wired = [b for b in fitted if Button(Role.SLAP, b.seat) not in on_pads]
        typed = [b for b, usb in keys.usb_buttons.items() if usb.model == KEYBOARD]
        return frozenset([*wired, *on_pads, *(b for b in typed if Button(Role.SLAP, b.seat) not in wired)])
