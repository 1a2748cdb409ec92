"""The only process in the machine that count_instructions.py boots. It prints a table, and switches off."""

import ctypes
import os
import sys
from pathlib import Path
from statistics import median

SECONDS = 60  # of six-seat play in each layout
POWER_OFF = 0x4321FEDC

libc = ctypes.CDLL(None)
for kind, folder in (("devtmpfs", "/dev"), ("proc", "/proc")):
    Path(folder).mkdir(exist_ok=True)
    libc.mount(kind.encode(), folder.encode(), kind.encode(), 0, None)
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="none", RATSCREW_HOME="/data")
# No other thread or process may run in the middle of a frame, or its instructions would be counted too.
os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(1))
Path("/proc/sys/kernel/sched_rt_runtime_us").write_text("-1")

from ratscrew.bench.probe import frame_times_ms, p99  # noqa: E402
from ratscrew.box.app import ScreenChoice  # noqa: E402

print("Millions of instructions for a changed frame")
print(f"{'size':10}{'layout':8}{'frames':>7}{'median':>8}{'p99':>8}{'worst':>8}")
for size in sys.argv[1:]:
    width, height = map(int, size.split("x"))
    for layout, counts in frame_times_ms(SECONDS, ScreenChoice(size=(width, height), unseen_ok=True)).items():
        print(
            f"{size:10}{layout:8}{len(counts):7}{median(counts):8.1f}{p99(counts):8.1f}{max(counts):8.1f}", flush=True
        )
libc.reboot(POWER_OFF)
