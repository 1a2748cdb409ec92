from itertools import pairwise
from typing import get_args, get_type_hints

import pygame
import pytest

from ratscrew_display.scene import Cue
from ratscrew_display.sound import tones
from ratscrew_display.sound.clip_list import phrase_ms
from ratscrew_display.sound.speaker import Speaker
from tests.product.support import eventually

NAMES = get_args(get_type_hints(Cue)["name"])


@pytest.fixture
def speaker():
    opened = Speaker()
    yield opened
    opened.close()


def test_a_cue_is_played_at_the_volume_set(speaker):
    speaker.set_volume(0.5)
    speaker.play(Cue("victory", 3))
    sound = pygame.mixer.Channel(1).get_sound()
    assert speaker.available and sound.get_volume() == 0.5
    assert sound.get_raw() == tones.samples("victory", 3)


def test_mute_plays_nothing(speaker):
    speaker.set_volume(0)
    speaker.play(Cue("victory", 1))
    assert not speaker.say(["line-snap"]) and not pygame.mixer.get_busy()


def test_a_phrase_is_its_clips_joined_and_takes_the_place_of_the_last(speaker):
    clips = ["pattern-double", "name-otter"]
    assert speaker.say(["line-we-have-a-winner"]) and speaker.say(clips)
    assert [pygame.mixer.Channel(number).get_busy() for number in range(3)] == [True, False, False]
    assert 0 < phrase_ms(clips) - 1000 * pygame.mixer.Channel(0).get_sound().get_length() < 100
    speaker.say([])
    assert not pygame.mixer.get_busy()


@pytest.mark.parametrize("name", ["lay", "challenge", "collect", "lose"])
def test_a_frequent_sound_is_soft_and_short_and_never_the_same_twice_running(speaker, name):
    played = []
    for _ in range(12):
        pygame.mixer.stop()
        speaker.play(Cue(name, 1))
        played.append(pygame.mixer.Channel(1).get_sound().get_raw())
    assert len(set(played)) >= 3 and all(one != other for one, other in pairwise(played))
    assert tones.SOUNDS[name].level_db == tones.SOFT and max(map(len, played)) / 2 < 0.3 * tones.RATE_HZ


def test_after_a_countdown_no_sound_of_play_has_to_be_made(speaker, monkeypatch):
    speaker.play(Cue("count"))
    speaker.play(Cue("go"))
    monkeypatch.setattr(tones, "samples", lambda *_: pytest.fail("a sound was made in the middle of play"))
    for name in tones.IN_PLAY:
        for seat in range(9):
            speaker.play(Cue(name, seat))
    assert speaker.available


def test_with_no_audio_device_it_is_silent(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    speaker = Speaker()
    speaker.set_volume(1)
    for name in NAMES:
        speaker.play(Cue(name, 1))
    assert not speaker.available and not speaker.say(["line-snap"])
    speaker.close()


def test_a_device_lost_in_play_makes_it_silent(speaker):
    pygame.mixer.quit()
    speaker.play(Cue("win", 1))
    assert not speaker.available


def test_a_device_that_is_not_waited_for_opens_at_a_later_cue():
    speaker = Speaker(wait=False)
    assert not pygame.mixer.get_init()
    eventually(lambda: speaker.play(Cue("move")) or speaker.available)
    assert pygame.mixer.Channel(1).get_sound().get_raw() == tones.samples("move", 0)
    speaker.close()


def test_a_new_device_is_opened_after_the_race_and_tried_until_it_is_ready(speaker, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    speaker.reopen()
    speaker.play(Cue("lay", 1))
    assert speaker.available
    speaker.play(Cue("win", 1))
    assert not speaker.available
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    speaker.play(Cue("win", 1))
    assert pygame.mixer.Channel(1).get_sound().get_raw() == tones.samples("win", 1)
