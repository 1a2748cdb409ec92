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


def key_title(label: str) -> str:
    """A key's label in the language in use. Only the keys that a keyboard marks with no letter have one."""
    titles = {
        "SPACE": tr("SPACE"),
        "ENTER": tr("ENTER"),
        "LEFT": tr_context("a key", "LEFT"),
        "RIGHT": tr_context("a key", "RIGHT"),
        "UP": tr_context("a key", "UP"),
        "DOWN": tr_context("a key", "DOWN"),
    }
    return titles.get(label, label)
