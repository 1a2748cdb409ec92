"""Counts the ARM instructions that drawing a frame takes: `python -m tests.arm.count_instructions [WxH ...]`.

It boots Debian's arm64 kernel in QEMU, whose clock is set to move one nanosecond for each instruction. The benchmark's
frame times are then counts of instructions. It needs .ci/prepare.d/arm, and the packages qemu-system-arm and cpio.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ARM = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "ratscrew" / "arm"
SIZES = ["1024x600", "1280x720", "1920x1080"]  # the hub's screen, and a TV on a Pi 3 and on a Pi 4


def kernel():
    """Fetched once, with the apt settings that .ci/prepare.d/arm made."""
    folder, config = ARM / "kernel", ("-c", ARM / "apt" / "config")
    if not any(folder.glob("boot/vmlinuz*")):
        folder.mkdir(exist_ok=True)
        depends = subprocess.check_output(["apt-cache", *config, "depends", "linux-image-cloud-arm64"], text=True)
        package = depends.partition("Depends: ")[2].split()[0]
        subprocess.run(["apt-get", *config, "-qq", "download", package], cwd=folder, check=True)
        subprocess.run(["dpkg", "-x", next(folder.glob("*.deb")), folder], check=True)
    return next(folder.glob("boot/vmlinuz*"))


def pack(scratch):
    """The guest's only disk: the ARM Python, the game and guest.py."""
    root = scratch / "root"
    shutil.copytree(ARM / "root", root, symlinks=True, ignore=shutil.ignore_patterns("doc", "docs", "examples"))
    site = root / "venv/lib/python3.11/site-packages"
    shutil.copytree(HERE.parents[1] / "firmware_py/ratscrew", site / "ratscrew")
    shutil.copytree(HERE.parents[1] / "display/ratscrew_display", site / "ratscrew_display")
    shutil.copy(HERE / "guest.py", root)
    subprocess.run("find . | cpio -o -H newc --quiet > ../initrd", shell=True, cwd=root, check=True)
    return scratch / "initrd"


def main(sizes):
    with tempfile.TemporaryDirectory() as scratch:
        python = "PYTHONPATH=/venv/lib/python3.11/site-packages rdinit=/usr/bin/python3.11"
        words = [
            *("qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a53", "-m", "2048", "-icount", "shift=0,sleep=off"),
            *("-nodefaults", "-display", "none", "-serial", "stdio", "-no-reboot"),
            *("-kernel", kernel(), "-initrd", pack(Path(scratch))),
            *("-append", f"console=ttyAMA0 quiet panic=-1 {python} -- /guest.py {' '.join(sizes)}"),
        ]
        subprocess.run(words, stdin=subprocess.DEVNULL, check=True)


if __name__ == "__main__":
    main(sys.argv[1:] or SIZES)
