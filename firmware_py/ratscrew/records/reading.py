"""Read-only access to the records, for commands. Any problem is raised as a RatscrewError."""

import logging
import sqlite3
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

from ratscrew.errors import RatscrewError, quoted
from ratscrew.match.player import name_key
from ratscrew.match.setup import MatchSetup
from ratscrew.records import database, queries, roster_tables, weekly_reactions
from ratscrew.records.codec import DamagedMatchError, format_begun_in, read_setup
from ratscrew.records.model import ReactionHistory, Standing, StoredMatch
from ratscrew.records.old_files import OldFiles
from ratscrew.records.restarts import unbroken
from ratscrew.records.roster import Roster

_T = TypeVar("_T")


def read_standings(folder: Path) -> tuple[int, list[Standing]]:
    """How many matches are kept, and the whole leaderboard."""
    found = _read(folder, lambda file: (queries.match_count(file), queries.boards(file, limit=-1)))
    count, boards = found or (0, queries.Boards())
    if boards.damaged:
        logging.getLogger(__name__).warning("ratscrew: warning: a damaged row of the leaderboard is left out.")
    return count, list(boards.standings)


def read_roster(folder: Path) -> Roster:
    """With the people in any files of an earlier release that the box has not taken in yet."""
    roster = _read(folder, roster_tables.load) or Roster()
    roster.take_in(OldFiles(folder).roster)
    return roster


def read_name(folder: Path, typed: str) -> str:
    """The name of the person who is meant, as it is stored."""
    roster = read_roster(folder)
    if person := roster.find(typed):
        return person.name
    mend = "Take a name in the lobby first."
    if roster.people:
        near = get_close_matches(name_key(typed[:80]), roster.people, n=1)
        mend = f"Did you mean {quoted(roster.people[near[0]].name)}?" if near else "`ratscrew people` lists everyone."
    raise RatscrewError(f"nobody is called {quoted(typed)}", mend)


def read_reaction_history(folder: Path, name: str) -> ReactionHistory:
    return _read(folder, lambda file: weekly_reactions.whole_history(file, name)) or ReactionHistory()


def read_headings(folder: Path, count: int | None) -> list[tuple[queries.MatchSummary, MatchSetup | None]]:
    """The latest matches, or all of them, oldest first. A damaged one has no setup."""

    def setup(heading: queries.MatchSummary) -> MatchSetup | None:
        try:
            return read_setup(heading.setup)
        except DamagedMatchError:
            return None

    return [(heading, setup(heading)) for heading in _read(folder, lambda file: queries.headings(file, count)) or []]


def read_match(folder: Path, number: int | None = None) -> StoredMatch:
    """The latest, if no number is given."""
    found = _read(folder, lambda file: queries.headings(file, 1, number) or queries.headings(file, 1))
    if not found:
        raise RatscrewError("no match has been kept yet", "Play one, or run `ratscrew demo --record`.")
    (heading,), mend = found, "Choose another: `ratscrew replay` lists them."
    if number not in (None, heading.number):
        raise RatscrewError(f"there is no match {number}", mend)
    try:
        if heading.setup and (draft := _read(folder, lambda file: queries.draft(file, heading.number))):
            entries, begun_in = tuple(unbroken(draft)), format_begun_in(heading.setup)
            return StoredMatch(heading.number, heading.began, heading.state, draft.setup, entries, begun_in)
    except DamagedMatchError:
        pass
    raise RatscrewError(f"the record of match {heading.number} is damaged", mend)


def _read(folder: Path, query: Callable[[sqlite3.Connection], _T]) -> _T | None:
    path = folder / database.FILE_NAME
    try:
        return database.read(path, query)
    except database.UnknownFormatError as error:
        raise error.within(path) from None
    except database.FILE_ERRORS as error:
        if database.is_damaged(path):
            raise RatscrewError(f"{path}: it is damaged", "Move it away, and the box will begin a new one.") from None
        raise RatscrewError(f"{path}: it cannot be read ({error})", "Check the file, and try again.") from None
