"""The background thread that saves matches and people, so that the loop never waits for the disk."""

import contextlib
import errno
import logging
import os
import shutil
import sqlite3
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ratscrew.language import translatable
from ratscrew.records import database, migrations, queries, roster_tables, updates, weekly_reactions
from ratscrew.records.match_log import Save
from ratscrew.records.model import Bookmark, Draft, MatchStatus, ReactionHistory
from ratscrew.records.roster import Roster
from ratscrew.storage.error_log import log_error

MOST_WAITING = 20  # matches; past this the oldest is given up
RETRY_S = 5
_LEAST_FREE_BYTES = 64 * 1024

FULL = translatable("The disk is full: matches are not being saved")
READ_ONLY = translatable("The disk is read-only: matches are not being saved")
BUSY = translatable("Another program holds the records: saving will wait")
FAILING = translatable("The records cannot be written: matches are not being saved")
UNKNOWN_FORMAT = translatable("The records are a newer Ratscrew's, or not ours: nothing is saved")
BUG = translatable("An error in Ratscrew kept a match from the records: see ratscrew.log")
BAD_ROW = translatable("A damaged row of the leaderboard is left out")
SET_ASIDE = translatable("The records were damaged and have been set aside")

_logger = logging.getLogger(__name__)


class Reset:
    """Start the leaderboard afresh."""


@dataclass(eq=False)
class AddReactions:
    """Add reaction times that belong to no match."""

    times: weekly_reactions.Times


@dataclass(eq=False)
class Change:
    """Change the roster. `to_past` changes other tables in the same transaction, and `afterwards` follows it."""

    to_roster: Callable[[Roster], None]
    to_past: Callable[[sqlite3.Connection], None] | None = None
    afterwards: Callable[[], None] | None = None


class Chore(Enum):
    CATCH_UP = auto()  # upgrade the file if need be, and add up the times of a few more old matches
    REFRESH = auto()  # read what another copy of the program has saved


class Seen(NamedTuple):
    """What the file held after a job. Whatever the job cannot have changed is left out."""

    boards: queries.Boards
    roster: Roster | None = None
    histories: dict[str, ReactionHistory] | None = None
    whole: bool = False  # nothing is left out
    behind: bool = False  # there is catching up to do


Key = Draft | Reset | AddReactions | Change | Chore
Job = Save | Key  # a bare draft is to be marked abandoned


class Writer:
    """Jobs are done in order. One that fails stays in line, so a disk that recovers has lost nothing."""

    def __init__(self, path: Path) -> None:
        self.boards = queries.Boards()  # replaced whole, so the loop may read it at any time
        self.histories: dict[str, ReactionHistory] = {}  # likewise; by `name_key`
        self.roster = Roster()  # with the changes that are still waiting
        self.notices: deque[str] = deque()
        self.trouble = ""  # the notice of the latest error
        self._path = path
        self._jobs: dict[Key, Job] = {}
        self._changed = threading.Condition()
        self._asked = self._tried = 0
        self._closing = False
        self._thread: threading.Thread | None = None
        self._told: set[str] = set()
        # The rest belong to the thread.
        self._connection: sqlite3.Connection | None = None
        self._identity: int | None = None
        self._data_version: int | None = None
        self._places: WeakKeyDictionary[Draft, Bookmark] = WeakKeyDictionary()

    def submit(self, job: Job) -> None:
        with self._changed:
            if self._closing:
                return
            key = job.draft if isinstance(job, Save) else job
            waiting = self._jobs.get(key)
            if isinstance(job, Draft) and isinstance(waiting, Save):
                job = waiting._replace(state=MatchStatus.ABANDONED)
            self._jobs[key] = job
            if len(matches := [each for each in self._jobs if isinstance(each, Draft)]) > MOST_WAITING:
                del self._jobs[matches[0]]
            if isinstance(job, Change):
                self.roster = self.roster.copy()  # the other thread may be reading it
                job.to_roster(self.roster)
                if job.to_past:
                    self.histories = {key: each for key, each in self.histories.items() if key in self.roster.people}
            if isinstance(job, Reset):
                self.boards = queries.Boards()
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="records", daemon=True)
                self._thread.start()
            self._asked += 1
            self._changed.notify_all()

    def catch_up(self) -> None:
        self.submit(Chore.CATCH_UP)

    def refresh(self, wait_s: float) -> None:
        self.submit(Chore.REFRESH)
        self.flush(wait_s)

    def flush(self, wait_s: float) -> bool:
        """Wait until every job has been tried. True if all are on the disk, apart from any chores."""
        with self._changed:
            if self._jobs and not self._closing:
                asked = self._asked = self._asked + 1
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._tried >= asked, wait_s)
            return all(isinstance(key, Chore) for key in self._jobs)

    def close(self, wait_s: float) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        if self._thread:
            self._thread.join(wait_s)

    def tell(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self.notices.append(notice)

    def show(self, seen: Seen) -> None:
        """Let the loop see what the file holds, unless a job that is still waiting has changed that already."""
        with self._changed:
            if not any(isinstance(job, Reset) for job in self._jobs):
                self.boards = seen.boards
            if seen.roster and not any(isinstance(job, Change) for job in self._jobs):
                self.roster = seen.roster
            self.histories = ({} if seen.whole else self.histories) | (seen.histories or {})
        if seen.boards.damaged:
            self.tell(BAD_ROW)
        if seen.behind:
            self.catch_up()

    def handle_error(self, error: Exception, identity: int | None) -> str:
        """Log an error from the file that had this identity, set the file aside if need be, and return the notice."""
        notice = _notice(error, self._path)
        if notice == BUG and notice not in self._told:
            log_error(error, self._path.parent)
        elif notice not in self._told:
            _logger.warning("%s: %r", self._path, error)
        if notice == SET_ASIDE:
            try:
                if identity is not None and database.identity(self._path) == identity:
                    _logger.warning("set aside as %s", database.put_aside(self._path))
                self.boards, self.histories = queries.Boards(), {}
            except OSError as refusal:
                notice = _notice(refusal, self._path)
        self.tell(notice)
        self.trouble = notice
        return notice

    def _run(self) -> None:
        closing = False
        while not closing:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._asked > self._tried or self._closing, RETRY_S if self._jobs else None
                )
                asked, closing = self._asked, self._closing
                jobs = dict(self._jobs)
            for key, job in jobs.items():
                notice = self._attempt(key, job)
                if notice == SET_ASIDE:
                    notice = self._rescue_roster() or self._attempt(key, job)
                if notice not in ("", BUG):  # a bug that one match meets must not hold up the next
                    break
            with self._changed:
                self._tried = asked
                self._changed.notify_all()
        self._disconnect()

    def _rescue_roster(self) -> str:
        """Names, head starts, progress and the night go into the file that replaces a damaged one."""
        rescued = self.roster
        change = Change(lambda roster: roster.take_in(rescued))
        return self._attempt(change, change)

    def _attempt(self, key: Key, job: Job) -> str:
        """Returns "", or the notice of why it failed."""
        try:
            seen = database.read(self._path, self._look_again) if job is Chore.REFRESH else self._write(job)
            if isinstance(job, Change) and job.afterwards:
                job.afterwards()
        except Exception as error:  # whatever it is, the game goes on
            self._disconnect()
            return self.handle_error(error, self._identity)
        with self._changed:
            if self._jobs.get(key) is job:
                del self._jobs[key]
            if seen:
                self.show(seen)
        if job is not Chore.REFRESH:
            self._told -= {FULL, READ_ONLY, BUSY, FAILING}
        return ""

    def _look_again(self, connection: sqlite3.Connection) -> Seen | None:
        return None if roster_tables.load(connection) == self.roster else see_all(connection)

    def _write(self, job: Job) -> Seen:
        if self._connection is None or database.identity(self._path) != self._identity:
            self._disconnect()
            self._identity = database.identity(self._path)
            self._connection = database.open_to_write(self._path)
            self._identity = database.identity(self._path)
        connection = self._connection
        placed: dict[Draft, Bookmark] = {}
        timed: list[str] = []  # whose weeks have changed
        roster = None
        with migrations.transaction(connection, self._path):
            if isinstance(job, Reset):
                updates.new_season(connection)
            elif isinstance(job, AddReactions):
                weekly_reactions.add(connection, job.times)
                timed += job.times
            elif isinstance(job, Change):
                roster = _change(connection, job)
            elif isinstance(job, Chore):
                weekly_reactions.catch_up(connection)
            elif isinstance(job, Save):
                place = self._places.get(job.draft)
                mark = place.writer if place else os.urandom(8).hex()
                placed[job.draft] = updates.save_match(connection, job, place or job.draft.found_at, mark)
                if job.state is MatchStatus.FINISHED:
                    timed += weekly_reactions.times_in(job.scorer.scores[: job.scores])
            elif place := self._places.get(job) or job.found_at:
                updates.abandon(connection, place)
            (data_version,) = connection.execute("PRAGMA data_version").fetchone()  # it moves when another copy writes
            if (
                data_version != self._data_version
                or isinstance(job, Chore)
                or (isinstance(job, Change) and job.to_past)
            ):
                seen = see_all(connection)
            else:
                names = [roster_tables.enrol(connection, name) for name in timed]
                histories = weekly_reactions.latest_histories(connection, names)
                seen = Seen(
                    queries.boards(connection), roster, histories, False, weekly_reactions.is_behind(connection)
                )
        self._data_version = data_version
        self._places.update(placed)
        return seen

    def _disconnect(self) -> None:
        connection, self._connection, self._data_version = self._connection, None, None
        if connection:
            with contextlib.suppress(sqlite3.Error):
                connection.close()


def see_all(connection: sqlite3.Connection) -> Seen:
    roster = roster_tables.load(connection)
    histories = weekly_reactions.latest_histories(connection, roster.names())
    return Seen(queries.boards(connection), roster, histories, True, weekly_reactions.is_behind(connection))


def _change(connection: sqlite3.Connection, change: Change) -> Roster:
    before = roster_tables.load(connection)
    after = before.copy()
    change.to_roster(after)
    roster_tables.store(connection, before, after)
    if change.to_past:
        change.to_past(connection)
    return after


def _notice(error: Exception, path: Path) -> str:
    code, number, folder = database.code(error), getattr(error, "errno", None), path.parent
    if isinstance(error, database.UnknownFormatError):
        return UNKNOWN_FORMAT
    if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT):
        return FULL
    if code == sqlite3.SQLITE_READONLY or number == errno.EROFS:
        return READ_ONLY
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return BUSY
    if not isinstance(error, OSError) and database.is_damaged(path):
        return SET_ASIDE
    if not isinstance(error, OSError) and code not in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        return BUG
    with contextlib.suppress(OSError):  # SQLite does not say why it could not make the files beside its own
        if folder.is_dir() and not os.access(folder, os.W_OK):
            return READ_ONLY
        if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
            return FULL
    return FAILING
