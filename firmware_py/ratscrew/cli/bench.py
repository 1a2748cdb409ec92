"""`ratscrew bench`: the published figures, measured on this machine."""

from typing import Any

import click

from ratscrew.cli.common import console, json_option, print_json

_METHODS = {
    "once_a_frame": "reading pins once a frame",
    "settled_edge": "a settled-edge debounce (10 ms)",
    "first_callback": "first callback wins",
}


@click.command("bench", short_help="Measure fairness and speed on this machine.")
@click.option("--window", is_flag=True, help="Draw on the real screen, not on SDL's dummy one.")
@json_option
def command(window: bool, as_json: bool) -> None:
    """Measure fairness and speed on this machine, in about a minute. It needs no screen or hardware."""
    from rich.progress import track

    from ratscrew.bench.suite import missed, stages

    results: dict[str, Any] = {}
    errors = console(stderr=True)
    quiet = not errors.is_terminal
    for stage in track(
        stages(window).values(), "Measuring", auto_refresh=False, console=errors, transient=True, disable=quiet
    ):
        results |= {key: round(value, 3) if isinstance(value, float) else value for key, value in stage().items()}
    results["missed"] = missed(results)
    if as_json:
        print_json(results)
    else:
        print_report(results)


def print_report(results: dict[str, Any]) -> None:
    from rich.table import Column, Table

    from ratscrew.bench.suite import AT_LEAST, AT_MOST

    table = Table("Figure", Column("Here", justify="right"), Column("Target", justify="right"), "", box=None)
    targets = {key: f"at most {most:,}" for key, most in AT_MOST.items()}
    targets |= {key: f"at least {least:,}" for key, least in AT_LEAST.items()}
    for key, target in targets.items():
        value = results[key]
        shown = "not measured" if value is None else f"{value:,.2f}" if isinstance(value, float) else f"{value:,}"
        table.add_row(key, shown, target, "" if value is None else "MISSED" if key in results["missed"] else "met")
    console().print(table)
    spikes, jolts = results["near_spikes"], results["jolts"]
    click.echo(
        f"\nWrong winners in {results['races']:,} races, of which {spikes['races']:,} have a spike just before a press "
        f"and {jolts['races']:,} a jolt:\n{results['wrong_winners']:8,}  Ratscrew "
        f"({spikes['wrong_winners']:,} from such a spike, and {jolts['wrong_winners']:,} from a jolt)"
    )
    for method, wrong in results["usual_methods"].items():
        click.echo(
            f"{wrong['wrong_winners']:8,}  {_METHODS[method]} ({wrong['without_spikes']:,} with no spike or jolt)"
        )
