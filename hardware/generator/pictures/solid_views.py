"""Pictures of the hub and pods in the round."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from manifold3d import CrossSection, Manifold

from hardware.generator import solids as s
from hardware.generator.board import plan as board
from hardware.generator.design import Design
from hardware.generator.hub import PCB_MM, PI_5_BUTTON, PI_MM, SD_CARD
from hardware.generator.pictures.canvas import Canvas
from hardware.generator.pictures.render import View
from hardware.generator.shapes import Point, Vector, moved, turned
from hardware.generator.solids import Piece, slab, union
from hardware.generator.style import BLACK, CARD, FAINT, FLOOR, GOLD, INK, ORANGE, RED, SEATS, WOOD
from hardware.generator.table_layout import Table, side_by_side

Note = tuple[str, Vector]


def _a_double_on_screen(table: Table) -> list[Piece]:
    (width_mm, depth_mm), glass_mm = table.d.screen.picture_mm, table.hub.glass_mm
    diamond = CrossSection([[(0, -23), (8.5, -12), (0, -1), (-8.5, -12)]])
    club = CrossSection([[(0, -11), (-3.5, -23), (3.5, -23)]])
    for leaf in range(3):
        club += s.disc(9.5, moved((0, -11), turned((0, 4.6), 120 * leaf)))
    layers = [(s.rectangle(width_mm, depth_mm), "#11585c")]
    for rank, suit, ink, x in (("4", diamond, RED, -42), ("7", club, INK, 0), ("7", diamond, RED, 42)):
        face = s.lettering(rank, 21, (0, 13)) + suit
        layers += [(s.rectangle(38, 58, (x, 0), 4), CARD), (face.translate((x, 0)), ink)]
    for seat in range(1, table.seats + 1):
        x, y = np.clip(turned((2, 0), table.facing_deg(seat)), -1, 1)
        at = x * (width_mm / 2 - 8) * (0.6 if abs(y) > 0.5 else 1), y * (depth_mm / 2 - 7)
        layers.append((s.seat_mark(seat).scale((0.1, 0.1)).translate(at), SEATS[seat - 1]))
    flat = [(slab(shape, glass_mm, glass_mm + 0.1 + 0.02 * n), colour) for n, (shape, colour) in enumerate(layers)]
    return [Piece("screen", solid, colour, "paint") for solid, colour in flat]


def _hub(table: Table) -> list[Piece]:
    marks = [Piece("mark", mark, (GOLD, *SEATS)[seat], "paint", True) for seat, mark in table.hub.marks]
    return [*table.hub.pieces, *marks, *_a_double_on_screen(table)]


def _lead(route: list[Vector], colour: str) -> Piece:
    points = np.array(route)
    for _ in range(3):  # each pass cuts the corners
        cut = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], 1)
        points = np.vstack([points[0], cut.reshape(-1, 3), points[-1]])
    lengths = [Manifold.batch_hull([Manifold.sphere(2.4, 12).translate(at) for at in two]) for two in pairwise(points)]
    for end, near in (route[:2], route[:-3:-1]):
        boot = Manifold.sphere(4, 12).translate(np.average([end, near], 0, (0.4, 0.6)))
        lengths.append((Manifold.sphere(6, 12).translate(end) + boot).hull())
    return Piece("lead", union(lengths), colour)


def _show(canvas: Canvas, view: View, corner: Point, notes: Sequence[Note] = ()) -> None:
    """Notes are written to the left or right of the view, whichever is nearer."""
    canvas.paste(view.image(), corner)
    targets = [(moved(view.pixel(at), corner), words) for words, at in notes]
    free_y = {-1: canvas.height, 1: canvas.height}
    for target, words in sorted(targets, key=lambda note: -note[0][1]):
        way = 1 if target[0] > corner[0] + view.size[0] / 2 else -1
        free_y[way] = min(target[1], free_y[way] - 40)
        at = corner[0] + view.size[0] * (way > 0), free_y[way]
        canvas.line([at, target], ORANGE, 2)
        canvas.dot(target, 6, ORANGE, CARD, 2)
        canvas.text(moved(at, (way * 10, 0)), words, 23, INK, "left" if way > 0 else "right", "bold")


def _size(solid: Manifold) -> str:
    return "{:.0f} × {:.0f} × {:.0f} mm".format(*s.size_mm(solid))


def table_for_six(design: Design) -> Canvas:
    table, canvas = design.table(6), Canvas(1600, 1040)
    pieces = _hub(table)
    for seat in range(1, 7):
        pieces += [table.at_seat(piece, seat) for piece in design.pod.pieces(seat)]
        pieces.append(_lead(table.lead(seat), SEATS[seat - 1]))
    _show(canvas, View(pieces, (1600, 970), -8, 40, on_table=True), (0, 0))
    canvas.heading("A hub and six pods", "Drawn from the design. None has been built yet.")
    return canvas


def hub_outside(design: Design) -> Canvas:
    hub, canvas = design.hub, Canvas(1500, 1240)
    canvas.heading("The hub", f"{_size(hub.shell)}. Below, it has the blank in place of its screen, to serve a TV.")
    notes: list[Note] = [
        ("A socket for each pod", (*hub.on_pi((board.socket_x(5), board.FRONT)), 12)),
        ("SD card", (*hub.on_pi(SD_CARD), PI_MM)),
        ("A Pi 5's own button", (*hub.on_pi(PI_5_BUTTON), PI_MM + 4)),
        ("Start", hub.start.at),
    ]
    _show(canvas, View(_hub(design.table(4)), (960, 570), -40, 27, on_table=True), (270, 540), notes)
    for_tv = [piece for piece in _hub(design.table(2)) if piece.name != "screen"]
    notes = [("Power button", hub.power.at), ("Port for the power\nand HDMI leads", hub.wall(2, hub.port_y, 8).at)]
    _show(canvas, View([*for_tv, Piece("blank", hub.blank, FLOOR)], (960, 540), 48, 27, on_table=True), (270, 0), notes)
    return canvas


def hub_inside(design: Design) -> Canvas:
    hub, canvas = design.hub, Canvas(1300, 1260)
    canvas.heading("Inside the hub", "The Pi and the board are screwed to the floor, and the screen to the shell.")
    top_mm, small = hub.board_mm + PCB_MM, []
    sizes = {"resistor": (5.08, 0, 6.3, 2.5), "capacitor": (2.5, 0, 4, 2.5), "driver": (3.8, -10.2, 6.5, 23)}
    for part in board.lay_out(design.board).parts:
        if part.kind in sizes:
            x, y, long_mm, wide_mm = sizes[part.kind]
            body = s.block(long_mm, wide_mm, top_mm, top_mm + 3, (x, y)).rotate((0, 0, part.turn_deg + 90))
            colour = {"resistor": "#8fc1e3", "driver": BLACK}.get(part.kind, GOLD)
            small.append(Piece("circuit board", body.translate((*hub.on_pi(part.at), 0)), colour))
    lifts, pieces = {"screen": 125, "circuit board": 30}, _hub(design.table(2)) + small
    pieces = [piece.shifted((0, 0, lifts.get(piece.name, 265 * piece.on_shell))) for piece in pieces]
    left, front, right, _ = hub.inside(0)
    notes: list[Note] = [
        ("Shell", (left + 6, front + 20, 265 + hub.top_mm)),
        ("Screen, with its\nsockets to the right", (design.dimensions.screen.size_mm[0] / 2, -45, 125 + hub.glass_mm)),
        ("Circuit board", (*hub.on_pi((50, 135)), top_mm + 30)),
        ("Raspberry Pi", (*hub.on_pi((55, 12)), PI_MM + PCB_MM)),
        ("Slots for a cable tie", (right - 10, hub.port_y, 2)),
        ("Floor", (left + 30, front + 4, 2)),
    ]
    _show(canvas, View(pieces, (800, 1140), -18, 30), (230, 0), notes)
    return canvas


def pod_apart(design: Design) -> Canvas:
    pod, canvas = design.pod, Canvas(1600, 900)
    canvas.heading("A pod", f"{_size(pod.shell)}, for either hand. The collar has the seat's colour and shape.")
    _show(canvas, View(pod.pieces(4), (520, 410), -28, 32), (20, 350))
    _show(canvas, View([Piece("shell", design.printed["pod-shell"], FLOOR)], (440, 310), -28, 52), (40, 40))
    canvas.text((260, 30), "The shell as it prints, with its four ribs", 20, FAINT, "center")
    lifts, pieces = {"slap button": 150, "collar": 88}, []
    stem = s.rod(design.dimensions.slap.hole_mm, pod.top_mm - 26, 999) + s.rod(999, pod.top_mm, 999)  # with its nut off
    for piece in pod.pieces(4):
        apart = replace(piece, solid=piece.solid ^ stem) if piece.name == "slap button" else piece
        pieces.append(apart.shifted((0, 0, lifts.get(piece.name, 55 * piece.on_shell))))
    notes: list[Note] = [
        ("Slap button and lamp", (16, 0, pod.button_top_mm + 147)),
        ("Collar", (-24, -34, pod.top_mm + 90)),
        ("Shell", (58, 0, 80)),
        ("Flip button", (0, pod.flip.at[1], pod.flip.at[2] + 59)),
        ("Floor", (45, -50, 3)),
    ]
    _show(canvas, View(pieces, (600, 780), 32, 22), (720, 0), notes)
    return canvas


def calibrating(design: Design) -> Canvas:
    canvas, (pieces, stick) = Canvas(1100, 760), side_by_side(design.pod)
    canvas.heading("The calibration batten", "Push two pods together, and lay it across both slap buttons.")
    batten = Piece("batten", stick.translate((0, 0, design.dimensions.slap.travel_mm)), WOOD)
    _show(canvas, View([*pieces, batten], (1100, 630), 14, 30), (0, 0))
    return canvas


VIEWS = {"table": table_for_six, "hub": hub_outside, "hub-inside": hub_inside, "pod": pod_apart, "batten": calibrating}
