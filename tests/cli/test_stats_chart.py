"""`ratscrew stats NAME`."""

import json
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from click.testing import CliRunner

from ratscrew.cli.stats import BAR_COLUMNS, command
from ratscrew.errors import RatscrewError
from ratscrew.match.player import Player
from ratscrew.records import weekly_reactions
from tests.records.support import keep


def stats(*args, charset="utf-8"):
    return CliRunner(charset).invoke(command, args, catch_exceptions=False).output


@pytest.fixture
def played(home):
    keep(home, players=(Player(1, "Ann"), Player(2, "ANN")))
    with closing(sqlite3.connect(home / "records.db")) as file, file:
        times = {date(2024, 12, 29): (700, 600, 500), date(2025, 1, 1): (450,), date(2025, 1, 5): (440, 460)}
        weekly_reactions.add(file, [weekly_reactions.Reactions("Jo [b]Li", day, ms) for day, ms in times.items()])


def test_the_chart_has_a_bar_for_each_week(played):
    *_, first, second, summary = (" ".join(line.split()) for line in stats("jo", "[B]LI").splitlines())
    assert first == "2024-12-23 3 500 600 " + "▇" * BAR_COLUMNS
    assert second == "2024-12-30 3 440 450 " + "▇" * (BAR_COLUMNS * 3 // 4)
    assert summary == "Jo [b]Li's best is 440 ms. 150 ms quicker since 23 Dec."
    assert "#" * BAR_COLUMNS in stats("Jo [b]Li", charset="cp1252")


def test_json(played):
    assert json.loads(stats("jo [b]li", "--json")) == {
        "name": "Jo [b]Li",
        "best_ms": 440,
        "weeks": [
            {"monday": "2024-12-23", "slaps": 3, "best_ms": 500, "typical_ms": 600},
            {"monday": "2024-12-30", "slaps": 3, "best_ms": 440, "typical_ms": 450},
        ],
    }


def test_a_match_is_charted_and_names_that_differ_only_in_case_stay_apart(played):
    assert [json.loads(stats(name, "--json"))["best_ms"] for name in ("Ann", "ANN")] == [250, 302]


def test_an_unknown_name_is_told_who_is_known(played):
    with pytest.raises(RatscrewError, match=r"no times for 'Zed'.*Choose from: ANN, Ann, Jo"):
        stats("Zed")


def test_with_no_records_it_says_how_to_get_some_and_creates_nothing(home):
    with pytest.raises(RatscrewError, match="Take a name"):
        stats("Ann")
    assert not home.exists()
