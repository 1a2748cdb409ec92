"""The little statistics that calibration needs, without SciPy."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from statistics import NormalDist

# For normal scatter, this share of the distances between two samples is below _NEAR_SDS standard deviations.
_NEAR_SHARE = 0.25  # a bare majority of good values still makes a quarter of the distances
_NEAR_SDS = math.sqrt(2) * NormalDist().inv_cdf(0.5 + _NEAR_SHARE / 2)


def robust_sd(groups: Sequence[Sequence[float]]) -> float:
    """The scatter within groups, from the distances between their members, so that wild values hardly count."""
    distances = sorted(abs(a - b) for group in groups for a, b in combinations(group, 2))
    return distances[int(_NEAR_SHARE * len(distances))] / _NEAR_SDS


def densest(values: Sequence[float]) -> list[float]:
    """The majority of the values that lie closest together."""
    ordered, count = sorted(values), len(values) // 2 + 1
    start = min(range(len(ordered) - count + 1), key=lambda i: ordered[i + count - 1] - ordered[i])
    return ordered[start : start + count]


@lru_cache(maxsize=4096)
def student_t(risk: float, freedom: int) -> float:
    """How many standard errors an estimate strays, either way, with probability `risk`."""
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _within(angle, freedom) < 1 - risk else (low, angle)
    return math.sqrt(freedom) * math.tan(high)


def _within(angle: float, freedom: int) -> float:
    """P(|t| < sqrt(freedom) * tan(angle)), which is a finite series for whole degrees of freedom."""
    odd, cos = freedom % 2, math.cos(angle)
    term, total = (cos if odd else 1.0), 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cos * cos * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * total) * 2 / math.pi if odd else math.sin(angle) * total


def round_up(value: float, digits: int) -> float:
    """For bounds, which rounding must not make look better."""
    scale = 10.0**digits
    return math.ceil(round(value * scale, 6)) / scale
