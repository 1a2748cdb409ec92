"""Small versioned TOML files that the box keeps for itself."""

import contextlib
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from ratscrew.errors import RatscrewError
from ratscrew.formats.text import parse_toml, read_text
from ratscrew.storage.files import set_aside, write_atomically

LIMIT_BYTES = 256 * 1024
_T = TypeVar("_T")


class _NewerError(Exception):
    pass


def _read(path: Path, version: int) -> dict[str, Any]:
    table = parse_toml(read_text(path, LIMIT_BYTES), path.name)
    found = table.pop("format", version)
    if isinstance(found, int) and found > version:
        raise _NewerError
    return table


def load(path: Path, version: int, build: Callable[[dict[str, Any]], _T]) -> tuple[_T | None, str]:
    """The file's value, if it has a usable one, and a notice for the screen. `build` raises ValueError."""
    if not os.path.lexists(path):
        return None, ""
    if not os.access(path, os.R_OK):
        return None, f"{path.name} cannot be read. Check its permissions."
    try:
        return build(_read(path, version)), ""
    except _NewerError:
        return None, f"{path.name} is from a newer Ratscrew, and is left alone."
    except ValueError as error:
        with contextlib.suppress(OSError):
            set_aside(path)
        return None, f"{path.name} was set aside: {str(error).removeprefix(path.name + ': ')}"


def save(path: Path, version: int, table: Mapping[str, Any]) -> str:
    """Returns "", or a notice of why it was not saved."""
    import tomli_w

    try:
        if os.path.lexists(path):
            try:
                _read(path, version)
            except RatscrewError:
                set_aside(path)
        write_atomically(path, tomli_w.dumps({"format": version, **table}))
    except _NewerError:
        return f"{path.name} is from a newer Ratscrew, so changes are not saved."
    except OSError as error:
        return f"{path.name} could not be saved: {error.strerror}."
    return ""
