"""What the window hands back: keys, gamepads and clicks as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Key:
    name: str  # pygame's name for the key in that place on a US keyboard: "f", "space", "return", "left"
    down: bool


@dataclass(frozen=True)
class KeyLayout:
    """What the active layout prints on every key, by the key's name. It comes first of all, and at each change."""

    printed: Mapping[str, str]


@dataclass(frozen=True)
class PadFound:
    """A gamepad, an arcade encoder or a set of buzzers was plugged in."""

    pad: int  # the same for as long as it stays plugged in
    model: str = ""  # SDL's GUID
    name: str = ""
    known: bool = False  # it has buttons, and SDL has names for them
    path: str = ""  # on Linux, the file that SDL reads it from


@dataclass(frozen=True)
class PadButton:
    pad: int
    control: str  # "button 3", "axis 5+" or "hat 0 up"
    down: bool
    named: str = ""  # SDL's name for it, such as "a" or "righttrigger". The left stick is named as the D-pad.
    level: float = 0  # where an axis then stood, from -1 to 1


@dataclass(frozen=True)
class PadGone:
    pad: int


@dataclass(frozen=True)
class Click:
    """The mouse, or a finger. A release names what the press named."""

    target: Literal["hand", "pile"]  # a seat's panel, or anywhere else
    seat: int  # whose hand; 0 for the pile
    down: bool


class Target(NamedTuple):
    """Something on the screen that can be clicked: a row, the arrows beside its value, or a hint of the legend."""

    kind: Literal["row", "less", "more", "hint"]
    number: int  # of the row or hint, from 0


@dataclass(frozen=True)
class Point:
    """The mouse moved over a target, or clicked it."""

    target: Target
    clicked: bool = False


@dataclass(frozen=True)
class Wheel:
    rows: int  # downwards


@dataclass(frozen=True)
class Navigate:
    """A D-pad, or the mouse's back button. Every press has a release."""

    way: Literal["up", "down", "left", "right", "back"]
    down: bool
    seat: int = 0  # whose D-pad it is; 0 for anyone's


@dataclass(frozen=True)
class Text:
    """What was typed, as the keyboard's layout has it. It comes only while the frame is `typing`."""

    text: str


@dataclass(frozen=True)
class Focus:
    """The window came to the front, or another did."""

    gained: bool


@dataclass(frozen=True)
class Quit:
    """The window was closed."""


@dataclass(frozen=True)
class Interrupt:
    """Ctrl-C on the console's keyboard."""


WindowEvent = (
    Key
    | KeyLayout
    | PadFound
    | PadButton
    | PadGone
    | Click
    | Point
    | Wheel
    | Navigate
    | Text
    | Focus
    | Quit
    | Interrupt
)
