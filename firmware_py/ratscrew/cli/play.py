"""`ratscrew play`: run the game."""

from pathlib import Path

import click
from click.core import ParameterSource

from ratscrew.cli import play_options
from ratscrew.cli.common import input_options, pasteable, warn_about
from ratscrew.data_folder import home
from ratscrew.errors import RatscrewError
from ratscrew.language import use_language
from ratscrew.seats import MOST_SEATS


@click.command("play")
@input_options
@click.option("--players", type=play_options.Count(1, MOST_SEATS), metavar="N", help="Seat this many people, and deal.")
@play_options.cpu_option
@play_options.rules_option
@play_options.seed_option
@click.option("--lobby", is_flag=True, help="Begin at the attract screen and lobby, as a box does.")
@play_options.fullscreen_option
@play_options.size_option
@play_options.language_option
@click.option("--rotate", type=click.Choice([0, 90, 180, 270]), help="Turn the picture clockwise, in degrees.")
@click.option("--wait-for-screen", is_flag=True, help="Wait until a screen is plugged in.")
def command(
    mock: bool,
    gpio: bool,
    serial: str | None,
    pins: Path | None,
    players: int | None,
    cpus: tuple[str, ...],
    rules: str | None,
    seed: int | None,
    lobby: bool,
    fullscreen: bool,
    size: str | None,
    language: str | None,
    rotate: int | None,
    wait_for_screen: bool,
) -> None:
    """Play: on the Pi's buttons, or with keys anywhere else.

    On a laptop, F flips, the space bar slaps, and Escape pauses.
    """
    from ratscrew.box.app import NoScreenError, ScreenChoice, open_app
    from ratscrew.box.flow import Flow
    from ratscrew.box.input_choice import InputChoice
    from ratscrew.records.database import FILE_NAME

    choice = InputChoice(mock, gpio, serial, pins)
    screen = ScreenChoice(fullscreen, play_options.parse_size(size), wait_for_screen)
    rules = _check(players, cpus, rules)
    context = click.get_current_context()
    plain = all(
        context.get_parameter_source(name) is ParameterSource.DEFAULT for name in context.params.keys() - {"language"}
    )
    lesson = plain and not any(home().glob("*"))
    first_start = not (home() / FILE_NAME).exists()
    play_options.begin_in_language(language)
    try:
        with open_app(choice, screen, seed) as app:
            use_language(language)
            chosen = language or app.box.settings.current.language
            app.box.controls.offers_language = first_start and not chosen and not app.box.controls.machine.has_owner
            if rotate is not None:
                app.box.settings.override(rotation=rotate)
            flow = Flow(app.box)
            app.run(flow.start(players, cpus, rules, lobby, lesson), flow.recover)
    except NoScreenError:
        _without_a_screen(seed)


def _check(players: int | None, typed_cpus: tuple[str, ...], name: str | None) -> str | None:
    """Refuse bad options before a window opens. Returns the rules as the settings would name them."""
    from ratscrew.cpu_players.profiles import DEFAULT_CPU, parse_cpus
    from ratscrew.formats.rules_file import lasting_name, load_rules

    people, cpus = players or 1, len(parse_cpus(typed_cpus, [DEFAULT_CPU] * MOST_SEATS))
    if people + cpus > MOST_SEATS or (typed_cpus and people + cpus < 2):
        raise RatscrewError(
            f"that makes {people + cpus} at the table, which seats 2 to {MOST_SEATS}", "Change --players or --cpu."
        )
    if name is None:
        return None
    rules = load_rules(name)
    if rules.self_paced and (people > 1 or cpus > 1):
        raise RatscrewError("a duel is one person against one CPU", "Leave out --players and --cpu, or change --rules.")
    warn_about(rules)
    return lasting_name(name)


def _without_a_screen(seed: int | None) -> None:
    from ratscrew.cli.demo import narrate
    from ratscrew.scripts.parse import EXAMPLES

    click.echo("There is no screen here, so the game cannot be played. Here is a short match between CPU players.\n")
    narrate(None, (), None, seed, record=False, piles=3)
    commands = (
        ("demo", "--snapshots", "snapshots"),
        ("script", str(EXAMPLES / "photo-finish.txt")),
        ("rules", "party"),
        ("simulate", "--rules", "party", "--players", "4", "--games", "200"),
        ("calibrate", "--simulate", "0,1.5,4"),
        ("doctor",),
    )
    click.echo("\nTo play, run it on a desktop, or on a Pi with a screen. These need none:")
    click.echo("\n".join(f"  {pasteable(*words)}" for words in commands))
