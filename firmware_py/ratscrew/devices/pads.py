"""Which button a pad's control works: as it was learnt, else by the pad's own names, else by its number."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from ratscrew.clock import MS
from ratscrew.devices.key_map import LearntPad
from ratscrew.inputs.signals import START, Button, Role
from ratscrew.match.people import People

USUAL_INTERVAL_NS = 8 * MS  # how often a device is taken to report until it is measured: 125 times a second
FINEST_MEASURED_NS = 2 * MS  # calibration finds no quicker beat than this, so it stands for any quicker one
_NAMED_ROLES = {
    **dict.fromkeys(("a", "x", "lefttrigger", "righttrigger"), Role.SLAP),
    **dict.fromkeys(("b", "y", "leftshoulder", "rightshoulder"), Role.FLIP),
    "start": Role.START,
}
_ENCODER_START = 9  # the button marked START on common USB arcade encoders
# Sony's vendor number and the wired and wireless sets' product numbers, as they stand in SDL's GUID. The numbers, and
# the order of a handset's buttons, are as in Linux's hid-sony driver.
_WIRED_BUZZ, _WIRELESS_BUZZ = "4c0500000200", "4c0500000010"
HANDSETS = 4
_HANDSET = (Role.SLAP, Role.FLIP, Role.FLIP, Role.FLIP, Role.START)  # red, yellow, green, orange and blue


@dataclass
class PluggedPad:
    """One that is plugged in."""

    model: str
    name: str
    known: bool  # SDL has names for its buttons
    twin: int  # tells apart those of one model, and is the same again after a replug
    learnt: LearntPad | None = None
    interval_ns: int | None = None  # between its reports, if it declares that

    @property
    def is_buzz_set(self) -> bool:
        return self.model[8:20] in (_WIRED_BUZZ, _WIRELESS_BUZZ)

    @property
    def is_wireless_buzz_set(self) -> bool:
        return self.model[8:20] == _WIRELESS_BUZZ

    @property
    def handsets(self) -> list[str]:
        """Its parts that each take a seat, by ids that stay the same after a restart."""
        return [f"{self.model}/{self.twin}/{n}" for n in range(HANDSETS if self.is_buzz_set else 1)]


class Pads:
    """The pads that are plugged in, by the window's number for each."""

    def __init__(self, people: People, laptop: bool) -> None:
        self.plugged: dict[int, PluggedPad] = {}
        self._people, self._laptop = people, laptop
        self._learnt: Sequence[LearntPad] = ()

    def use(self, learnt: Sequence[LearntPad], twins: Sequence[int] = ()) -> None:
        """`twins` says which of its model each one is, if that is known."""
        self._learnt = learnt
        known = {(each.model, twin): each for each, twin in zip(learnt, twins, strict=False)}
        for pad in self.plugged.values():
            if (pad.model, pad.twin) in known:
                self._give(pad, known[pad.model, pad.twin])
            elif not any(pad.learnt is each for each in learnt):
                pad.learnt = None

    def found(self, number: int, model: str, name: str, known: bool) -> None:
        twins = {pad.twin for pad in self.plugged.values() if pad.model == model}
        self.plugged[number] = PluggedPad(model, name, known, next(n for n in count() if n not in twins))

    def gone(self, number: int) -> list[int]:
        """Returns the seats of the people who were using it."""
        if not (pad := self.plugged.pop(number, None)):
            return []
        seats = {button.seat for button in pad.learnt.controls} if pad.learnt else set()
        seats |= {self._people.pad_gone(handset) for handset in pad.handsets}
        return sorted(seats & set(self._people))

    def recognise(self) -> None:
        """Match learnt pads with those that are plugged in, wherever there is only one way to."""
        for pad in self.plugged.values():
            rivals = [other for other in self.plugged.values() if other.model == pad.model and not other.learnt]
            if not pad.learnt and len(rivals) == len(missing := self._missing(pad)) == 1:
                self._give(pad, missing[0])

    @property
    def asked(self) -> Button | None:
        """The button whose press would show which of two identical pads is which."""
        unsure = (self._missing(pad) for pad in self.plugged.values() if not pad.learnt)
        return next((_first_button(missing[0]) for missing in unsure if missing), None)

    @property
    def learnt_buttons(self) -> dict[Button, str]:
        """The learnt buttons that are plugged in, each with its control."""
        return {b: control for pad in self.plugged.values() if pad.learnt for b, control in pad.learnt.controls.items()}

    @property
    def in_use(self) -> list[PluggedPad]:
        return [pad for pad in self.plugged.values() if pad.learnt or any(map(self._people.has_pad, pad.handsets))]

    def was_learnt(self, model: str) -> bool:
        return any(learnt.model == model for learnt in self._learnt)

    def plays(self, number: int, control: str, named: str) -> bool:
        """Whether this control could be a slap, flip or start button."""
        pad = self.plugged[number]
        learnt = any(control in each.controls.values() for each in self._missing(pad))
        return learnt or _unlearnt(pad, control, named)[1] is not None

    def handset_seats(self, number: int) -> list[int]:
        """The seat of each handset of a Buzz set, or 0 for one that has none."""
        pad, people = self.plugged[number], self._people
        if not pad.learnt:
            return [people.seat_of_pad(handset) if people.has_pad(handset) else 0 for handset in pad.handsets]
        seats = {handset_of(control): b.seat for b, control in pad.learnt.controls.items() if b.role is Role.SLAP}
        return [seats.get(handset, 0) for handset in range(HANDSETS)]

    def seat_of(self, number: int) -> int:
        """The one seated person whose pad this is, or 0."""
        pad = self.plugged[number]
        seats = {button.seat for button in pad.learnt.controls} if pad.learnt else set()
        seats |= {self._people.seat_of_pad(handset) for handset in pad.handsets if self._people.has_pad(handset)}
        seats.discard(0)
        return min(seats) if len(seats) == 1 and min(seats) in self._people else 0

    def press(self, number: int, control: str, named: str) -> Button | None:
        """The button that this press works. A pad that was never learnt takes a seat when it is first pressed."""
        pad = self.plugged[number]
        handset, role = _unlearnt(pad, control, named)
        if not pad.learnt and (missing := self._missing(pad)):
            fits = [learnt for learnt in missing if control in learnt.controls.values()]
            if len(fits) != 1 and control != missing[0].controls[_first_button(missing[0])]:
                return None
            self._give(pad, fits[0])
        if pad.learnt:
            button = next((button for button, each in pad.learnt.controls.items() if each == control), None)
            return button or (START if (pad.known or pad.is_buzz_set) and role is Role.START else None)
        if role is None or role is Role.START:
            return START if role else None
        wired = {button.seat for button in self.learnt_buttons}
        seat = self._people.seat_of_pad(pad.handsets[handset], wired, self._laptop)
        return Button(role, seat) if seat else None

    def _missing(self, pad: PluggedPad) -> list[LearntPad]:
        """The learnt pads that this one could be."""
        alike = [learnt for learnt in self._learnt if learnt.model == pad.model]
        return [learnt for learnt in alike if not any(other.learnt is learnt for other in self.plugged.values())]

    def _give(self, pad: PluggedPad, learnt: LearntPad) -> None:
        pad.learnt = learnt
        for handset in pad.handsets:
            self._people.pad_gone(handset)


def _first_button(learnt: LearntPad) -> Button:
    return min(learnt.controls, key=lambda button: (button.role is not Role.SLAP, button == START, button.seat))


def handset_of(control: str) -> int | None:
    """Which handset of a Buzz set this control is on, from 0."""
    kind, _, digits = control.partition(" ")
    return int(digits) // len(_HANDSET) if kind == "button" and int(digits) < HANDSETS * len(_HANDSET) else None


def _unlearnt(pad: PluggedPad, control: str, named: str) -> tuple[int, Role | None]:
    """Which handset a control is on, and what it does."""
    kind, _, digits = control.partition(" ")
    if pad.is_buzz_set and (handset := handset_of(control)) is not None:
        return handset, _HANDSET[int(digits) % len(_HANDSET)]
    if pad.known or kind != "button":
        return 0, _NAMED_ROLES.get(named)
    return 0, Role.START if int(digits) == _ENCODER_START else Role.FLIP if int(digits) % 2 else Role.SLAP
