"""The wheel, installed outside the checkout with only what it declares."""

import subprocess
import sys
import zipfile

import pytest

from tests.product.support import ROOT

pytestmark = pytest.mark.slow


def test_the_wheel_holds_everything_and_plays_the_demo(tmp_path):
    def run(*command):
        done = subprocess.run(list(map(str, command)), cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    packed = set(zipfile.ZipFile(wheel).namelist())
    for top in (ROOT / "firmware_py", ROOT / "display"):
        files = [path for path in top.rglob("*") if path.is_file() and "__pycache__" not in path.parts]
        assert {path.relative_to(top).as_posix() for path in files} <= packed
    assert {f"ratscrew/locales/{code}.mo" for code in ("es", "fr", "de")} <= packed

    run(sys.executable, "-m", "venv", tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    run(scripts / "python", "-m", "pip", "install", wheel)
    run(scripts / "ratscrew", "demo", "--snapshots", "pictures", "--seed", "3", "--record")
    pictures = sorted((tmp_path / "pictures").iterdir())
    assert {"rules", "photo-finish", "winner"} <= {path.stem[3:] for path in pictures}
    assert len({path.read_bytes() for path in pictures}) == len(pictures)
    assert "Nefertail" in run(scripts / "ratscrew", "stats")
    assert "expert" in run(scripts / "ratscrew", "rules")
