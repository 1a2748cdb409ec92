"""The real screen: a window on a desktop, or the whole display on a Pi."""

import os
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import pygame

from ratscrew_display import art
from ratscrew_display.controls import Controls
from ratscrew_display.events import Quit, WindowEvent
from ratscrew_display.hush import hushed
from ratscrew_display.pacing import Pacer
from ratscrew_display.painter import Painter
from ratscrew_display.scene import Briefing, Frame, Play
from ratscrew_display.sprite import drawing

_UNSEEN = ("offscreen", "dummy", "evdev")
_HINTS = {
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "SDL_VIDEO_DOUBLE_BUFFER": "1",  # or KMSDRM's flip returns before the picture is up
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
}


class NoScreen(Exception):
    """Nobody could see what was drawn."""


class Window:
    def __init__(
        self,
        now_ns: Callable[[], int],
        size: tuple[int, int] | None = None,
        fullscreen: bool = False,
        unseen_ok: bool = False,
    ) -> None:
        self._now_ns = now_ns
        self.frame_times_ms: deque[float] = deque(maxlen=3600)
        self.driver = _start_video(unseen_ok)
        self._console = self.driver.lower() == "kmsdrm"
        self._fullscreen = fullscreen or self._console
        self._windowed_size = size or _comfortable_size()
        self._exposed = True
        pygame.display.set_caption("Ratscrew")
        pygame.display.set_icon(drawing(64, 64, "-32 -32 64 64", art.roundel()))
        try:
            self._open()
        except pygame.error as error:
            self.close()
            raise NoScreen(f"the screen could not be opened ({error})") from error
        self.painter = Painter(self._screen.get_size(), self._screen)
        self._controls = Controls(lambda position: self.painter.seat_at(position))
        with suppress(pygame.error):  # the keys and pins still work
            pygame.joystick.init()
        pygame.key.stop_text_input()  # a held key must not open an accent chooser
        pygame.event.set_blocked([pygame.MOUSEMOTION, pygame.JOYAXISMOTION, pygame.FINGERMOTION])

    def _open(self) -> None:
        size, flags = self._windowed_size, pygame.RESIZABLE
        if self._fullscreen:
            size, flags = pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN
            if size[1] >= 2160:  # four times the drawing, for detail that nobody sees from a chair
                size, flags = (size[0] // 2, size[1] // 2), flags | pygame.SCALED
        # A desktop's compositor does the waiting for us; on the bare console the flip must.
        try:
            self._screen = pygame.display.set_mode(size, flags, vsync=int(self._console))
        except pygame.error:
            self._screen = pygame.display.set_mode(size, flags)
        pygame.mouse.set_visible(not self._console)
        refresh_hz = pygame.display.get_current_refresh_rate()
        self._pacer = Pacer(refresh_hz if refresh_hz >= 24 else 60, flip_waits=self._console)
        self._exposed = True

    def pump(self) -> list[WindowEvent]:
        """Keys, gamepads and clicks since the last call."""
        events: list[WindowEvent] = []
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                events.append(Quit())
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED):
                self._exposed = True
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
                self._toggle_fullscreen()
            else:
                events += self._controls.read(event)
        return events

    def _toggle_fullscreen(self) -> None:
        if self._console:
            return
        if not self._fullscreen:
            self._windowed_size = self._screen.get_size()
        self._fullscreen = not self._fullscreen
        try:
            self._open()
        except pygame.error:
            self._fullscreen = not self._fullscreen
            self._open()

    def show(self, frame: Frame) -> int | None:
        """Puts the frame up, or carries on its animation, if a refresh is due. Returns when it went up, if it did."""
        now_ns = self._now_ns()
        if not self._exposed and not self.painter.stale(frame, now_ns):
            if isinstance(frame.scene, Briefing | Play):
                self.painter.warm(frame)
            return None
        if not self._pacer.due(now_ns):
            return None
        began_ns = time.perf_counter_ns()
        self._screen = pygame.display.get_surface() or self._screen
        if self._screen.get_size() != self.painter.size:
            self.painter = Painter(self._screen.get_size(), self._screen)
            self._exposed = True
        elif self._exposed or self._screen is not self.painter.surface:
            self.painter.redraw_on(self._screen)
        self.painter.paint(frame, now_ns)
        self.frame_times_ms.append((time.perf_counter_ns() - began_ns) / 1e6)
        drawing_ns = self._now_ns() - now_ns
        if self._exposed or self._console:
            pygame.display.flip()
        else:
            pygame.display.update(self.painter.dirty)
        self._exposed = False
        shown_ns = self._now_ns()
        self._pacer.flipped(shown_ns, drawing_ns)
        return shown_ns

    def close(self) -> None:
        pygame.joystick.quit()
        pygame.display.quit()


def _start_video(unseen_ok: bool) -> str:
    for name, value in _HINTS.items():
        os.environ.setdefault(name, value)
    try:
        with hushed():
            pygame.display.init()
    except pygame.error as error:
        if not unseen_ok:
            raise NoScreen(f"no display was found ({error})") from error
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
    driver = pygame.display.get_driver()
    if driver in _UNSEEN and not unseen_ok:
        pygame.display.quit()
        raise NoScreen("no display was found")
    if driver == "x11":  # by default SDL would load all of OpenGL just to copy our pixels
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    return driver


def _comfortable_size() -> tuple[int, int]:
    w, h = pygame.display.get_desktop_sizes()[0]
    return (1280, 720) if w >= 1400 and h >= 860 else (1024, 600) if w >= 1024 and h >= 600 else (800, 480)
