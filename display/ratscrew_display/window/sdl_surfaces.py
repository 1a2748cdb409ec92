"""Two ways to get pixels from SDL. Sizes are in the desktop's points, which on a scaled screen are not pixels."""

import warnings
from collections.abc import Sequence

import pygame

from ratscrew_display.art import rats_and_suits
from ratscrew_display.drawing.sprite import drawing

_TITLE = "Ratscrew"
_FULL_HD = (1920, 1080)
Size = tuple[int, int]


def _icon() -> pygame.Surface:
    return drawing(64, 64, "-32 -32 64 64", rats_and_suits.roundel())


class PlainSurface:
    """For Windows, X11 and the console, where a point is a pixel. Only what changed is uploaded."""

    def __init__(self, console: bool) -> None:
        self._console, self._fullscreen = console, False
        pygame.display.set_caption(_TITLE)
        pygame.display.set_icon(_icon())

    def open(self, size: Size, fullscreen: bool) -> None:
        flags = pygame.RESIZABLE
        if fullscreen:
            size, flags = pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN
            if size[1] >= 2160:  # four times the drawing, for detail that nobody sees from a chair
                if not self._console:
                    size, flags = (size[0] // 2, size[1] // 2), flags | pygame.SCALED
                elif _FULL_HD in pygame.display.list_modes():
                    size = _FULL_HD
        with warnings.catch_warnings():  # we draw at whatever size the desktop gives
            warnings.filterwarnings("ignore", "Requested window", RuntimeWarning)
            self._opened = pygame.display.set_mode(size, flags)
            if self._fullscreen and not fullscreen:  # the size was set while it still filled the screen
                self._opened = pygame.display.set_mode(size, flags)
        self._fullscreen = fullscreen

    @property
    def surface(self) -> pygame.Surface:
        return pygame.display.get_surface() or self._opened

    @property
    def size(self) -> Size:
        return self.surface.get_size()

    @property
    def refresh_hz(self) -> int:
        return pygame.display.get_current_refresh_rate()

    def flip(self, changed: Sequence[pygame.Rect]) -> None:
        pygame.display.update(changed)

    def close(self) -> None:
        pass


class HighDpiSurface:
    """For macOS and Wayland, which would blur a plain surface by stretching it over a scaled screen's pixels."""

    def __init__(self) -> None:
        self._window: pygame.Window | None = None

    @property
    def _opened(self) -> pygame.Window:
        assert self._window
        return self._window

    def open(self, size: Size, fullscreen: bool) -> None:
        if not self._window:
            self._window = pygame.Window(_TITLE, size, resizable=True, allow_high_dpi=True)
            self._window.set_icon(_icon())
        if fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()
            self._window.size = size

    @property
    def surface(self) -> pygame.Surface:
        return self._opened.get_surface()

    @property
    def size(self) -> Size:
        return self._opened.size

    @property
    def refresh_hz(self) -> int:
        return pygame.display.get_desktop_refresh_rates()[0]

    def flip(self, changed: Sequence[pygame.Rect]) -> None:
        self._opened.flip()

    def close(self) -> None:
        if window := self._window:
            self._window = None
            window.destroy()
