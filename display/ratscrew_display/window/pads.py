"""SDL's gamepads, arcade encoders and buzzers as plain values. Buttons, triggers and sticks all go down and up."""

import ctypes
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import pygame
from pygame._sdl2 import controller  # despite its name, the documented module for SDL's controller mappings

from ratscrew_display.events import PadButton, PadFound, PadGone, WindowEvent

PRESSED, RELEASED = 0.6, 0.4  # how far an axis is from rest: a stick can go 1, and a trigger 2
_HAT = {1: "up", 2: "right", 4: "down", 8: "left"}
_STICK = {"leftx": ("dpleft", "dpright"), "lefty": ("dpup", "dpdown")}
_UNKNOWN_PAD = {"leftx": "a0", "lefty": "a1", **{f"dp{way}": f"h0.{bit}" for bit, way in _HAT.items()}}


@dataclass
class _Pad:
    joystick: pygame.joystick.JoystickType  # SDL reports only those that are kept open
    names: Mapping[str, str]
    rests: dict[int, int]  # of each axis
    held: set[str] = field(default_factory=set)


class PadReader:
    """Remembers what is held, so that every press has exactly one release."""

    def __init__(self) -> None:
        self._pads: dict[int, _Pad] = {}

    def read(self, event: pygame.event.Event) -> list[WindowEvent]:
        if event.type == pygame.JOYDEVICEADDED:
            return self._open(event.device_index)
        number = event.dict.get("instance_id", -1)
        if not (pad := self._pads.get(number)):
            return []
        changes = {control: down for control, down in _states(pad, event) if down != (control in pad.held)}
        pad.held ^= set(changes)
        level = event.value if event.type == pygame.JOYAXISMOTION else 0
        events = [PadButton(number, name, down, pad.names.get(name, ""), level) for name, down in changes.items()]
        if event.type == pygame.JOYDEVICEREMOVED:
            del self._pads[number]
            return [*events, PadGone(number)]
        return [*events]

    def _open(self, index: int) -> list[WindowEvent]:
        try:
            joystick = pygame.joystick.Joystick(index)
            controller.init()
            # A pad's motion sensor can be a device of its own, which SDL takes for that pad.
            known = controller.is_controller(index) and joystick.get_numbuttons() > 0
            mapping = controller.Controller(index).get_mapping() if known else _UNKNOWN_PAD
        except pygame.error:
            return []  # pulled out again already
        if (number := joystick.get_instance_id()) in self._pads:
            return []
        self._pads[number] = _Pad(joystick, dict(_named_controls(mapping)), dict(_trigger_rests(mapping)))
        return [PadFound(number, joystick.get_guid(), joystick.get_name() or "", known, _path(index))]


def plugged_pads() -> list[tuple[str, str]]:
    """The name of each pad that has buttons, and the file that it is read from. It needs no window."""
    pygame.joystick.init()
    pads = [pygame.joystick.Joystick(index) for index in range(pygame.joystick.get_count())]
    return [(pad.get_name() or "", _path(index)) for index, pad in enumerate(pads) if pad.get_numbuttons()]


def _path(index: int) -> str:
    """The file that SDL reads a pad from, on Linux. pygame has no call for it, so we ask the SDL that pygame loaded."""
    if sys.platform != "linux":
        return ""
    path_for_index = ctypes.CDLL(pygame.joystick.__file__).SDL_JoystickPathForIndex
    path_for_index.restype = ctypes.c_char_p
    return (path_for_index(index) or b"").decode(errors="replace")


def _states(pad: _Pad, event: pygame.event.Event) -> Iterator[tuple[str, bool]]:
    """The controls that this event speaks of, and whether each is down."""
    match event.type:
        case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
            yield f"button {event.button}", event.type == pygame.JOYBUTTONDOWN
        case pygame.JOYHATMOTION:
            x, y = event.value
            for way, down in (("up", y > 0), ("right", x > 0), ("down", y < 0), ("left", x < 0)):
                yield f"hat {event.hat} {way}", down
        case pygame.JOYAXISMOTION:
            rest = pad.rests.setdefault(event.axis, round(event.value))  # SDL sends where an axis began, first of all
            for sign, travel in (("+", event.value - rest), ("-", rest - event.value)):
                control = f"axis {event.axis}{sign}"
                yield control, travel > (RELEASED if control in pad.held else PRESSED)
        case pygame.JOYDEVICEREMOVED:
            yield from ((control, False) for control in sorted(pad.held))


def _trigger_rests(mapping: Mapping[str, str]) -> Iterator[tuple[int, int]]:
    """A trigger that has an axis to itself rests at one end, though it may first report the middle."""
    for name in ("lefttrigger", "righttrigger"):
        if found := re.fullmatch(r"a(\d+)(~?)", mapping.get(name, "")):
            yield int(found[1]), 1 if found[2] else -1


def _named_controls(mapping: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each control with SDL's name for it. A mapping has entries such as a:b1, dpup:h0.1, dpup:-a1 and leftx:a0~."""
    for name, source in mapping.items():
        if found := re.fullmatch(r"b(\d+)", source):
            yield f"button {found[1]}", name
        elif found := re.fullmatch(r"h(\d+)\.([1248])", source):
            yield f"hat {found[1]} {_HAT[int(found[2])]}", name
        elif found := re.fullmatch(r"([-+]?)a(\d+)(~?)", source):
            half, axis, inverted = found.groups()
            back, forward = "+-" if inverted else "-+"
            if name in _STICK:
                yield from zip((f"axis {axis}{back}", f"axis {axis}{forward}"), _STICK[name], strict=True)
            else:
                yield f"axis {axis}{half or forward}", name
