"""Calibrating USB buttons on a laptop."""

import math
from random import Random

import pygame
import pytest

from ratscrew.box.service.calibration_menu import open_calibration
from ratscrew.calibration.button_set import usb_set
from ratscrew.calibration.result import Calibration, ScreenLag, named_wiring
from ratscrew.calibration.strike_order import Placing
from ratscrew.clock import MS
from ratscrew.storage.calibration import find, save
from tests.box.usb.support import UsbLaptop

NUMBERS = {"start": 9, "seat 1 slap": 0, "seat 1 flip": 1, "seat 2 slap": 2, "seat 2 flip": 3}


class Encoder:
    """It tells of a change only at its next report. The window is read at its own uneven pace."""

    def __init__(self, laptop, interval_ms, numbers=NUMBERS):
        self.laptop, self.pad, self.interval_ms, self.numbers = laptop, laptop.plug(), interval_ms, numbers
        self.random = Random(1)

    def hit(self, late_ms):
        laptop = self.laptop
        at_ms = laptop.clock.now_ns() / MS + self.random.uniform(40, 140)
        changes = [
            (math.ceil((at_ms + late + held) / self.interval_ms) * self.interval_ms, self.numbers[name], not held)
            for name, late in late_ms.items()
            for held in (0, self.random.uniform(60, 120))
        ]
        for report_ms, number, down in sorted(changes):
            if (idle_ns := round((report_ms - self.random.random()) * MS) - laptop.clock.now_ns()) > 0:
                laptop.clock.sleep(idle_ns)
                laptop.loop.turn()
            self.pad.set(number, down)
            laptop.clock.sleep(MS)
            laptop.loop.turn()
        laptop.wait(100)

    def until_asked(self, seat_2_late_ms=0):
        procedure = self.laptop.wait(100).loop.mode.procedure
        while not procedure.prompt.choices:
            task = procedure.prompt.task
            if isinstance(task, Placing):
                self.hit({"seat 1 slap": 0, "seat 2 slap": seat_2_late_ms})
            elif task:
                self.hit({str(task): 0})
            else:
                self.laptop.wait(200)
        return self.laptop.scene


@pytest.fixture
def laptop():
    with UsbLaptop(turn_ms=50) as party:
        yield party


def calibrating(laptop, row, interval_ms, numbers=NUMBERS):
    encoder = Encoder(laptop, interval_ms, numbers)
    laptop.learn()
    encoder.pad.tap(*NUMBERS.values(), 9, 9)
    laptop.loop.mode = open_calibration(laptop.box.controls, laptop.flow.lobby)
    laptop.wait(100).type(pygame.K_RETURN, *[pygame.K_DOWN] * row, pygame.K_RETURN)
    return encoder


@pytest.mark.parametrize("interval_ms", [4, 16])
def test_the_report_interval_is_measured_and_play_is_never_ruled_finer(laptop, interval_ms):
    encoder = calibrating(laptop, 1, interval_ms)
    assert f"Test pad every {interval_ms} ms." in " ".join(encoder.until_asked().lines)
    laptop.type(pygame.K_RETURN)
    encoder.pad.tap(0)
    assert laptop.pressed[-1].timing.resolution_ns == interval_ms * MS


def test_the_batten_finds_a_slow_seat_through_a_coarse_encoder(laptop):
    encoder = calibrating(laptop, 2, 8)
    laptop.type(pygame.K_RETURN)
    assert encoder.until_asked(seat_2_late_ms=13).title == "Fair to within 8.0 ms"
    laptop.type(pygame.K_RETURN)
    assert laptop.scene.title == "Calibration saved"
    assert find("usb").calibration.delays.seats[1].correction_ms == pytest.approx(13, abs=2)
    reader = laptop.box.controls.devices.input_group.main.reader
    assert reader.tuning.delay_ns
    encoder.pad.unplug()
    assert not reader.tuning.delay_ns, "seat 2's key would get its button's correction"


def test_a_screen_lag_measured_with_usb_buttons_is_used_in_play(laptop):
    pad, controls = laptop.plug(), laptop.box.controls
    laptop.learn()
    pad.tap(*NUMBERS.values(), 9, 9)
    buttons = usb_set(controls.devices.keys.usb_buttons)
    save(Calibration(input=buttons.name, wiring=named_wiring(buttons.wiring), screen=ScreenLag(250)))
    controls.devices.load_calibration()
    laptop.deal("5 2 / 5 3")
    pad.tap(NUMBERS["seat 1 flip"])
    laptop.wait(1000)
    pad.set(NUMBERS["seat 2 flip"], True)
    laptop.until(lambda: laptop.scene.pile == ("5", "5"))
    laptop.wait(150)
    pad.tap(NUMBERS["seat 1 slap"])
    assert laptop.scene.call.headline == "FALSE SLAP"
    pad.tap(NUMBERS["seat 2 slap"])
    assert laptop.scene.call.headline == "DOUBLE!"


def test_swapped_usb_buttons_can_be_adopted(laptop):
    encoder = calibrating(laptop, 1, 8, NUMBERS | {"seat 1 slap": 2, "seat 2 slap": 0})
    assert encoder.until_asked().choices[0].startswith("Use them as wired")
    laptop.type(pygame.K_RETURN)
    assert encoder.until_asked().title == "Seats not compared"
    laptop.type(pygame.K_ESCAPE)
    assert laptop.scene.title == "Calibrate"
    encoder.pad.tap(2)
    assert laptop.heard()[-1] == "seat 1 slap"
