"""Inputs are known by name, and each has its own tuning."""

from ratscrew.clock import MS
from ratscrew.devices.mock import MockPins
from ratscrew.devices.pin_map import PinMap, SeatPins
from ratscrew.inputs.input_group import KEYS, WIRED
from ratscrew.inputs.reader import Tuning
from ratscrew.inputs.signals import Button, Role
from ratscrew_display.events import Key
from tests.box.support import Party


def test_a_third_input_joins_by_one_call_and_seats_its_own_players():
    with Party(seats=2) as party:
        extra = MockPins(PinMap((SeatPins(22, 6, 16),), numbers=(3,)), party.clock)
        party.box.controls.devices.input_group.add("extra", extra)
        extra.press(Button(Role.SLAP, 3), party.clock.now_ns(), 40 * MS)
        assert list(party.wait(200).box.people) == [3]
        assert party.box.controls.seats == {1, 2, 3}


def test_one_inputs_delay_does_not_fall_on_anothers_press():
    with Party(seats=2) as party:
        channels = party.box.controls.devices.input_group.channels
        assert list(channels) == [WIRED, KEYS]
        channels[WIRED].reader.tune(Tuning({Button(Role.SLAP, 2): 25 * MS}))
        party.deal("5H 2C / 5S 3C").lay(1, 2)
        party.desk.events += [Key("right", True), Key("right", False)]
        pumped_ns = party.clock.now_ns()
        (slap,) = party.wait(300).flow.match.state.slaps
        assert pumped_ns <= slap.ruling.at_ns <= pumped_ns + party.turn_ns
