"""A laptop whose input devices are a model of Linux's. tests/kernel tries the real ones."""

import os
import struct
import sys

import pytest

from ratscrew.clock import MS, SECOND, US
from ratscrew.devices.usb import event_node
from ratscrew.devices.usb.event_node import EV_ABS, EV_KEY, EVENT, EVIOCGABS
from ratscrew.devices.usb.key_codes import KEY_CODES
from ratscrew_display.events import Key, PadButton, PadFound
from tests.box.support import Party

BUTTONS = range(0x120, 0x134)
WIRED_BUZZ, WIRELESS_BUZZ = (f"030000004c050000{product}000011010000" for product in ("0200", "0010"))
TRIGGER, HAT_DOWN = 2, 0x11  # the trigger runs from 0 to 255, and is the only axis


def bitmap(codes):
    bits, width = sum(1 << code for code in codes), 8 * struct.calcsize("L")
    return " ".join(f"{bits >> at & (1 << width) - 1:x}" for at in reversed(range(0, 0x300, width)))


def describe(root, number, name, keys, axes=(), interval="1ms", bus="0003"):
    """Write what sysfs says of a device. Returns the path of its node, which is not made."""
    device, hid = root / f"sys/class/input/event{number}/device", root / f"sys/devices/usb{number}/hid"
    files = {
        device / "name": name,
        device / "id/bustype": bus,
        device / "capabilities/key": bitmap(keys),
        device / "capabilities/abs": bitmap(axes),
        hid.parent / "ep_81/interval": interval,
        **{hid / f"leds/hid::buzz{n}/brightness": "0" for n in (1, 2, 3, 4)},
    }
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n")
    (device / "device").symlink_to(hid)
    (root / "dev/input").mkdir(parents=True, exist_ok=True)
    return root / f"dev/input/event{number}"


class Device:
    """Each change goes to its node at once, and to the window's next pump."""

    def __init__(self, laptop, keys, **about):
        self._laptop, self.number = laptop, len(laptop.plugged)
        self.path = describe(laptop.root, self.number, "Test device", keys, **about)
        os.mkfifo(self.path)
        self._node = self.path.open("r+b", buffering=0)
        laptop.plugged.append(self)

    def report(self, kind, code, value):
        seconds, rest_ns = divmod(self._laptop.clock.now_ns(), SECOND)
        self._node.write(EVENT.pack(seconds, rest_ns // US, kind, code, value))

    def key(self, place, down, to_window=True):
        self.report(EV_KEY, KEY_CODES[place], down)
        if to_window:
            self._laptop.desk.events.append(Key(place, down))

    def button(self, number, down):
        self.report(EV_KEY, BUTTONS[number], down)
        self._laptop.desk.events.append(PadButton(self.number, f"button {number}", down))

    def axis(self, code, value, control=None, down=True, named=""):
        self.report(EV_ABS, code, value)
        if control:
            self._laptop.desk.events.append(PadButton(self.number, control, down, named, value / 127.5 - 1))

    def tap(self, *numbers):
        for number in numbers:
            for down in (True, False):
                self.button(number, down)
                self._laptop.wait(100)

    @property
    def lamps(self):
        files = sorted(self._laptop.root.glob(f"sys/devices/usb{self.number}/hid/leds/*/brightness"))
        return [n for n, file in enumerate(files) if int(file.read_text())]

    def close(self):
        self._node.close()


def _answer(node, request, argument):
    least, most = (0, 255) if request == EVIOCGABS + TRIGGER else (-1, 1)
    return struct.pack("6i", 0, least, most, 0, 0, 0)


class LinuxLaptop(Party):
    """Its frames take 25 ms. `pressed` is every press that reached the game."""

    def __init__(self, root, monkeypatch):
        if sys.platform != "linux":
            pytest.skip("only Linux has event nodes")
        monkeypatch.setattr(event_node.EventNode, "_ask", _answer)
        super().__init__(mock=True, records=False, turn_ms=25)
        self.root, self.plugged, self.pressed, self.listeners = root, [], [], []
        self.devices = self.box.controls.devices
        self.devices.keys.kernel_times.start(root)
        poll = self.devices.input_group.poll

        def listen():
            intake = poll()
            self.pressed += intake.presses
            for listener in self.listeners:
                listener(intake)
            return intake

        self.devices.input_group.poll = listen

    def unplug(self):
        assert self.devices.input_group.stragglers == 0
        super().unplug()
        for device in self.plugged:
            device.close()

    def keyboard(self, **about):
        device = Device(self, KEY_CODES.values(), **about)
        self.wait(1100)
        return device

    def pad(self, model="pad", known=False, path=None, **about):
        device = Device(self, BUTTONS, axes=(TRIGGER, 0x10, HAT_DOWN), **about)
        self.desk.events.append(PadFound(device.number, model, "Test device", known, path or str(device.path)))
        self.wait(600)
        return device

    def after(self, ms):
        """Time passes within a frame. Returns the new time."""
        self.clock.sleep(round(ms * MS))
        return self.clock.now_ns()

    def heard(self):
        self.wait(150)
        pressed, self.pressed = self.pressed, []
        return pressed
