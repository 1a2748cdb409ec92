"""Finds screens that a Pi cannot drive as they ask, and gives them a mode with a `video=` setting in cmdline.txt.

The game chooses among the modes that the kernel offers. Only the kernel's command line can add one.
"""

import re
from typing import NamedTuple

from ratscrew.errors import RatscrewError
from ratscrew.setup.machine import Machine, Size, VideoSocket

PATH = "/boot/firmware/cmdline.txt"
# The file has no comments, so a word after our setting marks it as ours. The kernel ignores a name with a dot in it.
_MARK = "ratscrew.video=1"
_OURS = re.compile(rf"(?: ?video=\S+)? ?{re.escape(_MARK)}")


class ScreenProblem(NamedTuple):
    cause: str
    size: Size | None  # the mode that mends it; None leaves the choice to the screen again

    @property
    def mend(self) -> str:
        return f"Run `ratscrew setup --screen {self.size or 'auto'}`, and reboot."


def find_problem(machine: Machine) -> ScreenProblem | None:
    cmdline, socket = machine.read(PATH), _socket(machine)
    if not socket.connected or _owners_setting(cmdline, socket):
        return None
    native, odd_timings = _native_mode(socket.edid)
    if fixed := re.search(rf"video={re.escape(socket.name)}:(\d+)x(\d+)", cmdline):
        size = Size(int(fixed[1]), int(fixed[2]))
        if native and native.width < size.width and native.height < size.height:
            return ScreenProblem(f"The picture is fixed at {size}, but the screen on {socket.name} is {native}", None)
    elif native and odd_timings and native not in socket.modes:
        cause = f"The {native} screen on {socket.name} asks for timings that this Pi cannot make"
        return ScreenProblem(cause, Size(native.width // 8 * 8, native.height))  # the kernel's formula needs eights
    return None


def video_setting(machine: Machine, size: Size) -> str:
    """The kernel's word for this size on the socket in use."""
    socket = _socket(machine)
    if theirs := _owners_setting(machine.read(PATH), socket):
        raise RatscrewError(f"{PATH} already has your own {theirs}", "Edit that, or remove it and run setup again.")
    if socket.connected and size in socket.modes:
        return f"video={socket.name}:{size}@60"
    # M has the kernel work out standard timings, and D drives the socket even if no screen signals that it is there.
    return f"video={socket.name}:{size}M@60D"


def with_setting(cmdline: str, setting: str | None) -> str:
    """The same text with our setting replaced, or with None removed. The firmware reads only the first line."""
    rest = _OURS.sub("", cmdline)
    end = len(rest.partition("\n")[0].rstrip())
    return f"{rest[:end]} {setting} {_MARK}{rest[end:]}" if setting else rest


def our_setting(cmdline: str) -> str:
    found = _OURS.search(cmdline)
    return found[0].removesuffix(_MARK).strip() if found else ""


def _owners_setting(cmdline: str, socket: VideoSocket) -> str:
    found = re.search(rf"(?<!\S)video=(?:{re.escape(socket.name)}:|\d)\S*", with_setting(cmdline, None))
    return found[0] if found else ""


def _socket(machine: Machine) -> VideoSocket:
    """The socket whose mode can be chosen. A panel on a ribbon cable has only its own."""
    sockets = [each for each in machine.video_sockets() if not each.name.startswith(("DSI", "DPI", "Composite"))]
    return max(sockets, key=lambda each: each.connected, default=VideoSocket("HDMI-A-1", False, [], b""))


def _native_mode(edid: bytes) -> tuple[Size | None, bool]:
    """The size in the EDID's first detailed timing, and whether a horizontal figure is odd, which a Pi 4 rejects."""
    timing = edid[54:72]
    if len(timing) < 18 or timing[:2] == b"\0\0":
        return None, False
    width, blanking, front_porch, sync = timing[2], timing[3], timing[8], timing[9]  # the low byte of each
    size = Size(width | timing[4] >> 4 << 8, timing[5] | timing[7] >> 4 << 8)
    return size, bool((width | blanking | front_porch | sync) & 1)
