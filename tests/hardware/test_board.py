"""KiCad finds nothing wrong with the circuit board, its nets are the wire table's, and planted mistakes are caught."""

import csv
import math
import os
import re
import shutil
import zipfile
from dataclasses import replace

import pytest

from hardware.generator.board import files
from hardware.generator.board.plan import lay_out
from hardware.generator.circuit import PI, wire_up
from hardware.generator.dimensions import load_dimensions
from ratscrew.devices.pin_map import load_pin_map
from ratscrew.errors import RatscrewError
from tests.hardware.support import GENERATED, changed

CIRCUIT = wire_up(PI, load_pin_map(), load_dimensions().circuit)


@pytest.fixture
def board(tmp_path):
    """A copy of the committed board, as KiCad leaves files beside whatever it opens."""
    if not (files.have_kicad() or os.environ.get("CI")):
        pytest.skip("KiCad 6 is not installed: run .ci/prepare.d/kicad")
    shutil.copy(GENERATED / "board" / files.BOARD_FILE, tmp_path)
    return tmp_path / files.BOARD_FILE


def faults(board, circuit=CIRCUIT):
    return "\n".join(files.board_faults(files.inspect(board), lay_out(CIRCUIT), circuit))


@pytest.mark.slow
def test_the_committed_board_passes_the_rule_check_and_has_the_nets_of_the_wire_table(board):
    assert faults(board) == ""


@pytest.mark.slow
def test_a_board_made_afresh_is_the_committed_one(board):
    made = files.make(lay_out(CIRCUIT), CIRCUIT)
    committed = files.inspect(board)["pads"]
    board.write_bytes(made[files.BOARD_FILE])
    assert sorted(map(str, files.inspect(board)["pads"])) == sorted(map(str, committed))


@pytest.mark.slow
def test_the_sockets_underneath_are_not_mirrored(board):
    at = {(pad["ref"], pad["number"]): pad["at"] for pad in files.inspect(board)["pads"]}
    # On Raspberry Pi's drawing the header's middle is at (32.5, 52.5), and pin 1 is on the inner row, by the SD card.
    assert [at["Pi", pin] for pin in (1, 2, 39, 40)] == [[8.37, 51.23], [8.37, 53.77], [56.63, 51.23], [56.63, 53.77]]
    assert at["J1", 2][1] < at["J1", 1][1]  # the even row is at the back, so the mouth looks over the edge


@pytest.mark.slow
def test_the_gerbers_to_order_are_those_of_the_committed_board(board):
    def drawn(data):
        return sorted(line for line in data.decode().splitlines() if not line.startswith(("G04", ";")))

    files.kicad("plot", board)
    with zipfile.ZipFile(GENERATED / "board" / files.GERBERS) as archive:
        ordered = {name: drawn(archive.read(name)) for name in archive.namelist()}
    assert ordered == {path.name: drawn(path.read_bytes()) for path in (board.parent / "gerbers").iterdir()}
    assert {name.rsplit(".")[-1] for name in ordered} == {"gtl", "gbl", "gts", "gbs", "gto", "gbo", "gm1", "drl"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pattern", "mistake", "finding"),
    [
        (r"\(width 0\.25\) \(layer \"F\.Cu\"\)", '(width 1.5) (layer "F.Cu")', "[clearance]"),
        (r"  \(via .*\n", "", "[unconnected_items]"),
    ],
)
def test_a_fat_track_or_a_missing_via_is_caught(board, pattern, mistake, finding):
    board.write_text(re.sub(pattern, mistake, board.read_text(), count=40))
    assert finding in faults(board)


@pytest.mark.slow
def test_a_board_with_two_pins_swapped_is_caught_though_it_passes_the_rule_check(board):
    first, second, *others = load_pin_map().seats
    seats = replace(first, slap=second.slap), replace(second, slap=first.slap), *others
    files.draw(lay_out(wire_up(PI, replace(load_pin_map(), seats=seats), CIRCUIT.values)), board)
    found = faults(board)
    assert "only the wire table has a net of C1 leg 1, JP1 pin 2, Pi pin 11, R201 leg 1" in found
    assert "rule check" not in found


def rows(name):
    with (GENERATED / "board" / name).open(encoding="ascii") as file:
        return list(csv.DictReader(file))


def test_the_bill_of_materials_and_the_placement_file_name_every_part_that_is_soldered_on_once():
    on_wires = ("switch", "sensor", "lamp", "jumper")
    wanted = sorted([part.ref for part in CIRCUIT.components if part.kind not in on_wires] + ["J7"])
    bill = rows("bom.csv")
    assert sorted(ref for row in bill for ref in row["Designator"].split(",")) == wanted
    assert sorted(row["Designator"] for row in rows("placement.csv")) == wanted
    assert all(row["MPN"] and int(row["Quantity"]) == len(row["Designator"].split(",")) for row in bill)
    assert "latch down" in next(row["Description"] for row in bill if row["MPN"] == "54602-908LF")


@pytest.mark.slow
def test_the_placement_file_puts_each_part_where_kicad_has_it_and_on_the_holes_that_are_drilled(board):
    found = files.inspect(board)
    with zipfile.ZipFile(GENERATED / "board" / files.GERBERS) as archive:
        drill = archive.read("ratscrew-PTH.drl").decode()
    holes = [(float(x), float(y)) for x, y in re.findall(r"X([-\d.]+)Y([-\d.]+)", drill)]
    for row in rows("placement.csv"):
        ref = {"J7": "Pi"}.get(row["Designator"], row["Designator"])
        left, top = files.SHEET_ORIGIN_MM
        pads = [(pad["at"][0] + left, pad["at"][1] - top) for pad in found["pads"] if pad["ref"] == ref]
        assert all(any(math.dist(pad, hole) < 0.01 for hole in holes) for pad in pads)
        middle = [(min(axis) + max(axis)) / 2 for axis in zip(*pads, strict=True)]
        assert [float(row[axis].removesuffix("mm")) for axis in ("Mid X", "Mid Y")] == pytest.approx(middle, abs=0.011)
        part = found["parts"][ref]
        assert (row["Layer"] == "Bottom", float(row["Rotation"])) == (part["underside"], part["turn_deg"] % 360)


def test_the_board_is_at_most_100_mm_a_side():
    assert all(max(side) - min(side) <= 100 for side in zip(*lay_out(CIRCUIT).outline, strict=True))


def test_a_changed_value_needs_kicad_and_says_so(monkeypatch):
    monkeypatch.setattr(files, "have_kicad", lambda: False)
    circuit = wire_up(PI, load_pin_map(), changed(circuit={"pull_up_ohms": 10_000}).circuit)
    output = files.board_files(lay_out(circuit), circuit)["board/gerbers.zip"]
    assert not output.same((GENERATED / "board/gerbers.zip").read_bytes())
    with pytest.raises(RatscrewError, match="Install KiCad 6"):
        output.make()
