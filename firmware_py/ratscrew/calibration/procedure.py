"""The whole calibration, step by step. The screen and the simulation both run this."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from msgspec.structs import replace

from ratscrew.calibration import verdict
from ratscrew.calibration.batten_step import compare_seats
from ratscrew.calibration.button_set import ButtonSet, wired_set
from ratscrew.calibration.button_step import check_buttons
from ratscrew.calibration.faults import Fault
from ratscrew.calibration.lag_step import find_screen_lag
from ratscrew.calibration.prompts import Prompt, Prompter, Step, Waiting
from ratscrew.calibration.report_interval import measure_devices
from ratscrew.calibration.result import ButtonBounce, Calibration, DeviceInterval, SelfTest, named_wiring
from ratscrew.calibration.self_test import run_self_test
from ratscrew.clock import MS
from ratscrew.devices.pads import USUAL_INTERVAL_NS
from ratscrew.errors import RatscrewError
from ratscrew.inputs.button_names import button_label
from ratscrew.inputs.input_group import KEYS, InputGroup
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import SENSOR, START, Button, Role
from ratscrew.language import tr


@runtime_checkable
class HasTestOutput(Protocol):
    def set_test_output(self, closed: bool) -> None: ...


class Procedure:
    """Give it every intake, show `prompt`, and pass on the answers, until it is `finished`.

    Steps that are skipped keep what `old` has. Nothing is written until the owner agrees to `save` at the very end,
    or to adopt the wiring as it is. `buttons` are the box's own unless given, and `only` runs one step alone.
    """

    def __init__(
        self,
        input_group: InputGroup,
        *,
        on_screen: bool,
        save: Callable[[Calibration], object] | None = None,
        old: Calibration | None = None,
        test_output: int | None = None,
        thorough: bool = False,
        refusal: str = "",
        buttons: ButtonSet | None = None,
        only: Step | None = None,
    ) -> None:
        self.result: Calibration | None = None  # once the verdict is in
        self.faults: list[Fault] = []
        self.saved = False
        self.finished = False
        self._source = input_group.main.source
        self.buttons, self._only = buttons or wired_set(self._source), only
        usb = bool(self.buttons.usb)
        channel = input_group.channels[KEYS] if usb else input_group.main
        held = [button for button, line in channel.reader.lines.items() if not line.resting]
        self.prompter = Prompter(input_group.clock.now_ns(), held, on_screen, usb)
        self._steps = self._refuse(refusal) if refusal else self._run(save, old, test_output, thorough)
        next(self._steps)

    @property
    def prompt(self) -> Prompt:
        return self.prompter.prompt

    @property
    def lamps(self) -> set[int]:
        task = self.prompt.task
        return set() if task is None else {task.seat} - {0} if isinstance(task, Button) else {task.first, task.second}

    def heeds(self, button: Button) -> bool:
        """Whether a press of this button is meant as a command, and not as part of a measurement or a fault."""
        if button in self.prompter.listener.muted:
            return False
        return self.prompt.task != START if button == START else bool(self.prompt.choices)

    def step(self, intake: Intake) -> None:
        self.prompter.feed(intake)
        try:
            next(self._steps)
        except StopIteration:
            self.finished = True

    def answer(self, index: int) -> None:
        """Take one of the prompt's choices."""
        self.prompter.answer = index

    def skip(self) -> None:
        self.prompter.skipped = bool(self.prompt.skip)

    def shown(self, at_ns: int) -> None:
        if self.prompter.shown_ns is None:
            self.prompter.shown_ns = at_ns

    def stop(self) -> None:
        """Also lets go of the test output."""
        self._steps.close()
        self.finished = True

    def _refuse(self, why: str) -> Waiting[None]:
        """Said at the start, and not after five minutes of striking."""
        yield from self.prompter.ask(
            Prompt(0, tr("This could not be saved"), (why,), choices=(tr("Leave"),), tone="bad")
        )

    def _runs(self, step: Step) -> bool:
        return self._only in (None, step)

    def _run(
        self,
        save: Callable[[Calibration], object] | None,
        old: Calibration | None,
        test_output: int | None,
        thorough: bool,
    ) -> Waiting[None]:
        prompter, delays = self.prompter, None
        bounces: list[ButtonBounce] = []
        seats = sorted(button.seat for button in self.buttons.wiring if button.role is Role.SLAP)
        if self._runs(Step.BUTTONS):
            checked = yield from check_buttons(prompter, self.buttons, test_output is not None)
            self.buttons, self.faults = checked.buttons, checked.faults
            bounces, seats = checked.bounces, checked.sound_seats
        blank = Calibration(input=self.buttons.name, wiring=named_wiring(self.buttons.wiring))
        old = old or blank
        if old.wiring != blank.wiring:  # seats were swapped, so only what belongs to no seat still holds
            old = replace(blank, screen=old.screen, self_test=old.self_test, devices=old.devices)
        if self._runs(Step.SEATS):
            interval_ms = replace(old, devices=self._devices(old)).interval_ms
            unlike = len({usb.model for usb in self.buttons.usb.values()}) > 1
            wanted = unlike or self._only is Step.SEATS
            delays = yield from compare_seats(prompter, seats, thorough, old.delays, interval_ms, wanted)
        screen, self_test = old.screen, old.self_test
        if self._runs(Step.SCREEN):
            screen = yield from find_screen_lag(prompter, SENSOR in self.buttons.wiring, screen)
        if self._runs(Step.SELF_TEST):
            self_test = yield from self._self_test(test_output, self_test)
        self.result = replace(
            blank,
            buttons=tuple({row.button: row for row in (*old.buttons, *bounces)}.values()),
            delays=delays or old.delays,
            screen=screen,
            self_test=self_test,
            devices=self._devices(old),
        )
        yield from self._conclude(self.result, save, fresh=delays is not None)

    def _devices(self, old: Calibration) -> tuple[DeviceInterval, ...] | None:
        usb = self.buttons.usb
        assumed = [DeviceInterval(each.model, each.name, USUAL_INTERVAL_NS / MS, False) for each in usb.values()]
        found = (*assumed, *(old.devices or ()), *measure_devices(usb, self.prompter.listener.stamps_ns))
        return tuple({device.model: device for device in found}.values()) or None

    def _self_test(self, output: int | None, old: SelfTest | None) -> Waiting[SelfTest | None]:
        source = self._source
        unusable = {fault.button for fault in self.faults if fault.kind in ("stuck", "reversed", "chattering", "dead")}
        unusable.update(self.buttons.normally_closed)
        slaps = {b: gpio for b, gpio in sorted(source.wiring.items()) if b.role is Role.SLAP and b not in unusable}
        if isinstance(source, HasTestOutput) and output is not None and len(slaps) >= 2:
            return (yield from run_self_test(self.prompter, source.set_test_output, output, slaps, old))
        if self._only:
            lines = (tr("It needs a Pi, a test_output in the pin map, and two slap buttons on their NO tabs."),)
            yield from self.prompter.ask(Prompt(4, tr("No self-test here"), lines, choices=(tr("Go on"),), tone="warn"))
        return old

    def _conclude(
        self, result: Calibration, save: Callable[[Calibration], object] | None, fresh: bool
    ) -> Waiting[None]:
        lines = [*verdict.findings(result), verdict.settings(result)]
        if result.delays and not fresh:
            lines[0] += " " + tr("The seats were compared earlier, not this time.")
        faults = [fault.button for fault in self.faults if fault.kind != "skipped"]
        if faults:
            seats = [button.seat for button in faults if button.seat]
            places = ([verdict.seat_list(seats)] if seats else []) + ([button_label(START)] if START in faults else [])
            lines.insert(1, tr("Faulty or unwired buttons: {buttons}.", buttons="; ".join(places)))
        good = not faults and (result.delays is None or result.delays.ring_closed)
        choices = (tr("Save"), tr("Leave without saving")) if save else (tr("Finish"),)
        title = verdict.headline(result)
        prompt = Prompt(0, title, tuple(lines), shows=result.delays, choices=choices, tone="good" if good else "warn")
        while (yield from self.prompter.ask(prompt)) == 0 and save:
            try:
                save(result)
            except RatscrewError as error:
                prompt = Prompt(0, tr("Not saved"), (str(error),), choices=(tr("Try again"), choices[-1]), tone="bad")
            else:
                self.saved = True
                return
