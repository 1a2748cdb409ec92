"""A list of setup's steps, which a dry run prints and a real run carries out."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from ratscrew.errors import RatscrewError
from ratscrew.setup import roll_back
from ratscrew.setup.machine import Machine
from ratscrew.setup.upgrade import Upgrade


class SetupStep(NamedTuple):
    text: str
    do: Callable[[], object]
    live: bool = False  # acts on the running system, so a scratch root goes without it


@dataclass
class SetupPlan:
    steps: list[SetupStep] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    upgrade: Upgrade | None = None  # undone if a step fails or setup is interrupted

    def add(self, text: str, do: Callable[[], object], live: bool = False) -> None:
        self.steps.append(SetupStep(text, do, live))


def carry_out(plan: SetupPlan, machine: Machine, announce: Callable[[SetupStep], None]) -> None:
    with _locked(machine):
        try:
            for step in plan.steps:
                announce(step)
                _do(step, machine)
        except BaseException as error:
            outcome = plan.upgrade.undo() if plan.upgrade else ""
            if outcome and isinstance(error, RatscrewError):
                error.mend = f"{error.mend} {outcome}".strip()
            raise


def _do(step: SetupStep, machine: Machine) -> None:
    try:
        if not (step.live and machine.scratch):
            step.do()
    except OSError as error:
        raise RatscrewError(
            f"Could not {step.text[0].lower()}{step.text[1:]}: {error}",
            "Check that the card has room and can be written, then run setup again.",
        ) from None


@contextmanager
def _locked(machine: Machine) -> Iterator[None]:
    """Keeps a second setup out, and makes what we write readable by the box's user whatever the caller's umask."""
    if sys.platform == "win32":
        raise RatscrewError("setup needs Linux", "Run it on the Pi.")
    import fcntl

    try:
        machine.path(roll_back.LOCK).mkdir(parents=True, exist_ok=True)
        lock = os.open(machine.path(roll_back.LOCK), os.O_RDONLY)
    except OSError as error:
        raise RatscrewError(f"{machine.root}: {error.strerror}", "Name a folder that you may write to.") from None
    umask = os.umask(0o022)
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise RatscrewError("Another setup is running", "Wait for it to end.") from None
        yield
    finally:
        os.umask(umask)
        os.close(lock)
