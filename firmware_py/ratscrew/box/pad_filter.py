"""Keeps out gamepads that nobody is holding: a motion sensor, and the second copy of a pad that is shown twice."""

from collections import deque
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ratscrew.clock import MS, Clock
from ratscrew.devices.key_pins import WAKING_NS
from ratscrew.devices.pads import Pads
from ratscrew_display.events import PadButton, PadFound, PadGone, WindowEvent

COPY_NS = 15 * MS  # how far apart a pad and its copy may report one press
AXIS_COPY_NS = 60 * MS  # and one pull of a trigger, which each may count at a different depth


class _Change(NamedTuple):
    """A press or release, which happened between two pumps of the window."""

    event: PadButton
    after_ns: int
    by_ns: int

    @property
    def leeway_ns(self) -> int:
        return AXIS_COPY_NS if self.event.control.startswith("axis") else COPY_NS


@dataclass
class _Pad:
    found_ns: int
    has_buttons: bool  # until that is known, its axes may be a motion sensor's
    trusted: bool = False  # it has been pressed on its own
    has_copied: bool = False
    recent: deque[_Change] = field(default_factory=lambda: deque(maxlen=32))
    held_back: set[str] = field(default_factory=set)  # controls that are down, which the game has not been told


class PadFilter:
    """Some drivers show one pad as two devices, which then go down and up together.

    So once one pad is trusted, another's presses wait for a moment, and count only if no trusted pad did the same. One
    press or release of its own makes it trusted, and nothing of it waits again. Two people who press together
    therefore both get in, as soon as they let go at different times or press again.
    """

    def __init__(self, clock: Clock, pads: Pads) -> None:
        self._clock, self._plugged = clock, pads
        self._pads: dict[int, _Pad] = {}
        self._waiting: list[_Change] = []
        self._pumped_ns = clock.now_ns()

    def sift(self, events: list[WindowEvent]) -> list[WindowEvent]:
        """What the game should hear of one pump of the window. Call it for every pump."""
        last_ns, now_ns = self._pumped_ns, self._clock.now_ns()
        self._pumped_ns = now_ns
        passed: list[WindowEvent] = []
        for event in events:
            match event:
                case PadFound():
                    self._pads[event.pad] = _Pad(now_ns, event.known or self._plugged.was_learnt(event.model))
                case PadGone():
                    self._pads.pop(event.pad, None)
                    self._waiting = [change for change in self._waiting if change.event.pad != event.pad]
                case PadButton() if not self._passes_at_once(_Change(event, last_ns, now_ns)):
                    continue
            passed.append(event)
        while self._waiting and now_ns > self._waiting[0].by_ns + self._waiting[0].leeway_ns:
            passed += self._judge(self._waiting.pop(0))
        return passed

    def _passes_at_once(self, change: _Change) -> bool:
        event, pad = change.event, self._pads[change.event.pad]
        if change.by_ns - pad.found_ns < WAKING_NS:
            return True  # it only tells how the pad lies, which presses nothing and proves nothing
        pad.has_buttons |= event.down and not event.control.startswith("axis")
        if not pad.has_buttons:
            return not event.down
        pad.recent.append(change)
        plugged = self._plugged.plugged.get(event.pad)
        first_of_all = event.down and not (pad.trusted or pad.has_copied or self._trusted_pads())
        pad.trusted |= first_of_all or bool(plugged and plugged.learnt)
        in_line = any(each.event.pad == event.pad for each in self._waiting)
        if pad.trusted and not in_line:
            return True
        self._waiting.append(change)
        return False

    def _trusted_pads(self) -> list[_Pad]:
        learnt = {number for number, plugged in self._plugged.plugged.items() if plugged.learnt}
        return [pad for number, pad in self._pads.items() if pad.trusted or number in learnt]

    def _judge(self, change: _Change) -> list[PadButton]:
        event, pad = change.event, self._pads[change.event.pad]
        untold = not event.down and event.control in pad.held_back
        pad.held_back.discard(event.control)
        if not (event.down or untold):
            return [event]
        if not pad.trusted:
            copies = any(_together(change, other) for trusted in self._trusted_pads() for other in trusted.recent)
            pad.has_copied |= copies
            # A copy may have a few controls that the pad itself does not show. Only the game's own prove anything.
            pad.trusted = not copies and (
                not pad.has_copied or self._plugged.plays(event.pad, event.control, event.named)
            )
        if pad.trusted:
            return [replace(event, down=True), event] if untold else [event]
        if event.down:
            pad.held_back.add(event.control)
        return []


def _together(change: _Change, other: _Change) -> bool:
    apart_ns = max(change.after_ns - other.by_ns, other.after_ns - change.by_ns)
    return change.event.down == other.event.down and apart_ns <= max(change.leeway_ns, other.leeway_ns)
