"""Signing up at a laptop."""

from tests.box.laptop import Laptop


def test_the_arrows_on_the_second_seats_panel_turn_up_a_name_and_take_it():
    with Laptop() as laptop:
        laptop.tap("space").wait(700).click("Party night").wait(600)
        assert (laptop.scene.seats[1].seat.flip_key, laptop.scene.seats[1].seat.slap_key) == ("LEFT", "RIGHT")
        first = laptop.tap("right").wait(600).scene.seats[1].choice
        other = laptop.tap("left").scene.seats[1].choice
        assert first and other != first
        assert [guest.name for guest in laptop.tap("right").scene.guests] == [other]
