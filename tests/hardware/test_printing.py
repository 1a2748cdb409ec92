"""The parts print without supports, and take the hours and grams that the guide says."""

import os
import re

import numpy as np
import pytest

from hardware.generator import solids
from tests.hardware import slicer
from tests.hardware.support import GENERATED, ROOT, standard

BRIDGE_MM = 8  # the widest ledge that a printer is trusted to make in the air


def test_no_part_has_a_ledge_that_would_need_supports():
    """Whatever faces down and is off the bed must be narrow enough to bridge."""
    for name, solid in standard().printed.items():
        mesh = solids.mesh(solid)
        hanging = mesh.triangles[(mesh.face_normals[:, 2] < -0.9) & (mesh.triangles_center[:, 2] > 1)]
        ledges = solids.CrossSection([np.ascontiguousarray(corners[::-1, :2]) for corners in hanging])
        assert solids.grown(ledges, -BRIDGE_MM / 2).is_empty(), name


@pytest.mark.slow
def test_the_guide_gives_the_slicers_hours_and_grams_and_they_are_within_the_aim(tmp_path):
    if not (slicer.BUNDLE.exists() or os.environ.get("CI")):
        pytest.skip("PrusaSlicer is not installed: run .ci/prepare.d/slicer")
    parts = {stl.stem: slicer.sliced(stl, tmp_path) for stl in GENERATED.glob("print/*.stl")}

    def total(*names):
        return [sum(parts[name].hours for name in names), sum(parts[name].grams for name in names)]

    collars, first, hub = [f"collar-{n}" for n in range(1, 7)], ["test-print", "hub-mask"], ["hub-shell", "hub-floor"]
    figures = {
        "The test": total(*first),
        "The hub": total(*hub),
        "One pod": max(total("pod-shell", "pod-floor", collar) for collar in collars),
        "All of it": total(*first, *hub, *collars, *["pod-shell", "pod-floor"] * 6),
        "For a TV": total("hub-blank"),
    }
    print(figures)
    guide = (ROOT / "docs/build.md").read_text("utf-8")
    for row, (hours, grams) in figures.items():
        said = re.search(rf"(?m)^\| {row}.* \| ([\d.]+) \| ([\d,]+) \|$", guide)
        assert float(said[1]) == pytest.approx(hours, abs=0.1, rel=0.01), row
        assert float(said[2].replace(",", "")) == pytest.approx(grams, abs=1, rel=0.01), row
    assert figures["The test"][0] < 1 and figures["One pod"][0] <= 8 and figures["All of it"][0] <= 55
