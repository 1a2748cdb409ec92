"""Virtual USB devices. Each is a gadget on a dummy host controller, so Linux's own USB and HID drivers read it."""

import os
import subprocess
import time
from pathlib import Path

from ratscrew.clock import SECOND

_BUTTONS = "0509 1901 29{0:02x} 1500 2501 7501 95{0:02x} 8102"
_STICK = "0501 0930 0931 1500 26ff00 7508 9502 8102"
_HAT = "0501 0939 1500 2507 7508 9501 8142"
# 16 buttons, a stick and a hat.
ENCODER = f"05010904a101 {_BUTTONS.format(16)} {_STICK} {_HAT} c0", bytes([0, 0, 128, 128, 8])
# 24 buttons, in the inner collection where hid-sony looks for them. It takes a report of seven bytes for its lamps.
BUZZ = f"05010904a101 a102 {_BUTTONS.format(24)} c0 0600ff 0902 26ff00 7508 9507 9102 c0", bytes(3)
# Eight modifiers and two other keys.
KEYBOARD = "05010906a101 0507 19e0 29e7 1500 2501 7501 9508 8102 1900 2973 2573 7508 9502 8100 c0", bytes(3)


def load_drivers():
    for module in sorted(Path("/dev/shm/usb").iterdir()):
        name = module.stem.partition("-")[2].replace("-", "_")
        if not Path("/sys/module", name, "initstate").exists():
            subprocess.run(["/bin/busybox", "insmod", module, *(["num=4"] if name == "dummy_hcd" else [])], check=True)


class Gadget:
    """At high speed it declares a report every millisecond, and at full speed every ten."""

    def __init__(self, number, kind, vendor=0x1209, product=1, speed="high-speed"):
        descriptor, self.at_rest = kind
        self._folder = folder = Path(f"/sys/kernel/config/usb_gadget/{number}")
        function = folder / "functions/hid.0"
        for each in (folder, function, folder / "configs/c.1"):
            each.mkdir()
        (folder / "idVendor").write_text(str(vendor))
        (folder / "idProduct").write_text(str(product))
        (folder / "max_speed").write_text(speed)
        (function / "report_length").write_text("8")
        (function / "report_desc").write_bytes(bytes.fromhex(descriptor))
        (folder / "configs/c.1/hid.0").symlink_to(function)
        before = set(Path("/dev/input").glob("event*"))
        (folder / "UDC").write_text(f"dummy_udc.{number}")
        give_up_s = time.monotonic() + 5
        while not (made := set(Path("/dev/input").glob("event*")) - before):
            assert time.monotonic() < give_up_s, "no driver made an input device of it"
            time.sleep(0.05)
        self.node = min(made)
        self._file = os.open(f"/dev/hidg{number}", os.O_RDWR | os.O_NONBLOCK)

    def send(self, report):
        os.write(self._file, report)

    def last_received(self):
        report = None
        try:
            while True:
                report = os.read(self._file, 64)
        except BlockingIOError:
            return report

    def unplug(self):
        (self._folder / "UDC").write_text("\n")


class Fingers:
    """Sends reports on time from a real-time process of its own, whatever the program under test is doing."""

    def __init__(self, gadgets):
        self._gadgets = gadgets
        (orders, self._orders), (answers, done) = os.pipe(), os.pipe()
        if os.fork() == 0:
            os.close(self._orders)
            os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(60))
            with os.fdopen(orders) as lines:
                for at_ns, number, report in map(str.split, lines):
                    time.sleep(max(0, int(at_ns) - time.monotonic_ns()) / SECOND)
                    sent_ns = time.monotonic_ns()
                    gadgets[int(number)].send(bytes.fromhex(report))
                    os.write(done, b"%d\n" % sent_ns)
            os._exit(0)
        os.close(done)
        self._done = os.fdopen(answers)

    def plan(self, moves):
        """Each move is a time, a gadget and a report. They are in order of time."""
        lines = (f"{at_ns} {self._gadgets.index(gadget)} {report.hex()}\n" for at_ns, gadget, report in moves)
        os.write(self._orders, "".join(lines).encode())
        self._planned = len(moves)

    def sent_ns(self):
        """When each move of the last plan was really made."""
        return [int(self._done.readline()) for _ in range(self._planned)]
