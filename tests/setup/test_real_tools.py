"""What setup writes, judged by the programs that will read it: systemd and pip."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ratscrew import __version__
from ratscrew.setup import system_files
from ratscrew.setup.upgrade import Upgrade
from tests.setup.support import need, set_up, snapshot

REPO = Path(__file__).parents[2]
PROGRAMS = ("/usr/bin/timeout", "/bin/sh", "/usr/bin/systemctl", "/usr/bin/printf", "/sbin/agetty")  # that units run


def run(*words, **options):
    return subprocess.run([str(word) for word in words], capture_output=True, text=True, **options)


def verify(pi, *more_units):
    tool = need("systemd-analyze")
    for program in (f"{system_files.PROGRAM}/a/bin/python", *PROGRAMS):
        pi.put(program).chmod(0o755)
    pi.put("/etc/systemd/system/sysinit.target", "[Unit]\n")
    units = [Path(name).name for name in system_files.TEMPLATES if name.endswith(".service")]
    result = run(tool, "verify", "--man=no", f"--root={pi.root}", *units, *more_units)
    return result.returncode, result.stdout + result.stderr


def test_systemd_finds_no_fault_in_the_unit_and_would_find_one(pi):
    set_up(pi)
    assert verify(pi) == (0, "")
    pi.put(system_files.UNIT_FILE, pi.read(system_files.UNIT_FILE).replace("WatchdogSec", "WatchDogSec"))
    assert "WatchDogSec" in verify(pi)[1]


def test_systemd_finds_no_fault_in_the_unit_that_undoes_an_upgrade(pi):
    set_up(pi)
    Upgrade(pi).begin()
    pi.put("/usr/bin/python3").chmod(0o755)
    assert verify(pi, "ratscrew-roll-back.service") == (0, "")
    assert run(need("systemctl"), f"--root={pi.root}", "is-enabled", "ratscrew-roll-back").stdout == "enabled\n"


def test_the_log_is_kept_on_the_card_whatever_raspberry_pi_os_says(pi):
    pi.put("/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf", "[Journal]\nStorage=volatile\n")
    set_up(pi)
    merged = run(need("systemd-analyze"), f"--root={pi.root}", "cat-config", "systemd/journald.conf").stdout
    assert [line for line in merged.splitlines() if "Storage=" in line] == ["Storage=volatile", "Storage=persistent"]


def test_systemd_takes_the_service_as_enabled(pi):
    set_up(pi)
    assert run(need("systemctl"), f"--root={pi.root}", "is-enabled", system_files.UNIT).stdout == "enabled\n"


def test_systemd_makes_a_user_that_cannot_log_in_and_has_the_groups(pi):
    set_up(pi)
    as_root = [] if os.geteuid() == 0 else [need("fakeroot")]
    run(*as_root, need("systemd-sysusers"), f"--root={pi.root}", check=True)
    (user,) = pi.read("/etc/passwd").splitlines()
    assert user.startswith(f"{system_files.USER}:") and user.endswith(f":{system_files.DATA}:/usr/sbin/nologin")
    joined = {
        line.split(":")[0] for line in pi.read("/etc/group").splitlines() if line.endswith(f":{system_files.USER}")
    }
    assert joined == {"video", "render", "input", "gpio", "audio", "dialout"}


@pytest.mark.slow
@pytest.mark.parametrize(("python", "glibc"), [("3.11", 36), ("3.13", 41)], ids=["bookworm", "trixie"])
def test_every_dependency_has_a_wheel_for_the_pi(python, glibc, tmp_path):
    platforms = ["manylinux2014_aarch64", *(f"manylinux_2_{minor}_aarch64" for minor in range(17, glibc + 1))]
    result = run(
        *(sys.executable, "-m", "pip", "download", "--only-binary=:all:", f"--python-version={python}"),
        *(f"--platform={platform}" for platform in platforms),
        *("--dest", tmp_path, "--no-deps", "--requirement", system_files.CONSTRAINTS),
    )
    assert result.returncode == 0, result.stderr
    (pygame,) = tmp_path.glob("pygame_ce-*.whl")
    assert "aarch64" in pygame.name and f"cp{python.replace('.', '')}" in pygame.name


@pytest.mark.slow
def test_a_real_install_from_the_checkout_then_another_from_that_installed_copy(pi, tmp_path):
    def setup(python, root, *more):
        result = run(python, "-m", "ratscrew", "setup", "--root", root, "--json", *more, cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        return " ".join(json.loads(result.stdout)["steps"])

    assert f"from {REPO} in" in setup(sys.executable, pi.root)
    first = pi.path(f"{system_files.CURRENT}/bin/python")
    assert "Install Ratscrew" not in setup(first, pi.root)

    other = tmp_path / "other"
    setup(first, other)
    setup(first, pi.root, "--undo")
    assert not pi.path(system_files.PROGRAM).exists() and pi.path(system_files.DATA).is_dir()
    second = other / system_files.CURRENT[1:] / "bin"
    assert run(second / "ratscrew", "--version").stdout == f"ratscrew {__version__}\n"
    (installed,) = second.parent.glob("lib/*/site-packages/ratscrew/setup/files")
    assert snapshot(installed) == snapshot(REPO / "firmware_py/ratscrew/setup/files")
    shutil.rmtree(other)
