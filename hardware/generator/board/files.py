"""The board's files: made by KiCad, checked by KiCad, and pictured from the Gerbers that the factory gets.

Each file carries a stamp of the plan. While the plan stays the same the committed ones serve, and nobody needs KiCad.
"""

import io
import json
import shutil
import subprocess
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image, ImageDraw, ImageOps

from hardware.generator import file_kinds
from hardware.generator.board.plan import FRONT, LEFT, OUTLINE, RIGHT, Plan
from hardware.generator.circuit import RAILS, Circuit, Terminal, nets
from hardware.generator.pictures.canvas import Canvas
from hardware.generator.style import BOARD, CARD, FAINT, GOLD, PAPER
from ratscrew.errors import RatscrewError

KICAD_PYTHON = "/usr/bin/python3"
COMMITTED = Path(__file__).parents[2] / "generated" / "board"
BOARD_FILE, GERBERS, PICTURE = "ratscrew.kicad_pcb", "gerbers.zip", "board.png"
ENDINGS = {BOARD_FILE: b"\n)", GERBERS: b"", PICTURE: b"IEND\xaeB`\x82"}
SHEET_ORIGIN_MM = (90, 200)  # where the plan's origin lies on KiCad's sheet
PICTURE_PX_A_MM = 8


@cache
def have_kicad() -> bool:
    if not (shutil.which(KICAD_PYTHON) and shutil.which("gerbv")):
        return False
    is_six = "import pcbnew; assert pcbnew.Version().startswith('6.')"
    return subprocess.run([KICAD_PYTHON, "-I", "-c", is_six], capture_output=True).returncode == 0


def kicad(job: str, board: Path, given: object = None) -> str:
    command = [KICAD_PYTHON, "-I", str(Path(__file__).with_name("kicad_script.py")), job, str(board)]
    done = subprocess.run(command, input=json.dumps([SHEET_ORIGIN_MM, given]), capture_output=True, text=True)
    if done.returncode:
        raise RatscrewError(f"KiCad failed: {done.stderr.strip()[-300:]}", "Check that kicad-footprints is installed.")
    return done.stdout


def draw(plan: Plan, board: Path) -> None:
    kicad("draw", board, {**asdict(plan), "stamp": file_kinds.stamp(plan)})


def inspect(board: Path) -> Any:
    return json.loads(kicad("inspect", board))


def board_faults(found: Any, plan: Plan, circuit: Circuit) -> Iterator[str]:
    """KiCad's own findings, and any difference between the nets of the board's pads and those of the wire table."""
    yield from (f"KiCad's rule check finds {finding}" for finding in found["findings"])
    legs = {(part.ref, pad.number): pad.leg for part in plan.parts for pad in part.pads}
    on_board: dict[str, set[Terminal]] = defaultdict(set)
    for pad in found["pads"]:
        if pad["net"]:
            on_board[pad["net"]].add((pad["ref"], legs.get((pad["ref"], pad["number"]), f"pad {pad['number']}")))
    in_pods = {part.ref for part in circuit.components if part.in_pod}
    no_pad = {end for end in nets(circuit) if end in RAILS or end[0] in in_pods}
    wanted = {net - no_pad for net in nets(circuit).values()}
    for net in sorted(map(sorted, wanted ^ set(map(frozenset, on_board.values())))):
        where = "the wire table" if frozenset(net) in wanted else "the board"
        yield f"only {where} has a net of {', '.join(map(' '.join, net))}"


def _side(gerbers: Path, side: str) -> Image.Image:
    low_y, scale = min(y for _, y in OUTLINE), 2 * PICTURE_PX_A_MM
    size = round((RIGHT - LEFT) * scale), round((FRONT - low_y) * scale)
    corner = f"--origin={(SHEET_ORIGIN_MM[0] + LEFT) / 25.4:.5f}x{(low_y - SHEET_ORIGIN_MM[1]) / 25.4:.5f}"
    window = f"--window_inch={(RIGHT - LEFT) / 25.4:.5f}x{(FRONT - low_y) / 25.4:.5f}"
    image, layer = Image.new("RGB", size, PAPER), gerbers.parent / "layer.png"
    ImageDraw.Draw(image).polygon([((x - LEFT) * scale, (FRONT - y) * scale) for x, y in OUTLINE], "#17603c")
    for name, colour in ((f"{side}_Cu", BOARD), (f"{side}_Mask", GOLD), (f"{side}_Silk", CARD), ("PTH", "#14181f")):
        for path in gerbers.glob(f"*{name}*"):
            options = ["-x", "png", "-B", "0", "-D", f"{25.4 * scale:.0f}", "-b", "#000000", "-f", "#ffffffff"]
            subprocess.run(["gerbv", *options, corner, window, "-o", layer, path], capture_output=True, check=True)
            with Image.open(layer) as drawn:
                image.paste(colour, mask=drawn.convert("L").resize(size))
    return (image if side == "F" else ImageOps.mirror(image)).reduce(2)


def _picture(gerbers: Path) -> Canvas:
    canvas = Canvas(1740, 1000)
    canvas.heading("The circuit board", "Drawn from the Gerber files that you order.")
    for side, left, words in (("F", 48, "Top: the small parts"), ("B", 892, "Underside: the seven sockets")):
        canvas.paste(_side(gerbers, side), (left, 90))
        canvas.text((left, 50), words, 26, FAINT, font="bold")
    return canvas


def make(plan: Plan, circuit: Circuit) -> dict[str, bytes]:
    if not have_kicad():
        mend = "Install KiCad 6 and gerbv (on Debian 12, run .ci/prepare.d/kicad), or put back the values in [circuit]."
        raise RatscrewError("the circuit board has to be drawn again, and KiCad 6 is not here", mend)
    with TemporaryDirectory() as folder:
        board, gerbers, stream = Path(folder, BOARD_FILE), Path(folder, "gerbers"), io.BytesIO()
        draw(plan, board)
        if faults := list(board_faults(inspect(board), plan, circuit)):
            raise RatscrewError("\n  ".join(["the circuit board is faulty:", *faults[:10]]), "Mend board/plan.py.")
        kicad("plot", board)
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.comment = file_kinds.stamp(plan).encode()
            for path in sorted(gerbers.iterdir()):
                archive.write(path, path.name)
        picture = file_kinds.png(_picture(gerbers).image(), file_kinds.stamp(plan))
        return {BOARD_FILE: board.read_bytes(), GERBERS: stream.getvalue(), PICTURE: picture}


def board_files(plan: Plan, circuit: Circuit) -> dict[str, file_kinds.Output]:
    made, stamp = cache(partial(make, plan, circuit)), file_kinds.stamp(plan).encode()

    def same(name: str, found: bytes) -> bool:
        return stamp in found and found.rstrip().endswith(ENDINGS[name])

    def content(name: str) -> bytes:
        kept = COMMITTED / name
        return kept.read_bytes() if kept.is_file() and same(name, kept.read_bytes()) else made()[name]

    return {f"board/{name}": file_kinds.Output(partial(content, name), partial(same, name)) for name in ENDINGS}
