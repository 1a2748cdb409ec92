"""Opening the real window, speaker, buttons and records, and running a mode on them."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ratscrew.box.garbage_collection import quiet_collector
from ratscrew.box.input_choice import InputChoice, open_buttons
from ratscrew.box.loop import Loop
from ratscrew.box.mode import Mode
from ratscrew.box.output_follower import OutputFollower
from ratscrew.box.shared_state import Box
from ratscrew.clock import SECOND, Clock, RealClock
from ratscrew.data_folder import home
from ratscrew.devices.outputs import draws_slowly
from ratscrew.errors import RatscrewError
from ratscrew.inputs.input import Input
from ratscrew.records.model import StoredMatch
from ratscrew.records.records import Records
from ratscrew.systemd import WAITING_FOR_SCREEN, Watchdog, under_service
from ratscrew_display.sound.speaker import Speaker
from ratscrew_display.window.screen_modes import MOST_PIXELS
from ratscrew_display.window.window import NoScreen, Window

MOST_PIXELS_ON_A_SLOW_PI = 1366 * 768


class NoScreenError(RatscrewError):
    def __init__(self) -> None:
        super().__init__("there is no screen to draw on. Run this on a desktop, or on a Pi with a screen plugged in.")


@dataclass(frozen=True)
class ScreenChoice:
    fullscreen: bool = False
    size: tuple[int, int] | None = None
    wait: bool = False  # for a screen to be plugged in
    unseen_ok: bool = False


@dataclass
class App:
    box: Box
    window: Window
    outputs: OutputFollower | None = None  # only where there is no desktop

    def run(self, mode: Mode, recover: Callable[[Exception], Mode] | None = None) -> None:
        quiet_collector()
        Loop(self.box, self.window, mode, recover, self.outputs).run()


@contextlib.contextmanager
def open_app(
    choice: InputChoice, screen: ScreenChoice | None = None, seed: int | None = None, record: bool = True
) -> Iterator[App]:
    """Raises NoScreenError. However the block is left, the lamps go out first."""
    clock = RealClock()
    if choice.kind == "gpio" or choice.pins:
        choice.pin_map()  # a bad one is refused even if unused
    buttons = open_buttons(choice, clock, wait=under_service())  # an installed box says on screen what is unplugged
    with assemble(clock, buttons, screen or ScreenChoice(), seed, record) as app:
        app.box.controls.devices.keys.kernel_times.start()
        yield app


@contextlib.contextmanager
def assemble(
    clock: Clock, buttons: Input | None, screen: ScreenChoice, seed: int | None, record: bool
) -> Iterator[App]:
    with contextlib.ExitStack() as stack:
        try:
            window = _open_window(clock, screen, real_buttons=buttons is not None)
            stack.callback(window.close)
            speaker = Speaker(wait=False)
            stack.callback(speaker.close)
            box = Box(clock, buttons, speaker, Records(home()) if record else None, seed)
        except BaseException:
            if buttons:
                buttons.close()
            raise
        stack.callback(box.close)
        box.frame_times_ms = window.frame_times_ms
        outputs = OutputFollower(partial(_reopen, window), speaker.reopen) if window.on_console else None
        yield App(box, window, outputs)


def _reopen(window: Window) -> None:
    try:
        window.reopen()
    except NoScreen as error:  # an installed box is then started again, and waits for a screen
        sys.exit(f"ratscrew: the screen was changed, and {error}.")


def _open_window(clock: Clock, screen: ScreenChoice, real_buttons: bool) -> Window:
    # Real buttons can be played without a picture, so there a dummy driver that was asked for by name is believed.
    unseen_ok = screen.unseen_ok or (real_buttons and os.environ.get("SDL_VIDEODRIVER") == "dummy")
    most_pixels = MOST_PIXELS_ON_A_SLOW_PI if draws_slowly(Path("/")) else MOST_PIXELS
    watchdog, told = Watchdog(), ""
    while True:
        try:
            window = Window(clock.now_ns, screen.size, screen.fullscreen, unseen_ok, most_pixels)
        except NoScreen as error:
            if not screen.wait:
                raise NoScreenError from None
            if str(error) != told:
                told = str(error)
                print(f"Waiting for a screen: {told}.", file=sys.stderr, flush=True)
            watchdog.status(WAITING_FOR_SCREEN)
            watchdog.feed(clock.now_ns())
            clock.sleep(2 * SECOND)
        else:
            watchdog.status("Running")
            return window


def watch(stored: StoredMatch) -> None:
    from ratscrew.box.play.match_replay import ReplayMode

    with open_app(InputChoice(mock=True), record=False) as app:
        app.run(ReplayMode(app.box.controls, stored))
