"""`ratscrew buttons --learn`, on the screen or, for the Pi's pins over SSH, in the terminal."""

import os
from contextlib import closing, suppress

import click

from ratscrew.box.app import NoScreenError, open_app
from ratscrew.box.headless import HeadlessScreen, SilentSpeaker
from ratscrew.box.input_choice import InputChoice, open_buttons
from ratscrew.box.loop import Loop
from ratscrew.box.mode import Exit
from ratscrew.box.service.learn_buttons import LearnMode
from ratscrew.box.shared_state import Box
from ratscrew.cli.common import pasteable
from ratscrew.clock import RealClock
from ratscrew.data_folder import home
from ratscrew.errors import RatscrewError
from ratscrew_display.scene import Frame, Guide, Wiring


class TerminalScreen(HeadlessScreen):
    """Prints each new step."""

    def show(self, frame: Frame) -> int | None:
        if (shown_ns := super().show(frame)) is not None and isinstance(guide := frame.scene, Guide):
            lines = [click.style(guide.title, bold=True), *guide.lines]
            if guide.choices and isinstance(wiring := guide.picture, Wiring):
                lines.append(f"Start: {wiring.start}")
                lines += [f"Seat {n}: {' / '.join(c or 'none' for c in row)}" for n, row in enumerate(wiring.seats, 1)]
            lines += [f"{'>' if row == guide.cursor else ' '} {words}" for row, words in enumerate(guide.choices)]
            lines.append("   ".join([*(f"{hint.button}: {hint.action}" for hint in frame.legend), "Ctrl-C: Stop"]))
            click.echo("\n" + "\n  ".join(lines), err=True)
        return shown_ns


def learn_buttons(choice: InputChoice) -> None:
    pins, mode = choice.kind == "gpio", None
    if not (pins and "SSH_CONNECTION" in os.environ):
        with suppress(NoScreenError), open_app(choice, record=False) as app:
            mode = LearnMode(app.box.controls, Exit, choice.pin_map() if pins else None)
            app.run(mode)
    if mode is None and not pins:
        raise RatscrewError("keys and USB buttons need a window, and there is no screen", "Run this on a desktop.")
    if mode is None:
        clock = RealClock()
        with closing(Box(clock, open_buttons(choice, clock), SilentSpeaker(), None)) as box:
            mode = LearnMode(box.controls, Exit, choice.pin_map())
            Loop(box, TerminalScreen(clock), mode).run()
    if mode.saved:
        click.echo(f"Saved in {home()}\nTo even out the buttons' delays, run `{pasteable('calibrate')}`.")
    else:
        click.echo("Nothing was changed.")
