"""Each kind of file: how it is made, and whether a copy on the disk says the same.

Library versions and machines change the bytes of STL and PNG files, so those are compared by what they hold.
A file that is current is not written again, which keeps the repository small.
"""

import csv
import hashlib
import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh
from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngInfo

from hardware.generator import solids
from hardware.generator.pictures.canvas import Canvas

SAME_SOLID_MM3 = 0.5
COARSE_PX = 16  # pictures are compared in squares of this size, which hides how a library smooths edges and type
SAME_SHADE = 40  # of 255


@dataclass(frozen=True)
class Output:
    make: Callable[[], bytes]
    same: Callable[[bytes], bool]


def text(content: str, encoding: str = "utf-8") -> Output:
    data = content.encode(encoding)
    return Output(lambda: data, lambda found: found.replace(b"\r\n", b"\n") == data)


def table(rows: list[list[object]], encoding: str = "utf-8-sig") -> Output:
    """A CSV file. Without UTF-8's mark, Excel garbles Ω."""
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows(rows)
    return text(stream.getvalue(), encoding)


def stl(solid: Manifold) -> Output:
    def same(found: bytes) -> bool:
        if len(found) <= 84 or len(found) != 84 + 50 * int.from_bytes(found[80:84], "little"):
            return False
        mesh = trimesh.load_mesh(io.BytesIO(found), "stl")
        other = Manifold(Mesh(np.array(mesh.vertices, np.float32), np.array(mesh.faces, np.uint32)))
        return float((solid - other).volume() + (other - solid).volume()) < SAME_SOLID_MM3

    return Output(lambda: trimesh.exchange.stl.export_stl(solids.mesh(solid)), same)


def stamp(facts: object) -> str:
    return "ratscrew-" + hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def png(image: Image.Image, source: str) -> bytes:
    about, stream = PngInfo(), io.BytesIO()
    about.add_text("Source", source)
    image.save(stream, "PNG", pnginfo=about, optimize=True)
    return stream.getvalue()


def picture(draw: Callable[[], Canvas], facts: object = None) -> Output:
    """Current if it looks the same, has the same words, and was drawn from the same `facts`."""

    @cache
    def drawn() -> tuple[Image.Image, str]:
        canvas = draw()
        return canvas.image(), stamp((facts, canvas.words()))

    def same(found: bytes) -> bool:
        image, source = drawn()
        try:
            old = Image.open(io.BytesIO(found))
            if old.info.get("Source") != source or old.size != image.size:
                return False
            difference = ImageChops.difference(old.convert("RGB").reduce(COARSE_PX), image.reduce(COARSE_PX))
        except (OSError, SyntaxError):
            return False
        return int(np.asarray(difference).max()) <= SAME_SHADE

    return Output(lambda: png(*drawn()), same)
