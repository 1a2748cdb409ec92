"""Prints, as JSON, all that an upgrade may change: a digest of each file, and the format and rows of the records."""

import hashlib
import json
import sqlite3
import sys
from pathlib import Path

DATA = Path(sys.argv[1] if len(sys.argv) > 1 else "/var/lib/ratscrew")
SYSTEM = [*Path("/etc").rglob("*ratscrew*"), *Path("/boot/firmware").iterdir(), Path("/usr/local/bin/ratscrew")]
PASSING = ("records.db", "records.db-wal", "records.db-shm", "ratscrew.log")


def digest(contents):
    return hashlib.sha256(contents).hexdigest()[:16]


state = {"program": str(Path("/opt/ratscrew/current").readlink())}
for path in [*SYSTEM, *DATA.rglob("*")]:
    if path.is_file() and path.name not in PASSING and not path.is_relative_to(DATA / "failed-upgrades"):
        state[str(path)] = [digest(path.read_bytes()), path.stat().st_mode, path.owner()]
records = sqlite3.connect(f"file:{DATA}/records.db?mode=ro", uri=True, timeout=60)
state["format"] = records.execute("PRAGMA user_version").fetchone()[0]
state["records"] = [digest("".join(records.iterdump()).encode()), (DATA / "records.db").owner()]
print(json.dumps(state))
