"""The screen's colours, and each seat's."""

from ratscrew_display.scene import Tone

FELT = "#11585c"
FELT_EDGE = "#04181f"
NIGHT = "#071a23"
SLATE = "#1d3a45"
SHADE = "#04141ab8"
GOLD = "#f2c14e"
OLD_GOLD = "#b8893a"
INLAY = "#f2c14e48"
IVORY = "#fdf7e7"
MIST = "#a5c3c4"
INK = "#15192b"
RED = "#cc2229"
LAPIS = "#1c3a8c"
TURQUOISE = "#2fb5a8"

TONES: dict[Tone, str] = {"plain": IVORY, "good": "#7ff0b0", "bad": "#ff8577", "warn": "#ffc857"}

# The pods' collars match these: see hardware/generator/style.py.
_SEATS = ("#ff9448", "#58bfff", "#f7e15a", "#ff86c2", "#6fe3a1", "#a98bff", "#f1f1f1", "#b5854f")


def seat_colour(seat: int) -> str:
    return _SEATS[(seat - 1) % len(_SEATS)] if seat else GOLD


def accent(tone: Tone) -> str:
    """The colour of a heading."""
    return GOLD if tone == "plain" else TONES[tone]
