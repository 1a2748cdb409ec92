import pytest

from ratscrew.cli.simulate import command
from ratscrew.cpu_players.cpu_seats import BRAINS
from ratscrew.cpu_players.profiles import DEFAULT_CPU, STRENGTHS, STYLES, parse_cpu
from ratscrew.errors import RatscrewError
from ratscrew.match.player import HEAD_STARTS_MS


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sharp", "sharp:reflex"),
        ("gambler", "casual:gambler"),
        ("Sharp:Gambler", "sharp:gambler"),
        (" gambler : GENTLE ", "gentle:gambler"),
        ("steady memorizer", "steady:memoriser"),
        ("lightning-reflex", "lightning:reflex"),
        (DEFAULT_CPU, DEFAULT_CPU),
    ],
)
def test_a_cpu_is_named_as_people_type_it(typed, meant):
    assert parse_cpu(typed) == meant


@pytest.mark.parametrize(
    ("typed", "mend"),
    [
        ("shrap", "Did you mean 'sharp'"),
        ("sharp:gamble", "Did you mean 'gambler'"),
        ("zzz", "Choose from: gentle"),
        ("", "Give a strength"),
        ("sharp:gentle", "Give a strength"),
        ("reflex:gambler", "Give a strength"),
    ],
)
def test_a_wrong_name_gets_its_mend(typed, mend):
    with pytest.raises(RatscrewError, match=mend):
        parse_cpu(typed)


def test_every_style_has_a_brain():
    assert list(STYLES) == list(BRAINS)


def test_the_help_names_every_choice():
    words = " ".join(option.help for option in command.params)
    assert all(name in words for name in [*STRENGTHS, *STYLES, *HEAD_STARTS_MS] if name != "none")
