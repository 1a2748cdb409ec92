"""A Sony Buzz set's four handsets: their lamps, and which of a wireless set's have gone to sleep."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ratscrew.clock import SECOND
from ratscrew.devices.pads import HANDSETS, handset_of

# A wireless handset switches itself off after about 20 minutes with no press, lit or not, and its dongle says nothing.
ASLEEP_NS = 19 * 60 * SECOND


class BuzzSet:
    """`lamps_folder` is where Linux's hid-sony driver keeps its lamps. Only an installed box may write to them."""

    def __init__(self, wireless: bool, lamps_folder: Path | None, now_ns: int) -> None:
        self._wireless = wireless
        self._pressed_ns = [now_ns] * HANDSETS
        self._lamps = sorted(lamps_folder.glob("*::buzz[1-4]/brightness")) if lamps_folder else []
        self._lit = [False] * HANDSETS

    def pressed(self, control: str, now_ns: int) -> None:
        if (handset := handset_of(control)) is not None:
            self._pressed_ns[handset] = now_ns

    def asleep(self, now_ns: int) -> list[int]:
        """The handsets that have probably switched themselves off."""
        return [n for n, at_ns in enumerate(self._pressed_ns) if self._wireless and now_ns - at_ns >= ASLEEP_NS]

    def light(self, lit: Sequence[bool]) -> None:
        for n, lamp in enumerate(self._lamps):
            if lit[n] != self._lit[n]:
                self._lit[n] = lit[n]
                with suppress(OSError):  # it was unplugged, or this is a laptop
                    lamp.write_text("1" if lit[n] else "0")
