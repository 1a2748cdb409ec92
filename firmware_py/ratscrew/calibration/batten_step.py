"""Step 2: seat against seat, with one rigid batten across the slap buttons of two pods pushed together."""

from collections.abc import Sequence
from dataclasses import replace

from ratscrew.calibration.delay_fit import Link, conclude
from ratscrew.calibration.prompts import Prompt, Prompter, Waiting
from ratscrew.calibration.result import Delays
from ratscrew.calibration.strike_order import NextStrike, Placing, ring_of, survey
from ratscrew.clock import MS, SECOND
from ratscrew.inputs.button_names import button_label
from ratscrew.inputs.signals import Button, Role
from ratscrew.language import tr, translatable

PATIENCE_NS = 90 * SECOND
TURN_NS = 3 * SECOND // 2  # one strike too many, from the old end, must not count for the new one
APART_MS = {False: 40, True: 200}  # further apart than this is two presses and not one strike, by whether it is slow


def _inconclusive() -> Prompt:
    return Prompt(
        2,
        tr("The two rounds were too alike"),
        (
            tr("The box could not see that the slow presses were slower, so it cannot tell a delay from travel."),
            tr("Strike as hard as a real slap, and take a full second over a slow press."),
            tr("In both rounds, hold your end of the batten a hair lower than the other, the same each time."),
        ),
        choices=(tr("Measure again"), tr("Go on, changing nothing")),
        tone="warn",
    )


def compare_seats(
    prompter: Prompter, seats: Sequence[int], thorough: bool, saved: Delays | None, interval_ms: float, wanted: bool
) -> Waiting[Delays | None]:
    """The cursor starts on skipping, unless the batten is `wanted` or saved corrections may have gone stale."""
    if len(seats) < 2:
        lines = (tr("Comparing seats takes two slap buttons that work, so this step is left out."),)
        yield from prompter.ask(Prompt(2, tr("Seat against seat"), lines, choices=(tr("Go on"),), tone="warn"))
        return None
    plans = {tr("Measure thoroughly"): True} if thorough else {tr("Measure"): False, tr("Measure thoroughly"): True}
    about = (
        tr("If the slap buttons are all of one make, skip this. Even 1.6 ms between seats turns only 1 race in 200."),
        tr("If they differ, find a stiff, straight batten, 25 cm long, to strike two at once. It takes five minutes."),
    )
    choices = (*plans, tr("Keep the saved delays") if saved else tr("Skip this step"))
    corrected = saved and any(row.correction_ms for row in saved.seats)
    cursor = 0 if wanted or thorough or corrected else len(plans)
    chosen = yield from prompter.ask(Prompt(2, tr("Seat against seat"), about, choices=choices, cursor=cursor))
    if chosen == len(plans):
        return None
    while links := (yield from _strike_ring(prompter, seats, plans[choices[chosen]], interval_ms)):
        if delays := conclude(links, interval_ms, saved):
            return delays
        if (yield from prompter.ask(_inconclusive())):
            break
    return None


def _strike_ring(
    prompter: Prompter, seats: Sequence[int], thorough: bool, interval_ms: float
) -> Waiting[list[Link] | None]:
    """Every strike that the ring needs, or None if the owner gives up."""
    links, last = ring_of(seats), None
    prompter.done = set()
    for wanted in survey(links, thorough, interval_ms):
        if wanted.placing != last:
            if last and last.first != wanted.placing.first:
                prompter.done = set() if last.slow != wanted.placing.slow else prompter.done | {last.first}
            prompter.begin(_prompt(wanted, last))
            yield from prompter.pause(TURN_NS)
            last = wanted.placing
        asks = (
            translatable("Press now: {count} of {total} done")
            if last.slow
            else translatable("Strike now: {count} of {total} done")
        )
        status = tr(asks, count=len(wanted.strikes), total=wanted.of)
        prompter.prompt = replace(prompter.prompt, status=status, progress=wanted.progress)
        later_ms = yield from _strike(prompter, wanted.placing)
        if later_ms is not None:
            wanted.strikes.append(later_ms)
            continue
        # The batten itself may have hit the start button, and minutes of strikes are at stake.
        lines = (tr("The strikes so far count only if the ring is finished."),)
        if (
            yield from prompter.ask(
                Prompt(2, tr("Skip this step?"), lines, choices=(tr("Carry on"), tr("Skip this step")))
            )
        ):
            return None
        last = None
    return links


def _prompt(wanted: NextStrike, last: Placing | None) -> Prompt:
    placing = wanted.placing
    seats = {"first": placing.first, "second": placing.second, "handle": placing.handle}
    if last and last.first == placing.first:
        grip = tr("Turn the batten round, keeping your grip, so that your hand is at seat {handle}'s end.", **seats)
    else:
        grip = tr(
            "Bring the slap buttons of seats {first} and {second} side by side. "
            "Hold the batten level over both, with your hand at seat {handle}'s end.",
            **seats,
        )
    if placing.slow:
        title = tr("Slowly: seats {first} and {second}", **seats)
        how = tr("Ease it down, taking a full second, until both buttons click. Then lift it.")
    else:
        title = tr("Strike: seats {first} and {second}", **seats)
        how = tr("Bring it down flat on both, as fast as a real slap. Then lift it.")
    return Prompt(
        2, title, (grip, how), tr("Get ready"), task=placing, progress=wanted.progress, skip=tr("skip this step")
    )


def _strike(prompter: Prompter, placing: Placing) -> Waiting[float | None]:
    until_ns = prompter.now_ns + PATIENCE_NS
    while burst := (yield from prompter.burst(until_ns)):
        first_ns, second_ns = (burst.pressed_ns(Button(Role.SLAP, seat)) for seat in (placing.first, placing.second))
        if first_ns is None and second_ns is None:
            if burst.pressed:
                prompter.say(
                    tr(
                        "That was {button}. Use seats {first} and {second}.",
                        button=button_label(burst.pressed[0]),
                        first=placing.first,
                        second=placing.second,
                    )
                )
            continue
        until_ns = prompter.now_ns + PATIENCE_NS
        if first_ns is None or second_ns is None:
            prompter.say(
                tr("That missed seat {seat}. Once more.", seat=placing.first if first_ns is None else placing.second)
            )
        elif burst.lossy:
            prompter.say(tr("Some edges were lost. Once more."))
        elif abs(second_ns - first_ns) > APART_MS[placing.slow] * MS:
            prompter.say(tr("One end landed long before the other. Once more, level."))
        else:
            return (second_ns - first_ns) / MS
    return None
