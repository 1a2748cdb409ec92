"""The edges that a modelled switch makes, for the benchmark and for simulated buttons.

In 115 captured closings of two switches (github.com/adamfk/bouncy-button), the longest silence after a short first
touch was 0.54 ms. We allow any other silence up to 6.2 ms, the longest ordinary bounce that Jack Ganssle measured.
Spikes and jolts are our guesses.
"""

from random import Random

from ratscrew.clock import US

SHORT_TOUCH_NS, SILENCE_AFTER_SHORT_TOUCH_NS = 200 * US, 540 * US
LONGEST_SILENCE_NS = 6200 * US


def scattered_edges(rng: Random, span_ns: int, rebounds: int) -> list[int]:
    """The times of a first edge, at 0, and of two more for each rebound, anywhere in the span."""
    return [0, *sorted(1 + round(rng.random() * span_ns) for _ in range(2 * rebounds))]


def closing_edges(rng: Random, span_ns: int, rebounds: int) -> list[int]:
    """The same for a contact that is closing. It is being pushed shut, so it never stays open for long."""
    edges = scattered_edges(rng, span_ns, rebounds)
    for closes in range(2, len(edges), 2):
        opened_ns = edges[closes - 1]
        longest_ns = SILENCE_AFTER_SHORT_TOUCH_NS if opened_ns <= SHORT_TOUCH_NS else LONGEST_SILENCE_NS
        edges[closes] = min(edges[closes], opened_ns + longest_ns)
    return edges


def spike_edges(rng: Random) -> list[int]:
    """Electrical noise closes a line once, for 10 to 200 µs."""
    return [0, rng.randint(10 * US, 200 * US)]


def jolt_edges(rng: Random) -> list[int]:
    """A knock on the table closes a switch for 0.2 to 1 ms, and one time in three again, for half as long."""
    closed_ns = rng.randint(200 * US, 1000 * US)
    again_ns = closed_ns + rng.randint(300 * US, 2000 * US)
    return [0, closed_ns, again_ns, again_ns + closed_ns // 2] if rng.random() < 1 / 3 else [0, closed_ns]
