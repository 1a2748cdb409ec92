"""Seeded races as a switch would make them, and what the usual ways of reading buttons would make of each."""

from bisect import bisect_right
from collections.abc import Callable, Set
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from random import Random

from ratscrew.clock import MS, SECOND, ms_to_ns
from ratscrew.devices.bounce_model import closing_edges, jolt_edges, scattered_edges, spike_edges

NARROWEST_MS, WIDEST_MS = 0.15, 20.0
FIRST_NS = 150 * MS  # from the card to the winning slap; no method cares how long people take
FAR_MS, NEAR_MS = (13.2, 140.0), (0.3, 13.0)  # from a spike's start to the press on its line
JOLT_MS = (0.5, 10.0)  # from the winning slap to the jolt that it sends through the table
FRAME_NS = SECOND // 60
SETTLE_NS = 10 * MS


class Noise(StrEnum):
    """What disturbs a race."""

    NONE = "none"
    FAR_SPIKE = "far_spikes"
    NEAR_SPIKE = "near_spikes"
    JOLT = "jolts"


NOISE_SHARES = {Noise.NONE: 0.7, Noise.FAR_SPIKE: 0.1, Noise.NEAR_SPIKE: 0.1, Noise.JOLT: 0.1}


@dataclass(frozen=True)
class ModelRace:
    winner: int
    gap_ns: int  # to the runner-up
    lines: dict[int, list[int]]  # for each seat, the times of its edges: closing, opening, closing...
    slappers: Set[int]
    noise: Noise = Noise.NONE


def _bounce_span_ns(rng: Random, longest_ms: float) -> int:
    """Mostly a few milliseconds, as Ganssle measured; one time in twenty, up to the most that we allow."""
    return ms_to_ns(rng.uniform(0, longest_ms) if rng.random() < 0.05 else min(6.2, rng.expovariate(1 / 1.6)))


def _slap(rng: Random, at_ns: int) -> list[int]:
    lifted_ns = at_ns + rng.randint(30 * MS, 90 * MS)
    closing = closing_edges(rng, _bounce_span_ns(rng, 12), rng.randrange(4))
    opening = scattered_edges(rng, _bounce_span_ns(rng, 30), rng.randrange(4))
    return [at_ns + after_ns for after_ns in closing] + [lifted_ns + after_ns for after_ns in opening]


def draw_race(rng: Random) -> ModelRace:
    [noise] = rng.choices(list(NOISE_SHARES), list(NOISE_SHARES.values()))
    seats = rng.sample(range(1, (count := rng.randint(2, 5 if noise is Noise.JOLT else 6)) + 1), count)
    gap_ns = round(NARROWEST_MS * (WIDEST_MS / NARROWEST_MS) ** rng.random() * MS)
    times_ns = [0, gap_ns, *(rng.randint(gap_ns, round(WIDEST_MS * MS)) for _ in seats[2:])]
    lines = {seat: _slap(rng, FIRST_NS + at_ns) for seat, at_ns in zip(seats, times_ns, strict=True)}
    if noise is Noise.JOLT:
        _add_jolt(rng, lines)
    elif noise is not Noise.NONE:
        line = lines[rng.choice(seats)]
        at_ns = line[0] - ms_to_ns(rng.uniform(*(NEAR_MS if noise is Noise.NEAR_SPIKE else FAR_MS)))
        line[:0] = [at_ns + after_ns for after_ns in spike_edges(rng)]
    return ModelRace(seats[0], gap_ns, lines, set(seats), noise)


def _add_jolt(rng: Random, lines: dict[int, list[int]]) -> None:
    """Close the switch of a seat that does not slap, or has not slapped yet. There is always one of the first kind."""
    at_ns = FIRST_NS + ms_to_ns(rng.uniform(*JOLT_MS))
    jolt = [at_ns + after_ns for after_ns in jolt_edges(rng)]
    seat = rng.choice([seat for seat in range(1, 7) if seat not in lines or jolt[-1] < lines[seat][0]])
    lines[seat] = jolt + lines.get(seat, [])


def polled_once_a_frame(race: ModelRace, rng: Random) -> int:
    """Levels are read at 60 Hz. Seats found closed in the same frame draw lots."""
    at_ns = rng.randrange(FRAME_NS)
    while not (closed := [seat for seat, edges in race.lines.items() if bisect_right(edges, at_ns) % 2]):
        at_ns += FRAME_NS
    return rng.choice(closed)


def settled_edge(race: ModelRace, rng: Random) -> int:
    """A press is reported once its line has stayed closed for 10 ms, as with gpiozero's bounce_time."""

    def reported_ns(seat: int) -> int:
        closures = list(pairwise(race.lines[seat]))[::2]
        return next(closed_ns for closed_ns, opened_ns in closures if opened_ns - closed_ns >= SETTLE_NS)

    return min(race.slappers, key=reported_ns)


def first_callback(race: ModelRace, rng: Random) -> int:
    """The first closing edge wins. Callbacks come in the order of their stamps, however late."""
    return min(race.lines, key=lambda seat: race.lines[seat][0])


USUAL_METHODS: dict[str, Callable[[ModelRace, Random], int]] = {
    "once_a_frame": polled_once_a_frame,
    "settled_edge": settled_edge,
    "first_callback": first_callback,
}
