"""`ratscrew rules`: list the presets and patterns, or explain and check one rule set."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from ratscrew.cli.common import console, json_option, print_json, warn_about
from ratscrew.words import harmless

if TYPE_CHECKING:
    from ratscrew.engine.patterns import Pattern


@click.command("rules", short_help="List the presets and patterns, or explain one rule set.")
@click.argument("name", required=False, metavar="[NAME or FILE]")
@json_option
def command(name: str | None, as_json: bool) -> None:
    """List the presets and patterns, or explain and check one rule set."""
    if name is None:
        _list(as_json)
    else:
        _explain(name, as_json)


def _list(as_json: bool) -> None:
    from ratscrew.engine.patterns import BUILT_IN
    from ratscrew.formats.rules_file import PRESETS, own_rules_files, preset_summary

    presets = {name: preset_summary(name) for name in PRESETS}
    if as_json:
        listed = [{"name": name, "words": words} for name, words in presets.items()]
        print_json({"presets": listed, "patterns": _as_values(BUILT_IN.values())})
        return
    _print_table(("Preset", ""), presets.items())
    if own := own_rules_files():
        _print_table(("Your own", ""), ((path.stem, str(path)) for path in own))
    _print_patterns(BUILT_IN.values())


def _explain(name: str, as_json: bool) -> None:
    from ratscrew.formats.rule_keys import as_keys
    from ratscrew.formats.rules_file import load_rules
    from ratscrew.match.rules_wording import explain

    rules = load_rules(name)
    warnings = warn_about(rules)
    if as_json:
        print_json(
            {
                "name": rules.name,
                "keys": as_keys(rules),
                "patterns": _as_values(rules.in_play),
                "words": explain(rules),
                "warnings": warnings,
            }
        )
        return
    click.echo(f"The {rules.name} rules\n")
    if rules.in_play:
        _print_patterns(rules.in_play)
    click.echo("\n".join(["There is nothing to slap."] * (not rules.in_play) + explain(rules)))


def _as_values(patterns: Iterable["Pattern"]) -> list[dict[str, object]]:
    return [{"name": each.name, "words": each.words, "example": each.example.split()} for each in patterns]


def _print_patterns(patterns: Iterable["Pattern"]) -> None:
    _print_table(("Pattern", "Slap", "As laid"), ((each.name, each.words, each.example) for each in patterns))


def _print_table(columns: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> None:
    from rich.table import Table

    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(harmless, row))
    console().print(table, "", sep="\n")
