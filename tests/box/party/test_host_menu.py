"""The host's menu, as a host at a laptop reads it."""

from ratscrew_display.events import Text
from tests.box.laptop import Laptop


def sign_up(laptop, *names):
    laptop.tap("space").wait(700).click("Party night").wait(600)
    for name in names:
        laptop.tap("return").send(Text(name)).tap("return")
    return laptop.tap("escape")


def test_guests_are_listed_by_the_alphabet_whatever_their_accents_and_capitals():
    with Laptop() as laptop:
        sign_up(laptop, "Zoe", "Íñigo", "luz", "Ángel", "Bea").click("Someone is leaving")
        assert [row.label for row in laptop.menu.rows] == ["Nobody", "Ángel", "Bea", "Íñigo", "luz", "Zoe"]


def test_more_guests_are_asked_for_only_while_there_are_too_few():
    with Laptop() as laptop:
        sign_up(laptop, "Ana", "Bea")
        assert (laptop.row, laptop.menu.note) == ("Add guests", "It takes 3 or more")
        laptop.tap("return").wait(600).tap("return").send(Text("Luz")).tap("return", "escape", "down")
        assert (laptop.row, laptop.menu.note) == ("Add guests", "3 guests so far")
