"""The measurements that need a process of their own: `python -m ratscrew.bench.probe NAME SECONDS` prints JSON."""

import json
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ratscrew.box.app import ScreenChoice, assemble, open_app
from ratscrew.box.flow import Flow
from ratscrew.box.garbage_collection import quiet_collector
from ratscrew.box.input_choice import InputChoice
from ratscrew.box.loop import Loop
from ratscrew.clock import MS, SECOND, RealClock, VirtualClock

SCREEN = ScreenChoice(size=(1024, 600), unseen_ok=True)
Figures = dict[str, float | None]


def p99(values: Sequence[float]) -> float | None:
    return sorted(values)[(len(values) * 99 - 1) // 100] if values else None


def start(seconds: float) -> Figures:
    """What `ratscrew` does on a laptop, up to its first frame."""
    with open_app(InputChoice(mock=True), SCREEN) as app:
        loop = Loop(app.box, app.window, Flow(app.box).start())
        while not app.window.frame_times_ms:
            loop.turn()
        return {"first_frame_at": time.time()}


def idle(seconds: float) -> Figures:
    with open_app(InputChoice(mock=True), SCREEN) as app:
        loop = Loop(app.box, app.window, Flow(app.box).lobby((1, 2, 3)))
        loop.run(until_ns=app.box.clock.now_ns() + SECOND)
        began_s, used_s = time.monotonic(), time.process_time()
        loop.run(until_ns=app.box.clock.now_ns() + round(seconds * SECOND))
        return {"idle_cpu_percent": 100 * (time.process_time() - used_s) / (time.monotonic() - began_s)}


def latency(seconds: float) -> Figures:
    from ratscrew.bench.latency import LatencyMatch, TimedPins

    clock = RealClock()
    pins = TimedPins(clock)
    with assemble(clock, pins, SCREEN, seed=1, record=True) as app:
        drill = LatencyMatch(app.box, pins, round(seconds * SECOND))
        app.run(drill)
        return {
            "verdict_p99_ms": p99([each / MS for each in drill.verdicts_ns]),
            "verdicts": len(drill.verdicts_ns),
            "flip_p99_ms": p99([each / MS for each in drill.flips_ns]),
            "flips": len(drill.flips_ns),
            "memory_mb": _peak_memory_mb(),
        }


def frame_times_ms(seconds: float, screen: ScreenChoice) -> dict[str, list[float]]:
    """How long each changed frame took to draw, by layout. Six CPU players play for that long on the virtual clock."""
    from ratscrew.box.demo import CPUS, demo_mode, demo_rules
    from ratscrew.box.play.match_mode import MatchMode

    clock, times_ms = VirtualClock(), dict[str, list[float]]()
    with assemble(clock, None, screen, seed=1, record=False) as app:
        quiet_collector()
        for layout in ("table", "tv"):
            app.box.settings.override(layout=layout)
            loop = Loop(app.box, app.window, demo_mode(app.box, demo_rules("party"), CPUS[:6]))
            end_ns, drawn = clock.now_ns() + round(seconds * SECOND), times_ms.setdefault(layout, [])
            while loop.mode and clock.now_ns() < end_ns:
                app.window.frame_times_ms.clear()
                loop.turn()
                drawn += app.window.frame_times_ms if isinstance(loop.mode, MatchMode) else ()
                clock.sleep(SECOND // 60 + 1 if isinstance(loop.mode, MatchMode) else 4 * MS)
    return times_ms


def frames(seconds: float, screen: ScreenChoice = SCREEN) -> Figures:
    """The slower layout is the one reported."""
    times_ms = frame_times_ms(seconds, screen)
    return {
        "frame_p99_ms": max(p99(each) or 0 for each in times_ms.values()),
        "frames": sum(map(len, times_ms.values())),
    }


def frames_1080p(seconds: float) -> Figures:
    figures = frames(seconds, replace(SCREEN, size=(1920, 1080)))
    return {"frame_1080p_p99_ms": figures["frame_p99_ms"], "memory_1080p_mb": _peak_memory_mb()}


def _peak_memory_mb() -> float | None:
    if sys.platform == "linux":  # ru_maxrss would include the process that started this one
        status = Path("/proc/self/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return None


PROBES: dict[str, Callable[[float], Figures]] = {
    probe.__name__: probe for probe in (start, idle, latency, frames, frames_1080p)
}

if __name__ == "__main__":
    print(json.dumps(PROBES[sys.argv[1]](float(sys.argv[2]))))
