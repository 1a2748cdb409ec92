"""On Linux, keys and pads are timed by the kernel, however slow the frames are."""

import pytest

from ratscrew.calibration.bursts import BurstListener
from ratscrew.clock import MS, US
from ratscrew.devices.usb.event_node import EV_SYN, SYN_DROPPED
from ratscrew.inputs.signals import Button, Role
from ratscrew.referee.facts import Ruling
from ratscrew_display.events import Key
from tests.box.usb.linux_model import TRIGGER


def two_pads(linux, **about):
    pads = linux.pad(**about), linux.pad(**about)
    for pad in pads:
        pad.tap(0)
    return pads


def on_a_double(linux, flips):
    """Returns a list that the rulings will be added to. Seat 2 has fewer cards, so it wins a dead heat."""
    linux.deal("5 2 4 / 5 3")
    facts = []
    linux.loop.mode.referee.listeners.append(lambda fact: isinstance(fact, Ruling) and facts.append(fact))
    for flip in flips:
        flip()
        linux.wait(600)
    assert linux.scene.pile == ("5", "5")
    return facts


@pytest.mark.parametrize(
    ("interval", "apart_ms", "winner", "dead_heat"),
    [("1ms", 2, 1, False), ("1ms", 0.5, 2, True), ("10ms", 7, 2, True), ("10ms", 7.95, 1, False)],
)
def test_within_one_frame_a_dead_heat_is_only_the_report_interval(linux, interval, apart_ms, winner, dead_heat):
    one, two = two_pads(linux, interval=interval)
    rulings = on_a_double(linux, [lambda: one.tap(1), lambda: two.tap(1)])
    one.button(0, True)
    linux.after(apart_ms)
    two.button(0, True)
    linux.desk.events.reverse()  # the window reads one device after another
    linux.wait(200)
    assert [(each.seat, each.dead_heat) for each in rulings] == [(winner, dead_heat), (3 - winner, dead_heat)]


def test_a_key_that_the_desktop_hands_over_late_still_beats_a_later_pad(linux):
    keyboard, pad = linux.keyboard(), linux.pad()
    linux.desk.events += [Key("space", True), Key("space", False)]
    linux.wait(200)
    pad.tap(0)
    rulings = on_a_double(
        linux, [lambda: linux.desk.events.extend([Key("f", True), Key("f", False)]), lambda: pad.tap(1)]
    )
    keyboard.key("space", True, to_window=False)
    linux.after(2)
    pad.button(0, True)
    linux.wait(50).desk.events.append(Key("space", True))
    linux.wait(200)
    assert [(each.seat, each.dead_heat) for each in rulings] == [(1, False), (2, False)]


def test_a_key_typed_in_another_window_presses_nothing_and_lends_its_time_to_nothing(linux):
    keyboard = linux.keyboard()
    for down in (True, False):
        keyboard.key("space", down, to_window=False)
    assert linux.heard() == []
    at_ns = linux.after(3)
    keyboard.key("space", True)
    assert [press.at_ns for press in linux.heard()] == [at_ns]


def test_a_key_that_is_not_the_games_is_not_kept(linux):
    linux.keyboard().key("k", True, to_window=False)
    assert linux.devices.keys.kernel_times.of_key("k", True) is None


def test_a_bouncing_button_is_one_press_from_its_first_edge(linux):
    pad = linux.pad()
    at_ns = linux.after(22)
    for down in (True, False, True, False, True):
        pad.button(0, down)
        linux.after(1)
        linux.loop.turn()
    assert [press.at_ns for press in linux.heard()] == [at_ns]


def test_a_tap_whose_reports_a_radio_held_up_still_counts(linux):
    pad = linux.pad(bus="0005")
    pad.button(0, True)
    linux.after(0.05)
    pad.button(0, False)
    [press] = linux.heard()
    assert press.timing.resolution_ns == 8 * MS - 125 * US, "the interval in sysfs is the Bluetooth adapter's"


def test_a_trigger_is_timed_where_it_passed_the_point_of_pressing(linux):
    pad = linux.pad(known=True)
    pad.axis(TRIGGER, 30)
    at_ns = linux.after(4)
    pad.axis(TRIGGER, 120, "axis 0+", named="righttrigger")
    linux.after(4)
    pad.axis(TRIGGER, 255)
    assert [press.at_ns for press in linux.heard()] == [at_ns]


def test_after_the_kernel_lost_events_a_press_is_timed_by_the_window(linux):
    pad = linux.pad()
    pad.report(EV_SYN, SYN_DROPPED, 0)
    pad.button(0, True)
    assert [(press.timing.name, press.blur_ns) for press in linux.heard()] == [("keys", 25 * MS)]


@pytest.mark.parametrize("path", ["/dev/hidraw0", "/nowhere/event7"])
def test_a_pad_with_no_node_to_open_is_timed_by_the_window_and_ties_with_all_of_its_frame(linux, path):
    timed, untimed = linux.pad(), linux.pad(path=path)
    timed.tap(0)
    untimed.tap(0)
    linux.heard()
    timed.button(0, True)
    untimed.button(0, True)
    first, second = linux.heard()
    assert (first.timing.name, second.timing.name) == ("usb", "keys")
    assert 0 < second.at_ns - first.at_ns < first.timing.dead_heat_ns(second.timing)


@pytest.mark.parametrize(("measured_ms", "used_ms"), [(16, 16), (2, 1)])
def test_a_saved_interval_outranks_the_declared_one_unless_it_was_the_finest_that_can_be_measured(
    linux, measured_ms, used_ms
):
    linux.devices.keys.intervals_ns = {"pad": measured_ms * MS}
    linux.pad().tap(0)
    assert linux.heard()[0].timing.resolution_ns == used_ms * MS - 125 * US


def test_calibration_hears_the_kernels_times(linux):
    pad, listener = linux.pad(), BurstListener(linux.clock.now_ns(), usb=True)
    linux.listeners.append(listener.feed)
    at_ns = linux.after(3)
    pad.tap(0)
    assert listener.stamps_ns[Button(Role.SLAP, 1)] == [at_ns, at_ns + 100 * MS]
    assert listener.bursts[0].pressed_ns(Button(Role.SLAP, 1)) == at_ns
