"""The options that `play` and `demo` share."""

import re

import click

from ratscrew.errors import RatscrewError, quoted
from ratscrew.language import language_code, languages, use_language

rules_option = click.option("--rules", metavar="NAME|FILE", help="A preset or a rules file; see `ratscrew rules`.")
seed_option = click.option("--seed", type=int, help="Fixes the deals and the CPU players' luck.")
fullscreen_option = click.option("--fullscreen", is_flag=True, help="Fill the screen.")
size_option = click.option("--size", metavar="WxH", help="The picture's size in pixels, such as 1024x600.")
language_option = click.option("--language", metavar="CODE", help="The language on the screen, such as es, fr or de.")
cpu_option = click.option(
    "--cpu",
    "cpus",
    multiple=True,
    is_flag=False,
    flag_value="1",
    metavar="[N|WHO]",
    help="Add CPU players: a number of them, or each by strength and style, such as gentle or sharp:gambler.",
)


class Count(click.IntRange):
    name = "whole number"


def begin_in_language(typed: str | None) -> None:
    """Use the language that was typed, or else the system's, until the settings are read."""
    from ratscrew_display.window.system_languages import system_languages

    if typed is not None and not language_code(typed):
        raise RatscrewError(f"there is no language {quoted(typed)}", f"Choose from {', '.join(languages())}.")
    use_language(typed, *system_languages())


def parse_size(typed: str | None) -> tuple[int, int] | None:
    if typed is None:
        return None
    found = re.fullmatch(r"\s*(\d{3,4})\s*[xX×*,]\s*(\d{3,4})\s*", typed)
    if not found or not (800 <= int(found[1]) <= 3840 and 480 <= int(found[2]) <= 2160):
        raise RatscrewError(f"--size {quoted(typed)} will not do", "Write WIDTHxHEIGHT, from 800x480 to 3840x2160.")
    return int(found[1]), int(found[2])
