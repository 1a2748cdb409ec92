"""`ratscrew board`: put the firmware on a Pico, and check it."""

from contextlib import closing

import click

from ratscrew.cli.common import json_option, pasteable, print_json
from ratscrew.clock import MS, SECOND, RealClock
from ratscrew.errors import RatscrewError

LISTEN_NS = SECOND


@click.command("board")
@click.option(
    "--serial", "port", is_flag=False, flag_value="", metavar="[PORT]", help="The Pico's port, if it is not found."
)
@click.option("--check", is_flag=True, help="Only check the board; copy nothing.")
@json_option
def command(port: str | None, check: bool, as_json: bool) -> None:
    """Put the timing firmware on a Pico, and check it.

    The Pico needs MicroPython 1.24 or later. A main.py of your own on it is kept under another name.
    """
    from ratscrew.devices.board import open_board
    from ratscrew.devices.board.install import install, open_after_restart

    clock = RealClock()
    if check:
        board = open_board(port or None, clock)
    else:
        installed = install(port or None, clock)
        click.echo(f"Copied the firmware to the Pico on {installed.port}.", err=as_json)
        if installed.kept:
            click.echo(f"The main.py that was on it is now {installed.kept}.", err=as_json)
        board = open_after_restart(port or None, clock)

    closed: dict[str, bool] = {}
    gaps = 0
    with closing(board):
        until_ns = clock.now_ns() + LISTEN_NS
        while clock.now_ns() < until_ns:
            report = board.poll()
            if report.trouble:
                raise RatscrewError(report.trouble)
            closed.update((str(edge.button), edge.closed) for edge in report.edges)
            gaps += len(report.gaps)
            clock.sleep(MS)
    held = [button for button, is_closed in closed.items() if is_closed]
    error_ms = board.timing.clock_error_ns / MS

    if as_json:
        print_json({"port": board.port, "clock_error_ms": error_ms, "gaps": gaps, "closed": held})
        return
    click.echo(f"The timing board on {board.port} answers, and its clock is within {error_ms:.2f} ms of ours.")
    if gaps:
        click.echo(f"Samples were lost ({gaps} gap{'s' * (gaps > 1)} in a second). Check the wiring and the USB cable.")
    if held:
        click.echo(f"Closed now: {', '.join(held)}. A button that nobody holds may be wired to its NC contact.")
    click.echo(f"To play: {pasteable('play', '--serial', *([port] if port else []))}")
