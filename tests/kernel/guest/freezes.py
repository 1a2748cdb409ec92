"""Races during which the whole process is stopped."""

from random import Random

from ratscrew.clock import MS, US
from ratscrew.referee.facts import Shown
from tests.kernel.guest.bench import Bench
from tests.kernel.guest.hand import bounce, freeze, slap

# When the freeze begins, from the first slap: before it, between the two, and at each step of their delivery.
BEGINNINGS_US = (-3000, -100, 100, 400, 700, 1100, 1600, 2200, 3000, 4000, 5000, 6500)


def observe():
    bench, rng = Bench(), Random(2)
    frozen_race(bench, rng, 0, MS)  # a warm-up, for what is loaded on first use
    seen = {
        f"{length_ms} ms": [frozen_race(bench, rng, us * US, length_ms * MS) for us in BEGINNINGS_US]
        for length_ms in (200, 3000)
    }
    seen["long_bounce"] = [
        long_bounce(bench, rng, length_ms * MS, bounces) for length_ms in (10, 200, 3000) for bounces in (15, 31)
    ]
    seen["overflow"] = [overflow(bench, rng, length_ms * MS) for length_ms in (100, 200, 3000)]
    with bench.chattering(6):
        seen["chatter"] = [frozen_race(bench, rng, us * US, 200 * MS, range(1, 6)) for us in BEGINNINGS_US[::2]]
    seen["overflowing chatter"] = []
    for from_us in (-3000, 400):
        with bench.chattering(6):
            seen["overflowing chatter"].append(frozen_race(bench, rng, from_us * US, 1500 * MS, range(1, 6)))
    bench.input_group.close()
    return seen


def frozen_race(bench, rng, from_ns, length_ns, seats=range(1, 7)):
    bench.run_until(bench.clock.now_ns() + 50 * MS + rng.randrange(MS))
    first, second = rng.sample(seats, 2)
    at_ns = bench.deal() + 5 * MS
    moves = slap(bench.gpio(first), at_ns, rng)
    moves += slap(bench.gpio(second), at_ns + rng.randint(200 * US, 2 * MS), rng)
    bench.play(moves + freeze(at_ns + from_ns, length_ns))
    return bench.result(first, second)


def long_bounce(bench, rng, length_ns, bounces):
    """Seat 4 is first, and bounces open and shut this many times while the process is stopped."""
    bench.run_until(bench.clock.now_ns() + 100 * MS)
    at_ns = bench.deal() + 50 * MS  # planning so many moves takes a while
    offsets_ns = [n * 75 * US for n in range(1, 2 * bounces + 1)]
    moves = bounce(bench.gpio(4), at_ns, True, offsets_ns) + slap(bench.gpio(2), at_ns + 500 * US, rng)
    moves += bounce(bench.gpio(4), at_ns + offsets_ns[-1] + 25 * MS, False, ())
    bench.play(moves + freeze(at_ns - MS, length_ns))
    return bench.result(4, 2)


def overflow(bench, rng, length_ns):
    """Seat 4 bounces so much that the kernel keeps only those of its edges that follow seat 2's."""
    spoiled = long_bounce(bench, rng, length_ns, 600)
    for _ in range(50):
        bench.run_until(bench.clock.now_ns() + 100 * MS)
        if any(isinstance(fact, Shown) and fact.again for fact in bench.facts):
            break
    bench.facts.clear()
    bench.presses.clear()
    at_ns = bench.clock.now_ns() + 5 * MS
    bench.play(slap(bench.gpio(4), at_ns, rng) + slap(bench.gpio(2), at_ns + 500 * US, rng))
    return {"spoiled": spoiled, "again": bench.result(4, 2)}
