"""A small depth-buffer renderer, so that pictures of the box need no graphics card and no screen."""

import math
from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageFilter

from hardware.generator.panels import Vector
from hardware.generator.pictures.canvas import PAPER
from hardware.generator.shapes import Point

Floats = NDArray[np.float64]
OVERSAMPLE = 2
FAR = -1e4
LIGHT = np.array([-0.35, 0.6, 0.72])  # as the viewer sees it


@dataclass(frozen=True)
class Paint:
    solid: Manifold
    colour: str
    clear: bool = False
    outlined: bool = True


class View:
    """A view without perspective, turned and tilted, and scaled so that the solids fill the picture."""

    def __init__(self, paints: list[Paint], size: tuple[int, int], turn_deg: float, tilt_deg: float) -> None:
        self.paints, self.size = paints, size
        turn, tilt = math.radians(turn_deg), math.radians(tilt_deg)
        right = np.array([math.cos(turn), math.sin(turn), 0])
        towards = np.array([math.sin(turn) * math.cos(tilt), -math.cos(turn) * math.cos(tilt), math.sin(tilt)])
        self._axes = np.array([right, np.cross(towards, right), towards])
        meshes = [paint.solid.to_mesh() for paint in paints]
        self._triangles = [(np.array(m.vert_properties)[:, :3] @ self._axes.T)[np.array(m.tri_verts)] for m in meshes]
        points = np.concatenate(self._triangles).reshape(-1, 3)
        low, high = points.min(axis=0), points.max(axis=0)
        self._middle = (low + high) / 2
        self._scale = 0.93 * min(size[0] / (high - low)[0], size[1] / (high - low)[1])

    def pixel(self, point: Vector) -> Point:
        """From the bottom left of the picture."""
        x, y, _ = (self._axes @ point - self._middle) * self._scale
        return x + self.size[0] / 2, y + self.size[1] / 2

    def _raster(self, clear: bool) -> tuple[Floats, NDArray[np.int32], Floats, NDArray[np.int32]]:
        """For each pixel its depth and its face; for each face its normal and its paint. Face 0 is the paper."""
        width, height = (side * OVERSAMPLE for side in self.size)
        depth, face = np.full((height, width), FAR), np.zeros((height, width), np.int32)
        normals, owners = [np.array([0.0, 0, 1])], [-1]
        for owner, (paint, triangles) in enumerate(zip(self.paints, self._triangles, strict=True)):
            if paint.clear != clear:
                continue
            triangles = (triangles - self._middle) * self._scale * OVERSAMPLE + (width / 2, height / 2, 0)
            crosses = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
            facing = crosses[:, 2] > 1e-3
            for triangle, cross in zip(triangles[facing].tolist(), crosses[facing], strict=True):
                _fill(depth, face, triangle, cross, len(normals))
                normals.append(cross / np.linalg.norm(cross))
                owners.append(owner)
        return depth, face, np.array(normals), np.array(owners, np.int32)

    def image(self) -> Image.Image:
        depth, face, normals, owners = self._raster(clear=False)
        colours = np.array([ImageColor.getrgb(paint.colour) for paint in self.paints] + [ImageColor.getrgb(PAPER)])
        lit = np.clip(normals @ LIGHT, 0, 1)[:, None]
        shaded = colours[owners] * (0.68 + 0.35 * lit) + 25 * lit**24
        shaded[0] = colours[-1]
        pixels = shaded.astype(np.float32)[face]
        pixels *= (1 - _shadow(depth, face > 0))[..., None]
        outlined = np.array([paint.outlined for paint in self.paints] + [True])[owners][face]
        edges, owner = _edges(depth, face, normals), owners[face]
        for axis in (0, 1):
            edges |= (owner != np.roll(owner, 1, axis)) & np.roll(outlined, 1, axis)
        pixels[edges & outlined] *= 0.5
        if any(paint.clear for paint in self.paints):
            glass_depth, glass_face, glass_normals, _ = self._raster(clear=True)
            seen = glass_depth > depth
            pixels[seen] += 0.16 * (np.array([190, 225, 245]) - pixels[seen])
            pixels[_edges(glass_depth, glass_face, glass_normals) & seen] = (120, 150, 170)
        return Image.fromarray(np.clip(pixels[::-1], 0, 255).astype(np.uint8)).reduce(OVERSAMPLE)


def _fill(depth: Floats, face: NDArray[np.int32], triangle: list[list[float]], normal: Floats, number: int) -> None:
    xs, ys, zs = zip(*triangle, strict=True)
    rows, columns = slice(int(min(ys)), int(max(ys)) + 1), slice(int(min(xs)), int(max(xs)) + 1)
    x, y = np.arange(columns.start, columns.stop), np.arange(rows.start, rows.stop)[:, None]
    z = (zs[0] - normal[0] / normal[2] * (x - xs[0])) - normal[1] / normal[2] * (y - ys[0])
    inside = z > depth[rows, columns]
    for a, b in ((0, 1), (1, 2), (2, 0)):
        inside &= (xs[b] - xs[a]) * (y - ys[a]) + 1e-6 >= (ys[b] - ys[a]) * (x - xs[a])
    np.copyto(depth[rows, columns], z, where=inside)
    face[rows, columns][inside] = number


def _edges(depth: Floats, face: NDArray[np.int32], normals: Floats) -> NDArray[np.bool_]:
    """Where the surface folds or steps."""
    edges = np.zeros(depth.shape, bool)
    for down, across in ((0, 1), (1, 0)):
        ys, xs = np.nonzero(face != np.roll(face, (down, across), (0, 1)))
        here, there = normals[face[ys, xs]], normals[face[ys - down, xs - across]]
        step = np.abs(depth[ys, xs] - depth[ys - down, xs - across])
        sharp = ((here * there).sum(axis=1) < 0.8) | (step > 3 + 1.5 / np.minimum(here[:, 2], there[:, 2]))
        edges[ys[sharp], xs[sharp]] = edges[ys[sharp] - down, xs[sharp] - across] = True
    return edges


def _shadow(depth: Floats, solid: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Darkens whatever lies just behind something nearer, which is what makes the depth readable."""
    shadow = np.zeros(depth.shape, np.float32)
    for reach in (5, 12, 22):
        for down, across in ((reach, 0), (0, reach), (reach, reach), (reach, -reach)):
            around = np.roll(depth, (down, across), (0, 1)) + np.roll(depth, (-down, -across), (0, 1))
            shadow += np.clip((around / 2 - depth) / (2 * reach), 0, 1)
    soft = Image.fromarray((shadow * 21).astype(np.uint8)).filter(ImageFilter.GaussianBlur(4))
    return (np.asarray(soft, np.float32) * solid * (0.42 / 255)).astype(np.float32)
