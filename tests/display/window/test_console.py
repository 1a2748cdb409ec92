"""The window on a Pi's bare console, where a flip uploads the picture and then waits for the refresh."""

import json
import os
import subprocess
import sys
from ctypes.util import find_library
from dataclasses import replace
from itertools import pairwise

import pygame
import pytest

from ratscrew_display.events import Interrupt, Key
from ratscrew_display.scene import Frame, Menu, Row
from ratscrew_display.window.window import Window
from tests.display.support import MS

MENU = Frame(Menu("Menu", tuple(Row(f"Row {n}") for n in range(5))))


class Console:
    """A screen on a virtual clock. Uploading every row takes `upload_ms`."""

    def __init__(self, monkeypatch):
        self.now_ns, self.upload_ms, self.period_ns = 0, 1, round(1e9 / 59.94)
        self.flips = []  # when each began and ended, and the share of the rows that it uploaded
        monkeypatch.setenv("SDL_RENDER_VSYNC", "")
        monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
        monkeypatch.setattr(pygame.display, "update", self._flip)
        if sys.platform != "linux":
            pytest.skip("only Linux has such a console")
        self.window = Window(lambda: self.now_ns)

    def _flip(self, areas):
        rows = areas[0].unionall(areas).h / pygame.display.get_surface().get_height()
        began_ns = self.now_ns
        self.now_ns = ((began_ns + round(rows * self.upload_ms * MS)) // self.period_ns + 1) * self.period_ns
        self.flips.append((began_ns, self.now_ns, rows))

    def put_up(self, frame, whole=False):
        """Turn a loop every millisecond until the frame is up."""
        if whole:
            pygame.event.post(pygame.event.Event(pygame.WINDOWEXPOSED))
        self.window.pump()
        while (shown_ns := self.window.show(frame)) is None:
            self.now_ns += MS
        assert shown_ns == self.flips[-1][1]
        self.now_ns += MS

    def cursor_at(self, row):
        self.put_up(replace(MENU, scene=replace(MENU.scene, cursor=row)))


@pytest.fixture
def console(monkeypatch):
    console = Console(monkeypatch)
    yield console
    console.window.close()


@pytest.mark.parametrize("upload_ms", [1, 5, 10])
def test_once_it_has_learnt_the_upload_it_makes_every_refresh_and_blocks_little_longer(console, upload_ms):
    console.upload_ms = upload_ms
    for _ in range(60):
        console.put_up(MENU, whole=True)
    flips = console.flips[5:]
    assert {later[1] - earlier[1] for earlier, later in pairwise(flips)} == {console.period_ns}
    assert max(ended - began for began, ended, _ in flips) <= (upload_ms + 4.5) * MS


def test_a_change_at_any_moment_is_up_by_the_first_refresh_that_it_can_make(console):
    console.upload_ms = 5
    for idle_ms in range(34):  # it learns from the refreshes that it misses
        console.now_ns += idle_ms * MS
        console.put_up(MENU, whole=True)
    for idle_ms in (*range(34), 700, 1200):
        console.now_ns += idle_ms * MS
        changed_ns = console.now_ns
        console.put_up(MENU, whole=True)
        assert console.flips[-1][1] - changed_ns <= console.period_ns + 6.5 * MS  # upload, turn and margin
        began, ended, _ = console.flips[-1]
        drift_ms = idle_ms / 1000  # the screen's 59.94 Hz against the 60 that it reports
        assert ended - began <= (9.5 + drift_ms) * MS


def test_a_small_change_uploads_few_rows_and_does_not_wait_as_long_as_a_whole_picture(console):
    console.upload_ms = 10
    for _ in range(10):
        console.put_up(MENU, whole=True)
    for row in (1, 0) * 5:
        console.cursor_at(row)
    assert all(rows < 0.3 and ended - began < 7 * MS for began, ended, rows in console.flips[-5:])


def test_one_stall_in_a_flip_is_forgotten(console):
    console.cursor_at(0)
    console.upload_ms = 3000
    console.cursor_at(1)
    console.upload_ms = 1
    for row in (0, 1) * 450:
        console.cursor_at(row)
    began, ended, _ = console.flips[-1]
    assert ended - began <= 4.5 * MS


def test_ctrl_c_is_passed_on_since_the_muted_console_sends_no_signal(console):
    for mod, expected in ((pygame.KMOD_LCTRL, [Interrupt, Key]), (0, [Key])):
        pygame.event.post(pygame.event.Event(pygame.KEYUP, key=pygame.K_c, scancode=pygame.KSCAN_C))
        console.window.pump()
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_c, scancode=pygame.KSCAN_C, mod=mod))
        assert [type(event) for event in console.window.pump()] == expected


def test_opened_again_for_another_screen_it_draws_the_whole_picture_and_still_takes_keys(console):
    console.put_up(MENU)
    before = pygame.image.tobytes(pygame.display.get_surface(), "RGB")
    console.window.reopen()
    console.put_up(MENU)
    assert pygame.image.tobytes(pygame.display.get_surface(), "RGB") == before
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_c, scancode=pygame.KSCAN_C, mod=0))
    assert Key("c", True) in console.window.pump()


READ_BACK = """
import ctypes, itertools, json, sys, pygame
from ratscrew_display.scene import Frame, Notice
from ratscrew_display.window import screen_modes
from ratscrew_display.window.window import Window
pygame.display.init()
pygame.display.gl_set_attribute(pygame.GL_ALPHA_SIZE, 8)  # as KMSDRM's scan-out surface has
pygame.display.get_driver = lambda: "KMSDRM"
if sys.argv[1] == "4K":
    pygame.display.get_desktop_sizes = lambda: [(3840, 2160)]
    screen_modes.offered_modes = lambda: [screen_modes.ScreenMode(1920, 1080, 60)]
window = Window(itertools.count(0, 1_000_000).__next__)
for title in ("Hello", "Goodbye"):  # the second uploads only some rows
    while window.show(Frame(Notice(title, ()), rotation=int(sys.argv[2]))) is None:
        pass
sdl = ctypes.CDLL(next(line.split(None, 5)[-1].strip() for line in open("/proc/self/maps") if "libSDL2-2" in line))
sdl.SDL_GL_GetProcAddress.restype = ctypes.c_void_p
screen = pygame.display.get_surface()
w, h = screen.get_size()
pixels = (ctypes.c_ubyte * (w * h * 4))()
read = ctypes.CFUNCTYPE(None, *[ctypes.c_int] * 6, ctypes.c_void_p)(sdl.SDL_GL_GetProcAddress(b"glReadPixels"))
read(0, 0, w, h, 0x1908, 0x1401, pixels)  # GL_RGBA, GL_UNSIGNED_BYTE
handed = pygame.image.frombytes(bytes(pixels), (w, h), "RGBA", True)
same = pygame.image.tobytes(handed, "RGB") == pygame.image.tobytes(screen, "RGB")
print(json.dumps([sorted(set(bytes(pixels)[3::4])), same, sdl.SDL_GL_GetSwapInterval()]))
"""


@pytest.mark.slow
@pytest.mark.parametrize(("screen", "degrees"), [("usual", "0"), ("usual", "90"), ("4K", "0")])
def test_every_pixel_handed_to_the_console_is_opaque_and_the_flip_waits_for_the_refresh(screen, degrees):
    if sys.platform != "linux" or not (find_library("EGL") and find_library("GLESv2")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Mesa's EGL")
    environment = os.environ | {"SDL_VIDEODRIVER": "offscreen", "SDL_FRAMEBUFFER_ACCELERATION": "1"}
    run = subprocess.run([sys.executable, "-c", READ_BACK, screen, degrees], env=environment, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
    alphas, shows_the_picture, swap_interval = json.loads(run.stdout)
    assert (alphas, shows_the_picture, swap_interval) == ([255], True, 1)
