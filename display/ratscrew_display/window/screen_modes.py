"""Chooses the size and refresh rate of a screen that the game has to itself, as it does on a Pi's console.

pygame can choose a size but not a rate, and SDL then keeps the screen's own: 30 Hz, for a Pi 4 on a 4K TV. So this
module calls SDL's own functions, in the copy of SDL that pygame has loaded.
"""

import ctypes
from collections.abc import Iterable
from typing import NamedTuple

import pygame

MOST_PIXELS = 1920 * 1200  # more would be slow to draw, for detail that nobody sees from a chair
_SMOOTH_HZ = 59  # SDL may round 59.94 down
_LEAST_PIXELS = 1280 * 720  # below this, a slow or large picture is better than a coarse one
_EXCLUSIVE_FULLSCREEN = 1  # SDL_WINDOW_FULLSCREEN


class ScreenMode(NamedTuple):
    width: int
    height: int
    hz: int

    @property
    def pixels(self) -> int:
        return self.width * self.height


def best_mode(own: ScreenMode, offered: Iterable[ScreenMode], most_pixels: int) -> ScreenMode:
    """The screen's `own` mode if that is smooth and small enough. Otherwise the largest that is, in the same shape."""
    least_pixels = min(own.pixels, _LEAST_PIXELS)
    most_pixels = min(own.pixels, most_pixels)
    good = [mode for mode in (own, *offered) if mode.hz >= _SMOOTH_HZ and least_pixels <= mode.pixels <= most_pixels]
    if own in good or not good:
        return own

    def merit(mode: ScreenMode) -> tuple[bool, int, int]:
        same_shape = abs(mode.width * own.height / (mode.height * own.width) - 1) < 0.02
        return same_shape, mode.pixels, -abs(mode.hz - 60)

    return max(good, key=merit)


class _SdlMode(ctypes.Structure):
    _fields_ = (
        ("format", ctypes.c_uint32),
        ("w", ctypes.c_int),
        ("h", ctypes.c_int),
        ("refresh_rate", ctypes.c_int),
        ("driverdata", ctypes.c_void_p),
    )


def _sdl() -> ctypes.CDLL:
    assert pygame.display.__file__
    return ctypes.CDLL(pygame.display.__file__)  # on Linux this also finds the functions of the libraries that it uses


def own_mode() -> ScreenMode:
    """The mode that the screen was in before the game opened it."""
    return ScreenMode(*pygame.display.get_desktop_sizes()[0], pygame.display.get_desktop_refresh_rates()[0])


def offered_modes() -> list[ScreenMode]:
    sdl, mode, modes = _sdl(), _SdlMode(), []
    for index in range(sdl.SDL_GetNumDisplayModes(0)):
        sdl.SDL_GetDisplayMode(0, index, ctypes.byref(mode))
        modes.append(ScreenMode(mode.w, mode.h, mode.refresh_rate))
    return modes


def switch_to(mode: ScreenMode) -> None:
    """Put the screen in this mode. The window must be open at that size. If SDL refuses, the picture stays as it is."""
    sdl = _sdl()
    sdl.SDL_GetKeyboardFocus.restype = ctypes.c_void_p
    window = ctypes.c_void_p(sdl.SDL_GetKeyboardFocus())  # on the console, the only window always has it
    sdl.SDL_SetWindowDisplayMode(window, ctypes.byref(_SdlMode(0, *mode)))
    sdl.SDL_SetWindowFullscreen(window, _EXCLUSIVE_FULLSCREEN)
