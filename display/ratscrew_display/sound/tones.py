"""Every sound, made here from noise and sine waves.

Notes are struck bars on a pentatonic scale, so that any two seats agree. Little lies under 300 Hz, which a small
speaker cannot play, and each sound is scaled to the loudness of its class.
"""

import math
import random
from array import array
from collections.abc import Iterable
from functools import cache
from itertools import accumulate, chain, cycle, islice, repeat
from operator import add, mul
from typing import Literal, NamedTuple

RATE_HZ = 22050
_LOWEST_HZ = 523.25  # the C above middle C
_PEAK = 30000

# For each voice: semitones above the lowest, then the overtone that colours it and how strong that is. 0 is the house.
_VOICES = (
    *((7, 2, 0.2), (0, 4, 0.5), (2, 2, 0.6), (4, 3, 0.4), (7, 5, 0.25)),
    *((9, 2, 0.35), (12, 3, 0.2), (14, 2, 0.5), (16, 1.5, 0.4)),
)
VOICES = len(_VOICES)
# The root mean square of the loudest 100 ms, in dB below full scale.
LOUD, SPEECH, CLEAR, SOFT = -13, -14, -18, -25


class SoundRecipe(NamedTuple):
    level_db: int
    notes: tuple[tuple[int, int], ...]  # semitones above the voice's own note, and ms
    hit: Literal["", "snap", "thwack"] = ""  # a noise that it starts with
    timbre: Literal["bar", "buzz", "gong", "hum"] = "bar"
    voiced: bool = True  # or else it is the same for every seat
    first_notes: tuple[int, ...] = (0,)  # a frequent sound has several takes, each with its first note moved this far


SOUNDS = {
    "lay": SoundRecipe(SOFT, ((0, 70),), "snap", first_notes=(0, 0, 0)),  # its pitch says whose card it was
    "win": SoundRecipe(LOUD, ((0, 70), (7, 300)), "thwack"),
    "slap in": SoundRecipe(LOUD, ((-5, 60), (0, 60), (4, 60), (7, 60), (12, 300)), "thwack"),
    "false": SoundRecipe(CLEAR, ((-7, 120), (-13, 260)), timbre="buzz"),
    "oops": SoundRecipe(SOFT, ((0, 110), (-3, 200)), timbre="hum"),  # in place of "false", under gentle rules
    "late": SoundRecipe(SOFT, ((-5, 130),), "snap", voiced=False),
    "challenge": SoundRecipe(SOFT, ((-5, 45), (0, 110)), "snap", first_notes=(0, 10, 2, 12)),
    "collect": SoundRecipe(SOFT, ((-5, 70), (0, 200)), first_notes=(0, 2, -2)),
    "lose": SoundRecipe(SOFT, ((-5, 90), (-10, 200)), timbre="hum", voiced=False, first_notes=(0, -2, 2)),
    "tick": SoundRecipe(SOFT, ((12, 40),), voiced=False),
    "bell": SoundRecipe(CLEAR, ((5, 140), (5, 140), (5, 500)), timbre="gong", voiced=False),
    "join": SoundRecipe(CLEAR, ((0, 70), (7, 260))),
    "move": SoundRecipe(SOFT, ((0, 45),)),
    "choose": SoundRecipe(CLEAR, ((0, 45), (5, 130))),
    "count": SoundRecipe(CLEAR, ((-7, 200),)),
    "go": SoundRecipe(CLEAR, ((5, 380),)),
    "victory": SoundRecipe(LOUD, ((-5, 130), (0, 130), (4, 130), (7, 260), (4, 130), (7, 130), (12, 800))),
    "defeat": SoundRecipe(CLEAR, ((-3, 260), (-5, 260), (-7, 260), (-12, 700)), timbre="hum", voiced=False),
}
IN_PLAY = ("lay", "win", "slap in", "false", "oops", "late", "challenge", "collect", "lose", "tick", "bell")
# Overtones and their strengths. A bar's is its voice's own.
_TIMBRES = {
    "buzz": ((2, 0.9), (2.83, 0.9), (4, 0.6), (5, 0.5)),
    "gong": ((2.4, 0.7), (3.9, 0.4)),
    "hum": ((2, 0.25),),
}


@cache
def _fade(count: int, end: float) -> "array[float]":
    """A rise of 2 ms, so that it does not click, and then a fall to this share of the peak."""
    rise = RATE_HZ // 500
    fall = accumulate(repeat(end ** (1 / (count - rise)), count - rise - 1), mul, initial=1.0)
    return array("f", chain((index / rise for index in range(rise)), fall))


def _wave(hz: float, peak: float) -> Iterable[float]:
    """Whole cycles, enough of them to be in tune, repeated for ever."""
    cycles = math.ceil(hz * 200 / RATE_HZ)
    count = round(cycles * RATE_HZ / hz)
    return cycle([peak * math.sin(math.tau * cycles * index / count) for index in range(count)])


def _note(hz: float, length_ms: int, overtones: Iterable[tuple[float, float]], lasting: bool) -> Iterable[float]:
    # Chained iterators keep the loop over samples out of Python: a note takes about a millisecond.
    count = RATE_HZ * length_ms // 1000
    note: Iterable[float] = map(mul, _wave(hz, 1), _fade(count, 0.008))
    for partial, strength in overtones:
        ring = map(mul, _wave(hz * partial, strength), _fade(count if lasting else count // 3, 0.008))
        note = map(add, note, chain(ring, repeat(0.0)))
    return note


@cache
def _hit(kind: str, take: int) -> "array[float]":
    """A card's snap is a short hiss. A slap is a crack, the ring of the table, and a thump that falls in pitch."""
    lot, hit, last, dull = random.Random(1 + take), array("f"), 0.0, 0.0
    for index in range(RATE_HZ * (110 if kind == "thwack" else 25) // 1000):
        ms, noise = index * 1000 / RATE_HZ, lot.uniform(-1, 1)
        crack, last, dull = noise - last, noise, dull + 0.4 * (noise - dull)
        if kind == "thwack":
            thump = math.sin(math.tau * (0.28 * ms + 5 * (1 - math.exp(-ms / 12))))
            blow = 2 * crack * math.exp(-ms / 7) + 6 * dull * math.exp(-ms / 22) + 1.6 * thump * math.exp(-ms / 24)
            hit.append(2.6 * math.tanh(blow))
        else:
            hit.append(1.2 * crack * math.exp(-ms / (5, 3, 7, 4)[take]))
    return hit


def loudness_db(wave: "array[float] | array[int]") -> float:
    """Of the loudest 100 ms, where 0 dB is the 16-bit limit."""
    block = RATE_HZ // 100
    energies = [math.hypot(*wave[start : start + block]) ** 2 for start in range(0, len(wave), block)]
    most = max(sum(energies[start : start + 10]) for start in range(len(energies)))
    return 10 * math.log10(most / (10 * block) / 32768**2)


def takes(name: str) -> range:
    """The numbers of a sound's takes, which differ a little so that a frequent sound does not wear."""
    return range(len(SOUNDS[name].first_notes))


def samples(name: str, voice: int, take: int = 0) -> bytes:
    """A sound as signed 16-bit mono."""
    return _samples(name, voice if SOUNDS[name].voiced else 0, take)


@cache
def _samples(name: str, voice: int, take: int) -> bytes:
    sound = SOUNDS[name]
    pitch, partial, strength = _VOICES[voice]
    overtones = _TIMBRES.get(sound.timbre, ((partial, strength),))
    # The slap is heard alone before the tune that says whose it was.
    wave = array("f", repeat(0.0, RATE_HZ // 20 if sound.hit == "thwack" else 0))
    (first_step, first_ms), *rest = sound.notes
    for step, length_ms in ((first_step + sound.first_notes[take], first_ms), *rest):
        wave.extend(_note(_LOWEST_HZ * 2 ** ((pitch + step) / 12), length_ms, overtones, sound.timbre != "bar"))
    if sound.hit:
        hit = _hit(sound.hit, take)
        wave[: len(hit)] = array("f", map(add, islice(wave, len(hit)), hit))
    gain = min(10 ** ((sound.level_db - loudness_db(wave)) / 20), _PEAK / max(max(wave), -min(wave)))
    return array("h", map(int, map(mul, wave, repeat(gain)))).tobytes()
