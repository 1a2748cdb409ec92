"""The parts list. Counts come from the circuit and the solids; prices are rough guesses at small-shop ones."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal

from hardware.generator.design import Design
from hardware.generator.shapes import mm
from hardware.generator.solids import FOOT_MM

GRAMS_A_MM3, USD_A_GRAM = 1.27e-3, 0.025  # PETG, reckoned as if printed solid

# Each was found, naming this kind of part, in published parts lists. None has been bought or tried.
MAKERS = {
    "Screen": "Waveshare 7inch HDMI LCD (C)",
    "Seat socket": "Amphenol 54602-908LF",
    "Pi socket": "Sullins PPTC202LFBN-RC",
    "Lamp driver": "Toshiba TBD62083APG",
    "Resettable fuse 250 mA": "Bourns MF-R025",
    "Resistor 4.7 kΩ": "Yageo MFR-25FBF52-4K7",
    "Resistor 1 kΩ": "Yageo MFR-25FBF52-1K",
    "Capacitor 10 nF": "TDK FG28C0G1H103JNT06",
    "Start and power buttons": "Adafruit 1505",
    "Slap button": "Adafruit 1192",
    "Flip button": "Sanwa OBSN-24",
}


@dataclass(frozen=True)
class Purchase:
    use: Literal["hub", "each pod", "extra"]
    name: str
    quantity: int
    specification: str
    each_usd: float


def parts(design: Design) -> list[Purchase]:
    return [*_hub(design), *_board(design), *_pod(design), *_extras(design)]


def _filament(design: Design, use: Literal["hub", "each pod"], *names: str) -> Purchase:
    solids = [solid for name, solid in design.printed.items() if name.startswith(names)]
    grams = round(GRAMS_A_MM3 * sum(solid.volume() for solid in solids), -1)
    return Purchase(use, "Filament", 1, f"PETG, at most {grams:.0f} g", round(grams * USD_A_GRAM, 1))


def _hub(design: Design) -> list[Purchase]:
    d, hub = design.dimensions, design.hub
    size = " × ".join(map(mm, d.screen.size_mm))
    return [
        Purchase("hub", "Raspberry Pi", 1, "Pi 4, 1 GB or more, with stick-on heat sinks; a Pi 3 or 5 also fits", 45),
        Purchase(
            "hub", "Power supply", 1, f"5.1 V, {d.current.supply_ma / 1000:g} A (5 A for a Pi 5), to fit the Pi", 10
        ),
        Purchase("hub", "microSD card", 1, "16 GB or more, class A1", 8),
        Purchase("hub", "Screen", 1, f"IPS (TN fades from the side), HDMI, USB power, four ears, {size} mm", 45),
        Purchase("hub", "HDMI lead", 1, "thin, 30 cm, right-angle at the screen; micro-HDMI at a Pi 4 or 5", 7),
        Purchase("hub", "Screen power lead", 1, "30 cm, USB-A to the screen's socket, right-angle at the screen", 3),
        Purchase(
            "hub", "Start and power buttons", 2, f"momentary, with a nut, for a {mm(d.hub_button.hole_mm)} mm hole", 1
        ),
        Purchase("hub", "Wire", 1, "1 m of stranded twin, 24 AWG, for those two buttons", 1),
        Purchase("hub", "Spacer", 1, f"M2.5 × {mm(d.hub.board_gap_mm)} mm, male to female", 0.3),
        Purchase("hub", "Screw M2.5 × 6", 5, "pan head: three for the Pi, two for the board", 0.1),
        Purchase(
            "hub", "Screw M3 × 8", 4 + len(hub.screws), "pan head: four for the screen, the rest for the floor", 0.1
        ),
        Purchase(
            "hub", "Rubber foot", len(hub.feet), f"self-adhesive, {FOOT_MM[0]} mm across, {FOOT_MM[1]} mm high", 0.2
        ),
        Purchase("hub", "Foam tape", 1, "closed-cell, 3 mm wide, 0.5 to 1 mm thick; 1 m", 2),
        Purchase("hub", "Cable tie", 1, "2.5 mm wide", 0.1),
        _filament(design, "hub", "hub-shell", "hub-floor", "coupon"),
    ]


def _board(design: Design) -> list[Purchase]:
    kinds = {
        "resistor": ("Resistor {}", "1%, 0.25 W", 0.05),
        "capacitor": ("Capacitor {}", "5%, C0G ceramic or film, legs 5 mm apart", 0.3),
        "fuse": ("Resettable fuse {}", "holding current; radial, legs 5 mm apart", 0.5),
        "driver": ("Lamp driver", "TBD62083A or ULN2803A, DIP-18, with a socket for it", 2),
        "socket": ("Seat socket", "RJ45, right-angle, unshielded, with no magnetics or LEDs", 0.8),
    }
    items = [
        Purchase("hub", "Circuit board", 1, "board/gerbers.zip; the price is for the least order, with postage", 15),
        Purchase("hub", "Pi socket", 1, "2 × 20, female, 2.54 mm pitch, 8.5 mm high", 2),
    ]
    for kind, (name, detail, each_usd) in kinds.items():
        counts = Counter(part.value for part in design.board.components if part.kind == kind)
        items += [Purchase("hub", name.format(value), count, detail, each_usd) for value, count in counts.items()]
    return items


def _pod(design: Design) -> list[Purchase]:
    d, pod = design.dimensions, design.pod
    lamp = "a microswitch, and an LED that has its own resistor and lights on 5 V"
    return [
        Purchase("each pod", "Slap button", 1, f"60 mm, white, with {lamp}; all of one make", 6),
        Purchase("each pod", "Flip button", 1, "24 mm arcade button with a nut", 3),
        Purchase("each pod", "Keystone jack", 1, "RJ45, Cat 5e, unshielded, tool-free", 1.5),
        Purchase(
            "each pod", "Lead", 1, f"network patch lead, {d.table.lead_mm / 1000:g} m, thin, in the seat's colour", 2
        ),
        Purchase("each pod", "Wire", 1, "15 cm of solid-core network cable, for its eight coloured wires", 0.2),
        Purchase("each pod", "Screw M3 × 8", len(pod.screws), "pan head", 0.1),
        Purchase("each pod", "Rubber foot", len(pod.feet), "as for the hub", 0.2),
        _filament(design, "each pod", "pod-", "collar-1"),
    ]


def _extras(design: Design) -> list[Purchase]:
    batten, jumpers = design.dimensions.batten, sum(part.kind == "jumper" for part in design.board.components)
    return [
        Purchase("extra", "Speaker", 1, "USB sound and power; it stands outside the hub, and a TV needs none", 13),
        Purchase(
            "extra", "Batten", 1, f"hardwood, {mm(batten.section_mm)} mm square, {mm(batten.length_mm)} mm long", 2
        ),
        Purchase("extra", "Light sensor", 1, "5 mm phototransistor for visible light, and 60 cm of twin wire", 1),
        Purchase("extra", "Self-test jumper", jumpers, "two header pins and a 2.54 mm cap", 0.1),
    ]


def parts_table(items: list[Purchase]) -> list[list[object]]:
    rows: list[list[object]] = [["for", "part", "quantity", "specification", "maker's number", "estimated USD"]]
    usd: dict[str, float] = defaultdict(float)
    for item in items:
        maker, price = MAKERS.get(item.name, "none confirmed"), item.quantity * item.each_usd
        rows.append([item.use, item.name, item.quantity, item.specification, maker, f"{price:.2f}"])
        usd[item.use] += price
    for pods in (2, 6):
        rows.append(["total", f"Hub and {pods} pods", "", "", "", f"{usd['hub'] + pods * usd['each pod']:.2f}"])
    return rows
