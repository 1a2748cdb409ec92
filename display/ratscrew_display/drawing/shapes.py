"""Plain shapes: the felt background, plates, seat badges and small marks. Sizes are in pixels."""

import random

import pygame

from ratscrew_display.drawing import theme
from ratscrew_display.drawing.sprite import Assembly, Sprite, blank, drawing, lasting, passing

# Each is drawn from -10 to 10.
MARKS = {
    "disc": "M-9 0A9 9 0 1 0 9 0A9 9 0 1 0-9 0Z",
    "pyramid": "M0-8.6L9.2 7.8H-9.2Z",
    "square": "M-7.6-7.6H7.6V7.6H-7.6Z",
    "star": "M0-9L2.8-3.1L9.2-2.3L4.5 2.2L5.7 8.6L0 5.5L-5.7 8.6L-4.5 2.2L-9.2-2.3L-2.8-3.1Z",
    "moon": "M2-8.8A9 9 0 1 0 8.6 3A7.2 7.2 0 0 1 2-8.8Z",
    "plus": "M-3-8.8H3V-3H8.8V3H3V8.8H-3V3H-8.8V-3H-3Z",
    "bolt": "M3-9L-7 1.8H-1.2L-3 9L7-1.8H1.2Z",
    "ring": "M-9 0A9 9 0 1 0 9 0A9 9 0 1 0-9 0ZM-5 0A5 5 0 1 1 5 0A5 5 0 1 1-5 0Z",
    "cross": "M-8-5L-5-8L0-3L5-8L8-5L3 0L8 5L5 8L0 3L-5 8L-8 5L-3 0Z",
    "tick": "M-9 1L-6-2L-2.5 1.5L6-7L9-4L-2.5 7.5Z",
    "gem": "M0-9L9 0L0 9L-9 0Z",
    "right": "M-5-9L7 0L-5 9Z",
    "left": "M5-9L-7 0L5 9Z",
    "up": "M-9 5L0-7L9 5Z",
    "down": "M-9-5L0 7L9-5Z",
    "crown": "M-9-6L-4.5-1L0-8L4.5-1L9-6L7.2 7H-7.2Z",
    "spark": "M0-9Q1-1 9 0Q1 1 0 9Q-1 1-9 0Q-1-1 0-9Z",
    "heart": "M0 8C-3 4.6-8.6 1-8.6-3.4C-8.6-8.6-2-9.4 0-4.4C2-9.4 8.6-8.6 8.6-3.4C8.6 1 3 4.6 0 8Z",
    "haste": "M-9-7H-4L2 0L-4 7H-9L-3 0ZM-1-7H4L10 0L4 7H-1L5 0Z",
    "flame": "M0-9C1-4 7-2 7 3A7 6 0 0 1-7 3C-7 0-5-2-4-4C-3-2-3-1-2-1C-1-3-2-6 0-9Z",
}
_LARGE_PX = 3_000
_SEAT_MARKS = ("disc", "pyramid", "square", "star", "moon", "plus", "bolt", "ring")


def seat_mark(seat: int) -> str:
    return _SEAT_MARKS[(seat - 1) % len(_SEAT_MARKS)] if seat else "gem"


def paint(attribute: str, colour: str) -> str:
    """An SVG fill or stroke from "#rrggbb", "#rrggbbaa" or "" for none."""
    if not colour:
        return f'{attribute}="none"'
    return f'{attribute}="{colour[:7]}" {attribute}-opacity="{int(colour[7:] or "ff", 16) / 255:.3f}"'


@lasting
def mark(name: str, size: int, fill: str, edge: str = "") -> Sprite:
    body = f'<path d="{MARKS[name]}" {paint("fill", fill)} {paint("stroke", edge or fill)} stroke-width="1.5"/>'
    return Sprite(drawing(size, size, "-10 -10 20 20", body))


@lasting
def lamp(size: int, colour: str, lit: bool) -> Sprite:
    """An arcade button from above."""
    body = f'<circle r="9.2" fill="{theme.NIGHT}" stroke="{colour if lit else "#3d5a64"}" stroke-width="1.4"/>'
    if lit:
        body += f'<circle r="7.2" fill="{colour}"/><circle r="4.8" fill="#fff"/>'
    else:
        body += f'<circle r="6" fill="{colour}" fill-opacity=".16"/>'
    return Sprite(drawing(size, size, "-10 -10 20 20", body))


def stretched(small: pygame.Surface, w: int, h: int) -> pygame.Surface:
    """Grown from the middle row and column, which is far quicker than drawing a large shape."""
    surface = blank(w, h)
    half = small.get_width() // 2
    columns = ((0, half, 0, half), (half, 1, half, w - 2 * half), (half + 1, half, w - half, half))
    rows = ((0, half, 0, half), (half, 1, half, h - 2 * half), (half + 1, half, h - half, half))
    for from_x, from_w, x, to_w in columns:
        for from_y, from_h, y, to_h in rows:
            if to_w > 0 and to_h > 0:
                part = small.subsurface(from_x, from_y, from_w, from_h)
                pygame.transform.scale(part, (to_w, to_h), surface.subsurface(x, y, to_w, to_h))
    return surface


@lasting
def _corners(radius: int, fill: str, edge: str, edge_px: int) -> Sprite:
    side = 2 * radius + 1
    inset = edge_px / 2 if edge else 0
    body = (
        f'<rect x="{inset}" y="{inset}" width="{side - 2 * inset}" height="{side - 2 * inset}" rx="{radius - inset}" '
        f'{paint("fill", fill)} {paint("stroke", edge)} stroke-width="{edge_px}"/>'
    )
    return Sprite(drawing(side, side, f"0 0 {side} {side}", body))


def framed(small: Sprite, w: int, h: int, inset_px: int, fill: str) -> Assembly:
    """Like `stretched`, as four strips, for a picture that has the colour `fill` from this far inside its edges."""
    inset_px = min(inset_px, small.w // 2)
    inner_h = h - 2 * inset_px
    across, down = stretched(small.surface, w, small.h), stretched(small.surface, small.w, h)
    strips = (
        (across.subsurface(0, 0, w, inset_px), 0, 0),
        (across.subsurface(0, across.get_height() - inset_px, w, inset_px), 0, h - inset_px),
        (down.subsurface(0, inset_px, inset_px, inner_h), 0, inset_px),
        (down.subsurface(down.get_width() - inset_px, inset_px, inset_px, inner_h), w - inset_px, inset_px),
    )
    plain = pygame.Rect(inset_px, inset_px, w - 2 * inset_px, inner_h)
    return Assembly(w, h, [(Sprite(strip.copy()), x, y) for strip, x, y in strips], [(plain, fill)])


@lasting
def _corner(corners: Sprite, right: bool, low: bool) -> Sprite:
    radius = corners.w // 2
    return Sprite(corners.surface.subsurface(right * (radius + 1), low * (radius + 1), radius, radius))


def _large_plate(corners: Sprite, w: int, h: int, fill: str, edge: str, edge_px: int) -> Assembly:
    """Four corners, with flat colour between them."""
    radius = corners.w // 2
    across, down = w - 2 * radius, h - 2 * radius
    fills = [(pygame.Rect(edge_px, radius, w - 2 * edge_px, down), fill)]
    fills += [(pygame.Rect(radius, y, across, radius - edge_px), fill) for y in (edge_px, h - radius)]
    if edge_px:
        fills += [(pygame.Rect(radius, y, across, edge_px), edge) for y in (0, h - edge_px)]
        fills += [(pygame.Rect(x, radius, edge_px, down), edge) for x in (0, w - edge_px)]
    ends = False, True
    parts = [(_corner(corners, right, low), right * (w - radius), low * (h - radius)) for right in ends for low in ends]
    return Assembly(w, h, parts, fills)


@passing
def plate(w: int, h: int, radius: int, fill: str, edge: str, edge_px: int) -> Sprite:
    radius = min(max(radius, edge_px if edge else 0), w // 2, h // 2)
    if radius < 1:
        surface = blank(w, h)
        surface.fill(fill or edge)
        return Sprite(surface)
    corners = _corners(radius, fill, edge, edge_px)
    opaque = len(fill) == len(edge or fill) == len("#rrggbb")
    if opaque and w * h > _LARGE_PX and radius < min(w, h) // 2:
        return _large_plate(corners, w, h, fill, edge, edge_px if edge else 0)
    return Sprite(stretched(corners.surface, w, h))


def felt(w: int, h: int) -> pygame.Surface:
    """Baize under a lamp, woven with lotus fans."""
    glow = pygame.Surface((48, 30), 0, 32)
    centre, edge = pygame.Color(theme.FELT), pygame.Color(theme.FELT_EDGE)
    for x in range(48):
        for y in range(30):
            far = (((x - 23.5) / 29) ** 2 + ((y - 13.5) / 21) ** 2) ** 0.8
            glow.set_at((x, y), centre.lerp(edge, min(far, 1)))
    surface = pygame.transform.smoothscale(glow, (w, h))

    side = max(min(w, h) // 9, 16)
    fan = "".join(f'<path d="M{-r} 0A{r} {r} 0 0 1 {r} 0V20H{-r}Z"/>' for r in (20, 15, 10, 5))
    places = [(x + 20 * (row % 2), 20 * row) for row in range(4) for x in (0, 40)]
    fans = "".join(f'<g transform="translate({x} {y})">{fan}</g>' for x, y in places)
    weave = drawing(side, side, "0 0 40 40", f'<g fill="#000" stroke="#040707" stroke-width="1">{fans}</g>')
    # Grain also hides the bands that so gentle a gradient would show.
    grain = random.Random(1).randbytes(side * side).translate(bytes(value % 4 for value in range(256)))
    specks = pygame.image.frombytes(grain, (side, side), "P")
    specks.set_palette([(value, value, value) for value in range(256)])
    tile = pygame.Surface((side, side), 0, 32)
    tile.blit(specks, (0, 0))
    tile.blit(weave, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    for x in range(0, w, side):
        for y in range(0, h, side):
            surface.blit(tile, (x, y), special_flags=pygame.BLEND_RGB_ADD)
    return surface
