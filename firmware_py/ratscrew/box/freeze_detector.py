"""Noticing that the window or the machine stood still while people were playing on keys or gamepads."""

from ratscrew.clock import MS
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import KEY_TIMING, USB_TIMING, Gap
from ratscrew.match.people import People

STALL_NS = 200 * MS  # about a reaction time: a longer wait between two turns could hide who was first


class FreezeDetector:
    """Pins and the timing board stamp their own presses through a stall. For keys and gamepads it is a gap.

    That holds even where the kernel times them, since it keeps only a few dozen of a device's events.
    """

    def __init__(self, people: People, keys_only: bool) -> None:
        self._people, self._keys_only = people, keys_only
        self._last: Intake | None = None
        self._on_keys: set[int] = set()  # the seats whose last press was a key's

    def check(self, intake: Intake) -> None:
        """Adds any stall since the last intake to this one's gaps."""
        last, self._last = self._last, intake
        for press in intake.presses:
            on_keys = press.timing.name in (KEY_TIMING.name, USB_TIMING.name)
            (self._on_keys.add if on_keys else self._on_keys.discard)(press.button.seat)
        if last and intake.now_ns - last.now_ns > STALL_NS and self._untimed_players():
            intake.gaps.append(Gap(last.horizon_ns, intake.now_ns))

    def _untimed_players(self) -> bool:
        return any(self._keys_only or seat in self._on_keys | self._people.pad_seats for seat in self._people)
