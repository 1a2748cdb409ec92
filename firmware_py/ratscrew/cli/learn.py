"""`ratscrew buttons --learn`, on the screen or, for the Pi's pins over SSH, in the terminal."""

import os
from contextlib import suppress

import click

from ratscrew.box.app import NoScreenError, open_app
from ratscrew.box.input_choice import InputChoice
from ratscrew.box.mode import Exit
from ratscrew.box.service.learn_buttons import LearnMode
from ratscrew.cli.common import pasteable
from ratscrew.cli.terminal_screen import run_in_terminal
from ratscrew.clock import RealClock
from ratscrew.data_folder import home
from ratscrew.errors import RatscrewError


def learn_buttons(choice: InputChoice) -> None:
    pins, mode = choice.kind == "gpio", None
    if not (pins and "SSH_CONNECTION" in os.environ):
        with suppress(NoScreenError), open_app(choice, record=False) as app:
            mode = LearnMode(app.box.controls, Exit, choice.pin_map() if pins else None)
            app.run(mode)
    if mode is None and not pins:
        raise RatscrewError("keys and USB buttons need a window, and there is no screen", "Run this on a desktop.")
    if mode is None:
        mode = run_in_terminal(choice, RealClock(), lambda controls: LearnMode(controls, Exit, choice.pin_map()))
    if mode.saved:
        click.echo(f"Saved in {home()}\nTo even out the buttons' delays, run `{pasteable('calibrate')}`.")
    else:
        click.echo("Nothing was changed.")
