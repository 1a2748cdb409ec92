"""The screens and sound cards that are plugged into a Pi, as Linux lists them. `root` is "/", except in tests."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_HDMI_CARDS = {"vc4hdmi": "HDMI-A-1", "vc4hdmi0": "HDMI-A-1", "vc4hdmi1": "HDMI-A-2"}  # a Pi 3 has the first
_EDID_WIDTH_CM = 21  # the byte that holds the picture's width
_TV_WIDTH_CM, _TV_WIDTH_PX = 45, 1280  # a 21-inch monitor, or more


class SoundCard(NamedTuple):
    name: str  # ALSA's
    usb_address: str  # "" if it is built in. It changes each time that the card is plugged in.


def connected_screens(root: Path) -> list[str]:
    """The names of the sockets that have a screen, such as HDMI-A-1."""
    return [socket.name.partition("-")[2] for socket in _used_sockets(root)]


def is_on_a_tv(root: Path) -> bool:
    """Whether the first screen is too large to lie on a table.

    A small panel may claim a TV's size, so its own mode, which Linux lists first, must be as wide as a TV's too.
    """
    with suppress(OSError, IndexError, ValueError):  # there is no screen, or it says nothing about itself
        socket = _used_sockets(root)[0]
        width_px = int(_read(socket / "modes").partition("x")[0])
        return (socket / "edid").read_bytes()[_EDID_WIDTH_CM] >= _TV_WIDTH_CM and width_px >= _TV_WIDTH_PX
    return False


def _used_sockets(root: Path) -> list[Path]:
    sockets = sorted(root.glob("sys/class/drm/card*-*"))
    return [each for each in sockets if "Writeback" not in each.name and _read(each / "status") == "connected"]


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
