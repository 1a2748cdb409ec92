from itertools import product
from typing import get_args, get_type_hints

import pytest

from ratscrew_display.scene import Cue
from ratscrew_display.sound import tones

np = pytest.importorskip("numpy")
NAMES = get_args(get_type_hints(Cue)["name"])


def wave(name, voice=1, take=0):
    return np.frombuffer(tones.samples(name, voice, take), np.int16) / 32768


def spectrum(sound):
    power = np.abs(np.fft.rfft(sound)) ** 2
    return np.fft.rfftfreq(len(sound), 1 / tones.RATE_HZ), power / power.sum()


def loudest_db(sound):
    window = tones.RATE_HZ // 10
    energy = np.cumsum(np.pad(sound, window) ** 2)
    return 10 * np.log10((energy[window:] - energy[:-window]).max() / window)


@pytest.mark.parametrize("name", NAMES)
def test_every_voice_is_as_loud_as_its_class_and_survives_a_small_speaker(name):
    for voice, take in product(range(tones.VOICES), tones.takes(name)):
        sound = wave(name, voice, take)
        hz, power = spectrum(sound)
        assert loudest_db(sound) == pytest.approx(tones.SOUNDS[name].level_db, abs=1)
        assert power[(hz > 300) & (hz < 8000)].sum() > 0.6
        assert np.abs(sound).max() < 0.95 and abs(sound[-1]) < 0.01


@pytest.mark.parametrize("name", ["lay", "win", "false", "collect", "join", "victory"])
def test_each_of_eight_seats_has_a_pitch_of_its_own(name):
    pitches = []
    for seat in range(1, 9):
        hz, power = spectrum(wave(name, seat)[-1200:])
        pitches.append(hz[power.argmax()])
    assert min(np.diff(np.log2(sorted(pitches)))) > 1 / 12


def flatness(sound):
    """Near 1 for noise, and near 0 for a note."""
    hz, power = spectrum(sound)
    band = power[(hz > 300) & (hz < 6000)]
    return np.exp(np.log(band).mean()) / band.mean()


def test_a_slap_begins_at_once_with_a_burst_of_noise_and_ends_in_a_note():
    sound, ms = wave("win"), tones.RATE_HZ // 1000
    assert np.abs(sound[: 3 * ms]).max() > 0.8 * np.abs(sound).max()
    assert flatness(sound[: 40 * ms]) > 0.2 > 0.02 > flatness(sound[200 * ms :])


def test_a_childs_slip_is_softer_than_a_false_slap_and_has_no_buzz():
    def shrill(name):
        hz, power = spectrum(wave(name))
        return power[hz > 1200].sum()

    assert loudest_db(wave("oops")) < loudest_db(wave("false")) - 5
    assert shrill("oops") < 0.01 < 0.1 < shrill("false")
