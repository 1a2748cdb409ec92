"""The committed files are current and usable, and one that is not current is noticed."""

import csv
import io
import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import ezdxf
import pytest
import trimesh
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from hardware.__main__ import main
from hardware.generator import outputs, solids
from hardware.generator.catalogue import catalogue, left_over, out_of_date, write
from hardware.generator.design import design
from hardware.generator.pictures import plans
from hardware.generator.pictures.canvas import INK, Canvas
from ratscrew.devices.pinmap import load_pin_map
from ratscrew.errors import RatscrewError
from tests.hardware.support import GENERATED, ROOT, changed, standard, standard_build

MEND = "run `python3 run.py hardware` and commit what it writes"


def all_but_pictures(made):
    return {name: output for name, output in catalogue(made).items() if not name.endswith(".png")}


def test_the_committed_files_are_current():
    assert out_of_date(all_but_pictures(standard()), GENERATED) == [], MEND
    assert left_over(catalogue(standard()), GENERATED) == []


@pytest.mark.slow
def test_the_committed_pictures_are_current_too(capsys):
    assert main(["--check"]) == 0, capsys.readouterr().out + MEND


@pytest.mark.slow
def test_a_changed_dimension_makes_just_its_files_stale():
    wider = design(changed("pi", holes_mm=(58, 49.2)), load_pin_map())
    assert out_of_date({k: v for k, v in all_but_pictures(wider).items() if "box-" not in k}, GENERATED) == [
        "print/pi-mount.stl"
    ]
    files = all_but_pictures(design(changed("flip", hole_mm=30.1), load_pin_map()))
    assert out_of_date({name: files[name] for name in files if name.startswith("box-2")}, GENERATED) == [
        *("box-2/cut/top.dxf", "box-2/cut/top.svg", "box-2/parts.csv", "box-2/template.pdf")
    ]


def drawing(words="pin 11", x=40, facts=None):
    def draw():
        canvas = Canvas(200, 100)
        canvas.text((10, 80), words)
        canvas.dot((x, 30), 15, INK)
        return canvas

    return outputs.picture(draw, facts)


def test_a_picture_is_stale_if_its_words_shapes_or_facts_change():
    committed = drawing().make()
    assert drawing().same(committed)
    assert not drawing(words="pin 12").same(committed)
    assert not drawing(x=60).same(committed)
    assert not drawing(facts="another pin map").same(committed)


def test_other_bytes_with_the_same_content_are_current():
    image, about, stream = Image.open(io.BytesIO(drawing().make())), PngInfo(), io.BytesIO()
    about.add_text("Source", image.info["Source"])
    image.point(lambda shade: max(shade - 3, 0)).save(stream, "PNG", pnginfo=about)
    assert drawing().same(stream.getvalue())
    tower = standard().printed["screen-tower"]
    assert outputs.stl(tower).same(solids.mesh(tower).subdivide().export(file_type="stl"))
    assert outputs.text("a\nb\n").same(b"a\r\nb\r\n")


@pytest.mark.parametrize(
    "name",
    ["box-2/cut/rib.dxf", "box-2/template.pdf", "print/sensor-hood.stl", "wiring/first-slap.png", "wiring/pi.csv"],
)
def test_a_damaged_file_is_stale(name):
    output, whole = catalogue(standard())[name], (GENERATED / name).read_bytes()
    assert not any(output.same(data) for data in (b"", b"rubbish\n", whole[: len(whole) // 2]))


def test_a_file_of_another_design_is_named_and_kept(tmp_path):
    files = {"box-2/parts.csv": outputs.text("new")}
    write({**files, "box-6/parts.csv": outputs.text("old"), "notes.txt": outputs.text("mine")}, tmp_path)
    assert left_over(files, tmp_path) == ["box-6/parts.csv"]
    with pytest.raises(RatscrewError, match="Choose another --out"):
        write(files, tmp_path / "notes.txt")


def test_the_committed_meshes_are_watertight():
    meshes = {path.stem: trimesh.load_mesh(path) for path in GENERATED.glob("print/*.stl")}
    assert meshes.keys() == standard().printed.keys()
    assert all(mesh.is_volume and abs(mesh.bounds[0][2]) < 1e-4 for mesh in meshes.values())


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_the_committed_top_has_true_holes_in_millimetres_for_each_seat(seats):
    folder = GENERATED / f"box-{seats}"
    top = ezdxf.readfile(folder / "cut/top.dxf")
    assert top.units == ezdxf.units.MM and not top.audit().has_errors
    diameters = [2 * circle.dxf.radius for circle in top.modelspace().query("CIRCLE[layer=='CUT']")]
    assert [diameters.count(size) for size in (25, 30, 24)] == [seats, seats, 1]
    svg = ElementTree.parse(folder / "cut/top.svg").getroot()
    assert [svg.get("width"), svg.get("height")] == [f"{size}mm" for size in svg.get("viewBox").split()[2:]]
    assert [2 * float(circle.get("r")) for circle in svg.iterfind(".//{*}circle")] == diameters
    with (folder / "parts.csv").open(encoding="utf-8-sig") as file:
        listed = {row["part"]: row["quantity"] for row in csv.DictReader(file)}
    assert (listed["Slap button"], listed["Capacitor 10 nF"]) == (str(seats), str(2 * seats + 2))
    assert load_pin_map(folder / "pins.toml") == replace(load_pin_map(), seats=load_pin_map().seats[:seats])


def test_the_template_is_full_size_and_its_pages_hold_every_hole_once():
    top = standard_build(6).panels[0]
    width_mm, height_mm = plans.TILE_MM
    for x, y in [hole.points()[0] for hole in top.holes] + top.outline.points():
        assert sum(0 <= x - at[0] < width_mm and 0 <= y - at[1] < height_mm for _, _, at in plans.tiles(top)) == 1
    page = plans.template_page(top, "top", (0, 0))
    on_paper_mm = [patch.get_window_extent().width / page.figure.dpi * 25.4 for patch in page.axes.patches]
    assert on_paper_mm[0] == pytest.approx(390)
    assert on_paper_mm.count(pytest.approx(25)) == 6


@pytest.mark.slow
def test_a_builder_makes_a_box_from_their_own_map(tmp_path, capsys):
    own, out = tmp_path / "mine.toml", tmp_path / "my box"
    own.write_text("start = 2\n[[seat]]\nslap = 21\n[[seat]]\nslap = 4\nlamp = 18\n[[seat]]\nslap = 5\n")
    arguments = ["--pins", str(own), "--out", str(out)]
    assert main([*arguments, "--check"]) == 1
    assert not out.exists()
    assert main(arguments) == 0
    assert "Enclosures seat 2, 4 or 6" in capsys.readouterr().out
    assert "1,slap,Pi pin 40,R201 (1 kΩ) leg 1,jumper wire,21,40" in (out / "box-2/wires.csv").read_text("utf-8")
    pages = re.findall(rb"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+)", (out / "box-2/template.pdf").read_bytes())
    assert {tuple(round(float(points) / 72 * 25.4) for points in page) for page in pages} == {(210, 279)}
    own.write_text(own.read_text().replace("slap = 5", "slap = 6"))
    assert main([*arguments, "--check", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["stale"] == ["wiring/board.png", "wiring/pi.csv", "wiring/pi.png"]


@pytest.mark.parametrize("page", ["docs/build.md", "hardware/README.md"])
def test_the_guide_links_only_to_files_that_exist(page):
    links = re.findall(r"\]\(([^)#]+)", (ROOT / page).read_text("utf-8"))
    assert links
    assert [link for link in links if not ((ROOT / page).parent / link).exists()] == []
