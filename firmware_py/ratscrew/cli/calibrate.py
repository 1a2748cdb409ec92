"""`ratscrew calibrate`: measure the buttons and the screen, or show or reset what was measured."""

import math
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ratscrew.cli.common import input_options, json_option, pasteable, print_json
from ratscrew.errors import RatscrewError, quoted

if TYPE_CHECKING:
    from ratscrew.box.input_choice import InputChoice
    from ratscrew.calibration.faults import Fault
    from ratscrew.calibration.prompts import Step
    from ratscrew.calibration.result import Calibration
    from ratscrew.storage.calibration import SavedCalibration

MOST_HIDDEN_MS = 20


@click.command(short_help="Measure and correct the buttons' timing.")
@input_options
@click.option("--thorough", is_flag=True, help="Take about 200 strikes, not 60, for narrower margins.")
@click.option(
    "--step", type=click.Choice(["buttons", "seats", "screen", "self-test"], False), help="Run one step alone."
)
@click.option("--terminal", is_flag=True, help="Use this terminal, not the screen (the default over SSH).")
@click.option(
    "--simulate",
    is_flag=False,
    flag_value="",
    metavar="[MS,MS,...]",
    help="Run unattended on simulated buttons with these hidden delays, such as 0,1.5,4. Saves nothing.",
)
@click.option("--show", is_flag=True, help="Print the saved calibration.")
@click.option("--reset", is_flag=True, help="Stop using the saved calibration.")
@json_option
def command(
    mock: bool,
    gpio: bool,
    serial: str | None,
    pins: Path | None,
    thorough: bool,
    step: str | None,
    terminal: bool,
    simulate: str | None,
    show: bool,
    reset: bool,
    as_json: bool,
) -> None:
    """Measure the buttons' timing, correct it, and say how fair the box is.

    On a laptop: time USB buttons, watch it done on simulated buttons, test the keyboard, or change the keys.
    """
    from ratscrew.box.input_choice import InputChoice
    from ratscrew.calibration.prompts import Step

    only = Step(step) if step else None
    choice = InputChoice(mock, gpio, serial, pins)
    kind = choice.kind
    if show + reset + (simulate is not None) > 1:
        raise RatscrewError("--simulate, --show and --reset do different things", "Give only one of them.")
    if simulate is not None:
        if gpio or serial is not None or pins:
            raise RatscrewError("--simulate makes up its own buttons", "Leave out --gpio, --serial and --pins.")
        _simulate(simulate, thorough, only, as_json)
    elif show:
        _show(_saved(choice), as_json)
    elif reset:
        _reset(_saved(choice), as_json)
    elif (
        terminal
        or as_json
        or (kind != "mock" and "SSH_CONNECTION" in os.environ)
        or not _on_screen(choice, thorough, only)
    ):
        if kind == "mock":
            click.echo(
                "There are no arcade buttons here, so this is a simulation. For keys and USB buttons, "
                f"run `{pasteable('calibrate')}` where there is a screen.\n",
                err=True,
            )
            _simulate("", thorough, only, as_json)
        else:
            _in_terminal(choice, thorough, only, as_json)


def _simulate(typed: str, thorough: bool, only: "Step | None", as_json: bool) -> None:
    from ratscrew.calibration.simulation import simulate
    from ratscrew.calibration.switch_model import EXAMPLE, TrueDelays
    from ratscrew.cli.calibrate_text import print_calibration

    hidden = TrueDelays(_hidden_delays(typed)) if typed else EXAMPLE
    procedure = simulate(hidden, thorough, only=only)
    assert procedure.result is not None
    if as_json:
        print_json(_as_json(procedure.result, False, procedure.faults))
    else:
        print_calibration(procedure.result)
        click.echo(f"{hidden.described} Nothing was saved.")


def _hidden_delays(typed: str) -> tuple[float, ...]:
    from ratscrew.devices.pin_map import WIRED_SEATS

    words = re.findall(r"[^,;\s\[\]]+", typed[:1000].lower().replace("ms", " "))
    if not 2 <= len(words) <= WIRED_SEATS:
        raise RatscrewError(
            f"--simulate takes one delay for each of 2 to {WIRED_SEATS} seats, such as --simulate 0,1.5,4."
        )
    delays = []
    for word in words:
        try:
            delays.append(float(word))
        except ValueError:
            delays.append(math.nan)
        if not 0 <= delays[-1] <= MOST_HIDDEN_MS:
            raise RatscrewError(
                f"--simulate: {quoted(word)} is no delay", f"Give a number from 0 to {MOST_HIDDEN_MS} ms."
            )
    return tuple(delays)


def _saved(choice: "InputChoice") -> "SavedCalibration":
    """Found without opening the pins, which the running game may have."""
    from ratscrew.calibration.button_set import USB
    from ratscrew.devices.board.board import WIRING
    from ratscrew.inputs.signals import PIN_TIMING
    from ratscrew.storage.calibration import find

    usb = find(USB)
    if choice.mock:
        return usb
    board = find("board", WIRING)
    if choice.serial is not None:
        return board
    pins = find(PIN_TIMING.name, choice.pin_map().wiring)
    return next((saved for saved in (pins, board, usb) if saved.state != "none" and choice.kind == "mock"), pins)


def _show(saved: "SavedCalibration", as_json: bool) -> None:
    from ratscrew.cli.calibrate_text import print_calibration

    if as_json:
        print_json(_as_json(saved.usable, saved.usable is not None) | {"notice": saved.notice})
    elif saved.usable:
        click.echo(f"{saved.path}, saved {saved.usable.saved}\n")
        print_calibration(saved.usable)
    elif saved.notice:
        click.echo(f"{saved.path}: {saved.notice}")
    else:
        click.echo(f"Nothing is calibrated, so no delay is corrected. Run `{pasteable('calibrate')}`.")


def _reset(saved: "SavedCalibration", as_json: bool) -> None:
    from ratscrew.storage.calibration import reset

    aside = None if saved.state == "none" else reset(saved)
    if as_json:
        print_json({"set_aside": aside and str(aside)})
    elif aside:
        click.echo(f"From its next start the game corrects nothing. The old calibration is kept as {aside}")
    else:
        click.echo("Nothing is calibrated, so there is nothing to reset.")


def _on_screen(choice: "InputChoice", thorough: bool, only: "Step | None") -> bool:
    """False if there is no screen."""
    from ratscrew.box.app import NoScreenError, open_app
    from ratscrew.box.mode import Exit, Mode
    from ratscrew.box.service.calibrate import CalibrateMode, SimulatedCalibrateMode
    from ratscrew.box.service.calibration_menu import calibrate, main_buttons, open_calibration

    try:
        with open_app(choice, record=False) as app:
            controls = app.box.controls
            if (buttons := main_buttons(controls)).wiring and (only or controls.devices.wired):
                mode: Mode = calibrate(controls, buttons, Exit, thorough, only)
            elif only:
                mode = SimulatedCalibrateMode(controls.devices.input_group, Exit, thorough, only)
            else:
                mode = open_calibration(controls, Exit, thorough)
            app.run(mode)
    except NoScreenError:
        return False
    if isinstance(mode, CalibrateMode):
        click.echo(
            "Saved. See it with `ratscrew calibrate --show`." if mode.procedure.saved else "Nothing was changed."
        )
    return True


def _in_terminal(choice: "InputChoice", thorough: bool, only: "Step | None", as_json: bool) -> None:
    from ratscrew.box.mode import Exit
    from ratscrew.box.service.calibration_menu import calibrate, main_buttons
    from ratscrew.cli.calibrate_text import print_calibration
    from ratscrew.cli.terminal_screen import run_in_terminal
    from ratscrew.clock import RealClock
    from ratscrew.storage.calibration import check_replaceable

    check_replaceable(saved := _saved(choice))
    procedure = run_in_terminal(
        choice,
        RealClock(),
        lambda controls: calibrate(controls, main_buttons(controls), Exit, thorough, only, on_screen=False),
    ).procedure
    if as_json:
        print_json(_as_json(procedure.result, procedure.saved, procedure.faults))
    elif procedure.saved and procedure.result:
        print_calibration(procedure.result)
        click.echo(f"Saved as {saved.path}")
    else:
        click.echo("Nothing was changed.")


def _as_json(found: "Calibration | None", saved: bool, faults: "Sequence[Fault]" = ()) -> dict[str, object]:
    """The same keys whatever was measured; those of a step that was left out are null."""
    import msgspec

    from ratscrew.calibration.verdict import fair_to_ms, headline

    delays = found.delays if found else None
    fair = fair_to_ms(found) if found else None
    return {
        "seats": delays and [row.seat for row in delays.seats],
        "delay_ms": delays and [row.delay_ms for row in delays.seats],
        "interval_ms": delays and [[row.low_ms, row.high_ms] for row in delays.seats],
        "correction_ms": delays and [row.correction_ms for row in delays.seats],
        "strikes": delays and delays.strikes,
        "fair_before_ms": fair and fair[0],
        "fair_after_ms": fair and fair[1],
        "verdict": found and headline(found),
        "buttons": msgspec.to_builtins(found.buttons) if found else [],
        "faults": [{"role": fault.button.role, "seat": fault.button.seat, "fault": fault.kind} for fault in faults],
        "screen_lag_ms": found and found.screen and found.screen.lag_ms,
        "dead_heat_ms": found and found.self_test and found.self_test.dead_heat_ms,
        "devices": msgspec.to_builtins(found.devices) if found and found.devices else [],
        "saved": saved,
    }
