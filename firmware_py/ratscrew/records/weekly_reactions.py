"""Each named person's reaction times, week by week. They are added up as matches end, so reading them is cheap."""

import contextlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from ratscrew.match.events import MatchEvent
from ratscrew.records import database, queries
from ratscrew.records.codec import DamagedMatchError, read_setup
from ratscrew.records.model import ReactionHistory, Week
from ratscrew.records.restarts import unbroken
from ratscrew.records.scores import Score, ScoreKind, Scorer, median_ms, read_reactions
from ratscrew.words import printable

WEEKS_SHOWN = 52  # for each person, on the box
_MATCHES_A_BATCH = 20


class Reactions(NamedTuple):
    """One person's times on one day."""

    name: str
    day: date
    times_ms: tuple[int, ...]


def reactions_in(scores: Iterable[Score], began: str) -> list[Reactions]:
    """None for a match whose date is damaged."""
    times_ms = defaultdict(list)
    for score in scores:
        if score.deed is ScoreKind.REACTED and not score.entrant.cpu:
            times_ms[score.entrant.name].append(score.reaction_ms)
    day = queries.valid(began[:10], date)
    return [Reactions(name, day, tuple(own)) for name, own in times_ms.items()] if day else []


def add(connection: Connection, reactions: Iterable[Reactions]) -> None:
    for name, day, times_ms in reactions:
        key = name, _monday(day).isoformat()
        row = connection.execute("SELECT CAST(reactions AS TEXT) FROM weeks WHERE name = ? AND monday = ?", key)
        counts = read_reactions((row.fetchone() or ("",))[0]) + Counter(times_ms)
        values = *key, *_week(day, counts)[1:], json.dumps(counts, separators=(",", ":"))
        connection.execute("REPLACE INTO weeks VALUES (?, ?, ?, ?, ?, ?)", values)
        connection.execute(
            "INSERT INTO bests VALUES (?1, ?2, ?3) ON CONFLICT (name) "
            "DO UPDATE SET best_ms = min(best_ms, ?2), last_day = max(last_day, ?3)",
            (name, min(times_ms), day.isoformat()),
        )


def catch_up(connection: Connection) -> None:
    """Add the times of a few more of the matches that were kept in format 1, the latest first."""
    for number in _untimed(connection, _MATCHES_A_BATCH):
        add(connection, _reactions_of_match(connection, number))
        connection.execute("DELETE FROM untimed WHERE match = ?", (number,))


def is_behind(connection: Connection) -> bool:
    return database.format_of(connection) == 1 or bool(_untimed(connection, 1))


def latest_histories(connection: Connection) -> dict[str, ReactionHistory]:
    """For the box: of those who played last, and only what has been added up so far."""
    if database.format_of(connection) == 1:
        return {}
    latest = "SELECT name, best_ms FROM bests ORDER BY last_day DESC LIMIT ?"
    own = "SELECT monday, slaps, best_ms, typical_ms FROM weeks WHERE name = ? ORDER BY monday DESC LIMIT ?"
    histories = {}
    for name, best_ms in connection.execute(latest, (queries.MOST_SHOWN,)).fetchall():
        weeks = (queries.valid(row, Week) for row in connection.execute(own, (name, WEEKS_SHOWN)))
        histories[name] = ReactionHistory(tuple(sorted(filter(None, weeks))), queries.valid(best_ms, int))
    return histories


def whole_history(connection: Connection, name: str) -> ReactionHistory:
    """Every week. Matches that have not been added up yet are read, and nothing is written."""
    counts: defaultdict[date, Counter[int]] = defaultdict(Counter)
    if database.format_of(connection) > 1:
        for monday, stored in connection.execute(
            "SELECT monday, CAST(reactions AS TEXT) FROM weeks WHERE name = ?", (name,)
        ):
            if day := queries.valid(monday, date):
                counts[day] += read_reactions(stored)
    for number in _with_player(connection, _untimed(connection), name):
        for each in _reactions_of_match(connection, number):
            counts[_monday(each.day)].update(each.times_ms if each.name == name else ())
    weeks = tuple(_week(day, counts[day]) for day in sorted(counts) if counts[day])
    return ReactionHistory(weeks, min((week.best_ms for week in weeks), default=None))


def names(connection: Connection) -> list[str]:
    """Everyone who has any times."""
    query = "SELECT DISTINCT name FROM standings WHERE cpu = '' AND best_ms IS NOT NULL"
    query += " UNION SELECT name FROM bests" * (database.format_of(connection) > 1)
    return sorted(printable(name) for (name,) in connection.execute(query) if queries.valid(name, str))


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _week(day: date, counts: Counter[int]) -> Week:
    return Week(_monday(day), counts.total(), min(counts), median_ms(counts) or 0)


def _untimed(connection: Connection, most: int = -1) -> list[int]:
    query = database.TO_BE_TIMED if database.format_of(connection) == 1 else "SELECT match FROM untimed"
    return [number for (number,) in connection.execute(f"{query} ORDER BY 1 DESC LIMIT ?", (most,))]


def _with_player(connection: Connection, numbers: Iterable[int], name: str) -> Iterator[int]:
    """In format 1, only those who sat down at the start have names."""
    for number in numbers:
        for heading in queries.headings(connection, 1, number):
            with contextlib.suppress(DamagedMatchError):
                if any(player.name == name for player in read_setup(heading.setup).players):
                    yield number


def _reactions_of_match(connection: Connection, number: int) -> list[Reactions]:
    """None for a damaged match."""
    try:
        draft = queries.draft(connection, number)
        entries = unbroken(draft)
    except DamagedMatchError:
        return []
    scorer = Scorer(draft.setup)
    for entry in entries:
        if isinstance(entry, MatchEvent):
            scorer.note(entry)
    return reactions_in(scorer.scores, draft.began)
