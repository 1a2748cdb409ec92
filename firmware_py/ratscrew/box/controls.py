"""The seats at this table: which buttons each has, what those are called on the screen, and where each is drawn."""

from collections.abc import Iterable
from typing import Literal

from ratscrew.box.devices import Devices
from ratscrew.box.machine import BOX, LAPTOP
from ratscrew.box.menu_gestures import lone_buttons
from ratscrew.box.notices import Notices
from ratscrew.box.voice.voice import Voice
from ratscrew.clock import Clock
from ratscrew.inputs.button_names import key_title
from ratscrew.inputs.input import Input
from ratscrew.inputs.signals import Button, Role
from ratscrew.match.people import People
from ratscrew.match.player import Player
from ratscrew.practice.opponents import OPPONENTS
from ratscrew.seats import MOST_SEATS, SEATS
from ratscrew.storage.settings import SettingsStore
from ratscrew_display.scene import Seat


def _face(cpu: Player) -> str:
    """The portrait of the rat that a CPU player is. One with another name, as in an old record, has its seat's."""
    return next((rat for rat in OPPONENTS if rat.name == cpu.name), OPPONENTS[cpu.seat - 1]).face


class Controls:
    """What a mode needs to know about the seats: who is at each, how it is worked, and how it is drawn."""

    def __init__(
        self, clock: Clock, buttons: Input | None, people: People, settings: SettingsStore, notices: Notices
    ) -> None:
        self.clock, self.people, self.settings = clock, people, settings
        self.devices = Devices(clock, buttons, people, notices)
        self.voice = Voice(clock, settings)
        self.machine = BOX if buttons else LAPTOP
        self.on_a_tv = False  # known only where the game has the screen to itself
        self.offers_language = False  # true on a box's first start, until somebody joins

    @property
    def seats(self) -> frozenset[int]:
        """The seats that need no gamepad."""
        return frozenset(button.seat for button in self.devices.buttons if button.role is Role.SLAP)

    @property
    def at_keyboard(self) -> bool:
        """Whether the host sits at a keyboard, so that legends should name its keys."""
        return self.machine.has_keyboard and self.people.host not in self.people.pad_seats

    @property
    def layout(self) -> Literal["table", "tv"]:
        face_up = self.machine.has_fixed_seats and not self.on_a_tv
        return self.settings.current.layout or ("table" if face_up else "tv")

    @property
    def one_button(self) -> frozenset[int]:
        """The seats that have no flip button. A gamepad always has one."""
        seats = SEATS if self.settings.current.one_button else lone_buttons(self.devices.buttons)
        return frozenset(seats) - self.people.pad_seats

    @property
    def dealt_for(self) -> frozenset[int]:
        """The seats whose cards are laid for them."""
        return frozenset(SEATS) if self.settings.current.automatic_dealing else self.one_button

    def places(self, seats: Iterable[int] = ()) -> int:
        """How many places to draw, for the box's own seats and these."""
        if not self.machine.has_fixed_seats and self.layout == "tv":
            return max([2, *seats])
        return max([min(max([2, *self.seats]), self.settings.current.seats or MOST_SEATS), *seats])

    def places_to_join(self, seats: Iterable[int] = ()) -> int:
        """How many places to draw where people sit down. A laptop then shows every seat that has keys."""
        return self.places(seats if self.machine.has_fixed_seats else [*seats, *self.seats])

    def key_name(self, button: Button) -> str:
        """The key that presses this button, as its cap reads. It is "" unless the seat plays at the keyboard."""
        keys = self.devices.keys
        on_pad = button.seat in self.people.pad_seats or (button.seat and button in keys.pads.learnt_buttons)
        if on_pad or keys.is_encoder or not self.machine.has_keyboard:
            return ""
        return key_title(keys.label(keys.keys.get(button, "")))

    def seat_panel(self, seat: int, player: Player | None) -> Seat:
        if player and player.cpu:
            return Seat(seat, player.name, "cpu", head_start_ms=player.head_start_ms, face=_face(player))
        return Seat(
            seat,
            player.name if player else "",
            "person" if player else "empty",
            head_start_ms=player.head_start_ms if player else 0,
            flip_key=self.key_name(Button(Role.FLIP, seat)),
            slap_key=self.key_name(Button(Role.SLAP, seat)),
        )
