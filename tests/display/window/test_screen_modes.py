"""Which mode the game chooses on a Pi's console."""

import re
import sys

import pygame
import pytest

from ratscrew_display.window.screen_modes import MOST_PIXELS, ScreenMode, best_mode, offered_modes, own_mode

TV = "1920x1080@120 1920x1080@60 1920x1080@50 1920x1080@24 1280x1024@60 1280x720@60 1280x720@50 1024x768@60 640x480@60"
SLOW_PI = 1366 * 768


def modes(text):
    return [ScreenMode(*map(int, mode)) for mode in re.findall(r"(\d+)x(\d+)@(\d+)", text)]


@pytest.mark.parametrize(
    ("own", "offered", "most_pixels", "chosen"),
    [
        ("3840x2160@30", f"4096x2160@24 {TV}", MOST_PIXELS, "1920x1080@60"),  # a Pi 4 on a 4K TV
        ("3840x2160@60", f"1920x1200@60 {TV}", MOST_PIXELS, "1920x1080@60"),  # the TV's shape comes before size
        ("1920x1080@50", TV, MOST_PIXELS, "1920x1080@60"),  # a European TV
        ("1920x1080@30", "1280x720@59 1280x720@50", MOST_PIXELS, "1280x720@59"),
        ("1920x1080@60", TV, MOST_PIXELS, "1920x1080@60"),
        ("1920x1080@60", TV, SLOW_PI, "1280x720@60"),
        ("1366x768@60", TV, SLOW_PI, "1366x768@60"),
        ("2560x1600@60", f"1920x1200@60 {TV}", MOST_PIXELS, "1920x1200@60"),
        ("3440x1440@50", TV, MOST_PIXELS, "1920x1080@60"),
        ("1280x720@50", TV, MOST_PIXELS, "1280x720@60"),  # never larger than the screen is
        ("1024x600@43", "640x480@60", MOST_PIXELS, "1024x600@43"),  # a small panel keeps its own pixels
        ("800x480@75", "640x480@60", MOST_PIXELS, "800x480@75"),
        ("1200x1920@60", "", SLOW_PI, "1200x1920@60"),  # a panel on a ribbon has one mode
    ],
)
def test_it_is_the_largest_smooth_mode_that_is_quick_to_draw(own, offered, most_pixels, chosen):
    assert [best_mode(*modes(own), modes(offered), most_pixels)] == modes(chosen)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has such a console")
def test_the_modes_come_from_the_sdl_that_pygame_uses():
    pygame.display.init()
    try:
        assert offered_modes() == [own_mode()]  # the dummy driver has one
    finally:
        pygame.display.quit()
