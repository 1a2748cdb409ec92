"""Doctor's check of how keyboards, encoders, buzzers and gamepads are timed."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from ratscrew.clock import MS
from ratscrew.devices.key_map import STANDARD_KEYS
from ratscrew.devices.usb.control_names import KeyboardControls
from ratscrew.devices.usb.event_node import EventNode, event_paths
from ratscrew.setup.findings import CheckContext, Finding
from ratscrew.storage.keys_file import peek_keys

_BY_WINDOW = "Timed by the window, so that slaps within one frame are a dead heat"


def usb_timing(context: CheckContext) -> Finding:
    if sys.platform != "linux":
        return Finding("ok", f"{_BY_WINDOW}: all keys and gamepads. Only Linux gives the kernel's times.")
    return describe_timing(context.machine.root, context.find_pads())


def describe_timing(root: Path, pads: Iterable[tuple[str, str]]) -> Finding:
    """`pads` has the name of each, and the file that SDL reads it from."""
    key_map = peek_keys()
    keys = key_map.keys if key_map else STANDARD_KEYS
    nodes = [EventNode(path, root) for path in event_paths(root)]
    keyboards = [(node.name, str(node.path)) for node in nodes if KeyboardControls(node, keys.values()).keys]
    by_kernel, by_window, mends = [], [], set()
    for name, path in dict.fromkeys([*pads, *keyboards]):
        if not Path(path).name.startswith("event"):
            by_window.append(name)
            mends.add("Set SDL_JOYSTICK_HIDAPI=0 for the kernel's times, and set its buttons up again.")
        elif not os.access(path, os.R_OK):
            by_window.append(name)
            if keys != STANDARD_KEYS:  # a laptop's own keyboard is not worth that
                mends.add("`sudo usermod -aG input $USER` opens it, but to all your programs. Log in again after.")
        else:
            interval_ns = EventNode(Path(path), root).interval_ns
            by_kernel.append(f"{name} (every {interval_ns // MS} ms)" if interval_ns else name)
    ways = {"Timed by the kernel": by_kernel, _BY_WINDOW: by_window}
    detail = " ".join(f"{way}: {', '.join(names)}." for way, names in ways.items() if names)
    mend = " ".join(sorted(mends))
    return Finding("warn" if mend else "ok", detail or "No keyboard or gamepad is plugged in.", mend)
