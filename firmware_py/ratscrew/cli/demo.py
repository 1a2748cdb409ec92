"""`ratscrew demo`: CPU players play a match by themselves."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ratscrew.cli import play_options
from ratscrew.cli.common import warn_about
from ratscrew.errors import RatscrewError
from ratscrew.language import use_language
from ratscrew.seats import MOST_SEATS

if TYPE_CHECKING:
    from ratscrew.box.shared_state import Box


@click.command("demo")
@click.option("--players", type=play_options.Count(2, MOST_SEATS), metavar="N", help="How many play (3 if left out).")
@play_options.cpu_option
@play_options.rules_option
@play_options.seed_option
@click.option("--snapshots", type=click.Path(path_type=Path), metavar="DIR", help="Save its moments as PNG files.")
@click.option("--record", is_flag=True, help="Keep the match, for `stats` and `replay`.")
@click.option("--layout", type=click.Choice(["table", "tv"], case_sensitive=False), help="Face up, or upright.")
@play_options.fullscreen_option
@play_options.size_option
@play_options.language_option
def command(
    players: int | None,
    cpus: tuple[str, ...],
    rules: str | None,
    seed: int | None,
    snapshots: Path | None,
    record: bool,
    layout: str | None,
    fullscreen: bool,
    size: str | None,
    language: str | None,
) -> None:
    """Watch CPU players play a match.

    It is narrated as text where there is no screen. Without --rules, the first to take six piles wins.
    """
    from ratscrew.box.demo import demo_mode, demo_rules, save_moments

    chosen, seated, pixels = demo_rules(rules), _cpus(players, cpus), play_options.parse_size(size)
    warn_about(chosen)
    play_options.begin_in_language(language)
    if snapshots:
        try:
            snapshots.mkdir(parents=True, exist_ok=True)
            with _virtual_box(seed, record) as box:
                use_language(language)
                box.settings.override(layout=layout or box.controls.layout)
                saved = save_moments(box, demo_mode(box, chosen, seated), snapshots, pixels or (1280, 720))
        except OSError as error:
            why = error.strerror or error
            raise RatscrewError(
                f"{snapshots}: pictures cannot be saved there ({why})", "Name another folder."
            ) from None
        click.echo("\n".join(map(str, saved)))
        return

    from ratscrew.box.app import NoScreenError, ScreenChoice, open_app
    from ratscrew.box.input_choice import InputChoice

    try:
        with open_app(InputChoice(mock=True), ScreenChoice(fullscreen, pixels), seed, record) as app:
            use_language(language)
            app.box.settings.override(layout=layout or app.box.controls.layout)
            app.run(demo_mode(app.box, chosen, seated))
            _check_recorded(app.box)
    except NoScreenError:
        click.echo("There is no screen here, so the match is told as text.\n")
        narrate(players, cpus, rules, seed, record)


def narrate(
    players: int | None, cpus: Sequence[str], rules: str | None, seed: int | None, record: bool, piles: int = 0
) -> None:
    from ratscrew.box.demo import demo_mode, demo_rules, frames

    chosen = replace(demo_rules(rules), piles=piles) if piles else demo_rules(rules)
    with _virtual_box(seed, record) as box:
        for _ in frames(box, demo_mode(box, chosen, _cpus(players, cpus), click.echo)):
            pass


def _cpus(players: int | None, typed: Sequence[str]) -> list[str]:
    from ratscrew.box.demo import CPUS
    from ratscrew.cpu_players.profiles import parse_cpus

    cpus = parse_cpus(typed, CPUS)
    seats = players or (max(2, len(cpus)) if cpus else 3)
    if len(cpus) > min(seats, len(CPUS)):
        raise RatscrewError(f"--cpu names {len(cpus)} players, for {min(seats, len(CPUS))} seats", "Name fewer.")
    return [*cpus, *CPUS[len(cpus) : seats]]


@contextlib.contextmanager
def _virtual_box(seed: int | None, record: bool) -> Iterator["Box"]:
    from ratscrew.box.headless import SilentSpeaker
    from ratscrew.box.shared_state import Box
    from ratscrew.clock import VirtualClock
    from ratscrew.data_folder import home
    from ratscrew.records.records import Records

    with contextlib.closing(
        Box(VirtualClock(), None, SilentSpeaker(), Records(home()) if record else None, seed)
    ) as box:
        yield box
        _check_recorded(box)


def _check_recorded(box: "Box") -> None:
    from ratscrew.data_folder import home

    if box.records and not box.records.flush():
        raise RatscrewError(
            f"the match was not recorded in {home()} ({box.records.trouble or 'the disk is too slow'})",
            "Fix that, or set RATSCREW_HOME to another folder.",
        )
    if box.records and box.records.trouble:
        click.echo(box.records.trouble, err=True)
