"""The SQLite file: opening it, copying it, and telling a damaged file from a full disk."""

import contextlib
import os
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ratscrew.errors import RatscrewError
from ratscrew.storage.files import set_aside

FILE_NAME = "records.db"
FORMAT = 3
APPLICATION_ID = int.from_bytes(b"RATS")
_LOG_SUFFIXES = ("-wal", "-shm", "-journal")
_T = TypeVar("_T")

# sqlite3 raises UnicodeDecodeError when SQLite's complaint quotes a damaged name.
FILE_ERRORS = (sqlite3.DatabaseError, OSError, UnicodeDecodeError)


class UnknownFormatError(RatscrewError):
    """The file is from a newer Ratscrew or from another program, and must be left alone."""


def code(error: Exception) -> int:
    """SQLite's primary result code; 0 for any other error."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damaged(path: Path) -> bool:
    """Whether SQLite's own check finds the file damaged. No other error is proof: it may be a bug of ours."""
    try:
        with contextlib.closing(_connect(path, _read_only(path), wait_s=2)) as connection:
            return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",))
    except FILE_ERRORS as error:  # SQLITE_ERROR is a header or a schema that makes no sense
        unreadable = code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
        return unreadable or isinstance(error, UnicodeDecodeError)


def identity(path: Path) -> int | None:
    """Changes when another copy of the program puts a new file in this one's place."""
    try:
        return path.stat().st_ino
    except (FileNotFoundError, NotADirectoryError):
        return None


def read(path: Path, query: Callable[[sqlite3.Connection], _T], wait_s: float = 2) -> _T | None:
    """Ask the file something, without creating or changing it. None if it holds no records yet."""
    if identity(path) is None:
        return None
    try:
        return _read(_connect(path, _read_only(path), wait_s), query)
    except FILE_ERRORS as error:
        # Either a writer came or went meanwhile, or the disk is full or read-only and the log's index cannot be made.
        shut_out = code(error) in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR)
        return _read(_connect(path, "immutable=1" if shut_out else _read_only(path), wait_s), query)


def _read_only(path: Path) -> str:
    # Even a read-only connection would create the log's files, unless it is told that the file cannot change.
    return "mode=ro" if _beside(path, "-wal").exists() else "immutable=1"


def _read(connection: sqlite3.Connection, query: Callable[[sqlite3.Connection], _T]) -> _T | None:
    with contextlib.closing(connection):
        connection.execute("BEGIN")
        return query(connection) if format_of(connection) else None


def open_to_write(path: Path) -> sqlite3.Connection:
    read(path, lambda connection: None)  # a newer or foreign file is refused before anything can touch it
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = _connect(path, "mode=rwc", wait_s=2)
    try:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA secure_delete = ON")  # a forgotten name must not linger in a free page
    except BaseException:
        connection.close()
        raise
    return connection


def keep_copy(path: Path, old_format: int) -> None:
    """Copy the file before it is upgraded. The copy is synced when this returns; one cut short is made again."""
    copy = _beside(path, f".format-{old_format}")
    for suffix in (*_LOG_SUFFIXES, ""):
        _beside(copy, suffix).unlink(missing_ok=True)
    with (
        contextlib.closing(_connect(path, "mode=ro", wait_s=2)) as source,
        contextlib.closing(_connect(copy, "mode=rwc", wait_s=2)) as target,
    ):
        target.execute("PRAGMA synchronous = FULL")
        source.backup(target)


def put_aside(path: Path) -> Path:
    """The log goes with its file, since it holds the latest matches. Raises OSError."""
    aside = set_aside(path)
    for suffix in _LOG_SUFFIXES:
        with contextlib.suppress(FileNotFoundError):
            _beside(path, suffix).rename(_beside(aside, suffix))
    return aside


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def _connect(path: Path, options: str, wait_s: float) -> sqlite3.Connection:
    address = path.absolute().as_uri()
    if os.name == "nt" and not address.startswith("file:///"):
        address = address.replace("file://", "file:////", 1)  # SQLite takes a network share as a path, not a host
    connection = sqlite3.connect(f"{address}?{options}", timeout=wait_s, isolation_level=None, uri=True)
    connection.text_factory = lambda data: data.decode(errors="replace")  # one bad byte spoils only its own value
    return connection


def format_of(connection: sqlite3.Connection) -> int:
    """0 for a file with no tables yet."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise UnknownFormatError(f"it is in format {version}, and this Ratscrew reads {FORMAT}", "Upgrade Ratscrew.")
    if version > 0 and connection.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,):
        return int(version)
    if version or connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise UnknownFormatError("it is not a file of Ratscrew's", "Move it away, and the box will begin a new one.")
    return 0
