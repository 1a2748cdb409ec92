"""`ratscrew stats` and `ratscrew replay`."""

import io
import json

import pytest

from ratscrew.box import app
from ratscrew.box.headless import HeadlessScreen
from ratscrew.cli.main import main
from ratscrew.clock import VirtualClock
from ratscrew.match.player import Player
from ratscrew.records.records import Records
from tests.records.support import SHORT, keep, sit


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setenv("COLUMNS", "120")

    def run(*args, status=0):
        with pytest.raises(SystemExit) as exit:
            main(list(map(str, args)))
        out, err = capsys.readouterr()
        assert exit.value.code == status, err
        assert bool(err) == bool(status), err
        return err or (json.loads(out) if "--json" in args else out)

    return run


def test_with_no_records_they_say_how_to_get_some_and_create_nothing(run, home):
    assert "demo --record" in run("stats") and "demo --record" in run("replay")
    assert "demo --record" in run("replay", 1, status=2)
    assert run("stats", "--json") == {"matches": 0, "players": []}
    assert run("replay", "--json") == {"matches": []}
    assert not home.exists()


def test_stats(run, home):
    keep(home, players=(Player(1, "Ann", head_start_ms=75), Player(2, "Rex", cpu="sharp:reflex")))
    rows = [" ".join(line.split()) for line in run("stats").splitlines()]
    assert rows[-2:] == ["Ann head start 1 1 250 250 2 0", "Rex CPU 0 1 302 302 0 1"]
    assert run("stats", "--json")["players"][1] == {
        **{"name": "Rex", "cpu": "sharp:reflex", "head_start": False, "matches": 1, "wins": 0},
        **{"best_ms": 302, "typical_ms": 302, "slaps_won": 0, "false_slaps": 1},
    }


def test_replay_lists_and_tells(run, home):
    keep(home)
    keep(home, until_ms=3000)
    assert "Ann won" in run("replay") and "unfinished" in run("replay")
    told = run("replay", 1)
    for words in ("Pile 2", "Bo slaps falsely", "Bo is late by 2.0 ms", "Ann wins", "Fastest slap: Ann, 250.0 ms"):
        assert words in told
    assert "not finished" in run("replay", "last")
    one = run("replay", 1, "--pile", 1)
    assert "Ann lays 5H" in one and "falsely" not in one


def test_the_list_is_of_the_latest_unless_all_are_asked_for(run, home):
    records = Records(home)
    for _ in range(22):
        sit(records)
        records.flush()
    records.close()
    assert [each["match"] for each in run("replay", "--json")["matches"]] == list(range(3, 23))
    assert len(run("replay", "--all", "--json")["matches"]) == 22


@pytest.mark.parametrize("only", [(), ("--pile", 2)])
def test_an_export_is_a_script_with_the_same_rulings(run, home, tmp_path, only):
    keep(home)
    (tmp_path / "match.txt").write_text(run("replay", "--export", *only))
    played, kept = run("script", tmp_path / "match.txt", "--json"), run("replay", 1, "--json", *only)
    assert (played["slaps"], played["winner"]) == (kept["slaps"], 1)


def test_an_export_that_would_play_out_otherwise_says_so(home, capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    # Seat 1 slaps twice in 4 ms, which is quicker than any button.
    keep(home, "set show_ms 0; deal 2 3 4 / 5 6; 1000 flip 1; 1998 slap 1; 2000 flip 2; 2002 slap 1")
    with pytest.raises(SystemExit):
        main(["replay", "--export"])
    assert "does not play out" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ([7], "no match 7. Choose another"),
        ([0], "no match 0"),
        (["9" * 30], "is not a match"),
        (["first"], "is not a match"),
        (["--pile", 3], "match 1 has 2 piles"),
        (["--pile", 0, "--export"], "no pile 0"),
        (["--export", "--watch"], "Choose one"),
        (["--watch", "--pile", 1], "Leave out --pile"),
        ([1, "--all"], "Leave it out"),
    ],
)
def test_bad_input_names_the_mend(run, home, args, words):
    keep(home)
    assert words in run("replay", *args, status=2)


@pytest.mark.parametrize(
    "name", ["\x1b[2J\x9b\x07", "A\n1 slap 2", "A\u2028\r\u202e", "[red]:cat:#'\"", "\ud800\0", "Zoë 猫"]
)
def test_names_stay_plain_text(run, home, tmp_path, name):
    keep(home, players=(Player(1, name), Player(2, "'); DROP TABLE matches;--")))
    for args in (["stats"], ["replay"], ["replay", 1], ["replay", "--export"]):
        out = run(*args)
        assert out.replace("\n", "").isprintable()
        assert name in out or not name.isprintable()
    (tmp_path / "match.txt").write_text(out, encoding="utf-8")
    assert len(run("script", tmp_path / "match.txt", "--json")["slaps"]) == 4


def test_they_never_alter_the_file_even_while_the_box_has_it_open(run, home):
    def look():
        before = {path.name: path.read_bytes() for path in home.iterdir() if not path.name.endswith("-shm")}
        for args in (["stats"], ["replay"], ["replay", 1]):
            assert "Ann" in run(*args)
        assert before == {path.name: path.read_bytes() for path in home.iterdir() if not path.name.endswith("-shm")}

    records = Records(home)
    sit(records, SHORT).until(9000)
    records.flush()
    look()
    records.close()
    look()


class Unseen(HeadlessScreen):
    frame_times_ms = ()
    on_console = False

    def close(self):
        pass


def test_a_demo_that_could_not_be_recorded_fails(run, home):
    home.write_text("a file, where the data folder should be")
    said = " ".join(run("demo", "--seed", 5, "--record", status=2).split())
    assert "was not recorded" in said and "The records cannot be written" in said


def test_so_does_one_that_was_shown_on_a_screen(run, home, monkeypatch):
    home.write_text("a file, where the data folder should be")
    monkeypatch.setattr(app, "RealClock", VirtualClock)
    monkeypatch.setattr(app, "_open_window", lambda clock, *args, **kwargs: Unseen(clock))
    monkeypatch.setattr(app, "quiet_collector", lambda: None)
    (short := home.with_name("short.toml")).write_text("piles = 1")
    said = run("demo", "--seed", 5, "--record", "--rules", short, status=2)
    assert "was not recorded" in said and "told as text" not in said


def test_an_export_is_utf_8_whatever_the_console(run, home, monkeypatch):
    keep(home, 'set custom { "семёрка" = "7" };' + SHORT, (Player(1, "Аня"), Player(2, "Bo")))
    monkeypatch.setattr("sys.stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    run("replay", "--export")
    assert all(word in console.buffer.getvalue().decode() for word in ("Аня", '"семёрка"'))
