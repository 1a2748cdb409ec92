"""Finished pictures, and the caches that keep them."""

import io
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

import pygame

P = ParamSpec("P")
Made = TypeVar("Made", bound="Sprite")


@dataclass(frozen=True)
class Words:
    """What a sprite says, if it is a line of text."""

    text: str
    face: str
    cap_px: int
    cut: bool


class Sprite:
    """Never drawn on once made, so the same sprite at the same place means the same pixels."""

    __slots__ = ("card", "h", "rise", "surface", "w", "words")

    def __init__(self, surface: pygame.Surface, words: Words | None = None, rise: int = 0, card: str = "") -> None:
        self.surface = surface
        self.w, self.h = surface.get_size()
        self.words = words
        self.rise = rise  # of text: from the baseline to the top of the ink
        self.card = card


Piece = tuple[Sprite, int, int]  # and where its top left corner goes
Fill = tuple[pygame.Rect, str]  # and its colour
_NOTHING = pygame.Surface((1, 1), pygame.SRCALPHA, 32)


_TILE_W, _TILE_H = 513, 32


@lru_cache(maxsize=32)
def _tile(colour: str) -> pygame.Surface:
    """SDL's own fill writes past the processor's cache, which is slow for rows that are about to be drawn on."""
    tile = pygame.Surface((_TILE_W, _TILE_H), 0, 32)
    tile.fill(colour)
    return tile


class Assembly(Sprite):
    """A picture made of flat colour and of parts that it shares, so that it is quick to make and holds no pixels.

    The fills are opaque and lie under the parts. The first is `plain`: nothing under it needs drawing.
    """

    __slots__ = ("_areas", "_colours", "fills", "parts", "plain")

    def __init__(self, w: int, h: int, parts: Sequence[Piece], fills: Sequence[Fill] = (), card: str = "") -> None:
        super().__init__(_NOTHING, card=card)
        self.w, self.h, self.parts, self.fills = w, h, parts, fills
        self.plain = fills[0][0] if fills else pygame.Rect()
        self._colours = [pygame.Color(colour) for _, colour in fills]
        self._areas = [area for area, _ in fills] + [pygame.Rect(x, y, part.w, part.h) for part, x, y in parts]

    def draw(self, on: pygame.Surface, left: int, top: int) -> None:
        """Only what lies within the surface's clip."""
        clip, filled = on.get_clip(), len(self.fills)
        for index in clip.move(-left, -top).collidelistall(self._areas):
            area = self._areas[index].move(left, top)
            if index >= filled:
                on.blit(self.parts[index - filled][0].surface, area)
            elif index:
                on.fill(self._colours[index], area.clip(clip))
            else:
                plain, tile = area.clip(clip), _tile(self.fills[0][1])
                on.set_clip(plain)
                xs, ys = range(plain.x, plain.right, _TILE_W), range(plain.y, plain.bottom, _TILE_H)
                on.fblits([(tile, (x, y)) for y in ys for x in xs])
                on.set_clip(clip)


class SpriteCache:
    """Keeps the sprites used most lately, up to a size."""

    def __init__(self, megabytes: float) -> None:
        self.megabytes = megabytes
        self._sprites: OrderedDict[Hashable, Any] = OrderedDict()
        self.held_px = 0

    @property
    def limit_px(self) -> float:
        return self.megabytes * 250_000

    def clear(self) -> None:
        self._sprites.clear()
        self.held_px = 0

    def __call__(self, make: Callable[P, Made]) -> Callable[P, Made]:
        sprites = self._sprites

        @wraps(make)
        def kept(*args: P.args, **kwargs: P.kwargs) -> Made:
            key = (make, args, *kwargs.items()) if kwargs else (make, args)
            sprite: Made | None = sprites.get(key)
            if sprite is not None:
                sprites.move_to_end(key)
                return sprite
            sprite = sprites[key] = make(*args, **kwargs)
            self.held_px += _weight_px(sprite)
            while self.held_px > self.limit_px:
                self.held_px -= _weight_px(sprites.popitem(last=False)[1])
            return sprite

        return kept


def _weight_px(sprite: Sprite) -> int:
    """The objects round even the smallest picture cost as much as about 200 pixels."""
    return 200 * (1 + len(sprite.parts)) if isinstance(sprite, Assembly) else 200 + sprite.w * sprite.h


# Apart, so that an evening's passing words cannot push out the art, which is slow to draw again.
lasting = SpriteCache(megabytes=12)
passing = SpriteCache(megabytes=26)


def size_stores(scale: float) -> None:
    """Pictures grow with the screen. Up to full HD, words give up some of their room to the art."""
    area = max(scale**2, 1)
    lasting.megabytes = 4 + 9 * area
    passing.megabytes = max(27 - 5 * area, 3.2 * area)


def blank(w: int, h: int) -> pygame.Surface:
    return pygame.Surface((max(w, 1), max(h, 1)), pygame.SRCALPHA, 32)


def flat(sprite: Sprite) -> pygame.Surface:
    """All its pixels in one picture."""
    if not isinstance(sprite, Assembly):
        return sprite.surface
    surface = blank(sprite.w, sprite.h)
    sprite.draw(surface, 0, 0)
    return surface


def drawing(w: int, h: int, view: str, body: str) -> pygame.Surface:
    """SVG shapes, anti-aliased and stretched from the view box to this size. Never given anyone's text."""
    w, h = max(w, 1), max(h, 1)
    x, y, view_w, view_h = map(float, view.split())
    source = (
        f'<svg width="{w}" height="{h}"><g stroke-linejoin="round" stroke-linecap="round" '
        f'transform="scale({w / view_w:f} {h / view_h:f}) translate({-x} {-y})">{body}</g></svg>'
    )
    loaded = pygame.image.load(io.BytesIO(source.encode()), "art.svg")
    # The loader's byte order is many times slower to blit, and convert_alpha() needs a window.
    return pygame.image.frombytes(pygame.image.tobytes(loaded, "BGRA"), loaded.get_size(), "BGRA")


def packed(surface: pygame.Surface) -> pygame.Surface:
    """A large picture that is mostly clear or opaque is drawn three times as fast from runs of pixels."""
    if surface.get_width() > 200:
        surface.set_alpha(255, pygame.RLEACCEL)
    return surface


def round_a_hole(hole: pygame.Rect, area: pygame.Rect) -> Iterator[pygame.Rect]:
    """The parts of the area above, below and beside the hole."""
    strips = (
        pygame.Rect(area.x, area.y, area.w, hole.y - area.y),
        pygame.Rect(area.x, hole.bottom, area.w, area.bottom - hole.bottom),
        pygame.Rect(area.x, hole.y, hole.x - area.x, hole.h),
        pygame.Rect(hole.right, hole.y, area.right - hole.right, hole.h),
    )
    return filter(None, strips)


def turned_corner(x: int, y: int, w: int, h: int, whole_w: int, whole_h: int, turn: int) -> tuple[int, int]:
    """The new top left of a part, once the whole has had these quarter turns clockwise."""
    if turn == 1:
        return whole_h - y - h, x
    if turn == 2:
        return whole_w - x - w, whole_h - y - h
    return (y, whole_w - x - w) if turn else (x, y)


@passing
def _turn(sprite: Sprite, turn: int) -> Sprite:
    if not isinstance(sprite, Assembly):
        return Sprite(pygame.transform.rotate(sprite.surface, -90 * turn), sprite.words, card=sprite.card)
    w, h, order = sprite.w, sprite.h, -1 if turn % 2 else 1
    parts = [(_turn(part, turn), *turned_corner(x, y, part.w, part.h, w, h, turn)) for part, x, y in sprite.parts]
    fills = [
        (pygame.Rect(turned_corner(*area.topleft, *area.size, w, h, turn), area.size[::order]), colour)
        for area, colour in sprite.fills
    ]
    w, h = (w, h)[::order]
    return Assembly(w, h, parts, fills, sprite.card)


def turned(sprite: Sprite, turn: int) -> Sprite:
    """By quarter turns, clockwise."""
    return _turn(sprite, turn) if turn else sprite
