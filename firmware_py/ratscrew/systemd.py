"""What the running box says to systemd. Anywhere but in the installed service, all of it does nothing."""

import contextlib
import os
import sys

from ratscrew.clock import SECOND
from ratscrew.language import exact_or_plain, tr

FEED_EVERY_NS = SECOND
WAITING_FOR_SCREEN = "Waiting for a screen"  # the status that doctor looks for
_MARK = "RATSCREW_SERVICE"  # set by our unit. systemd's own variables also leak into desktop terminals.


def under_service() -> bool:
    """Whether this process is the appliance that `ratscrew setup` installed."""
    return sys.platform == "linux" and os.environ.get(_MARK) == "1"


class Watchdog:
    """systemd restarts the box when `feed` stops being called. No method blocks or raises."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "") if under_service() else ""
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._fed_ns: int | None = None
        self._status = ""

    def feed(self, now_ns: int) -> None:
        """Call it on every turn of the loop."""
        if self._address and (self._fed_ns is None or now_ns - self._fed_ns >= FEED_EVERY_NS):
            self._fed_ns = now_ns
            # A loop that turns has started, even one that waits for a screen: boot must not wait for that too.
            self._send("READY=1\nWATCHDOG=1")

    def status(self, text: str) -> None:
        """One line for `systemctl status ratscrew`."""
        if text != self._status:
            self._status = text
            self._send("STATUS=" + " ".join(text.split())[:500])

    def _send(self, message: str) -> None:
        if sys.platform == "linux" and self._address:
            import socket

            with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.sendto(message.encode(errors="replace"), socket.MSG_DONTWAIT, self._address)


def shut_down() -> str:
    """Power the box off. Returns "" once that has begun, or else why it could not, in words for the screen."""
    if not under_service():
        return tr("Only an installed box can switch itself off.")
    if why := _ask_systemd("poweroff"):
        plain = tr("The system would not switch off. Use the power button.")
        return exact_or_plain(f"The system would not switch off ({why}). Use the power button.", plain)
    return ""


def open_console() -> str:
    """Leave the game for a login prompt. Returns "" once that has begun, or else why not, in words for the screen."""
    if not under_service():
        return tr("Only an installed box has a console.")
    # `restart` also ends a session that was left logged in behind the game.
    if why := _ask_systemd("--no-block", "restart", "ratscrew-console.service"):
        return exact_or_plain(f"The console would not open ({why}).", tr("The console would not open."))
    return ""


def raise_interrupt_priority() -> None:
    """Put the buttons' interrupt threads ahead of other drivers' again, after the pins have been opened afresh."""
    if under_service() and (why := _ask_systemd("--no-block", "restart", "ratscrew-priority.service")):
        print(f"ratscrew: the buttons' interrupts have lost their priority until a restart ({why}).", file=sys.stderr)


def _ask_systemd(*words: str) -> str:
    """Run a systemctl command that setup's polkit rule allows. Returns "" if it worked, or else why not."""
    import subprocess

    try:  # the limit is well inside the watchdog's
        command = ["systemctl", "--no-ask-password", *words]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired):
        return "it did not answer"
    if done.returncode > 0:  # below 0, what we asked for has itself ended systemctl
        return done.stderr.decode(errors="replace").strip().partition("\n")[0] or "it gave no reason"
    return ""
