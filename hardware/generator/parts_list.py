"""The parts list, grouped by kind of seller, in the packs that things are sold in, with postage.

Counts come from the circuit and the solids. Prices and pack sizes are guesses at those of small shops, before tax.
"""

import math
from dataclasses import dataclass

from hardware.generator.board import assembly
from hardware.generator.board.plan import lay_out
from hardware.generator.design import Design
from hardware.generator.shapes import mm
from hardware.generator.solids import FOOT_MM

GRAMS_A_MM3 = 1.27e-3  # PETG, reckoned as if printed solid, which leaves some over for a failed print
POD_COUNTS = (2, 6)
# For each kind of part on the circuit board, how many are sold together and what they cost.
BOARD_PACKS = {
    "resistor": (10, 0.5),
    "capacitor": (1, 0.3),
    "fuse": (1, 0.5),
    "driver": (1, 2),
    "socket": (1, 1),
    "header": (1, 2.5),
}


@dataclass(frozen=True)
class Item:
    name: str
    specification: str
    pack_usd: float
    for_hub: int = 0
    for_pod: int = 0
    in_pack: int = 1
    maker: str = ""  # only a number that was found, naming this kind of part, in published parts lists

    def packs(self, pods: int) -> int:
        return math.ceil((self.for_hub + pods * self.for_pod) / self.in_pack)


@dataclass(frozen=True)
class Order:
    seller: str
    postage_usd: float
    items: list[Item]

    def usd(self, pods: int) -> float:
        return self.postage_usd + sum(item.packs(pods) * item.pack_usd for item in self.items)


def orders(design: Design) -> list[Order]:
    board = Item("Circuit board", "board/gerbers.zip: two layers, 1.6 mm, 1 oz copper", 5, 1, in_pack=5)
    return [
        Order("Raspberry Pi and maker shop", 15, _maker_shop(design)),
        Order("Arcade shop", 9, _arcade_shop(design)),
        Order("Electronics distributor", 8, _board_parts(design)),
        Order("Circuit board maker", 15, [board]),
        Order("General online shop", 8, [*_leads(design), *_fixings(design)]),
    ]


def _size(sides: tuple[float, ...]) -> str:
    return " × ".join(map(mm, sides)) + " mm"


def _maker_shop(design: Design) -> list[Item]:
    d = design.dimensions
    screen = f"IPS (TN fades from the side), HDMI, USB power, four ears, {_size(d.screen.size_mm)}"
    speaker = f"sound and power from one USB plug, {_size(d.speaker.size_mm)}"
    small = f"momentary, in any colour, with a nut, for a {mm(d.hub_button.hole_mm)} mm hole"
    slap = "60 mm, white, flat-topped, with a microswitch and a wedge lamp holder; all of one make"
    return [
        Item("Raspberry Pi", "Pi 4, 1 GB or more; a Pi 3 or 5 also fits", 45, 1),
        Item("Heat sinks", "stick-on, for a Pi 3 or 4", 2, 1),
        Item("Power supply", f"5.1 V, {d.current.supply_ma / 1000:g} A (5 A for a Pi 5), to fit the Pi", 10, 1),
        Item("microSD card", "16 GB or more, class A1", 10, 1),
        Item("Screen", screen, 50, 1, maker="Waveshare 7inch HDMI LCD (C)"),
        Item("Speaker", speaker, 12.5, 1, maker="Adafruit 3369"),
        Item("Start and power buttons", small, 1, 2, maker="Adafruit 1505"),
        Item("Slap button", slap, 6, for_pod=1, maker="Adafruit 1192"),
    ]


def _arcade_shop(design: Design) -> list[Item]:
    d = design.dimensions
    lamp = f"white T10 wedge LED made for {d.lamp.rated_volts:g} V, drawing {d.current.lamp_ma:g} mA or so"
    return [
        Item("Flip button", "24 mm arcade button with a nut, in any colour", 3.5, for_pod=1, maker="Sanwa OBSN-24"),
        Item("Lamp", f"{lamp}; it replaces the one that comes in the slap button", 1.5, for_pod=1),
    ]


def _board_parts(design: Design) -> list[Item]:
    items = []
    for name, parts in assembly.fitted(lay_out(design.board)).items():
        (in_pack, usd), maker = BOARD_PACKS[parts[0].kind], " ".join(assembly.MAKERS.get(name, ()))
        items.append(Item(name, assembly.FITTED[parts[0].kind].specification, usd, len(parts), 0, in_pack, maker))
    return items


def _leads(design: Design) -> list[Item]:
    d = design.dimensions

    def plug(size: tuple[float, float, float]) -> str:
        out_mm, wide_mm, drop_mm = map(mm, size)
        limits = f"{out_mm} mm out from the edge, {wide_mm} mm wide and {drop_mm} mm down"
        return f"at the screen, a right-angle plug that turns towards its back, at most {limits}"

    patch = f"network patch lead, {d.table.lead_mm / 1000:g} m, thin, straight-through"
    hdmi = "thin, 30 cm, full-size HDMI to a straight micro-HDMI plug (full-size at both ends for a Pi 3)"
    cores = "copper, as copper-clad aluminium solders badly; its coloured wires go inside the pods"
    return [
        Item("HDMI lead", f"{hdmi}; {plug(d.plugs.screen_hdmi_mm)}", 10, 1),
        Item("Screen's USB lead", f"30 cm, USB-A to micro-USB; {plug(d.plugs.screen_usb_mm)}", 7, 1, in_pack=2),
        Item("Pod's lead", patch, 13, for_pod=1, in_pack=6),
        Item("Keystone jack", "RJ45, Cat 5e, unshielded, tool-free", 12, for_pod=1, in_pack=10),
        Item("Solid-core network cable, in cm", cores, 5, 0, 15, 200),
        Item("Twin wire, in cm", "stranded, 24 AWG, for the start and power buttons", 6, 60, 0, 500),
    ]


def _fixings(design: Design) -> list[Item]:
    d, hub, pod = design.dimensions, design.hub, design.pod

    def grams(*names: str) -> int:
        solids = [solid for name, solid in design.printed.items() if name.startswith(names)]
        return int(round(GRAMS_A_MM3 * sum(solid.volume() for solid in solids), -1))

    screws = len(hub.ears) + len(hub.screws), len(pod.screws) + len(pod.collar_screws)
    screw = "machine screw with a cross-slotted pan head"
    feet = f"self-adhesive, {FOOT_MM[0]} mm across, {FOOT_MM[1]} mm high"
    filament = grams("hub-shell", "hub-floor", "hub-mask", "test-print"), grams("pod-", "collar-1")
    return [
        Item("Screw M3 × 6", f"{screw}; a longer one would come through the hub's top", 7, *screws, 100),
        Item("Screw M2.5 × 6", f"{screw}; three for the Pi, two for the board", 5, 5, 0, 50),
        Item("Spacer", f"brass, M2.5 × {mm(d.hub.board_gap_mm)} mm, male to female, with a 5 mm thread", 5, 1, 0, 10),
        Item("Rubber foot", feet, 10, len(hub.feet), len(pod.feet), 56, "3M SJ5312"),
        Item("Cable tie", "2.5 mm wide, 250 mm long", 4, len(hub.tie_slots), 0, 100),
        Item("Double-sided tape", "thin, 3 mm wide, for the screen's mask", 4, 1),
        Item("Paint", "orange, blue, yellow, pink, green and purple acrylic; white primer for plastic; a brush", 12, 1),
        Item("Filament, in g", "PETG, in a dark colour", 22, *filament, 1000),
    ]


def extras(design: Design) -> list[Item]:
    """What is in no total."""
    batten, jumpers = design.dimensions.batten, sum(part.kind == "jumper" for part in design.board.components)
    return [
        Item("Active Cooler", "only for a Pi 5, which needs it", 6, 1, maker="Raspberry Pi SC1148"),
        Item("Batten", f"hardwood, {mm(batten.section_mm)} mm square, {mm(batten.length_mm)} mm long", 3, 1),
        Item("Light sensor", "5 mm phototransistor for visible light, 60 cm of twin wire, and glue", 1, 1),
        Item("Self-test jumper", "two header pins and a 2.54 mm cap", 2, jumpers, 0, 10),
    ]


def parts_table(design: Design) -> list[list[object]]:
    heading = ["seller", "part", "specification", "maker's number", "for the hub", "for each pod", "in a pack"]
    bought = [f"{what} for {pods} pods" for pods in POD_COUNTS for what in ("packs", "USD")]
    rows: list[list[object]] = [[*heading, "USD a pack", *bought]]

    def add_item(seller: str, item: Item) -> None:
        about = [seller, item.name, item.specification, item.maker or "none confirmed"]
        counts = [item.for_hub or "", item.for_pod or "", item.in_pack, f"{item.pack_usd:.2f}"]
        costs = [cell for pods in POD_COUNTS for cell in (item.packs(pods), f"{item.packs(pods) * item.pack_usd:.2f}")]
        rows.append([*about, *counts, *costs])

    def add_sum(seller: str, name: str, usd: list[float]) -> None:
        rows.append([seller, name, *[""] * 6, *(cell for each in usd for cell in ("", f"{each:.2f}"))])

    needed = orders(design)
    for order in needed:
        for item in order.items:
            add_item(order.seller, item)
        add_sum(order.seller, "Postage", [order.postage_usd for _ in POD_COUNTS])
    add_sum("All", "Estimated total", [sum(order.usd(pods) for order in needed) for pods in POD_COUNTS])
    for item in extras(design):
        add_item("Extra, not in the total", item)
    return rows
