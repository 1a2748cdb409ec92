from array import array

import pygame
import pytest

from ratscrew.box.names.known_names import NEW_NAMES
from ratscrew.box.voice import lines
from ratscrew.box.voice.scripts import podium_script, table_call
from ratscrew.engine.cards import PICTURES, fresh_cards
from ratscrew.engine.patterns import BUILT_IN
from ratscrew.match.player import Player
from ratscrew.practice.opponents import OPPONENTS
from ratscrew.seats import SEATS
from ratscrew_display.sound import tones
from ratscrew_display.sound.clip_list import FOLDER, clip_file, lengths_ms
from ratscrew_display.sound.speaker import Speaker
from tests.box.voice.support import WORDS, words


def test_everything_that_can_be_said_has_a_clip():
    """If this fails, run voice/make_clips.py."""
    assert all(WORDS[line.clip] == line.value for line in lines.Say)
    assert all(lines.recorded(name, "name") for name in (*NEW_NAMES, *(rat.name for rat in OPPONENTS)))
    assert all(lines.recorded(each, "menu") for each in lines.MENU_WORDS)
    assert len({words([lines.pattern_name(pattern)]) for pattern in BUILT_IN.values()}) == len(BUILT_IN)
    assert len({words([lines.colour(seat)]) for seat in SEATS}) == len(SEATS)
    assert len({words(lines.card_name(card, with_suit=True)) for card in fresh_cards(1, 1)}) == 53
    assert len({words(lines.card_name(card, picture=True)) for card in PICTURES}) == len(PICTURES)


@pytest.mark.parametrize("name", ["Ötter", "Otter 2", "Seven", "Double", "../otter/x", "!!!", "李"])
def test_a_name_that_was_not_recorded_is_called_by_colour(name):
    assert words([lines.who(4, name)]) == "Pink"


def test_guests_are_called_to_their_seats_by_name_or_by_colour():
    guests = Player(2, "Zoë"), Player(1, "Panda")
    assert [words(each) for each in table_call(guests, "game")[1:3]] == ["Panda Orange", "Blue"]
    assert words(podium_script("Panda")[0][1:]) == "Panda"


def test_the_clips_are_small_equally_loud_and_as_long_as_listed():
    assert {file.stem for file in FOLDER.glob("*.ogg")} == lengths_ms().keys()
    assert sum(file.stat().st_size for file in FOLDER.iterdir()) < 3_000_000
    speaker = Speaker()
    for name, length_ms in lengths_ms().items():
        samples = array("h", pygame.mixer.Sound(clip_file(name)).get_raw())
        assert len(samples) * 1000 / tones.RATE_HZ == pytest.approx(length_ms, abs=15), name
        assert tones.loudness_db(samples) == pytest.approx(tones.SPEECH, abs=1), name
    speaker.close()
