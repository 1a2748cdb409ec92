"""`ratscrew stats`: the leaderboard, or one person's times over the weeks."""

from typing import TYPE_CHECKING

import click

from ratscrew.cli.common import console, json_option, pasteable, print_json
from ratscrew.errors import RatscrewError, quoted

if TYPE_CHECKING:
    from ratscrew.records.model import ReactionHistory, Standing

BAR_COLUMNS = 36


@click.command("stats")
@click.argument("name", nargs=-1, metavar="[NAME]")
@json_option
def command(name: tuple[str, ...], as_json: bool) -> None:
    """Show the leaderboard, or chart NAME's reaction times by week."""
    from ratscrew.data_folder import home
    from ratscrew.records.reading import read_name, read_reaction_history, read_standings

    if name:
        known = read_name(home(), " ".join(name))
        history = read_reaction_history(home(), known)
        if not history.weeks:
            raise RatscrewError(f"there are no times for {quoted(known)}", "Finish a match or a drill first.")
        (_print_weeks_as_json if as_json else _print_chart)(known, history)
        return
    matches, standings = read_standings(home())
    if as_json:
        print_json({"matches": matches, "players": list(map(_as_values, standings))})
    elif standings:
        _print_table(standings)
    elif matches:
        click.echo("Nobody is on the leaderboard yet. It counts finished matches, for players who gave a name.")
    else:
        click.echo(f"No match has been kept yet. Play one, or run: {pasteable('demo', '--record')}")


def _as_values(standing: "Standing") -> dict[str, object]:
    return {
        "name": standing.name,
        "cpu": standing.cpu or None,
        "head_start": standing.head_start,
        "matches": standing.matches,
        "wins": standing.wins,
        "best_ms": standing.best_ms,
        "typical_ms": standing.typical_ms,
        "slaps_won": standing.slaps_won,
        "false_slaps": standing.false_slaps,
    }


def _print_table(standings: "list[Standing]") -> None:
    from rich.table import Column, Table

    headings = ("Wins", "Matches", "Best\nms", "Typical\nms", "Slaps\nwon", "False\nslaps")
    numbers = (Column(heading, justify="right", no_wrap=True) for heading in headings)
    table = Table(Column("Player", overflow="fold"), Column(overflow="fold"), *numbers, box=None, pad_edge=False)
    for each in standings:
        marks = ", ".join(["CPU"] * bool(each.cpu) + ["head start"] * each.head_start)
        figures = each.wins, each.matches, each.best_ms, each.typical_ms, each.slaps_won, each.false_slaps
        table.add_row(each.name, marks, *("-" if figure is None else str(figure) for figure in figures))
    console().print(table)


def _print_weeks_as_json(name: str, history: "ReactionHistory") -> None:
    weeks = [
        {"monday": week.monday.isoformat(), "slaps": week.slaps, "best_ms": week.best_ms, "typical_ms": week.typical_ms}
        for week in history.weeks
    ]
    print_json({"name": name, "best_ms": history.best_ms, "weeks": weeks})


def _print_chart(name: str, history: "ReactionHistory") -> None:
    from rich.table import Column, Table

    from ratscrew.practice.own_best import trend

    numbers = (Column(heading, justify="right", no_wrap=True) for heading in ("Slaps", "Best\nms", "Typical\nms"))
    table = Table(Column("Week of", no_wrap=True), *numbers, Column(overflow="crop"), box=None, pad_edge=False)
    slowest_ms = max((week.typical_ms for week in history.weeks), default=1)
    block = "#" if console().options.ascii_only else "▇"
    for week in history.weeks:
        bar = block * round(BAR_COLUMNS * week.typical_ms / slowest_ms)
        table.add_row(week.monday.isoformat(), str(week.slaps), str(week.best_ms), str(week.typical_ms), bar)
    console().print(table)
    click.echo(". ".join(filter(None, [f"{name}'s best is {history.best_ms} ms", trend(history.weeks)])) + ".")
