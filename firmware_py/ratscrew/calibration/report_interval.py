"""How often a USB device reports. The gaps between its edges are multiples of that."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from ratscrew.calibration.result import DeviceInterval
from ratscrew.clock import MS, SECOND
from ratscrew.devices.key_map import UsbButton
from ratscrew.devices.pads import FINEST_MEASURED_NS
from ratscrew.inputs.signals import Button

FINEST_MS = FINEST_MEASURED_NS / MS  # the window is read once a millisecond, which hides any quicker beat
FEWEST_GAPS = 10
_CANDIDATES_MS = sorted({*map(float, range(3, 33)), *(1.25 * n for n in range(6, 25))})  # USB, Bluetooth


def report_interval_ms(gaps_ms: Sequence[float]) -> float | None:
    """The longest beat that the gaps keep to, better than chance would. None if there are too few to tell."""
    if len(gaps_ms) < FEWEST_GAPS:
        return None
    enough = max(0.5, 3.2 / math.sqrt(2 * len(gaps_ms)))  # by chance the mean has a variance of 1 / 2n
    fits = {ms: fmean(math.cos(math.tau * gap / ms) for gap in gaps_ms) for ms in _CANDIDATES_MS}
    kept = [ms for ms, fit in fits.items() if fit > enough]
    return max((ms for ms in kept if ms > 0.75 * max(kept)), key=fits.__getitem__, default=FINEST_MS)


def measure_devices(
    buttons: Mapping[Button, UsbButton], stamps_ns: Mapping[Button, Iterable[int]]
) -> list[DeviceInterval]:
    """Gaps are taken within one button, since two devices of one model need not keep in step."""
    found = []
    for model, name in {usb.model: usb.name for usb in buttons.values()}.items():
        pairs = [pair for b, usb in buttons.items() if usb.model == model for pair in pairwise(stamps_ns.get(b, ()))]
        if interval_ms := report_interval_ms([(b - a) / MS for a, b in pairs if 5 * MS < b - a < 3 * SECOND]):
            found.append(DeviceInterval(model, name, interval_ms))
    return found
