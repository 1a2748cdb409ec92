"""The box's loop and its real window, on virtual USB devices, while every frame takes 25 ms."""

import os
import time
from pathlib import Path
from random import Random

from ratscrew.box.headless import SilentSpeaker
from ratscrew.box.loop import Loop
from ratscrew.box.mode import Mode
from ratscrew.box.shared_state import Box
from ratscrew.clock import MS, RealClock
from ratscrew.devices.usb.event_node import EventNode
from ratscrew.devices.usb.key_codes import KEY_CODES
from ratscrew.engine.game import GameEngine
from ratscrew.referee.facts import Ruling
from ratscrew.referee.referee import Referee, RefereeOptions
from ratscrew.setup.usb_checks import describe_timing
from ratscrew_display.events import Key, PadButton
from ratscrew_display.scene import Notice
from ratscrew_display.window.pads import plugged_pads
from ratscrew_display.window.window import Window
from tests.kernel.guest import gadgets
from tests.kernel.guest.bench import DEAL, RULES
from tests.kernel.guest.gadgets import Fingers, Gadget

FRAME_NS = 25 * MS
SPACE, RIGHT, K = 0x2C, 0x4F, 0x0E  # as USB numbers them. The first two slap for seats 1 and 2.


class SlowScreen:
    """The real window's events, with a flip that keeps the loop away for a whole frame."""

    def __init__(self, window, clock):
        self.pump, self._clock = window.pump, clock

    def show(self, frame):
        self._clock.sleep(FRAME_NS)
        return self._clock.now_ns()


class Races(Mode):
    """A referee with a double on the table."""

    def __init__(self, input_group):
        super().__init__()
        self.hurried, self.lit, self._input_group = True, frozenset(), input_group
        self.deal(0)

    def deal(self, now_ns):
        options = RefereeOptions(now_ns, dealt_for={1, 2}, appears=lambda at_ns: at_ns)
        self.referee, self.presses, self.rulings = Referee(GameEngine(RULES, DEAL), options), [], []
        self.referee.widest_dead_heat_ns = self._input_group.widest_dead_heat_ns
        self.referee.listeners.append(lambda fact: isinstance(fact, Ruling) and self.rulings.append(fact))

    def step(self, intake):
        self.changed = True  # so that every turn has its frame
        self.presses += intake.presses
        for press in intake.presses:
            self.referee.press(press)
        self.referee.advance(intake.horizon_ns)
        return self

    def lamps(self):
        return self.lit

    def actions(self):
        return []

    def scene(self):
        return Notice("Races", ())


class Table:
    def __init__(self, box, window, devices):
        self.clock, self.window, self.devices = box.clock, window, box.controls.devices
        self.mode, self.rng, self.fingers = Races(self.devices.input_group), Random(1), Fingers(devices)
        self.loop = Loop(box, SlowScreen(window, self.clock), self.mode)
        self.wait(300 * MS)

    def wait(self, length_ns):
        self.loop.run(self.clock.now_ns() + length_ns)

    def race(self, first, second, apart_ns):
        """Each of the two is a seat, its gadget, and the report of its slap."""
        self.mode.deal(self.clock.now_ns())
        at_ns = self.clock.now_ns() + self.rng.randint(5 * MS, 5 * MS + FRAME_NS)
        (_, one, report), (_, two, other) = first, second
        if one is two:
            other = bytes(a | b for a, b in zip(report, other, strict=True))
        ends = [(at_ns + 20 * MS, gadget, gadget.at_rest) for gadget in dict.fromkeys((one, two))]
        self.fingers.plan([(at_ns, one, report), (at_ns + apart_ns, two, other), *ends])
        self.loop.run(at_ns + 65 * MS)
        sent_ns = dict(zip((first[0], second[0]), self.fingers.sent_ns(), strict=False))
        return {
            "order": [first[0], second[0]],
            "margin_ns": sent_ns[second[0]] - sent_ns[first[0]],
            "pressed": [press.button.seat for press in self.mode.presses],
            "late_ns": [press.at_ns - sent_ns[press.button.seat] for press in self.mode.presses],
            "ruled": [ruling.seat for ruling in self.mode.rulings],
            "dead_heat": any(ruling.dead_heat for ruling in self.mode.rulings),
        }

    def races(self, count, pair):
        gaps_ns = [2 * MS if n % 4 == 0 else self.rng.randint(2 * MS, 6 * MS) for n in range(count)]
        self.race(*pair, 5 * MS)  # a warm-up, for what is loaded on first use
        self.wait(200 * MS)
        return [self.race(*self.rng.sample(pair, 2), gap_ns) for gap_ns in gaps_ns]

    def tap(self, gadget, report):
        for each in (report, gadget.at_rest):
            gadget.send(each)
            self.wait(80 * MS)

    def untimed(self, gadget, reports):
        """Send each report. Returns the controls that the window reported, and those of them with no kernel time."""
        times, heard, untimed = self.devices.keys.kernel_times, set(), set()
        for report in (each for press in reports for each in (press, gadget.at_rest)):
            gadget.send(report)
            self.clock.sleep(3 * MS)
            for event in self.window.pump():
                if isinstance(event, Key):
                    name, stamp = event.name, times.of_key(event.name, event.down)
                elif isinstance(event, PadButton):
                    name, stamp = event.control, times.of_pad(event.pad, event.control, event.down, event.level)
                else:
                    continue
                heard.add(name)
                if not stamp:
                    untimed.add(name)
        return {"heard": sorted(heard), "untimed": sorted(untimed)}


def buttons(gadget, *numbers):
    return sum(1 << number for number in numbers).to_bytes(2, "little") + gadget.at_rest[2:]


def overheard(keyboard):
    """What a node that listens for the space bar is told, when that and another key are pressed."""
    node = EventNode(keyboard.node)
    node.open([KEY_CODES["space"]])
    for report in (bytes([0, K, 0]), bytes([0, K, SPACE]), keyboard.at_rest):
        keyboard.send(report)
        time.sleep(0.003)
    events = [event[1:] for event in node.read() if event.kind]
    node.close()
    return events


def buzz_set(table):
    """The rig has no udev to tell SDL that a device with no stick is a pad, so we pass on what SDL would say."""
    buzz, keys, lamps = Gadget(3, gadgets.BUZZ, 0x054C, 0x0002, "full-speed"), table.devices.keys, []
    keys.pad_found(99, "030000004c0500000200000011010000", "Buzz", False, str(buzz.node))
    table.wait(200 * MS)
    keys.pad(99, "button 10", True)  # the third handset's red button, which takes seat 3
    for lit in ({3}, {1, 2}):
        table.mode.lit = frozenset(lit)
        table.wait(100 * MS)
        lamps.append(list(buzz.last_received() or ()))
    return {"lamps": lamps, "interval_ns": keys.pads.plugged[99].interval_ns}


def observe():
    os.environ |= {"SDL_VIDEODRIVER": "evdev", "SDL_JOYSTICK_DISABLE_UDEV": "1", "SDL_JOYSTICK_HIDAPI": "0"}
    clock, seen = RealClock(), {}
    box = Box(clock, None, SilentSpeaker(), None)
    gadgets.load_drivers()
    keyboard, one, two = Gadget(0, gadgets.KEYBOARD), Gadget(1, gadgets.ENCODER), Gadget(2, gadgets.ENCODER)
    keys = box.controls.devices.keys
    keys.kernel_times.start()
    table = Table(box, Window(clock.now_ns, (800, 480), unseen_ok=True), [keyboard, one, two])
    for seat, gadget in enumerate((two, one), 1):
        table.tap(gadget, buttons(gadget, 0))
        box.people.join(seat)
    seen["intervals_ns"] = [pad.interval_ns for pad in keys.pads.plugged.values()]
    seen["doctor"] = describe_timing(Path("/"), plugged_pads())
    seen["overheard"] = overheard(keyboard)
    pads = [(1, two, buttons(two, 0)), (2, one, buttons(one, 0))]
    typed = [(1, keyboard, bytes([0, SPACE, 0])), (2, keyboard, bytes([0, 0, RIGHT]))]
    seen["two encoders of one make"] = table.races(150, pads)
    seen["one keyboard encoder"] = table.races(75, typed)
    seen["a key against an encoder"] = table.races(75, [typed[0], pads[1]])
    seen["stragglers"] = table.devices.input_group.stragglers

    sticks = [bytes([0, 0, x, y, 8]) for x, y in ((0, 128), (255, 128), (128, 0), (128, 255))]
    hats = [bytes([0, 0, 128, 128, way]) for way in range(8)]
    seen["pad's controls"] = table.untimed(one, [*(buttons(one, n) for n in range(16)), *sticks, *hats])
    keys.kernel_times.listen_for(KEY_CODES)
    table.wait(100 * MS)
    usages = [usage for usage in range(4, 0x74) if usage not in (0x44, 0x66)]  # not F11, nor the power key
    modifiers = [bytes([1 << n, 0, 0]) for n in range(8)]
    seen["keys"] = table.untimed(keyboard, [*(bytes([0, usage, 0]) for usage in usages), *modifiers])

    keys.kernel_times.close()
    seen["with no kernel times"] = table.races(20, pads)
    seen["buzz"] = buzz_set(table)
    return seen
