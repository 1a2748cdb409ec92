"""Many cards at once: a seat's hand, and the heap under the pile. Sizes are in pixels."""

import math
from functools import lru_cache

import pygame

from ratscrew_display.art import cards, rats_and_suits
from ratscrew_display.art.rats_and_suits import moved, path
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.sprite import Piece, Sprite, drawing, lasting, round_a_hole

MOST_LAYERS = 14
LAYER = 0.052  # how far each layer of a hand shows beyond the next, in card widths
# Each card of the heap, from the first to be buried: how many must be buried for it to show, x, y and degrees.
_STREWN = (
    (1, -7, 1, -5), (2, -2, -2, 6), (3, -15, 3, -11), (5, -13, -3, 12), (7, -25, 4, -19),
    (10, -24, -3, 24), (14, -33, 6, -36), (19, -33, -4, 43), (26, -36, 1, -72),
)  # fmt: skip
HEAP_LEVELS = tuple(buried for buried, *_ in _STREWN)
_HEAP_VIEW = (-124, -96, 194, 196)  # round a card that is 100 by 140


def layers(count: int) -> int:
    """How many cards to draw for a hand of this many. Each of the last few counts, and a whole deck still fits."""
    return min(count, round(count**0.67), MOST_LAYERS) if count > 3 else count


def _card(fill: str, more: str = "", inset: float = 0) -> str:
    w, h = 100 - 2 * inset, 140 - 2 * inset
    return f'<rect x="{-w / 2}" y="{-h / 2}" width="{w}" height="{h}" rx="{10 - inset / 2}" fill="{fill}" {more}/>'


@lasting
def hand(w: int, layer_count: int, plain: bool) -> Sprite:
    """A stack face down, which thickens to the right. A `plain` top card leaves room for a number."""
    edge = _card(theme.IVORY, 'stroke="#7d7a70" stroke-width="1.8"')
    under = "".join(moved(edge, 100 * LAYER * layer, 0) for layer in reversed(range(layer_count)))
    top = _card(theme.LAPIS, f'stroke="{theme.GOLD}" stroke-width="3"', 6) if plain else rats_and_suits.back()
    wide = 104 + 100 * LAYER * (layer_count - 1)
    return Sprite(drawing(round(w * wide / 100), round(w * 1.44), f"-52 -72 {wide} 144", under + top))


@lasting
def no_hand(w: int) -> Sprite:
    """The place where a hand would be."""
    body = _card(theme.NIGHT, f'stroke="{theme.MIST}" stroke-opacity=".5" stroke-width="3"')
    return Sprite(drawing(round(w * 1.04), round(w * 1.44), "-52 -72 104 144", body))


@lasting
def flying(w: int, degrees: int) -> Sprite:
    """One card face down, at an angle."""
    side = round(w * 1.76)
    whole = drawing(side, side, "-88 -88 176 176", moved(rats_and_suits.back(), 0, 0, 1, degrees))
    return Sprite(whole.subsurface(whole.get_bounding_rect()).copy())


@lasting
def bundle(size: int) -> Sprite:
    """A few cards face down, which stand for a whole pile."""
    body = "".join(moved(rats_and_suits.back(), x, 0, 1, x * 0.9) for x in (-16, 16, 0))
    return Sprite(drawing(size, size, "-86 -86 172 172", body))


@lru_cache(maxsize=2 * len(_STREWN) + 2)
def heap(card_w: int, buried: int, burned: bool, suited: bool) -> tuple[Piece, ...]:
    """The edges of the cards that lie under one of this width, and mostly to its left. Burned ones are face down.

    It is a few strips round that card's centre, with nothing where the card will lie, so it is quick to draw.
    """
    shadow = moved(_card("#000000", 'fill-opacity=".22"', -1.6), 0, 0.8)
    body = moved(shadow + rats_and_suits.back(), -22, 8, 1, -14 if buried < 3 else -28) if burned else ""
    for index, (least, x, y, degrees) in reversed(list(enumerate(_STREWN))):
        if buried >= least:
            suit = "HSDC"[index % 4]
            pip = path(rats_and_suits.SUITS[suit], theme.RED if suit in "HD" else theme.INK, 'fill-opacity=".55"')
            pip = pip if suited else ""
            tint = pygame.Color(cards.PAPER[cards.OLDER]).lerp(theme.FELT, 0.1 + 0.035 * index)
            paper = _card(f"#{tint.r:02x}{tint.g:02x}{tint.b:02x}")
            body += moved(shadow + paper + moved(pip, -39, -57, 0.7) + moved(pip, -39, 57, 0.7, 180), x, y, 1, degrees)
    left, top, w, h = (math.floor(length * card_w / 100) for length in _HEAP_VIEW)
    whole = drawing(w, h, " ".join(map(str, _HEAP_VIEW)), body)
    hole = pygame.Rect(0, 0, card_w * 0.92, card_w * 1.32)
    hole.center = -left, -top
    parts = []
    for strip in round_a_hole(hole.clip(whole.get_rect()), whole.get_rect()):
        if ink := whole.subsurface(strip).get_bounding_rect().move(strip.topleft):
            parts.append((Sprite(whole.subsurface(ink).copy()), left + ink.x, top + ink.y))
    return tuple(parts)
