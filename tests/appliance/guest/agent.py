"""Runs in the guest and does what the host asks on the second serial port: one JSON line in, one out."""

import json
import os
import subprocess
import time
import tty
from pathlib import Path

HEADER = Path("/sys/bus/gpio/devices/gpiochip1")


def shell(line):
    """Type a line as the user pi, with no terminal."""
    done = subprocess.run(["su", "-", "pi", "-c", line], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


def press(*gpios):
    """Close these buttons in order, 20 ms apart, and let them go."""
    for pull, wait_s in (("pull-down", 0.08), ("pull-up", 0)):
        for gpio in gpios:
            (HEADER / f"sim_gpio{gpio}" / "pull").write_text(pull)
            time.sleep(0.02)
        time.sleep(wait_s)


def hold(gpio, seconds):
    (HEADER / f"sim_gpio{gpio}" / "pull").write_text("pull-down")
    time.sleep(seconds)
    (HEADER / f"sim_gpio{gpio}" / "pull").write_text("pull-up")


def levels(*gpios):
    return [(HEADER / f"sim_gpio{gpio}" / "value").read_text().strip() == "1" for gpio in gpios]


os.nice(-12)  # ahead of the game, whose drawing would leave an upgrade little of an emulated processor
with Path("/dev/ttyS1").open("r+b", buffering=0) as port:
    tty.setraw(port)
    answer = "ready"
    while True:
        port.write(json.dumps(answer).encode() + b"\n")
        name, *arguments = json.loads(port.readline())
        answer = {"shell": shell, "press": press, "hold": hold, "levels": levels}[name](*arguments)
