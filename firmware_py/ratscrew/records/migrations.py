"""The database's tables, as the steps that lead from each format to the next. A new file takes them all."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection

from ratscrew.records import database, renaming, roster_tables
from ratscrew.records.roster import Roster
from ratscrew.records.weekly_reactions import TO_BE_TIMED

_FORMAT_1 = (
    """CREATE TABLE matches (
        number INTEGER PRIMARY KEY, began TEXT NOT NULL, demo INTEGER NOT NULL, state TEXT NOT NULL, winner TEXT,
        piles INTEGER NOT NULL, size INTEGER NOT NULL, scored INTEGER NOT NULL, writer TEXT NOT NULL,
        setup TEXT NOT NULL)""",
    "CREATE INDEX open_matches ON matches (number) WHERE state = 'open' AND demo = 0",
    """CREATE TABLE entries (
        match INTEGER NOT NULL REFERENCES matches, first INTEGER NOT NULL, lines TEXT NOT NULL,
        PRIMARY KEY (match, first))""",
    "CREATE TABLE seasons (number INTEGER PRIMARY KEY)",
    "INSERT INTO seasons VALUES (1)",
    """CREATE TABLE people (
        season INTEGER NOT NULL, name TEXT NOT NULL, last_match INTEGER NOT NULL, PRIMARY KEY (season, name))""",
    "CREATE INDEX latest_people ON people (season, last_match DESC, name)",
    """CREATE TABLE standings (
        season INTEGER NOT NULL, name TEXT NOT NULL, cpu TEXT NOT NULL, head_start INTEGER NOT NULL,
        matches INTEGER NOT NULL, wins INTEGER NOT NULL, best_ms INTEGER, typical_ms INTEGER,
        slaps_won INTEGER NOT NULL, false_slaps INTEGER NOT NULL, reactions TEXT NOT NULL,
        PRIMARY KEY (season, name, cpu, head_start))""",
    "CREATE INDEX ranking ON standings (season, cpu <> '', wins DESC, matches, slaps_won DESC, name, head_start)",
    f"PRAGMA application_id = {database.APPLICATION_ID}",
)
_FORMAT_2 = (
    """CREATE TABLE weeks (
        name TEXT NOT NULL, monday TEXT NOT NULL, slaps INTEGER NOT NULL, best_ms INTEGER NOT NULL,
        typical_ms INTEGER NOT NULL, reactions TEXT NOT NULL, PRIMARY KEY (name, monday))""",
    "CREATE TABLE bests (name TEXT PRIMARY KEY, best_ms INTEGER NOT NULL, last_day TEXT NOT NULL)",
    "CREATE INDEX latest_bests ON bests (last_day)",
    "CREATE TABLE untimed (match INTEGER PRIMARY KEY)",
    f"INSERT INTO untimed {TO_BE_TIMED}",
)
_FORMAT_3 = (
    "DROP TABLE people",
    """CREATE TABLE people (
        key TEXT PRIMARY KEY, name TEXT NOT NULL, seen INTEGER NOT NULL, head_start NOT NULL, beaten INTEGER NOT NULL,
        drills_ms TEXT NOT NULL)""",
    "CREATE TABLE seats (seat INTEGER PRIMARY KEY, name TEXT NOT NULL, pad TEXT NOT NULL)",
    "CREATE TABLE night (state TEXT NOT NULL)",
    "DROP TABLE bests",
    "ALTER TABLE weeks RENAME TO weeks_by_date",
    """CREATE TABLE weeks (
        name TEXT NOT NULL, era INTEGER NOT NULL, monday TEXT NOT NULL, slaps INTEGER NOT NULL,
        best_ms INTEGER NOT NULL, typical_ms INTEGER NOT NULL, reactions TEXT NOT NULL,
        PRIMARY KEY (name, era, monday))""",
    "INSERT INTO weeks SELECT name, 0, monday, slaps, best_ms, typical_ms, reactions FROM weeks_by_date",
    "DROP TABLE weeks_by_date",
)
_STEPS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)


@contextlib.contextmanager
def transaction(connection: Connection, path: Path) -> Iterator[None]:
    """A transaction on a file in today's format. An older one is upgraded in it, so a kill leaves either one whole."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if (found := database.format_of(connection)) < database.FORMAT:
            _upgrade(connection, path, found)
        yield


def _upgrade(connection: Connection, path: Path, found: int) -> None:
    roster, spellings = Roster(), []
    if found:
        database.keep_copy(path, found)
        roster, spellings = roster_tables.load(connection), roster_tables.old_names(connection)
    for number, step in enumerate(_STEPS[found:], found + 1):
        for statement in (*step, f"PRAGMA user_version = {number}"):
            connection.execute(statement)
    roster_tables.store(connection, Roster(), roster)
    for spelling, _ in spellings:  # "İpek" and "ipek" were two people, and are now one
        if (name := roster.enrol(spelling).name) != spelling:
            renaming.move_scores(connection, spelling, name)
