"""The screens and sound cards that are plugged into a Pi, as Linux lists them. `root` is "/", except in tests."""

import re
from pathlib import Path
from typing import NamedTuple

_HDMI_CARDS = {"vc4hdmi": "HDMI-A-1", "vc4hdmi0": "HDMI-A-1", "vc4hdmi1": "HDMI-A-2"}  # a Pi 3 has the first


class SoundCard(NamedTuple):
    name: str  # ALSA's
    usb_address: str  # "" if it is built in. It changes each time that the card is plugged in.


def connected_screens(root: Path) -> list[str]:
    """The names of the sockets that have a screen, such as HDMI-A-1."""
    sockets = sorted(root.glob("sys/class/drm/card*-*"))
    used = [each for each in sockets if "Writeback" not in each.name and _read(each / "status") == "connected"]
    return [socket.name.partition("-")[2] for socket in used]


def sound_cards(root: Path) -> list[SoundCard]:
    """The cards that may have a speaker, likeliest first: USB, HDMI, an add-on board, the headphone socket.

    An empty HDMI socket counts only while there is no screen at all, since a TV may yet be switched on.
    """
    screens, ranks = connected_screens(root), {}
    for folder in sorted(root.glob("proc/asound/card[0-9]*")):
        card = SoundCard(_read(folder / "id"), _read(folder / "usbbus"))
        hdmi = _HDMI_CARDS.get(card.name)
        plays = any(folder.glob("pcm*p")) and re.fullmatch(r"[\w-]+", card.name)
        if plays and (not hdmi or not screens or hdmi in screens):
            ranks[card] = (not card.usb_address, not hdmi, card.name == "Headphones")
    return sorted(ranks, key=ranks.__getitem__)


def draws_slowly(root: Path) -> bool:
    """Whether this is a Pi 3 or Zero 2 whose owner has not chosen the screen's size. Those are too slow for 1080p."""
    slow = "brcm,bcm2837" in _read(root / "proc/device-tree/compatible")
    return slow and "video=" not in _read(root / "proc/cmdline")


def _read(path: Path) -> str:
    """The file's text, or "" if it is not there: a device can be unplugged at any moment."""
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""
