"""Compiles each language's catalogue when the package is built. pyproject.toml names this file to Hatchling."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Only an editable install writes in the checkout. A box is installed from one by root, or from a stick."""
        self._scratch = TemporaryDirectory()
        for source in Path(self.root).glob("firmware_py/ratscrew/locales/*.po"):
            compiled = source.with_suffix(".mo")
            if version != "editable":
                compiled = Path(self._scratch.name, compiled.name)
                build_data["force_include"][str(compiled)] = f"ratscrew/locales/{compiled.name}"
            with source.open("rb") as text, compiled.open("wb") as binary:
                write_mo(binary, read_po(text, abort_invalid=True))

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
