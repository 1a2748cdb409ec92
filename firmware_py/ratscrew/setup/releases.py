"""Installed copies of the program. A new one is built beside the one in use, and a link then switches over."""

import shutil
import sys
import tempfile
from pathlib import Path

from ratscrew.setup import system_files
from ratscrew.setup.machine import CommandFailed, CommandResult, Machine
from ratscrew.setup.pip_source import PipSource
from ratscrew.setup.roll_back import replace_link

_STAMP = "fingerprint"  # written last, so a copy that has it is whole
_IMPORTS = "import gpiod, gpiozero, msgspec, pygame, serial, ratscrew.cli.main, ratscrew_display"


class Releases:
    """Two folders take turns, because a virtual environment cannot be moved once it is made."""

    def __init__(self, machine: Machine, program: PipSource) -> None:
        self._machine, self._program = machine, program
        self._link = machine.path(system_files.CURRENT)
        self.old = self._link.parent / self._link.readlink() if self._link.is_symlink() else None
        self.new = self._link.with_name("b" if self.old and self.old.name == "a" else "a")

    def up_to_date(self) -> bool:
        if self.old is None:
            return False
        if self._program.package.is_relative_to(self.old.resolve()):
            return True
        return self._holds_program(self.old)

    def build(self) -> None:
        run, python = self._machine.run, str(self.new / "bin" / "python")
        # The Python that runs setup may be in a home folder, which the service cannot see.
        base = sys.executable if self._machine.scratch else "/usr/bin/python3"
        if self._holds_program(self.new):  # from an upgrade that was undone
            return
        (self.new / _STAMP).unlink(missing_ok=True)  # first, so that half a copy never has one
        self.discard(self.new)
        try:
            result = run(base, "-I", "-m", "venv", str(self.new))
            if result.ok:
                with tempfile.TemporaryDirectory() as scratch:
                    source = str(self._program.installable(Path(scratch)))
                    options = ("--quiet", "--no-input", "--no-cache-dir", "--prefer-binary")
                    pinned = ("--no-deps", "--requirement", str(system_files.CONSTRAINTS))
                    result = run(python, "-I", "-m", "pip", "install", *options, *pinned, source)
            if result.ok:
                result = self._try(self.new)
            if not result.ok:
                kept = "The box keeps the version that it had. " if self.old else ""
                mend = f"{kept}Check the network, the date and the free space, then run setup again."
                raise CommandFailed("The program could not be installed", mend, result)
            self._machine.system("sync")  # so that no power cut leaves the stamp without the files
            (self.new / _STAMP).write_text(self._program.fingerprint())
        except BaseException:
            self.discard(self.new)
            raise

    def switch_to_new(self) -> None:
        self._machine.system("sync")  # after a power cut the link must not point at files that never reached the card
        replace_link(self._link, self.new.name)

    def discard(self, release: Path) -> None:
        shutil.rmtree(release, ignore_errors=True)

    def _holds_program(self, release: Path) -> bool:
        # An upgrade of the system to another Python leaves a copy that is the same, but no longer runs.
        return self._machine.read(release / _STAMP) == self._program.fingerprint() and self._try(release).ok

    def _try(self, release: Path) -> CommandResult:
        return self._machine.run(str(release / "bin" / "python"), "-I", "-B", "-c", _IMPORTS)
