"""Where each part of the circuit board stands, and which lane each of its pads joins.

Places are in mm as on the Pi's own drawing: from the corner by its power socket, with x towards the USB sockets and y
towards the header. Tracks follow one rule. A lane is a level track on the front that carries one net. Each pad has an
upright track on the back, to a via on its lane. Upright tracks from the seats lie half a step off those from the Pi's
side, so no two can meet.
"""

from dataclasses import dataclass, field

from hardware.generator import circuit as c
from hardware.generator.circuit import PI, Circuit, Terminal, nets
from hardware.generator.shapes import Point

STEP = 1.27
PIN_1 = (8.37, 51.23)
LEFT, RIGHT, FRONT = 6.0, 106.0, 143.0
OUTLINE = [(LEFT, 48.2), (65, 48.2), (65, 57), (RIGHT, 57), (RIGHT, FRONT), (LEFT, FRONT)]
HOLES = [(61.5, 52.5), (102.5, 60.5)]  # the first is over one of the Pi's
SOCKET_MM = (15.3, 17.8, 13.5)
SOCKET_Y = 128.5  # of pin 1
PADS_Y, FIRST_LANE_Y, RESISTORS_Y = 60.6, 77.5, 120.1
SEAT_LANES_Y = {"test": 100.2, "filter ground": 104.4, "3.3 V": 108.2, "contact": 121.7}
SEAT_LANES_Y |= {"lamp return": 122.6, "lamp supply": 123.3, "ground": 124.0}

FOOTPRINTS = {
    "resistor": "Resistor_THT:R_Axial_DIN0207_L6.3mm_D2.5mm_P10.16mm_Horizontal",
    "capacitor": "Capacitor_THT:C_Disc_D5.0mm_W2.5mm_P5.00mm",
    "fuse": "Fuse:Fuse_Bourns_MF-RHT070",  # the same legs as an MF-R025
    "driver": "Package_DIP:DIP-18_W7.62mm",
    "socket": "Connector_RJ:RJ45_Amphenol_54602-x08_Horizontal",
    "header": "Connector_PinSocket_2.54mm:PinSocket_2x20_P2.54mm_Vertical",
    **dict.fromkeys(("jumper", "switch", "sensor"), "Connector_PinHeader_2.54mm:PinHeader_1x02_P2.54mm_Vertical"),
}
LEGS = {"switch": ["NO", "COM"], "sensor": ["collector", "emitter"]}  # in the order of the footprint's pads
LEGS |= {kind: ["leg 1", "leg 2"] for kind in ("resistor", "capacitor", "fuse")}
PINS = [f"pin {number}" for number in range(1, 41)]


@dataclass(frozen=True)
class Pad:
    number: int
    leg: str
    net: str
    lane_y: float
    sidestep: float  # to pass a pad that is in the way


@dataclass(frozen=True)
class Placed:
    ref: str
    kind: str
    value: str
    footprint: str
    at: Point  # of pad 1
    turn_deg: float
    underside: bool
    pads: list[Pad]


@dataclass(frozen=True)
class Label:
    text: str
    at: Point
    size_mm: float = 1.0
    turn_deg: float = 0
    underside: bool = False


@dataclass
class Plan:
    parts: list[Placed] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    risers: list[tuple[str, float, list[float]]] = field(default_factory=list)  # a net, an x, and the lanes it joins
    lanes_y: dict[str, float] = field(default_factory=dict)
    outline: list[Point] = field(default_factory=OUTLINE.copy)
    holes: list[Point] = field(default_factory=HOLES.copy)
    poured: str = ""  # the net that fills the spare copper


def _x(steps: float) -> float:
    return round(PIN_1[0] + STEP * steps, 3)


def _seat_x(seat: int, steps: float) -> float:
    return _x(1.5 + 13 * (seat - 1) + steps)


def socket_x(seat: int) -> float:
    return _seat_x(seat, 3.5)


class _Planner:
    def __init__(self, circuit: Circuit) -> None:
        self.plan, self.nets = Plan(), nets(circuit)
        self.components = {part.ref: (str(part.kind), part.value) for part in circuit.components}
        self.components[PI.name] = "header", "2 x 20"

    def net(self, terminal: Terminal) -> str:
        """Named after its rail, else its pin on the Pi, else its first terminal."""
        first = min(self.nets[terminal], key=lambda end: (end not in c.RAILS, end[0] != PI.name, end))
        return "_".join(first).replace(" ", "")

    def main_lane_y(self, net: str) -> float:
        return self.plan.lanes_y.setdefault(net, round(FIRST_LANE_Y + STEP / 2 * len(self.plan.lanes_y), 3))

    def place(
        self, ref: str, at: Point, turn_deg: float, lanes_y: dict[int, float] | None = None, aside: range = range(0)
    ) -> None:
        """Pads go to their net's lane in the middle of the board, unless `lanes_y` gives another."""
        (kind, value), pads = self.components[ref], []
        for number, leg in enumerate(LEGS.get(kind, PINS), 1):
            if (ref, leg) in self.nets:
                net = self.net((ref, leg))
                lane_y = (lanes_y or {}).get(number) or self.main_lane_y(net)
                pads.append(Pad(number, leg, net, lane_y, STEP * (number in aside)))
        underside = kind in ("socket", "header")
        self.plan.parts.append(Placed(ref, kind, value, FOOTPRINTS[kind], at, turn_deg, underside, pads))
        if kind in ("resistor", "capacitor"):
            reach = 5.08 if kind == "resistor" else 2.5
            middle = (at[0], at[1] + reach * turn_deg / 90) if turn_deg else (at[0] + reach, at[1])
            words = value.replace(" ", "").replace("Ω", "").replace("F", "")
            self.label(words, middle, 1.1 if kind == "resistor" else 0.85, abs(turn_deg))

    def label(self, text: str, at: Point, size_mm: float = 1.0, turn_deg: float = 0, underside: bool = False) -> None:
        self.plan.labels.append(Label(text, (round(at[0], 3), round(at[1], 3)), size_mm, turn_deg, underside))

    def seat(self, seat: int) -> None:
        y, flip, low_y = SEAT_LANES_Y, c.FLIP_NUMBER + seat, RESISTORS_Y - 10.16
        lanes_y = {pin: y[use] for use in ("lamp supply", "lamp return") for pin in c.SOCKET_PINS[use]}
        for live, common in (c.SOCKET_PINS["slap"], c.SOCKET_PINS["flip"]):
            lanes_y |= {live: y["contact"], common: y["ground"]}
        self.place(f"J{seat}", (_seat_x(seat, 0), SOCKET_Y), 0, lanes_y)
        self.riser(c.socket_pin(seat, c.SOCKET_PINS["lamp return"][0]), _seat_x(seat, 6), "lamp return")
        for number, pull_up, series, filter_y in ((seat, -2, 1, 106.2), (flip, 7, 4, 102.6)):
            self.place(f"R{100 + number}", (_seat_x(seat, pull_up), RESISTORS_Y), -90, {1: y["contact"], 2: y["3.3 V"]})
            self.place(f"R{200 + number}", (_seat_x(seat, series), round(low_y, 3)), 90, {2: y["contact"]})
            self.place(f"C{number}", (_seat_x(seat, series), filter_y), 0, {2: y["filter ground"]})
        self.place(f"JP{seat}", (_seat_x(seat, -1), 102.6), 90, {1: y["test"]})
        self.label(f"JP{seat}", (_seat_x(seat, 0), 99.9), 0.9)
        self.label(f"SEAT {seat}", (socket_x(seat), 139.6), 2)
        self.label(f"SEAT {seat}", (socket_x(seat), 139.6), 2, underside=True)

    def riser(self, terminal: Terminal, x: float, *seat_lanes: str) -> None:
        net = self.net(terminal)
        self.plan.risers.append((net, x, [self.main_lane_y(net), *(SEAT_LANES_Y[lane] for lane in seat_lanes)]))

    def shared_input(self, ref: str, number: int, steps: int, name: str) -> None:
        contact_y = 63.2
        self.place(f"R{100 + number}", (_x(steps), 65.2), 90, {1: contact_y})
        self.place(f"R{200 + number}", (_x(steps + 3), 75.36), -90, {2: contact_y})
        self.place(f"C{number}", (_x(steps + 6), 73), -90, aside=range(2, 3))
        self.place(ref, (_x(steps - 1), PADS_Y), 90, {1: contact_y})
        self.label(name, (_x(steps), 58.2))


def lay_out(circuit: Circuit) -> Plan:
    """The board for the standard pin map. Parts on the Pi's side stand in the gaps that its unused pins leave."""
    board = _Planner(circuit)
    board.place(PI.name, PIN_1, -90, aside=range(1, 40, 2))
    board.place(c.FUSE, (_x(6), PADS_Y), 0)
    board.place(c.TEST_RESISTOR, (_x(26), 65.2), 90, aside=range(1, 2))
    board.place(c.DRIVER, (_x(41), 66.3), 90, aside=range(1, 10))
    board.place(c.POWER, (_x(54), PADS_Y), 90)
    board.shared_input(c.START, c.START_NUMBER, 60, "START")
    board.shared_input(c.SENSOR, c.SENSOR_NUMBER, 69, "C LIGHT E")
    for seat in range(1, len(circuit.pins.seats) + 1):
        board.seat(seat)
    board.riser((c.TEST_RESISTOR, "leg 2"), _seat_x(1, 9), "test")
    board.riser(c.LOGIC, _seat_x(2, 9), "3.3 V")
    board.riser(c.GROUND, _seat_x(3, 9), "filter ground", "ground")
    board.riser(c.LAMP_SUPPLY, _seat_x(4, 9), "lamp supply")
    board.plan.poured = board.net(c.GROUND)

    board.label("POWER", (_x(55), 58.2))
    board.label("FUSE: BEND FLAT", (_x(8), 63.6))
    board.label("< NOTCH   DRIVER", (_x(49), 70.1), 1.1)
    board.label("PIN 1", (9.6, 49.35), 0.9)
    board.label("TEST", (_x(26), 62.6))
    board.label("RATSCREW", (56, 91.5), 6)
    board.label("SEAT AND PI SOCKETS GO UNDERNEATH", (56, 84.5), 1.6)
    board.label("JP, TEST AND LIGHT ARE EXTRAS. NO JP CAPS IN PLAY", (56, 81), 1.3)
    board.label("THIS SIDE: SIX SEAT SOCKETS AND THE PI'S SOCKET", (56, 91), 1.8, underside=True)
    board.label("SEAT SOCKETS: LATCH SLOT NEXT TO THE BOARD", (56, 96), 1.8, underside=True)
    board.label("FOR PODS ONLY: NOT A NETWORK", (56, 86), 1.8, underside=True)
    return board.plan
