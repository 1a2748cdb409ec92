"""Serial ports: finding a Pico's, and reading and writing one without ever waiting."""

import errno
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

import serial
from serial.tools import list_ports

from ratscrew.errors import RatscrewError, quoted

PICO_USB_ID = (0x2E8A, 0x0005)  # any Pico that runs MicroPython
READ_BYTES = 4096

if sys.platform == "win32":
    _FAILURES: tuple[type[Exception], ...] = (OSError, ValueError)
else:
    import termios

    _FAILURES = (OSError, ValueError, termios.error)


class NoBoard(RatscrewError):
    """Nothing is plugged in: at the port that was named, or anywhere."""

    def __init__(self, port: str = "") -> None:
        if port:
            mend = "Plug it in, or use --serial with no port to look for it."
            super().__init__(f"There is no timing board at {port}", mend)
        else:
            mend = "Plug it in with a USB data cable; a new Pico needs MicroPython first."
            super().__init__("No timing board was found", mend)


class Port(Protocol):
    """`read` and `write` return at once, and raise OSError when the device has gone."""

    @property
    def name(self) -> str: ...

    def read(self) -> bytes: ...

    def write(self, data: bytes) -> None:
        """What does not fit is dropped."""

    def close(self) -> None: ...


class FoundPorts(NamedTuple):
    ports: list[Port]
    refusals: list[RatscrewError]  # why each of the others would not open


def candidate_ports() -> list[str]:
    """The ports that have a Pico's USB id. None is opened."""
    return sorted(port.device for port in list_ports.comports() if (port.vid, port.pid) == PICO_USB_ID)


def open_ports(name: str | None) -> FoundPorts:
    """Open the named port, or else every Pico's."""
    found = FoundPorts([], [])
    try:
        names = [name] if name else candidate_ports()
    except (OSError, ValueError, TypeError):  # pyserial's listing trips over a device that leaves while it looks
        names = []
    for each in names:
        try:
            found.ports.append(SerialPort(each))
        except RatscrewError as error:
            found.refusals.append(error)
    return found


def in_background(job: Callable[[], None]) -> None:
    """Listing, opening and closing ports can each take seconds, which the loop does not have."""
    threading.Thread(target=job, name="board ports", daemon=True).start()


class SerialPort:
    def __init__(self, name: str) -> None:
        self.name = name
        self._sending = b""
        try:
            self._serial = serial.Serial(name, 115200, timeout=0, write_timeout=0, exclusive=True)
        except _FAILURES as error:
            raise _refusal(name, error) from None

    def read(self) -> bytes:
        try:
            return self._serial.read(READ_BYTES)
        except _FAILURES as error:
            raise OSError(str(error)) from error

    def write(self, data: bytes) -> None:
        if sys.platform == "win32":
            if not self._serial.out_waiting:
                self._sending = data  # Windows reads it after the call has returned
                self._serial.write(data)
        else:
            with suppress(BlockingIOError):  # pyserial's own write would spin until there was room
                os.write(self._serial.fileno(), data)

    def close(self) -> None:
        with suppress(*_FAILURES):
            if self._serial.out_waiting > 64:  # nobody is reading, and Linux would wait 30 s for them to
                self._serial.reset_output_buffer()
        with suppress(*_FAILURES):
            self._serial.close()


def _refusal(name: str, error: Exception) -> RatscrewError:
    number = getattr(error, "errno", None)
    shown = name if name.isprintable() and len(name) < 120 else quoted(name)
    # On Windows pyserial gives the cause only as text, and "access denied" means that the port is taken.
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return RatscrewError(f"{shown} is in use", "Close the other program that has the timing board open.")
    if number in (errno.EACCES, errno.EPERM):
        return RatscrewError(
            f"No permission to open {shown}", f"Run 'sudo usermod -aG {_group(name)} $USER', then log in again."
        )
    if number in (errno.ENOENT, errno.ENODEV, errno.ENXIO, errno.EIO) or "FileNotFoundError" in str(error):
        return NoBoard(shown)
    return RatscrewError(
        f"{shown} will not open as a serial port", "Use --serial with no port to look for the timing board."
    )


def _group(name: str) -> str:
    """The group to join for this port. It is uucp on some systems."""
    if sys.platform != "win32":
        with suppress(OSError, KeyError, NotImplementedError):
            if (group := Path(name).group()) not in ("root", "wheel", "tty"):
                return group
    return "dialout"
