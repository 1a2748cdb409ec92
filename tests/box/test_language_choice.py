"""How the language comes to be chosen, and what it leaves alone."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from ratscrew.box.app import App
from ratscrew.box.lesson.lesson_mode import LessonMode
from ratscrew.box.voice.voice import voice_choice
from ratscrew.cli.play import command
from ratscrew.cli.play_options import begin_in_language
from ratscrew.devices.mock import MockPins
from ratscrew.devices.pin_map import load_pin_map
from ratscrew.errors import RatscrewError
from ratscrew.language import language_in_use, use_language
from ratscrew_display.scene import Lobby
from tests.box.support import Party
from tests.display.support import painted, said


def new_box():
    party = Party()
    party.box.controls.offers_language = True
    party.loop.mode = party.flow.attract()
    return party.wait(100)


def test_a_new_box_offers_the_languages_until_someone_joins_and_remembers_the_choice():
    with new_box() as party:
        assert "English · Deutsch · Español · Français" in party.scene.caption
        assert party.flip(2).flip(3).scene.caption.startswith("Golpea")
        assert isinstance(party.slap(1).scene, Lobby) and language_in_use() == "es"
        party.loop.mode = party.flow.attract()
        assert party.wait(100).flip(1).scene.attract and language_in_use() == "es"
    use_language("en")
    with Party():
        assert language_in_use() == "es"


def test_the_command_offers_them_only_on_a_first_start_and_its_flag_beats_the_saved_choice(home, monkeypatch):
    def start(*flags):
        assert CliRunner().invoke(command, ["--size", "800x480", *flags], catch_exceptions=False).exit_code == 0
        return seen.pop()

    seen = []
    monkeypatch.setattr("ratscrew.box.app.open_buttons", lambda choice, clock, wait: MockPins(load_pin_map(), clock))
    monkeypatch.setattr(App, "run", lambda app, *_: seen.append((app.box.controls.offers_language, language_in_use())))
    assert start() == (True, "en")
    with Party() as party:
        party.deal("5H / 5S", piles=1).lay(1, 2).slap(1).wait(5000).box.records.flush()
    assert start() == (False, "en")
    (home / "settings.toml").write_text('format = 3\nlanguage = "de"')
    assert [start("--language", "fr"), start()] == [(False, "fr"), (False, "de")]


def test_a_first_run_on_a_box_offers_the_languages_before_its_lesson():
    with new_box() as party:
        party.loop.mode = party.flow.start(lesson=True)
        assert "Deutsch" in party.wait(100).scene.caption
        assert isinstance(party.flip(2).slap(2).loop.mode, LessonMode) and language_in_use() == "de"


def test_a_mistake_in_a_file_is_told_in_the_language_and_its_exact_words_go_to_the_log(home):
    home.mkdir()
    (home / "settings.toml").write_text("volum = 3")
    use_language("de")
    with Party() as party:
        assert party.wait(100).loop.frame.notice.startswith("settings.toml hat einen Fehler")
    assert "Did you mean 'volume'?" in (home / "ratscrew.log").read_text()


def test_english_gives_the_exact_words_even_if_they_have_braces(home):
    home.mkdir()
    (home / "practice.toml").write_text('"{people}" = 1')
    with Party() as party:
        assert "{people}" in party.wait(100).loop.frame.notice


def test_a_slap_on_a_new_box_joins_at_once_and_chooses_nothing():
    with new_box() as party:
        assert isinstance(party.slap(1).scene, Lobby) and party.box.settings.current.language is None


def test_the_service_menu_changes_at_once_and_its_row_can_be_found_in_every_language():
    with Party() as party:
        titles = [party.hold_start().choose("Language").menu.title]
        for _ in range(3):
            assert "Language" in party.menu.rows[party.menu.cursor].label and "English" in party.menu.note
            titles.append(party.wait(300).slap(1).menu.title)
        assert titles == ["Service", "Ajustes", "Réglages", "Service"] and party.box.settings.current.language == "en"


def test_a_guest_is_named_in_the_language_on_the_screen_and_in_english_in_the_records():
    use_language("fr")
    with Party() as party:
        words = said(painted(party.join(1, 2).loop.frame))
        assert "Joueur 2" in words and "Player" not in words and party.box.people[2].name == "Player 2"
        assert party.box.names.new_name(()) == "Loutre"


def test_german_nouns_keep_their_capitals():
    use_language("de")
    with Party() as party:
        rows = party.join(1).choose("Anpassen").choose("Kombis").menu.rows
        assert "Zehn auf Bube" in [row.label for row in rows]


def test_the_english_voice_is_silent_in_another_language_until_it_is_chosen():
    use_language("de")
    with Party() as party:
        assert party.deal("5H 5S / 5D 5C").lay(1, 2).slap(1).wait(2000).ear.phrases == []
        party.box.settings.change(voice="calls")
        assert voice_choice(party.box.settings) == "calls"


@pytest.mark.parametrize("typed", ["fr", "FR", "fr_CA.UTF-8", "fr-BE", "Français"])
def test_a_language_is_known_as_people_write_it(typed):
    begin_in_language(typed)
    assert language_in_use() == "fr"


def test_an_unknown_language_is_refused_with_the_known_ones():
    with pytest.raises(RatscrewError, match="en, de, es, fr"):
        begin_in_language("xx")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not keep their language in LANG")
@pytest.mark.parametrize(("system", "code"), [("de_AT.UTF-8", "de"), ("ja_JP.UTF-8", "en")])
def test_the_systems_language_is_followed_if_there_is_a_catalogue(system, code):
    program = (
        "from ratscrew.cli.play_options import begin_in_language; from ratscrew.language import language_in_use;"
        "begin_in_language(None); print(language_in_use())"
    )
    done = subprocess.run([sys.executable, "-c", program], env=os.environ | {"LANG": system}, capture_output=True)
    assert done.stdout.decode().strip() == code, done.stderr
