import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratscrew.devices.pin_map import load_pin_map
from ratscrew.setup.config_txt import clashes, power_pins, with_power_button

LINES = st.lists(st.sampled_from(["[pi5]", "", "# note", "dtparam=audio=on", "#dtoverlay=gpio-shutdown"]))


@given(LINES, LINES, st.sampled_from(["\n", "\r\n"]), st.integers(2, 27))
def test_our_block_comes_and_goes_without_touching_other_lines(above, below, newline, gpio):
    top, added_later = ("".join(line + newline for line in lines) for lines in (above, below))
    text = with_power_button(top, 3) + added_later
    moved = with_power_button(text, gpio)
    assert power_pins(moved) == [gpio]
    assert with_power_button(moved, gpio) == moved
    assert with_power_button(moved, None) == top + added_later


def test_a_last_line_without_an_ending_is_not_joined_to_ours():
    assert with_power_button("arm_boost=1", 3).splitlines()[0] == "arm_boost=1"


def test_a_power_button_that_the_builder_already_has_is_not_doubled():
    assert with_power_button("dtoverlay=gpio-shutdown\n", 3) == "dtoverlay=gpio-shutdown\n"


@pytest.mark.parametrize(
    ("line", "lost"),
    [
        ("dtparam=spi=on", "GPIO 10 (light_sensor)"),
        ("dtparam=audio=on,i2c_arm=on", "GPIO 3 (power)"),
        ("  dtparam=i2s  # for the DAC", "GPIO 19 (seat 4 lamp)"),
        ("dtoverlay=w1-gpio", "GPIO 4 (seat 1 flip)"),
        ("dtoverlay=gpio-fan,gpiopin=26", "GPIO 26 (start)"),
        ("dtoverlay=gpio-shutdown,gpio_pin=17", "GPIO 17 (seat 1 slap)"),
    ],
)
def test_lines_that_take_our_pins(line, lost):
    (clash,) = clashes(line, load_pin_map())
    assert lost in clash


@pytest.mark.parametrize(
    "line", ["#dtparam=spi=on", "dtparam=spi=off", "dtparam=i2c_vc=on", "dtoverlay=w1-gpio,gpiopin=18"]
)
def test_lines_that_do_not(line):
    assert clashes(line, load_pin_map()) == []
