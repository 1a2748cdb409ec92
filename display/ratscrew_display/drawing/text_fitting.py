"""Any text, made harmless and fitted to a space: narrowed, wrapped, made smaller, and only then cut."""

import math
import unicodedata
from functools import lru_cache
from importlib.resources import files
from typing import Literal

import pygame

from ratscrew_display.drawing.sprite import Sprite, Words, blank, passing

Face = Literal["label", "bold", "shout", "prose", "key"]

# Package, file, and the height of a capital as a share of the font's size.
_FONTS: dict[str, tuple[str, str, float]] = {
    "label": ("fontpkg_barlow_condensed", "BarlowCondensed-Medium.ttf", 0.7),
    "bold": ("fontpkg_barlow_condensed", "BarlowCondensed-Bold.ttf", 0.7),
    "shout": ("fontpkg_barlow_condensed", "BarlowCondensed-BlackItalic.ttf", 0.7),
    "key": ("fontpkg_atkinson_hyperlegible", "AtkinsonHyperlegible-Bold.ttf", 0.668),
    "prose": ("fontpkg_atkinson_hyperlegible", "AtkinsonHyperlegible-Regular.ttf", 0.668),
}
# For a line with letters that those lack, such as Cyrillic and Greek.
_WIDER = ("fontpkg_roboto_condensed", "RobotoCondensed[wght].ttf", 0.711)
_WIDER_ITALIC = ("fontpkg_roboto_condensed", "RobotoCondensed-Italic[wght].ttf", 0.711)
LONGEST = 1500  # characters
_UNNOTICED, _NARROWEST = 0.88, 0.6


def pitch_px(face: str, cap_px: int) -> int:
    """From one line to the next."""
    return math.ceil(cap_px * (1.6 if face == "prose" else 1.42))


@lru_cache(maxsize=64)
def font(face: str, cap_px: int, wider: bool = False) -> pygame.font.Font:
    pygame.font.init()
    package, name, cap_share = (_WIDER_ITALIC if face == "shout" else _WIDER) if wider else _FONTS[face]
    opened = pygame.font.Font(str(files(package) / "files" / name), max(math.ceil(cap_px / cap_share), 4))
    opened.bold = wider and face not in ("label", "prose")
    return opened


def close_fonts() -> None:
    """Each one keeps every letter that it has drawn."""
    font.cache_clear()
    _word_px.cache_clear()


@lru_cache(maxsize=2048)
def _has(character: str, face: str, wider: bool) -> bool:
    """A font draws whatever it lacks as the same box, as it does the last character of Unicode."""
    if not font(face, 16, wider).size(character)[0]:
        return False
    one, box = (font(face, 16, wider).render(each, True, "white") for each in (character, "\U0010fffd"))
    return pygame.image.tobytes(one, "RGBA") != pygame.image.tobytes(box, "RGBA")


def _font_for(text: str, face: str, cap_px: int) -> pygame.font.Font:
    if text.isascii() or all(_has(character, face, False) for character in text):
        return font(face, cap_px)
    return font(face, cap_px, True)


def drawable(text: str) -> bool:
    """Whether it can be drawn with no question mark in place of a letter."""
    return harmless(text).count("?") == text[:LONGEST].count("?")


def accented(text: str) -> bool:
    """Whether any letter has a mark above or below it."""
    return any(map(unicodedata.combining, unicodedata.normalize("NFD", text)))


def harmless(text: str) -> str:
    """One line, with no control characters, no marks that pile up outside it, and "?" for what no font has."""
    text = text if len(text) <= LONGEST else text[:LONGEST] + "…"
    if not (text.isascii() and text.isprintable()):
        text = "".join(map(_shown_as, unicodedata.normalize("NFC", text)))
    return " ".join(text.split())


def _shown_as(character: str) -> str:
    kind = unicodedata.category(character)
    if kind in ("Mn", "Me", "Cf"):
        return ""
    if kind == "Cc" or kind[0] == "Z":
        return " "
    return character if kind[0] != "C" and _has(character, "label", True) else "?"


@lru_cache(maxsize=2048)
def width_px(text: str, face: str, cap_px: int) -> int:
    """Added up from its words, since most of a new sentence's words have been measured before."""
    typeface = _font_for(text, face, cap_px)
    return sum(_word_px(word, typeface) for word in text.split(" ")) + text.count(" ") * _word_px(" ", typeface)


@lru_cache(maxsize=2048)
def _word_px(word: str, typeface: pygame.font.Font) -> int:
    return typeface.size(word)[0]


def inked(text: str, face: str, cap_px: int, colour: str) -> tuple[pygame.Surface, int]:
    """Just the ink, and how far it rises above the baseline."""
    typeface = _font_for(text, face, cap_px)
    if not width_px(text, face, cap_px):
        return blank(1, 1), 0
    whole = typeface.render(text, True, colour)
    ink = whole.get_bounding_rect()
    if not ink:
        return blank(1, 1), 0
    # A tall accent makes the renderer move the whole line down.
    tallest = 0 if text.isascii() else max((glyph[3] for glyph in typeface.metrics(text) if glyph), default=0)
    return whole.subsurface(ink).copy(), max(typeface.get_ascent(), tallest) - ink.top


def narrowed(ink: pygame.Surface, most_px: int) -> pygame.Surface:
    return pygame.transform.smoothscale(ink, (most_px, ink.get_height())) if ink.get_width() > most_px else ink


def line(text: str, face: str, cap_px: int, colour: str, most_px: int, cut: bool) -> Sprite:
    """Narrowed to fit. It is lettered only once, whatever the room."""
    whole = _whole_line(text, face, cap_px, colour, cut)
    return _narrow_line(whole, most_px) if whole.w > most_px else whole


@passing
def _narrow_line(whole: Sprite, most_px: int) -> Sprite:
    return Sprite(narrowed(whole.surface, most_px), whole.words, whole.rise)


@passing
def _whole_line(text: str, face: str, cap_px: int, colour: str, cut: bool) -> Sprite:
    surface, rise = inked(text, face, cap_px, colour)
    if face == "shout" and pygame.Color(colour).grayscale().r > 100:
        drop = max(cap_px // 14, 1)
        shadowed = blank(surface.get_width(), surface.get_height() + drop)
        shadowed.blit(surface, (0, drop))
        shadowed.fill((12, 16, 24, 255), special_flags=pygame.BLEND_RGBA_MULT)
        shadowed.blit(surface, (0, 0))
        surface = shadowed
    return Sprite(surface, Words(text, face, cap_px, cut), rise)


def _wrap(text: str, face: str, cap_px: int, room_px: float) -> list[str]:
    lines: list[str] = []
    space_px = width_px(" ", face, cap_px)
    used_px = 0
    for word in text.split(" "):
        word_px = width_px(word, face, cap_px)
        if lines and used_px + space_px + word_px <= room_px:
            lines[-1] += " " + word
            used_px += space_px + word_px
            continue
        # A long path or address has no spaces to break at.
        while len(word) > 24 and word_px > room_px:
            count = _fitting(word, face, cap_px, room_px)
            lines.append(word[:count])
            word = word[count:]
            word_px = width_px(word, face, cap_px)
        lines.append(word)
        used_px = word_px
    return lines


def _fitting(text: str, face: str, cap_px: int, room_px: float) -> int:
    """How many characters fit; at least one."""
    low, high, typeface = 1, len(text), _font_for(text, face, cap_px)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if typeface.size(text[:middle])[0] <= room_px else (low, middle - 1)
    return low


@lru_cache(maxsize=1024)
def fit(text: str, face: str, caps_px: tuple[int, ...], w: int, h: int) -> tuple[int, tuple[str, ...], bool]:
    """The largest of the sizes at which the text fits, its lines, and whether it had to be cut."""
    text, clipped = harmless(text), len(text) > LONGEST
    if not text:
        return caps_px[0], (), False
    # Lines of prose stand together, where one narrowed line would show.
    tries = [(cap_px, 1 if face == "prose" else _UNNOTICED) for cap_px in caps_px] + [
        (caps_px[-1], 0.75),
        (caps_px[-1], _NARROWEST),
    ]
    for cap_px, narrowing in tries:
        room_px = w / narrowing
        most = max(1, (h - cap_px) // pitch_px(face, cap_px) + 1)
        if width_px(text, face, cap_px) <= room_px:
            return cap_px, (text,), clipped
        lines = _wrap(text, face, cap_px, w if narrowing >= _UNNOTICED else room_px) if most > 1 else [text]
        if len(lines) <= most and all(width_px(each, face, cap_px) <= room_px * 1.02 for each in lines):
            return cap_px, tuple(lines), clipped
    lines[most - 1 :] = [" ".join(lines[most - 1 :])] if len(lines) >= most else []
    for index, each in enumerate(lines):
        if width_px(each, face, cap_px) > room_px:
            lines[index] = each[: _fitting(each, face, cap_px, w / 0.75 - cap_px)].rstrip() + "…"
    return cap_px, tuple(lines), True
