"""Close races with bounce: on a quiet machine, with Python busy, and beside a button that chatters."""

import os
from random import Random

from ratscrew.clock import MS, US
from tests.kernel.guest.bench import Bench, spinning_thread
from tests.kernel.guest.hand import bounce, slap


def observe():
    bench, rng = Bench(), Random(1)
    run_races(bench, rng, 3)  # a warm-up, for what is loaded on first use
    seen = {"quiet": run_races(bench, rng, 30), "long_bounce": long_bounces(bench, rng)}
    seen["late_hand"] = run_races(bench, rng, 10, lead_ns=-8 * MS)  # its moves are overdue when it gets them
    with spinning_thread():
        seen["spinning"] = run_races(bench, rng, 40, lead_ns=30 * MS)  # even planning has to wait its turn
    bench.between_polls = lambda: bench.work(rng.randint(0, 8 * MS))
    seen["drawing"] = run_races(bench, rng, 260)
    bench.between_polls = lambda: None
    with bench.chattering(6):
        seen["chatter"] = run_races(bench, rng, 30, seats=range(1, 6))
    seen["real_time"] = os.sched_getscheduler(0) != os.SCHED_OTHER
    bench.input_group.close()
    return seen


def run_races(bench, rng, count, seats=range(1, 7), lead_ns=0):
    results, pair = [], ()
    bench.run_until(bench.clock.now_ns() + 50 * MS)
    for _ in range(count):
        pair = rng.sample([seat for seat in seats if seat not in pair], 2)  # the last two are still bouncing open
        margin_ns = round(200 * US * 25 ** rng.random())  # 0.2 to 5 ms, with as many below 1 ms as above
        moves = slap(bench.gpio(pair[0]), 0, rng) + slap(bench.gpio(pair[1]), margin_ns, rng)
        at_ns = bench.deal() + lead_ns
        bench.play([move._replace(at_ns=move.at_ns + at_ns) for move in moves])
        results.append(bench.result(*pair))
    return results


def long_bounces(bench, rng):
    """31 edges, while the loop draws."""
    results = []
    bench.between_polls = lambda: bench.work(8 * MS)
    for _ in range(10):
        bench.run_until(bench.clock.now_ns() + 50 * MS)
        at_ns, step_ns = bench.deal(), rng.randint(60 * US, 300 * US)
        offsets_ns = [n * step_ns for n in range(1, 31)]
        moves = bounce(bench.gpio(3), at_ns, True, offsets_ns) + bounce(bench.gpio(3), at_ns + 30 * MS, False, ())
        bench.play(moves + slap(bench.gpio(1), at_ns + MS, rng))
        results.append(bench.result(3, 1))
    bench.between_polls = lambda: None
    return results
