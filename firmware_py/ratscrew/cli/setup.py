"""`ratscrew setup`: make a Pi boot into the game."""

import os
import re
import shlex
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from ratscrew.cli.common import json_option, print_json
from ratscrew.errors import RatscrewError, quoted

if TYPE_CHECKING:
    from ratscrew.setup.machine import Size
    from ratscrew.setup.plan import SetupStep
    from ratscrew.setup.screen_mode import ScreenProblem
    from ratscrew.setup.service_settings import ButtonSource


@click.command("setup")
@click.option("--dry-run", is_flag=True, help="Show the steps, and change nothing.")
@click.option("--undo", is_flag=True, help="Remove the appliance. Records and calibration stay.")
@click.option("--pins", type=click.Path(path_type=Path), metavar="FILE", help="Give the box a pin map of your own.")
@click.option(
    "--serial", is_flag=False, flag_value="", metavar="[PORT]", help="From now on, use the USB timing board's buttons."
)
@click.option("--gpio", is_flag=True, help="From now on, use the Pi's pins, as a new box does.")
@click.option("--screen", metavar="WxH|auto", help="Fix the HDMI screen's size in cmdline.txt, or stop fixing it.")
@click.option(
    "--root",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Rehearse: write the files below this scratch folder, and leave the running system alone.",
)
@json_option
def command(
    dry_run: bool,
    undo: bool,
    pins: Path | None,
    serial: str | None,
    gpio: bool,
    screen: str | None,
    root: Path | None,
    as_json: bool,
) -> None:
    """Make a Raspberry Pi boot into the game. Run it again to upgrade."""
    from ratscrew.clock import RealClock
    from ratscrew.setup import install, screen_mode
    from ratscrew.setup.machine import Machine
    from ratscrew.setup.pip_source import PipSource
    from ratscrew.setup.plan import carry_out

    choices = install.Choices(pins, _parse_buttons(serial, gpio), _parse_screen(screen))
    if undo and choices != install.Choices():
        raise RatscrewError(
            "--undo removes the box, so it takes no --pins, --serial, --gpio or --screen", "Leave them out."
        )
    machine = Machine(root.resolve()) if root else Machine()
    obstacle = None if machine.scratch else install.obstacle(machine, undo)
    allowed = machine.scratch or _is_root()
    # A dry run shows the change that would be offered. With nobody to ask, the plan has only a note of it.
    problem = None if undo or screen else screen_mode.find_problem(machine)
    if problem and (dry_run or (allowed and not obstacle and not as_json and _agreed(problem))):
        choices = replace(choices, screen=problem.size or "auto")
    try:
        if undo:
            plan = install.plan_undo(machine)
        else:
            plan = install.plan_install(machine, PipSource(), RealClock(), _own_data(), choices)
    except OSError as error:
        raise RatscrewError(f"{error.filename}: {error.strerror}", "Run setup with sudo.") from None

    def announce(step: "SetupStep") -> None:
        if not as_json:
            click.echo(f"- {step.text}" + (" (left out of a rehearsal)" if step.live and machine.scratch else ""))

    if dry_run:
        plan.notes += [f"{problem.cause}. Setup asks before it changes {screen_mode.PATH}."] if problem else []
        plan.notes += [f"As it is, setup would stop. {obstacle}"] if obstacle else []
        for step in plan.steps:
            announce(step)
    elif plan.steps:
        if obstacle:
            raise obstacle
        if not allowed:
            options = {"--pins": pins, "--serial": serial, "--screen": screen}
            words = ["setup", *["--undo"] * undo, *["--gpio"] * gpio]
            words += [f"{name}={value}" for name, value in options.items() if value is not None]
            again = shlex.join([sys.executable, "-m", "ratscrew", *words])  # sudo's own path has no venv on it
            raise RatscrewError("setup changes the system, so it needs sudo", f"Run: sudo {again}")
        carry_out(plan, machine, announce)

    if as_json:
        print_json({"dry_run": dry_run, "steps": [step.text for step in plan.steps], "notes": plan.notes})
        return
    if not plan.steps:
        ending = "Nothing is installed, so there is nothing to undo."
    elif dry_run:
        ending = "That was a dry run: nothing was changed."
    elif machine.scratch:
        ending = f"Rehearsed in {machine.root}."
    else:
        ending = "The appliance is removed." if undo else "The box is ready. `ratscrew doctor` checks it over."
    click.echo("\n".join([ending, *plan.notes]))


def _parse_buttons(serial: str | None, gpio: bool) -> "ButtonSource | None":
    from ratscrew.setup.service_settings import PORT, ButtonSource

    if serial is None:
        return ButtonSource() if gpio else None
    if gpio:
        raise RatscrewError("--gpio and --serial each choose the buttons", "Give only one of them.")
    if serial and not re.fullmatch(PORT, serial):
        raise RatscrewError(
            f"{quoted(serial)} is not a port such as /dev/ttyACM0", "Use --serial with no port to look for the board."
        )
    return ButtonSource(True, serial)


def _parse_screen(typed: str | None) -> "Size | Literal['auto'] | None":
    from ratscrew.setup.machine import Size

    if typed is None:
        return None
    if typed.strip().lower() == "auto":
        return "auto"
    found = re.fullmatch(r"\s*(\d{3,4})\s*[xX×]\s*(\d{3,4})\s*", typed)
    if not found or not all(480 <= int(side) <= 1920 for side in found.groups()):
        mend = "Write `auto`, or WIDTHxHEIGHT such as 1024x600, each from 480 to 1920."
        raise RatscrewError(f"--screen {quoted(typed)} is not a size that the box can use", mend)
    return Size(int(found[1]), int(found[2]))


def _agreed(problem: "ScreenProblem") -> bool:
    change = f"Set it to {problem.size}" if problem.size else "Let the screen choose its size again"
    return _has_terminal() and click.confirm(f"{problem.cause}.\n{change}, in cmdline.txt?", default=True)


def _has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _own_data() -> Path:
    """The data folder of the person at the keyboard, who under sudo is not the user that we run as."""
    from ratscrew.data_folder import home

    if (person := os.environ.get("SUDO_USER")) and not os.environ.get("RATSCREW_HOME"):
        return Path(os.path.expanduser(f"~{person}"), ".local", "share", "ratscrew")  # noqa: PTH111 (never raises)
    return home()
