"""Reads the state of the machine being set up or checked, and runs its programs."""

import os
import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ratscrew.devices import outputs
from ratscrew.errors import RatscrewError
from ratscrew.setup import system_files


class CommandResult(NamedTuple):
    ok: bool
    output: str


class CommandFailed(RatscrewError):
    """An error that shows the end of a program's output between its cause and its mend."""

    def __init__(self, cause: str, mend: str, result: CommandResult) -> None:
        super().__init__(cause, mend)
        self.last_lines = result.output.splitlines()[-8:]

    def __str__(self) -> str:
        return "\n".join([f"{self.cause}:", *(f"    {line}" for line in self.last_lines), self.mend])


class Mount(NamedTuple):
    folder: str
    kind: str
    read_only: bool


class Size(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


class VideoSocket(NamedTuple):
    name: str  # such as HDMI-A-1
    connected: bool
    modes: list[Size]  # those that the kernel accepts, with its choice first
    edid: bytes


@dataclass
class Machine:
    root: Path = Path("/")

    @property
    def scratch(self) -> bool:
        return self.root.resolve().parent != self.root.resolve()

    def path(self, name: str) -> Path:
        return self.root / name.lstrip("/")

    def read_bytes(self, name: str | Path) -> bytes:
        """A file's contents, or nothing if it cannot be read."""
        try:
            return (self.path(name) if isinstance(name, str) else name).read_bytes()
        except OSError:
            return b""

    def read(self, name: str | Path) -> str:
        return self.read_bytes(name).decode(errors="replace")

    def glob(self, pattern: str) -> list[Path]:
        return sorted(self.root.glob(pattern.lstrip("/")))

    def run(self, *words: str, timeout_s: float | None = None) -> CommandResult:
        try:
            done = subprocess.run(
                words,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env=os.environ | {"DEBIAN_FRONTEND": "noninteractive", "LC_ALL": "C.UTF-8"},
                cwd=Path(self.root.absolute().anchor),
                timeout=timeout_s,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            return CommandResult(False, str(error))
        return CommandResult(done.returncode == 0, done.stdout.decode(errors="replace").strip())

    def system(self, *words: str, timeout_s: float | None = None) -> CommandResult:
        """Run a program that acts on the live system. That is not the system of a scratch root, so there it is not."""
        return CommandResult(True, "") if self.scratch else self.run(*words, timeout_s=timeout_s)

    @property
    def model(self) -> str:
        listed = re.search(r"(?m)^Model\s*: (.*)$", self.read("/proc/cpuinfo"))
        return self.read("/proc/device-tree/model").strip("\0\n ") or (listed[1] if listed else "")

    @property
    def installed(self) -> bool:
        return system_files.MARK in self.read(system_files.UNIT_FILE)

    def service(self) -> dict[str, str]:
        """systemd's ActiveState, NRestarts and StatusText for our service, if it answers."""
        result = self.system("systemctl", "show", "-pActiveState,NRestarts,StatusText", system_files.UNIT, timeout_s=10)
        return dict(re.findall(r"(?m)^(\w+)=(.*)$", result.output)) if result.ok else {}

    def missing_packages(self, wanted: Iterable[str]) -> list[str]:
        found = re.findall(
            r"(?m)^Package: (\S+)\n(?:.+\n)*?Status: \w+ ok installed$", self.read("/var/lib/dpkg/status")
        )
        return [name for name in wanted if name not in found]

    def mount_of(self, folder: str) -> Mount | None:
        holder = None
        for line in self.read("/proc/mounts").splitlines():
            _, point, kind, options, *_ = line.split(" ")
            point = re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), point)
            if Path(folder).is_relative_to(point) and (holder is None or len(point) >= len(holder.folder)):
                holder = Mount(point, kind, "ro" in options.split(","))
        return holder

    @property
    def boots_to_desktop(self) -> bool:
        default = self.path("/etc/systemd/system/default.target")
        graphical = not default.is_symlink() or default.readlink().name == "graphical.target"
        return graphical and self.path("/etc/systemd/system/display-manager.service").is_symlink()

    def video_sockets(self) -> list[VideoSocket]:
        return [
            VideoSocket(
                folder.name.partition("-")[2],
                self.read(folder / "status").strip() == "connected",
                [Size(int(w), int(h)) for w, h in re.findall(r"(?m)^(\d+)x(\d+)$", self.read(folder / "modes"))],
                self.read_bytes(folder / "edid"),
            )
            for folder in self.glob("/sys/class/drm/card*-*")
            if "Writeback" not in folder.name
        ]

    def sound_cards(self) -> list[str]:
        """The names of the cards that may have a speaker, likeliest first."""
        return [card.name for card in outputs.sound_cards(self.root)]
