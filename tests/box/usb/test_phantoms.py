"""Devices that nobody is holding: a pad's second copy, and its motion sensor."""

import pytest

from tests.box.usb.support import ODD, UsbLaptop


@pytest.fixture
def laptop():
    with UsbLaptop(turn_ms=4) as party:
        yield party.wait(500)


def press(laptop, *moves):
    """Each move is a pad, one of its buttons, and when that goes down and up, in milliseconds."""
    now_ms = 0
    edges = [
        (at_ms, pad, number, down) for pad, number, *times in moves for at_ms, down in zip(times, (1, 0), strict=True)
    ]
    for at_ms, pad, number, down in sorted(edges, key=lambda edge: edge[0]):
        laptop.wait(at_ms - now_ms)
        pad.set(number, down)
        now_ms = at_ms
    laptop.wait(700)


def test_a_pad_that_is_shown_twice_takes_one_seat_whichever_copy_reports_first(laptop):
    pad, copy = laptop.plug(), laptop.plug(**ODD)
    for lag_ms in (0, 8, -8, 4):
        press(laptop, (pad, 0, 10, 90), (copy, 1, 10 + lag_ms, 90 + lag_ms))
    assert laptop.heard() == ["seat 1 slap"] * 4
    assert list(laptop.box.people) == [1]


def test_two_pads_that_are_each_shown_twice_take_two_seats(laptop):
    one, one_again, two, two_again = (laptop.plug() for _ in range(4))
    for pad, copy in [(one, one_again), (two, two_again)] * 2:
        press(laptop, (pad, 0, 0, 80), (copy, 0, 4, 84))
    assert laptop.heard() == ["seat 1 slap", "seat 2 slap"] * 2


def test_a_copy_does_not_move_a_menu_a_second_time(laptop):
    pad, copy = laptop.plug(**ODD), laptop.plug(**ODD)
    laptop.loop.mode = laptop.flow.service(laptop.flow.lobby)
    laptop.wait(500)
    for value in (1, 0):
        pad.axis(1, value)
        copy.push(1, value)
    assert laptop.wait(200).menu.cursor == 1


def test_two_people_who_press_together_both_join_when_they_let_go(laptop):
    one, two = laptop.plug(), laptop.plug()
    press(laptop, (one, 0, 0, 70), (two, 0, 4, 110))
    assert (laptop.heard(), list(laptop.box.people)) == (["seat 1 slap", "seat 2 slap"], [1, 2])


def test_if_they_let_go_together_too_one_more_press_does_it_and_from_then_on_they_can_tie(laptop):
    one, two = laptop.plug(), laptop.plug()
    press(laptop, (one, 0, 0, 70), (two, 0, 4, 70))
    press(laptop, (two, 0, 0, 70))
    assert (laptop.heard(), list(laptop.box.people)) == (["seat 1 slap", "seat 2 slap"], [1, 2])
    press(laptop, (one, 1, 0, 70), (two, 1, 0, 70))
    assert sorted(laptop.heard()) == ["seat 1 flip", "seat 2 flip"]


@pytest.mark.parametrize("sensor", [{"buttons": 0, "product": 7}, {"buttons": 0, **ODD}, {"product": 7}])
def test_a_motion_sensor_moves_no_menu_and_takes_no_seat(laptop, sensor):
    sensor = laptop.plug(**sensor)
    laptop.loop.mode = laptop.flow.service(laptop.flow.lobby)
    laptop.wait(500)
    sensor.push(1, 1, 0)
    sensor.push(2, 1, -1)
    assert (laptop.menu.cursor, laptop.heard()) == (0, [])


def test_an_unknown_stick_works_once_one_of_its_buttons_has_been_pressed(laptop):
    stick = laptop.plug(product=7)
    stick.tap(0)
    laptop.loop.mode = laptop.flow.service(laptop.flow.lobby)
    laptop.wait(500)
    stick.push(1, 1, 0)
    assert laptop.menu.cursor == 1
