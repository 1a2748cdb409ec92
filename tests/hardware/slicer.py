"""Slices a part with Debian's PrusaSlicer, on its stock presets for an Original Prusa MK3S."""

import configparser
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

BUNDLE = Path("/usr/share/PrusaSlicer/profiles/PrusaResearch.ini")
PRINTER, FILAMENT = "Original Prusa i3 MK3S & MK3S+", "Generic PETG"
DRAFT = "0.30mm DRAFT @MK3"


@dataclass(frozen=True)
class Sliced:
    hours: float
    grams: float


def preset(bundle, kind, name):
    """A preset's settings, with those that it inherits. The slicer's command line cannot choose one by name."""
    own, settings = dict(bundle[f"{kind}:{name}"]), {}
    for parent in filter(None, map(str.strip, own.pop("inherits", "").split(";"))):
        settings |= preset(bundle, kind, parent)
    return settings | own


def sliced(stl, folder, quality=DRAFT):
    bundle = configparser.ConfigParser(interpolation=None, strict=False)
    bundle.read(BUNDLE, "utf-8")
    settings = preset(bundle, "printer", PRINTER) | preset(bundle, "print", quality)
    settings |= preset(bundle, "filament", FILAMENT)
    config, gcode = folder / "stock.ini", folder / "part.gcode"
    config.write_text("".join(f"{key} = {value}\n" for key, value in settings.items()), "utf-8")
    options = ["--datadir", folder, "--load", config, "--output", gcode]
    subprocess.run(["prusa-slicer", "--export-gcode", *options, stl], check=True, capture_output=True)
    said = gcode.read_text("utf-8")
    time = re.search(r"; estimated printing time \(normal mode\) = (.*)", said)[1]
    hours = sum(
        int(n) * {"d": 24, "h": 1, "m": 1 / 60, "s": 1 / 3600}[unit] for n, unit in re.findall(r"(\d+)(\w)", time)
    )
    return Sliced(hours, float(re.search(r"; total filament used \[g\] = (.*)", said)[1]))
