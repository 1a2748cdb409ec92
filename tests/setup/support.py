"""A Pi in a scratch folder: its files are real, and its programs are played by `FakePi.run`."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import pytest

from ratscrew.clock import VirtualClock
from ratscrew.setup import install, system_files
from ratscrew.setup.machine import CommandResult, Machine
from ratscrew.setup.pip_source import PipSource
from ratscrew.setup.plan import carry_out

CONFIG = "dtparam=audio=on\n#dtparam=spi=on\ndtoverlay=vc4-kms-v3d\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"
CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootfstype=ext4 rootwait\n"
MOUNTS = "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n/dev/mmcblk0p1 /boot/firmware vfat rw,errors=remount-ro 0 0\n"
TV_4K = ("3840x2160 4096x2160 1920x1080 1920x1080i 1280x720", (3840, 2160, 176, 88, 560))
ODD_PANEL = ("", (1024, 600, 5, 13, 288))  # as a Pi 4 sees it, with its only mode rejected
SMALL_PANEL = ("800x480", (800, 480, 40, 48, 128))
# What the manual of 1.0.0 told the owner of a timing board to write.
OLD_OVERRIDE = """[Service]
ExecStart=
ExecStart=/opt/ratscrew/current/bin/python -I -u -m ratscrew play --serial --fullscreen --wait-for-screen
Environment=ALSA_CARD=Headphones
"""
OVERRIDE_FILE = f"{system_files.UNIT_FILE}.d/override.conf"
TWO_SEATS = "start = 26\npower = 2\n[[seat]]\nslap = 17\n[[seat]]\nslap = 27\n"


@dataclass
class FakePi(Machine):
    commands: list[str] = field(default_factory=list)
    answers: dict[str, CommandResult] = field(default_factory=dict)  # by a part of the command line
    crashing: set[str] = field(default_factory=set)  # copies of the program that do not stay up
    usb_addresses: Iterator[int] = field(default_factory=count)
    running: str = ""  # the copy that the service was started from

    @property
    def scratch(self):
        return False

    def put(self, name, text=""):
        path = self.path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def have_packages(self, names):
        self.put("/var/lib/dpkg/status", "".join(f"Package: {n}\nStatus: install ok installed\n\n" for n in names))

    def plug_in_sound(self, number, name, usb=False, plays=True):
        self.put(f"/proc/asound/card{number}/id", name + "\n")
        self.put(f"/proc/asound/card{number}/pcm0{'p' if plays else 'c'}/info")
        if usb:
            self.put(f"/proc/asound/card{number}/usbbus", f"001/{next(self.usb_addresses):03}\n")

    def plug_in_screen(self, modes, native=None, socket="HDMI-A-1", width_cm=0):
        """`native` is the EDID's first timing: width, height, and the horizontal front porch, sync and blanking."""
        for status in self.glob("/sys/class/drm/*/status"):
            status.write_text("disconnected\n")
        folder = f"/sys/class/drm/card1-{socket}"
        self.put(f"{folder}/status", "connected\n")
        self.put(f"{folder}/modes", "".join(f"{mode}\n" for mode in modes.split()))
        edid = bytearray(128 if native or width_cm else 0)
        if width_cm:
            edid[21] = width_cm
        if native:
            width, height, porch, sync, blanking = native
            edid[54:59] = [0x24, 0x13, width % 256, blanking % 256, width // 256 * 16 + blanking // 256]
            edid[59:64] = [height % 256, 35, height // 256 * 16, porch, sync]
        self.put(f"{folder}/edid", bytes(edid))

    def run(self, *words, timeout_s=None):
        line = " ".join(words)
        self.commands.append(line)
        for part, answer in self.answers.items():
            if part in line:
                return answer
        if words[0] == "cp":
            return super().run(*words)
        if " -m venv " in line:
            Path(words[-1], "bin").mkdir(parents=True)
        elif words[0] == "apt-get" and "install" in words:
            self.have_packages(system_files.PACKAGES)
        elif words[:2] == ("systemctl", "start"):
            self.running = self.path(system_files.CURRENT).readlink().name
        elif words[:2] == ("systemctl", "stop"):
            self.running = ""
        elif words[:2] == ("systemctl", "show"):
            state = "activating" if self.running in self.crashing else "active" if self.running else "inactive"
            return CommandResult(
                True, f"ActiveState={state}\nNRestarts={int(self.running in self.crashing)}\nStatusText="
            )
        return CommandResult(True, "")

    def did(self, part):
        return [line for line in self.commands if part in line]


def bare_pi(folder):
    pi = FakePi(folder)
    pi.put("/proc/device-tree/model", "Raspberry Pi 4 Model B Rev 1.4\0")
    pi.put("/proc/mounts", MOUNTS)
    pi.put("/boot/firmware/config.txt", CONFIG)
    pi.put("/boot/firmware/cmdline.txt", CMDLINE)
    pi.put("/sys/class/drm/card1-HDMI-A-1/status", "connected\n")
    pi.put("/sys/class/drm/card1-HDMI-A-2/status", "disconnected\n")
    pi.have_packages(["python3-venv", "libudev1", "kbd"])
    pi.plug_in_sound(0, "Headphones")
    pi.plug_in_sound(1, "vc4hdmi0")
    pi.plug_in_sound(2, "vc4hdmi1")
    pi.path("/opt").mkdir()
    return pi


def small_checkout(folder, code="one"):
    package = folder / "firmware_py" / "ratscrew"
    package.mkdir(parents=True, exist_ok=True)
    (package / "__init__.py").write_text(code)
    (folder / "pyproject.toml").write_text('[project]\nname = "ratscrew"\n')
    return PipSource(package)


def set_up(pi, code="one", **choices):
    """Run setup from a checkout that holds this code."""
    program = small_checkout(pi.root.parent / "clone", code)
    plan = install.plan_install(
        pi, program, VirtualClock(), pi.path("/home/pi/.local/share/ratscrew"), install.Choices(**choices)
    )
    carry_out(plan, pi, lambda step: None)
    return plan


def undo(pi):
    plan = install.plan_undo(pi)
    carry_out(plan, pi, lambda step: None)
    return plan


def snapshot(folder):
    return {
        path.relative_to(folder).as_posix(): path.readlink() if path.is_symlink() else path.read_bytes()
        for path in folder.rglob("*")
        if path.is_symlink() or path.is_file()
    }


def need(tool):
    if found := shutil.which(tool):
        return found
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{tool} is not installed")
