"""Flat pictures of wiring: the Pi's header, the Pico, a pod, a breadboard, and the route with no soldering."""

from hardware.generator.circuit import PI, SOCKET_PINS, Circuit, Wire
from hardware.generator.pictures.canvas import Canvas, ink_on
from hardware.generator.shapes import Point
from hardware.generator.style import BLACK, BOARD, CARD, FAINT, GOLD, INK, IVORY, ORANGE, RED, RULE, SEATS, SILVER
from ratscrew.devices.pin_map import PinMap

ROW = 44
SHARED = "#52607a"
T568B = ("orange", "orange", "green", "blue", "blue", "green", "brown", "brown")  # odd pins are striped with white
CORES = {"orange": ORANGE, "green": "#2a9d55", "blue": "#2456c9", "brown": "#7a4a22"}


def _colour(wire: Wire) -> str:
    if wire.seat:
        return SEATS[wire.seat - 1]
    return INK if "ground" in wire.signal else {"3.3 V": ORANGE, "5 V for lamps": RED}.get(wire.signal, SHARED)


def _wire(canvas: Canvas, wire: Wire, start: Point, way: int) -> None:
    """From the edge of the board out to a tag that says what it is for."""
    middle, y, colour = canvas.width / 2, start[1], _colour(wire)
    canvas.line([start, (middle + way * 400, y)], colour, 5)
    if wire.via:
        canvas.box((middle + way * 300, y), (96, 28), CARD, colour, 5, 2)
        canvas.text((middle + way * 300, y), wire.via, 18, align="center")
    name = f"Seat {wire.seat} {wire.signal}" if wire.seat else wire.signal[0].upper() + wire.signal[1:]
    solid = wire.signal not in ("flip", "lamp")
    canvas.box((middle + way * 505, y), (230, 35), colour if solid else CARD, colour, 16, 2.5)
    canvas.text((middle + way * 505, y), name, 21, ink_on(colour) if solid else INK, "center", "bold")
    canvas.text((middle + way * 632, y), " ".join(wire.end), 18, FAINT, "left" if way > 0 else "right")


def header(circuit: Circuit) -> Canvas:
    host, is_pi = circuit.host, circuit.host == PI
    canvas = Canvas(1540, 1190)
    if is_pi:
        canvas.heading(
            "Wiring the Pi", "Seen from above, with the USB sockets towards you. Inputs take 3.3 V, never 5 V."
        )
    else:
        canvas.heading("Wiring the Pico timing board", "Seen from above, with the USB socket away from you.")
    middle, first_y, half = canvas.width / 2, 965, 170
    canvas.box((middle, first_y - 9.5 * ROW + 15), (2 * half, 20 * ROW + 70), BOARD, radius=18)
    if is_pi:
        canvas.box((middle, first_y - 9.5 * ROW), (96, 20 * ROW + 4), INK, radius=6)
        canvas.text((middle, first_y + 46), "SD card end", 19, CARD, "center")
    else:
        canvas.box((middle, first_y + 52), (104, 68), SILVER, FAINT, 6)
        canvas.text((middle, first_y + 52), "USB", 20, INK, "center", "bold")
        canvas.box((middle, first_y - 9.5 * ROW), (64, 64), INK, radius=4)
    wires = {wire.position: wire for wire in circuit.wires}
    for position in range(1, 41):
        if is_pi:
            way, row = (-1 if position % 2 else 1), (position - 1) // 2
        else:
            way, row = (-1, position - 1) if position <= 20 else (1, 40 - position)
        y, wire = first_y - row * ROW, wires.get(position)
        at = middle + way * (23 if is_pi else half - 22), y
        if wire:
            _wire(canvas, wire, (middle + way * (half - (14 if is_pi else 8)), y), way)
        fill = GOLD if wire else "#7c8a86"
        canvas.box(at, (34, 34), fill, radius=3 if position == 1 else 16.9)
        canvas.text(at, str(position), 18, INK, "center", "bold")
        name_at, align = (middle + way * (60 if is_pi else half - 48), y), "left" if (way > 0) == is_pi else "right"
        canvas.text(name_at, host.label(position), 20, CARD if wire else "#9cc9b1", align, "bold" if wire else "plain")
    note = "Filter, driver and jumpers are drawn in the schematic. Leave the grey pins unconnected."
    canvas.text((middle, 46), note, 21, FAINT, "center")
    return canvas


def _nearest_ground(position: int, taken: list[int]) -> int:
    grounds = [n for n in range(1, 41) if PI.label(n) == "GND" and n not in taken]
    return min(grounds, key=lambda n: abs(n - position))


def _pin_at(position: int) -> Point:
    return 118 + (position - 1) // 2 * 36, 222 if position % 2 else 258


def _bare_pi(canvas: Canvas) -> None:
    canvas.box((540, 100), (1000, 400), BOARD, radius=26)
    canvas.box((1010, 110), (150, 130), SILVER, FAINT, 5)
    canvas.text((1010, 110), "USB end", 21, INK, "center")
    canvas.text((540, 70), "Raspberry Pi", 38, CARD, "center", "title")
    canvas.box((460, 240), (730, 80), "#4a5261", radius=4)
    for position in range(1, 41):
        canvas.box(_pin_at(position), (14, 14), GOLD, radius=1 if position == 1 else 6.9)
    canvas.text((118, 176), "pin 1", 20, CARD, "center")


def breadboard(pins: PinMap) -> Canvas:
    canvas = Canvas(1120, 940)
    canvas.heading("A first slap", "Two buttons and four jumper wires. Connect them with the Pi switched off.")
    _bare_pi(canvas)
    canvas.box((320, 620), (540, 330), CARD, RULE, 14, 2)
    canvas.box((320, 620), (536, 16), RULE, radius=1)
    for column in range(21):
        for row in (*range(-5, 0), *range(1, 6)):
            canvas.box((70 + column * 25, 620 + row * 25 + (12 if row > 0 else -12)), (7, 7), "#aaa69b", radius=1)
    grounds: list[int] = []
    for seat, x in ((1, 195), (2, 445)):
        gpio, colour = pins.seats[seat - 1].slap, SEATS[seat - 1]
        position = PI.position(gpio)
        grounds.append(_nearest_ground(position, grounds))
        for pin, leg_x in zip(sorted((position, grounds[-1])), (x - 25, x + 25), strict=True):
            canvas.line([(leg_x, 583), (leg_x, 657)], FAINT, 6)
            _jumper(canvas, pin, (leg_x, 508), colour if pin == position else INK)
        canvas.box((x, 620), (76, 62), "#39404d", radius=6)
        canvas.dot((x, 620), 25, colour)
        canvas.text((x, 620), str(seat), 28, ink_on(colour), "center", "bold")
        y = 750 - (seat - 1) * 160
        canvas.text((660, y), f"Seat {seat}", 36, colour, font="title")
        canvas.text((660, y - 44), f"Pin {position} (GPIO{gpio}) to one leg", 24)
        canvas.text((660, y - 78), f"Pin {grounds[-1]} (ground) to the other", 24)
    return canvas


def _jumper(canvas: Canvas, position: int, end: Point, colour: str) -> None:
    start = _pin_at(position)
    x = start[0] - 18 * (position % 2)  # from the inner row it slips between two pins of the outer one
    curve = [start, (x, start[1] + 18)]
    for step in range(25):
        share = step / 24
        curve.append((x + (end[0] - x) * share**2 * (3 - 2 * share), 300 + (end[1] - 300) * share))
    canvas.line(curve, CARD, 10)
    canvas.line(curve, colour, 6)
    canvas.dot(end, 10, colour, CARD, 2)
    canvas.dot(start, 15, colour, CARD, 2)
    canvas.text(start, str(position), 17, ink_on(colour), "center", "bold")


def pod() -> Canvas:
    canvas = Canvas(1300, 700)
    canvas.heading("Wiring a pod", "Six wires, each 15 cm. Use the jack's B colours, and leave its pins 5 and 8 empty.")
    canvas.box((140, 290), (180, 500), IVORY, FAINT, 14)
    canvas.text((95, 290), "Keystone jack", 30, align="center", font="title", angle_deg=90)
    groups = {
        "Slap button's switch": zip(SOCKET_PINS["slap"], ("NO tab (leave NC empty)", "COM tab"), strict=True),
        "Slap button's lamp": (
            (SOCKET_PINS["lamp supply"][0], "+ tab (5 V)"),
            (SOCKET_PINS["lamp return"][0], "- tab"),
        ),
        "Flip button": zip(SOCKET_PINS["flip"], ("either tab", "the other tab"), strict=True),
    }
    for index, (name, wires) in enumerate(groups.items()):
        middle = 460 - 170 * index
        canvas.box((975, middle), (550, 150), CARD, RULE, 14)
        canvas.text((1226, middle), name, 30, align="right", font="title")
        for y, (pin, tab) in zip((middle + 38, middle - 38), wires, strict=True):
            core = T568B[pin - 1]
            canvas.line([(190, y), (700, y)], CORES[core], 12)
            if pin % 2:
                canvas.line([(190, y), (700, y)], CARD, 7, dashed=True)
            canvas.dot((190, y), 22, BLACK)
            canvas.text((190, y), str(pin), 24, CARD, "center", "bold")
            canvas.text((450, y + 24), "white and " * (pin % 2) + core, 20, FAINT, "center")
            canvas.box((705, y), (44, 20), GOLD, FAINT, 3)
            canvas.text((740, y), tab, 22)
    return canvas


def no_soldering() -> Canvas:
    canvas = Canvas(1300, 640)
    canvas.heading("No soldering", "Everything plugs in.")
    for index, x in enumerate(range(110, 470, 110)):
        canvas.line([(x, 230), (x, 130), (560, 130)], FAINT, 4)
        canvas.box((x, 320), (84, 210), BLACK, radius=38)
        canvas.dot((x, 378), 33, RED)
        canvas.text((x, 378), str(index + 1), 30, CARD, "center", "title")
        for row, colour in enumerate((SEATS[1], SEATS[0], SEATS[4], SEATS[2])):
            canvas.box((x, 320 - 24 * row), (46, 14), colour, radius=5)
    canvas.line([(760, 130), (1040, 130), (1040, 230)], FAINT, 4)
    canvas.box((660, 130), (210, 130), BOARD, radius=14)
    canvas.text((660, 130), "Pi or laptop", 32, CARD, "center", "title")
    canvas.box((1040, 350), (420, 250), "#11585c", BLACK, 8, 12)
    for x, rank in ((930, "4"), (1040, "7"), (1150, "7")):
        canvas.box((x, 350), (94, 134), CARD)
        canvas.text((x, 350), rank, 90, INK if x == 1040 else RED, "center", "title")
    canvas.text((275, 460), "Buzz handsets, or a USB encoder", 22, INK, "center", "bold")
    for at, words in (((490, 104), "USB"), ((900, 104), "HDMI"), ((1040, 506), "Any TV")):
        canvas.text(at, words, 22, INK, "center", "bold")
    return canvas
