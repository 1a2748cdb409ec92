"""The committed files are current and usable, and one that is not current is noticed."""

import io
import json

import pytest
import trimesh
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from hardware.__main__ import main
from hardware.generator import file_kinds, solids
from hardware.generator.design import Design
from hardware.generator.generated_files import catalogue, left_over, out_of_date, write
from hardware.generator.pictures.canvas import Canvas
from hardware.generator.style import INK
from ratscrew.devices.pin_map import load_pin_map
from ratscrew.errors import RatscrewError
from tests.hardware.support import GENERATED, changed, standard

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
    files = all_but_pictures(Design(changed(flip={"hole_mm": 24.5}), load_pin_map()))
    assert out_of_date(files, GENERATED) == ["print/pod-shell.stl", "print/test-print.stl"]


def drawing(words="pin 11", x=40, facts=None):
    def draw():
        canvas = Canvas(200, 100)
        canvas.text((10, 80), words)
        canvas.dot((x, 30), 15, INK)
        return canvas

    return file_kinds.picture(draw, facts)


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
    hood = standard().printed["sensor-hood"]
    assert file_kinds.stl(hood).same(solids.mesh(hood).subdivide().export(file_type="stl"))
    assert file_kinds.text("a\nb\n").same(b"a\r\nb\r\n")


@pytest.mark.parametrize(
    "name",
    [
        "board/ratscrew.kicad_pcb",
        "board/gerbers.zip",
        "board/board.png",
        "print/sensor-hood.stl",
        "wiring/first-slap.png",
        "wiring/pi.csv",
    ],
)
def test_a_damaged_file_is_stale(name):
    output, whole = catalogue(standard())[name], (GENERATED / name).read_bytes()
    assert not any(output.same(data) for data in (b"", b"rubbish\n", whole[: len(whole) // 2]))


def test_a_file_of_another_design_is_named_and_kept(tmp_path):
    files = {"parts.csv": file_kinds.text("new")}
    write({**files, "print/hub-shell-left.stl": file_kinds.text("old"), "notes.txt": file_kinds.text("mine")}, tmp_path)
    assert left_over(files, tmp_path) == ["print/hub-shell-left.stl"]
    with pytest.raises(RatscrewError, match="Choose another --out"):
        write(files, tmp_path / "notes.txt")


def test_the_committed_meshes_are_watertight():
    meshes = {path.stem: trimesh.load_mesh(path) for path in GENERATED.glob("print/*.stl")}
    assert meshes.keys() == standard().printed.keys()
    assert all(mesh.is_volume and abs(mesh.bounds[0][2]) < 1e-4 for mesh in meshes.values())


@pytest.mark.slow
def test_a_builder_with_no_kicad_makes_the_files_for_their_own_map(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("hardware.generator.board.files.have_kicad", lambda: False)
    monkeypatch.setattr("hardware.generator.pictures.solid_views.VIEWS", {})  # slow, and the same for every map
    own, out = tmp_path / "mine.toml", tmp_path / "my box"
    own.write_text("start = 2\n[[seat]]\nslap = 21\n[[seat]]\nslap = 4\nlamp = 18\n[[seat]]\nslap = 5\n")
    arguments = ["--pins", str(own), "--out", str(out)]
    assert main([*arguments, "--check"]) == 1
    assert not out.exists()
    assert main(arguments) == 0
    assert "The circuit board keeps the standard one" in capsys.readouterr().out
    assert "1,slap,Pi pin 40,R201 (1 kΩ) leg 1,header,21,40" in (out / "wiring/pi.csv").read_text("utf-8")
    assert (out / "board/gerbers.zip").read_bytes() == (GENERATED / "board/gerbers.zip").read_bytes()
    own.write_text(own.read_text().replace("slap = 5", "slap = 6"))
    assert main([*arguments, "--check", "--json"]) == 1
    said = json.loads(capsys.readouterr().out)
    assert list(said) == ["folder", "files", "stale", "left_over"]
    assert said["stale"] == ["wiring/pi.csv", "wiring/pi.png"]
