"""Fetches, on the host, all that the guest needs, so that the guest has no network."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from ratscrew.setup.system_files import CONSTRAINTS, PACKAGES
from tests.appliance.players import RULES
from tests.kernel.support import RIG

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
RELEASES = {"1.0.0": "ff8147c", "1.1.0": "31aa846"}


def run(*words):
    return subprocess.run([str(word) for word in words], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def cached(name, recipe):
    return RIG.with_name(f"appliance-{name}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:12]}")


def card_image():
    image = cached("card", [(HERE / "build-card").read_bytes(), PACKAGES])
    if not (image / "card").exists():
        print("Building a Debian card. This is needed once.", flush=True)
        if not (RIG / "vmlinuz").exists():
            run(ROOT / "tests/kernel/rig/build", RIG)
        run(HERE / "build-card", image, RIG, *PACKAGES)
    return image


def fill_share(share):
    """The working tree as `new`, each release with data that it wrote, and the packages for all."""
    shutil.copytree(HERE / "guest", share / "guest")
    (share / "rules.toml").write_text(RULES)
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").decode().split("\0"):
        if (ROOT / name).is_file():
            (share / "new" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, share / "new" / name)
    for version, commit in RELEASES.items():
        (share / version).mkdir()
        subprocess.run(["tar", "-x", "-C", share / version], input=run("git", "archive", commit), check=True)
    old_code = os.pathsep.join(str(share / "1.0.0" / folder) for folder in ("firmware_py", "display"))
    unseen = ["SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy", f"RATSCREW_HOME={share / '1.0.0-data'}"]
    run("env", *unseen, f"PYTHONPATH={old_code}", sys.executable, "-B", "-m", "ratscrew", "demo", "--record")
    shutil.copytree(ROOT / "tests/release_1_1_0/data", share / "1.1.0-data")  # with a night under way

    wanted = {"editables"}  # hatchling asks for it, for run.py's editable install
    for version in (*RELEASES, "new"):
        project = tomllib.loads((share / version / "pyproject.toml").read_text())
        wanted.update(project["build-system"]["requires"], project["project"]["dependencies"])
        wanted.update(project["project"]["optional-dependencies"]["board"])
    platforms = ["manylinux2014_x86_64", *(f"manylinux_2_{minor}_x86_64" for minor in range(17, 37))]
    for_the_guest = ["--only-binary=:all:", "--python-version=3.11", *(f"--platform={p}" for p in platforms)]
    wheels = cached("wheels", [sorted(wanted), CONSTRAINTS.read_text()])
    if not wheels.exists():
        draft = wheels.with_suffix(".part")
        run(
            sys.executable,
            "-m",
            "pip",
            "download",
            "--dest",
            draft,
            "--constraint",
            CONSTRAINTS,
            *for_the_guest,
            *wanted,
        )
        draft.rename(wheels)
    shutil.copytree(wheels, share / "wheels")
    offline = ["--no-index", "--find-links", wheels, "--ignore-installed", "--no-warn-conflicts"]
    run(sys.executable, "-m", "pip", "install", "--target", share / "site", *offline, *for_the_guest, *wanted)
