"""Snap's picture cards and its cheese. Each card has its own rat, colour and backdrop, so no two are alike in grey."""

from ratscrew_display.art import opponent_portraits
from ratscrew_display.art.rats_and_suits import SUITS, disc, moved, path
from ratscrew_display.drawing import shapes, theme
from ratscrew_display.drawing.sprite import Sprite, drawing, lasting

# The rat, the card's colour, and the shape and colour of the things round it.
CARDS = {
    "P1": ("baker", "#e8503f", SUITS["H"], "#ffd9d0"),
    "P2": ("jester", "#ffd84d", shapes.MARKS["disc"], "#8a55d6"),
    "P3": ("guard", "#1b2559", shapes.MARKS["star"], "#ffe27a"),
    "P4": ("robber", "#8fe3c0", shapes.MARKS["cross"], "#1d6b57"),
    "P5": ("queen", "#ffc2dd", shapes.MARKS["gem"], "#c23b7c"),
    "P6": ("pharaoh", "#6b3fb8", shapes.MARKS["pyramid"], "#ffd27a"),
}
_AROUND = ((-33, -50, 1), (33, -50, 1), (-33, 51, 1), (33, 51, 1))


@lasting
def picture(card: str, w: int) -> Sprite:
    """What is printed on a picture card, `w` pixels wide."""
    rat, colour, shape, shape_colour = CARDS[card]
    head = opponent_portraits.head(rat, "glad")
    body = f'<rect x="-50" y="-68" width="100" height="136" rx="5" fill="{colour}"/>'
    body += "".join(moved(path(shape, shape_colour, ""), x, y, size) for x, y, size in _AROUND)
    body += disc(0, 0, 42, "#ffffff", 'fill-opacity=".3"') + moved(head, 0, 5, 1.58)
    return Sprite(drawing(w, round(w * 1.36), "-50 -68 100 136", body))


@lasting
def cheese(size: int) -> Sprite:
    """A wedge of cheese, which stands for a pile won."""
    outline = f'stroke="{theme.INK}" stroke-width="1.1"'
    body = path("M-10-1L4-8.6Q9-7 10-3Z", "#ffe896", outline) + path("M-10-1L10-3V6.4L-10 8.4Z", "#ffc531", outline)
    body += "".join(disc(x, y, r, "#d98a12", "") for x, y, r in ((-5, 3.8, 2.1), (1.4, 1.2, 1.5), (6, 3.4, 1.8)))
    return Sprite(drawing(size, size, "-11 -11 22 22", body))
