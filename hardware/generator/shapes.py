"""Flat shapes in plain arithmetic, so that a cut file is the same whichever library versions made it."""

import math
from dataclasses import dataclass

Point = tuple[float, float]
STEP_DEG = 7.5  # of a curve, where it has to be made of straight pieces


def turned(point: Point, angle_deg: float) -> Point:
    cos, sin = math.cos(math.radians(angle_deg)), math.sin(math.radians(angle_deg))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def moved(point: Point, by: Point) -> Point:
    return point[0] + by[0], point[1] + by[1]


def corners(width: float, height: float, at: Point = (0, 0), angle_deg: float = 0) -> list[Point]:
    """Of a rectangle, anticlockwise."""
    signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return [moved(turned((x * width / 2, y * height / 2), angle_deg), at) for x, y in signs]


@dataclass(frozen=True)
class Circle:
    at: Point
    diameter_mm: float
    use: str = ""

    def points(self) -> list[Point]:
        return [moved(turned((self.diameter_mm / 2, 0), n * STEP_DEG), self.at) for n in range(round(360 / STEP_DEG))]


@dataclass(frozen=True)
class Arc:
    """One rounded corner, drawn anticlockwise."""

    centre: Point
    radius_mm: float
    from_deg: float
    sweep_deg: float

    def point(self, share: float) -> Point:
        return moved(turned((self.radius_mm, 0), self.from_deg + share * self.sweep_deg), self.centre)


@dataclass(frozen=True)
class Outline:
    """A polygon, anticlockwise. Only a convex one may have its corners rounded."""

    corners: list[Point]
    radius_mm: float = 0
    use: str = ""

    def arcs(self) -> list[Arc]:
        arcs = []
        for index, (x, y) in enumerate(self.corners):
            before, after = self.corners[index - 1], self.corners[(index + 1) % len(self.corners)]
            arriving_deg = math.degrees(math.atan2(y - before[1], x - before[0]))
            sweep_deg = (math.degrees(math.atan2(after[1] - y, after[0] - x)) - arriving_deg) % 360
            back_mm = self.radius_mm * math.tan(math.radians(sweep_deg / 2))
            centre = moved(turned((-back_mm, self.radius_mm), arriving_deg), (x, y))
            arcs.append(Arc(centre, self.radius_mm, arriving_deg - 90, sweep_deg))
        return arcs

    def points(self) -> list[Point]:
        if not self.radius_mm:
            return self.corners
        return [arc.point(step / 6) for arc in self.arcs() for step in range(7)]


Shape = Circle | Outline


def slot(width: float, height: float, at: Point, use: str, angle_deg: float = 0) -> Outline:
    """A hole with round ends. A sliver of straight edge is left, as cutters dislike lines of no length."""
    return Outline(corners(width, height, at, angle_deg), min(width, height) / 2 - 0.1, use)


def bounds(points: list[Point]) -> tuple[float, float, float, float]:
    """Left, bottom, right, top."""
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return min(xs), min(ys), max(xs), max(ys)


def mm(value: float) -> str:
    """To a hundredth. The nudge keeps halves from rounding one way on one machine and the other on the next."""
    return f"{round(value + 1e-6, 2) + 0.0:g}"
