"""Simulated buttons, and a sloppy hand that follows the prompts. They reach the calibration only as edges on pins."""

from dataclasses import replace
from random import Random

from ratscrew.calibration.procedure import Procedure
from ratscrew.calibration.prompts import Flash, Prompt, Step
from ratscrew.calibration.strike_order import Placing
from ratscrew.calibration.switch_model import Batten, TrueDelays
from ratscrew.clock import MS, SECOND, Clock, VirtualClock, ms_to_ns
from ratscrew.devices.bounce_model import closing_edges, scattered_edges
from ratscrew.devices.mock import MockPins
from ratscrew.devices.pin_map import load_pin_map
from ratscrew.inputs.input_group import InputGroup
from ratscrew.inputs.signals import PIN_TIMING, SENSOR, Button, Role

STEP_NS = 50 * MS  # of the virtual clock: edges carry their own stamps, so it may be coarse
READING_NS = 5 * SECOND // 2
MOVING_NS = 2 * SECOND
MISSES = 0.02  # the share of strikes that reach only one button


class SimulatedBox(MockPins):
    def __init__(self, hidden: TrueDelays, clock: Clock, random: Random) -> None:
        standard = load_pin_map()
        pin_map = replace(standard, seats=standard.seats[: len(hidden.delay_ms)])
        super().__init__(pin_map, clock, PIN_TIMING._replace(name="simulated"))
        self.hidden, self.random = hidden, random
        self._output = False

    def touch(self, button: Button, at_ns: int, hold_ns: int) -> None:
        """One press, bouncing at both ends."""
        for closed, start_ns, most_ms, edges in (
            (True, at_ns, self.hidden.closing_ms, closing_edges),
            (False, at_ns + hold_ns, self.hidden.opening_ms, scattered_edges),
        ):
            span_ns = ms_to_ns(most_ms * self.random.uniform(0.3, 1))
            for count, after_ns in enumerate(edges(self.random, span_ns, self.random.randint(1, 3))):
                self.drive(button, closed == (count % 2 == 0), start_ns + after_ns)

    def set_test_output(self, closed: bool) -> None:
        if closed == self._output:
            return
        self._output = closed
        at_ns = self._clock.now_ns()
        for _, button in sorted((gpio, button) for button, gpio in self.wiring.items() if button.role is Role.SLAP):
            at_ns += ms_to_ns(self.hidden.pin_order_ms * self.random.uniform(0.5, 1.5))
            self.drive(button, closed, at_ns)


class SimulatedHand:
    """It sees what a person sees, the prompt, and acts in a person's own time."""

    def __init__(self, box: SimulatedBox) -> None:
        self._box, self._random = box, box.random
        self._batten = Batten(box.hidden, box.random)
        self._read: object = None
        self._next_ns = 0
        self._bright = False

    def act(self, procedure: Procedure, now_ns: int) -> None:
        prompt = procedure.prompt
        self._hold_sensor(prompt, procedure.prompter.shown_ns)
        if self._read != (asked := (prompt.title, prompt.task, prompt.choices)):
            self._read = asked
            moving_ns = MOVING_NS if isinstance(prompt.task, Placing) else SECOND
            self._next_ns = now_ns + (READING_NS if prompt.choices else moving_ns)
        if now_ns < self._next_ns:
            return
        at_ns = now_ns + self._random.randrange(100 * MS, 300 * MS)
        self._next_ns = at_ns + 600 * MS
        if isinstance(prompt.task, Placing):
            self._strike(prompt.task, at_ns)
        elif prompt.task:
            self._box.touch(prompt.task, at_ns, self._random.randrange(60 * MS, 120 * MS))
        elif prompt.choices and procedure.result is None:
            procedure.answer(0 if prompt.step == 2 else prompt.cursor)  # it always takes up the batten

    def _strike(self, placing: Placing, at_ns: int) -> None:
        hits = list(zip((placing.first, placing.second), self._batten.strike(placing), strict=True))
        if self._random.random() < MISSES:
            hits.remove(self._random.choice(hits))
        for seat, late_ms in hits:
            hold_ns = self._random.randrange(60 * MS, 120 * MS) * (3 if placing.slow else 1)
            self._box.touch(Button(Role.SLAP, seat), at_ns + ms_to_ns(late_ms), hold_ns)

    def _hold_sensor(self, prompt: Prompt, shown_ns: int | None) -> None:
        bright = prompt.shows == Flash(True)
        if bright != self._bright and shown_ns is not None:
            self._bright = bright
            lag_ms = max(0.0, self._random.gauss(self._box.hidden.screen_lag_ms, 0.5))
            self._box.drive(SENSOR, bright, shown_ns + ms_to_ns(lag_ms))


def simulate(hidden: TrueDelays, thorough: bool = False, seed: int = 0, only: Step | None = None) -> Procedure:
    """Run the steps unattended on the virtual clock, as far as the verdict. Nothing is saved."""
    clock = VirtualClock()
    box = SimulatedBox(hidden, clock, Random(seed))
    input_group, hand = InputGroup(clock, box), SimulatedHand(box)
    procedure = Procedure(
        input_group, on_screen=True, test_output=box.pin_map.test_output, thorough=thorough, only=only
    )
    try:
        while procedure.result is None:
            procedure.shown(clock.now_ns())
            hand.act(procedure, clock.now_ns())
            clock.sleep(STEP_NS)
            procedure.step(input_group.poll())
    finally:
        procedure.stop()
        input_group.close()
    return procedure
