"""SDL's keys, mouse and gamepads as plain values."""

from collections.abc import Callable

import pygame

from ratscrew_display.events import Click, WindowEvent
from ratscrew_display.window.keyboard import KeyboardReader
from ratscrew_display.window.pads import PadReader


class SdlInput:
    """Remembers what is held, so that every press has exactly one release."""

    def __init__(self, seat_at: Callable[[tuple[int, int]], int]) -> None:
        self._seat_at = seat_at
        self._keyboard, self._pads = KeyboardReader(), PadReader()
        self._click: Click | None = None

    def read(self, event: pygame.event.Event) -> list[WindowEvent]:
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                lost = self._release_click()
                seat = self._seat_at(event.pos)
                self._click = Click("hand" if seat else "pile", seat, True)
                return [*lost, self._click]
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                return self._release_click()
            case pygame.WINDOWFOCUSLOST:
                return [*self._keyboard.release_all(), *self._release_click()]
        return [*self._keyboard.read(event), *self._pads.read(event)]

    def _release_click(self) -> list[WindowEvent]:
        click, self._click = self._click, None
        return [Click(click.target, click.seat, False)] if click else []
