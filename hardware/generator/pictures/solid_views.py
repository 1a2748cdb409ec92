"""Pictures of the hub and pods in the round."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from manifold3d import CrossSection, Manifold

from hardware.generator import solids as s
from hardware.generator.board import plan as board
from hardware.generator.design import Design
from hardware.generator.hub import Hub
from hardware.generator.hub_contents import sockets
from hardware.generator.hub_layout import FLOOR_MM, LEAD_MM, PCB_MM, PI_5_BUTTON, PI_END_X, PI_MM, SD_CARD
from hardware.generator.pictures.canvas import Canvas
from hardware.generator.pictures.render import View
from hardware.generator.shapes import Point, Vector, corners, moved, turned
from hardware.generator.solids import Piece, slab, union
from hardware.generator.style import BLACK, CARD, FAINT, FLOOR, GOLD, INK, IVORY, ORANGE, RED, SEATS, SILVER, WOOD
from hardware.generator.table_layout import Table, side_by_side
from hardware.generator.trial_print import gauges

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
    lengths = [s.lead(route, 4.8)]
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
        free_y[way] = min(target[1], free_y[way] - 40 - 28 * words.count("\n"))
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
        ("Speaker", (*hub.speaker_at, hub.top_mm)),
    ]
    _show(canvas, View(_hub(design.table(4)), (960, 570), -40, 27, on_table=True), (270, 540), notes)
    for_tv = [piece for piece in _hub(design.table(2)) if not piece.name.startswith("screen")]
    notes = [("Power button", hub.power.at), ("Port for the power\nand HDMI leads", hub.wall(2, hub.port_y, 8).at)]
    _show(canvas, View([*for_tv, Piece("blank", hub.blank, FLOOR)], (960, 540), 48, 27, on_table=True), (270, 0), notes)
    return canvas


def _small_parts(design: Design) -> list[Piece]:
    """The resistors, capacitors and driver on the circuit board."""
    hub, top_mm, small = design.hub, design.hub.board_mm + PCB_MM, []
    sizes = {"resistor": (5.08, 0, 6.3, 2.5), "capacitor": (2.5, 0, 4, 2.5), "driver": (3.8, -10.2, 6.5, 23)}
    for part in board.lay_out(design.board).parts:
        if part.kind in sizes:
            x, y, long_mm, wide_mm = sizes[part.kind]
            body = s.block(long_mm, wide_mm, top_mm, top_mm + 3, (x, y)).rotate((0, 0, part.turn_deg + 90))
            colour = {"resistor": "#8fc1e3", "driver": BLACK}.get(part.kind, GOLD)
            small.append(Piece("circuit board", body.translate((*hub.on_pi(part.at), 0)), colour))
    return small


def hub_inside(design: Design) -> Canvas:
    hub, canvas, shell_mm, screen_mm = design.hub, Canvas(1300, 1300), 300, 145
    canvas.heading(
        "Inside the hub", "The Pi, the board and the speaker stand on the floor. The screen hangs in the shell."
    )
    lifts = {"circuit board": 30} | dict.fromkeys(("screen", "screen's HDMI plug", "screen's USB plug"), screen_mm)
    pieces = [piece for piece in _hub(design.table(2)) + _small_parts(design) if piece.name != "Pi's plugs"]
    pieces = [piece.shifted((0, 0, lifts.get(piece.name, shell_mm * piece.on_shell))) for piece in pieces]
    left, front, _, _ = hub.inside(0)
    plug_y, (out_mm, _, _) = sockets(hub)["HDMI"]
    notes: list[Note] = [
        ("Shell", (left + 10, front + 5, shell_mm + hub.top_mm)),
        ("Mask, stuck\nto the glass", (-60, -52, screen_mm + hub.glass_mm)),
        (
            "Screen, with its\nplugs to the right",
            (hub.screen_edge_x + out_mm / 2, plug_y, screen_mm + hub.screen_back_mm),
        ),
        ("Speaker, face up", (hub.speaker_at[0] - 30, hub.speaker_at[1], hub.top_mm - 3)),
        ("Circuit board", (*hub.on_pi((50, 135)), hub.board_mm + 30)),
        ("Raspberry Pi", (*hub.on_pi((55, 12)), PI_MM + PCB_MM)),
        ("Floor", (left + 30, front + 4, 2)),
    ]
    _show(canvas, View(pieces, (800, 1180), -18, 30), (230, 0), notes)
    return canvas


def _inner_leads(hub: Hub) -> list[Piece]:
    """The way that each lead takes inside the hub, without its slack."""
    reach_mm, low_mm, right = hub.d.plugs.pi_mm, FLOOR_MM + 3, hub.inside(0)[2]

    def from_screen(name: str) -> list[Vector]:
        y, (out_mm, _, drop_mm) = sockets(hub)[name]
        x = hub.screen_edge_x + 0.75 * out_mm
        return [(x, y, hub.screen_back_mm - drop_mm), (x, y, low_mm)]

    def on_pi(x: float, y: float, height_mm: float) -> Vector:
        return *hub.on_pi((x, y)), height_mm

    side_mm, usb_x = PI_MM + PCB_MM + 1.7, PI_END_X + reach_mm
    hdmi, usb = from_screen("HDMI"), from_screen("USB")
    hdmi += [(right - 7, hdmi[0][1] - 8, low_mm), (right - 7, hub.port_y + 12, side_mm)]
    hdmi += [on_pi(26, -reach_mm - 10, side_mm), on_pi(26, -reach_mm, side_mm)]
    usb += [
        (usb[0][0] - 30, usb[0][1], low_mm),
        on_pi(usb_x + 9, 4, 9),
        on_pi(usb_x + 9, 28, 12),
        on_pi(usb_x, 28, 12),
    ]
    power = [on_pi(11.2, -reach_mm, side_mm), (right - 7, hub.port_y - 11, 8), (right + 30, hub.port_y - 8, low_mm)]
    end_x, (hank_x, hank_y) = hub.speaker_at[0] + hub.d.speaker.size_mm[0] / 2, hub.hank_at
    coil = [(hank_x + x, hank_y + y, 6 + 5 * turn) for turn in range(3) for x, y in corners(42, 22)]
    sound = [on_pi(usb_x, 28, 20), on_pi(usb_x + 10, 28, 20), *coil[1:], (end_x, hank_y + 6, 24)]
    routes = (hdmi, SEATS[1]), (usb, SEATS[4]), (power, RED), (sound, SEATS[2])
    return [Piece("lead", s.lead(route, LEAD_MM), colour) for route, colour in routes]


def _ties_and_screws(hub: Hub) -> list[Piece]:
    """The two cable ties, and the heads of the two screws that hold the circuit board."""
    board_top_mm, ties = hub.board_mm + PCB_MM, []
    for name, top_mm in (("speaker", hub.speaker_mm + hub.d.speaker.size_mm[2] + 1), ("leads", FLOOR_MM + 10)):
        (x, front), (_, back) = hub.tie_slots[name]
        ties.append(s.between((x - 1.25, x + 1.25), (front - 2, back + 2), (FLOOR_MM, top_mm)))
    heads = [s.rod(5, board_top_mm, board_top_mm + 2, hub.on_pi(at)) for at in board.HOLES]
    return [Piece("cable ties", union(ties), IVORY), Piece("screw heads", union(heads), SILVER)]


def hub_leads(design: Design) -> Canvas:
    hub, canvas = design.hub, Canvas(1560, 960)
    canvas.heading(
        "The leads in the hub",
        "From above, with the shell and the screen taken away. The colours are only to tell them apart.",
    )
    pieces = [
        piece for piece in hub.pieces if piece.name not in ("hub's shell", "screen", "start button", "screw heads")
    ]
    (hdmi_y, _), (usb_y, _), plug_x = *sockets(hub).values(), hub.screen_edge_x + 8
    notes: list[Note] = [
        ("Speaker, tied round\nits middle", (*hub.speaker_at, hub.top_mm - 3)),
        ("Speaker's spare lead", (hub.hank_at[0] + 16, hub.hank_at[1] + 9, 12)),
        ("START and POWER\nwires go in here", (*hub.on_pi((81, 60.6)), hub.board_mm + PCB_MM)),
        ("Screw, into the spacer", (*hub.on_pi(board.HOLES[0]), hub.board_mm + PCB_MM)),
        ("Screw, into the tall post", (*hub.on_pi(board.HOLES[1]), hub.board_mm + PCB_MM)),
        ("Power button", hub.power.at),
        ("Speaker and screen, in\nthe middle two USBs", (*hub.on_pi((PI_END_X + 32, 28)), 24)),
        ("Screen's HDMI plug", (plug_x, hdmi_y, hub.screen_back_mm + 2)),
        ("Screen's USB plug", (plug_x, usb_y, hub.screen_back_mm + 2)),
        ("HDMI, in the socket\nnext to the power", (*hub.on_pi((26, -20)), 13)),
        ("Power, tied to the floor", (*hub.on_pi((11.2, -30)), 13)),
    ]
    pieces += [*_small_parts(design), *_inner_leads(hub), *_ties_and_screws(hub)]
    _show(canvas, View(pieces, (940, 820), 0, 84), (290, 0), notes)
    return canvas


def pod_apart(design: Design) -> Canvas:
    pod, canvas = design.pod, Canvas(1600, 900)
    size = _size(pod.shell + pod.floor + pod.collar(4))
    canvas.heading("A pod", f"{size}, for either hand. The collar has the seat's colour and shape.")
    _show(canvas, View(pod.pieces(4), (560, 410), -28, 30), (40, 350))
    as_printed = [design.printed["pod-shell"], design.printed["collar-4"].translate((120, 0, 0))]
    laid = [Piece("part", solid, colour) for solid, colour in zip(as_printed, (FLOOR, SEATS[3]), strict=True)]
    _show(canvas, View(laid, (560, 310), -12, 52), (40, 46))
    canvas.text((320, 30), "The shell and the collar as they print", 20, FAINT, "center")
    lifts, pieces = {"slap button": 165, "collar": 100}, []
    slap_mm = pod.slap.at[2]
    stem = s.rod(design.dimensions.slap.hole_mm, slap_mm - 26, 999) + s.rod(999, slap_mm, 999)  # with its nut off
    for piece in pod.pieces(4):
        apart = replace(piece, solid=piece.solid ^ stem) if piece.name == "slap button" else piece
        pieces.append(apart.shifted((0, 0, lifts.get(piece.name, 55 * piece.on_shell))))
    notes: list[Note] = [
        ("Slap button", (16, 0, pod.button_top_mm + 165)),
        ("Collar", (-24, -34, slap_mm + 94)),
        ("Shell, with the jack\nat the back", (57, 10, 76)),
        ("Flip button", (0, pod.flip.at[1], pod.deck_mm + 61)),
        ("Floor", (45, -50, 2)),
    ]
    _show(canvas, View(pieces, (600, 780), 32, 24), (740, 0), notes)
    return canvas


def trial(design: Design) -> Canvas:
    canvas = Canvas(1300, 780)
    canvas.heading("The test print", "Snap the plate and the two sticks out of the frame, and try your parts on them.")
    whole = gauges(design.hub, design.pod)
    (x, y), (_, depth_mm) = design.hub.ears[0], design.dimensions.screen.size_mm
    plug_y, (out_mm, _, _) = sockets(design.hub)["HDMI"]
    on_stick = design.hub.screen_at[0] + 35, design.hub.screen_at[1] - depth_mm / 2 + 8, 1
    left, front, _, _, back, _ = whole.plate.bounding_box()
    notes: list[Note] = [
        ("The frame, with\nthe screen's holes", (x - 3, y, 1)),
        ("The plate, with holes\nfor slap, flip, start\nand the jack", (left + 2, (front + back) / 2, 1)),
        ("The tongue: the\nplugs' room", (design.hub.screen_edge_x + out_mm - 3, plug_y, 1)),
        ("The sticks: the\nroom under\neach button", on_stick),
    ]
    words = Piece("words", whole.words, GOLD, "paint")
    _show(canvas, View([Piece("test print", whole.solid, FLOOR), words], (840, 640), 0, 72), (250, 0), notes)
    return canvas


def calibrating(design: Design) -> Canvas:
    canvas, (pieces, stick) = Canvas(1100, 760), side_by_side(design.pod)
    canvas.heading("The calibration batten", "Push two pods together, and lay it across both slap buttons.")
    batten = Piece("batten", stick.translate((0, 0, design.dimensions.slap.travel_mm)), WOOD)
    _show(canvas, View([*pieces, batten], (1100, 630), 14, 30), (0, 0))
    return canvas


VIEWS = {
    "table": table_for_six,
    "hub": hub_outside,
    "hub-inside": hub_inside,
    "hub-leads": hub_leads,
    "pod": pod_apart,
    "test-print": trial,
    "batten": calibrating,
}
