"""A scaled screen, on which each of the desktop's points is two pixels across."""

from contextlib import closing

import pygame
import pytest

from ratscrew_display.events import Point, Target
from ratscrew_display.scene import Frame, Menu, Row
from ratscrew_display.window.sdl_surfaces import HighDpiSurface
from ratscrew_display.window.window import Window


@pytest.mark.usefixtures("unrehearsed")
@pytest.mark.parametrize("driver", ["cocoa", "wayland"])
def test_it_is_drawn_in_pixels_and_clicked_in_points(monkeypatch, driver):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    monkeypatch.setattr(HighDpiSurface, "size", (400, 240))
    with closing(Window(int, (800, 480))) as window:
        assert window.show(Frame(Menu("Menu", tuple(map(Row, ("One", "Two", "Three")))))) is not None
        x, y = next(text.rect.center for text in window.painter.texts if text.words.text == "Three")
        window.pump()
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(x // 2, y // 2)))
        assert window.pump() == [Point(Target("row", 2), clicked=True)]
