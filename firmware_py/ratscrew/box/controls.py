"""The buttons, keys and gamepads at this table: which seats have what, and what each is called on the screen."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from ratscrew.box.menu_gestures import lone_buttons
from ratscrew.box.notices import Notices
from ratscrew.calibration.button_set import usb_set
from ratscrew.clock import Clock
from ratscrew.devices.key_map import KEYBOARD
from ratscrew.devices.key_pins import KeyPins
from ratscrew.devices.pads import Pads
from ratscrew.inputs.input import Input
from ratscrew.inputs.input_group import InputGroup
from ratscrew.inputs.signals import Button, Role, spoken
from ratscrew.match.people import People
from ratscrew.match.player import Player
from ratscrew.seats import MOST_SEATS, SEATS
from ratscrew.storage.calibration import LoadedCalibration, load, load_tuning
from ratscrew.storage.keys_file import load_keys
from ratscrew.storage.settings import SettingsStore
from ratscrew_display.events import Navigate, PadButton
from ratscrew_display.scene import Seat

_WAYS: dict[str, Literal["up", "down", "left", "right"]] = {
    "dpup": "up",
    "dpdown": "down",
    "dpleft": "left",
    "dpright": "right",
}


class Controls:
    """`buttons` are the arcade buttons, or None in mock mode."""

    def __init__(
        self, clock: Clock, buttons: Input | None, people: People, settings: SettingsStore, notices: Notices
    ) -> None:
        self.clock, self.people, self._settings, self._notices = clock, people, settings, notices
        self.mock = buttons is None
        key_map, keys_notice = load_keys()
        notices.add(keys_notice)
        self.keys = KeyPins(clock, Pads(people, self.mock), key_map, notices.add)
        self.input_group = InputGroup(clock, self.keys) if buttons is None else InputGroup(clock, buttons, self.keys)
        self.screen_lag_ns = 0
        self.load_calibration()

    def load_calibration(self) -> None:
        own = load_tuning(self.input_group.inputs[0])
        usb = usb_set(self.keys.usb_buttons)
        self._usb = load(usb.name, usb.wiring) if usb.wiring else own if self.mock else LoadedCalibration()
        self.input_group.readers[0].tune(own.tuning)
        self.keys.intervals_ns = self._usb.intervals_ns
        self.screen_lag_ns = own.screen_lag_ns or self._usb.screen_lag_ns
        self._tune_usb()
        self._notices.add(own.notice)
        self._notices.add(self._usb.notice)

    def _tune_usb(self) -> None:
        """A pad's corrections hold only while it is plugged in. Otherwise they would fall on the seat's keys."""
        tuning, plugged = self._usb.tuning, self.keys.pads.learnt_buttons
        here = all(button in plugged for pad in self.keys.key_map.pads for button in pad.controls)
        self.input_group.readers[-1].tune(tuning if here else replace(tuning, delay_ns={}))

    def pad_button(self, event: PadButton) -> Navigate | None:
        """Works its button. A D-pad that is nobody's button is handed back, for the menus."""
        used = self.keys.pad(event.pad, event.control, event.down, event.named)
        self._tune_usb()
        if used or event.named not in _WAYS:
            return None
        return Navigate(_WAYS[event.named], event.down, self.keys.pads.seat_of(event.pad))

    def pad_gone(self, pad: int) -> str:
        """Why the game should pause, or "" if nobody was using it."""
        names = [self.people[seat].name for seat in self.keys.pad_gone(pad)]
        self._tune_usb()
        if len(names) > 1:
            return "The buttons were unplugged."
        return f"{names[0]}'s gamepad was unplugged." if names else ""

    @property
    def question(self) -> str:
        """What to press, while two identical pads cannot be told apart."""
        asked = self.keys.pads.asked
        return f"Two sets of buttons look alike. Press {spoken(asked)} to tell them apart." if asked else ""

    @property
    def ctrl_c_is_play(self) -> bool:
        """Keyboard encoders send Ctrl and C as two of their buttons."""
        return not {"left ctrl", "right ctrl"}.isdisjoint(self.keys.keys.values())

    @property
    def buttons(self) -> frozenset[Button]:
        """Those that are always here: the box's own or the keyboard's, and the learnt ones that are plugged in."""
        keys, on_pads = self.keys, self.keys.pads.learnt_buttons
        if self.mock:
            return frozenset([*keys.keys, *on_pads])
        wired = [b for b in self.input_group.buttons if Button(Role.SLAP, b.seat) not in on_pads]
        typed = [b for b, usb in keys.usb_buttons.items() if usb.model == KEYBOARD]
        return frozenset([*wired, *on_pads, *(b for b in typed if Button(Role.SLAP, b.seat) not in wired)])

    @property
    def seats(self) -> frozenset[int]:
        """The seats that need no gamepad."""
        return frozenset(button.seat for button in self.buttons if button.role is Role.SLAP)

    @property
    def layout(self) -> Literal["table", "tv"]:
        return self._settings.current.layout or ("tv" if self.mock else "table")

    @property
    def one_button(self) -> frozenset[int]:
        """The seats that have no flip button. A gamepad always has one."""
        seats = SEATS if self._settings.current.one_button else lone_buttons(self.buttons)
        return frozenset(seats) - self.people.pad_seats

    @property
    def dealt_for(self) -> frozenset[int]:
        """The seats whose cards are laid for them."""
        return frozenset(SEATS) if self._settings.current.automatic_dealing else self.one_button

    def places(self, seats: Iterable[int] = ()) -> int:
        """How many places to draw, for the box's own seats and these."""
        if self.mock and self.layout == "tv":
            return max([2, *seats])
        return max([min(max([2, *self.seats]), self._settings.current.seats or MOST_SEATS), *seats])

    def key_name(self, button: Button) -> str:
        on_pad = button.seat in self.people.pad_seats or (button.seat and button in self.keys.pads.learnt_buttons)
        return self.keys.label(self.keys.keys.get(button, "")) if self.mock and not on_pad else ""

    def seat_panel(self, seat: int, player: Player | None) -> Seat:
        if player and player.cpu:
            return Seat(seat, player.name, "cpu", head_start_ms=player.head_start_ms)
        return Seat(
            seat,
            player.name if player else "",
            "person" if player else "empty",
            head_start_ms=player.head_start_ms if player else 0,
            flip_key=self.key_name(Button(Role.FLIP, seat)),
            slap_key=self.key_name(Button(Role.SLAP, seat)),
        )
