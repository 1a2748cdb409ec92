"""`ratscrew replay`: list the matches that were kept; tell, show or export one."""

from typing import TYPE_CHECKING

import click

from ratscrew.cli.common import console, json_option, pasteable, print_json

if TYPE_CHECKING:
    from ratscrew.match.player import Player
    from ratscrew.match.setup import MatchSetup
    from ratscrew.records.excerpt import Excerpt
    from ratscrew.records.model import StoredMatch
    from ratscrew.records.queries import MatchSummary

LISTED = 20


@click.command("replay")
@click.argument("match", required=False)
@click.option("--pile", type=int, metavar="N", help="Only this pile, counting from 1.")
@click.option("--export", is_flag=True, help="Print it as a script, for `ratscrew script`.")
@click.option("--watch", is_flag=True, help="Play it back on the screen.")
@click.option("--all", "everything", is_flag=True, help=f"List every match, not the latest {LISTED}.")
@json_option
def command(match: str | None, pile: int | None, export: bool, watch: bool, everything: bool, as_json: bool) -> None:
    """List the matches that were kept, or replay one.

    MATCH is a number from the list, or `last`. With --pile, --export or --watch it may be left out, for the last.
    """
    from ratscrew.data_folder import home
    from ratscrew.errors import RatscrewError
    from ratscrew.records.excerpt import excerpt
    from ratscrew.records.reading import read_match

    if export + watch + as_json > 1:
        raise RatscrewError("--export, --watch and --json do not go together", "Choose one.")
    if watch and pile is not None:
        raise RatscrewError("--watch shows a whole match", "Leave out --pile.")
    if match is None and pile is None and not (export or watch):
        _list(None if everything else LISTED, as_json)
        return
    if everything:
        raise RatscrewError("--all is for the list of matches", "Leave it out to replay one.")
    stored = read_match(home(), _number(match or "last"))
    if watch:
        from ratscrew.box.app import watch as show

        show(stored)
    elif export:
        _export(stored, pile)
    elif as_json:
        print_json(_as_values(stored, excerpt(stored, pile), pile))
    else:
        _tell(stored, excerpt(stored, pile), pile)


def _number(typed: str) -> int | None:
    from ratscrew.errors import RatscrewError, quoted

    if typed.lower() == "last":
        return None
    if not (typed.isdecimal() and len(typed) < 18):
        raise RatscrewError(f"{quoted(typed)} is not a match", "Give its number from `ratscrew replay`, or `last`.")
    return int(typed)


def _list(count: int | None, as_json: bool) -> None:
    from rich.table import Column, Table

    from ratscrew.data_folder import home
    from ratscrew.match.player import marked
    from ratscrew.records.reading import read_headings

    found = read_headings(home(), count)
    if as_json:
        print_json({"matches": [_heading(heading, setup) for heading, setup in found]})
        return
    if not found:
        click.echo(f"No match has been kept yet. Play one, or run: {pasteable('demo', '--record')}")
        return
    columns = (Column(name, overflow="fold") for name in ("Rules", "Players", "Result"))
    table = Table(Column("Match", justify="right"), Column("Begun", no_wrap=True), *columns, box=None, pad_edge=False)
    for heading, setup in found:
        result = {"finished": f"{heading.winner} won" if heading.winner else "a draw", "open": "unfinished"}
        about = ("", "", "damaged")
        if setup:
            about = setup.rules.name, ", ".join(map(marked, setup.players)), result.get(heading.state, "abandoned")
        table.add_row(str(heading.number), _when(heading.began), *about)
    console().print(table)
    click.echo(f"\nTo replay one: {pasteable('replay', str(found[-1][0].number))}")


def _when(began: str) -> str:
    return began[:16].replace("T", " ")


def _heading(heading: "MatchSummary", setup: "MatchSetup | None") -> dict[str, object]:
    return {
        "match": heading.number,
        "began": heading.began,
        "state": heading.state if setup else "damaged",
        "rules": setup and setup.rules.name,
        "players": list(map(_player, setup.players)) if setup else [],
        "winner_name": heading.winner,
        "piles": heading.piles,
    }


def _player(player: "Player") -> dict[str, object]:
    return {
        "seat": player.seat,
        "name": player.name,
        "cpu": player.cpu or None,
        "head_start_ms": player.head_start_ms,
        "auto_head_start": player.auto_head_start,
    }


def _as_values(match: "StoredMatch", part: "Excerpt", pile: int | None) -> dict[str, object]:
    from ratscrew.match.awards import awards
    from ratscrew.match.state import MatchState
    from ratscrew.referee.facts import Laid, Over, Ruling, Taken

    facts = part.facts
    earned = awards(MatchState.after(match.setup, match.entries)) if pile is None else []
    return {
        "match": match.number,
        "began": match.began,
        "state": match.state,
        "rules": match.setup.rules.name,
        "players": list(map(_player, part.players.values())),
        "deal": [list(map(str, hand)) for hand in part.start.position.hands],
        "winner": next((fact.winner or None for fact in facts if isinstance(fact, Over)), None),
        "cards": sum(isinstance(fact, Laid) for fact in facts),
        "piles": sum(isinstance(fact, Taken) for fact in facts),
        "slaps": [
            {
                "seat": ruling.seat,
                "at_ms": (ruling.at_ns - part.start.at_ns) / 1e6,
                "verdict": ruling.verdict,
                "reason": ruling.reason,
                "patterns": [pattern.name for pattern in ruling.patterns],
                "dead_heat": ruling.dead_heat,
            }
            for ruling in sorted((fact for fact in facts if isinstance(fact, Ruling)), key=lambda each: each.at_ns)
        ],
        "awards": [{"title": award.title, "seat": award.seat, "value": award.value} for award in earned],
    }


def _tell(match: "StoredMatch", part: "Excerpt", pile: int | None) -> None:
    from ratscrew.records.transcript import transcript

    click.echo(f"Match {match.number}, begun {_when(match.began)}: {match.setup.rules.name} rules")
    click.echo("\n".join(transcript(match, part, pile)))


def _export(match: "StoredMatch", pile: int | None) -> None:
    from ratscrew.errors import RatscrewError
    from ratscrew.records.excerpt import excerpt
    from ratscrew.scripts.export import comparable_facts, export_script
    from ratscrew.scripts.parse import parse_script
    from ratscrew.scripts.run import run_script

    text = export_script(match, pile)
    click.echo(text.encode(), nl=False)  # UTF-8, whatever the console
    try:
        faithful = comparable_facts(run_script(parse_script(text, "the script")).facts) == comparable_facts(
            excerpt(match, pile).facts
        )
    except RatscrewError:
        faithful = False
    if not faithful:
        mend = "Export the pile that you need, with --pile." if pile is None else "The record is what happened."
        click.echo(f"ratscrew: warning: this script does not play out just as the match did. {mend}", err=True)
