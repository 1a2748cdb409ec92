"""The filter board as it is soldered, seen from the side with the parts."""

from hardware.generator.circuit import DRIVER, Circuit, Component
from hardware.generator.perfboard import COLUMNS, DRIVER_AT, FEED_ROW, ROWS, Hole, Perfboard, lay_out
from hardware.generator.pictures.canvas import CARD, FAINT, GOLD, INK, PERFBOARD, RED, SEATS, Canvas
from hardware.generator.shapes import Point, moved

PITCH = 36
BARE_WIRE, RESISTOR, CAPACITOR = "#f0a868", "#efe0bd", "#ffd75e"
LEADS = {"NO": "NO", "COM": "C", "collector": "col", "emitter": "em", "anode": "+", "cathode": "-", "+": "12", "-": "0"}


def _at(hole: Hole) -> Point:
    return 190 + hole[0] * PITCH, 1130 - hole[1] * PITCH


def _header_pin(canvas: Canvas, at: Point, words: str) -> None:
    canvas.box(at, (31, 31), INK, GOLD, 3)
    canvas.text(at, words, 17, CARD, "center", "bold")


def _lead(canvas: Canvas, at: Point, words: str) -> None:
    canvas.dot(at, 15.5, CARD, INK)
    canvas.text(at, words, 15, INK, "center", "bold")


def _part(canvas: Canvas, board: Perfboard, part: Component) -> None:
    legs = [_at(hole) for terminal, hole in board.holes.items() if terminal[0] == part.ref]
    middle = sum(x for x, _ in legs) / len(legs), sum(y for _, y in legs) / len(legs)
    for leg in legs:
        canvas.dot(leg, 7, "#d5d9e0", INK, 1)
    if part.kind == "driver":
        canvas.box(middle, (3 * PITCH - 20, 9 * PITCH), INK, radius=5)
        canvas.dot(moved(middle, (0, 4.5 * PITCH)), 13, PERFBOARD)
        canvas.dot(moved(_at(DRIVER_AT), (24, 0)), 5, CARD)
        canvas.text(middle, f"{part.ref}  {part.value}", 24, CARD, "center", "bold", 90)
    elif part.kind == "jumper":
        canvas.box(middle, (2 * PITCH - 6, 28), RED, INK, 4, 1)
        canvas.text(middle, part.ref, 17, CARD, "center", "bold")
    else:
        canvas.line(legs, "#d5d9e0", 3)
        is_resistor = part.kind == "resistor"
        canvas.box(middle, (112 if is_resistor else 48, 26), RESISTOR if is_resistor else CAPACITOR, INK, 11, 1)
        value = part.value.replace(" ", "").removesuffix("Ω") if is_resistor else ""  # the typeface has no ohm sign
        canvas.text(middle, f"{part.ref}  {value}".strip(), 17, INK, "center", "bold")


def filter_board(circuit: Circuit) -> Canvas:
    board, canvas = lay_out(circuit), Canvas(1420, 1310)
    canvas.heading(
        "The filter board",
        f"Seen from the side with the parts. Every capacitor is {circuit.values.filter_nf:g} nF. "
        "Leave out the rows of seats you do not have.",
    )
    canvas.box(moved(_at((16, 13)), (0, -PITCH / 2)), ((COLUMNS + 1) * PITCH, (ROWS + 1) * PITCH), PERFBOARD, radius=14)
    for column in range(1, COLUMNS + 1):
        canvas.text(moved(_at((column, 0)), (0, 16)), str(column), 15, FAINT, "center")
        for row in range(1, ROWS + 1):
            canvas.dot(_at((column, row)), 4.5, "#16395f")
    for row in range(1, ROWS + 1):
        canvas.text(moved(_at((COLUMNS + 1, row)), (18, 0)), str(row), 15, FAINT, "center")
    for link in board.links:
        canvas.line([_at(hole) for hole in link], BARE_WIRE, 9)
    for part in circuit.components:
        if part.kind in ("resistor", "capacitor", "jumper") or part.ref == DRIVER:
            _part(canvas, board, part)
    for (ref, leg), hole in board.holes.items():
        if ref == circuit.host.name:
            _header_pin(canvas, _at(hole), leg.removeprefix("pin "))
        elif leg in LEADS:
            _lead(canvas, _at(hole), LEADS[leg])
    for wire in circuit.wires:
        if wire.start not in board.holes or wire.how == "on the board":
            continue
        column, row = board.holes[wire.start]
        if wire.via == "filter":
            name = f"Seat {wire.seat} {wire.signal}" if wire.seat else wire.signal.capitalize()
            canvas.text(moved(_at((0, row)), (-34, 0)), name, 20, INK, "right", "bold")
            canvas.dot(moved(_at((0, row)), (-18, 0)), 8, SEATS[wire.seat - 1] if wire.seat else FAINT)
        elif wire.via == "driver":
            _tag(canvas, (column - 2, row), f"lamp {wire.seat}")
        elif row == FEED_ROW:
            _tag(canvas, (column, row - 1), wire.signal.removesuffix(" for lamps"))
        elif wire.signal == "lamp ground":
            _tag(canvas, (column - 2, row), "ground")
    _key(canvas, circuit)
    return canvas


def _tag(canvas: Canvas, hole: Hole, words: str) -> None:
    canvas.box(_at(hole), (90, 26), PERFBOARD, radius=4)
    canvas.text(_at(hole), words, 20, CARD, "center", "bold")


def _key(canvas: Canvas, circuit: Circuit) -> None:
    canvas.line([(196, 112), (230, 112)], BARE_WIRE, 9)
    canvas.text((250, 112), "Bare wire on the underside. It passes under resistors without joining them.", 21)
    _header_pin(canvas, (213, 74), "n")
    canvas.text((250, 74), f"A header pin, for a jumper wire to pin n of the {circuit.host.name}.", 21)
    _lead(canvas, (213, 36), "NO")
    leads = "A lead to a switch (NO, and C for COM), a lamp (+, -) or the sensor (col: collector, em: emitter)."
    canvas.text((250, 36), leads, 21)
