"""Calibrating and setting up buttons: one step's words, and its picture."""

import math

from ratscrew.language import tr, tr_context
from ratscrew_display.art import rats_and_suits
from ratscrew_display.drawing import shapes, theme
from ratscrew_display.drawing.pen import Pen, Rect
from ratscrew_display.drawing.sprite import Sprite, drawing, passing
from ratscrew_display.scene import Frame, Guide, Intervals, Jumpers, Patch, Ring, Row, Trace, Wiring
from ratscrew_display.screens import menu, pages, widgets

PATCH = 280  # the light sensor's square, at the middle of the right-hand edge
_GRID = "#1f4450"


def draw(pen: Pen, frame: Frame, guide: Guide) -> None:
    screen = pen
    pen, box = pages.facing(pen, frame, 1)
    step = tr("STEP {number} OF {total}", number=guide.step, total=guide.steps) if guide.step else ""
    box = pages.heading(pen, box, guide.title, guide.tone, step)
    if guide.progress is not None:
        track, box = box.cut_bottom(12, 10)
        pen.plate(track, theme.NIGHT, radius=6)
        if guide.progress > 0:
            pen.plate(track._replace(w=max(track.w * min(guide.progress, 1), 12)), theme.TONES["good"], radius=6)
    if isinstance(guide.picture, Patch):
        box = box.cut_right(PATCH + 50)[1]
        square = screen.box.cut_right(PATCH + 64)[0].middle(PATCH, PATCH)
        screen.plate(square.inset(-8, -8), theme.NIGHT, theme.OLD_GOLD, radius=8)
        screen.bar(square, "#ffffff" if guide.picture.bright else "#000000")
    elif guide.picture:
        frame_box, box = box.cut_right(box.w * (0.56 if isinstance(guide.picture, Jumpers | Wiring) else 0.5), 24)
        frame_box = frame_box.middle(frame_box.w, min(frame_box.h, 440))
        pen.plate(frame_box, theme.NIGHT, theme.INLAY, radius=14)
        inside = pen.within(frame_box.inset(18, 14))
        match guide.picture:
            case Wiring():
                _wiring(inside, guide.picture)
            case Ring(batten=True):
                _pods(inside, guide.picture)
            case Ring():
                _ring(inside, guide.picture)
            case Trace():
                _trace(inside, guide.picture)
            case Intervals():
                _intervals(inside, guide.picture)
            case Jumpers():
                _jumpers(inside, guide.picture)
    else:
        box = box.middle(min(box.w, 840), box.h)
    if guide.choices:
        choices, box = box.cut_bottom(len(guide.choices) * (40 if len(guide.choices) > 3 else 48), 8)
        menu.rows(pen, choices, tuple(map(Row, guide.choices)), guide.cursor, choices.h / len(guide.choices))
    widgets.paragraphs(pen, box.inset(0, 6), guide.lines, 22)


@passing
def _sketch(w: int, h: int, view: str, body: str) -> Sprite:
    return Sprite(drawing(w, h, view, body))


def _overlay(pen: Pen, body: str) -> None:
    box = pen.box
    pen.put(_sketch(pen.px(box.w), pen.px(box.h), f"0 0 {box.w} {box.h}", body), box.centre)


def _ring(pen: Pen, ring: Ring) -> None:
    """Seat 1 is at the bottom, and the rest follow clockwise."""
    x, y = pen.box.centre
    radius = min(pen.box.w, pen.box.h) / 2 - 46
    first = math.pi / 2 - (math.pi / 6 if ring.seats >= 5 else 0)
    angles = {seat: first + math.tau * (seat - 1) / ring.seats for seat in range(1, ring.seats + 1)}
    at = {seat: (x + radius * math.cos(angle), y + radius * math.sin(angle)) for seat, angle in angles.items()}
    body = f'<circle cx="{x}" cy="{y}" r="{radius}" fill="#10303c" stroke="{_GRID}" stroke-width="3"/>'
    for seat, (seat_x, seat_y) in at.items():
        lit = seat in ring.active
        colour = theme.TONES["bad"] if seat in ring.faulty else theme.seat_colour(seat)
        button = f'<circle r="44" fill="{colour}" fill-opacity=".25"/>' * lit
        button += f'<circle r="36" fill="{theme.NIGHT}" stroke="{colour}" stroke-width="3"/>'
        button += f'<circle r="30" fill="{colour}" fill-opacity="{1 if lit else 0.14}"/>'
        body += rats_and_suits.moved(button, seat_x, seat_y)
    _overlay(pen, body)
    for seat, (seat_x, seat_y) in at.items():
        colour = theme.NIGHT if seat in ring.active else theme.IVORY
        pen.text(str(seat), Rect(seat_x - 14, seat_y - 13, 28, 26), 26, colour, "bold", "centre")
        if seat in ring.faulty or seat in ring.done:
            name, tone = ("cross", theme.TONES["bad"]) if seat in ring.faulty else ("tick", theme.TONES["good"])
            pen.mark("disc", (seat_x + 30, seat_y - 28), 30, tone)
            pen.mark(name, (seat_x + 30, seat_y - 28), 17, theme.NIGHT)


def _pods(pen: Pen, ring: Ring) -> None:
    """Two pods from above, pushed together under the batten, and below them how far round the table it has come."""
    progress, top = pen.box.cut_bottom(40, 6)
    scale = min(top.w / 330, top.h / 185)  # drawn in millimetres
    x, y = top.centre[0], top.centre[1] - 18 * scale
    places = dict(zip(ring.active, (-64, 64), strict=False))
    pod = '<path d="M-50-63H50Q63-63 63-50V52L30 96Q26 101 18 101H-18Q-26 101-30 96L-63 52V-50Q-63-63-50-63Z"'
    body = ""
    for seat, at in places.items():
        colour = theme.seat_colour(seat)
        parts = f'{pod} fill="#2b3944" stroke="#566875"/><circle r="52" fill="{colour}"/>'
        body += rats_and_suits.moved(
            f'{parts}<circle r="30" fill="#f6f1e4"/><circle cy="78" r="12" fill="{colour}"/>', at, 0
        )
    body += '<rect x="-125" y="-10" width="250" height="20" rx="2" fill="#e2b877" stroke="#7c5a28"/>'
    body += '<path d="M-100-4H90M-84 4H104" stroke="#c0934e"/>'
    if ring.handle in places:
        hand = '<rect x="120" y="-21" width="38" height="40" rx="14"/>'
        hand += '<rect x="108" y="9" width="32" height="11" rx="5.5"/>'
        hand += "".join(f'<rect x="{104 + 9 * n}" y="-25" width="9" height="34" rx="4.5"/>' for n in range(4))
        side = 1 if places[ring.handle] > 0 else -1
        body += f'<g transform="scale({side} 1)" fill="#ee9f9a" stroke="#7a3b38">{hand}</g>'
    _overlay(pen, rats_and_suits.moved(body, x, y, scale))
    for seat, at in places.items():
        number = Rect(x + at * scale, y - 41 * scale, 0, 0).middle(30, 15 * scale)
        pen.text(str(seat), number, round(16 * scale), theme.NIGHT, "bold", "centre")
    for seat in range(1, ring.seats + 1):
        centre = (progress.centre[0] + 44 * (seat - (ring.seats + 1) / 2), progress.centre[1])
        lit, done = seat in places, seat in ring.done
        pen.mark("disc", centre, 34, theme.seat_colour(seat) if lit else theme.TONES["good"] if done else _GRID)
        if done or seat in ring.faulty:
            pen.mark("tick" if done else "cross", centre, 18, theme.NIGHT if done else theme.TONES["bad"])
        else:
            label = Rect(*centre, 0, 0).middle(24, 18)
            pen.text(str(seat), label, 18, theme.NIGHT if lit else theme.MIST, "bold", "centre")


def _wiring(pen: Pen, wiring: Wiring) -> None:
    """Start, and then a row for each seat. The cell that is waiting for a press is gold."""
    count = len(wiring.seats) + 2
    start, heads, *rows = pen.box.middle(pen.box.w, min(pen.box.h, 58 * count)).rows(count)
    for seat, (row, labels) in enumerate(zip((start, *rows), ((wiring.start,), *wiring.seats), strict=True)):
        name, rest = row.cut_left(74, 6)
        colour = theme.seat_colour(seat) if seat else theme.IVORY
        pen.text(
            tr("Seat {seat}", seat=seat) if seat else tr_context("the start button", "Start"),
            name.middle(name.w, 20),
            20,
            colour,
            "bold",
        )
        for flip, label in enumerate(labels):
            cell = Rect(rest.x + flip * rest.w / 2, rest.y, rest.w / len(labels), rest.h).inset(3, 3)
            asked = wiring.asked == (seat, flip)
            pen.plate(cell, theme.GOLD if asked else "#10303c", radius=8)
            words, ink = (tr("Press it"), theme.NIGHT) if asked else (label, theme.IVORY)
            pen.text(words, cell.middle(cell.w - 12, 18), 18, ink, "bold", "centre")
            if seat == 1:
                head = Rect(cell.x, heads.bottom - 20, cell.w, 16)
                pen.text(tr("FLIP") if flip else tr("SLAP"), head, 16, theme.MIST, "bold", "centre")


def _axis(pen: Pen, plot: Rect, low_ms: float, high_ms: float) -> None:
    """Grid lines at round numbers, labelled underneath."""
    span_ms = high_ms - low_ms
    power = 10 ** math.floor(math.log10(span_ms / 6))
    step_ms = next(power * factor for factor in (1, 2, 5, 10) if span_ms / (power * factor) <= 6)
    for index in range(math.ceil(low_ms / step_ms), math.floor(high_ms / step_ms) + 1):
        x = plot.x + plot.w * (index * step_ms - low_ms) / span_ms
        pen.bar(Rect(x, plot.y, 1.5, plot.h), theme.MIST if index == 0 else _GRID)
        pen.text(f"{index * step_ms:g}", Rect(x - 22, plot.bottom + 8, 44, 14), 14, theme.MIST, align="centre")
    pen.text(tr("milliseconds"), Rect(plot.x, plot.bottom + 30, plot.w, 14), 14, theme.MIST, align="centre")


def _trace(pen: Pen, trace: Trace) -> None:
    """A lane for each of the last presses. The line is high when open, as it is on the wire."""
    key, plot = pen.box.cut_bottom(46)[1].inset(8, 0).cut_top(24, 4)
    high_ms = max(trace.span_ms, trace.debounce_ms, 0.1)
    low_ms = -0.08 * high_ms

    def x_at(ms: float) -> float:
        return plot.x + plot.w * (min(max(ms, low_ms), high_ms) - low_ms) / (high_ms - low_ms)

    if trace.debounce_ms > 0:
        pen.bar(Rect(x_at(0), plot.y, x_at(trace.debounce_ms) - x_at(0), plot.h), theme.GOLD + "22")
        pen.bar(Rect(x_at(trace.debounce_ms) - 1, plot.y, 2, plot.h), theme.GOLD)
        pen.text(
            tr("debounce {ms} ms", ms=f"{trace.debounce_ms:.3g}"), key.inset(0, 4), 16, theme.GOLD, "bold", "right"
        )
    _axis(pen, plot, low_ms, high_ms)
    sweeps = trace.sweeps[-6:] or ((),)
    body = ""
    for lane, edges in zip(plot.rows(len(sweeps)), sweeps, strict=True):
        lane = lane.middle(lane.w, min(lane.h * 0.62, 130))
        steps = "".join(f"H{x_at(ms):.1f}V{lane.bottom if closed else lane.y:.1f}" for ms, closed in edges[:400])
        for width, colour in ((6, theme.TONES["good"] + "30"), (2, theme.TONES["good"])):
            stroke = f'{shapes.paint("stroke", colour)} stroke-width="{width}"'
            body += f'<path d="M{plot.x} {lane.y}{steps}H{plot.right}" fill="none" {stroke}/>'
    _overlay(pen, body)


def _intervals(pen: Pen, intervals: Intervals) -> None:
    rows = [row for row in intervals.rows if math.isfinite(row[2])]
    known = [0.0, *(ms for row in rows for ms in row[1:] if math.isfinite(ms))]
    room_ms = max(max(known) - min(known), 0.5) * 0.1
    low_ms, high_ms = min(known) - room_ms, max(known) + room_ms
    names, rest = pen.box.cut_bottom(46)[1].cut_left(52, 10)
    values, plot = rest.cut_right(84, 14)
    _axis(pen, plot, low_ms, high_ms)
    count = len(rows)
    for (seat, *three), name, lane, value in zip(
        rows, names.rows(count), plot.rows(count), values.rows(count), strict=True
    ):
        low, estimate, high = (
            plot.x
            + plot.w * (min(max(three[1] if math.isnan(ms) else ms, low_ms), high_ms) - low_ms) / (high_ms - low_ms)
            for ms in three
        )
        colour, y = theme.seat_colour(seat), lane.centre[1]
        pen.text(tr("Seat {seat}", seat=seat), name.middle(name.w, 16), 16, colour, "bold")
        pen.bar(Rect(low, y - 2, high - low, 4), colour)
        for x in (low, high):
            pen.bar(Rect(x - 1, y - 12, 2.5, 24), colour)
        pen.mark(shapes.seat_mark(seat), (estimate, y), 18, colour, theme.NIGHT)
        pen.text(f"{three[1]:+.2f} ms", value.middle(value.w, 18), 18, theme.IVORY, "bold", "right")


def _jumpers(pen: Pen, jumpers: Jumpers) -> None:
    """The header as it lies along the board's top edge: pin 1 at the bottom left, even pins outside."""
    board = pen.box.middle(pen.box.w, 300)
    pitch = (board.w - 24) / 20
    header = board.middle(pitch * 20, pitch * 2)
    at = {n: (header.x + pitch * ((n - 1) // 2 + 0.5), header.y + pitch * (0.5 + n % 2)) for n in range(1, 41)}
    targets = [pin for pin in dict.fromkeys(jumpers.targets) if pin in at and pin != jumpers.source]
    pen.plate(board.middle(board.w, 130), "#17633f", radius=14)
    pen.plate(header.inset(-3, -3), "#0c0f12", radius=3)
    body = ""
    if jumpers.source in at:
        from_x, from_y = at[jumpers.source]
        for pin in targets:
            x, y = at[pin]
            bow = (1 if pin % 2 else -1) * (90 + abs(x - from_x) * 0.25)
            curve = f'<path d="M{from_x} {from_y}C{from_x} {from_y + bow} {x} {y + bow} {x} {y}" fill="none"'
            body += f'{curve} stroke="{theme.NIGHT}" stroke-width="6"/>{curve} stroke="#58bfff" stroke-width="3"/>'
    _overlay(pen, body)
    for pin, centre in at.items():
        if pin == jumpers.source or pin in targets:
            cell = Rect(*centre, 0, 0).middle(pitch - 1, pitch - 1)
            pen.plate(cell, theme.GOLD if pin == jumpers.source else "#58bfff", radius=4)
            pen.text(str(pin), cell.inset(1, 2), 12, theme.NIGHT, "bold", "centre")
        else:
            pen.mark("square" if pin == 1 else "disc", centre, 10, "#a89460")
    for pin in (1, 2, 39, 40):
        y = header.bottom + 10 if pin % 2 else header.y - 22
        pen.text(str(pin), Rect(header.x + 4, y, header.w - 8, 12), 12, align="left" if pin < 3 else "right")
    pen.text(tr("From pin {pin}", pin=jumpers.source), pen.box.cut_top(22)[0], 20, theme.GOLD, "bold", "centre")
    to = tr("to {pins}", pins=", ".join(map(str, targets)))
    pen.text(to if targets else "", pen.box.cut_bottom(26)[0].inset(0, 3), 20, "#58bfff", "bold", "centre")
