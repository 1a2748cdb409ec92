"""Whatever is wrong with the disk or the file, the game goes on and nothing is deleted."""

import errno
import os
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from ratscrew.errors import RatscrewError
from ratscrew.records import database, updates, writer
from ratscrew.records.reading import read_headings, read_match, read_standings
from ratscrew.records.records import CANNOT_RESUME, Records
from ratscrew.referee.facts import Laid
from ratscrew.scripts.export import export_script
from tests.records.support import SHORT, keep, scripted, sit

FACTS = scripted(SHORT)[1]


def files(home):
    return {path.name: path.read_bytes() for path in home.iterdir()}


def run_sql(home, statement):
    with closing(sqlite3.connect(home / "records.db")) as file, file:
        return file.execute(statement).fetchall()


def notices(records):
    return list(iter(records.take_notice, ""))


def play(records):
    sit(records).until(9000)
    return records.flush()


@pytest.mark.parametrize(
    ("pragma", "notice"), [("max_page_count = 1", writer.FULL), ("query_only = 1", writer.READ_ONLY)]
)
def test_a_disk_that_refuses_gets_one_notice_and_loses_nothing_if_it_recovers(home, monkeypatch, pragma, notice):
    keep(home)
    open_to_write = database.open_to_write

    def refusing(path):
        connection = open_to_write(path)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(database, "open_to_write", refusing)
        records = Records(home)
        for _ in range(8):
            sit(records).until(9000)
        assert not records.flush() and not records.flush()
        assert notices(records) == [notice]
        assert records.leaderboard()[0].name == "Ann"
    assert records.flush()
    assert records.leaderboard()[0].wins == 9
    assert [read_match(home, number).facts for number in range(1, 10)] == [FACTS] * 9


def test_a_disk_too_full_for_the_logs_index_is_called_full_and_can_still_be_read(home, monkeypatch):
    keep(home)
    (home / "records.db-wal").touch()
    connect = database._connect

    def no_room(path, options, wait_s):
        if "immutable" in options:
            return connect(path, options, wait_s)
        error = sqlite3.OperationalError("disk I/O error")  # as a real full disk gives it
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE
        raise error

    monkeypatch.setattr(database, "_connect", no_room)
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))
    records = Records(home)
    assert not play(records) and notices(records) == [writer.FULL]
    assert records.leaderboard() and read_match(home).facts == FACTS
    records.close()


def test_with_nowhere_to_write_matches_still_resume_and_memory_is_bounded(home):
    home.write_text("a file where the folder should be")
    records = Records(home)
    for _ in range(writer.MOST_WAITING + 5):
        sit(records).until(3000)
    assert not records.flush()
    assert notices(records) == [writer.FAILING]
    assert records.open_match().position.piles_won == (1, 0)
    home.unlink()
    assert records.flush()
    assert read_standings(home)[0] == writer.MOST_WAITING


def test_a_disk_that_hangs_holds_up_no_call(home, monkeypatch):
    stuck, freed, open_to_write = threading.Event(), threading.Event(), database.open_to_write

    def hanging(path):
        stuck.set()
        freed.wait(60)
        return open_to_write(path)

    monkeypatch.setattr(database, "open_to_write", hanging)
    monkeypatch.setattr("ratscrew.records.records._CLOSE_WAIT_S", 0.01)
    records = Records(home)
    sitting = sit(records)
    assert stuck.wait(60)
    sitting.until(3000)
    assert records.open_match() and records.roster.current.names() == ["Ann", "Bo"] and not records.leaderboard()
    sitting.until(9000)
    records.close()
    assert not home.exists()
    freed.set()
    records._writer.close(60)
    assert read_match(home).facts == FACTS


def test_commits_are_made_to_last(home):
    with closing(database.open_to_write(home / "records.db")) as file:
        assert [file.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")] == ["wal", 2]


@pytest.mark.parametrize("damage", ["text", "cut short"])
def test_a_damaged_file_is_set_aside_and_the_box_starts(home, damage):
    keep(home)
    path = home / "records.db"
    path.write_bytes(b"not a database\n" * 99 if damage == "text" else path.read_bytes()[:9000])
    before = files(home)
    with pytest.raises(RatscrewError, match="damaged"):
        read_standings(home)
    assert files(home) == before
    records = Records(home)
    assert play(records) and notices(records) == [writer.SET_ASIDE]
    (aside,) = home.glob("records.db.damaged-*")
    assert aside.read_bytes() == before["records.db"]
    assert read_match(home, 1).facts == FACTS


def test_damage_that_only_a_write_finds_does_not_cost_the_match_in_play(home):
    keep(home)
    ((page,),) = run_sql(home, "SELECT rootpage FROM sqlite_master WHERE name = 'entries'")
    with (home / "records.db").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    records = Records(home)
    assert notices(records) == [] and records.leaderboard()
    assert play(records) and notices(records) == [writer.SET_ASIDE]
    assert read_match(home, 1).facts == FACTS
    assert list(home.glob("records.db.damaged-*"))


def test_a_damaged_file_on_a_read_only_disk_stays_where_it_is(home, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    home.mkdir()
    (home / "records.db").write_bytes(b"junk" * 999)
    monkeypatch.setattr(Path, "rename", refuse)
    records = Records(home)
    assert not play(records) and notices(records) == [writer.READ_ONLY]
    records.close()
    assert files(home) == {"records.db": b"junk" * 999}


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET lines = replace(lines, '\"5H\"', '7')",
        "UPDATE entries SET lines = replace(lines, 'laid', 'lard')",
        "UPDATE entries SET lines = replace(lines, ',1,\"5H\"', ',9,\"5H\"')",
        "UPDATE entries SET lines = replace(lines, 'laid', CAST(x'6ce16964' AS TEXT))",  # one top bit set
        "UPDATE matches SET size = 'many'",
        "DELETE FROM entries",
        "UPDATE matches SET setup = '[]'",
    ],
)
def test_one_damaged_match_does_not_cost_the_others(home, statement):
    keep(home)
    keep(home, until_ms=3000)
    run_sql(home, f"{statement} WHERE {'number' if 'matches' in statement else 'match'} = 2")
    records = Records(home)
    assert records.open_match() is None and notices(records) == [CANNOT_RESUME]
    assert records.leaderboard() and read_match(home, 1).facts == FACTS and len(read_headings(home, 9)) == 2
    with pytest.raises(RatscrewError, match="match 2 is damaged"):
        read_match(home, 2)


@pytest.mark.parametrize("seeds", [25, pytest.param(400, marks=pytest.mark.slow)])
def test_random_damage_never_raises_and_never_deletes(tmp_path, seeds):
    keep(tmp_path)
    keep(tmp_path, until_ms=4800)
    sound = (tmp_path / "records.db").read_bytes()
    used = [at for at, byte in enumerate(sound) if byte]
    outcomes = set()
    for seed in range(seeds):
        rng, data, home = Random(seed), bytearray(sound), tmp_path / str(seed)
        for at in rng.sample(used, rng.choice([1, 3, 20])):
            data[at] = rng.choice([rng.randrange(256), ord("7")])
        home.mkdir()
        (home / "records.db").write_bytes(data)
        for read in (read_standings, lambda at: read_headings(at, 9), lambda at: export_script(read_match(at, 1))):
            with suppress(RatscrewError):
                read(home)
        records = Records(home)
        records.open_match()
        saved, told = play(records), notices(records)
        records.close()
        assert saved or told
        assert bool(list(home.glob("*.damaged-*"))) == (writer.SET_ASIDE in told)
        outcomes.update(told or ["unnoticed"])
    assert {writer.SET_ASIDE, "unnoticed"} <= outcomes


def test_a_file_from_a_newer_version_is_left_untouched(home):
    keep(home)
    run_sql(home, "PRAGMA user_version = 4")
    before = files(home)
    records = Records(home)
    assert not play(records)
    records.reset_scores()
    records.close()
    assert notices(records) == [writer.UNKNOWN_FORMAT]
    with pytest.raises(RatscrewError, match=r"format 4.*Upgrade"):
        read_match(home)
    assert files(home) == before


@pytest.mark.parametrize("statement", ["PRAGMA application_id = 5", "DROP TABLE people"])
def test_a_healthy_database_that_we_cannot_use_is_left_where_it_is(home, statement):
    keep(home)
    run_sql(home, statement)
    records = Records(home)
    assert not play(records) and len(notices(records)) == 1
    records.close()
    assert not list(home.glob("*damaged*")) and run_sql(home, "SELECT count(*) FROM matches") == [(1,)]


@pytest.mark.parametrize(
    "bug", [lambda _: len(1), lambda _: int("x"), lambda file: file.execute("SELECT typo FROM matches")]
)
def test_a_bug_of_ours_is_logged_and_costs_neither_the_file_nor_the_next_match(home, monkeypatch, bug):
    keep(home)
    save_match = updates.save_match

    def buggy(file, save, *rest):
        return bug(file) if save.draft.setup.best_of == 3 else save_match(file, save, *rest)

    monkeypatch.setattr(updates, "save_match", buggy)
    records = Records(home)
    sit(records, best_of=3).until(9000)
    assert not play(records) and notices(records) == [writer.BUG]
    records.close()
    assert (home / "ratscrew.log").read_text().count("in buggy") == 1
    assert not list(home.glob("*damaged*")) and read_standings(home)[1][0].wins == 2


def test_a_bug_of_ours_in_reading_is_not_called_damage(home, monkeypatch):
    keep(home, until_ms=3000)
    monkeypatch.setattr("ratscrew.records.codec._read_take", None)
    assert notices(Records(home)) == [writer.BUG] and "TypeError" in (home / "ratscrew.log").read_text()
    with pytest.raises(TypeError):
        read_match(home)


def test_one_bad_row_of_standings_costs_only_what_is_bad_in_it(home):
    keep(home)
    run_sql(home, "UPDATE standings SET slaps_won = 'x', reactions = '{' WHERE name = 'Ann'")
    assert [row.name for row in read_standings(home)[1]] == ["Bo"]
    records = Records(home)
    assert notices(records) == [writer.BAD_ROW] and [row.name for row in records.leaderboard()] == ["Bo"]
    assert play(records)
    assert [(row.name, row.wins, row.slaps_won) for row in records.leaderboard()] == [("Ann", 2, 2), ("Bo", 0, 0)]


def test_one_bad_row_of_matches_is_listed_as_damaged_among_the_rest(home):
    for _ in range(2):
        keep(home)
    run_sql(home, "UPDATE matches SET state = 'finishef' WHERE number = 1")
    assert [(heading.number, bool(setup)) for heading, setup in read_headings(home, 9)] == [(1, False), (2, True)]


@pytest.mark.parametrize("number", [1, 2])
def test_a_deleted_match_is_no_such_match_and_the_box_goes_on(home, number):
    for _ in range(2):
        keep(home)
    run_sql(home, f"DELETE FROM matches WHERE number = {number}")
    keep(home)
    with pytest.raises(RatscrewError, match=f"there is no match {number}"):
        read_match(home, number)
    assert read_standings(home)[0] == 2 and read_match(home, 3).facts == FACTS


def test_a_reset_after_an_undone_reset_gives_an_empty_board(home):
    def reset():
        records = Records(home)
        records.reset_scores()
        records.close()

    keep(home)
    reset()
    keep(home)
    keep(home)
    run_sql(home, "DELETE FROM seasons WHERE number > 1 AND number = (SELECT max(number) FROM seasons)")
    assert read_standings(home)[1][0].wins == 1
    reset()
    assert read_standings(home)[1] == []


def test_an_empty_file_is_a_fresh_start(home):
    home.mkdir()
    (home / "records.db").touch()
    assert read_standings(home) == (0, [])
    records = Records(home)
    assert play(records) and notices(records) == []


def test_two_copies_at_once_each_keep_their_matches(home):
    copies = [Records(home), Records(home)]
    for _ in range(4):
        sittings = [sit(records) for records in copies]
        for until_ms in (3000, 9000):
            for sitting in sittings:
                sitting.until(until_ms)
    for records in copies:
        assert records.flush() or records.flush()
        records.close()
    assert [read_match(home, number).facts for number in range(1, 9)] == [FACTS] * 8
    assert read_standings(home)[1][0].wins == 8


def test_two_copies_that_play_on_from_one_match_do_not_mix_their_games(home):
    one = Records(home)
    first = sit(one).until(3000)
    one.flush()
    other = Records(home)
    sit(other, "deal - / -; 1000 flip 1", resume=other.open_match()).until(1500)
    other.close()
    first.until(9000)
    one.close()
    assert read_match(home, 2).facts == FACTS
    assert sum(isinstance(fact, Laid) for fact in read_match(home, 1).facts) == 3


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be renamed")
def test_a_file_moved_away_in_mid_match_is_begun_again_with_the_whole_match(home):
    records = Records(home)
    sitting = sit(records).until(3000)
    records.flush()
    database.put_aside(home / "records.db")
    sitting.until(9000)
    records.close()
    assert read_match(home, 1).facts == FACTS
