"""SQL that reads the records. What the box asks uses an index, so its cost does not grow with the matches."""

from sqlite3 import Connection
from typing import Any, NamedTuple, TypeVar

import msgspec

from ratscrew.records.codec import DamagedMatchError, read_setup
from ratscrew.records.model import Bookmark, Draft, MatchStatus, Standing
from ratscrew.words import printable

MOST_SHOWN = 100  # rows of the leaderboard, on the box
SEASON = "(SELECT coalesce(max(number), 1) FROM seasons)"
IS_OPEN = "state = 'open' AND demo = 0"
_T = TypeVar("_T")


class Boards(NamedTuple):
    """The leaderboard, less any rows that are `damaged`."""

    standings: tuple[Standing, ...] = ()
    damaged: bool = False


class MatchSummary(NamedTuple):
    number: int
    began: str = ""
    state: MatchStatus = MatchStatus.ABANDONED
    winner: str | None = None
    piles: int = 0
    setup: str = ""


def valid(row: Any, kind: type[_T]) -> _T | None:
    """None for a row that is missing or damaged. SQLite has no checksums, so any value can come back wrong."""
    try:
        return msgspec.convert(row, kind, strict=False)
    except msgspec.ValidationError:
        return None


def boards(connection: Connection, limit: int = MOST_SHOWN) -> Boards:
    rows = connection.execute(
        "SELECT name, cpu, head_start, matches, wins, best_ms, typical_ms, slaps_won, false_slaps FROM standings "
        f"WHERE season = {SEASON} ORDER BY cpu <> '', wins DESC, matches, slaps_won DESC, name, head_start LIMIT ?",
        (limit,),
    )
    found = [valid(row, Standing) for row in rows]
    return Boards(
        tuple(each._replace(name=printable(each.name), cpu=printable(each.cpu)) for each in found if each),
        damaged=None in found,
    )


def match_count(connection: Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM matches").fetchone()[0])


def open_number(connection: Connection) -> int:
    return int(connection.execute(f"SELECT max(number) FROM matches WHERE {IS_OPEN}").fetchone()[0] or 0)


def headings(connection: Connection, count: int | None, last: int | None = None) -> list[MatchSummary]:
    """The latest matches, up to the one numbered `last`, oldest first. A damaged row gives only its number."""
    rows = connection.execute(
        "SELECT number, began, state, winner, piles, setup FROM matches WHERE number <= ? ORDER BY number DESC LIMIT ?",
        (2**63 - 1 if last is None else last, count or -1),
    )
    found = [valid(row, MatchSummary) or MatchSummary(row[0]) for row in reversed(rows.fetchall())]
    return [each._replace(began=printable(each.began), winner=each.winner and printable(each.winner)) for each in found]


def draft(connection: Connection, number: int) -> Draft:
    """Raises DamagedMatchError."""
    row = connection.execute("SELECT began, setup, writer, size FROM matches WHERE number = ?", (number,)).fetchone()
    began, setup, writer, size = valid(row, tuple[str, str, str, int]) or ("", "", "", -1)
    rows = connection.execute("SELECT CAST(lines AS TEXT) FROM entries WHERE match = ? ORDER BY first", (number,))
    lines = [line for (text,) in rows if text for line in text.split("\n")]
    if len(lines) != size:
        raise DamagedMatchError("some of its lines are missing")
    return Draft(printable(began), read_setup(setup), lines, Bookmark(number, writer, size))
