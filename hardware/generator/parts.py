"""The parts list of one box. Counts come from its circuit and panels; prices are rough guesses at small-shop ones."""

import math
from collections import Counter
from dataclasses import dataclass

from hardware.generator import layout
from hardware.generator.assembly import FOOT_MM, bolt_mm, cover_bolt_mm
from hardware.generator.circuit import SPLICED, Circuit
from hardware.generator.layout import Box
from hardware.generator.panels import Panel
from hardware.generator.perfboard import COLUMNS, ROWS
from hardware.generator.shapes import mm
from hardware.generator.solids import PLATE_MM

LEAD_M = 0.6  # long enough to stand the top beside the box with everything connected
SEAT_COLOURS = ("orange", "blue", "yellow", "pink", "green", "purple")
USD_A_SQUARE_M = {"plywood": 45, "clear acrylic": 180}


@dataclass(frozen=True)
class Item:
    name: str
    quantity: int
    specification: str
    each_usd: float
    optional: bool = False


def parts(box: Box, panels: list[Panel], circuit: Circuit) -> list[Item]:
    items = [*_computer(box), *_buttons(box), *_electronics(box, circuit), *_case(box, panels), *_fixings(box)]
    return [item for item in items if item.quantity]


def _computer(box: Box) -> list[Item]:
    d = box.dimensions
    size = " × ".join(map(mm, d.screen.size_mm))
    speaker = " × ".join(map(mm, d.speaker.size_mm))
    return [
        Item("Raspberry Pi", 1, "Pi 4, 1 GB or more, with stick-on heat sinks; a Pi 3 or 5 fits the same mount", 45),
        Item("Power supply", 1, f"5.1 V, {d.current.supply_ma / 1000:g} A, USB-C (Pi 3: micro-USB; Pi 5: 5 A)", 10),
        Item("microSD card", 1, "16 GB or more, class A1", 8),
        Item(
            "Screen", 1, f"7-inch IPS (TN fades from the side), 1024 × 600, HDMI, USB power, four ears, {size} mm", 45
        ),
        Item("HDMI lead", 1, "30 cm, right-angle at the screen; micro-HDMI at a Pi 4 or 5", 7),
        Item("Screen power lead", 1, "30 cm, USB-A to the screen's socket, right-angle at the screen", 3),
        Item("Speaker", 1, f"USB sound and power, up to {speaker} mm; not needed if the screen plays HDMI sound", 13),
        Item("Raspberry Pi Pico", 1, "with headers and a USB data lead; only for the timing board", 8, True),
    ]


def _buttons(box: Box) -> list[Item]:
    d = box.dimensions
    lamp = f", with a {d.circuit.lamp_volts} V LED lamp that has its own resistor" if box.pins.lamps else ""
    slap = f"60 mm dome with microswitch{lamp}; {mm(d.slap.hole_mm)} mm hole; all of one make"
    slap += f"; {', '.join(SEAT_COLOURS[: len(box.slaps)])}, to match the screen"
    nut = f"with a nut, for a {mm(d.case.sheet_mm)} mm panel (snap-in ones do not hold)"
    own_supply = bool(box.pins.lamps) and d.circuit.lamp_volts == 12
    return [
        Item("Slap button", len(box.slaps), slap, 6),
        Item("Flip button", len(box.flips), f"{mm(d.flip.hole_mm)} mm arcade button {nut}", 2.5),
        Item("Start button", 1, f"{mm(d.start.hole_mm)} mm arcade button {nut}", 2.5),
        Item("Power button", int(box.pins.power is not None), f"{mm(d.power.hole_mm)} mm, momentary, {nut}", 2, True),
        Item("Lamp supply", int(own_supply), "12 V, 1 A, with a screw-terminal socket", 9),
    ]


def _electronics(box: Box, circuit: Circuit) -> list[Item]:
    items = []
    for kind, detail, each_usd in (("resistor", "1%, 0.25 W", 0.05), ("capacitor", "5%, C0G ceramic or film", 0.2)):
        found = [part for part in circuit.components if part.kind == kind]
        for value in dict.fromkeys(part.value for part in found):
            refs = sorted((part.ref for part in found if part.value == value), key=lambda ref: int(ref[1:]))
            items.append(Item(f"{kind.capitalize()} {value}", len(refs), f"{detail}: {' '.join(refs)}", each_usd))
    kinds = Counter(part.kind for part in circuit.components)
    how = Counter(wire.how for wire in circuit.wires)
    width_mm, depth_mm, _ = box.dimensions.board.size_mm
    spades = 2 * (len(box.slaps) + len(box.flips) + len(box.pins.lamps) + 1)
    sensor = "Q1: 5 mm visible-light phototransistor, such as TEPT5700; not an infrared one"
    return [
        *items,
        Item("Lamp driver", kinds["driver"], "U1: ULN2803A or TBD62083A, DIP-18, with a socket", 2),
        Item("Light sensor", kinds["sensor"], sensor, 1, True),
        Item("Self-test jumper", kinds["jumper"], "JP: two header pins and a 2.54 mm jumper cap", 0.1, True),
        Item(
            "Perfboard",
            1,
            f"{mm(width_mm)} × {mm(depth_mm)} mm, 2.54 mm pitch, {COLUMNS} × {ROWS} separate pads or more",
            2,
        ),
        Item("Pin header", 1, "40 pins, 2.54 mm, to snap apart", 0.5),
        Item("Jumper wire", how["jumper wire"] + how[SPLICED], "20 cm, female to female", 0.1),
        Item(
            "Lead wire, by the metre",
            math.ceil((how["lead"] + how[SPLICED]) * LEAD_M),
            "stranded, 24 AWG, in several colours",
            0.3,
        ),
        Item("Bare wire, by the metre", 1, "tinned copper, 0.5 mm, for the rails and links", 0.5),
        Item("Heat-shrink sleeve", 1, "2.4 mm, 50 cm", 0.5),
        Item("Spade terminal", spades, "insulated, female, to fit the buttons' tabs (often 4.8 and 2.8 mm)", 0.1),
    ]


def _case(box: Box, panels: list[Panel]) -> list[Item]:
    d = box.dimensions
    items = []
    for panel in panels:
        width_mm, height_mm = panel.size_mm
        size = f"{mm(panel.sheet_mm)} mm {panel.material}, {width_mm:.0f} × {height_mm:.0f} mm"
        each_usd = round(width_mm * height_mm / 1e6 * USD_A_SQUARE_M[panel.material] + 0.05, 1)
        where = f"cut/{panel.name}.dxf; the price is for the sheet, not the cutting"
        items.append(Item(f"Panel: {panel.name}", len(panel.places), f"{size}; {where}", each_usd))
    batten = f"straight hardwood, {mm(d.batten.section_mm)} mm square, {mm(box.size.batten_mm)} mm long"
    return [
        *items,
        Item("Printed: screen-tower", len(layout.towers_at(d)), "PETG or PLA; print/screen-tower.stl", 0.3),
        Item("Printed: pi-mount", 1, "PETG; print/pi-mount.stl", 0.3),
        Item("Printed: board-mount", 1, "PETG or PLA; print/board-mount.stl", 0.4),
        Item("Printed: sensor-hood", int(box.pins.light_sensor is not None), "black; print/sensor-hood.stl", 0.1, True),
        Item("Calibration batten", 1, batten, 2, True),
    ]


def _fixings(box: Box) -> list[Item]:
    d = box.dimensions
    cover, mounts, posts = len(layout.cover_bolts(d)), len(layout.mount_bolts(d)), len(box.posts)
    mount_mm, post_mm = bolt_mm(d.case.sheet_mm + PLATE_MM), bolt_mm(d.case.sheet_mm + 2)
    return [
        Item("Corner post", posts, f"M4 hexagonal spacer, female at both ends, {mm(d.case.inside_height_mm)} mm", 1),
        Item("Post screw", 2 * posts, f"M4 × {mm(post_mm)}, button head", 0.1),
        Item("Cover bolt", cover, f"M3 × {mm(cover_bolt_mm(d))}, button head, with a nut", 0.15),
        Item("Mount bolt", mounts, f"M3 × {mm(mount_mm)}, button head, with a nut", 0.15),
        Item("Screen screw", len(layout.towers_at(d)), "M3 × 8", 0.1),
        Item("Board screw", 8, "M2.5 × 8, for the Pi and the perfboard", 0.1),
        Item("Rubber foot", len(box.feet), f"self-adhesive, {FOOT_MM[0]} mm across, {FOOT_MM[1]} mm high", 0.3),
        Item("Gasket tape", 1, f"closed-cell foam, 10 mm wide, about {mm(d.cover.gasket_mm)} mm pressed; 1 m", 3),
        Item("Cable tie", 12, "2.5 × 200 mm", 0.05),
        Item("Glue and varnish", 1, "wood glue; a small tin of water-based varnish", 10),
    ]


def parts_table(items: list[Item]) -> list[list[object]]:
    rows: list[list[object]] = [
        ["part", "quantity", "needed", "specification", "estimated USD each", "estimated USD in all"]
    ]
    for item in items:
        prices = f"{item.each_usd:.2f}", f"{item.quantity * item.each_usd:.2f}"
        rows.append([item.name, item.quantity, "optional" if item.optional else "yes", item.specification, *prices])
    total_usd = sum(item.quantity * item.each_usd for item in items)
    return [*rows, ["Total", "", "", "with the optional parts; every price is an estimate", "", f"{total_usd:.2f}"]]
