"""A made-up box being calibrated on its own screen, on the virtual clock."""

from dataclasses import replace
from random import Random

from ratscrew.box.controls import Controls
from ratscrew.box.legend import legend
from ratscrew.box.notices import Notices
from ratscrew.box.service.adopt_wiring import own_buttons
from ratscrew.box.service.calibrate import CalibrateMode
from ratscrew.calibration.button_set import wired_set
from ratscrew.calibration.simulation import SimulatedBox, SimulatedHand
from ratscrew.calibration.switch_model import TrueDelays
from ratscrew.clock import MS, SECOND, VirtualClock
from ratscrew.inputs.input_group import InputGroup
from ratscrew.inputs.signals import START, Button, Role
from ratscrew.match.people import People
from ratscrew.storage.settings import SettingsStore


def slap(seat):
    return Button(Role.SLAP, seat)


def flip(seat):
    return Button(Role.FLIP, seat)


class FaultyBox(SimulatedBox):
    """`arrives` says which lines a press of a button really reaches."""

    def __init__(self, hidden, clock, arrives=None, without=()):
        super().__init__(hidden, clock, Random(1))
        self.arrives = arrives or {}
        self.wiring = {button: gpio for button, gpio in self.wiring.items() if button not in without}
        self.gaps = []

    def touch(self, button, at_ns, hold_ns):
        for line in self.arrives.get(button, [button]):
            super().touch(line, at_ns, hold_ns)

    def poll(self):
        gaps, self.gaps = self.gaps, []
        return super().poll()._replace(gaps=gaps)


class Bench:
    """The simulated hand does the measuring, and the test works the menus from the buttons."""

    def __init__(
        self, delays=(0, 2), arrives=None, without=(), before=None, tuning=None, only=None, adopts=False, **hidden
    ):
        self.clock = VirtualClock()
        self.box = FaultyBox(replace(TrueDelays(tuple(delays)), **hidden), self.clock, arrives, without)
        self.input_group = InputGroup(self.clock, self.box, tuning=tuning)
        if before:
            before(self.box)
            self.clock.sleep(100 * MS)
            self.input_group.poll()
        self.hand = SimulatedHand(self.box)
        buttons = own_buttons(self.input_group) if adopts else wired_set(self.box)
        self.mode = self.calibrating = CalibrateMode(self.input_group, buttons, lambda: None, only=only)
        self.procedure = self.calibrating.procedure
        self.scenes = []
        self._controls = Controls(self.clock, self.box, People(), SettingsStore(print), Notices())

    @property
    def scene(self):
        return self.calibrating.scene()

    @property
    def legend(self):
        return tuple(hint for hint, _ in legend(self.mode, self._controls))

    @property
    def words(self):
        return " ".join((self.scene.title, *self.scene.lines))

    def turn(self, hand=True):
        if self.mode.changed:
            self.mode.changed = False
            self.scenes.append((self.scene, self.legend))
            self.mode.shown(self.clock.now_ns())
        if hand and not self.procedure.prompt.choices:
            self.hand.act(self.procedure, self.clock.now_ns())
        self.clock.sleep(50 * MS)
        self.mode = self.mode.step(self.input_group.poll())

    def wait(self, seconds, hand=False):
        until_ns = self.clock.now_ns() + seconds * SECOND
        while self.mode and self.clock.now_ns() < until_ns:
            self.turn(hand)

    def until(self, words=None):
        """Measure until these words are on the screen or, with none, until the next question."""
        until_ns = self.clock.now_ns() + 400 * SECOND
        while not (words in self.words if words else self.procedure.prompt.choices):
            assert self.mode and self.clock.now_ns() < until_ns, f"still at {self.words}"
            self.turn()
        return self

    def press(self, button, hold_ms=60):
        self.box.press(button, self.clock.now_ns(), hold_ms * MS)
        self.wait(hold_ms / 1000 + 0.2)

    def choose(self, *starts):
        for start in starts:
            self.until()
            index = next(n for n, choice in enumerate(self.scene.choices) if choice.startswith(start))
            for _ in range((index - self.scene.cursor) % len(self.scene.choices)):
                self.press(flip(1))
            self.press(START)
        return self

    @property
    def faults(self):
        return {str(fault.button): fault.kind for fault in self.procedure.faults}
