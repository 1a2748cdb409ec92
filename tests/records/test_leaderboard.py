import sqlite3
from contextlib import closing

from ratscrew.match.player import Player, guest
from ratscrew.records import database
from ratscrew.records.model import Standing
from ratscrew.records.reading import read_match, read_roster
from ratscrew.records.records import Records
from tests.records.support import ANN, BO, SHORT, keep, multiply, sit


def test_it_counts_wins_reactions_and_false_slaps(home):
    keep(home)
    keep(home, SHORT.replace("2250", "2400").replace("5300 slap 1", "5301 slap 1"))
    keep(home, players=(Player(1, "Bo"), Player(2, "Ann")))
    assert Records(home).leaderboard() == [
        Standing("Ann", "", False, 3, 2, best_ms=250, typical_ms=301, slaps_won=4, false_slaps=1),
        Standing("Bo", "", False, 3, 1, best_ms=250, typical_ms=300, slaps_won=2, false_slaps=2),
    ]
    assert len(Records(home).leaderboard(1)) == 1


def test_the_box_sees_a_match_once_it_is_written_and_counts_it_once(home):
    records = Records(home)
    sitting = sit(records).until(5301)
    records.flush()
    sitting.until(9000)
    records.flush()
    assert [(each.name, each.matches, each.best_ms) for each in records.leaderboard()] == [
        ("Ann", 1, 250),
        ("Bo", 1, 302),
    ]


def test_cpu_players_and_head_starts_are_kept_apart_and_guests_are_not_ranked(home):
    keep(home, players=(Player(1, "Ann", cpu="sharp:reflex"), Player(2, "Ann")))
    keep(home, players=(Player(1, "Ann", head_start_ms=75), guest(2)))
    assert [each[:5] for each in Records(home).leaderboard()] == [
        ("Ann", "", True, 1, 1),
        ("Ann", "", False, 1, 0),
        ("Ann", "sharp:reflex", False, 1, 1),
    ]


def test_a_guess_is_no_reaction_time(home):
    keep(home, "deal 5H / 5S; 1000 flip 1; 2000 flip 2; 2004 slap 1")
    assert Records(home).leaderboard()[0] == Standing("Ann", "", False, 1, 1, None, None, 1, 0)


def test_someone_who_left_is_not_credited_with_what_their_seat_did_next(home):
    text = "set piles 1; deal 5H / 5S / 9D; 500 leave 3; 1000 flip 1; 2000 flip 2; 2200 slap 3"
    sitting = keep(home, text, (ANN, BO, Player(3, "Cy")))
    assert sitting.game.winner == 3
    assert [each[3:] for each in Records(home).leaderboard()] == [(1, 0, None, None, 0, 0)] * 3


def test_names_come_latest_first_and_at_once(home):
    keep(home)
    keep(home, players=(Player(1, "Rex", cpu="sharp:reflex"), Player(2, "Cy")))
    records = Records(home)
    sit(records, players=(guest(1), Player(2, "Bo")))
    assert records.roster.current.names() == ["Bo", "Cy", "Ann"]
    records.close()
    assert read_roster(home).names() == ["Bo", "Cy", "Ann"]


def test_a_reset_deletes_nothing_and_can_be_undone_as_the_manual_says(home):
    records = Records(home)
    sit(records).until(9000)
    records.reset_scores()
    assert records.leaderboard() == []
    records.close()
    assert (read_roster(home).names(), Records(home).leaderboard()) == (["Ann", "Bo"], [])
    assert read_match(home, 1).state == "finished"
    with closing(sqlite3.connect(home / "records.db")) as file, file:
        file.execute("DELETE FROM seasons WHERE number > 1 AND number = (SELECT max(number) FROM seasons)")
    assert [each.name for each in Records(home).leaderboard()] == ["Ann", "Bo"]


def test_the_start_and_a_match_cost_no_more_with_ten_thousand_stored(tmp_path, monkeypatch):
    """Counted in SQLite's own instructions. Both files have the same people, who are enough to fill the board."""
    connect, steps = database._connect, []

    def counting(*args, **options):
        connection = connect(*args, **options)
        connection.set_progress_handler(lambda: steps.append(1), 20)
        return connection

    monkeypatch.setattr(database, "_connect", counting)
    costs = []
    for matches in (150, 10_000):
        folder = tmp_path / str(matches)
        keep(folder)
        multiply(folder, matches, people=150)
        keep(folder, until_ms=3000)
        steps.clear()
        records = Records(folder)
        assert len(records.leaderboard()) == 100 and records.open_match()
        opening = len(steps)
        sit(records)
        records.flush()
        costs.append((opening, len(steps) - opening))
        records.close()
    for few, many in zip(*costs, strict=True):
        assert 0 < many < few * 2.5
