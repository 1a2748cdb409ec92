"""The rats of the Nile, and the suits, as SVG shapes."""

import math

from ratscrew_display.drawing.theme import GOLD, INK, IVORY, LAPIS, OLD_GOLD, RED, TURQUOISE

_LOTUS = "M0 0Q-7-2-7-9Q-3-8-2-5Q-2-9 0-12Q2-9 2-5Q3-8 7-9Q7-2 0 0Z"
_PINK = "#ee9f9a"
_OUTLINE = f'stroke="{INK}" stroke-width=".7"'

# Each is drawn from -10 to 10.
SUITS = {
    "H": "M0 9.4C-2.6 5.2-9.4 1.4-9.4-3.9C-9.4-9.9-1.9-10.7 0-4.9C1.9-10.7 9.4-9.9 9.4-3.9C9.4 1.4 2.6 5.2 0 9.4Z",
    "D": "M0-10Q3.3-4.6 7.9 0Q3.3 4.6 0 10Q-3.3 4.6-7.9 0Q-3.3-4.6 0-10Z",
    "S": "M0-10C2.6-5.8 9-2.8 9 2C9 6.8 3.2 7.6 .9 3.9C1.1 6.8 1.9 8.4 3.6 9.8H-3.6C-1.9 8.4-1.1 6.8-.9 3.9"
    "C-3.2 7.6-9 6.8-9 2C-9-2.8-2.6-5.8 0-10Z",
    "C": "M-2.6-1.7A4.5 4.5 0 1 1 2.6-1.7A4.5 4.5 0 1 1 .9 3.6C1.1 6.8 1.9 8.4 3.6 9.8H-3.6C-1.9 8.4-1.1 6.8-.9 3.6"
    "A4.5 4.5 0 1 1-2.6-1.7Z",
}


def path(d: str, fill: str, more: str = _OUTLINE) -> str:
    return f'<path d="{d}" fill="{fill}" {more}/>'


def line(d: str, colour: str, width: float) -> str:
    return f'<path d="{d}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def disc(x: float, y: float, r: float, fill: str, more: str = _OUTLINE) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{r}" fill="{fill}" {more}/>'


def both_sides(right: str) -> str:
    return f'{right}<g transform="scale(-1 1)">{right}</g>'


def moved(body: str, x: float, y: float, scale: float = 1, degrees: float = 0) -> str:
    return f'<g transform="translate({x} {y}) rotate({degrees}) scale({scale})">{body}</g>'


def ears(fur: str, x: float = 15, y: float = -15) -> str:
    return both_sides(disc(x, y, 8.6, fur) + disc(x + 0.3, y, 5.8, _PINK, ""))


def face(fur: str, lids: str, grin: bool = False) -> str:
    """About 28 wide, with the eyes at 0 and the nose at 14."""
    eye = (
        path("M2.4-.6Q5-6.4 11.4-3.6L9-1Z", lids, "")
        + path("M2.6 0Q5.6-4.4 10.2-2.2Q7.4 2 2.6 0Z", "#ffffff", f'stroke="{INK}" stroke-width="1"')
        + disc(6.1, -1.2, 1.75, INK, "")
        + line("M10-2.2L12.6-3", INK, 1.1)
        + line("M6.8 1.2V3.4", INK, 0.7)
    )
    whiskers = line("M4.5 11Q12 7.6 20 8.4M4.5 12.2Q12 11 20.5 13.4M4.2 13.4Q11 14.2 17.5 18.2", INK, 0.45)
    mouth = path("M-6.5 13Q0 29 6.5 13Z", "#7a1420") if grin else ""
    return (
        mouth
        + path("M-2.3 16V21.2H2.3V16ZM0 17V21.2", "#ffffff", f'stroke="{INK}" stroke-width=".55"')
        + path("M-13-7C-13-19 13-19 13-7C15.5 2 8.5 8 5.6 14Q3.6 18.6 0 17Q-3.6 18.6-5.6 14C-8.5 8-15.5 2-13-7Z", fur)
        + path("M0-3C1.6 4 5.2 9 4.8 13.6Q3.2 17.8 0 16.4Q-3.2 17.8-4.8 13.6C-5.2 9-1.6 4 0-3Z", "#fbf3e4", "")
        + both_sides(eye + whiskers)
        + path("M-2.9 11.6Q0 10 2.9 11.6Q2.2 14.6 0 15Q-2.2 14.6-2.9 11.6Z", "#e0697a")
    )


def pharaoh(cloth: str = LAPIS) -> str:
    stripes = "".join(
        path(f"M8 {y + 1}L{edge:.1f} {y}L{edge + 0.75:.1f} {y + 2.8}L8 {y + 3.8}Z", cloth, "")
        for y, edge in ((-6, 19.6), (-0.5, 21.1), (5, 22.6), (10.5, 24.0))
    )
    lappet = path("M7 14H16.5L15 33Q11.5 35 8 33Z", GOLD) + "".join(
        path(f"M7.6 {y}H{16 - (y - 17) * 0.08:.1f}V{y + 2.4}H7.8Z", cloth, "") for y in (18.5, 23.3, 28.1)
    )
    crown = path("M-14.5-9C-16-30 16-30 14.5-9Q0-13-14.5-9Z", GOLD) + both_sides(
        path("M2-12L2.4-24.2L5.6-23.4L4.8-12ZM7.6-11.6L9-21.6L11.8-19L10.6-11Z", cloth, "")
    )
    return (
        both_sides(path("M0-22Q14-22 18.5-11L25.6 15Q18 20 0 20Z", GOLD) + stripes + lappet)
        + ears("#b3a79f", 16.5, -17)
        + face("#b3a79f", TURQUOISE)
        + crown
        + path("M-14.4-11.6Q0-15.4 14.4-11.6V-8.4Q0-12-14.4-8.4Z", OLD_GOLD)
        + path("M0-9C-1-13-3.4-15.4-3-19C-2.6-23 2.6-23 3-19C3.4-15.4 1-13 0-9Z", RED)
    )


def queen(cloth: str) -> str:
    beads = "".join(disc(x, 25, 1.5, GOLD) for x in (9.5, 13, 16.5))
    wig = path("M0-14H13Q20 2 18.6 24H7.6L0 10Z", INK) + line("M15 2Q16 12 15.4 22M12 10V22", "#4a5478", 0.6)
    band = "".join(disc(x, -25.6 + abs(x) * 0.06, 1.3, RED if x % 8 else TURQUOISE, "") for x in range(-12, 13, 4))
    return (
        both_sides(wig + beads)
        + ears("#efe3d3", 17, -11)
        + both_sides(disc(21, 0, 2.6, "none", f'stroke="{OLD_GOLD}" stroke-width="1.3"'))
        + face("#efe3d3", TURQUOISE)
        + both_sides(line("M8.4-3.4L9.6-5.4M10-2.6L11.8-4.6", INK, 0.6))
        + path("M-12.6-9L-17-37Q0-42 17-37L12.6-9Q0-13-12.6-9Z", cloth)
        + path("M-15.5-27.4Q0-29.6 15.5-27.4L14.7-22.4Q0-24.6-14.7-22.4Z", GOLD)
        + band
        + path("M-13.2-12.6Q0-16.4 13.2-12.6L12.6-8.6Q0-12.4-12.6-8.6Z", GOLD)
        + path("M0-12Q-6-15-5.6-20Q-2.4-19-1.6-17Q-1.6-20 0-22Q1.6-20 1.6-17Q2.4-19 5.6-20Q6-15 0-12Z", IVORY)
    )


def guard(cloth: str) -> str:
    plume = path("M0-20C-7-28-5-40 4-44C8-42 9-39 7-37C7-30 4-24 0-20Z", IVORY) + line("M0-21Q0-33 4-41", cloth, 0.8)
    return (
        plume
        + ears("#b9814f", 15.5, -13)
        + face("#b9814f", "#7c4f2a")
        + both_sides(line("M2.6-3.6L10-6.6", INK, 1.2))
        + path("M-13.8-7.6C-15-28 15-28 13.8-7.6L0-10Z", cloth)
        + path("M-14-11.4Q0-15.6 14-11.4V-7.4Q5-10.4 0-7Q-5-10.4-14-7.4Z", GOLD)
        + disc(0, -17.6, 2.8, GOLD)
    )


def jester() -> str:
    horn = path("M0-11C2-24 14-36 24-27C17-28 14-20 13.6-9Z", "{0}") + disc(24, -25.6, 2.5, GOLD)
    return (
        ears("#c9c3c6", 16, -9)
        + face("#c9c3c6", "#9a6be0", grin=True)
        + horn.format(RED)
        + f'<g transform="scale(-1 1)">{horn.format(TURQUOISE)}</g>'
        + path("M-7-11C-7-24-3-34 4-40C3-30 7-22 7-11Z", "#6b3fb8")
        + disc(4.4, -40.6, 2.5, GOLD)
        + path("M-14-12Q0-16 14-12V-8Q0-11.6-14-8Z", GOLD)
    )


def head(rank: str, cloth: str) -> str:
    return {"K": pharaoh, "Q": queen, "J": guard}[rank](cloth) if rank != "X" else jester()


def collar(cloth: str) -> str:
    rings = zip((25, 21.5, 18.5, 15, 12), (GOLD, TURQUOISE, GOLD, cloth, GOLD), strict=True)
    body = "".join(path(f"M{-r} 19A{r} {r} 0 0 0 {r} 19Q0 8 {-r} 19Z", colour) for r, colour in rings)
    angles = [math.radians(degrees) for degrees in range(12, 170, 12)]
    return body + "".join(disc(23.2 * math.cos(a), 19 + 23.2 * math.sin(a), 0.9, RED, "") for a in angles)


def _regalia(rank: str) -> str:
    def rod(d: str, colour: str = GOLD) -> str:
        return line(d, INK, 3.4) + line(d, colour, 2.1)

    def paw(x: float, y: float) -> str:
        return disc(x, y, 3.3, _PINK) + line(f"M{x - 2} {y - 0.9}h3M{x - 2} {y + 0.9}h3", INK, 0.4)

    if rank == "K":
        crook = rod("M9 66L-17 39C-23 32-15 26-12 33")
        flail = rod("M-9 66L18 37") + rod("M18 37L23 49M18 37L19 50", TURQUOISE)
        return crook + flail + paw(-6, 62.5) + paw(6, 62.5)
    if rank == "Q":
        return rod("M0 68V55C-8 46-4 42 0 42C4 42 8 46 0 55M-7 56H7") + paw(0, 63.5)
    if rank == "J":
        return rod("M-21 68V34", OLD_GOLD) + path("M-21 20Q-15 31-21 38Q-27 31-21 20Z", "#e6edf2") + paw(-21, 54)
    return "".join(path(f"M{x} 48l4 7l-4 7l-4-7Z", GOLD) for x in (-16, -8, 0, 8, 16))


def court(rank: str, cloth: str, sky: str) -> str:
    """A portrait in a cartouche, from -28 to 28 across and -52 to 70 down."""
    frame = "M-28-30A28 22 0 0 1 28-30V66Q28 70 24 70H-24Q-28 70-28 66Z"
    pleats = line("".join(f"M{x} 42L{x * 1.15} 69" for x in range(-20, 21, 5)), "#000000", 0.5)
    return (
        path(frame, sky, "")
        + disc(0, -14, 26, "#ffffff", 'fill-opacity=".5"')
        + path("M-28 32Q-27 19-12 16H12Q27 19 28 32V66Q28 70 24 70H-24Q-28 70-28 66Z", cloth)
        + f'<g stroke-opacity=".3">{pleats}</g>'
        + collar(LAPIS if cloth == RED else RED)
        + line(frame, OLD_GOLD, 1.3)
        + head(rank, cloth)
        + _regalia(rank)
    )


def roundel() -> str:
    """The emblem, 64 across."""
    return (
        disc(0, 0, 30.6, "#0b2233", f'stroke="{GOLD}" stroke-width="2"')
        + disc(0, 0, 27.6, "#14707a", "")
        + moved(pharaoh(), 0, -2, 0.8)
    )


def wings() -> str:
    """To go behind a roundel: 200 across, from -30 to 30 down."""
    feathers = ""
    for reach, colour, width in ((1.0, GOLD, 5.4), (0.72, TURQUOISE, 5.0), (0.48, LAPIS, 4.6)):
        for index in reversed(range(7)):
            y, long = index * 2.2 - 6, (76 - index * 8.2) * reach
            d = f"M20 {y:.1f}q{long * 0.7:.1f} {(10 + index * 2) * reach:.1f} "
            d += f"{long:.1f} {(index * 5.4 - 21) * reach:.1f}"
            feathers += line(d, INK, width + 1.2) + line(d, colour, width)
    return both_sides(feathers)


def rays(count: int, colour: str, opacity: float) -> str:
    """A sunburst that fades outwards, 200 across."""
    half = 100 * math.tan(math.pi / count / 2)
    wedges = "".join(
        moved(f'<path d="M0 0L{-half:.1f}-99H{half:.1f}Z"/>', 0, 0, 1, 360 * n / count) for n in range(count)
    )
    return (
        '<defs><radialGradient id="sun" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="99">'
        f'<stop offset="0" stop-color="{colour}" stop-opacity="{opacity}"/>'
        f'<stop offset="1" stop-color="{colour}" stop-opacity="0"/></radialGradient></defs>'
        f'<g fill="url(#sun)">{wedges}</g>'
    )


def frieze(w: float) -> str:
    """Lotus flowers and buds on a stem, 20 high, fading towards both ends."""
    half = int(w / 2 / 15) - 1
    body = ""
    for index in range(-half, half + 1):
        plant = path("M0 0Q-4-4 0-9Q4-4 0 0Z", TURQUOISE, "") if index % 2 else path(_LOTUS, GOLD, "")
        stem = line("M0 1Q7.5 7 15 1", OLD_GOLD, 1) if index < half else ""
        fade = 0.85 - 0.75 * (index / max(half, 1)) ** 2
        body += f'<g opacity="{fade:.2f}">{moved(plant + stem, w / 2 + 15 * index, 14)}</g>'
    return body


def back() -> str:
    """A card's back, about its centre: lotus borders round the emblem."""
    w, h = 100, 140
    lotus = path(_LOTUS, GOLD, "")
    border = "".join(moved(lotus, x * w / 5.4, 13 - h / 2, 0.9, 180) for x in (-1.5, -0.5, 0.5, 1.5))
    return (
        f'<rect x="{-w / 2}" y="{-h / 2}" width="{w}" height="{h}" rx="7" fill="{IVORY}" {_OUTLINE}/>'
        f'<rect x="{4 - w / 2}" y="{4 - h / 2}" width="{w - 8}" height="{h - 8}" rx="4" fill="{LAPIS}"/>'
        f'<rect x="{8 - w / 2}" y="{8 - h / 2}" width="{w - 16}" height="{h - 16}" rx="2" fill="none" '
        f'stroke="{GOLD}" stroke-width="1.4"/>'
        + "".join(moved(path("M-2.6-31L0-40L2.6-31Z", GOLD, ""), 0, 0, 1, 15 * n) for n in range(24))
        + border
        + moved(border, 0, 0, 1, 180)
        + roundel()
    )
