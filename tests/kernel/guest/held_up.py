"""Races during which another driver's interrupt thread has the core, so that the buttons' threads may have to wait."""

import os
import shlex
import subprocess
from importlib.resources import files

from ratscrew.clock import MS, US
from tests.kernel.guest.bench import Bench, stay_in_memory
from tests.kernel.guest.hand import bounce

DRIVERS_PRIORITY = 50  # what the kernel gives every interrupt thread


def observe():
    bench = Bench()
    race(bench)  # a warm-up, for what is loaded on first use
    seen = {"as the kernel leaves them": [race(bench) for _ in range(5)]}
    unit = (files("ratscrew.setup") / "files" / "ratscrew-priority.service").read_text()
    [line] = [line for line in unit.splitlines() if line.startswith("ExecStart=") and "chrt" in line]
    subprocess.run(shlex.split(line.removeprefix("ExecStart=").lstrip("-+")), check=True)
    stay_in_memory()
    seen["as the service sets them"] = [race(bench) for _ in range(5)]
    bench.input_group.close()
    return seen


def race(bench):
    """Seat 1 leads by 0.3 ms, and bounces after seat 2 has closed. We play the other driver, for 1 ms of that."""
    bench.run_until(bench.clock.now_ns() + 50 * MS)
    at_ns = bench.deal()
    moves = bounce(bench.gpio(1), at_ns, True, (500 * US, 700 * US)) + bounce(bench.gpio(2), at_ns + 300 * US, True, ())
    moves += [move for seat in (1, 2) for move in bounce(bench.gpio(seat), at_ns + 20 * MS, False, ())]
    bench.hand.plan(moves)
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(DRIVERS_PRIORITY))
    bench.work(at_ns + MS - bench.clock.now_ns())
    os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
    bench.run_until(at_ns + 21 * MS)
    return bench.result(1, 2)
