"""On an installed box, passes a command typed in the clone to the launcher, so that it uses the box's data."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ratscrew.setup import system_files

_BOX_COMMANDS = ("play", "stats", "replay", "buttons", "calibrate", "board", "doctor", "bench")


def hand_over(args: Sequence[str], launcher: Path = Path(system_files.LAUNCHER)) -> None:
    """Become the box's own `ratscrew`, if there is one and no data folder was chosen. Otherwise return."""
    if sys.platform != "linux" or os.environ.get("RATSCREW_HOME") or {"-h", "--help", "--version"} & set(args):
        return
    if args and args[0] not in _BOX_COMMANDS and not args[0].startswith("-"):
        return
    try:
        with launcher.open("rb") as file:
            if system_files.MARK.encode() not in file.read(200):
                return
        print("Using the installed box. To run this copy by itself, set RATSCREW_HOME.", file=sys.stderr, flush=True)
        os.execv(launcher, [str(launcher), *args])
    except OSError:
        return
