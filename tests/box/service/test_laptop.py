"""What `calibrate` offers where there are only keys, through the real loop."""

import pytest

from ratscrew.box.headless import SilentSpeaker
from ratscrew.box.loop import Loop
from ratscrew.box.mode import Exit
from ratscrew.box.service.calibration_menu import open_calibration
from ratscrew.box.service.key_test import rounds_for
from ratscrew.box.shared_state import Box
from ratscrew.clock import MS, VirtualClock
from ratscrew.devices.key_map import STANDARD_KEYS
from ratscrew.storage.keys_file import load_keys
from ratscrew_display.events import Key
from tests.calibration.support import flip, slap


class Laptop:
    """Its keyboard loses whichever key would complete a group in `blocks`."""

    def __init__(self, blocks=()):
        self.clock, self.blocks, self.down, self.events = VirtualClock(), blocks, set(), []
        self.box = Box(self.clock, None, SilentSpeaker(), None)
        self.loop = Loop(self.box, self, open_calibration(self.box.controls, Exit))
        self.wait(0.1)

    def pump(self):
        events, self.events = self.events, []
        return events

    def show(self, frame):
        return self.clock.now_ns()

    @property
    def words(self):
        scene = self.loop.frame.scene
        return " ".join((scene.title, *getattr(scene, "lines", ()), getattr(scene, "note", "")))

    def wait(self, seconds, turn_ms=20):
        for _ in range(round(seconds * 1000 / turn_ms)):
            self.clock.sleep(turn_ms * MS)
            self.loop.turn()

    def hold(self, *names):
        for name in names:
            if not any(set(group) <= self.down | {name} for group in self.blocks):
                self.down.add(name)
                self.events.append(Key(name, True))
        self.wait(0.06)

    def let_go(self, *names):
        self.events += [Key(name, False) for name in names if name in self.down]
        self.down -= set(names)
        self.wait(0.3)

    def tap(self, *names):
        for name in names:
            self.hold(name)
            self.let_go(name)

    def do_the_key_test(self, players):
        self.tap("f", "space", *["f"] * (players - 2), "space")
        for hold, tap in rounds_for(self.box.controls.devices.keys.keys, players):
            self.hold(*hold)
            self.tap(*tap)
            if "Keep them down" in self.words and hold[-1].upper() in self.loop.frame.scene.title:
                self.wait(9, turn_ms=200)
            self.let_go(*hold)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_good_keyboard_passes(players):
    laptop = Laptop()
    laptop.do_the_key_test(players)
    assert laptop.words.startswith("No keys block each other")


def test_keys_that_block_are_named_and_changing_one_mends_it():
    laptop = Laptop(blocks=[("space", "right", "left")])
    laptop.do_the_key_test(2)
    assert "LEFT: lost while SPACE and RIGHT are held" in laptop.words
    laptop.tap("space")
    assert laptop.words.startswith("Press the start button")
    laptop.tap("return", "space", "f", "right", "m", "return", "return")
    assert load_keys()[0].keys == {**STANDARD_KEYS, flip(2): "m"}
    laptop.tap("up")
    laptop.do_the_key_test(2)
    assert laptop.words.startswith("No keys block each other")


def test_a_skipped_round_is_no_pass_and_escape_stops():
    laptop = Laptop()
    laptop.tap("f", "space", "space", "return")
    assert laptop.words.startswith("Key test unfinished")
    laptop.tap("space", "space", "space", "escape")
    assert laptop.words.startswith("Calibrate")


def test_a_taken_key_leaves_its_old_seat_and_the_standard_keys_can_be_had_back():
    laptop = Laptop()
    laptop.tap("down", "down", "return", "return", "space", "w", "return", "return")
    keys = laptop.box.controls.devices.keys
    assert load_keys()[0].keys == keys.keys and keys.keys[flip(1)] == "w" and slap(3) not in keys.keys
    laptop.tap("down", "down", "return", "down", "return")
    assert load_keys()[0].keys == keys.keys == STANDARD_KEYS


def test_the_simulated_buttons_can_be_hurried_to_the_verdict_and_nothing_is_saved(home):
    laptop = Laptop()
    laptop.tap("space")
    laptop.tap("space")  # hurry
    laptop.wait(26, turn_ms=50)
    assert laptop.words.startswith("Fair to within")
    assert "Hidden in the simulation" in laptop.words
    laptop.tap("return")
    assert laptop.words.startswith("Calibrate")
    assert not list(home.glob("calibration*"))
