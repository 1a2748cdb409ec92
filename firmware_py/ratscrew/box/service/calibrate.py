"""Calibration on the box's own screen, worked from its buttons."""

from collections.abc import Callable, Set
from dataclasses import replace
from functools import partial
from random import Random

from ratscrew.box.menu_gestures import Act, GestureReader, lone_buttons
from ratscrew.box.menus import Cursor, Item
from ratscrew.box.mode import START_OR_ENTER, Action, Keyboard, Mode
from ratscrew.calibration.button_set import ButtonSet, wired_set
from ratscrew.calibration.procedure import Procedure
from ratscrew.calibration.prompts import STEPS, Flash, Prompt, Scope, Step, Wires
from ratscrew.calibration.result import Delays
from ratscrew.calibration.simulation import STEP_NS, SimulatedBox, SimulatedHand
from ratscrew.calibration.strike_order import Placing
from ratscrew.calibration.switch_model import EXAMPLE
from ratscrew.clock import MS, SECOND, VirtualClock
from ratscrew.devices.pins import Pins
from ratscrew.inputs.input_group import InputGroup
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import START, Button, Role
from ratscrew.language import capitalised, tr
from ratscrew.storage import calibration as stored
from ratscrew_display.scene import Cue, Guide, Intervals, Jumpers, Patch, Ring, Trace

ABANDONED_NS = 600 * SECOND
ECHO_NS = 120 * MS  # with the jumpers on, one slap arrives from every seat
OVERRUN_NS = 3 * SECOND // 2  # one strike too many must not answer the question that follows
MOST_LINES = 4
HURRIED = 10  # times as fast


class CalibrateMode(Mode):
    """Goes to `then()` when it ends or is stopped. `only` runs one step alone. A terminal is not `on_screen`."""

    def __init__(
        self,
        input_group: InputGroup,
        buttons: ButtonSet,
        then: Callable[[], Mode | None],
        one_button: Set[int] = frozenset(),
        thorough: bool = False,
        only: Step | None = None,
        on_screen: bool = True,
    ) -> None:
        super().__init__()
        self.hurried = bool(buttons.usb)  # their edges are timed by when the window is read
        self._input_group, self._then, self._one_button = input_group, then, one_button
        self._on_screen = on_screen
        self.procedure = self._begin(buttons, thorough, only)
        self._prompt = self.procedure.prompt
        self._cursor = Cursor(self._answers, self.cues)
        self._gestures = GestureReader()
        self._changed_ns = input_group.clock.now_ns()
        self._deaf_until_ns = self._overrun_until_ns = 0

    @staticmethod
    def test_output(input_group: InputGroup, buttons: ButtonSet) -> int | None:
        source = input_group.main.source
        return source.pin_map.test_output if isinstance(source, Pins) and not buttons.usb else None

    def _begin(self, buttons: ButtonSet, thorough: bool, only: Step | None) -> Procedure:
        saved = stored.find(buttons.name, buttons.wiring)
        return Procedure(
            self._input_group,
            on_screen=self._on_screen,
            save=stored.save,
            old=saved.usable,
            test_output=self.test_output(self._input_group, buttons),
            thorough=thorough,
            refusal=saved.notice if saved.state == "newer" else "",
            buttons=buttons,
            only=only,
        )

    def keyboard(self) -> Keyboard:
        return Keyboard.MENU if self._prompt.choices else Keyboard.PLAY

    def actions(self) -> list[Action]:
        prompt, procedure = self._prompt, self.procedure
        if not prompt.choices:
            skip = [Action(capitalised(prompt.skip), (Act.START,), procedure.skip)] if prompt.skip else []
            return [*skip, Action(tr("Stop"), (Act.HOLD_START,), procedure.stop)] if self._heeds(START) else []
        stop = Action(tr("Stop"), (Act.BACK, Act.HOLD_START), procedure.stop)
        if len(prompt.choices) == 1:
            return [Action(prompt.choices[0], (*START_OR_ENTER, Act.CHOOSE), handle=self._cursor.act), stop]
        one_button = {button.seat for button in self._working} - {0} <= self._lone_seats()
        return [*(replace(each, one_button=one_button) for each in self._cursor.actions(start=True)), stop]

    def step(self, intake: Intake) -> Mode | None:
        procedure = self.procedure
        self._command(intake)
        if intake.now_ns - self._changed_ns > ABANDONED_NS:
            procedure.stop()
        if not procedure.finished:
            self._measure(intake)
        if procedure.finished:
            return self._then()
        if procedure.prompt is not self._prompt:
            self._take(procedure.prompt, intake.now_ns)
        return self

    def _answers(self) -> list[Item]:
        return [Item(words, partial(self.procedure.answer, n)) for n, words in enumerate(self._prompt.choices)]

    def _measure(self, intake: Intake) -> None:
        self.procedure.step(intake)

    def _heeds(self, button: Button) -> bool:
        return self.procedure.heeds(button)

    def _command(self, intake: Intake) -> None:
        heeded = [press for press in intake.presses if self._heeds(press.button)]
        if intake.now_ns < self._overrun_until_ns:
            heeded = [press for press in heeded if press.button.role is not Role.SLAP]
        for gesture in self._gestures.read(replace(intake, presses=heeded)):
            if gesture.act is Act.HOLD_START or intake.now_ns >= self._deaf_until_ns:
                self.steer(gesture)
                self.changed = True
                self._deaf_until_ns, self._changed_ns = intake.now_ns + ECHO_NS, intake.now_ns

    def _take(self, prompt: Prompt, now_ns: int) -> None:
        before, self._prompt = self._prompt, prompt
        self.changed, self._changed_ns, self._cursor.row = True, now_ns, prompt.cursor
        if prompt.choices:
            self._gestures = GestureReader(self._lone_seats())
            if isinstance(before.task, Placing):
                self._overrun_until_ns = now_ns + OVERRUN_NS
        if prompt.task and prompt.task != before.task:  # eyes are on the batten, not on the screen
            self.cues.append(Cue("count"))
        elif prompt.tone == "bad" and before.tone != "bad":
            self.cues.append(Cue("false"))

    @property
    def _working(self) -> set[Button]:
        return set(self.procedure.buttons.wiring) - {fault.button for fault in self.procedure.faults}

    def _lone_seats(self) -> Set[int]:
        return lone_buttons(self._working) | self._one_button

    def scene(self) -> Guide:
        prompt = self._prompt
        lines = [*prompt.lines, prompt.status] if prompt.status else list(prompt.lines)
        return Guide(
            prompt.title,
            tuple(lines[:MOST_LINES]),
            self._picture(),
            prompt.step,
            (STEPS - bool(self.procedure.buttons.usb)) if prompt.step else 0,
            prompt.progress,
            prompt.choices,
            self._cursor.row,
            prompt.tone,
        )

    def _picture(self) -> Ring | Trace | Intervals | Patch | Jumpers | None:
        prompt, prompter = self._prompt, self.procedure.prompter
        match prompt.shows:
            case Scope(sweeps, debounce_ms):
                longest_ms = max(at_ms for sweep in sweeps for at_ms, _ in sweep)
                return Trace(sweeps, round(1.15 * max(debounce_ms, longest_ms)), debounce_ms)
            case Delays(seats=seats):
                return Intervals(tuple((row.seat, row.low_ms, row.delay_ms, row.high_ms) for row in seats))
            case Flash(bright):
                return Patch(bright)
            case Wires(source, targets):
                return Jumpers(source, targets)
        if prompt.step not in (1, 2):
            return None
        active, faulty = self.procedure.lamps, prompter.faulty - {0}
        done = prompter.done - active - faulty - {0}
        ring = Ring(
            max(button.seat for button in self.procedure.buttons.wiring),
            tuple(sorted(active)),
            tuple(sorted(done)),
            tuple(sorted(faulty)),
        )
        if isinstance(task := prompt.task, Placing):
            return replace(ring, active=(task.first, task.second), batten=True, handle=task.handle)
        return ring

    def lamps(self) -> Set[int]:
        return self.procedure.lamps

    def shown(self, at_ns: int) -> None:
        self.procedure.shown(at_ns)


class SimulatedCalibrateMode(CalibrateMode):
    """A simulated hand calibrates a simulated box, on a clock of its own that a slap hurries. Nothing is saved."""

    def __init__(
        self, input_group: InputGroup, then: Callable[[], Mode | None], thorough: bool = False, only: Step | None = None
    ) -> None:
        self._real_ns = input_group.clock.now_ns()
        self._clock, self._speed = VirtualClock(self._real_ns), 1
        self._box = SimulatedBox(EXAMPLE, self._clock, Random(0))
        self._hand = SimulatedHand(self._box)
        simulated = InputGroup(self._clock, self._box)
        super().__init__(simulated, wired_set(self._box), then, thorough=thorough, only=only)

    def _begin(self, buttons: ButtonSet, thorough: bool, only: Step | None) -> Procedure:
        output = self._box.pin_map.test_output
        return Procedure(self._input_group, on_screen=True, test_output=output, thorough=thorough, only=only)

    def _measure(self, intake: Intake) -> None:
        if not self._prompt.choices and any(press.button.role is Role.SLAP for press in intake.presses):
            self._speed, self.changed = 1 if self._speed > 1 else HURRIED, True
        left_ns, self._real_ns = min(intake.now_ns - self._real_ns, SECOND) * self._speed, intake.now_ns
        while left_ns > 0 and not self.procedure.finished:
            self.procedure.shown(self._clock.now_ns())
            self._hand.act(self.procedure, self._clock.now_ns())
            self._clock.sleep(min(left_ns, STEP_NS))
            self.procedure.step(self._input_group.poll())
            left_ns -= STEP_NS

    def shown(self, at_ns: int) -> None:
        """The simulated screen keeps the simulated time."""

    def _heeds(self, button: Button) -> bool:
        return button == START or bool(self._prompt.choices)

    def _lone_seats(self) -> Set[int]:
        return frozenset()

    def step(self, intake: Intake) -> Mode | None:
        if (mode := super().step(intake)) is not self:
            self._input_group.close()
        return mode

    def scene(self) -> Guide:
        guide = super().scene()
        if isinstance(guide.picture, Patch) and self._speed > 1:
            guide = replace(guide, picture=Patch(False))  # hurried, it would flash ten times a second
        if self.procedure.result is None:
            return replace(guide, title=tr("Simulated. {title}", title=guide.title))
        return replace(guide, lines=(*guide.lines[: MOST_LINES - 2], EXAMPLE.described))

    def actions(self) -> list[Action]:
        hurry = Action(tr("Slow down") if self._speed > 1 else tr("Hurry"), (Act.SLAP,))
        return super().actions() if self._prompt.choices else [hurry, *super().actions()]
