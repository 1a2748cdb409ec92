"""Undoes an upgrade that was not finished, putting back the program, the system's files and the data folder.

Setup copies this file to FOLDER, and systemd runs that copy after a power cut. The upgrade may have broken Ratscrew
itself, so this file imports only the standard library. It can be cut short at any point and run again.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

# Paths are from the machine's root, which in a rehearsal is a scratch folder.
FOLDER = "opt/ratscrew/unfinished-upgrade"
SCRIPT = f"{FOLDER}/roll_back.py"
RECORD = f"{FOLDER}/record.json"  # while this exists, the upgrade is unfinished
UNIT = "etc/systemd/system/ratscrew-roll-back.service"
UNIT_LINK = "etc/systemd/system/multi-user.target.wants/ratscrew-roll-back.service"
LOCK = "opt"  # setup holds a lock on this folder while it runs
DATA = "var/lib/ratscrew"
# These two are inside the data folder, which may be a partition of its own. So going back is done by renaming,
# and works on a full card.
DATA_COPY = "before-upgrade"
FAILED_UPGRADES = "failed-upgrades"


def roll_back(root: Path, sync: Callable[[], object]) -> None:
    """Put everything back as the record has it. The game must be stopped. `sync` writes the caches to the card."""
    record = json.loads((root / RECORD).read_bytes())
    _restore_data(root / DATA, root / DATA / FAILED_UPGRADES / record["attempt"], sync)
    for name, before in record["files"].items():
        path = root / name
        draft_name(path).unlink(missing_ok=True)
        if before is None:
            path.unlink(missing_ok=True)
        elif "link" in before:
            replace_link(path, before["link"])
        else:
            replace_file(path, before["text"].encode("latin-1"), before["mode"])
    _delete_record(root, sync)


def finish(root: Path, sync: Callable[[], object]) -> None:
    """Make the box's present state the one that lasts, and remove all that was kept for going back."""
    _delete_record(root, sync)
    shutil.rmtree(root / DATA / DATA_COPY, ignore_errors=True)
    (root / UNIT_LINK).unlink(missing_ok=True)
    (root / UNIT).unlink(missing_ok=True)
    shutil.rmtree(root / FOLDER, ignore_errors=True)


def _delete_record(root: Path, sync: Callable[[], object]) -> None:
    sync()
    (root / RECORD).unlink(missing_ok=True)
    sync()


def describe(path: Path) -> dict[str, object] | None:
    """A file or link as the record keeps it, or None if there is none."""
    if path.is_symlink():
        return {"link": str(path.readlink())}
    if path.exists():  # latin-1 gives every byte back as it was
        return {"text": path.read_bytes().decode("latin-1"), "mode": path.stat().st_mode & 0o777}
    return None


def data_entries(data: Path) -> list[Path]:
    """The files and folders that belong to the game, in its data folder."""
    return sorted(entry for entry in data.iterdir() if entry.name not in (DATA_COPY, FAILED_UPGRADES))


def replace_file(path: Path, contents: bytes, mode: int = 0o644) -> None:
    """Write a file so that a power cut leaves the old one or the whole of the new, with its permissions."""
    draft = _fresh_draft(path)
    # The permissions are given at creation, because the boot partition refuses chmod.
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
        file.write(contents)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def replace_link(path: Path, target: str) -> None:
    """Point a symbolic link at `target`, with no moment at which it is missing."""
    draft = _fresh_draft(path)
    draft.symlink_to(target)
    draft.replace(path)


def draft_name(path: Path) -> Path:
    """Where the next version of a file is written before it takes the file's place."""
    return path.with_name(f".{path.name}.new")


def _fresh_draft(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft_name(path).unlink(missing_ok=True)
    return draft_name(path)


def _restore_data(data: Path, kept: Path, sync: Callable[[], object]) -> None:
    """Move the data, as the new version left it, to `kept`. Then move the copy into its place."""
    if not kept.exists():
        draft = draft_name(kept)
        draft.mkdir(parents=True, exist_ok=True)
        for entry in data_entries(data):
            entry.rename(draft / entry.name)
        sync()
        draft.rename(kept)
        sync()
    for entry in sorted((data / DATA_COPY).iterdir()):
        entry.rename(data / entry.name)


def recover(root: Path, run: Callable[..., object]) -> None:
    """Deal with whatever a setup that has ended left behind. `run` runs a program, given its words."""
    if not (root / FOLDER).exists():
        return
    if (root / RECORD).exists():  # otherwise nothing had been changed yet, or the new version had been kept
        run("systemctl", "stop", "ratscrew.service")
        roll_back(root, lambda: run("sync"))
        print("An upgrade of Ratscrew was cut short, and has been undone.")
    run("systemctl", "daemon-reload")
    run("systemctl", "--no-block", "start", "ratscrew.service")
    # Last, because this removes our own unit. Reloaded without it, systemd could end us before the game is started.
    finish(root, lambda: run("sync"))


if __name__ == "__main__" and sys.platform == "linux":
    import fcntl

    os.umask(0o022)
    fcntl.flock(os.open(f"/{LOCK}", os.O_RDONLY), fcntl.LOCK_EX)  # waits for as long as setup lives
    recover(Path("/"), lambda *words: subprocess.run(words))
