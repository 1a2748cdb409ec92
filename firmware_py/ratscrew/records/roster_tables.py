"""SQL that reads and writes the roster."""

import json
from sqlite3 import Connection
from typing import Any, TypeVar

import msgspec

from ratscrew.match.player import HeadStart, name_key
from ratscrew.records import database
from ratscrew.records.queries import valid
from ratscrew.records.roster import Person, Roster
from ratscrew.words import printable

_T = TypeVar("_T")


def load(connection: Connection) -> Roster:
    """A value that is damaged reads as its default, so that it costs nobody their name."""
    if database.format_of(connection) < 3:
        return _from_scores(connection)
    roster = Roster()
    rows = connection.execute("SELECT name, seen, head_start, beaten, CAST(drills_ms AS TEXT) FROM people")
    for name, seen, head_start, beaten, drills_ms in rows:
        if valid(name, str):
            own_start: HeadStart = "auto" if head_start == "auto" else valid(head_start, int) or 0
            progress = valid(beaten, int) or 0, _from_json(drills_ms, dict[str, int]) or {}
            roster.people[name_key(name)] = Person(printable(name), valid(seen, int) or 0, own_start, *progress)
    for row in connection.execute("SELECT seat, name, pad FROM seats"):
        seat, name, pad = valid(row, tuple[int, str, str]) or (0, "", "")
        if person := roster.find(name):
            roster.seat_names[seat] = person.name
        if pad:
            roster.seat_pads[seat] = pad
    for (night,) in connection.execute("SELECT CAST(state AS TEXT) FROM night"):
        roster.night = _from_json(night, dict[str, Any]) or {}
    return roster


def store(connection: Connection, before: Roster, after: Roster) -> None:
    """Write what differs between the roster as it was loaded and as it is now."""
    connection.executemany("DELETE FROM people WHERE key = ?", [(key,) for key in before.people.keys() - after.people])
    for key, person in after.people.items():
        if person != before.people.get(key):
            values = key, person.name, person.seen, person.head_start, person.beaten, json.dumps(person.drills_ms)
            connection.execute("REPLACE INTO people VALUES (?, ?, ?, ?, ?, ?)", values)
    if (after.seat_names, after.seat_pads) != (before.seat_names, before.seat_pads):
        connection.execute("DELETE FROM seats")
        for seat in after.seat_names.keys() | after.seat_pads:
            row = seat, after.seat_names.get(seat, ""), after.seat_pads.get(seat, "")
            connection.execute("INSERT INTO seats VALUES (?, ?, ?)", row)
    if after.night != before.night:
        connection.execute("DELETE FROM night")
        connection.execute("INSERT INTO night VALUES (?)", (json.dumps(after.night),))


def enrol(connection: Connection, name: str) -> str:
    """The spelling that this person's scores are stored under. A free name is added, so no score lacks an owner."""
    connection.execute("INSERT OR IGNORE INTO people VALUES (?, ?, 0, 0, 0, '{}')", (name_key(name), name))
    (stored,) = connection.execute("SELECT name FROM people WHERE key = ?", (name_key(name),)).fetchone()
    return printable(valid(stored, str) or name)


def old_names(connection: Connection) -> list[tuple[str, int]]:
    """In format 1 or 2: every spelling in any season, each with the number of its last match, the latest first."""
    tables = ["SELECT name, last_match FROM people", "SELECT name, 0 FROM standings WHERE cpu = ''"]
    if database.format_of(connection) == 2:
        tables.append("SELECT name, 0 FROM weeks")
    rows = connection.execute(
        f"SELECT name, max(last_match) FROM ({' UNION '.join(tables)}) GROUP BY name ORDER BY 2 DESC, name"
    )
    return [(name, valid(last_match, int) or 0) for name, last_match in rows if valid(name, str)]


def _from_scores(connection: Connection) -> Roster:
    roster = Roster()
    for name, last_match in old_names(connection):
        roster.people.setdefault(name_key(name), Person(printable(name), last_match))
    return roster


def _from_json(text: str | None, kind: type[_T]) -> _T | None:
    try:
        return msgspec.json.decode(text or "", type=kind)
    except msgspec.DecodeError:
        return None
