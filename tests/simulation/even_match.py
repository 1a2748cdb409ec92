"""The experiments behind "Even matches" in docs/measurements.md: `python -m tests.simulation.even_match`."""

from dataclasses import replace

from tests.simulation.figures import CHILD, cpu, honest
from tests.simulation.league import fair_shares


def child(mean_ms, misses):
    """`CHILD`, quicker or slower all through."""
    scale = mean_ms / (CHILD.usual_ms + CHILD.tail_ms)
    times = {key: scale * getattr(CHILD, key) for key in ("usual_ms", "spread_ms", "tail_ms")}
    return honest(replace(CHILD, misses=misses, **times))


# The slowest comes first. Adults take the other seats.
CHILDREN = {
    "700 ms": [child(700, 0)],
    "1,050 ms, misses a third": [child(1050, 1 / 3)],
    "1,900 ms, misses half": [child(1900, 1 / 2)],
    "two children": [child(1400, 1 / 3), child(900, 0)],
    "three children": [cpu("gentle"), child(1400, 1 / 3), child(1050, 1 / 3)],
}
SIZES = {"kids": range(2, 7), "snap": range(2, 5)}


def slowest_shares(rules, children):
    """In a first match, with `auto` on everyone as the Kids menu has it."""
    sizes = [seats for seats in SIZES[rules] if seats >= len(children)]
    return fair_shares(rules, children, sizes, even=True, games_a_seat=60)


if __name__ == "__main__":
    for name in SIZES:
        for label, table in CHILDREN.items():
            print(f"{name}, {label}: {slowest_shares(name, table)}", flush=True)
