"""keys.toml, as people type it and as the box saves it."""

import tomllib

import pytest

from ratscrew.devices.key_map import STANDARD_KEYS, KeyMap
from ratscrew.seats import MOST_SEATS
from ratscrew.storage.keys_file import load_keys, save_keys
from tests.calibration.support import flip, slap

US = {name: name for name in [*"abcdefghijklmnopqrstuvwxyz;", "space", "return", "left", "right"]}
FRENCH = US | {"q": "a", "a": "q", "w": "z", "z": "w", ";": "m", "m": ","}
RUSSIAN = US | dict(zip("fqwopm", "айцщзь", strict=True))


def typed(home, text):
    home.mkdir(exist_ok=True)
    (home / "keys.toml").write_text(text, encoding="utf-8")
    return load_keys()


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        *[("spacebar", "space"), ("Space Bar", "space"), (" ", "space"), ("left_ctrl", "left ctrl")],
        *[("RShift", "right shift"), ("Up arrow", "up"), ("numpad 0", "[0]"), ("comma", ","), ("M", "m")],
        *[("[-]", "[-]"), ("-", "-"), ("page up", "page up"), ("enter", "enter")],
    ],
)
def test_ordinary_spellings_work_for_any_seat(home, spelling, name):
    key_map, notice = typed(home, f'seat_1_slap = "x"\nseat_{MOST_SEATS}_slap = "{spelling}"')
    assert (key_map.keys[slap(MOST_SEATS)], notice) == (name, "")


def test_an_unknown_key_gets_a_message_and_the_others_still_work(home):
    places, lacking = typed(home, 'seat_1_slap = "spcae"\nseat_2_slap = "m"')[0].places(US)
    assert places[slap(2)] == "m"
    assert lacking == [
        "keys.toml gives seat 1 slap the key 'spcae', which is not on this keyboard. Did you mean 'space'?"
    ]


def test_a_file_from_1_0_0_still_names_keys_by_what_they_print(home):
    key_map = typed(home, 'format = 1\nseat_2_slap = "m"')[0]
    assert [key_map.places(FRENCH)[0][button] for button in (slap(2), flip(3))] == [";", "a"]
    assert key_map.places(RUSSIAN) == ({**STANDARD_KEYS, slap(2): "m"}, [])
    assert typed(home, 'seat_2_slap = "ь"')[0].places(RUSSIAN)[0][slap(2)] == "m"


@pytest.mark.parametrize(("layout", "button"), [(US, slap(2)), (FRENCH, slap(2)), (US, slap(5))])
def test_saved_keys_keep_their_places_on_any_layout(home, layout, button):
    keys = {**STANDARD_KEYS, button: "m"}
    assert save_keys(KeyMap(keys)) == ""
    assert tomllib.loads((home / "keys.toml").read_text())["format"] == 2
    assert load_keys()[0].places(layout) == (keys, [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('seat_1_slap = "f"', "the key 'f' is both seat 1 flip and seat 1 slap"),
        ('seat_99_slap = "m"', "there is no button"),
        ("pad = 3", "[[pad]]"),
        ('[[pad]]\nmodel = "03"', "needs its model and a button"),
        ('[[pad]]\nmodel = "03"\nstart = "A"', '"button 3"'),
    ],
)
def test_a_bad_file_says_why_and_the_standard_keys_are_used(home, text, words):
    key_map, notice = typed(home, text)
    assert key_map == KeyMap()
    assert words in notice


def test_the_full_screen_key_cannot_be_a_button(home):
    places, lacking = typed(home, 'seat_1_slap = "F11"')[0].places({**US, "f11": "f11"})
    assert slap(1) not in places and "full screen" in lacking[0]
