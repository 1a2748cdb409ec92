"""The two tables that a board maker needs to solder the parts on: a bill of materials and a placement file."""

from collections import defaultdict
from dataclasses import dataclass

from hardware.generator.board.files import SHEET_ORIGIN_MM
from hardware.generator.board.plan import Placed, Plan
from hardware.generator.shapes import Point, mm, moved, turned


@dataclass(frozen=True)
class Kind:
    name: str
    specification: str
    pads_middle: Point  # from pad 1, on the footprint as its library has it, with y up
    fitting: str = ""


# The other places on the board are for wires and extras, and the maker leaves them empty.
FITTED = {
    "resistor": Kind("Resistor", "1%, 0.25 W, axial", (5.08, 0)),
    "capacitor": Kind("Capacitor", "5%, C0G ceramic or film, legs 5 mm apart", (2.5, 0)),
    "fuse": Kind(
        "Resettable fuse",
        "holding current; radial, legs 5 mm apart",
        (2.55, -0.6),
        "Bend it flat: nothing on the top may stand over 9 mm.",
    ),
    "driver": Kind(
        "Lamp driver",
        "DIP-18; a ULN2803A fits, but the lamps are dimmer",
        (3.81, -10.16),
        "Its notch goes as printed.",
    ),
    "socket": Kind(
        "Seat socket",
        "RJ45, right-angle, latch down (its slot next to the board), unshielded, with no magnetics or LEDs",
        (4.445, 1.27),
        "Underside, mouth over the edge. No latch-up substitute: it has the same holes and reversed pins.",
    ),
    "header": Kind("Pi socket", "female, 2.54 mm pitch, 8.5 mm high", (-1.27, -24.13), "Underside."),
}
# Each was found, naming this kind of part, in published parts lists.
MAKERS = {
    "Seat socket": ("Amphenol", "54602-908LF"),
    "Pi socket 2 x 20": ("Sullins", "PPTC202LFBN-RC"),
    "Lamp driver TBD62083A": ("Toshiba", "TBD62083APG"),
    "Resettable fuse 250 mA": ("Bourns", "MF-R025"),
    "Resistor 100 Ω": ("Yageo", "MFR-25FBF52-100R"),
    "Resistor 1 kΩ": ("Yageo", "MFR-25FBF52-1K"),
    "Resistor 4.7 kΩ": ("Yageo", "MFR-25FBF52-4K7"),
    "Resistor 22 kΩ": ("Yageo", "MFR-25FBF52-22K"),
    "Capacitor 10 nF": ("TDK", "FG28C0G1H103JNT06"),
}


def designator(part: Placed) -> str:
    """A maker's software wants letters and then a number, which the Pi's socket alone lacks."""
    return "J7" if part.kind == "header" else part.ref


def fitted(plan: Plan) -> dict[str, list[Placed]]:
    """The parts that are soldered on, under the name of each thing to buy."""
    groups = defaultdict(list)
    for part in plan.parts:
        if part.kind in FITTED:
            groups[f"{FITTED[part.kind].name} {part.value}".strip()].append(part)
    return dict(sorted(groups.items()))


def bill_of_materials(plan: Plan) -> list[list[object]]:
    rows: list[list[object]] = [
        ["Comment", "Designator", "Footprint", "Quantity", "Manufacturer", "MPN", "Description", "Notes"]
    ]
    for name, parts in fitted(plan).items():
        kind, footprint = FITTED[parts[0].kind], parts[0].footprint.partition(":")[2]
        designators = ",".join(sorted(map(designator, parts), key=lambda ref: (len(ref), ref)))
        maker = MAKERS.get(name, ("", ""))
        rows.append(
            [name.replace("Ω", "ohm"), designators, footprint, len(parts), *maker, kind.specification, kind.fitting]
        )
    return rows


def placement(plan: Plan) -> list[list[object]]:
    """The middle of each part's pads, seen from the top, in the coordinates of the Gerber files."""
    rows: list[list[object]] = [["Designator", "Mid X", "Mid Y", "Layer", "Rotation"]]
    for parts in fitted(plan).values():
        for part in parts:
            x, y = FITTED[part.kind].pads_middle
            x, y = moved(part.at, turned((x, -y if part.underside else y), part.turn_deg))
            at = f"{mm(x + SHEET_ORIGIN_MM[0])}mm", f"{mm(y - SHEET_ORIGIN_MM[1])}mm"
            rows.append([designator(part), *at, "Bottom" if part.underside else "Top", f"{part.turn_deg % 360:g}"])
    return rows
