"""Arcade buttons on an encoder that poses as a keyboard, and sends the keys that such encoders usually do."""

import pytest

from ratscrew.box.service.calibration_menu import open_calibration
from ratscrew.calibration import verdict
from ratscrew.calibration.result import Calibration, DeviceInterval
from ratscrew.devices.key_map import KEYBOARD, STANDARD_KEYS, KeyMap
from ratscrew.inputs.signals import START, Button, Role
from ratscrew.language import use_language
from ratscrew.storage.keys_file import save_keys
from ratscrew_display.events import Key
from tests.box.laptop import Laptop
from tests.box.support import Party
from tests.display.support import painted, said, text_faults

FLIP_AND_SLAP = {1: ("left alt", "left ctrl"), 2: ("left", "right"), 3: ("down", "up")}


def wire_encoder():
    keys = {START: "1"}
    for seat, (flip, slap) in FLIP_AND_SLAP.items():
        keys |= {Button(Role.FLIP, seat): flip, Button(Role.SLAP, seat): slap}
    save_keys(KeyMap(keys))


@pytest.mark.parametrize("seat", FLIP_AND_SLAP)
def test_any_seat_can_join_and_work_the_lobby_even_if_its_buttons_send_arrows(seat):
    wire_encoder()
    flip, slap = FLIP_AND_SLAP[seat]
    with Laptop() as laptop:
        laptop.tap(slap).wait(700)
        assert list(laptop.box.people) == [seat]
        assert laptop.tap(flip, flip).row == "The ladder"


def test_a_slap_that_sends_an_arrow_joins_on_a_box_too():
    wire_encoder()
    with Party(seats=2) as party:
        party.desk.events += [Key("up", True), Key("up", False)]
        assert list(party.wait(200).box.people) == [3]


def test_the_screen_names_the_buttons_and_not_the_keys_that_they_send():
    wire_encoder()
    with Laptop() as laptop:
        laptop.tap("left ctrl", "up").wait(700)
        panels = [place.seat for place in laptop.scene.seats]
        assert [panel.status for panel in panels[1:]] == ["Slap to join", "Flip for a name"]
        assert {panel.slap_key for panel in panels} == {""}
        assert list(laptop.legend) == ["FLIP", "ENTER / SLAP", "ESC", "START", "HOLD START"]


def test_the_legend_does_not_offer_arrows_that_a_keyboard_player_has_taken():
    save_keys(KeyMap({**STANDARD_KEYS, Button(Role.FLIP, 3): "down", Button(Role.SLAP, 3): "up"}))
    with Laptop() as laptop:
        laptop.tap("space").wait(700)
        assert laptop.legend["← → / F"] == "Move"
        assert laptop.click("Custom").legend["F"] == "Move"
        assert laptop.scene.seats[2].seat.status == "Press UP to join"


def test_a_key_with_a_long_name_fits_the_first_screen():
    save_keys(KeyMap({**STANDARD_KEYS, Button(Role.SLAP, 1): "right shift"}))
    with Laptop() as laptop:
        painter = painted(laptop.loop.frame, (800, 480))
        assert "PRESS RIGHT SHIFT" in said(painter)
        assert not text_faults(painter)


def test_one_more_slap_after_saving_a_calibration_leaves_it():
    wire_encoder()
    with Laptop() as laptop:
        laptop.loop.mode = open_calibration(laptop.box.controls, laptop.flow.lobby)
        laptop.wait(100).click("Time USB buttons").click("Screen lag")
        while laptop.scene.title != "Calibration saved":
            assert laptop.scene.choices
            laptop.wait(500).tap("left ctrl")
        assert laptop.row == "Leave"


def test_the_verdict_calls_the_encoder_a_keyboard_in_the_language_in_use():
    use_language("es")
    measured = Calibration(input="usb", wiring={}, devices=(DeviceInterval(KEYBOARD, KEYBOARD, 2.0, True),))
    assert "teclado cada 2 ms" in verdict.settings(measured)
