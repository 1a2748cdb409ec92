"""What the pins cost while nobody touches them."""

import time

from ratscrew.clock import MS, SECOND
from tests.kernel.guest.bench import Bench


def observe():
    bench = Bench()
    bench.run_until(bench.clock.now_ns() + 100 * MS)
    seen = {
        "pins": share_of_core(bench.clock, bench.pins.poll),
        "sleep": share_of_core(bench.clock, lambda: None),
    }
    bench.input_group.close()
    return seen


def share_of_core(clock, poll):
    """The whole process's CPU time, waking and sleeping included, when it polls every millisecond."""
    begun_ns, used_ns = clock.now_ns(), time.process_time_ns()
    while clock.now_ns() < begun_ns + 2 * SECOND:
        poll()
        clock.sleep(MS)
    return (time.process_time_ns() - used_ns) / (clock.now_ns() - begun_ns)
