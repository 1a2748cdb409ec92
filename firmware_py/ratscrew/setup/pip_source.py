"""Finds or packs the running program's source for pip. It is never fetched by name: the name is not ours."""

import hashlib
import tomllib
import zipfile
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from ratscrew import __version__

_WHEEL = "Wheel-Version: 1.0\nGenerator: ratscrew\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


@dataclass(frozen=True)
class PipSource:
    package: Path = Path(__file__).resolve().parents[1]

    @property
    def checkout(self) -> Path | None:
        folder = self.package.parent.parent
        try:
            project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        except (OSError, ValueError, KeyError):
            return None
        return folder if self.package.parent.name == "firmware_py" and project.get("name") == "ratscrew" else None

    def fingerprint(self) -> str:
        """Changes whenever the code or its dependencies do, even if the version number does not."""
        digest = hashlib.sha256()
        for name, data in sorted(self._contents().items()):
            digest.update(f"{name}\0{len(data)}\0".encode() + data)
        return digest.hexdigest()

    def installable(self, scratch: Path) -> Path:
        """The checkout. Failing that, a wheel packed again in `scratch`, since the first may be long gone."""
        if checkout := self.checkout:
            return checkout
        info = f"ratscrew-{__version__}.dist-info"
        contents = self._contents() | {f"{info}/WHEEL": _WHEEL.encode()}
        contents[f"{info}/RECORD"] = "".join(f"{name},,\n" for name in [*contents, f"{info}/RECORD"]).encode()
        wheel = scratch / f"ratscrew-{__version__}-py3-none-any.whl"
        with zipfile.ZipFile(wheel, "w") as archive:
            for name, data in contents.items():
                archive.writestr(name, data)
        return wheel

    def _contents(self) -> dict[str, bytes]:
        site = self.package.parent
        if checkout := self.checkout:
            packages = [self.package, checkout / "display" / "ratscrew_display"]
            contents = {"pyproject.toml": (checkout / "pyproject.toml").read_bytes()}
        else:
            packages = [self.package, site / "ratscrew_display"]
            installed = metadata.Distribution.at(site / f"ratscrew-{__version__}.dist-info")
            contents = {
                f"ratscrew-{__version__}.dist-info/{name}": (installed.read_text(name) or "").encode()
                for name in ("METADATA", "entry_points.txt")
            }
        for package in packages:
            for file in package.rglob("*"):
                if file.is_file() and "__pycache__" not in file.parts:
                    contents[file.relative_to(package.parent).as_posix()] = file.read_bytes()
        return contents
