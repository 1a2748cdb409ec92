"""Each person's reaction times by week, on the box and for the commands."""

import sqlite3
import time
from contextlib import closing
from datetime import date, datetime

import pytest

from ratscrew.match.player import Player, guest
from ratscrew.practice.own_best import trend
from ratscrew.records import weekly_reactions
from ratscrew.records.model import ReactionHistory, Week
from ratscrew.records.reading import read_reaction_history, read_roster
from ratscrew.records.records import Records
from tests.records.support import ANN, BO, SHORT, keep, sit


@pytest.fixture
def play_on(home, monkeypatch):
    def play_on(day, *match):
        monkeypatch.setattr(time, "time", datetime.fromisoformat(f"{day}T23:30").timestamp)
        keep(home, *match)

    return play_on


def test_a_week_runs_from_monday_to_sunday(home, play_on):
    play_on("2026-03-02")
    play_on("2026-03-08", SHORT.replace("2250", "2200"))
    play_on("2026-03-09", SHORT, (ANN.with_head_start(75), BO))
    both = ReactionHistory((Week(date(2026, 3, 2), 4, 200, 250), Week(date(2026, 3, 9), 2, 250, 250)), 200)
    assert read_reaction_history(home, "Ann") == Records(home).reaction_history("Ann") == both


@pytest.mark.parametrize("wrong_day", ["2026-03-02", "1970-01-02"])
def test_getting_quicker_reads_as_quicker_when_the_clock_has_gone_back(home, play_on, wrong_day):
    play_on("2026-03-16")
    play_on(wrong_day, SHORT.replace("2250", "2150"))
    for history in (read_reaction_history(home, "Ann"), Records(home).reaction_history("Ann")):
        assert trend(history.weeks).startswith("100 ms quicker")
    play_on("2026-03-23", SHORT.replace("2250", "2120"))
    assert [week.typical_ms for week in read_reaction_history(home, "Ann").weeks] == [250, 150, 120]


def test_guesses_guests_cpus_and_unfinished_matches_are_left_out(home):
    keep(home, SHORT.replace("2250", "2050"), (ANN, guest(2)))
    keep(home, SHORT, (Player(1, "Ra", "sharp:reflex"), guest(2)))
    keep(home, until_ms=4000)
    assert read_roster(home).names() == ["Ann", "Bo"] and not read_reaction_history(home, "Bo").weeks
    assert [week[1:] for week in read_reaction_history(home, "Ann").weeks] == [(1, 300, 300)]
    assert read_reaction_history(home, "Ra") == Records(home).reaction_history("Ra") == ReactionHistory()


def test_the_box_hears_of_a_match_and_a_drill_and_a_reset_keeps_them(home):
    records = Records(home)
    sit(records).until(60_000)
    assert records.flush() and records.reaction_history("Ann").best_ms == 250
    records.add_reactions("Ann", [180, 9000])
    records.reset_scores()
    assert records.flush()
    assert [week[1:] for week in records.reaction_history("Ann").weeks] == [(4, 180, 250)]
    records.close()


def test_the_box_holds_the_latest_weeks_and_the_best_of_all(home, play_on, monkeypatch):
    monkeypatch.setattr(weekly_reactions, "WEEKS_SHOWN", 1)
    play_on("2026-03-02", SHORT.replace("2250", "2200"))
    play_on("2026-04-06")
    assert Records(home).reaction_history("Ann") == ((Week(date(2026, 4, 6), 2, 250, 250),), 200)


@pytest.mark.parametrize("damage", ["monday = 'x'", "reactions = x'ff'", "best_ms = 'x'", "name = x'ff' || name"])
def test_a_damaged_week_stops_nothing(home, damage):
    keep(home)
    with closing(sqlite3.connect(home / "records.db")) as file, file:
        file.execute(f"UPDATE weeks SET {damage}")
    keep(home)
    assert Records(home).reaction_history("Ann").best_ms == read_reaction_history(home, "Ann").best_ms == 250


def test_a_running_box_learns_that_the_command_forgot_one_person_and_renamed_another(home):
    keep(home)
    with closing(Records(home)) as box, closing(Records(home)) as command:
        box.add_reactions("Cy", [400])
        assert box.flush()
        command.forget("Ann")
        command.rename("Bo", "Di")
        assert command.flush()
        box.roster.change(lambda roster: roster.meet("Ann"))
        assert box.flush()
        assert [box.reaction_history(name).best_ms for name in ("Ann", "Bo", "Di")] == [None, None, 302]
