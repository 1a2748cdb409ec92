"""Calibration in a terminal: the prompts as text, and the answers typed."""

import math
import sys
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

import click

from ratscrew.calibration import verdict
from ratscrew.calibration.procedure import Procedure
from ratscrew.calibration.prompts import STEPS, Prompt, Scope
from ratscrew.calibration.result import Calibration, Delays
from ratscrew.cli.common import console
from ratscrew.clock import MS
from ratscrew.errors import RatscrewError
from ratscrew.inputs.input_group import InputGroup
from ratscrew.inputs.signals import START

TRACE_COLUMNS = 60


class TypedLines:
    """Lines from the keyboard, read on a thread, since the buttons must be listened to meanwhile."""

    def __init__(self) -> None:
        self.lines: deque[str] = deque()
        self.ended = False

    def listen(self) -> None:
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        # Not sys.stdin itself: a thread that holds its lock would abort the interpreter on the way out.
        with suppress(OSError, ValueError, AttributeError), open(sys.stdin.fileno(), "rb", 0, closefd=False) as raw:
            while len(self.lines) < 1000 and (line := raw.readline(200)):
                self.lines.append(line.decode(errors="replace").strip())
        self.ended = True


def converse(procedure: Procedure, input_group: InputGroup, typing: TypedLines) -> None:
    """Prompts go to standard error, so that standard output holds only the result."""
    shown, trouble = Prompt(0, ""), ""
    try:
        while not procedure.finished:
            if procedure.prompt is not shown:
                _show(procedure.prompt, shown)
                shown = procedure.prompt
                input_group.light(procedure.lamps)
            input_group.clock.sleep(2 * MS)
            intake = input_group.poll()
            if intake.trouble and intake.trouble != trouble:
                _say(intake.trouble)
            trouble = intake.trouble
            started = procedure.heeds(START) and any(press.button == START for press in intake.presses)
            if shown.choices or shown.most_typed:
                _answer(procedure, typing, started)
            elif started or _typed_skip(typing, bool(shown.skip)):
                procedure.skip()
            procedure.step(intake)
    finally:
        procedure.stop()


def _typed_skip(typing: TypedLines, skippable: bool) -> bool:
    """From a keyboard, a stray line must not answer the next question. From a pipe, lines wait their turn."""
    if not typing.lines:
        return False
    skip = skippable and typing.lines[0].lower() in ("s", "skip")
    if skip or sys.stdin.isatty():
        typing.lines.popleft()
    return skip


def _answer(procedure: Procedure, typing: TypedLines, started: bool) -> None:
    prompt, ended = procedure.prompt, typing.ended
    if started and prompt.choices:
        procedure.answer(prompt.cursor)
    elif typing.lines:
        line = typing.lines.popleft().lower()
        try:
            number = float(line.removesuffix("ms").replace(",", ".")) if line else math.nan
        except ValueError:
            number = math.nan
        if prompt.choices and not line:
            procedure.answer(prompt.cursor)
        elif prompt.choices and number in range(1, len(prompt.choices) + 1):
            procedure.answer(number - 1)
        elif not prompt.choices and 0 <= number <= prompt.most_typed:
            procedure.answer(round(number, 1))
        else:
            span = f"1 to {len(prompt.choices)}" if prompt.choices else f"0 to {prompt.most_typed:g}"
            _say(f"  Type a number from {span}, then Enter.")
    elif ended:
        raise RatscrewError("there is no keyboard to answer with, so nothing was saved", "Over SSH, use `ssh -t`.")


def _show(prompt: Prompt, before: Prompt) -> None:
    if (prompt.title, prompt.lines) != (before.title, before.lines) or prompt.choices:
        _say("\n" + click.style(f"[{prompt.step}/{STEPS}] {prompt.title}" if prompt.step else prompt.title, bold=True))
        for line in prompt.lines:
            _say(click.wrap_text(line, 100, "  ", "  "))
        if isinstance(prompt.shows, Delays):
            _print_delays(prompt.shows, stderr=True)
        for number, choice in enumerate(prompt.choices, 1):
            _say(f"  {number}. {choice}{'  (Enter, or the start button)' if number == prompt.cursor + 1 else ''}")
        if prompt.skip and (prompt.skip, prompt.step) != (before.skip, before.step):
            _say(f"  To {prompt.skip}, type s and Enter. Ctrl-C stops, and keeps the old calibration.")
    if isinstance(prompt.shows, Scope) and prompt.shows != before.shows:
        _say(f"  {_trace(prompt.shows)}  {prompt.status}")
    elif prompt.status and prompt.status != before.status:
        _say(f"  {prompt.status}")


def _trace(scope: Scope) -> str:
    """The latest press across the debounce time: high is open, low is closed, and a bar is an edge."""
    sweep = scope.sweeps[-1]
    span_ms = max(scope.debounce_ms, sweep[-1][0])
    columns = ["_"] * (TRACE_COLUMNS + 1)
    places = [round(at_ms / span_ms * TRACE_COLUMNS) for at_ms, _ in sweep]
    for place, (_, closed) in zip(places, sweep, strict=True):
        columns[place:] = ("_" if closed else "-") * (len(columns) - place)
    for place in places:
        columns[place] = "|"
    return f"--{''.join(columns)} {span_ms:.0f} ms"


def print_calibration(calibration: Calibration) -> None:
    click.echo(verdict.headline(calibration))
    for line in (*verdict.findings(calibration), verdict.settings(calibration)):
        click.echo(click.wrap_text(line, 100))
    if calibration.delays:
        _print_delays(calibration.delays)
    rows = [
        (
            str(row.button),
            f"{row.closing_ms:.1f} / {row.opening_ms:.1f}",
            f"{row.debounce_closing_ms:g} / {row.debounce_opening_ms:g}",
        )
        for row in calibration.buttons
    ]
    if rows:
        _print_table(("Button", "Bounce, ms: closing / opening", "Debounce, ms"), rows)


def _print_delays(delays: Delays, stderr: bool = False) -> None:
    rows = [
        (
            f"seat {row.seat}",
            f"{row.delay_ms:.2f}",
            f"{row.low_ms:.2f} to {row.high_ms:.2f}",
            f"{row.correction_ms:.2f}" if row.correction_ms else "none",
        )
        for row in delays.seats
    ]
    _print_table(("Seat", "Delay, ms", "95% interval", "Correction, ms"), rows, stderr)
    counts = f"{delays.strikes} strikes, {delays.fumbles} thrown out as fumbles."
    click.echo(f"  {counts} One strike scatters by {delays.jitter_ms:.2f} ms, favouring nobody.", err=stderr)


def _print_table(columns: tuple[str, ...], rows: Sequence[Sequence[str]], stderr: bool = False) -> None:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD)
    for number, column in enumerate(columns):
        table.add_column(column, justify="right" if number else "left")
    for row in rows:
        table.add_row(*row)
    console(stderr).print(table)


def _say(text: str) -> None:
    click.echo(text, err=True)
