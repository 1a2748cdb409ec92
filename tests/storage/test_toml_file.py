"""What the box wrote reads back exactly, and what a person edited still reads."""

from contextlib import closing
from queue import SimpleQueue

import pytest

from ratscrew.storage import toml_file
from ratscrew.storage.settings import SettingsStore
from tests.box.support import Party


@pytest.mark.parametrize(
    "text", ["Bo’s rules.toml", "“house” rules.toml", "a\xa0b\u202fc\u200b−\ufeff", "x = TRUE", "Ã©\r\n", "é" * 5000]
)
def test_what_was_saved_is_loaded(home, text):
    table = {"rules": text, "head_starts_ms": {text: 75}}
    assert toml_file.save(home / "settings.toml", 1, table) == ""
    assert toml_file.load(home / "settings.toml", 1, dict) == (table, "")


def test_a_name_that_is_not_utf_8_gives_a_notice_and_the_rest_is_saved(home):
    assert "rules cannot be saved" in toml_file.save(home / "settings.toml", 1, {"rules": "caf\udce9", "volume": 3})
    assert toml_file.load(home / "settings.toml", 1, dict) == ({"volume": 3}, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_edited_in_a_word_processor_still_reads(tmp_path, encoding):
    (tmp_path / "settings.toml").write_bytes("rules\xa0= “café”\r\nmuted = True\r\n".encode(encoding))
    assert toml_file.load(tmp_path / "settings.toml", 1, dict) == ({"rules": "café", "muted": True}, "")


def test_the_notice_for_a_bad_file_names_it_once_with_the_mend(tmp_path):
    (tmp_path / "keys.toml").write_text("start = return")
    value, notice = toml_file.load(tmp_path / "keys.toml", 1, dict)
    assert value is None and notice.startswith("keys.toml was set aside: Invalid value") and "in quotes" in notice


def test_a_huge_dotted_key_meets_the_line_limit_and_is_never_parsed(tmp_path, monkeypatch):
    monkeypatch.delattr("tomllib.loads")
    (tmp_path / "settings.toml").write_text("a." * 12_000 + "a = 1")
    assert "line 1: it is over the limit of 4000" in toml_file.load(tmp_path / "settings.toml", 1, dict)[1]


def test_two_copies_each_keep_the_settings_that_they_changed(home):
    with closing(SettingsStore(print)) as one, closing(SettingsStore(print)) as other:
        one.change(volume=3, muted=True)
        other.change(pace="fast")
        one.change(muted=False)
    assert toml_file.load(home / "settings.toml", 3, dict) == ({"volume": 3, "pace": "fast"}, "")


def test_a_setting_that_could_not_be_saved_is_saved_on_quitting(home):
    home.write_text("a file where the folder should be")
    notices = SimpleQueue()
    with closing(SettingsStore(notices.put)) as settings:
        settings.change(volume=3)
        assert "could not be saved" in (notices.get() or notices.get(timeout=60))
        home.unlink()
    assert SettingsStore(print).current.volume == 3


def test_the_box_clears_the_drafts_that_a_kill_left(home):
    home.mkdir()
    for name in (".settings.toml.4021.new", ".night.toml.7.new", "my.new"):
        (home / name).touch()
    with Party():
        assert [path.name for path in home.iterdir()] == ["my.new"]
