"""A screen's legend and what its keys do come from one list of actions."""

import pytest

from ratscrew.box.menu_gestures import Act
from ratscrew.box.menus import Item, MenuMode
from ratscrew.box.mode import Exit, Keyboard
from ratscrew_display.events import Key
from ratscrew_display.scene import Briefing, Lobby, Winner
from tests.box.laptop import Laptop
from tests.box.support import Party

HANDS = "5H 2C / 5S 3C"


def legend_of(table):
    return {hint.button: hint.action for hint in table.loop.frame.legend}


def test_a_laptops_menu_names_the_seats_own_keys_since_they_work_it_too():
    with Laptop() as laptop:
        laptop.tap("space").wait(700)
        assert laptop.legend == {
            "← → / F": "Move",
            "ENTER / SPACE": "Choose",
            "ESC": "Go to Quit",
            "HOLD ENTER": "Service",
        }
        assert laptop.tap("f").menu.cursor == 1
        assert laptop.tap("escape").row == "Quit"


def test_a_box_names_only_its_buttons_and_a_lone_button_by_tap_and_hold():
    with Party() as party:
        assert list(legend_of(party.join(1))) == ["FLIP", "SLAP", "START", "HOLD START"]
    with Party(flips=False) as party:
        assert list(legend_of(party.join(1))) == ["TAP", "HOLD", "START", "HOLD START"]
        assert isinstance(party.start().scene, Briefing)
        assert list(legend_of(party)) == ["SLAP", "START"], "in play a slap is never a hold, and nobody flips"


def test_a_click_on_the_legend_does_what_that_entry_says():
    with Laptop() as laptop:
        laptop.deal(HANDS, piles=1).tap("f").wait(1500).tap("left").wait(1200).tap("space")
        laptop.until(lambda: isinstance(laptop.scene, Winner))
        assert laptop.click_hint("Service").menu.title == "Service"
        assert isinstance(laptop.click_hint("Back").scene, Winner)
        assert isinstance(laptop.click_hint("Lobby").scene, Lobby)


@pytest.mark.parametrize("row", range(8))
def test_at_a_keyboard_no_screen_off_the_lobby_hides_an_action(row):
    with Laptop() as laptop:
        laptop.tap("space").wait(700).tap(*["down"] * row)
        for _ in range(3):
            mode = laptop.tap("return").wait(500).loop.mode
            # In a menu start has no key of its own.
            keyed = [each for each in mode.actions() if mode.keyboard() is Keyboard.PLAY or each.acts != (Act.START,)]
            assert {each.words for each in keyed if each.words} <= set(laptop.legend.values())


def test_a_key_that_is_held_into_the_next_screen_does_nothing_there():
    def menu(controls, title):
        items = [Item(str(n), lambda: menu(controls, "Second")) for n in range(40)]
        return MenuMode(controls, title, lambda: items, Exit)

    with Laptop(first=lambda flow: menu(flow.box.controls, "First")) as laptop:
        laptop.wait(500).send(Key("down", True)).tap("space").wait(1500)
        assert (laptop.menu.title, laptop.row) == ("Second", "0")
