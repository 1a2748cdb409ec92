#!/usr/bin/env python3
"""Run Ratscrew from this folder, first making its environment (.venv) if that is missing or out of date.

python3 run.py              play
python3 run.py COMMAND ...  any ratscrew command; --help lists them
python3 run.py test         the tests; more arguments go to pytest
python3 run.py hardware     regenerate hardware/
python3 run.py pictures     regenerate the pictures in docs/
python3 run.py install      only make the environment, with every extra
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("RATSCREW_VENV") or ROOT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "ratscrew-installed"
CONSTRAINTS = ROOT / "firmware_py" / "ratscrew" / "setup" / "files" / "constraints.txt"
NEWER_PYTHON = """Get a newer one from https://www.python.org/downloads/, then run this again in a new terminal.
On Linux, install your system's package for it, such as python3.11, and type that in place of python3.
On a Raspberry Pi, write the current Raspberry Pi OS Lite (64-bit) to the card."""

# For each task, the extras that it needs and what it runs. Anything else goes to ratscrew.
TASKS = {
    "test": (["test"], ["-m", "pytest", "-n", "auto", "--maxprocesses", "4"]),
    "hardware": (["hardware"], ["-m", "hardware"]),
    "pictures": (["pictures"], [str(ROOT / "docs" / "make_pictures.py")]),
    "install": (["board", "hardware", "lint", "pictures", "test"], ["-c", ""]),
}


def as_owner() -> "dict[str, Any]":
    """Under sudo, the environment is still made by the folder's owner, who will want to use it again."""
    if sys.platform == "win32" or os.geteuid() != 0 or os.environ.get("SUDO_UID") != str(ROOT.stat().st_uid):
        return {}
    owner = ROOT.stat()
    home = str(Path(f"~{os.environ.get('SUDO_USER', '')}").expanduser())
    return {"user": owner.st_uid, "group": owner.st_gid, "env": {**os.environ, "HOME": home}}


def environment_runs() -> bool:
    """False for one that was copied from another kind of computer, or whose Python has since been upgraded."""
    try:
        return not subprocess.run([str(PYTHON), "-c", "import msgspec"], stderr=subprocess.DEVNULL).returncode
    except OSError:
        return False


def prepare(extras: "list[str]") -> None:
    # The translations are compiled when the project is installed.
    sources = [ROOT / "pyproject.toml", CONSTRAINTS, *sorted(ROOT.glob("firmware_py/ratscrew/locales/*.po"))]
    recipe = hashlib.sha256(b"".join(path.read_bytes() for path in sources) + os.fsencode(ROOT)).hexdigest()
    usable = STAMP.exists() and environment_runs()
    stamp = STAMP.read_text().split() if usable else []
    have = stamp[1:] if stamp[:1] == [recipe] else None
    if have is not None and set(extras) <= set(have):
        return
    print(f"Setting up {VENV}. This is needed once.", file=sys.stderr)
    clear = ["--clear"] if STAMP.exists() and VENV == ROOT / ".venv" else []  # never a folder of the user's own
    if not stamp and subprocess.run([sys.executable, "-m", "venv", *clear, str(VENV)], **as_owner()).returncode:
        sys.exit("Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv")
    wanted = sorted({*extras, *(have or [])})
    project = f".[{','.join(wanted)}]" if wanted else "."
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", project]
    if "test" in wanted:  # the tests run on the versions that a box gets
        install += ["--constraint", str(CONSTRAINTS)]
    if subprocess.run(install, cwd=ROOT, stdout=sys.stderr, **as_owner()).returncode:
        sys.exit(f"The packages could not be installed. Check the network, or delete {VENV}, and try again.")
    write = "import sys; open(sys.argv[1], 'w').write(sys.argv[2])"
    subprocess.run([sys.executable, "-c", write, str(STAMP), " ".join([recipe, *wanted])], check=True, **as_owner())


def main(args: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python is given
        sys.exit(f"Ratscrew needs Python 3.11 or later, and this is {sys.version.split()[0]}.\n{NEWER_PYTHON}")
    if args and args[0] in TASKS:
        extras, words = TASKS[args[0]]
        command = [str(PYTHON), *words, *args[1:]]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
        if args[0] == "test":
            os.chdir(ROOT)
    else:
        extras, command = ["board"] * (args[:1] == ["board"]), [str(PYTHON), "-m", "ratscrew", *args]
    prepare(extras)
    if args[:1] != ["test"]:
        os.environ["RATSCREW_RUNNER"] = sys.argv[0]  # so that the commands it suggests are ones that work here
    if os.name == "nt":
        sys.exit(subprocess.run(command).returncode)
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
