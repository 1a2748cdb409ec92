"""The real screen: a window on a desktop, or the whole display on a Pi."""

import os
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import pygame

from ratscrew_display.events import Focus, Interrupt, Navigate, Point, Quit, Text, Wheel, WindowEvent
from ratscrew_display.painter import Painter
from ratscrew_display.quiet_stderr import quiet_stderr
from ratscrew_display.scene import Briefing, Frame, Play
from ratscrew_display.window.frame_pacing import Pacer
from ratscrew_display.window.rotation import copy_turned, turned_area, turned_size
from ratscrew_display.window.screen_modes import MOST_PIXELS
from ratscrew_display.window.sdl_input import SdlInput
from ratscrew_display.window.sdl_surfaces import ConsoleSurface, HighDpiSurface, PlainSurface

_UNSEEN = ("offscreen", "dummy", "evdev")
_DENSE = ("cocoa", "wayland")
_HINTS = {
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "SDL_VIDEO_DOUBLE_BUFFER": "1",  # or KMSDRM's flip returns before the picture is up
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows stretches the picture on a scaled screen
}


class NoScreen(Exception):
    """Nobody could see what was drawn."""


class Window:
    """`most_pixels` limits the size of the mode that it chooses on a console."""

    def __init__(
        self,
        now_ns: Callable[[], int],
        size: tuple[int, int] | None = None,
        fullscreen: bool = False,
        unseen_ok: bool = False,
        most_pixels: int = MOST_PIXELS,
    ) -> None:
        self._now_ns, self._unseen_ok = now_ns, unseen_ok
        self.frame_times_ms: deque[float] = deque(maxlen=3600)
        self.driver = _start_video(unseen_ok)
        self.on_console = self.driver.lower() == "kmsdrm"
        self._fullscreen = fullscreen or self.on_console
        self._windowed_size = size or _comfortable_size()
        self._exposed = True
        self._rotation = 0
        self._typing = False
        self._still_until_ns = 0
        self._painted = False  # a picture is waiting for its flip
        self._dirty: list[pygame.Rect] = []  # what that flip must upload
        if self.on_console:
            # pygame's own `vsync` and SCALED hand the console pixels of alpha 0, which a Pi 4 or 5 shows as black.
            os.environ["SDL_RENDER_VSYNC"] = "1"
            self._output: PlainSurface | HighDpiSurface = ConsoleSurface(most_pixels)
        else:
            self._output = HighDpiSurface() if self.driver in _DENSE else PlainSurface()
        try:
            self._open()
        except pygame.error as error:
            self.close()
            raise NoScreen(f"the screen could not be opened ({error})") from error
        self.painter = Painter(self._screen.get_size(), self._screen)
        self._controls = SdlInput(lambda position: self.painter.seat_at(self._in_picture(position)))
        with suppress(pygame.error):  # the keys and pins still work
            pygame.joystick.init()
        _limit_events()

    def reopen(self) -> None:
        """Start again on the screen that is plugged in now. On the console, SDL looks only when it starts.

        Raises NoScreen, after which the window can only be closed.
        """
        self._output.close()
        pygame.display.quit()
        _start_video(self._unseen_ok)
        try:
            self._open()
        except pygame.error as error:
            raise NoScreen(f"the screen could not be opened ({error})") from error
        self._typing, self._painted, self._dirty = False, False, []
        _limit_events()

    def _open(self) -> None:
        self._output.open(turned_size(self._windowed_size, self._rotation), self._fullscreen)
        self._screen = self._output.surface
        pygame.mouse.set_visible(not self.on_console)
        refresh_hz = self._output.refresh_hz
        self._pacer = Pacer(refresh_hz if refresh_hz >= 24 else 60, flip_waits=self.on_console)
        self._exposed = True

    def pump(self) -> list[WindowEvent]:
        """Keys, gamepads and clicks since the last call."""
        events: list[WindowEvent] = []
        for event in pygame.event.get():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                events.append(Quit())
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED):
                self._exposed = True
            elif self.on_console and _is_ctrl_c(event):  # SDL has muted the console, which would have sent the signal
                events += [Interrupt(), *self._controls.read(event)]
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
                self._toggle_fullscreen()
            elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
                events += [Focus(event.type == pygame.WINDOWFOCUSGAINED), *self._controls.read(event)]
            elif event.type == pygame.TEXTINPUT:
                events.append(Text(event.text))
            else:
                events += self._point(event) or self._controls.read(event)
        return events

    def _point(self, event: pygame.event.Event) -> list[WindowEvent]:
        if event.type == pygame.MOUSEWHEEL and event.y:
            return [Wheel(-event.y)]
        if event.type == pygame.MOUSEBUTTONDOWN and event.button in (pygame.BUTTON_RIGHT, pygame.BUTTON_X1):
            return [Navigate("back", True), Navigate("back", False)]
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if clicked or event.type == pygame.MOUSEMOTION:
            target = self.painter.target_at(self._in_picture(event.pos))
            return [Point(target, clicked)] if target else []
        return []

    def _toggle_fullscreen(self) -> None:
        if self.on_console:
            return
        if not self._fullscreen:
            self._windowed_size = turned_size(self._output.size, self._rotation)
        self._fullscreen = not self._fullscreen
        try:
            self._open()
        except pygame.error:
            self._fullscreen = not self._fullscreen
            self._open()

    def show(self, frame: Frame) -> int | None:
        """Puts the frame up, or carries on its animation, if a refresh is due. Returns when it went up, if it did."""
        self._rotate(frame.rotation)
        if frame.typing != self._typing:
            self._typing = frame.typing
            (pygame.key.start_text_input if frame.typing else pygame.key.stop_text_input)()
        now_ns = self._now_ns()
        animates = not self._painted and now_ns >= self._still_until_ns and self.painter.moving(now_ns)
        if (changed := self._exposed or self.painter.differs(frame)) or animates:
            self._paint(frame, now_ns)
            if not (changed or self._dirty):  # the animation is holding still
                self._painted, self._still_until_ns = False, now_ns + self._pacer.period_ns
        if not self._painted:
            if isinstance(frame.scene, Briefing | Play):
                self.painter.warm(frame)
            return None
        if self._dirty:
            rows = self._dirty[0].unionall(self._dirty).h / self._screen.get_height()  # SDL uploads whole rows
            if not self._pacer.due(began_ns := self._now_ns(), rows):
                return None
            self._output.flip(self._dirty)
            self._pacer.flipped(began_ns, self._now_ns(), rows)
        self._painted, self._dirty = False, []
        return self._now_ns()

    def _rotate(self, degrees: int | None) -> None:
        if degrees is None:
            degrees = 90 if self._fullscreen and self._screen.get_height() > self._screen.get_width() else 0
        if degrees != self._rotation:
            self._rotation, self._exposed = degrees, True
            if not self._fullscreen:
                self._open()

    def _paint(self, frame: Frame, now_ns: int) -> None:
        began_ns = time.perf_counter_ns()
        screen = self._output.surface
        size = turned_size(screen.get_size(), self._rotation)
        if self._exposed or screen is not self._screen or size != self.painter.size:
            canvas = pygame.Surface(size, 0, screen) if self._rotation else screen
            if size != self.painter.size:
                self.painter = Painter(size, canvas)
            self.painter.redraw_on(canvas)
            self._screen, self._exposed, self._dirty = screen, False, []
        self.painter.paint(frame, now_ns, pile_first=True)
        for area in self.painter.dirty:
            self._dirty.append(
                copy_turned(self.painter.surface, area, screen, self._rotation) if self._rotation else area
            )
        self._painted = True
        self.frame_times_ms.append((time.perf_counter_ns() - began_ns) / 1e6)

    def _in_picture(self, position: tuple[int, int]) -> tuple[int, int]:
        density = self._screen.get_width() / self._output.size[0]
        return turned_area(
            pygame.Rect(position[0] * density, position[1] * density, 1, 1), self._screen.get_size(), -self._rotation
        ).topleft

    def close(self) -> None:
        pygame.joystick.quit()
        self._output.close()
        pygame.display.quit()


def _start_video(unseen_ok: bool) -> str:
    for name, value in _HINTS.items():
        os.environ.setdefault(name, value)
    try:
        with quiet_stderr():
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


def _limit_events() -> None:
    pygame.key.stop_text_input()  # a held key must not open an accent chooser
    pygame.event.set_blocked(pygame.FINGERMOTION)


def _is_ctrl_c(event: pygame.event.Event) -> bool:
    return event.type == pygame.KEYDOWN and event.key == pygame.K_c and bool(event.mod & pygame.KMOD_CTRL)


def _comfortable_size() -> tuple[int, int]:
    w, h = pygame.display.get_desktop_sizes()[0]
    if h >= 1300 and w >= 2200:  # it is probably scaled, so that 1280 pixels would be small
        return 1920, 1080
    return (1280, 720) if w >= 1400 and h >= 860 else (1024, 600) if w >= 1024 and h >= 600 else (800, 480)
