"""Step 3: how long after a frame is sent the screen shows it."""

from statistics import median

from ratscrew.calibration.prompts import Flash, Prompt, Prompter, Waiting
from ratscrew.calibration.result import MOST_LAG_MS, ScreenLag
from ratscrew.calibration.stats import densest
from ratscrew.clock import MS, SECOND

TITLE = "Screen lag"
TYPICAL_MS = {"Monitor or small panel": 15, "TV in game mode": 25, "Projector": 45, "TV in its usual mode": 70}
FLASHES = 9
AGREE_MS = 20  # a little over one frame
_SETTLE_NS = (MOST_LAG_MS + 100) * MS
_MEASURE, _TYPICAL, _NUMBER = "Measure with the light sensor", "Choose a typical screen", "Give a number"


def find_screen_lag(prompter: Prompter, has_sensor: bool, old: ScreenLag | None) -> Waiting[ScreenLag | None]:
    lines = ["A card is seen a little after it is sent. The box allows for that in judging what a slap was meant for."]
    if has_sensor:
        where = "Calibrate on the box's own screen to measure it with the light sensor."
        lines.append("If you have the light sensor, hold it flat against the square." if prompter.on_screen else where)
    sensing = has_sensor and prompter.on_screen
    choices = (*([_MEASURE] if sensing else []), _TYPICAL, _NUMBER, f"Keep {old.lag_ms if old else 0:g} ms")
    prompt = Prompt(3, TITLE, tuple(lines), choices=choices, shows=Flash(False) if sensing else None)
    while (choice := choices[(yield from prompter.ask(prompt))]) == _MEASURE:
        if isinstance(found := (yield from _measure(prompter)), ScreenLag):
            return found
        prompt = Prompt(3, TITLE, (found,), choices=choices, cursor=1, shows=Flash(False), tone="warn")
    if choice == _TYPICAL:
        kinds = tuple(f"{kind}: {lag_ms} ms" for kind, lag_ms in TYPICAL_MS.items())
        index = yield from prompter.ask(Prompt(3, TITLE, ("These are rough guesses. Screens vary.",), choices=kinds))
        return ScreenLag(float(list(TYPICAL_MS.values())[index]))
    if choice == _NUMBER:
        return ScreenLag((yield from _number(prompter, old.lag_ms if old else 0.0)))
    return old


def _number(prompter: Prompter, lag_ms: float) -> Waiting[float]:
    steps_ms, cursor = (10, 1, -1, -10), 0
    choices = (*(f"{abs(step)} ms {'more' if step > 0 else 'less'}" for step in steps_ms), "Done")
    lines = ("Reviews of a screen often give it, as its input lag.",)
    while True:
        cursor = yield from prompter.ask(Prompt(3, f"{TITLE}: {lag_ms:g} ms", lines, choices=choices, cursor=cursor))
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
            return "The sensor sees light while the square is dark. Shade it, or turn its sensitivity down."
        shown_ns = yield from _show(prompter, True, count)
        yield from prompter.pause(_SETTLE_NS)
        seen_ns = next((edge.at_ns for edge in light if not edge.reread), None)
        if shown_ns is None or seen_ns is None:
            return "The sensor did not see the square change. Hold it flat on it, and check its wires and sensitivity."
        lags_ms.append((seen_ns - shown_ns) / MS)
    most = densest(lags_ms)
    if most[-1] - most[0] > AGREE_MS or median(most) > MOST_LAG_MS:
        return f"The readings ran from {min(lags_ms):.0f} to {max(lags_ms):.0f} ms. Hold the sensor still, and retry."
    return ScreenLag(round(max(0.0, median(lags_ms)), 1), measured=True)


def _show(prompter: Prompter, bright: bool, count: int) -> Waiting[int | None]:
    prompter.begin(
        Prompt(3, TITLE, ("Hold the sensor still on the square.",), shows=Flash(bright), progress=count / FLASHES)
    )
    until_ns = prompter.now_ns + 2 * SECOND
    while prompter.shown_ns is None and prompter.now_ns < until_ns:
        yield
    return prompter.shown_ns
