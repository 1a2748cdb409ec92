"""Makes the pictures in docs/pictures from the real game, on the virtual clock: `python3 run.py pictures`."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from unittest.mock import patch

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from PIL import Image

from ratscrew.bench.races import BANDS_MS, OURS, run_races
from ratscrew.bench.suite import RACES
from ratscrew.box import demo
from ratscrew.box.flow import Flow
from ratscrew.box.headless import SilentSpeaker
from ratscrew.box.mode import Mode
from ratscrew.box.party import rota
from ratscrew.box.party.night_state import Feats, Finish, Guest, Night
from ratscrew.box.play.twist_mode import TwistMode
from ratscrew.box.practice.ladder_mode import LadderMode
from ratscrew.box.service.calibrate import SimulatedCalibrateMode
from ratscrew.box.shared_state import Box
from ratscrew.calibration.prompts import Step
from ratscrew.clock import MS, SECOND, VirtualClock
from ratscrew.devices.mock import MockPins
from ratscrew.devices.pin_map import load_pin_map
from ratscrew_display.painter import Painter
from ratscrew_display.scene import Frame, Guide, Intervals, Play, Ring

FOLDER = Path(__file__).with_name("pictures")
FRAME_MS = 40
GUESTS = ("Otter", "Lynx", "Falcon", "Badger", "Panda", "Gecko", "Walrus", "Puffin")


def match(seats: int, layout: str, seed: int) -> Iterator[tuple[int, Frame]]:
    with closing(Box(VirtualClock(), None, SilentSpeaker(), None, seed)) as box:
        box.settings.override(layout=layout)
        for frame in demo.frames(box, demo.demo_mode(box, demo.demo_rules("party"), demo.CPUS[:seats]), FRAME_MS * MS):
            if isinstance(frame.scene, Play):
                yield box.clock.now_ns(), replace(frame, scene=replace(frame.scene, hints=False))


def picture(painter: Painter, frame: Frame, now_ns: int) -> Image.Image:
    painter.paint(frame, now_ns)
    return Image.frombytes("RGB", painter.size, painter.rgb())


def animation() -> None:
    """The first ten seconds of a match, from the first seed that has a challenge and then a photo finish in them."""
    for seed in range(1000):
        frames: list[tuple[int, Frame]] = []
        finished = False
        for now_ns, frame in match(4, "tv", seed):
            frames.append((now_ns, frame))
            scene, age_ns = frame.scene, now_ns - frames[0][0]
            assert isinstance(scene, Play)
            finished = bool(scene.photo_finish and len(scene.photo_finish.finishers) > 1 and scene.pile)
            if finished or age_ns > 10 * SECOND:
                break
        challenged = any(isinstance(frame.scene, Play) and frame.scene.challenge for _, frame in frames)
        # Two eights beside a raised paw could be taken for a hateful sign.
        eights = any(
            isinstance(f.scene, Play) and f.scene.call and "8" in "".join(f.scene.call.cards) for _, f in frames
        )
        calm = len({f.scene.burn for _, f in frames if isinstance(f.scene, Play)}) < 3
        if challenged and finished and calm and not eights and age_ns > 6 * SECOND:
            break
    painter = Painter((854, 480))
    images = [picture(painter, frame, now_ns) for now_ns, frame in frames[:-1]]
    samples = images[:: len(images) // 12]
    strip = Image.new("RGB", (854, 480 * len(samples)))
    for n, image in enumerate(samples):
        strip.paste(image, (0, 480 * n))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(FOLDER / "play.gif", save_all=True, append_images=rest, duration=[FRAME_MS] * len(rest) + [1500], loop=0)


def table() -> None:
    for now_ns, frame in match(6, "table", seed=2):
        scene = frame.scene
        if isinstance(scene, Play) and scene.challenge and scene.pile_size > 8 and not (scene.call or scene.owed_to):
            save_frame("table", frame, now_ns + SECOND)
            return


def photo_finish() -> None:
    """The first pile that two or more players race for, as it stands just before play goes on."""
    last: tuple[Frame, int] | None = None
    for now_ns, frame in match(4, "tv", seed=2):
        scene = frame.scene
        if isinstance(scene, Play) and scene.photo_finish and len(scene.photo_finish.finishers) > 1 and not scene.pile:
            last = frame, now_ns
        elif last:
            save_frame("photo-finish", *last)
            return


def four_seat_box() -> Box:
    """A box with arcade buttons, so that its screens name those and not a laptop's keys."""
    clock = VirtualClock()
    box = Box(clock, MockPins(load_pin_map(), clock), SilentSpeaker(), None, 1)
    box.settings.override(seats=4)
    return box


def save_screen(name: str, box: Box, mode: Mode, after_s: int = 1) -> None:
    """Save what a mode shows once it has run for a while."""
    opened_ns = box.clock.now_ns()
    frame = next(frame for frame in demo.frames(box, mode) if box.clock.now_ns() - opened_ns >= after_s * SECOND)
    save_frame(name, frame, box.clock.now_ns())


def save_frame(name: str, frame: Frame, now_ns: int) -> None:
    picture(Painter((1024, 600)), frame, now_ns).save(FOLDER / f"{name}.png", optimize=True)


def menus() -> None:
    with closing(four_seat_box()) as box:
        flow = Flow(box)
        save_screen("lobby", box, flow.lobby([1, 2]))
        ladder = LadderMode(box.controls, 1, beaten=3, typical_ms=None, play=lambda _: flow.lobby(), back=flow.lobby)
        save_screen("ladder", box, ladder)


def service_menu() -> None:
    """As a box that has been set up shows it, with its row for shutting down."""
    with closing(four_seat_box()) as box, patch.dict(os.environ, {"RATSCREW_SERVICE": "1"}):
        flow = Flow(box)
        save_screen("service-menu", box, flow.service(flow.lobby))


def party_night() -> None:
    """A call to the table, a twist and the podium, for a night whose results are made up."""
    luck = Random(2)
    feats = (
        Feats("Gecko", fastest_ms=342),
        Feats("Walrus", biggest_pile=23),
        Feats("Puffin", longest_climb=17),
    )
    night = rota.begin(Night(4, guests=tuple(map(Guest, GUESTS)), feats=feats), luck)
    with closing(four_seat_box()) as box:
        flow = Flow(box)
        while not night.over:
            if len(night.games) == 2:
                box.night_store.keep(night)
                save_screen("party-call", box, flow.party.go_on())
                save_screen("party-twist", box, TwistMode(box.controls, "marriage", False, flow.lobby), after_s=2)
            order = sorted(night.called, key=lambda place: GUESTS.index(place.name))
            if night.stage == "slap-off":
                night = rota.finish_heat(night, {place.name: 400 + 50 * n for n, place in enumerate(order)})
            else:
                night = rota.finish(night, [Finish(each.name, each.seat, n, 0) for n, each in enumerate(order, 1)])
        box.night_store.keep(night)
        save_screen("party-podium", box, flow.party.go_on(), after_s=12)


def calibration() -> None:
    """The batten step and its verdict, as "Watch simulated buttons" shows them."""
    with closing(four_seat_box()) as box:
        mode = SimulatedCalibrateMode(box.controls.devices.input_group, lambda: None, only=Step.SEATS)
        mode.procedure.answer(0)  # "Measure"
        struck = False
        for frame in demo.frames(box, mode, turn_ns=SECOND // 2):
            scene = frame.scene
            assert isinstance(scene, Guide)
            if isinstance(scene.picture, Ring) and scene.picture.done and not struck:
                save_frame("calibration-batten", frame, box.clock.now_ns())
                struck = True
            elif isinstance(scene.picture, Intervals):
                save_frame("calibration-verdict", frame, box.clock.now_ns())
                return


def fairness_chart() -> None:
    tally = run_races(RACES)
    bands = sorted(tally.races)
    gaps_ms = [(BANDS_MS[band] * BANDS_MS[band + 1]) ** 0.5 for band in bands]
    figure = Figure((8, 4.2), dpi=120, layout="constrained")
    axes = figure.subplots()
    for method, label, colour, marker in (
        ("once_a_frame", "Reading pins once a frame", "#c8452f", "s"),
        ("settled_edge", "Settled-edge debounce, 10 ms", "#d99a1c", "^"),
        ("first_callback", "First callback wins", "#5b6fc0", "D"),
        (OURS, "Ratscrew", "#0f6b63", "o"),
    ):
        shares = [tally.wrong[method][band] / tally.races[band] for band in bands]
        axes.plot(gaps_ms, shares, marker=marker, color=colour, linewidth=2.2, label=label, clip_on=False, zorder=3)
    axes.set(xscale="log", xlabel="Gap between the first two slaps (ms)", ylabel="Races with the wrong winner")
    axes.set_xticks(BANDS_MS, [f"{ms:g}" for ms in BANDS_MS])
    axes.minorticks_off()
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e6e6e6")
    figure.legend(frameon=False, loc="outside upper center", ncols=2)
    figure.savefig(FOLDER / "fairness.png", metadata={"Software": None})


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RATSCREW_HOME"] = scratch  # so that nobody's own settings show
        for make in (animation, table, photo_finish, menus, service_menu, calibration, party_night, fairness_chart):
            make()
