"""What can be wrong with a button, and what to do about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ratscrew.calibration.verdict import seat_list
from ratscrew.inputs.button_names import button_label
from ratscrew.inputs.signals import START, Button, Role
from ratscrew.language import capitalised, tr, translatable

Kind = Literal["stuck", "reversed", "dead", "chattering", "swapped", "crosstalk", "skipped"]
# What is wrong with one button, the same for a list of them, and the mend.
_WORDS: dict[Kind, tuple[str, str, str]] = {
    "stuck": (
        translatable("{button} is stuck closed."),
        translatable("Stuck closed: {buttons}."),
        translatable("Free the button, or move the wire from the NC tab to NO."),
    ),
    "reversed": (
        translatable("{button} opens when it is pressed."),
        translatable("Open when pressed: {buttons}."),
        translatable("The wire is on the NC tab, not on NO."),
    ),
    "dead": (
        translatable("{button} is dead or not wired."),
        translatable("Dead or not wired: {buttons}."),
        translatable("If fitted, check both wires."),
    ),
    "chattering": (
        translatable("{button} chatters."),
        translatable("Chattering: {buttons}."),
        translatable("Tighten the wires, or replace the switch."),
    ),
    "swapped": (
        translatable("{button} is swapped: it arrives as {other}."),
        translatable("Swapped: {buttons}."),
        translatable("Move the wires, or set up the buttons again."),
    ),
    "crosstalk": (
        translatable("{button} fires when {other} is hit."),
        translatable("Firing with another: {buttons}."),
        translatable("Stiffen the panel, or part the wires."),
    ),
    "skipped": (translatable("{button} was skipped."), translatable("Skipped: {buttons}."), ""),
}
_AT_SEATS = {Role.SLAP: translatable("slap at {seats}"), Role.FLIP: translatable("flip at {seats}")}


@dataclass(frozen=True)
class Fault:
    button: Button
    kind: Kind
    other: Button | None = None

    def __str__(self) -> str:
        what, _, mend = _WORDS[self.kind]
        other = button_label(self.other) if self.other else ""
        fault = tr(what, button=capitalised(button_label(self.button)), other=other)
        return f"{fault} {tr(mend)}" if mend else fault


def describe_faults(faults: Sequence[Fault]) -> tuple[str, ...]:
    """A paragraph for each, or for each kind if there are many, so that a mend is given once."""
    if len(faults) <= 2:
        return tuple(map(str, faults))
    kinds = list(dict.fromkeys(fault.kind for fault in faults))
    lines = []
    for kind in kinds:
        buttons = [fault.button for fault in faults if fault.kind == kind]
        seats = {role: [b.seat for b in buttons if b.role is role] for role in (Role.SLAP, Role.FLIP)}
        places = [tr(_AT_SEATS[role], seats=seat_list(at)) for role, at in seats.items() if at]
        if START in buttons:
            places.append(button_label(START))
        _, what, mend = _WORDS[kind]
        line = tr(what, buttons="; ".join(places))
        lines.append(f"{line} {tr(mend)}" if mend and len(kinds) <= 3 else line)
    return tuple(lines) if len(kinds) <= 3 else (" ".join(lines),)
