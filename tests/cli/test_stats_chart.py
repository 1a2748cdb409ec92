"""`ratscrew stats NAME`."""

import json
import time
from contextlib import closing
from datetime import datetime

import pytest
from click.testing import CliRunner

from ratscrew.cli.stats import BAR_COLUMNS, command
from ratscrew.errors import RatscrewError
from ratscrew.records.records import Records
from tests.records.support import keep


def stats(*args, charset="utf-8"):
    return CliRunner(charset).invoke(command, args, catch_exceptions=False).output


@pytest.fixture
def played(home, monkeypatch):
    keep(home)
    for day, times_ms in {"2024-12-29": (700, 600, 500), "2025-01-01": (450,), "2025-01-05": (440, 460)}.items():
        monkeypatch.setattr(time, "time", datetime.fromisoformat(f"{day}T12:00").timestamp)
        with closing(Records(home)) as records:
            records.add_reactions("Jo [b]Li", times_ms)
            assert records.flush()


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


def test_a_match_is_charted_whatever_the_letter_case(played):
    assert [json.loads(stats(name, "--json"))["best_ms"] for name in ("ANN", "bo")] == [250, 302]


@pytest.mark.parametrize(
    ("name", "mend"), [("Zed", "`ratscrew people` lists everyone"), ("anne", "Did you mean 'Ann'")]
)
def test_an_unknown_name_is_told_who_is_known(played, name, mend):
    with pytest.raises(RatscrewError, match=f"nobody is called '{name}'.*{mend}"):
        stats(name)


def test_with_no_records_it_says_how_to_get_some_and_creates_nothing(home):
    with pytest.raises(RatscrewError, match="Take a name"):
        stats("Ann")
    assert not home.exists()
