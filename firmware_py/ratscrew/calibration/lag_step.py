"""Step 3: how long after a frame is sent the screen shows it."""

from statistics import median

from ratscrew.calibration.prompts import Flash, Prompt, Prompter, Waiting
from ratscrew.calibration.result import MOST_LAG_MS, ScreenLag
from ratscrew.calibration.stats import densest
from ratscrew.clock import MS, SECOND
from ratscrew.language import tr, translatable

TITLE = translatable("Screen lag")
TYPICAL_MS = {
    translatable("Monitor or small panel"): 15,
    translatable("TV in game mode"): 25,
    translatable("Projector"): 45,
    translatable("TV in its usual mode"): 70,
}
FLASHES = 9
AGREE_MS = 20  # a little over one frame
_SETTLE_NS = (MOST_LAG_MS + 100) * MS
_MEASURE, _TYPICAL = translatable("Measure with the light sensor"), translatable("Choose a typical screen")
_NUMBER, _KEEP = translatable("Give a number"), translatable("Keep {ms} ms")


def find_screen_lag(prompter: Prompter, has_sensor: bool, old: ScreenLag | None) -> Waiting[ScreenLag | None]:
    lines = [
        tr("A card is seen a little after it is sent. The box allows for that in judging what a slap was meant for.")
    ]
    if has_sensor:
        where = tr("Calibrate on the box's own screen to measure it with the light sensor.")
        lines.append(
            tr("If you have the light sensor, hold it flat against the square.") if prompter.on_screen else where
        )
    sensing = has_sensor and prompter.on_screen
    ways = (_MEASURE, _TYPICAL, _NUMBER, _KEEP) if sensing else (_TYPICAL, _NUMBER, _KEEP)
    choices = tuple(tr(way, ms=f"{old.lag_ms if old else 0:g}") for way in ways)
    prompt = Prompt(3, tr(TITLE), tuple(lines), choices=choices, shows=Flash(False) if sensing else None)
    while (choice := ways[(yield from prompter.ask(prompt))]) == _MEASURE:
        if isinstance(found := (yield from _measure(prompter)), ScreenLag):
            return found
        prompt = Prompt(3, tr(TITLE), (found,), choices=choices, cursor=1, shows=Flash(False), tone="warn")
    if choice == _TYPICAL:
        kinds = tuple(tr("{kind}: {lag_ms} ms", kind=tr(kind), lag_ms=lag_ms) for kind, lag_ms in TYPICAL_MS.items())
        index = yield from prompter.ask(
            Prompt(3, tr(TITLE), (tr("These are rough guesses. Screens vary."),), choices=kinds)
        )
        return ScreenLag(float(list(TYPICAL_MS.values())[index]))
    if choice == _NUMBER:
        return ScreenLag((yield from _number(prompter, old.lag_ms if old else 0.0)))
    return old


def _number(prompter: Prompter, lag_ms: float) -> Waiting[float]:
    steps_ms, cursor = (10, 1, -1, -10), 0
    choices = (
        *(tr("{ms} ms more", ms=step) if step > 0 else tr("{ms} ms less", ms=-step) for step in steps_ms),
        tr("Done"),
    )
    lines = (tr("Reviews of a screen often give it, as its input lag."),)
    while True:
        cursor = yield from prompter.ask(
            Prompt(
                3,
                tr("{title}: {lag_ms} ms", title=tr(TITLE), lag_ms=f"{lag_ms:g}"),
                lines,
                choices=choices,
                cursor=cursor,
            )
        )
        if cursor == len(steps_ms):
            return lag_ms
        lag_ms = float(min(max(round(lag_ms) + steps_ms[cursor], 0), MOST_LAG_MS))


def _measure(prompter: Prompter) -> Waiting[ScreenLag | str]:
    """The lag, or why it could not be measured."""
    light, lags_ms = prompter.listener.light, []
    for count in range(FLASHES):
        yield from _show(prompter, False, count)
        yield from prompter.pause(_SETTLE_NS)
        light.clear()
        yield from prompter.pause(100 * MS + count * 7 * MS)  # uneven, so that the flashes keep step with nothing
        if prompter.listener.sees_light or any(not edge.reread for edge in light):
            return tr("The sensor sees light while the square is dark. Shade it, or turn its sensitivity down.")
        shown_ns = yield from _show(prompter, True, count)
        yield from prompter.pause(_SETTLE_NS)
        seen_ns = next((edge.at_ns for edge in light if not edge.reread), None)
        if shown_ns is None or seen_ns is None:
            return tr(
                "The sensor did not see the square change. Hold it flat on it, and check its wires and sensitivity."
            )
        lags_ms.append((seen_ns - shown_ns) / MS)
    most = densest(lags_ms)
    if most[-1] - most[0] > AGREE_MS or median(most) > MOST_LAG_MS:
        return tr(
            "The readings ran from {least} to {most} ms. Hold the sensor still, and retry.",
            least=f"{min(lags_ms):.0f}",
            most=f"{max(lags_ms):.0f}",
        )
    return ScreenLag(round(max(0.0, median(lags_ms)), 1), measured=True)


def _show(prompter: Prompter, bright: bool, count: int) -> Waiting[int | None]:
    prompter.begin(
        Prompt(
            3, tr(TITLE), (tr("Hold the sensor still on the square."),), shows=Flash(bright), progress=count / FLASHES
        )
    )
    until_ns = prompter.now_ns + 2 * SECOND
    while prompter.shown_ns is None and prompter.now_ns < until_ns:
        yield
    return prompter.shown_ns
