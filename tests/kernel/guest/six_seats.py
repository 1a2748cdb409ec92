"""All six seats slap at once, each with its own bounce, while Python is busy."""

from random import Random

from ratscrew.clock import MS, US
from ratscrew.inputs.signals import PIN_TIMING
from tests.kernel.guest.bench import Bench, spinning_thread
from tests.kernel.guest.hand import slap

CLOSEST_NS = 120 * US


def observe():
    bench, rng = Bench(), Random(6)
    race(bench, rng, CLOSEST_NS)  # a warm-up, for what is loaded on first use
    with spinning_thread():
        seen = {"spinning": [race(bench, rng, margin_ns, lead_ns=30 * MS) for margin_ns in margins(rng, 30)]}
    seen["drawing"] = [race(bench, rng, margin_ns, busy=True) for margin_ns in margins(rng, 270)]
    bench.input_group.close()
    return seen


def margins(rng, count):
    """From 0.12 to 2 ms, and one in ten is the closest."""
    return [round(CLOSEST_NS * 16 ** rng.random()) if n % 10 else CLOSEST_NS for n in range(count)]


def race(bench, rng, margin_ns, lead_ns=0, busy=False):
    """Each seat follows the one before by the same margin.

    A timer's tick can hold the hand up as it closes the first button, so that it makes a true dead heat. That is not
    the race that was asked for, so it tries again. Only the hand's own times decide this, and never the verdict.
    """
    for _ in range(3):
        result = try_race(bench, rng, margin_ns, lead_ns, busy)
        if result["least_margin_ns"] > PIN_TIMING.resolution_ns:
            return result
    raise AssertionError(f"The hand cannot make a race this close: {result}")


def try_race(bench, rng, margin_ns, lead_ns, busy):
    bench.between_polls = lambda: None
    bench.run_until(bench.clock.now_ns() + 30 * MS)  # the buttons come to rest
    if busy:
        bench.between_polls = lambda: bench.work(rng.randint(0, 8 * MS))
    seats = rng.sample(range(1, 7), 6)
    moves = [move for place, seat in enumerate(seats) for move in slap(bench.gpio(seat), place * margin_ns, rng)]
    at_ns = bench.deal() + lead_ns
    bench.play([move._replace(at_ns=move.at_ns + at_ns) for move in moves])
    return bench.result(*seats)
