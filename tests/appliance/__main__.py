"""Boots Debian under QEMU, makes it a box, and plays on it: `python -m tests.appliance FOLDER`."""

import argparse
import os
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests.appliance import new_box, supplies, upgrades
from tests.appliance.emulator import Emulator

# Each journey is a list of steps, and starts from a fresh card.
JOURNEYS = {"new": new_box.STEPS, **{f"from-{version}": steps for version, steps in upgrades.STEPS.items()}}

parser = argparse.ArgumentParser(prog="python -m tests.appliance", description=__doc__)
parser.add_argument("folder", type=Path, help="where the pictures and logs go")
parser.add_argument("--only", choices=JOURNEYS, help="run one journey")
options = parser.parse_args()
if os.geteuid() or not all(map(shutil.which, ("qemu-system-x86_64", "debootstrap", "dpkg-scanpackages", "mkfs.ext4"))):
    parser.error("run it as root, after .ci/prepare.d/kernel and `apt install debootstrap dpkg-dev e2fsprogs`")
out = options.folder.resolve()
out.mkdir(parents=True, exist_ok=True)

image = supplies.card_image()
with tempfile.TemporaryDirectory(prefix="ratscrew-appliance-") as scratch:
    share = Path(scratch, "share")
    supplies.fill_share(share)
    for journey in [options.only] if options.only else JOURNEYS:
        print(f"Journey: {journey}", flush=True)
        (out / journey).mkdir(exist_ok=True)
        pi = Emulator(image, share, Path(scratch, "card"), out / journey)
        try:
            for step in JOURNEYS[journey]:
                began = time.monotonic()
                step(pi)
                print(f"ok  {step.__name__.replace('_', ' ')} ({time.monotonic() - began:.0f} s)", flush=True)
        except AssertionError:
            with suppress(OSError, ValueError):  # the guest may be gone
                pi.screendump("failure")
                pi.shell("sudo journalctl -b -u 'ratscrew*' -n 100", status=None)
            raise
        finally:
            pi.cut_power()
print(f"The pictures are in {out}. Look at new/verdict.png.")
