"""`run.py` where it cannot simply run: on an old Python, and beside an environment from another computer."""

import runpy
import shutil
import subprocess
import sys

import pytest

from tests.product.support import ROOT


def test_an_old_python_is_told_where_to_get_a_newer_one(monkeypatch):
    main = runpy.run_path(str(ROOT / "run.py"))["main"]
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"(?s)needs Python 3.11.*python.org/down"):
        patch.setattr(sys, "version_info", (3, 9, 2))
        main([])


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it is copied to a Pi")
def test_an_environment_that_scp_brought_from_another_computer_is_made_again(tmp_path, monkeypatch):
    copy = shutil.copytree(ROOT, tmp_path / "ratscrew", ignore=shutil.ignore_patterns(".*", "hardware", "tests"))
    (copy / ".venv/bin").mkdir(parents=True)
    (copy / ".venv/bin/python").write_bytes(b"\xcf\xfa\xed\xfe a program for a Mac")
    (copy / ".venv/bin/python").chmod(0o755)
    (copy / ".venv/ratscrew-installed").write_text("0123 test")
    monkeypatch.delenv("RATSCREW_VENV", raising=False)
    done = subprocess.run([sys.executable, copy / "run.py", "--version"], capture_output=True, text=True)
    assert done.stdout.startswith("ratscrew "), done.stderr
