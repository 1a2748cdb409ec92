"""Every version opens the data folder that 1.1.0 wrote. Never remake `data`, or `printed.json`, which 1.1.0 printed.

Modelled players made it on mock pins. Zoë drilled, and beat two opponents in matches 1 and 2. Otter only drilled. İpek
won match 3, and ipek match 4. In 5, Mia has an auto head start and Gran a fixed one. Matches 6 and 7 are a party
night's, and 7 is open.
"""

import errno
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ratscrew.engine.rules import RuleSet
from ratscrew.match.player import Player
from ratscrew.records import database, writer
from ratscrew.records.reading import read_match, read_reaction_history, read_roster, read_standings
from ratscrew.records.records import Records
from ratscrew.storage.settings import SettingsStore
from tests.box.party.support import play
from tests.box.support import Party
from tests.release_1_0_0.test_data_folder import less_new_keys, run  # noqa: F401
from tests.release_1_0_0.test_migration import DOOMED, upgraded

DATA = Path(__file__).with_name("data")
PRINTED = json.loads(DATA.with_name("printed.json").read_text(encoding="utf-8"))
PEOPLE = {  # head start, opponents beaten and best drills
    "Zoë": (0, 2, [400]),
    "Otter": (0, 0, [520]),
    "Mia": ("auto", 0, []),
    "Gran": (150, 0, []),
    **dict.fromkeys(("ipek", "Falcon", "Gecko"), (0, 0, [])),
}


@pytest.fixture(autouse=True)
def data_folder(home):
    shutil.copytree(DATA, home)


def people(roster):
    return {each.name: (each.head_start, each.beaten, [*each.drills_ms.values()]) for each in roster.people.values()}


def dump(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as file:
        return list(file.iterdump())


def check_upgraded(folder):
    assert not upgraded(folder).take_notice()
    assert dump(folder / "records.db.format-2") == dump(DATA / "records.db")
    for name in ("night.toml", "practice.toml", "settings.toml"):
        assert [copy.read_bytes() for copy in folder.glob(f"{name}.imported-*")] == [(DATA / name).read_bytes()]
    assert [path.name for path in folder.glob("*.toml")] == ["settings.toml"]
    assert "Mia" not in (folder / "settings.toml").read_text(encoding="utf-8")
    roster = read_roster(folder)
    assert people(roster) == PEOPLE and roster.seat_names == {1: "Zoë", 2: "Mia", 3: "Falcon", 4: "Gecko"}
    assert len(roster.night["games"]) == 1
    assert [row[:5] for row in read_standings(folder)[1] if row.name[1:] == "pek"] == [("ipek", "", False, 2, 2)]
    assert [week.slaps for week in read_reaction_history(folder, "İPEK").weeks] == [2]


def test_json_says_what_it_said_before_the_upgrade_and_after(home, run):  # noqa: F811
    def printed():
        return {line: less_new_keys(json.loads(run(f"{line} --json")), then) for line, then in PRINTED.items()}

    assert printed() == PRINTED and people(read_roster(home)) == PEOPLE
    assert {path.name: path.read_bytes() for path in home.iterdir()} == {p.name: p.read_bytes() for p in DATA.iterdir()}
    upgraded(home)
    assert {**printed(), "stats": None} == {**PRINTED, "stats": None}
    others = [
        [row for row in rows["players"] if row["name"][1:] != "pek"]
        for rows in (json.loads(run("stats --json")), PRINTED["stats"])
    ]
    assert less_new_keys(*others) == others[1]


def test_everything_moves_into_the_database_with_a_copy_kept_first(home):
    check_upgraded(home)
    check_upgraded(home)  # and the next start changes nothing
    settings = SettingsStore(print).current
    assert (settings.piles, settings.volume, settings.cpu) == (4, 3, "casual:reflex")


def test_a_rung_that_was_beaten_stays_beaten_and_no_old_name_is_offered_as_new():
    with Party() as party:
        zoe = Player(1, "ZOË")
        assert (party.box.progress.beaten(zoe), party.box.progress.best_drill_ms(zoe, RuleSet())) == (2, 400)
        assert party.box.names.new_name(()) == "Panda"


def test_the_open_match_resumes_and_counts_in_the_night(home):
    with Party(turn_ms=50) as party:
        party.start().until_playing()
        table = [(seat.name, seat.cards) for seat in party.scene.seats]
        assert table == [("Zoë", 15), ("Mia", 11), ("Falcon", 17), ("Gecko", 9)]
        assert party.flow.match.state.players[2].auto_head_start
        play(party, quickest=3)
        assert [sorted(game.names) for game in party.flow.party.night.games][1:] == [["Falcon", "Gecko", "Mia", "Zoë"]]
    assert read_match(home, 7).state == "finished" and len(read_roster(home).night["games"]) == 2


def test_with_no_room_for_the_copy_everyone_is_still_known_and_a_changed_setting_loses_nobody(home, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "full")

    with monkeypatch.context() as patch:
        patch.setattr(database, "keep_copy", full)
        with closing(Records(home)) as records, closing(SettingsStore(print)) as settings:
            settings.change(volume=5)
            assert not records.flush() and records.take_notice() == writer.FULL
            assert people(records.roster.current) == PEOPLE
    assert dump(home / "records.db") == dump(DATA / "records.db")
    assert people(upgraded(home).roster.current) == PEOPLE and SettingsStore(print).current.volume == 5


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_kill_before_every_third_statement_of_the_upgrade_loses_nothing(tmp_path):
    for statement in range(1, 1000, 3):
        folder = shutil.copytree(DATA, tmp_path / str(statement))
        box = subprocess.run([sys.executable, "-c", DOOMED, folder, str(statement)], capture_output=True, check=False)
        assert people(read_roster(folder)) == PEOPLE
        check_upgraded(folder)
        if not box.returncode:
            break
    assert 60 < statement < 997
