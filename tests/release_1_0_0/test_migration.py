"""The records of 1.0.0 go to today's format whole, with a copy kept first, however often the upgrade is killed."""

import errno
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from ratscrew.records import database, writer
from ratscrew.records.reading import read_headings, read_match, read_reaction_history, read_roster, read_standings
from ratscrew.records.records import Records

OLD_TABLES = ("matches", "entries", "seasons")
# As 1.0.0's own leaderboard has them. It has Ann's 250 and 300 ms under "Ann", and her 200 and 420 under "ANN".
SLAPS_BEST_AND_TYPICAL = {
    "ABC": [(2, 205, 205)], "ANN": [(4, 200, 250)], "Bo": [(1, 302, 302)], "Zoë": [(1, 300, 300)], "Cy": [], "DEE": [],
}  # fmt: skip
# Kills itself before the Nth statement of its writer; if there is no Nth, it waits to be killed.
DOOMED = """
import itertools, os, pathlib, signal, sqlite3, sys, threading, time
from ratscrew.records.records import Records

statements, connect = itertools.count(1), sqlite3.connect

def heard(_):
    if threading.current_thread().name == "records" and next(statements) == int(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)

def watched(*args, **keys):
    connection = connect(*args, **keys)
    connection.set_trace_callback(heard)
    return connection

sqlite3.connect = watched
print(flush=True)
records = Records(pathlib.Path(sys.argv[1]))
records.flush()
time.sleep(0 if int(sys.argv[2]) else 600)
"""


def old_folder(folder, copies=0):
    """With this many more copies of match 6."""
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(shutil.copy(Path(__file__).with_name("data") / "records.db", folder))) as file, file:
        for number in range(8, 8 + copies):
            columns = "began, demo, state, winner, piles, size, scored, writer, setup"
            file.execute(f"INSERT INTO matches SELECT ?, {columns} FROM matches WHERE number = 6", (number,))
            file.execute("INSERT INTO entries SELECT ?, first, lines FROM entries WHERE match = 6", (number,))
    return folder


def contents(path):
    def rows(file):
        return database.format_of(file), [file.execute(f"SELECT * FROM {table}").fetchall() for table in OLD_TABLES]

    return database.read(path, rows)


def histories(folder):
    return {name: read_reaction_history(folder, name) for name in read_roster(folder).names()}


def upgraded(folder):
    """The box starts, and stays on until every old match is counted."""
    records = Records(folder)
    while records.flush() and records._writer._jobs:
        pass
    records.close()
    return records


def check(folder, rows, times):
    records = upgraded(folder)
    assert not records.take_notice()
    assert contents(folder / "records.db") == (database.FORMAT, rows)
    board = {row.name: row[3:5] for row in records.leaderboard() if not row.cpu}
    assert board == {"ABC": (2, 2), "ANN": (3, 2), "Zoë": (1, 1), "Bo": (1, 0), "Cy": (1, 0), "DEE": (1, 0)}
    assert contents(folder / "records.db.format-1") == (1, rows)
    assert histories(folder) == {name: records.reaction_history(name) for name in times} == times


def test_the_box_upgrades_it_and_ann_in_two_letter_cases_becomes_one_person(home):
    (_, rows), times = contents(old_folder(home) / "records.db"), histories(home)
    assert {name: [week[1:] for week in each.weeks] for name, each in times.items()} == SLAPS_BEST_AND_TYPICAL
    matches = [read_match(home, number) for number in range(1, 8)]
    check(home, rows, times)
    assert [read_match(home, number) for number in range(1, 8)] == matches
    assert sorted(path.name for path in home.iterdir()) == ["records.db", "records.db.format-1"]


def test_more_matches_than_one_batch_are_each_counted_once(home, monkeypatch):
    monkeypatch.setattr("ratscrew.records.weekly_reactions._MATCHES_A_BATCH", 2)
    records = upgraded(old_folder(home, copies=5))
    assert [week.slaps for week in records.reaction_history("ABC").weeks] == [2 + 5]


def test_a_match_that_was_not_finished_adds_no_times(home):
    with closing(sqlite3.connect(old_folder(home, copies=2) / "records.db")) as file, file:
        file.execute("UPDATE matches SET state = iif(number = 8, 'abandoned', 'open') WHERE number > 7")
    assert [week[1:] for week in upgraded(home).reaction_history("ABC").weeks] == SLAPS_BEST_AND_TYPICAL["ABC"]


def test_the_commands_change_nothing(home):
    before = (old_folder(home) / "records.db").read_bytes()
    assert histories(home) and read_standings(home) and read_headings(home, None) and read_match(home)
    assert {path.name: path.read_bytes() for path in home.iterdir()} == {"records.db": before}


def test_with_no_room_for_the_copy_the_file_stays_in_format_1(home, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "full")

    before = contents(old_folder(home) / "records.db")
    monkeypatch.setattr(database, "keep_copy", full)
    records = Records(home)
    records.flush()
    records.close()
    assert records.take_notice() == writer.FULL and records.leaderboard() and records.open_match()
    assert contents(home / "records.db") == before


def test_a_damaged_old_match_is_passed_over(home):
    with closing(sqlite3.connect(old_folder(home) / "records.db")) as file, file:
        file.execute("UPDATE entries SET lines = 'x' WHERE match = 6")
    check(home, contents(home / "records.db")[1], histories(home))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_kill_before_each_statement_of_the_upgrade_loses_nothing(tmp_path):
    (_, rows), times = contents(old_folder(tmp_path) / "records.db"), histories(tmp_path)
    formats = []
    while len(formats) < 2 or formats[-2] == 1:
        folder = old_folder(tmp_path / str(len(formats)))
        subprocess.run([sys.executable, "-c", DOOMED, folder, str(len(formats) + 1)], capture_output=True, check=False)
        found, left = contents(folder / "records.db")
        formats.append(found)
        assert (left, histories(folder)) == (rows, times)
        check(folder, rows, times)
    assert formats.count(1) > 30


@pytest.mark.slow
def test_kills_at_random_moments_of_a_long_upgrade_lose_nothing(tmp_path):
    rng, whole = Random(1), old_folder(tmp_path / "whole", copies=45)
    (_, rows), times = contents(whole / "records.db"), histories(whole)
    for evening in range(3):
        folder = old_folder(tmp_path / str(evening), copies=45)
        for wait_s in (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1):
            with subprocess.Popen([sys.executable, "-c", DOOMED, folder, "0"], stdout=subprocess.PIPE) as box:
                box.stdout.readline()
                time.sleep(wait_s * rng.uniform(0.5, 1.5))
                box.kill()
            assert contents(folder / "records.db")[1] == rows
        check(folder, rows, times)
