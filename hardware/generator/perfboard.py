"""The circuit laid out on perfboard, hole by hole: one row for each input, between upright rails."""

from dataclasses import dataclass, field

from hardware.generator.circuit import DRIVER, DRIVER_GROUND, GROUND, LAMP_SUPPLY, LOGIC, Circuit, Terminal, Wire

Hole = tuple[int, int]  # column and row, from 1 at the top left of the side with the parts

COLUMNS, ROWS = 31, 26
LOGIC_COLUMN, TEST_COLUMN, PIN_COLUMN, GROUND_COLUMN, LAMP_COLUMN = 2, 10, 13, 16, 29
DRIVER_AT = (23, 6)  # its pin 1
FEED_ROW = 3


@dataclass
class Perfboard:
    """`holes` has the legs of the parts, and the ends of the wires that leave the board."""

    holes: dict[Terminal, Hole] = field(default_factory=dict)
    links: list[tuple[Hole, Hole]] = field(default_factory=list)  # straight bare wire, on the underside

    def across(self, row: int, *columns: int) -> None:
        self.links.append(((columns[0], row), (columns[-1], row)))


def lay_out(circuit: Circuit) -> Perfboard:
    board, row = Perfboard(), FEED_ROW
    feeds = {wire.end: wire.start for wire in circuit.wires if wire.start != LAMP_SUPPLY and wire.how != "on the board"}
    refs = {part.ref for part in circuit.components}
    inputs = sorted((wire for wire in circuit.wires if wire.via == "filter"), key=lambda wire: wire.end)
    for wire in inputs:
        row += 1
        _filter(board, wire, row)
        if wire.signal == "slap" and f"JP{wire.seat}" in refs:
            row += 1
            board.holes |= {(f"JP{wire.seat}", "pin 1"): (11, row), (f"JP{wire.seat}", "pin 2"): (12, row)}
            board.across(row, TEST_COLUMN, 11)
            board.links.append(((12, row), (12, row - 1)))
    for rail, column in ((LOGIC, LOGIC_COLUMN), (GROUND, GROUND_COLUMN)):
        board.holes[feeds[rail]] = column, FEED_ROW
        board.links.append(((column, FEED_ROW), (column, row)))
    if "R301" in refs:
        board.holes |= {("R301", "leg 1"): (6, FEED_ROW), ("R301", "leg 2"): (TEST_COLUMN, FEED_ROW)}
        board.holes[feeds["R301", "leg 1"]] = 5, FEED_ROW
        board.across(FEED_ROW, 5, 6)
        board.links.append(((TEST_COLUMN, FEED_ROW), (TEST_COLUMN, FEED_ROW + 2 * len(circuit.pins.seats))))
    if DRIVER in refs:
        _driver(board, circuit, feeds)
    return board


def _filter(board: Perfboard, wire: Wire, row: int) -> None:
    number = int(wire.end[0][1:]) - 200
    pull_up, series, capacitor = f"R{100 + number}", f"R{200 + number}", f"C{number}"
    live, common = (f"SW{number}", "NO"), (f"SW{number}", "COM")
    if wire.signal == "light sensor":
        live, common = ("Q1", "collector"), ("Q1", "emitter")
    columns = {
        (pull_up, "leg 2"): LOGIC_COLUMN,
        (pull_up, "leg 1"): 6,
        live: 7,
        (series, "leg 2"): 8,
        (series, "leg 1"): 12,
        wire.start: PIN_COLUMN,
        (capacitor, "leg 1"): 14,
        (capacitor, "leg 2"): GROUND_COLUMN,
        common: GROUND_COLUMN + 1,
    }
    board.holes |= {terminal: (column, row) for terminal, column in columns.items()}
    for span in ((6, 8), (12, 14), (GROUND_COLUMN, GROUND_COLUMN + 1)):
        board.across(row, *span)


def _driver(board: Perfboard, circuit: Circuit, feeds: dict[Terminal, Terminal]) -> None:
    left, top = DRIVER_AT
    for pin in range(1, 10):
        board.holes |= {
            (DRIVER, f"pin {pin}"): (left, top + pin - 1),
            (DRIVER, f"pin {19 - pin}"): (left + 3, top + pin - 1),
        }
    for seat in circuit.pins.lamps:
        row = top + seat - 1
        board.holes[feeds[DRIVER, f"pin {seat}"]] = left - 1, row
        board.holes |= {(f"LP{seat}", "cathode"): (left + 4, row), (f"LP{seat}", "anode"): (LAMP_COLUMN, row)}
        board.across(row, left - 1, left)
        board.across(row, left + 3, left + 4)
    returns = [wire.start for wire in circuit.wires if wire.end == DRIVER_GROUND]
    board.holes |= {terminal: (left - 1, top + 8 + n) for n, terminal in enumerate(returns)}
    board.across(top + 8, left - 1, left)
    if len(returns) > 1:
        board.links.append(((left - 1, top + 8), (left - 1, top + 9)))
    board.holes[feeds[LAMP_SUPPLY]] = LAMP_COLUMN, FEED_ROW
    board.links.append(((LAMP_COLUMN, FEED_ROW), (LAMP_COLUMN, top + max(circuit.pins.lamps) - 1)))
