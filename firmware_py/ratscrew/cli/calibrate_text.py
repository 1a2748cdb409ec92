"""A calibration's result, printed as text and tables."""

from collections.abc import Sequence

import click

from ratscrew.calibration import verdict
from ratscrew.calibration.result import Calibration, Delays
from ratscrew.cli.common import console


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


def _print_delays(delays: Delays) -> None:
    rows = [
        (
            f"seat {row.seat}",
            f"{row.delay_ms:.2f}",
            f"{row.low_ms:.2f} to {row.high_ms:.2f}",
            f"{row.correction_ms:.2f}" if row.correction_ms else "none",
        )
        for row in delays.seats
    ]
    _print_table(("Seat", "Delay, ms", "95% interval", "Correction, ms"), rows)
    counts = f"{delays.strikes} strikes, {delays.fumbles} thrown out as fumbles."
    click.echo(f"  {counts} One strike scatters by {delays.jitter_ms:.2f} ms, favouring nobody.")


def _print_table(columns: tuple[str, ...], rows: Sequence[Sequence[str]]) -> None:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD)
    for number, column in enumerate(columns):
        table.add_column(column, justify="right" if number else "left")
    for row in rows:
        table.add_row(*row)
    console().print(table)
