"""Loads and saves the small versioned TOML files that the box keeps for itself."""

import contextlib
import os
import threading
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from ratscrew.errors import RatscrewError
from ratscrew.formats.text import fold, located, parse_toml, read_text
from ratscrew.language import exact_or_plain, tr
from ratscrew.storage.error_log import log_fault
from ratscrew.storage.files import set_aside, write_atomically

LIMIT_BYTES = 256 * 1024
_MOST_DOTS = 100  # on a line that is read with no limit to its length: a dotted key takes time as its square
_updating = threading.Lock()
_T = TypeVar("_T")


class NewerFileError(Exception):
    """The file is from a later Ratscrew, and must be left alone."""


def read(path: Path, version: int, name: str = "") -> dict[str, Any]:
    """Strict TOML, as the box writes it, is read exactly. Any other file was edited, and is read as a typed one."""
    table = None
    with contextlib.suppress(OSError, ValueError, RecursionError):
        text = path.read_bytes().decode() if path.is_file() and path.stat().st_size <= LIMIT_BYTES else ""
        if all(line.count(".") <= _MOST_DOTS for line in text.split("\n")):
            table = tomllib.loads(text)
    table = table or parse_toml(read_text(path, LIMIT_BYTES, name), name)
    if isinstance(table.get("format"), int) and table["format"] > version:
        raise NewerFileError
    return table


def load(path: Path, version: int, build: Callable[[dict[str, Any]], _T]) -> tuple[_T | None, str]:
    """The file's value, if it has a usable one, and a notice for the screen. `build` raises ValueError."""
    if not os.path.lexists(path):
        return None, ""
    if not os.access(path, os.R_OK):
        return None, tr("{file} cannot be read. Check its permissions.", file=path.name)
    lead_in = f"{path.name} was set aside"
    try:
        table = read(path, version, lead_in)
        with located(lead_in):
            return build({key: value for key, value in table.items() if key != "format"}), ""
    except NewerFileError:
        return None, tr("{file} is from a newer Ratscrew, and is left alone.", file=path.name)
    except ValueError as error:
        with contextlib.suppress(OSError):
            set_aside(path)
        exact = str(error) if isinstance(error, RatscrewError) else f"{lead_in}: {error}"
        notice = exact_or_plain(exact, tr("{file} has a mistake, and was set aside. See ratscrew.log.", file=path.name))
        if notice != exact:
            log_fault(exact, path.parent)
        return None, notice


def update(path: Path, version: int, changes: Mapping[str, Any]) -> str:
    """Save the file with these keys changed, or removed where the value is None. Returns what `save` does."""
    with _updating:
        try:
            table = {fold(key, "_"): value for key, value in read(path, version).items()}
        except (RatscrewError, NewerFileError):  # there is none yet, or `save` will deal with it
            table = {}
        table |= {**changes, "format": None}
        return save(path, version, {key: value for key, value in table.items() if value is not None})


def save(path: Path, version: int, table: Mapping[str, Any]) -> str:
    """Returns "", or a notice of what was not saved."""
    import tomli_w

    # A file's name that is not UTF-8 reaches Python as lone surrogates, which TOML cannot hold.
    unfit = [key for key, value in table.items() if any("\ud800" <= c <= "\udfff" for c in tomli_w.dumps({key: value}))]
    try:
        if os.path.lexists(path):
            try:
                read(path, version)
            except RatscrewError:
                set_aside(path)
        write_atomically(path, tomli_w.dumps({"format": version} | {k: v for k, v in table.items() if k not in unfit}))
    except NewerFileError:
        return tr("{file} is from a newer Ratscrew, so changes are not saved.", file=path.name)
    except OSError as error:
        plain = tr("{file} could not be saved. The disk may be full or read-only.", file=path.name)
        return exact_or_plain(f"{path.name} could not be saved: {error.strerror}.", plain)
    return tr("The choice of {key} cannot be saved: its name is not UTF-8. Rename it.", key=unfit[0]) if unfit else ""
