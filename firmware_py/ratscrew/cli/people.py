"""`ratscrew people`: list everyone whom the box knows, rename someone, or forget them."""

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from ratscrew.cli.common import json_option, print_json
from ratscrew.errors import RatscrewError, quoted

if TYPE_CHECKING:
    from ratscrew.records.records import Records


@click.group("people", invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """List everyone who has a name, or rename or forget someone."""
    from ratscrew.data_folder import home
    from ratscrew.records.reading import read_roster

    if context.invoked_subcommand:
        return
    names = read_roster(home()).names()
    if as_json:
        print_json({"people": [{"name": name} for name in names]})
    else:
        click.echo("\n".join(names) or "Nobody has taken a name yet.")


@command.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give NAME's wins, times, ladder and matches to NEW_NAME."""
    from ratscrew.match.player import tidy_name

    with _changing(name) as (records, old):
        new, why_not = records.name_for(old, tidy_name(new_name))
        if why_not:
            raise RatscrewError(f"{quoted(old)} cannot be called {quoted(new_name)}", why_not)
        records.rename(old, new)
    click.echo(f"{old} is now {new}.")


@command.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def forget(name: str, yes: bool) -> None:
    """Delete all that is NAME's. Their matches stay, with a nameless guest in that seat."""
    from ratscrew.data_folder import home

    with _changing(name) as (records, known):
        if not (yes or click.confirm(f"Forget {known} and all that is theirs? It cannot be undone.")):
            raise RatscrewError(f"{quoted(known)} was not forgotten", "Answer y, or add --yes.")
        records.forget(known)
    click.echo(f"{known} has been forgotten.")
    if copies := sorted(path.name for kind in ("format", "imported", "damaged") for path in home().glob(f"*.{kind}-*")):
        click.echo(f"These old copies in {home()} may still hold the name, until you delete them: {', '.join(copies)}")


@contextlib.contextmanager
def _changing(typed: str) -> "Iterator[tuple[Records, str]]":
    """The records, and the person's name as it is stored. What the block does is on the disk when it ends."""
    from ratscrew.data_folder import home
    from ratscrew.records.reading import read_name
    from ratscrew.records.records import Records

    name = read_name(home(), typed)
    with contextlib.closing(Records(home())) as records:
        if why_not := records.why_not_change(name):
            raise RatscrewError(f"{quoted(name)} cannot be changed just now", why_not)
        yield records, name
        if not records.flush():
            raise RatscrewError("the change could not be saved", f"{records.trouble}.")
