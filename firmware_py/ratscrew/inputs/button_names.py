"""What the screen calls a button. The terminal and stored files use `str(button)`, which stays English."""

from ratscrew.inputs.signals import Button, Role
from ratscrew.language import tr, tr_context


def button_label(button: Button) -> str:
    """A button as it is named in a list: "seat 2 slap"."""
    if button.role is Role.SLAP:
        return tr("seat {seat} slap", seat=button.seat)
    if button.role is Role.FLIP:
        return tr("seat {seat} flip", seat=button.seat)
    return tr_context("the start button", "start") if button.role is Role.START else tr("sensor")


def button_phrase(button: Button) -> str:
    """A button as it is named in a sentence: "seat 2's slap button"."""
    if button.role is Role.SLAP:
        return tr("seat {seat}'s slap button", seat=button.seat)
    if button.role is Role.FLIP:
        return tr("seat {seat}'s flip button", seat=button.seat)
    return tr("the start button")
