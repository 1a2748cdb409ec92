"""`ratscrew doctor`: what is wrong with this machine, and how to mend it."""

import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ratscrew import __version__
from ratscrew.cli.common import console, input_options, json_option, print_json
from ratscrew.errors import RatscrewError

if TYPE_CHECKING:
    from ratscrew.setup.findings import Finding
    from ratscrew.setup.machine import CommandResult

PROBE_LIMIT_S = 30
_COLOURS = {"ok": "green", "warn": "bold yellow", "fail": "bold red", "skip": "dim"}


@click.command("doctor")
@input_options
@json_option
def command(mock: bool, gpio: bool, serial: str | None, pins: Path | None, as_json: bool) -> None:
    """Say what is wrong with this machine, and how to mend it.

    It changes nothing. Keep your hands off the buttons while it runs. The exit status is 1 if a check fails.
    """
    from ratscrew.box.input_choice import InputChoice, open_buttons
    from ratscrew.clock import RealClock
    from ratscrew.data_folder import home
    from ratscrew.setup import doctor
    from ratscrew.setup.findings import CheckContext
    from ratscrew.setup.machine import Machine
    from ratscrew.setup.service_settings import read_unit
    from ratscrew.systemd import under_service

    if under_service() and (buttons := read_unit(Machine()).buttons).serial:  # the service menu is asking
        serial = buttons.port
    choice, clock = InputChoice(mock, gpio, serial, pins), RealClock()
    context = CheckContext(
        Machine(),
        clock,
        choice.kind,
        choice.pin_map,
        partial(open_buttons, choice, clock),
        try_video=partial(run_probe, "from ratscrew.cli.doctor import open_window; open_window()"),
        try_sound=lambda card: run_probe(f"from ratscrew.cli.doctor import open_speaker; open_speaker({card!r})"),
        find_pads=find_pads,
    )
    findings = dict(doctor.run_checks(context))
    failed = any(finding.status == "fail" for finding in findings.values())
    if as_json:
        checks = {name: finding._asdict() for name, finding in findings.items()}
        print_json({**doctor.facts(context), "ok": not failed, "checks": checks})
    else:
        click.echo(f"Ratscrew {__version__}{f' on {model}' if (model := context.machine.model) else ''}")
        click.echo(f"Data folder: {home()}\n")
        _print(findings)
    if failed:
        raise click.exceptions.Exit(1)


def _print(findings: "dict[str, Finding]") -> None:
    from rich.text import Text

    out = console()
    for name, (status, detail, mend) in findings.items():
        line = Text.assemble((f"{status:5}", _COLOURS[status]), f"{name.replace('_', ' '):16}", detail)
        if mend:
            line.append(f"\n{'':21}{mend}", "cyan")
        out.print(line, soft_wrap=True)  # a command that is cut across lines cannot be pasted
    statuses = [finding.status for finding in findings.values()]
    failures, warnings = statuses.count("fail"), statuses.count("warn")
    click.echo(f"\n{failures} to mend, {warnings} to look at." if failures or warnings else "\nNothing to mend.")


def run_probe(code: str) -> "CommandResult":
    """Run a probe in a process of its own, since a broken driver may crash or hang. Its last line is its answer."""
    from ratscrew.setup.machine import CommandResult

    try:
        done = subprocess.run(
            [sys.executable, "-P", "-c", code], stdin=subprocess.DEVNULL, capture_output=True, timeout=PROBE_LIMIT_S
        )
    except subprocess.TimeoutExpired:
        return CommandResult(False, "the driver did not answer")
    if done.returncode not in (0, 1):
        return CommandResult(False, f"the driver crashed (status {done.returncode})")
    said = (done.stderr if done.returncode else done.stdout).decode(errors="replace")
    return CommandResult(done.returncode == 0, said.strip().rpartition("\n")[2])


def find_pads() -> list[tuple[str, str]]:
    result = run_probe("from ratscrew.cli.doctor import print_pads; print_pads()")
    if not result.ok:
        raise RatscrewError(f"gamepads could not be listed ({result.output})", "Unplug them one by one, and try again.")
    return [(name, path) for name, path in json.loads(result.output)]


def print_pads() -> None:
    from ratscrew_display.window.pads import plugged_pads

    click.echo(json.dumps(plugged_pads()))


def open_window() -> None:
    from ratscrew.clock import RealClock
    from ratscrew_display.window.window import NoScreen, Window

    try:
        window = Window(RealClock().now_ns, (800, 480))
    except NoScreen as error:
        sys.exit(str(error))
    window.close()
    click.echo(window.driver)


def open_speaker(card: str) -> None:
    from ratscrew_display.sound.speaker import Speaker

    if card:
        os.environ["ALSA_CARD"] = card
    speaker = Speaker()
    if not speaker.available:
        sys.exit("no audio device opens")
    speaker.close()
