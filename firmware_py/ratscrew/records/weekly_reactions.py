"""Each named person's reaction times, week by week. They are added up as matches end, so reading them is cheap.

The clock only labels a week. When it has gone back, a person's weeks begin a new era, and they are ordered by era
before date. So they stay in the order in which they were played.
"""

import contextlib
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from sqlite3 import Connection

from ratscrew.match.events import MatchEvent
from ratscrew.match.player import name_key
from ratscrew.records import database, queries, roster_tables
from ratscrew.records.codec import DamagedMatchError, read_setup
from ratscrew.records.model import ReactionHistory, Week
from ratscrew.records.restarts import unbroken
from ratscrew.records.scores import Score, ScoreKind, Scorer, median_ms, read_reactions, write_reactions

WEEKS_SHOWN = 52  # for each person, on the box
TO_BE_TIMED = "SELECT number FROM matches WHERE state = 'finished' AND demo = 0"
_MATCHES_A_BATCH = 20

Times = Mapping[str, Sequence[int]]  # reaction times in milliseconds, by name


def local_time() -> datetime:
    """What the wall clock says. It may be wrong by years, so it is only ever used as a label."""
    return datetime.fromtimestamp(time.time(), UTC).astimezone()


def times_in(scores: Iterable[Score]) -> Times:
    times_ms = defaultdict(list)
    for score in scores:
        if score.deed is ScoreKind.REACTED and not score.entrant.cpu:
            times_ms[score.entrant.name].append(score.reaction_ms)
    return times_ms


def add(connection: Connection, times: Times) -> None:
    """Count these times in this week, after all that each person has."""
    monday = _monday(local_time().date()).isoformat()
    for spelling, times_ms in times.items():
        name = roster_tables.enrol(connection, spelling)
        latest = "SELECT era, monday FROM weeks WHERE name = ? ORDER BY era DESC, monday DESC LIMIT 1"
        era, last_monday = queries.valid(connection.execute(latest, (name,)).fetchone(), tuple[int, str]) or (0, "")
        add_to_week(connection, name, era + 1 if monday < last_monday else era, monday, Counter(times_ms))


def add_to_week(connection: Connection, name: str, era: int, monday: str, counts: Counter[int]) -> None:
    key = name, era, monday
    row = connection.execute("SELECT CAST(reactions AS TEXT) FROM weeks WHERE (name, era, monday) = (?, ?, ?)", key)
    if counts := read_reactions((row.fetchone() or ("",))[0]) + counts:
        values = *key, counts.total(), min(counts), median_ms(counts), write_reactions(counts)
        connection.execute("REPLACE INTO weeks VALUES (?, ?, ?, ?, ?, ?, ?)", values)


def catch_up(connection: Connection) -> None:
    """Add the times of a few more of the matches that were kept in format 1, the latest first."""
    for number in _untimed(connection, _MATCHES_A_BATCH):
        for spelling, monday, times_ms in _times_of_match(connection, number):
            add_to_week(connection, roster_tables.enrol(connection, spelling), 0, monday.isoformat(), Counter(times_ms))
        connection.execute("DELETE FROM untimed WHERE match = ?", (number,))


def is_behind(connection: Connection) -> bool:
    """Whether the file is still to be upgraded, or has old matches whose times are not counted yet."""
    return database.format_of(connection) < database.FORMAT or bool(_untimed(connection, 1))


def latest_histories(connection: Connection, names: Iterable[str]) -> dict[str, ReactionHistory]:
    """For the box, by `name_key`: the latest weeks of these people, as far as they have been added up."""
    if database.format_of(connection) == 1:
        return {}
    query = "SELECT monday, slaps, best_ms, typical_ms FROM weeks WHERE name = ? "
    query += f"ORDER BY {_era(connection)}, monday"
    histories = {}
    for name in names:
        weeks = [week for row in connection.execute(query, (name,)) if (week := queries.valid(row, Week))]
        histories[name_key(name)] = ReactionHistory(tuple(weeks[-WEEKS_SHOWN:]), _best_ms(weeks))
    return histories


def whole_history(connection: Connection, name: str) -> ReactionHistory:
    """Every week. Matches that have not been added up yet are read, and nothing is written."""
    counts: defaultdict[tuple[int, date], Counter[int]] = defaultdict(Counter)
    key = name_key(name)
    if database.format_of(connection) > 1:
        for row in connection.execute(f"SELECT name, {_era(connection)}, monday, CAST(reactions AS TEXT) FROM weeks"):
            if (week := queries.valid(row, tuple[str, int, date, str])) and name_key(week[0]) == key:
                counts[week[1], week[2]] += read_reactions(week[3])
    for number in _with_player(connection, _untimed(connection), key):
        for spelling, monday, times_ms in _times_of_match(connection, number):
            if name_key(spelling) == key:
                counts[0, monday].update(times_ms)
    weeks = [_week(monday, counts[era, monday]) for era, monday in sorted(counts) if counts[era, monday]]
    return ReactionHistory(tuple(weeks), _best_ms(weeks))


def _era(connection: Connection) -> str:
    """The SQL for a week's era. Format 2 had only one."""
    return "era" if database.format_of(connection) > 2 else "0 * slaps"


def _best_ms(weeks: Iterable[Week]) -> int | None:
    return min((week.best_ms for week in weeks), default=None)


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _week(monday: date, counts: Counter[int]) -> Week:
    return Week(monday, counts.total(), min(counts), median_ms(counts) or 0)


def _untimed(connection: Connection, most: int = -1) -> list[int]:
    query = TO_BE_TIMED if database.format_of(connection) == 1 else "SELECT match FROM untimed"
    return [number for (number,) in connection.execute(f"{query} ORDER BY 1 DESC LIMIT ?", (most,))]


def _with_player(connection: Connection, numbers: Iterable[int], key: str) -> Iterator[int]:
    """In format 1, only those who sat down at the start have names."""
    for number in numbers:
        for heading in queries.headings(connection, 1, number):
            with contextlib.suppress(DamagedMatchError):
                if any(name_key(player.name) == key for player in read_setup(heading.setup).players):
                    yield number


def _times_of_match(connection: Connection, number: int) -> list[tuple[str, date, Sequence[int]]]:
    """Each person's name, the Monday of the match's week, and their times. A damaged match has none."""
    try:
        draft = queries.draft(connection, number)
        entries = unbroken(draft)
    except DamagedMatchError:
        return []
    scorer = Scorer(draft.setup)
    for entry in entries:
        if isinstance(entry, MatchEvent):
            scorer.note(entry)
    day = queries.valid(draft.began[:10], date)
    return [(name, _monday(day), times_ms) for name, times_ms in times_in(scorer.scores).items()] if day else []
