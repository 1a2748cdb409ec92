"""Plugs in a pretend Buzz set for as long as it runs, so that the kernel's own driver makes its lamps."""

import struct
import time
from pathlib import Path

CREATE, USB, SONY, BUZZ = 11, 3, 0x054C, 0x0002
# A joystick with 24 buttons, in the inner collection where hid-sony looks for them, and a report for its lamps.
BUTTONS, LAMPS = "a102 0509 1901 2918 1500 2501 7501 9518 8102 c0", "0600ff 0902 26ff00 7508 9507 9102"
DESCRIPTOR = bytes.fromhex(f"05010904a101 {BUTTONS} {LAMPS} c0")

with Path("/dev/uhid").open("r+b", buffering=0) as uhid:
    device = (CREATE, b"Buzz", b"", b"", len(DESCRIPTOR), USB, SONY, BUZZ, 0, 0, DESCRIPTOR)
    uhid.write(struct.pack("<I128s64s64sHHIIII4096s", *device))
    time.sleep(3600)
