"""Races during which another driver's interrupt thread has the core, so that the buttons' threads may have to wait."""

import os
import shlex
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path

from ratscrew.clock import MS, US
from tests.kernel.guest.bench import Bench, stay_in_memory
from tests.kernel.guest.hand import bounce

DRIVERS_PRIORITY = 50  # what the kernel gives every interrupt thread
ASKED = Path("/dev/shm/asked")


def observe():
    bench = Bench()
    race(bench)  # a warm-up, for what is loaded on first use
    seen = {"as the kernel leaves them": [race(bench) for _ in range(5)]}
    unit = (files("ratscrew.setup") / "files" / "ratscrew-priority.service").read_text()
    [line] = [line for line in unit.splitlines() if line.startswith("ExecStart=") and "chrt" in line]
    command = line.removeprefix("ExecStart=").lstrip("-+")
    subprocess.run(shlex.split(command), check=True)
    stay_in_memory()
    seen["as the service sets them"] = [race(bench) for _ in range(5)]
    seen["opened afresh, outside the service"] = races_after_setting_up_buttons(bench, command)
    stand_in_for_systemd()
    seen["after setting up buttons"] = races_after_setting_up_buttons(bench, command)
    bench.input_group.close()
    return seen


def races_after_setting_up_buttons(bench, command):
    bench.pins.listen()
    bench.pins.rewire(bench.pin_map)
    bench.input_group.restart()
    if ASKED.exists() and "restart ratscrew-priority.service" in ASKED.read_text():
        subprocess.run(shlex.split(command), check=True)  # as systemd would
    stay_in_memory()
    return [race(bench) for _ in range(5)]


def stand_in_for_systemd():
    """The rig has no systemd. This `systemctl` notes what it is asked, and never waits for the host's disk."""
    shutil.copy("/bin/busybox", "/dev/shm")
    systemctl = Path("/dev/shm/systemctl")
    systemctl.write_text(f'#!/dev/shm/busybox sh\necho "$*" > {ASKED}\n')
    systemctl.chmod(0o755)
    os.environ |= {"PATH": f"{systemctl.parent}:{os.environ['PATH']}", "RATSCREW_SERVICE": "1"}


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
