"""Step 1: a few presses of each button give its bounce, or name its fault."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, product

from ratscrew.calibration.bursts import JAMMED_NS, Burst, BurstListener
from ratscrew.calibration.button_set import ButtonSet
from ratscrew.calibration.faults import Fault, Kind, describe_faults
from ratscrew.calibration.prompts import Prompt, Prompter, Scope, Sweep, Waiting
from ratscrew.calibration.result import LONGEST, SHORTEST, ButtonBounce
from ratscrew.clock import MS, SECOND
from ratscrew.errors import RatscrewError
from ratscrew.inputs.button_names import button_label, button_phrase
from ratscrew.inputs.debounce import Bounce, Debouncer
from ratscrew.inputs.signals import SENSOR, Button, Edge, Role
from ratscrew.language import capitalised, tr

SLAPS, PRESSES = 4, 3
PATIENCE_NS = 10 * SECOND
WARNING_NS = 5 * SECOND  # the last of that patience
STEADY_NS = 30 * MS
STIRS = 3  # a line that stirs this often with nobody near it chatters


def _caps_question() -> Prompt:
    return Prompt(
        1,
        tr("Are the self-test's caps on?"),
        (
            tr("One slap reached every seat, as it does with caps on JP1 to JP6, or with the jumper wires."),
            tr("Take them off. The self-test says when to fit them, and can be run alone."),
        ),
        choices=(tr("They are off now"), tr("None are fitted")),
        tone="warn",
    )


@dataclass(frozen=True)
class Touch:
    closing_ns: int
    opening_ns: int
    sweep: Sweep
    edges: Sequence[Edge]

    def counts_once(self, bounce: Bounce) -> bool:
        line = Debouncer(bounce)
        for edge in self.edges:
            line.feed(edge)
        line.advance(self.edges[-1].at_ns + SECOND)
        return len(line.presses) == 1


@dataclass
class ButtonChecks:
    buttons: ButtonSet  # with any wiring that was adopted
    bounces: list[ButtonBounce] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    @property
    def sound_seats(self) -> list[int]:
        """Those whose slap button can be timed."""
        faulty = {fault.button for fault in self.faults}
        return [row.seat for row in self.bounces if row.role is Role.SLAP and row.button not in faulty]

    def blame(self, prompter: Prompter, fault: Fault) -> None:
        if not self.blames(fault.button):
            self.faults.append(fault)
        if fault.kind != "skipped":
            prompter.faulty.add(fault.button.seat)

    def blames(self, button: Button, *kinds: Kind) -> bool:
        return any(fault.button == button and (not kinds or fault.kind in kinds) for fault in self.faults)


def check_buttons(prompter: Prompter, buttons: ButtonSet, has_self_test: bool) -> Waiting[ButtonChecks]:
    while True:
        # Start comes first, since from then on it is the button that skips.
        ordered = sorted(set(buttons.wiring) - {SENSOR}, key=lambda button: (button.seat, button.role is Role.FLIP))
        slaps = {button for button in ordered if button.role is Role.SLAP}
        checked = ButtonChecks(buttons)
        prompter.listener.heed_all()
        prompter.done, prompter.faulty = set(), set()
        yield from _hands_off(prompter, checked, polarity=bool(buttons.adopt and not buttons.usb))
        for count, button in enumerate(ordered):
            empty_seat = button.role is Role.FLIP and checked.blames(Button(Role.SLAP, button.seat), "dead", "skipped")
            if empty_seat or checked.blames(button, "stuck", "reversed", "chattering"):
                continue
            yield from _check(prompter, button, count / len(ordered), checked)
            joined = {fault.button for fault in checked.faults if fault.kind == "crosstalk" and fault.other == button}
            if has_self_test and joined and joined | {button} == slaps:
                if (yield from prompter.ask(_caps_question())) == 0:
                    break
                has_self_test = False
        else:
            if (again := (yield from _review(prompter, checked))) is None:
                return checked
            buttons = again


def _review(prompter: Prompter, checked: ButtonChecks) -> Waiting[ButtonSet | None]:
    """The buttons to check again, or None to go on."""
    buttons, faults = checked.buttons, [fault for fault in checked.faults if fault.kind != "skipped"]
    if not faults:
        return None
    swaps = {fault.button: fault.other for fault in faults if fault.kind == "swapped" and fault.other}
    swaps = swaps if set(swaps) == set(swaps.values()) else {}  # or one button would be left with no input
    backwards = {fault.button for fault in faults if fault.kind == "reversed"}
    adopt = buttons.adopt if swaps or backwards else None
    choices = (
        *([tr("Use them as wired, and save that")] if adopt else []),
        tr("Go on without them"),
        tr("Check the buttons again"),
    )
    prompt = Prompt(1, tr("Some buttons need a look"), describe_faults(faults), choices=choices, tone="warn")
    while (chosen := (yield from prompter.ask(prompt))) == 0 and adopt:
        try:
            buttons = adopt(swaps, backwards)
        except RatscrewError as error:
            prompt = replace(prompt, title=tr("Not saved"), lines=(str(error),), tone="bad")
        else:
            prompter.listener = BurstListener(prompter.now_ns, usb=bool(buttons.usb))
            return buttons
    return buttons if chosen == len(choices) - 1 else None


def split_touch(edges: Sequence[Edge]) -> Touch:
    """The longest stillness is the hold. Only stamps are used, since under bounce an edge's level may be wrong."""
    times = [edge.at_ns for edge in edges if not edge.reread]
    stillness = [later - earlier for earlier, later in pairwise(times)] or [0]
    hold = stillness.index(max(stillness))
    closing, opening = times[: hold + 1], times[hold + 1 :] or [0]
    sweep = [((at_ns - times[0]) / MS, count % 2 == 0) for count, at_ns in enumerate(closing)]
    sweep[-1] = (sweep[-1][0], True)
    return Touch(closing[-1] - closing[0], opening[-1] - opening[0], tuple(sweep), edges)


def _hands_off(prompter: Prompter, checked: ButtonChecks, polarity: bool) -> Waiting[None]:
    prompter.begin(
        Prompt(1, tr("Hands off"), (tr("Touch nothing for a moment, while the box listens for faulty buttons."),))
    )
    yield from prompter.pause(SECOND)
    stirs: Counter[Button] = Counter()
    until_ns = prompter.now_ns + JAMMED_NS
    while burst := (yield from prompter.burst(until_ns)):
        stirs.update(burst.pressed)
    restless: dict[Button, Kind] = {button: "chattering" for button, count in stirs.items() if count >= STIRS}
    restless.update(prompter.listener.jammed)
    for button, kind in sorted(restless.items()):
        if kind == "stuck" and polarity and (yield from _opens_when_pressed(prompter, button)):
            checked.blame(prompter, Fault(button, "reversed"))
            prompter.listener.ignore(button)
        else:
            checked.blame(prompter, Fault(button, kind))
            prompter.listener.mute(button)


def _opens_when_pressed(prompter: Prompter, button: Button) -> Waiting[bool]:
    lines = (
        tr("It reads as closed. Press it and let it go, to show whether it is stuck or wired the other way round."),
    )
    prompter.begin(
        Prompt(1, tr("Press {button}", button=button_phrase(button)), lines, task=button, skip=tr("skip it"))
    )
    until_ns = prompter.now_ns + PATIENCE_NS
    for closed in (False, True):
        steady_ns = prompter.now_ns
        while prompter.now_ns - steady_ns < STEADY_NS:
            if prompter.skipped or prompter.now_ns > until_ns:
                return False
            yield
            if prompter.listener.is_closed(button) != closed:
                steady_ns = prompter.now_ns
    return True


def _check(prompter: Prompter, button: Button, progress: float, checked: ButtonChecks) -> Waiting[None]:
    if button.role is Role.SLAP:
        wanted, title = SLAPS, tr("Hit {button}", button=button_phrase(button))
        how = tr("Hit it {count} times, as hard as in a game, about once a second.", count=wanted)
    else:
        wanted, title = PRESSES, tr("Press {button}", button=button_phrase(button))
        how = tr("Press it {count} times, as hard as in a game, about once a second.", count=wanted)
    prompter.begin(Prompt(1, title, (how,), task=button, progress=progress, skip=tr("skip it")))
    touches: list[Touch] = []
    instead: Counter[Button] = Counter()
    alongside: Counter[Button] = Counter()
    until_ns = prompter.now_ns + PATIENCE_NS
    while len(touches) < wanted and max(instead.values(), default=0) < PRESSES:
        burst: Burst | None = yield from prompter.burst(until_ns - WARNING_NS)
        if burst is None and not prompter.skipped:
            if not touches and not instead:
                prompter.say(tr("Nothing yet. In {count} seconds it counts as dead.", count=WARNING_NS // SECOND))
            burst = yield from prompter.burst(until_ns)
        if burst is None:
            break
        pressed = burst.pressed
        if button in pressed and burst.lossy and not _overflowed(burst, button):
            prompter.say(tr("Some edges were lost. Once more."))
        elif button in pressed:
            touches.append(split_touch(burst.edges[button]))
            alongside.update(other for other in pressed if other != button)
            scope = Scope(tuple(touch.sweep for touch in touches), _bounce(button, touches).debounce_closing_ms)
            prompter.prompt = replace(
                prompter.prompt, shows=scope, status=tr("{number} of {total}", number=len(touches), total=wanted)
            )
        elif pressed:
            instead.update(pressed)
            prompter.say(tr("That arrived as {button}.", button=button_label(pressed[0])))
        if pressed:
            until_ns = prompter.now_ns + PATIENCE_NS

    for other, count in alongside.items():
        if count >= 2:
            checked.blame(prompter, Fault(other, "crosstalk", button))
    name = capitalised(button_label(button))
    if fault := _fault(prompter, button, touches, instead):
        checked.blame(prompter, fault)
        if fault.kind == "skipped":
            return
        prompter.prompt = replace(
            prompter.prompt, title=tr("{name} needs a look", name=name), status=str(fault), tone="bad"
        )
    else:
        bounce = _bounce(button, touches)
        checked.bounces.append(bounce)
        prompter.done.add(button.seat)
        status = tr(
            "It bounces for {closing_ms} ms on closing and {opening_ms} ms on opening. "
            "Debounce: {debounce_closing_ms} and {debounce_opening_ms} ms.",
            closing_ms=f"{bounce.closing_ms:.1f}",
            opening_ms=f"{bounce.opening_ms:.1f}",
            debounce_closing_ms=f"{bounce.debounce_closing_ms:.0f}",
            debounce_opening_ms=f"{bounce.debounce_opening_ms:.0f}",
        )
        prompter.prompt = replace(prompter.prompt, title=tr("{name} works", name=name), status=status, tone="good")
    prompter.prompt = replace(prompter.prompt, lines=(tr("Wait a moment."),), task=None, skip="")
    yield from prompter.pause(3 * SECOND // 2)


def _overflowed(burst: Burst, button: Button) -> bool:
    """A button that itself makes more edges than the input can hold would be asked again for ever."""
    return len(burst.edges[button]) >= 16


def _fault(prompter: Prompter, button: Button, touches: Sequence[Touch], instead: Counter[Button]) -> Fault | None:
    if button in prompter.listener.jammed:
        return Fault(button, prompter.listener.jammed[button])
    if sum(touch.closing_ns > LONGEST.closing_ns or not touch.counts_once(LONGEST) for touch in touches) >= 2:
        return Fault(button, "chattering")
    if len(touches) >= 2:
        return None
    if prompter.skipped:
        return Fault(button, "skipped")
    if max(instead.values(), default=0) >= 2:
        return Fault(button, "swapped", instead.most_common(1)[0][0])
    return Fault(button, "dead")


def _bounce(button: Button, touches: Sequence[Touch]) -> ButtonBounce:
    closing_ms = max(touch.closing_ns for touch in touches) / MS
    opening_ms = max(touch.opening_ns for touch in touches) / MS
    # Any longer time costs some very quick presses, so it is given only to a button that counts twice without it.
    lengths = [Bounce(a.closing_ns, b.opening_ns) for a, b in product((SHORTEST, LONGEST), repeat=2)]
    safe = max(lengths, key=lambda bounce: sum(touch.counts_once(bounce) for touch in touches))
    measured = round(closing_ms, 2), round(opening_ms, 2)
    return ButtonBounce(button.role, button.seat, *measured, safe.closing_ns / MS, safe.opening_ns / MS)
