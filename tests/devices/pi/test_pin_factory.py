"""The pin factory as gpiozero uses it, and opening the pins with it."""

from types import SimpleNamespace

import pytest
from gpiozero import InputDevice, OutputDevice, PinInvalidPin

from ratscrew.clock import SECOND, VirtualClock
from ratscrew.devices import pi
from ratscrew.errors import RatscrewError
from tests.devices.pi.kernel_model import Chip, gpiod
from tests.devices.pi.support import PIN_MAP, open_factory


@pytest.fixture
def chip(monkeypatch):
    chip = Chip()
    monkeypatch.setattr(pi, "find_chip", lambda: SimpleNamespace(path="/dev/gpiochip0"))
    monkeypatch.setattr(gpiod, "Chip", lambda path: chip)
    return chip


@pytest.mark.parametrize(("pull_up", "bias"), [(True, "PULL_UP"), (False, "PULL_DOWN")])
def test_any_gpio_can_be_listened_to_with_either_pull_and_then_used_again(chip, pull_up, bias):
    heard = []
    with open_factory(chip) as factory:
        for gpio in range(4, 28):
            with InputDevice(gpio, pull_up=pull_up, pin_factory=factory) as device:
                device.pin.when_changed = lambda at_s, level: heard.append((at_s, level))
                assert chip.lines[gpio].settings.bias.name == bias
                assert not chip.lines[gpio].settings.debounce_period
                chip.lines[gpio].interrupt(gpio * SECOND, pull_up)
                assert list(factory.drain()) == []
            with OutputDevice(gpio, initial_value=True, pin_factory=factory) as lamp:
                assert lamp.value
    assert heard == [(gpio, pull_up) for gpio in range(4, 28)]


@pytest.mark.parametrize("name", [28, "GND", "J8:1"])
def test_what_is_no_gpio_is_refused(chip, name):
    with open_factory(chip) as factory, pytest.raises(PinInvalidPin):
        factory.pin(name)


def test_the_kernels_count_of_edges_may_wrap_round(chip):
    with open_factory(chip) as factory:
        factory.pin(4).when_changed = lambda at_s, level: None
        chip.lines[4].count = 2**32 - 2
        chip.lines[4].interrupt(7, True)
        assert list(factory.drain()) == [(4, 7)]
        chip.lines[4].interrupt(8, False)
        assert list(factory.drain()) == []


def test_the_pins_keep_the_name_and_wiring_that_calibrations_are_saved_under(chip):
    pins = pi.open_pi(PIN_MAP, VirtualClock())
    assert (pins.timing.name, pins.wiring) == ("pins", PIN_MAP.wiring)
    pins.close()


@pytest.mark.parametrize(
    ("holder", "message"),
    [
        ("ratscrew", "another copy of Ratscrew.*systemctl stop"),
        ("spi0 CS0", r"GPIO 5 \(seat 2 flip\) is busy: 'spi0 CS0'.*raspi-config"),
    ],
)
def test_a_busy_pin_is_blamed_on_whoever_has_it(chip, holder, message):
    chip.lines[5].consumer = holder
    with pytest.raises(RatscrewError, match=message):
        pi.open_pi(PIN_MAP, VirtualClock())
    assert chip.closed


@pytest.mark.parametrize("gpio", [5, 13, 11], ids=["button", "lamp", "test output"])
def test_a_pin_that_is_taken_at_the_last_moment_leaves_no_other_claimed(chip, gpio):
    chip.lines[gpio].consumer = "quicker"
    chip.get_line_info = lambda gpio: SimpleNamespace(used=False)
    with pytest.raises(RatscrewError, match=r"could not be opened.*busy.*doctor"):
        pi.open_pi(PIN_MAP, VirtualClock())
    assert chip.closed
    assert not any(chip.lines.values())
