"""Writing a file so that a power cut cannot leave half of it, and setting a damaged one aside."""

import contextlib
import os
import time
from pathlib import Path


def write_atomically(path: Path, text: str) -> None:
    """Raises OSError, and then leaves the old file as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    if os.name == "posix":  # the rename is only safe once the folder is on the disk too
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def set_aside(path: Path, why: str = "damaged") -> Path:
    """Rename a file out of the way, never over another. Returns its new name; raises OSError."""
    return path.rename(_spare_name(path, why))


def keep_copy(path: Path, why: str) -> None:
    """Copy a file, under the name that `set_aside` would give it. Raises OSError."""
    with _spare_name(path, why).open("xb") as copy:
        copy.write(path.read_bytes())
        copy.flush()
        os.fsync(copy.fileno())


def clear_drafts(folder: Path) -> None:
    """Remove the drafts that `write_atomically` leaves when the program is killed in the middle of it."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(".*.[0-9]*.new"):
            draft.unlink()


def _spare_name(path: Path, why: str) -> Path:
    stem = f"{path.name}.{why}-{time.strftime('%Y%m%d-%H%M%S')}"
    aside, copies = path.with_name(stem), 1
    while aside.exists():
        copies += 1
        aside = path.with_name(f"{stem}-{copies}")
    return aside
