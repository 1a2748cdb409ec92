"""Every generated file by name, and bringing a folder up to date with them."""

from dataclasses import asdict
from functools import partial
from pathlib import Path

import tomli_w

from hardware.generator import file_kinds
from hardware.generator.board import assembly
from hardware.generator.board.files import board_files
from hardware.generator.board.plan import lay_out
from hardware.generator.circuit import wire_table
from hardware.generator.circuit_checks import loads
from hardware.generator.design import Design
from hardware.generator.file_kinds import Output
from hardware.generator.parts_list import parts_table
from hardware.generator.pictures import schematic, solid_views, wiring
from ratscrew.devices.pin_map import FORMAT, PinMap, SeatPins
from ratscrew.errors import RatscrewError

OUR_FOLDERS = ("board", "pictures", "print", "wiring")
OUR_SUFFIXES = (".csv", ".kicad_pcb", ".png", ".stl", ".toml", ".zip")


def catalogue(design: Design) -> dict[str, Output]:
    slaps_only = PinMap(tuple(SeatPins(seat.slap) for seat in design.pi.pins.seats[:2]), design.pi.pins.start)
    plan = lay_out(design.board)
    files = {
        "parts.csv": file_kinds.table(parts_table(design)),
        "wiring/first-slap.toml": file_kinds.text(_pins_toml(slaps_only, "two slap buttons on a breadboard")),
        "wiring/first-slap.png": file_kinds.picture(partial(wiring.breadboard, design.pi.pins)),
        "wiring/no-soldering.png": file_kinds.picture(wiring.no_soldering),
        "wiring/pod.png": file_kinds.picture(wiring.pod),
        "wiring/schematic.png": file_kinds.picture(partial(schematic.schematic, design.pi)),
        **{
            f"pictures/{name}.png": file_kinds.picture(partial(draw, design))
            for name, draw in solid_views.VIEWS.items()
        },
        **{f"print/{name}.stl": file_kinds.stl(solid) for name, solid in design.printed.items()},
        **board_files(plan, design.board),
        "board/bom.csv": file_kinds.table(assembly.bill_of_materials(plan), "ascii"),
        "board/placement.csv": file_kinds.table(assembly.placement(plan), "ascii"),
    }
    budget: list[list[object]] = [["wiring", "what carries it", "worst case mA", "limit mA"]]
    for circuit in (design.pi, design.pico):
        name, rows = circuit.host.name, wire_table(circuit)
        files[f"wiring/{name.lower()}.csv"] = file_kinds.table(rows)
        files[f"wiring/{name.lower()}.png"] = file_kinds.picture(partial(wiring.header, circuit), rows)
        for load in loads(circuit, design.dimensions.current):
            budget.append([name, load.name, f"{load.drawn_ma:.1f}", f"{load.limit_ma:g}"])
    files["wiring/current.csv"] = file_kinds.table(budget)
    return dict(sorted(files.items()))


def _pins_toml(pins: PinMap, what: str) -> str:
    def wired(table: dict[str, object]) -> str:
        return tomli_w.dumps({key: gpio for key, gpio in table.items() if isinstance(gpio, int)})

    heading = f"# The pins of {what}, in BCM numbers. Give this file to --pins.\n"
    seats = "".join(f"\n[[seat]]\n{wired(asdict(seat))}" for seat in pins.seats)
    return heading + wired({"format": FORMAT, **asdict(pins)}) + seats


def out_of_date(files: dict[str, Output], folder: Path) -> list[str]:
    try:
        return [
            name
            for name, output in files.items()
            if not ((folder / name).is_file() and output.same((folder / name).read_bytes()))
        ]
    except OSError as error:
        raise RatscrewError(
            f"{error.filename}: it cannot be read ({error.strerror})", "Choose another --out."
        ) from None


def left_over(files: dict[str, Output], folder: Path) -> list[str]:
    """Files that look like ours but belong to another design, and that someone might print by mistake."""
    found = (path for name in OUR_FOLDERS for path in (folder / name).rglob("*") if path.suffix in OUR_SUFFIXES)
    return sorted({path.relative_to(folder).as_posix() for path in found} - files.keys())


def write(files: dict[str, Output], folder: Path) -> None:
    made = {folder / name: output.make() for name, output in files.items()}  # if one cannot be made, none is written
    for path, data in made.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        except OSError as error:
            raise RatscrewError(f"{path}: it cannot be written ({error.strerror})", "Choose another --out.") from None
