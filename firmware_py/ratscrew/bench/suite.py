"""The whole benchmark, stage by stage."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random
from statistics import median
from typing import Any

from ratscrew.bench.race_model import USUAL_METHODS, Noise
from ratscrew.bench.races import BANDS_MS, OURS, run_races
from ratscrew.engine.events import Claim
from ratscrew.engine.game import GameEngine
from ratscrew.engine.position import deal
from ratscrew.engine.rules import RuleSet
from ratscrew.errors import RatscrewError
from ratscrew.simulation.options import read_setup
from ratscrew.simulation.play import play_game

RACES = 20_000
AT_MOST = {
    "wrong_in_clean_races": 0,
    "wrong_in_noisy_percent": 1,
    "verdict_p99_ms": 25,
    "flip_p99_ms": 40,
    "frame_p99_ms": 2,
    "frame_1080p_p99_ms": 4.5,
    "start_s": 1,
    "memory_mb": 120,
    "memory_1080p_mb": 120,
    "idle_cpu_percent": 3,
}
AT_LEAST = {"engine_cards_per_s": 300_000, "simulate_cards_per_s": 25_500}

Results = dict[str, Any]


def stages(window: bool = False, scale: float = 1) -> dict[str, Callable[[], Results]]:
    """`window` draws on the real screen instead of SDL's dummy one. `scale` shortens every stage."""
    probe = partial(_probe, window=window)
    return {
        "Races": lambda: fairness(round(RACES * scale)),
        "Engine": lambda: {"engine_cards_per_s": engine_cards_per_s(scale)},
        "Simulator": lambda: {"simulate_cards_per_s": simulate_cards_per_s(2 * scale)},
        "Start": lambda: {"start_s": median(_start_s(window) for _ in range(max(1, round(3 * scale))))},
        "Frames": lambda: probe("frames", 5 + 175 * scale),
        "Full HD": lambda: probe("frames_1080p", 5 + 175 * scale),
        "Latency": lambda: probe("latency", 2 + 9 * scale),
        "Idle": lambda: probe("idle", 3 * scale),
    }


def missed(results: Results) -> list[str]:
    known = {key: value for key, value in results.items() if value is not None}
    over = [key for key, most in AT_MOST.items() if known.get(key, most) > most]
    return over + [key for key, least in AT_LEAST.items() if known.get(key, least) < least]


def fairness(races: int) -> Results:
    """A race is noisy if it has a near spike or a jolt. One whose only spike is far from any press counts as clean."""
    tally, noisy = run_races(races), (Noise.NEAR_SPIKE, Noise.JOLT)
    wrong_noisy = sum(tally.wrong_by_noise[OURS, noise] for noise in noisy)
    bands = [
        {"from_ms": BANDS_MS[band], "to_ms": BANDS_MS[band + 1], "races": tally.races[band]}
        | {method: wrong[band] for method, wrong in tally.wrong.items()}
        for band in sorted(tally.races)
    ]
    return {
        "wrong_winners": tally.total(OURS),
        "races": races,
        "wrong_in_clean_races": tally.total(OURS) - wrong_noisy,
        "wrong_in_noisy_percent": 100 * wrong_noisy / sum(tally.races_by_noise[noise] for noise in noisy),
        "usual_methods": {
            method: {"wrong_winners": tally.total(method), "without_spikes": tally.wrong_by_noise[method, Noise.NONE]}
            for method in USUAL_METHODS
        },
        "by_gap": bands,
        **{
            noise.value: {"races": tally.races_by_noise[noise], "wrong_winners": tally.wrong_by_noise[OURS, noise]}
            for noise in noisy
        },
    }


def engine_cards_per_s(seconds: float) -> int:
    """Whole two-seat games under the standard rules, in which every pattern is slapped."""
    rules, rng, cards = RuleSet(), Random(1), 0
    began_s = time.perf_counter()
    while (spent_s := time.perf_counter() - began_s) < seconds:
        game = GameEngine(rules, deal(rules, 2, rng))
        while not game.ending:
            if game.lay().patterns:
                game.take(1 + rng.getrandbits(1), Claim.SLAP)
            elif game.owed_to:
                game.collect()
        cards += game.cards_laid
    return round(cards / spent_s)


def simulate_cards_per_s(seconds: float) -> int:
    """What `simulate --rules party --players 6` does, on one core."""
    setup, games, cards = read_setup("party", 6, (), (), None, seed=0), count(), 0
    began_s = time.perf_counter()
    while (spent_s := time.perf_counter() - began_s) < seconds:
        cards += play_game(setup, next(games)).cards
    return round(cards / spent_s)


def _start_s(window: bool) -> float:
    began_s = time.time()
    first_frame_s: float = _probe("start", 0, window)["first_frame_at"]
    return first_frame_s - began_s


def _probe(name: str, seconds: float, window: bool) -> Results:
    with tempfile.TemporaryDirectory() as folder:  # the user's own records and settings are left alone
        environment = os.environ | {
            "RATSCREW_HOME": folder,
            "SDL_AUDIODRIVER": "dummy",
            "PYGAME_HIDE_SUPPORT_PROMPT": "1",
        }
        environment |= {} if window else {"SDL_VIDEODRIVER": "dummy"}
        command = [sys.executable, "-m", "ratscrew.bench.probe", name, str(seconds)]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        why = done.stderr.strip().rpartition("\n")[2]
        raise RatscrewError(f"the {name} measurement failed ({why})", "Run `ratscrew doctor` to see what is missing.")
    results: Results = json.loads(done.stdout)
    return results
