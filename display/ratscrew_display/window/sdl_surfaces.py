"""The ways to get pixels from SDL. Sizes are in the desktop's points, which on a scaled screen are not pixels."""

import warnings
from collections.abc import Sequence

import pygame

from ratscrew_display.art import rats_and_suits
from ratscrew_display.drawing.sprite import drawing
from ratscrew_display.window import screen_modes

_TITLE = "Ratscrew"
Size = tuple[int, int]


def _icon() -> pygame.Surface:
    return drawing(64, 64, "-32 -32 64 64", rats_and_suits.roundel())


class PlainSurface:
    """For Windows and X11, where a point is a pixel. Only what changed is uploaded."""

    def __init__(self) -> None:
        self._fullscreen = False
        pygame.display.set_caption(_TITLE)
        pygame.display.set_icon(_icon())

    def open(self, size: Size, fullscreen: bool) -> None:
        with warnings.catch_warnings():  # we draw at whatever size the desktop gives
            warnings.filterwarnings("ignore", "Requested window", RuntimeWarning)
            if fullscreen:
                self._opened = self._fill_the_screen()
            else:
                self._opened = pygame.display.set_mode(size, pygame.RESIZABLE)
                if self._fullscreen:  # the size was set while it still filled the screen
                    self._opened = pygame.display.set_mode(size, pygame.RESIZABLE)
        self._fullscreen = fullscreen

    def _fill_the_screen(self) -> pygame.Surface:
        surface = pygame.display.set_mode((0, 0), pygame.FULLSCREEN)  # the size of the screen that the window is on
        width, height = surface.get_size()
        if height >= 2160:  # four times the drawing, for detail that nobody sees from a chair
            return pygame.display.set_mode((width // 2, height // 2), pygame.FULLSCREEN | pygame.SCALED)
        return surface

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


class ConsoleSurface(PlainSurface):
    """For a Pi with no desktop, where the game always fills the screen and chooses its mode."""

    def __init__(self, most_pixels: int) -> None:
        super().__init__()
        self._most_pixels = most_pixels

    def _fill_the_screen(self) -> pygame.Surface:
        own = screen_modes.own_mode()
        mode = screen_modes.best_mode(own, screen_modes.offered_modes(), self._most_pixels)
        surface = pygame.display.set_mode((mode.width, mode.height), pygame.FULLSCREEN)
        if mode != own:
            screen_modes.switch_to(mode)
        return surface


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
