"""The eight rats who play for the computer: each one's head in every mood, and its portrait in a roundel."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from ratscrew_display.art.rats_and_suits import (
    both_sides,
    disc,
    ears,
    face,
    guard,
    jester,
    line,
    moved,
    path,
    pharaoh,
    queen,
)
from ratscrew_display.drawing.sprite import Sprite, drawing, passing
from ratscrew_display.drawing.theme import GOLD, INK, IVORY, LAPIS, NIGHT, OLD_GOLD, RED, SLATE, TURQUOISE
from ratscrew_display.scene import Mood


def _sleeper() -> str:
    fur = "#cbb9a6"
    shut = path("M1.8 0Q3-6.8 12.4-4.6L12.8-1.6Q8 4.6 1.8 0Z", fur, "") + line("M2.8-1Q6.6 2.4 10.8-1.8", INK, 1.1)
    cap = path("M-13.6-9C-15-30 8-36 19-27Q25-21 25-11Q20-19 13.4-19L13.6-9Z", "#5b7fd6")
    snores = line("M-29-6h4l-4 4.6h4M-26-31h5.4l-5.4 6h5.4", LAPIS, 1.2)
    return (
        ears(fur, 16, -8)
        + face(fur, fur)
        + both_sides(shut)
        + cap
        + line("M-11-20Q0-25 12-21M-4-27.4Q5-30 15-26", IVORY, 1.8)
        + path("M-14.4-12.6Q0-16.6 14.4-12.6V-8Q0-11.6-14.4-8Z", IVORY)
        + disc(25, -9, 3.2, IVORY)
        + snores
    )


def _baker() -> str:
    fur = "#d9a066"
    hat = path("M-11-12L-12-22C-23-25-18-38-8-34C-5-42 5-42 8-34C18-38 23-25 12-22L11-12Z", "#ffffff")
    return (
        ears(fur, 16, -11)
        + face(fur, "#b87b43", grin=True)
        + both_sides(disc(9.4, 4.6, 2.5, "#f08a7a", 'fill-opacity=".75"'))
        + hat
        + line("M-5-15L-6-25M0-16V-27M5-15L6-25", "#b9c2c9", 0.7)
        + path("M-12.6-14Q0-17 12.6-14V-9Q0-12-12.6-9Z", "#e9edf0")
    )


def _scribe() -> str:
    fur = "#aab4c0"
    lens = disc(6.6, -1.2, 5.4, "#ffffff", f'fill-opacity=".25" stroke="{OLD_GOLD}" stroke-width="1.4"')
    quill = path("M9-12C9-24 15-34 26-38C25-28 20-18 9-12Z", IVORY) + line("M7-9Q15-23 24-35", INK, 0.7)
    return (
        ears(fur)
        + face(fur, "#7d8896")
        + quill
        + path("M-13.4-8C-14-24 14-24 13.4-8Q0-12.4-13.4-8Z", "#2c7a55")
        + line("M-12.4-11.4Q0-15.6 12.4-11.4", GOLD, 1.4)
        + both_sides(lens)
        + line("M-1.4-2Q0-3 1.4-2", OLD_GOLD, 1.2)
    )


def _robber() -> str:
    fur = "#8b8078"
    return (
        ears(fur)
        + disc(-22, -7.6, 2.8, "none", f'stroke="{GOLD}" stroke-width="1.4"')
        + face(fur, "#4d453f", grin=True)
        + line("M-13.4 1.4L12-9", INK, 1.1)
        + path("M-11.8-4.6Q-6.6-7-1.8-4.4Q-1.6 4-6.8 4Q-12 3.6-11.8-4.6Z", INK)
        + line("M2.4-3.8L10.6-7", INK, 1.3)
        + path("M13-12Q22-13 26-5Q19-4 13-9ZM13-10Q19-5 18 3Q13-1 12-8Z", RED)
        + path("M-13.8-7C-15-26 15-26 13.8-9Q0-12.6-13.8-7Z", RED)
        + "".join(disc(x, y, 1.1, IVORY, "") for x, y in ((-8, -13), (-3, -18), (2, -14), (7, -17), (10, -12.4)))
    )


class Rat(NamedTuple):
    draw: Callable[[], str]
    sky: str  # the colour behind it
    cloth: str
    fur: str


FACES = {
    "sleeper": Rat(_sleeper, "#c9d8f5", "#5b7fd6", "#cbb9a6"),
    "baker": Rat(_baker, "#f3b98a", IVORY, "#d9a066"),
    "scribe": Rat(_scribe, "#bfe6c8", "#2c7a55", "#aab4c0"),
    "jester": Rat(jester, "#f7df8e", "#6b3fb8", "#c9c3c6"),
    "guard": Rat(lambda: guard(LAPIS), "#9fd8e8", LAPIS, "#b9814f"),
    "robber": Rat(_robber, "#e8c9a0", "#3a3340", "#8b8078"),
    "queen": Rat(lambda: queen(TURQUOISE), "#f6c3d3", TURQUOISE, "#efe3d3"),
    "pharaoh": Rat(pharaoh, "#c8353b", LAPIS, "#b3a79f"),
}
_THIN = f'stroke="{INK}" stroke-width=".8"'


def head(name: str, mood: Mood = "calm") -> str:
    """A rat's head as SVG, with its eyes at 0. A mood is painted over its everyday face."""
    rat = FACES[name]
    if mood == "calm":
        return rat.draw()
    eye = path("M1.6 1Q1-7 7-7Q13-7 13-2.4Q12 4.4 7 4.2Q3 4 1.6 1Z", rat.fur, "")
    if mood == "glad":
        eye += line("M2.8 .6Q6.6-6.4 10.6 0", INK, 2) + disc(9.4, 4.6, 2.6, "#f0776a", 'fill-opacity=".8"')
        extra = path("M-8.4 13Q-4 18.6 0 17Q4 18.6 8.4 13Q7.4 23.6 0 23.6Q-7.4 23.6-8.4 13Z", "#7a1420")
        extra += path("M-4.4 21.8Q0 18 4.4 21.8Q0 24.6-4.4 21.8Z", "#f0776a", "")
        extra += path("M-2.3 17.4V20H2.3V17.4ZM0 17.4V20", "#ffffff", _THIN)
    elif mood == "glum":
        eye += disc(6.6, -0.2, 3.8, "#ffffff", _THIN) + disc(6.2, 0.6, 2.6, INK, "") + disc(5.4, -0.3, 0.9, "#fff", "")
        eye += path("M2-5.4L12-5.4L12-.6Z", rat.fur, "") + line("M2.4-5.6L11.6-1", INK, 1.7)
        extra = both_sides(path("M9.6 3Q15.4 11 13.8 14Q11 17.4 8 14.2Q6.4 11 9.6 3Z", "#5cc8ff", _THIN))
    else:
        eye += disc(6.6, -1, 5, "#ffffff", _THIN) + disc(4, -0.4, 2, INK, "")
        extra = path("M-5 17Q0 18.6 5 17Q8 32 1 32Q-6 32-5 17Z", "#f0607a") + line("M0 19L.6 27", "#b8324c", 0.9)
    return rat.draw() + (eye if name == "robber" else both_sides(eye)) + extra  # the robber keeps his patch


def shoulders(name: str) -> str:
    """A rat's shoulders as SVG, cut to the bottom of a disc of radius 40."""
    cloth = path("M-27 29.5Q-22 20-10 19H10Q22 20 27 29.5A40 40 0 0 1-27 29.5Z", FACES[name].cloth)
    return cloth + line("M-15 21Q0 40 15 21", GOLD, 2.4)


@passing
def portrait(name: str, size: int, hidden: bool = False) -> Sprite:
    """A `hidden` one is only its shadow."""
    sky, figure = FACES[name].sky, shoulders(name) + moved(head(name), 0, 3, 0.95)
    ring = f'stroke="{"#3d5a64" if hidden else GOLD}" stroke-width="2.4"'
    view = "-43 -43 86 86"
    picture = drawing(size, size, view, disc(0, 0, 40.6, SLATE if hidden else sky, ring))
    rat = drawing(size, size, view, figure)
    if hidden:
        rat.fill("black", special_flags=pygame.BLEND_RGB_MULT)
        rat.fill(NIGHT, special_flags=pygame.BLEND_RGB_ADD)
    picture.blit(rat, (0, 0))
    return Sprite(picture)
