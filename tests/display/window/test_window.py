import os
import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import pygame
import pytest

from ratscrew_display.events import Click, Focus, Key, Quit
from ratscrew_display.scene import Frame, Notice, Play
from ratscrew_display.window.window import NoScreen, Window
from tests.display.scenes import seats, usual
from tests.display.support import MS

pytestmark = pytest.mark.usefixtures("unrehearsed")
HELLO, GOODBYE = Frame(Notice("Hello", ())), Frame(Notice("Goodbye", ()))


@pytest.fixture
def clock():
    return SimpleNamespace(ns=0)


@pytest.fixture
def window(clock):
    opened = Window(lambda: clock.ns, (800, 480), unseen_ok=True)
    opened.pump()
    yield opened
    opened.close()


def send(window, kind, **details):
    pygame.event.post(pygame.event.Event(kind, details))
    return window.pump()


def shown_at_ms(window, clock, frame, for_ms):
    times = []
    for _ in range(for_ms):
        if (at_ns := window.show(frame)) is not None:
            times.append(at_ns // MS)
        clock.ns += MS
    return times


def test_it_refuses_to_run_unseen():
    with pytest.raises(NoScreen):
        Window(lambda: 0)
    assert not pygame.display.get_init()


def test_a_video_driver_that_fails_is_no_screen_unless_that_will_do(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    with pytest.raises(NoScreen):
        Window(lambda: 0)
    window = Window(lambda: 0, unseen_ok=True)
    assert window.driver == "dummy"
    window.close()


def test_a_still_frame_goes_up_once(window, clock):
    assert shown_at_ms(window, clock, HELLO, 100) == [0]
    assert pygame.image.tobytes(pygame.display.get_surface(), "RGB") == window.painter.rgb()
    assert pygame.display.get_caption()[0] == "Ratscrew"
    assert len(window.frame_times_ms) == 1


def test_a_changed_frame_goes_up_within_one_refresh(window, clock):
    assert shown_at_ms(window, clock, HELLO, 1) == [0]
    assert shown_at_ms(window, clock, GOODBYE, 99) == [17]
    assert shown_at_ms(window, clock, HELLO, 50) == [100]
    assert pygame.image.tobytes(pygame.display.get_surface(), "RGB") == window.painter.rgb()


def test_an_animation_gets_one_picture_a_refresh_and_then_stops(window, clock):
    times = shown_at_ms(window, clock, Frame(usual(2)["won"]), 2000)
    assert min(later - earlier for earlier, later in pairwise(times)) == 17
    assert times[:20] == list(range(0, 340, 17)) and times[-1] < 1300


def test_it_draws_again_when_uncovered_or_resized(window, clock):
    shown_at_ms(window, clock, HELLO, 50)
    send(window, pygame.WINDOWEXPOSED)
    assert shown_at_ms(window, clock, HELLO, 50) == [50]
    pygame.display.set_mode((900, 500), pygame.RESIZABLE)
    send(window, pygame.WINDOWSIZECHANGED)
    assert shown_at_ms(window, clock, HELLO, 50) == [100]
    assert window.painter.size == (900, 500)


def test_f11_goes_to_the_full_screen_and_back(window, clock):
    for size in (pygame.display.get_desktop_sizes()[0], (800, 480)):
        assert send(window, pygame.KEYDOWN, key=pygame.K_F11) == []
        shown_at_ms(window, clock, HELLO, 20)
        assert window.painter.size == size


def test_f11_fills_the_screen_that_the_window_is_on_and_not_the_first(window, clock, monkeypatch):
    tv = pygame.display.get_desktop_sizes()[0]
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(800, 500), tv])
    set_mode, asked = pygame.display.set_mode, []
    monkeypatch.setattr(pygame.display, "set_mode", lambda size, flags: asked.append(size) or set_mode(size, flags))
    send(window, pygame.KEYDOWN, key=pygame.K_F11)
    shown_at_ms(window, clock, HELLO, 20)
    assert window.painter.size == tv and (800, 500) not in asked


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_turned_picture_is_whole_goes_up_on_time_and_takes_clicks_where_it_is_drawn(window, clock, degrees):
    frame = Frame(Play(seats(4)), layout="table", rotation=degrees)
    assert shown_at_ms(window, clock, frame, 1) == [0]
    assert shown_at_ms(window, clock, replace(frame, scene=Play(seats(4), pile=("7H",))), 50) == [17]
    screen = pygame.display.get_surface()
    assert window.painter.size == (800, 480)
    assert pygame.image.tobytes(pygame.transform.rotate(screen, degrees), "RGB") == window.painter.rgb()
    for seat in range(1, 5):  # bottom, left, top and right, before the turn
        edge = ("midbottom", "midleft", "midtop", "midright")[(seat - 1 + degrees // 90) % 4]
        position = getattr(screen.get_rect().inflate(-40, -40), edge)
        assert send(window, pygame.MOUSEBUTTONDOWN, button=1, pos=position)[-1].seat == seat


def test_a_portrait_screen_is_turned_unless_told_otherwise(clock, monkeypatch):
    set_mode = pygame.display.set_mode
    monkeypatch.setattr(pygame.display, "set_mode", lambda *_: set_mode((480, 760)))  # the dummy screen is wide
    with closing(Window(lambda: clock.ns, fullscreen=True, unseen_ok=True)) as window:
        window.show(HELLO)
        assert window.painter.size == (760, 480)
        window.show(replace(HELLO, rotation=0))
        assert window.painter.size == (480, 760)


def test_keys_come_once_down_and_once_up(window):
    assert send(window, pygame.KEYDOWN, key=pygame.K_SPACE) == [Key("space", True)]
    assert send(window, pygame.KEYDOWN, key=pygame.K_SPACE) == []
    assert send(window, pygame.KEYUP, key=pygame.K_SPACE) == [Key("space", False)]
    assert send(window, pygame.KEYUP, key=pygame.K_SPACE) == []
    assert send(window, pygame.KEYDOWN, key=ord("ö")) == [Key("ö", True)]
    assert send(window, pygame.QUIT) == [Quit()]


def test_losing_the_focus_lets_go_of_everything(window):
    send(window, pygame.KEYDOWN, key=pygame.K_f)
    send(window, pygame.MOUSEBUTTONDOWN, button=1, pos=(1, 1))
    assert send(window, pygame.WINDOWFOCUSLOST) == [Focus(False), Key("f", False), Click("pile", 0, False)]


def test_a_click_names_a_hand_or_the_pile_and_its_release_names_the_same(window):
    window.show(Frame(Play(seats(2)), layout="table"))
    assert send(window, pygame.MOUSEBUTTONDOWN, button=1, pos=(400, 30)) == [Click("hand", 2, True)]
    assert send(window, pygame.MOUSEBUTTONUP, button=1, pos=(400, 240)) == [Click("hand", 2, False)]
    assert send(window, pygame.MOUSEBUTTONDOWN, button=1, pos=(400, 240)) == [Click("pile", 0, True)]
    assert send(window, pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_WHEELUP, pos=(400, 240)) == []


def test_a_gamepad_gone_before_it_is_opened_does_no_harm(window):
    assert send(window, pygame.JOYDEVICEADDED, device_index=99) == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_sdl_leaves_sigterm_alone_and_says_nothing():
    program = (
        "import signal; from ratscrew_display.window.window import Window;"
        "from ratscrew_display.sound.speaker import Speaker;"
        "Speaker(); Window(int, unseen_ok=True); signal.raise_signal(signal.SIGTERM)"
    )
    names = ("SDL_NO_SIGNAL_HANDLERS", "PYGAME_HIDE_SUPPORT_PROMPT")
    clean = {name: value for name, value in os.environ.items() if name not in names}
    run = subprocess.run([sys.executable, "-u", "-c", program], env=clean, capture_output=True, check=False)
    assert (run.returncode, run.stdout) == (-15, b"")


IN_A_REAL_WINDOW = """
import subprocess, time
from ratscrew_display.scene import Frame, Notice
from ratscrew_display.window.window import Window
window = Window(time.monotonic_ns, (800, 480))
def until(done, *command):
    events = []
    subprocess.run(["xdotool", *command], check=True)
    while not done(events):
        events += window.pump()
        window.show(Frame(Notice("Hello", ())))
        time.sleep(0.001)
    return events
ours = ["search", "--sync", "--class", "^Ratscrew$"]
until(lambda _: window.frame_times_ms, *ours, "windowfocus", "--sync")
print(window.driver, until(lambda events: len(events) == 2, "key", "f"))
until(lambda _: window.painter.size == (1000, 700), *ours, "windowsize", "1000", "700")
"""


@pytest.mark.slow
def test_a_real_window_takes_keys_and_is_resized():
    if not (shutil.which("xvfb-run") and shutil.which("xdotool")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs xvfb-run and xdotool")
    command = ["xvfb-run", "-a", "-s", "-screen 0 1280x800x24", "timeout", "60", sys.executable, "-c", IN_A_REAL_WINDOW]
    run = subprocess.run(
        command, env={**os.environ, "SDL_VIDEODRIVER": "x11"}, capture_output=True, text=True, check=True
    )
    assert run.stdout.strip() == f"x11 {[Key('f', True), Key('f', False)]}"
