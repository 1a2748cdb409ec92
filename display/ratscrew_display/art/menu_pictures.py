"""The pictures that a menu is chosen from: a scene for each way to play, and a small icon for everything else."""

import math
from collections.abc import Callable

import pygame

from ratscrew_display.art import cards, paws, snap_pictures
from ratscrew_display.art.opponent_portraits import FACES, head
from ratscrew_display.art.rats_and_suits import both_sides, disc, line, moved, path
from ratscrew_display.drawing.shapes import MARKS
from ratscrew_display.drawing.sprite import Sprite, blank, drawing, flat, passing
from ratscrew_display.drawing.theme import GOLD, INK, IVORY, LAPIS, OLD_GOLD, RED, TURQUOISE
from ratscrew_display.scene import Mood


class _Canvas:
    """A square picture, 100 across with 0 in the middle, that is built up from SVG shapes and finished sprites."""

    def __init__(self, size: int) -> None:
        self.surface, self._size = blank(size, size), size

    def px(self, length: float) -> int:
        return max(round(length * self._size / 200) * 2, 4)

    def shapes(self, body: str) -> None:
        self.surface.blit(drawing(self._size, self._size, "-50 -50 100 100", body), (0, 0))

    def put(self, sprite: Sprite, x: float, y: float) -> None:
        centre = round((x + 50) * self._size / 100), round((y + 50) * self._size / 100)
        self.surface.blit(flat(sprite), pygame.Rect(0, 0, sprite.w, sprite.h).move_to(center=centre))

    def card(self, card: str, x: float, y: float, w: float, degrees: int) -> None:
        self.put(cards.tilted(card, self.px(w), degrees), x, y)


def _rat(
    name: str, x: float, y: float, scale: float, mood: Mood = "glad", degrees: float = 0, tail: bool = True
) -> str:
    """A whole rat, sitting up. Its eyes are at `x` and `y`, and its feet 52 lower before scaling."""
    rat = FACES[name]
    curl = "M12 48Q34 52 31 36Q29 26 37 23"
    body = line(curl, INK, 4) + line(curl, "#ee9f9a", 2.6) if tail else ""
    body += path("M-9 14Q-21 34-17 50H17Q21 34 9 14Z", rat.cloth) + line("M-11 22Q0 38 11 22", GOLD, 2.4)
    body += both_sides(path("M3 52Q3 45 10 45Q19 45 19 52Z", "#ee9f9a") + disc(16, 32, 4, rat.fur))
    return moved(body + moved(head(name, mood), 0, 0, 1, degrees), x, y, scale)


def _sparks(*places: tuple[float, float, float]) -> str:
    return "".join(moved(path(MARKS["spark"], "#ffffff", ""), *place) for place in places)


def _quick_game(canvas: _Canvas) -> None:
    for card, x, y, degrees in (("JC", -20, -7, 12), ("QH", 20, -7, -12), ("KS", 0, -14, 0)):
        canvas.card(card, x, y, 46, degrees)
    canvas.put(paws.burst(canvas.px(52)), -17, 24)
    canvas.put(paws.paw(1, canvas.px(50), 20), -19, 26)


def _resume(canvas: _Canvas) -> None:
    for card, x, degrees in (("9C", -16, 16), ("7H", 2, -7)):
        canvas.card(card, x, -8, 46, degrees)
    canvas.shapes(
        disc(22, 24, 22, GOLD, f'stroke="{INK}" stroke-width="1.5"') + moved(path(MARKS["right"], INK), 24, 24, 1.4)
    )


def _ladder(canvas: _Canvas, rat: str) -> None:
    """The next opponent, at the foot of a pyramid that has the crown on top."""
    body = disc(14, -29, 19, "#ffe9a8", 'fill-opacity=".35"') + disc(14, -29, 14, "#fff3c9", 'fill-opacity=".5"')
    for step in range(5):
        half, top = 35 - step * 6.4, 33 - step * 13
        body += path(f"M{14 - half} {top}h{2 * half}v13h{-2 * half}Z", "#f4d58d")
        body += path(f"M{14 + half * 0.4} {top}h{half * 0.6}v13h{-half * 0.6}Z", "#d3a254")
    body += moved(path(MARKS["crown"], GOLD), 14, -29, 1.4) + _sparks((36, -38, 0.6), (-6, -42, 0.45))
    canvas.shapes(body + _rat(rat, -22, 1, 0.88, "calm", -5))


def _balloon(x: float, y: float, colour: str, held: str) -> str:
    skin = path("M0 13C-14 6-13-13 0-13C13-13 14 6 0 13L2.4 16H-2.4Z", colour)
    return line(f"M{x} {y + 15}Q{x} {y + 30} {held}", IVORY, 0.8) + moved(
        skin + line("M-6-4Q-6-8-2-9", "#fff", 1.6), x, y
    )


def _kids(canvas: _Canvas) -> None:
    balloons = ((37, -20, "#58bfff"), (14, -35, RED), (29, -34, "#ffd84d"))
    canvas.shapes(
        "".join(_balloon(x, y, colour, "6 27") for x, y, colour in balloons) + _rat("baker", -12, -6, 1.04, degrees=-7)
    )
    canvas.put(snap_pictures.cheese(canvas.px(30)), 33, 35)


def _party_night(canvas: _Canvas) -> None:
    body = line("M-49-46Q0-30 49-46", IVORY, 0.9)
    for index, colour in enumerate((RED, GOLD, TURQUOISE, IVORY, "#ff86c2", "#58bfff", GOLD)):
        x = (index - 3) * 13.4
        flag = path("M-5.4 0H5.4L0 11Z", colour)
        body += moved(flag, x, -38 - 8 * (x / 49) ** 2, 1, -math.degrees(math.atan(16 * x / 49**2)))
    for rat, x, y, scale, degrees in (
        ("queen", 29, 9, 0.72, 9),
        ("robber", -30, 9, 0.72, -9),
        ("jester", 0, -5, 0.8, 0),
    ):
        body += _rat(rat, x, y, scale, degrees=degrees, tail=False)
    handle = line("M11-9Q22-10 19-2Q17 3 8 4", INK, 4) + line("M11-9Q22-10 19-2Q17 3 8 4", GOLD, 2.6)
    cup = both_sides(handle) + path("M-13-13H13Q13 7 3 9V14L9 17H-9L-3 14V9Q-13 7-13-13Z", GOLD)
    cup += path("M-11 17H11V22H-11Z", LAPIS) + moved(path(MARKS["star"], OLD_GOLD, ""), 0, -4, 0.6)
    canvas.shapes(body + moved(cup, 0, 30, 0.85))


def _snap(canvas: _Canvas) -> None:
    canvas.card("P2", -23, -10, 43, 8)
    canvas.card("P2", 23, -10, 43, -8)
    canvas.put(paws.burst(canvas.px(46)), 0, 27)
    canvas.put(paws.paw(1, canvas.px(42), -10), 1, 29)


def _even_match(canvas: _Canvas) -> None:
    """A small rat beats a big one to a pair of real cards."""
    canvas.card("7H", -3, -22, 32, 9)
    canvas.card("7S", 27, -22, 32, -9)
    canvas.shapes(_rat("guard", -27, -1, 0.92, "silly", -6) + _rat("baker", 24, 18, 0.58, degrees=8))
    canvas.shapes(_sparks((43, 12, 0.55), (5, 14, 0.45)))


# How each is drawn, and the colour behind it.
_SCENES: dict[str, tuple[Callable[[_Canvas], None], str]] = {
    "quick game": (_quick_game, "#b5313a"),
    "resume": (_resume, "#2c7a55"),
    "kids": (_kids, "#2fb5a8"),
    "party night": (_party_night, "#6b3fb8"),
    "snap": (_snap, "#1f9d6b"),
    "even match": (_even_match, "#3f8fd6"),
}
_LADDER_SKY = "#2f5cb8"


def backdrop(name: str) -> str:
    """The colour that goes behind a scene."""
    return _LADDER_SKY if name in FACES else _SCENES[name][1]


@passing
def scene(name: str, size: int) -> Sprite:
    """A way to play. The name of a rat gives the ladder, with that rat to beat next."""
    canvas = _Canvas(size)
    if name in FACES:
        _ladder(canvas, name)
    else:
        _SCENES[name][0](canvas)
    return Sprite(canvas.surface)


# Each is a line drawing from -10 to 10.
_ICONS = {
    "name": "M-3.8-4.4A3.8 3.8 0 1 0 3.8-4.4A3.8 3.8 0 1 0-3.8-4.4M-7.4 8.4Q-7.4 2.4 0 2.4Q7.4 2.4 7.4 8.4Z",
    "podium": "M-8.6 8V-1H-3V-7.6H3V2.4H8.6V8ZM-3-1V8M3 2.4V8",
    "stopwatch": "M-7 1.6A7 7 0 1 0 7 1.6A7 7 0 1 0-7 1.6M0 1.6L2.8-1.6M-2.6-8.6H2.6M0-8.6V-5.6",
    "book": "M0-5Q-4-8-8.6-6.4V6Q-4 4.6 0 7.4Q4 4.6 8.6 6V-6.4Q4-8 0-5V7.4",
    "sliders": "M-8-6H8M-8 0H8M-8 6H8M-3-8.2V-3.8M4-2.2V2.2M-1 3.8V8.2",
    "door": "M1-8H-7V8H1M-1.6 0H8.4M4.6-3.8L8.4 0L4.6 3.8",
    "back": "M8 0H-8M-1.6-6.4L-8 0L-1.6 6.4",
}


@passing
def icon(name: str, size: int, colour: str) -> Sprite:
    return Sprite(drawing(size, size, "-10 -10 20 20", line(_ICONS[name], colour, 2)))
