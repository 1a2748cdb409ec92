"""Runs one of the box's guided screens in a terminal, as over SSH. It is still worked from the box's buttons."""

from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

import click

from ratscrew.box.controls import Controls
from ratscrew.box.headless import HeadlessScreen, SilentSpeaker
from ratscrew.box.input_choice import InputChoice, open_buttons
from ratscrew.box.loop import Loop
from ratscrew.box.mode import Mode
from ratscrew.box.shared_state import Box
from ratscrew.clock import Clock
from ratscrew_display.scene import Frame, Guide, Wiring

_Mode = TypeVar("_Mode", bound=Mode)


class TerminalScreen(HeadlessScreen):
    """Prints each new step, and then only its lines that change. Standard output is left for the result."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self._printed: list[str] = []

    def show(self, frame: Frame) -> int | None:
        if (shown_ns := super().show(frame)) is not None and isinstance(guide := frame.scene, Guide):
            lines = _lines(guide, frame)
            if guide.choices or lines[:1] != self._printed[:1]:
                click.echo("\n" + "\n  ".join(lines), err=True)
            elif changed := [f"  {line}" for line in lines if line not in self._printed]:
                click.echo("\n".join(changed), err=True)
            self._printed = lines
        return shown_ns


def _lines(guide: Guide, frame: Frame) -> list[str]:
    lines = [click.style(guide.title, bold=True), *guide.lines]
    if guide.choices and isinstance(wiring := guide.picture, Wiring):
        lines.append(f"Start: {wiring.start}")
        lines += [f"Seat {n}: {' / '.join(c or 'none' for c in row)}" for n, row in enumerate(wiring.seats, 1)]
    lines += [f"{'>' if row == guide.cursor else ' '} {words}" for row, words in enumerate(guide.choices)]
    if frame.notice:
        lines.append(frame.notice)
    return [*lines, "   ".join([*(f"{hint.button}: {hint.action}" for hint in frame.legend), "Ctrl-C: Stop"])]


def run_in_terminal(choice: InputChoice, clock: Clock, begin: Callable[[Controls], _Mode]) -> _Mode:
    """Opens the buttons, runs the mode that `begin` gives until it ends, and returns that mode."""
    with closing(Box(clock, open_buttons(choice, clock), SilentSpeaker(), None)) as box:
        mode = begin(box.controls)
        Loop(box, TerminalScreen(clock), mode).run()
    return mode
