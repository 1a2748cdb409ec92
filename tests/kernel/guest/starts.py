"""The real command starting, or saying why it cannot; and the pins opened, closed and opened again."""

import os
import subprocess
import sys
import time
from pathlib import Path

from ratscrew.clock import MS, SECOND
from ratscrew.devices.pi import find_chip
from ratscrew.devices.pin_map import load_pin_map
from tests.kernel.guest.bench import Bench
from tests.kernel.guest.hand import Hand, Move, is_high, lit_lamps, set_pull

READ_ONLY = Path("/usr")
PIN_MAP = load_pin_map()


def observe():
    os.chdir(READ_ONLY)
    seen = {"chip": find_chip().number, "writable": os.access(".", os.W_OK)}
    return seen | play_beside_a_second_copy() | refusals() | reopening()


def command(*words, prefix=(), **environment):
    return subprocess.Popen(
        [*prefix, sys.executable, "-m", "ratscrew", *words],
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def ending(process):
    said = process.communicate()[0]
    return {"status": process.returncode, "said": said}


def play_beside_a_second_copy():
    first = command("play", "--size", "800x480")
    watch_lamps(first, until=bool)  # the attract screen's own game has begun
    seen = {"lit": join(first, {2, 4, 6})}
    assert first.poll() is None, ending(first)
    seen["folder"] = str(Path(f"/proc/{first.pid}/cwd").readlink())
    seen["second copy"] = ending(command("play", "--gpio"))
    seen["lit afterwards"] = join(first, {1})
    first.terminate()
    return seen | {"first copy": ending(first)}


def join(process, seats):
    hand = Hand()
    at_ns = time.monotonic_ns() + 10 * MS
    gpios = [PIN_MAP.seats[seat - 1].slap for seat in seats]
    hand.plan([Move(at_ns + ms * MS, verb, gpio) for gpio in gpios for ms, verb in ((0, "close"), (50, "open"))])
    time.sleep(0.2)
    hand.close()
    return watch_lamps(process, until=seats.issubset)


def watch_lamps(process, until):
    """The limit is the process's own running time: the clock races ahead while the guest waits for the host's disk."""
    while not until(lit_lamps(PIN_MAP)) and process.poll() is None and running_s(process) < 15:
        time.sleep(0.1)
    return lit_lamps(PIN_MAP)


def running_s(process):
    return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / SECOND


def refusals():
    chip = find_chip().path
    chip.chmod(0)
    # Root without the power to override permissions is refused as a user outside the gpio group is.
    seen = {"refused": ending(command("play", prefix=("setpriv", "--bounding-set=-dac_override")))}
    chip.chmod(0o600)

    old = Path("/dev/shm/old")
    old.mkdir()
    (old / "gpiod.py").touch()
    seen["old gpiod"] = ending(command("play", PYTHONPATH=f"{old}:{os.environ['PYTHONPATH']}"))
    return seen


def reopening():
    Bench().input_group.close()
    bench = Bench()
    gpio, seen = PIN_MAP.test_output, {"test output": []}
    for closed in (False, True, False):
        bench.pins.set_test_output(closed)
        set_pull(gpio, "pull-up")  # as the jumpered inputs do
        seen["test output"].append(is_high(gpio))
    at_ns = bench.deal() + 100 * MS
    bench.play([Move(at_ns, "close", bench.gpio(3)), Move(at_ns + 20 * MS, "open", bench.gpio(3))])
    seen["pressed after reopening"] = [press.button.seat for press in bench.presses]
    bench.input_group.close()
    return seen
