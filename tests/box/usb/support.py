"""A laptop with SDL's virtual pads plugged in. Their events come through the real window."""

import ctypes
import sys
from pathlib import Path

import pygame
import pytest

from ratscrew.box.service.learn_buttons import LearnMode
from ratscrew_display.window.window import Window
from tests.box.support import Party

BUZZ = {"buttons": 20, "vendor": 0x054C, "product": 0x0002}
ODD = {"product": 2, "mapping": "a:b1,b:b0,start:b7,righttrigger:a2,dpup:b4,dpdown:h0.4,leftx:a0,lefty:a1"}


class _Description(ctypes.Structure):
    """SDL_VirtualJoystickDesc."""

    _fields_ = (
        *((name, ctypes.c_uint16) for name in ("version", "type", "axes", "buttons", "hats", "vendor", "product", "_")),
        ("masks", ctypes.c_uint32 * 2),
        ("name", ctypes.c_char_p),
        ("callbacks", ctypes.c_void_p * 7),
    )


class VirtualPad:
    """Axis 2 is a trigger, which rests at one end."""

    def __init__(self, laptop, buttons=12, vendor=0x1209, product=1, mapping="", stuck=()):
        maps = Path("/proc/self/maps").read_text().splitlines()
        self._sdl = sdl = ctypes.PyDLL(next(line.split()[-1] for line in maps if "libSDL2-2" in line))
        sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        described = _Description(1, 0, 3, buttons, 1, vendor, product, name=b"Test pad")
        index = sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(described))
        self._laptop, self._handle = laptop, ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
        self._joystick = pygame.joystick.Joystick(index)
        if mapping:
            sdl.SDL_GameControllerAddMapping(f"{self._joystick.get_guid()},Test pad,{mapping},".encode())
        self.axis(2, -1)
        for number in stuck:
            self.set(number, True)

    def set(self, number, down):
        self._sdl.SDL_JoystickSetVirtualButton(self._handle, number, down)

    def axis(self, number, value):
        self._sdl.SDL_JoystickSetVirtualAxis(self._handle, number, ctypes.c_int16(round(value * 32767)))

    def tap(self, *numbers, hold_ms=60):
        for number in numbers:
            self.set(number, True)
            self._laptop.wait(hold_ms)
            self.set(number, False)
            self._laptop.wait(140)

    def push(self, axis, *values):
        for value in values:
            self.axis(axis, value)
            self._laptop.wait(80)

    def hat(self, bit):
        for value in (bit, 0):
            self._sdl.SDL_JoystickSetVirtualHat(self._handle, 0, value)
            self._laptop.wait(120)

    def unplug(self):
        ids = [self._sdl.SDL_JoystickGetDeviceInstanceID(index) for index in range(pygame.joystick.get_count())]
        self._sdl.SDL_JoystickDetachVirtual(ids.index(self._joystick.get_instance_id()))
        self._laptop.wait(60)


class UsbLaptop(Party):
    """`pressed` is every press that reached the game."""

    def __init__(self, **options):
        if sys.platform != "linux":
            pytest.skip("SDL's library is found through /proc")
        super().__init__(**{"mock": True, "records": False} | options)
        self.window = Window(self.clock.now_ns, (800, 480), unseen_ok=True)
        self.desk.pump = self.window.pump
        self.pressed, input_group = [], self.box.controls.devices.input_group
        poll = input_group.poll

        def listen():
            intake = poll()
            self.pressed += intake.presses
            return intake

        input_group.poll = listen

    def unplug(self):
        super().unplug()
        self.window.close()

    def plug(self, **pad):
        plugged = VirtualPad(self, **pad)
        self.wait(200)
        return plugged

    def type(self, *keys):
        for key in keys:
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.event.Event(kind, key=key, mod=0))
                self.wait(140)

    def learn(self):
        self.loop.mode = LearnMode(self.box.controls, self.flow.lobby)
        return self.wait(200)

    def heard(self):
        pressed, self.pressed = self.pressed, []
        return [str(press.button) for press in pressed]
