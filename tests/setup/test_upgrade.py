"""An upgrade is all or nothing, whether it fails, is interrupted or loses its power at any step."""

import itertools
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from ratscrew.errors import RatscrewError
from ratscrew.setup import roll_back, system_files
from ratscrew.setup.machine import CommandResult, Size
from ratscrew.setup.upgrade import Upgrade
from tests.setup.support import TWO_SEATS, FakePi, set_up, snapshot, undo

DATA = system_files.DATA
FAILED = f"{DATA}/failed-upgrades"
PLAYED = {"records.db": "format 2", "records.db-wal": "Ann won", "night.toml": "round 2", "rules/ours.toml": "tens"}


class MigratingPi(FakePi):
    """As the new version starts, it changes the data folder in every way, and somebody plays."""

    def run(self, *words, timeout_s=None):
        result = super().run(*words, timeout_s=timeout_s)
        if words[:2] == ("systemctl", "start") and self.running == "b":
            self.put(f"{DATA}/records.db", "format 3: Ann won, then Bo won")
            self.put(f"{DATA}/records.db.format-2", "format 2")
            self.path(f"{DATA}/records.db-wal").unlink(missing_ok=True)
            self.path(f"{DATA}/night.toml").unlink(missing_ok=True)
        return result


@pytest.fixture
def box(pi):
    """A box on an older version, whose files differ from today's, with a night under way."""
    box = MigratingPi(pi.root)
    set_up(box)
    for name in (system_files.UNIT_FILE, system_files.LAUNCHER):
        box.put(name, box.read(name) + "# as the old version had it\n")
    box.path("/etc/systemd/system/ratscrew-priority.service").unlink()
    for name, text in PLAYED.items():
        box.put(f"{DATA}/{name}", text)
    (box.root.parent / "mine.toml").write_text(TWO_SEATS)
    return box


def upgrade(box):
    set_up(box, "two", pins=box.root.parent / "mine.toml", screen=Size(1024, 600))


def state(box):
    """All that decides how the box behaves: its files, but for the spare copy of the program and failed upgrades."""
    spare = "b" if box.path(system_files.CURRENT).readlink().name == "a" else "a"
    unused = (f"{system_files.PROGRAM[1:]}/{spare}/", FAILED[1:])
    files = {name: contents for name, contents in snapshot(box.root).items() if not name.startswith(unused)}
    return files, os.access(box.path(system_files.LAUNCHER), os.X_OK)


def test_a_version_that_does_not_stay_up_is_rolled_back_with_the_data_that_it_migrated(box):
    before = state(box)
    box.crashing = {"b"}
    box.answers["journalctl"] = CommandResult(True, "ZeroDivisionError")
    for attempt in (1, 2):
        with pytest.raises(RatscrewError, match=rf"(?s)ZeroDivisionError.*back on the version.*{FAILED}/{attempt}\."):
            upgrade(box)
        assert (state(box), box.running) == (before, "a")
        assert "Bo won" in box.read(f"{FAILED}/{attempt}/records.db")
    assert len(box.did(f"-m venv {box.path(system_files.PROGRAM)}/b")) == 1


def test_a_good_upgrade_keeps_what_was_played_in_its_trial_and_leaves_no_copies(box):
    upgrade(box)
    assert box.running == "b" and "Bo won" in box.read(f"{DATA}/records.db")
    assert [name for name in snapshot(box.root) if "upgrade" in name or "roll" in name] == []


def test_a_match_that_ends_while_the_new_version_is_built_survives_the_roll_back(box, monkeypatch):
    run = box.run

    def play_on(*words, **options):
        if words[:2] == ("systemctl", "stop") and box.running == "a":
            box.put(f"{DATA}/records.db-wal", "Ann won twice")
        return run(*words, **options)

    monkeypatch.setattr(box, "run", play_on)
    box.crashing = {"b"}
    with pytest.raises(RatscrewError):
        upgrade(box)
    assert box.read(f"{DATA}/records.db-wal") == "Ann won twice"


def test_a_game_that_was_stopped_is_rolled_back_too_and_stays_stopped(box):
    box.running, box.crashing, before = "", {"b"}, state(box)
    with pytest.raises(RatscrewError, match="back on the version"):
        upgrade(box)
    assert (state(box), box.running) == (before, "")


def test_with_no_room_for_the_copy_nothing_is_changed_and_the_game_comes_back(box):
    before = state(box)
    box.answers["cp --archive"] = CommandResult(False, "No space left on device")
    with pytest.raises(RatscrewError, match=r"(?s)No space left.*Free some space.*back on the version"):
        upgrade(box)
    assert (state(box), box.running) == (before, "a")


@pytest.mark.parametrize("interruption", [KeyboardInterrupt, SystemExit], ids=["ctrl-c", "a dropped connection"])
def test_an_interrupted_trial_is_rolled_back(box, monkeypatch, interruption):
    def interrupt(clock, duration_ns):
        raise interruption

    before = state(box)
    monkeypatch.setattr("ratscrew.clock.VirtualClock.sleep", interrupt)
    with pytest.raises(interruption):
        upgrade(box)
    assert (state(box), box.running) == (before, "a")


def test_setup_and_undo_wait_for_an_unfinished_upgrade(box):
    Upgrade(box).begin()
    for command in (set_up, undo):
        with pytest.raises(RatscrewError, match=f"sudo /usr/bin/python3 -I /{roll_back.SCRIPT}"):
            command(box)


def test_the_copy_that_runs_at_boot_needs_nothing_of_ours(box):
    Upgrade(box).begin()
    load = "import runpy, sys; runpy.run_path(sys.argv[1])['recover']"
    subprocess.run([sys.executable, "-I", "-S", "-c", load, box.path(roll_back.SCRIPT)], check=True)


def test_at_boot_the_game_is_started_before_the_unit_that_undoes_the_upgrade_is_removed(box):
    Upgrade(box).begin()
    had_its_unit = {}
    roll_back.recover(box.root, lambda *words: had_its_unit.update({words[-2:]: box.path(roll_back.UNIT).exists()}))
    assert had_its_unit["systemctl", "daemon-reload"] and had_its_unit["start", "ratscrew.service"]
    assert not box.path(roll_back.UNIT).exists()


@contextmanager
def every_state_of(box):
    """Collects what the card holds before and after each change to it, as a power cut would leave it."""
    cards, seen, busy = [], [], False

    def look():
        nonlocal busy
        if not busy:
            busy = True
            if (now := snapshot(box.root)) not in seen[-1:]:
                seen.append(now)
                card = box.root.with_name(f"{box.root.name}-{len(cards)}")
                cards.append(MigratingPi(shutil.copytree(box.root, card, symlinks=True)))
            busy = False

    def watched(change):
        return lambda *args, **options: (look(), change(*args, **options), look())[1]

    with pytest.MonkeyPatch.context() as patch:
        for owner, names in ((Path, ("rename", "replace", "unlink", "symlink_to")), (os, ("unlink", "fdopen"))):
            for name in names:
                patch.setattr(owner, name, watched(getattr(owner, name)))
        yield cards


def boot(box):
    """What systemd does before it starts the game."""
    if box.path(roll_back.UNIT_LINK).exists():
        assert box.read(roll_back.SCRIPT) == Path(roll_back.__file__).read_text()
        roll_back.recover(box.root, box.run)


def in_use(box):
    """The state, without drafts and the means of going back, which nothing reads and the next upgrade clears."""
    files, runs = state(box)
    left_over = (roll_back.FOLDER, roll_back.UNIT)
    return {name: files[name] for name in files if not (name.startswith(left_over) or name.endswith(".new"))}, runs


@pytest.mark.parametrize("ends_well", [True, False], ids=["a good upgrade", "an upgrade and its roll-back"])
@pytest.mark.slow
def test_after_a_power_cut_at_any_step_the_box_is_wholly_old_or_wholly_new(box, ends_well):
    old = in_use(box)
    box.crashing = set() if ends_well else {"b"}
    with every_state_of(box) as cards, suppress(RatscrewError):
        upgrade(box)
    end, outcomes = in_use(box), []
    assert len(cards) > 30 and (end != old) == ends_well
    for card in cards:
        played = any(b"Bo won" in file.read_bytes() for file in card.path(DATA).rglob("records.db"))
        boot(card)
        assert in_use(card) in (old, end), card.root
        assert played == any(b"Bo won" in file.read_bytes() for file in card.path(DATA).rglob("records.db"))
        outcomes.append("old" if in_use(card) == old else "new")
        upgrade(card)
        assert card.running == "b" and not card.path(roll_back.RECORD).exists()
    assert [outcome for outcome, _ in itertools.groupby(outcomes)] == (["old", "new"] if ends_well else ["old"])
