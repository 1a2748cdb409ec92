"""Runs in the Python that has KiCad 6's `pcbnew`, which is not ours, so it imports nothing of ours.

kicad_script.py draw BOARD      makes the board from the plan
kicad_script.py inspect BOARD   prints the rule check's findings and every pad and part, as JSON
kicad_script.py plot BOARD      writes Gerber and drill files beside the board

Standard input is a JSON list: where the plan's origin lies on the sheet, and the plan.
"""

import json
import os
import sys
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pcbnew  # type: ignore[import-not-found]

LIBRARY = Path(os.environ.get("KICAD6_FOOTPRINT_DIR", "/usr/share/kicad/footprints"))
ORIGIN_MM, PLAN = json.load(sys.stdin)  # on KiCad's sheet y runs down
TRACK_MM, VIA_MM, VIA_DRILL_MM = 0.25, 0.6, 0.3
LAYERS = ("F_Cu", "B_Cu", "F_Mask", "B_Mask", "F_SilkS", "B_SilkS", "Edge_Cuts")


def point(x: float, y: float) -> Any:
    return pcbnew.wxPoint(round((ORIGIN_MM[0] + x) * 1e6), round((ORIGIN_MM[1] - y) * 1e6))


def place_of(item: Any) -> tuple[float, float]:
    at = item.GetPosition()
    return round(at.x / 1e6 - ORIGIN_MM[0], 3), round(ORIGIN_MM[1] - at.y / 1e6, 3)


def add_footprint(board: Any, name: str, ref: str, at: list[float]) -> Any:
    library, model = name.split(":")
    footprint = pcbnew.FootprintLoad(str(LIBRARY / f"{library}.pretty"), model)
    board.Add(footprint)
    footprint.SetReference(ref)
    footprint.Reference().SetVisible(False)  # a builder goes by the values
    footprint.SetPosition(point(*at))
    return footprint


def add_line(board: Any, line: Any, layer: int, start: Any, end: Any, width_mm: float) -> Any:
    line.SetLayer(layer)
    line.SetStart(point(*start))
    line.SetEnd(point(*end))
    line.SetWidth(pcbnew.FromMM(width_mm))
    board.Add(line)
    return line


def add_tracks(board: Any, plan: Any, nets: dict[str, Any], pads: list[tuple[Any, tuple[float, float]]]) -> None:
    def run(net: str, layer: int, places: list[tuple[float, float]]) -> None:
        for start, end in pairwise(places):
            add_line(board, pcbnew.PCB_TRACK(board), layer, start, end, TRACK_MM).SetNet(nets[net])

    uprights: dict[tuple[str, float], set[float]] = defaultdict(set)
    lanes: dict[tuple[str, float], set[float]] = defaultdict(set)
    for pad, (x, y) in pads:
        if aside := pad["sidestep"]:
            run(pad["net"], pcbnew.B_Cu, [(x, y), (x + aside, y + aside)])
        x = round(x + aside, 3)
        uprights[pad["net"], x] |= {y + aside, pad["lane_y"]}
        lanes[pad["net"], pad["lane_y"]].add(x)
    for net, x, lanes_y in plan["risers"]:
        uprights[net, x].update(lanes_y)
        for y in lanes_y:
            lanes[net, y].add(x)
    for (net, x), ys in uprights.items():
        run(net, pcbnew.B_Cu, [(x, y) for y in sorted(ys)])
    for (net, y), xs in lanes.items():
        run(net, pcbnew.F_Cu, [(x, y) for x in sorted(xs)])
        for x in sorted(xs):
            via = pcbnew.PCB_VIA(board)
            via.SetPosition(point(x, y))
            via.SetWidth(pcbnew.FromMM(VIA_MM))
            via.SetDrill(pcbnew.FromMM(VIA_DRILL_MM))
            via.SetNet(nets[net])
            board.Add(via)


def draw(path: str) -> None:
    plan, board = PLAN, pcbnew.NewBoard(path)
    board.GetTitleBlock().SetTitle("Ratscrew")
    board.GetTitleBlock().SetRevision(plan["stamp"])
    names = sorted({pad["net"] for part in plan["parts"] for pad in part["pads"]})
    nets = {name: pcbnew.NETINFO_ITEM(board, name) for name in names}
    for net in nets.values():
        board.Add(net)
    pads = []
    for part in plan["parts"]:
        footprint = add_footprint(board, part["footprint"], part["ref"], part["at"])
        footprint.SetValue(part["value"] or part["kind"])
        if part["underside"]:
            footprint.Flip(footprint.GetPosition(), False)
        footprint.Rotate(footprint.GetPosition(), 10 * part["turn_deg"])
        for pad in part["pads"]:
            copper = footprint.FindPadByNumber(str(pad["number"]))
            copper.SetNet(nets[pad["net"]])
            pads.append((pad, place_of(copper)))
    for number, at in enumerate(plan["holes"], 1):
        add_footprint(board, "MountingHole:MountingHole_2.7mm_M2.5", f"H{number}", at)
    add_tracks(board, plan, nets, pads)
    for start, end in pairwise([*plan["outline"], plan["outline"][0]]):
        add_line(board, pcbnew.PCB_SHAPE(board), pcbnew.Edge_Cuts, start, end, 0.1)
    for label in plan["labels"]:
        text = pcbnew.PCB_TEXT(board)
        text.SetText(label["text"])
        text.SetLayer(pcbnew.B_SilkS if label["underside"] else pcbnew.F_SilkS)
        text.SetMirrored(label["underside"])
        text.SetPosition(point(*label["at"]))
        text.SetTextSize(pcbnew.wxSizeMM(label["size_mm"], label["size_mm"]))
        text.SetTextThickness(pcbnew.FromMM(max(0.15, 0.16 * label["size_mm"])))
        text.SetTextAngle(10 * label["turn_deg"])
        board.Add(text)
    for layer in (pcbnew.F_Cu, pcbnew.B_Cu):
        zone = pcbnew.ZONE(board)
        zone.SetLayer(layer)
        zone.SetNet(nets[plan["poured"]])
        zone.Outline().NewOutline()
        for corner in (point(*at) for at in plan["outline"]):
            zone.Outline().Append(corner.x, corner.y)
        board.Add(zone)
    pcbnew.SaveBoard(path, board)
    board = pcbnew.LoadBoard(path)  # zones fill only on a board that was loaded
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    pcbnew.SaveBoard(path, board)


def inspect(path: str) -> None:
    board = pcbnew.LoadBoard(path)
    with TemporaryDirectory() as folder:
        report = Path(folder, "report.txt")
        pcbnew.WriteDRCReport(board, str(report), pcbnew.EDA_UNITS_MILLIMETRES, True)
        findings = [" ".join(f"[{finding}".split()) for finding in report.read_text("utf-8").split("\n[")[1:]]
    pads = [
        {"ref": part.GetReference(), "number": int(pad.GetNumber()), "net": pad.GetNetname(), "at": place_of(pad)}
        for part in board.GetFootprints()
        for pad in part.Pads()
        if pad.GetNumber()
    ]
    parts = {
        part.GetReference(): {"underside": part.IsFlipped(), "turn_deg": part.GetOrientationDegrees()}
        for part in board.GetFootprints()
    }
    json.dump({"findings": list(dict.fromkeys(findings)), "pads": pads, "parts": parts}, sys.stdout)


def plot(path: str) -> None:
    board, folder = pcbnew.LoadBoard(path), str(Path(path).parent / "gerbers")
    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(folder)
    options.SetUseGerberProtelExtensions(True)
    options.SetUseGerberX2format(False)
    options.SetIncludeGerberNetlistInfo(False)
    options.SetExcludeEdgeLayer(True)
    for layer in LAYERS:
        plotter.SetLayer(getattr(pcbnew, layer))
        plotter.OpenPlotfile(layer, pcbnew.PLOT_FORMAT_GERBER, layer)
        plotter.PlotLayer()
    plotter.ClosePlot()
    drills = pcbnew.EXCELLON_WRITER(board)
    drills.SetFormat(True)
    drills.SetOptions(False, False, pcbnew.wxPoint(0, 0), False)
    drills.CreateDrillandMapFilesSet(folder, True, False)


if __name__ == "__main__":
    {"draw": draw, "inspect": inspect, "plot": plot}[sys.argv[1]](sys.argv[2])
