"""Step 4: one electrical edge, sent to every slap input at once, shows how far apart this Pi stamps them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from statistics import median

from ratscrew.calibration.prompts import Prompt, Prompter, Waiting, Wires
from ratscrew.calibration.result import MOST_DEAD_HEAT_MS, SelfTest
from ratscrew.calibration.stats import round_up
from ratscrew.clock import MS, SECOND
from ratscrew.devices.pin_map import header_pin
from ratscrew.inputs.signals import Button
from ratscrew.language import tr, translatable

TITLE = translatable("Self-test")
PULSES = 100
SPARE = 1.5  # a hundred pulses do not show the very worst
FILTER_SKEW_MS = 0.014  # what the tolerances of the input filters can add
NARROWEST_MS = 0.05


def run_self_test(
    prompter: Prompter,
    set_output: Callable[[bool], None],
    output_gpio: int,
    slaps: Mapping[Button, int],
    old: SelfTest | None,
) -> Waiting[SelfTest | None]:
    wires = Wires(header_pin(output_gpio), tuple(header_pin(gpio) for gpio in slaps.values()))
    how = tr(
        "Now fit caps on JP1 to JP6 of the circuit board, or join header pin {source} to the pins shown.",
        source=wires.source,
    )
    if not prompter.on_screen:
        how += " " + tr("They are {pins}.", pins=", ".join(map(str, wires.targets)))
    lines = (how, tr("One pulse then reaches every slap input at once, which shows how finely this Pi tells time."))
    choices = (tr("Run the self-test"), tr("Keep the saved result") if old else tr("Skip this step"))
    prompt = Prompt(4, tr(TITLE), lines, shows=wires, choices=choices)
    while (yield from prompter.ask(prompt)) == 0:
        try:
            found = yield from _pulse(prompter, set_output, slaps, wires)
        finally:
            set_output(False)
        if isinstance(found, SelfTest):
            said = (
                describe(found),
                tr("Take the caps or wires off now: while they are on, one slap presses every seat."),
            )
            yield from prompter.ask(Prompt(4, tr(TITLE), said, shows=wires, choices=(tr("They are off"),), tone="good"))
            return found
        prompt = replace(prompt, lines=(found, how, tr("Take them off if you skip.")), cursor=1, tone="warn")
    return old


def describe(test: SelfTest) -> str:
    return tr(
        "Stamps of one edge lay up to {spread_ms} µs apart, {bias_ms} µs of it from pin order. "
        "Slaps closer than {dead_heat_ms} ms are a dead heat.",
        spread_ms=f"{test.spread_ms * 1000:.0f}",
        bias_ms=f"{test.bias_ms * 1000:.0f}",
        dead_heat_ms=f"{test.dead_heat_ms:g}",
    )


def _pulse(
    prompter: Prompter, set_output: Callable[[bool], None], slaps: Mapping[Button, int], wires: Wires
) -> Waiting[SelfTest | str]:
    prompter.begin(Prompt(4, tr(TITLE), (tr("Hands off the buttons for ten seconds."),), shows=wires, progress=0.0))
    yield from prompter.pause(SECOND)
    rows: list[list[int]] = []
    failures = 0
    while len(rows) < PULSES:
        set_output(True)
        until_ns = prompter.now_ns + 30 * MS
        while prompter.now_ns < until_ns:
            yield
        set_output(False)
        burst = yield from prompter.burst(prompter.now_ns + SECOND // 2)
        stamps = {button: burst.pressed_ns(button) if burst else None for button in slaps}
        silent = [str(header_pin(slaps[button])) for button, at_ns in stamps.items() if at_ns is None]
        if burst and not silent and not burst.lossy:
            rows.append([at_ns for at_ns in stamps.values() if at_ns is not None])
            prompter.prompt = replace(prompter.prompt, progress=len(rows) // 5 * 5 / PULSES)
        elif (failures := failures + 1) > 2 + len(rows) // 10:
            return (
                tr("No pulse reached pin {pins}.", pins=", ".join(silent))
                if silent
                else tr("Edges were lost. Stop other programs.")
            )
    return _conclude(rows)


def _conclude(rows: Sequence[Sequence[int]]) -> SelfTest | str:
    spread_ms = max(max(row) - min(row) for row in rows) / MS
    typical_ns = [median(row[pin] - min(row) for row in rows) for pin in range(len(rows[0]))]
    dead_heat_ms = max(NARROWEST_MS, round_up(SPARE * spread_ms + FILTER_SKEW_MS, 2))
    if dead_heat_ms > MOST_DEAD_HEAT_MS:
        return tr(
            "Stamps lay {spread_ms} ms apart, which is a fault. Check the jumpers, and keep off the buttons.",
            spread_ms=f"{spread_ms:.0f}",
        )
    return SelfTest(round(spread_ms, 4), round((max(typical_ns) - min(typical_ns)) / MS, 4), dead_heat_ms)
