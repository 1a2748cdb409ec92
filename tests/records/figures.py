"""The figures in docs/measurements.md: `python -m tests.records.figures`."""

import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from ratscrew.records.reading import read_headings, read_match, read_reaction_history, read_standings
from ratscrew.records.records import Records
from tests.records.support import Rabble, keep, multiply


def took_ms(work, *args):
    began = time.thread_time()
    work(*args)
    return (time.thread_time() - began) * 1000


def start(folder):
    records = Records(folder)
    assert records.leaderboard() and records.roster.current.names()
    records.open_match()


def main(root):
    for matches in (10, 10_000):
        folder = root / str(matches)
        keep(folder)
        multiply(folder, matches)
        reads = {"start": start, "stats": read_standings, "list": lambda at: read_headings(at, 20)}
        for what, *call in (reads | {"one name": lambda at: read_reaction_history(at, "Ann")}).items():
            print(f"{matches} matches, {what}: {min(took_ms(*call, folder) for _ in range(31)):.1f} ms")

    Rabble(root, "standard", 1).play()
    match, records, times_ms = read_match(root), Records(folder), []
    while len(times_ms) < 5000:
        log = records.begin(match.setup, 0)
        for fact in match.facts:
            times_ms.append(took_ms(log.event, fact))
            time.sleep(0.001)
    records.close()
    print(f"noting a fact: median {median(times_ms):.3f} ms, p99 {quantiles(times_ms, n=100)[-1]:.3f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
