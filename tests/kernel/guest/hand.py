"""The other side of the simulated header: pressing its buttons and reading its lamps."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from ratscrew.clock import MS, US
from ratscrew.devices.bounce_model import SHORT_TOUCH_NS, SILENCE_AFTER_SHORT_TOUCH_NS, jolt_edges

CHIP = Path("/sys/bus/gpio/devices/gpiochip1")


class Move(NamedTuple):
    at_ns: int
    verb: str  # close, open, freeze or thaw
    target: int  # a GPIO, or a process
    took_ns: int = 0  # known once it is done


class Hand:
    """Carries out moves from a real-time process of its own (rig/hand.c), and says when it really did."""

    def __init__(self):
        descriptor, name = tempfile.mkstemp(dir="/dev/shm")
        self._process = subprocess.Popen(["/dev/shm/hand"], stdin=subprocess.PIPE, stdout=descriptor, text=True)
        os.close(descriptor)
        self._log = Path(name).open()  # noqa: SIM115
        self.plan([Move(0, "thaw", os.getpid())])
        while not self.done():
            time.sleep(0.001)

    def plan(self, moves):
        self._process.stdin.write("".join(f"{move.at_ns} {move.verb} {move.target}\n" for move in sorted(moves)))
        self._process.stdin.flush()

    def done(self):
        """The moves made since the last call."""
        lines = map(str.split, self._log.readlines())
        return [Move(int(at_ns), verb, int(target), int(took_ns)) for at_ns, verb, target, took_ns in lines]

    def close(self):
        self._process.kill()
        self._process.wait()
        self._log.close()


def bounce(gpio, at_ns, closing, offsets_ns):
    """A first edge, and one more at each of these offsets."""
    verbs = ("close", "open") if closing else ("open", "close")
    return [Move(at_ns + offset_ns, verbs[n % 2], gpio) for n, offset_ns in enumerate([0, *offsets_ns])]


def slap(gpio, at_ns, rng, most_bounces=5, hold_ns=20 * MS):
    """A press that bounces for up to 6 ms at each end. One in three begins too quickly for the kernel to follow."""

    def offsets():
        span_ns = rng.randint(300 * US, 6 * MS)
        picked = sorted(rng.sample(range(30 * US, span_ns), 2 * rng.randint(1, most_bounces)))
        return [1, *picked[1:]] if rng.random() < 1 / 3 else picked

    return bounce(gpio, at_ns, True, _as_captured(offsets())) + bounce(gpio, at_ns + hold_ns, False, offsets())


def _as_captured(offsets_ns):
    """A closing contact comes back soon after a short first touch. The hand's own lateness can shorten a touch."""
    for n in range(0, len(offsets_ns), 2):
        if offsets_ns[n] <= SHORT_TOUCH_NS + 100 * US:
            offsets_ns[n + 1] = min(offsets_ns[n + 1], offsets_ns[n] + SILENCE_AFTER_SHORT_TOUCH_NS)
    return offsets_ns


def spike(gpio, at_ns):
    return [Move(at_ns, "close", gpio), Move(at_ns + 50 * US, "open", gpio)]


def jolt(gpio, at_ns, rng):
    return bounce(gpio, at_ns, True, jolt_edges(rng)[1:])


def freeze(at_ns, length_ns):
    return [Move(at_ns, "freeze", os.getpid()), Move(at_ns + length_ns, "thaw", os.getpid())]


def is_high(gpio):
    return (CHIP / f"sim_gpio{gpio}" / "value").read_text().strip() == "1"


def lit_lamps(pin_map):
    return [seat for seat, gpio in pin_map.lamps.items() if is_high(gpio)]


def set_pull(gpio, pull):
    (CHIP / f"sim_gpio{gpio}" / "pull").write_text(pull)
