"""The cards. The TV's have one large index with a suit or a portrait. The table's have two, to be read from any side.

A card is a few kept parts on a blank, so none takes longer to draw than another and the deck takes little memory.
No card has four indices: a glyph turned four times round a centre can suggest a swastika.
"""

from collections.abc import Callable
from functools import lru_cache

import pygame

from ratscrew_display.art import rats_and_suits, snap_pictures
from ratscrew_display.drawing import shapes, text_fitting, theme
from ratscrew_display.drawing.sprite import Assembly, Piece, Sprite, blank, drawing, flat, lasting, passing

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
TALL = 1.4  # an upright card's height, in widths
_COURTS = ("J", "Q", "K", "X")
_JOKER_INK = "#6b3fb8"
NEWEST, OLDER, DIMMED = range(3)
PAPER = ("#fffdf4", "#ebe4d0", "#7fa39d")

Deck = Callable[[str, int], Sprite]  # a card at a width in pixels


def _read(card: str) -> tuple[str, str]:
    """Rank and suit. An example may leave out either, and "?" is any card."""
    card = card.upper()
    rank, suit = (card[:-1], card[-1]) if card[-1:] in rats_and_suits.SUITS else (card, "")
    rank = "10" if rank == "T" else rank
    return (rank if rank in RANKS or rank == "X" else "?"), suit


def _ink(rank: str, suit: str) -> str:
    return _JOKER_INK if rank == "X" else theme.RED if suit in ("H", "D") else theme.INK


def _margin(w: int) -> int:
    return max(w // 28, 1)


@lasting
def _stock(w: int, fill: str) -> Sprite:
    """The corners of a blank card with its shadow, which needs a margin all round."""
    margin, radius = _margin(w), max(round(w * 0.065), 1)
    side = 2 * (2 * margin + radius) + 1
    inner = side - 2 * margin
    shadow = "".join(
        f'<rect x="{margin - spread}" y="{margin - spread * 0.6}" width="{inner + 2 * spread}" '
        f'height="{inner + 1.6 * spread}" rx="{radius + spread}" fill-opacity=".075"/>'
        for spread in (margin * step / 5 for step in range(1, 6))
    )
    face = (
        f'<rect x="{margin + 0.5}" y="{margin + 0.5}" width="{inner - 1}" height="{inner - 1}" rx="{radius}" '
        f'fill="{fill}" stroke="#cdbf9d"/>'
    )
    return Sprite(drawing(side, side, f"0 0 {side} {side}", shadow + face))


@lasting
def _paper(card_w: int, fill: str) -> Assembly:
    stock, margin = _stock(card_w, fill), _margin(card_w)
    w, h = (max(length + 2 * margin, stock.w) for length in (card_w, round(card_w * TALL)))
    return shapes.framed(stock, w, h, margin + 2 + round(card_w * 0.02), fill)


@lasting
def _suit(suit: str, size: int) -> Sprite:
    return Sprite(
        drawing(size, size, "-10 -10 20 20", f'<path d="{rats_and_suits.SUITS[suit]}" fill="{_ink("", suit)}"/>')
    )


@lasting
def _rank(rank: str, cap_px: int, most_px: int, colour: str, underlined: bool) -> Sprite:
    """With its capital's top at the top of the sprite."""
    if rank == "X":
        star = shapes.mark("star", min(cap_px, round(most_px * 1.1)), colour).surface
        return Sprite(star)
    letters = text_fitting.narrowed(
        text_fitting.inked("O" if rank == "Q" else rank, "bold", cap_px, colour)[0], most_px
    )
    if rank == "Q":  # the font's own tail is so short that it passes for a nought
        w, h = letters.get_size()
        tail = f'<path d="M38 62L68 100" stroke="{colour}" stroke-width="17" stroke-linecap="butt"/>'
        surface = drawing(round(w * 1.18), round(h * 1.06), "0 0 76 106", tail)
        surface.blit(letters, (0, 0))
        return Sprite(surface)
    if not (underlined and rank in ("6", "9")):
        return Sprite(letters)
    w, h = letters.get_size()
    thick = max(round(cap_px * 0.12), 2)
    surface = blank(w, h + thick + max(thick // 3, 1))
    surface.blit(letters, (0, 0))
    surface.fill(colour, (0, surface.get_height() - thick, w, thick))
    return Sprite(surface)


def _cloth(rank: str, red: bool) -> str:
    return _JOKER_INK if rank == "X" else theme.RED if red else theme.LAPIS


@lasting
def _portrait(rank: str, red: bool, w: int) -> Sprite:
    body = rats_and_suits.court(rank, _cloth(rank, red), "#f8dc9a" if red or rank == "X" else "#bfe3dc")
    return Sprite(drawing(w, round(w * 124 / 58), "-29 -53 58 124", body))


@lasting
def _cameo(rank: str, red: bool, size: int) -> Sprite:
    ring = f'<circle r="30.5" fill="{"#f8dc9a" if red else "#bfe3dc"}" stroke="{theme.OLD_GOLD}" stroke-width="2"/>'
    head = rats_and_suits.moved(
        rats_and_suits.head(rank, _cloth(rank, red)), 0, -2 if rank == "K" else 7, 0.84 if rank == "K" else 0.8
    )
    return Sprite(drawing(size, size, "-32 -32 64 64", ring + head))


@lasting
def _halo(size: int) -> Sprite:
    ray = f'<path d="M-1.6-24L0-31.5L1.6-24Z" fill="{theme.OLD_GOLD}"/>'
    body = "".join(rats_and_suits.moved(ray, 0, 0, 1, 15 * index) for index in range(24))
    return Sprite(drawing(size, size, "-32 -32 64 64", body + '<circle r="23" fill="#f8e6b4"/>'))


@lasting
def _inverted(sprite: Sprite) -> Sprite:
    return Sprite(pygame.transform.flip(sprite.surface, True, True))


class _Face:
    """A card being put together. Places are in card widths from its centre."""

    def __init__(self, w: int, fill: str = theme.IVORY) -> None:
        self._w, self._fill = w, fill
        self._marks: list[Piece] = []

    def px(self, share: float) -> int:
        return max(round(share * self._w), 2)

    def put(self, sprite: Sprite, x: float, y: float, twice: bool = False) -> None:
        """`twice` puts it again, upside down, at the other end."""
        for part, sign in ((sprite, 1), (_inverted(sprite), -1)) if twice else ((sprite, 1),):
            self._marks.append((part, round(sign * x * self._w - part.w / 2), round(sign * y * self._w - part.h / 2)))

    def parts(self) -> tuple[Piece, ...]:
        """About the card's centre."""
        paper = _paper(self._w, self._fill)
        inked = [pygame.Rect(x, y, sprite.w, sprite.h) for sprite, x, y in self._marks]
        ink = inked[0].unionall(inked)
        marks = Assembly(ink.w, ink.h, [(sprite, x - ink.x, y - ink.y) for sprite, x, y in self._marks])
        return (paper, -(paper.w // 2), -(paper.h // 2)), (marks, ink.x, ink.y)

    def whole(self, card: str) -> Sprite:
        paper = _paper(self._w, self._fill)
        marks = [(sprite, x + paper.w // 2, y + paper.h // 2) for sprite, x, y in self._marks]
        return Assembly(paper.w, paper.h, [*paper.parts, *marks], paper.fills, card)


def _with_a_picture(card: str, w: int, shade: int = NEWEST) -> _Face:
    face = _Face(w, PAPER[shade])
    face.put(snap_pictures.picture(card, face.px(0.9)), 0, 0)
    return face


def _with_one_index(card: str, w: int, shade: int = NEWEST) -> _Face:
    if card in snap_pictures.CARDS:
        return _with_a_picture(card, w, shade)
    rank, suit = _read(card)
    face = _Face(w, PAPER[shade])
    widest = 0.34 if rank in _COURTS else 0.52
    index = _rank(rank, face.px(0.46 if rank in _COURTS else 0.52), face.px(widest), _ink(rank, suit), False)
    face.put(index, -0.43 + index.w / w / 2, -0.62 + index.h / w / 2)
    if rank == "X":
        for row, letter in enumerate("JOKER"):
            face.put(_rank(letter, face.px(0.12), w, _JOKER_INK, False), -0.265, -0.1 + row * 0.16)
    if rank in _COURTS:
        face.put(_portrait(rank, suit in ("H", "D"), face.px(0.52)), 0.2, 0.08)
        if suit:
            face.put(_suit(suit, face.px(0.3)), -0.265, 0.08)
    elif suit:
        face.put(_suit(suit, face.px(0.24)), 0.31, -0.5)
        if rank == "A":
            face.put(_halo(face.px(0.72)), 0, 0.29)
        face.put(_suit(suit, face.px(0.38 if rank == "A" else 0.6)), 0, 0.29)
    return face


def _with_large_indices(card: str, w: int, shade: int = NEWEST) -> _Face:
    if card in snap_pictures.CARDS:
        return _with_a_picture(card, w, shade)
    rank, suit = _read(card)
    face = _Face(w, PAPER[shade])
    index = _rank(rank, face.px(0.552), face.px(0.46 if rank == "10" else 0.36), _ink(rank, suit), True)
    face.put(index, -0.45 + max(index.w / w, 0.36) / 2, -0.645 + index.h / w / 2, True)
    if rank in _COURTS:
        face.put(_cameo(rank, suit in ("H", "D"), face.px(0.5)), 0.215, -0.39, True)
        if suit:
            face.put(_suit(suit, face.px(0.16)), 0, 0)
    elif suit and rank in ("6", "9"):  # upside down each is the other, so besides the bar they have their pips
        for x in (-0.15, 0, 0.15) if rank == "9" else (-0.1, 0.1):
            for y in (-0.18, 0, 0.18):
                face.put(_suit(suit, face.px(0.145 if rank == "9" else 0.17)), 0.21 + x, y - 0.38, True)
    elif suit:
        face.put(_suit(suit, face.px(0.38)), 0.245, -0.38, True)
    return face


@lru_cache(maxsize=128)
def parts(card: str, w: int, face_up: bool, shade: int) -> tuple[Piece, ...]:
    """A card of the pile, about its centre."""
    return (_with_large_indices if face_up else _with_one_index)(card, w, shade).parts()


@passing
def upright(card: str, w: int) -> Sprite:
    return _with_one_index(card, w).whole(card)


@passing
def two_way(card: str, w: int) -> Sprite:
    return _with_large_indices(card, w).whole(card)


@lasting
def small(card: str, w: int) -> Sprite:
    """For examples: just a rank over a suit."""
    if card in snap_pictures.CARDS:
        return _with_a_picture(card, w).whole(card)
    rank, suit = _read(card)
    face = _Face(w)
    if rank == "X" and w >= 44:
        face.put(_cameo(rank, True, face.px(0.9)), 0, 0)
    elif rank == "?" and suit:
        face.put(_suit(suit, face.px(0.66)), 0, 0)
    else:
        colour = "#8d8a80" if rank == "?" else _ink(rank, suit)
        index = _rank(rank, face.px(0.58), face.px(0.76), colour, True)
        face.put(index, 0, index.h / w / 2 - 0.58 if suit else 0)
        if suit:
            face.put(_suit(suit, face.px(0.44)), 0, 0.39)
    return face.whole(card)


@lasting
def tilted(card: str, w: int, degrees: int) -> Sprite:
    return Sprite(pygame.transform.rotozoom(flat(upright(card, 2 * w)), degrees, 0.5)) if degrees else upright(card, w)


@lasting
def emblem(w: int, winged: bool = False) -> Sprite:
    if winged:
        return Sprite(drawing(w, round(w * 0.32), "-100 -32 200 64", rats_and_suits.wings() + rats_and_suits.roundel()))
    return Sprite(drawing(w, w, "-32 -32 64 64", rats_and_suits.roundel()))


@lasting
def wings(w: int) -> Sprite:
    return Sprite(drawing(w, round(w * 0.32), "-100 -32 200 64", rats_and_suits.wings()))


@lasting
def first_card_pin(size: int) -> Sprite:
    """An anchor, which marks the card at the very bottom of the pile."""
    anchor = rats_and_suits.line("M0-3.4V6.4M-2.8-1.2H2.8M-5.4 2.4Q-4.4 6.4 0 6.4Q4.4 6.4 5.4 2.4", theme.NIGHT, 1.7)
    ring = rats_and_suits.disc(0, -5.2, 1.6, "none", f'stroke="{theme.NIGHT}" stroke-width="1.3"')
    return Sprite(drawing(size, size, "-11 -11 22 22", rats_and_suits.disc(0, 0, 10, theme.TURQUOISE) + anchor + ring))
