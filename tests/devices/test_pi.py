"""Finding the Pi's header and loading lgpio: every way it fails has a message with the mend."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from ratscrew.devices import pi
from ratscrew.errors import RatscrewError

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="the Pi's pins are opened only on Linux")


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [
        ("proc/device-tree/model", "Raspberry Pi 5 Model B Rev 1.0\0", True),
        ("proc/cpuinfo", "Revision\t: c03111\nModel\t\t: Raspberry Pi 4 Model B Rev 1.1\n", True),
        ("proc/device-tree/model", "Pine64 RockPro64\0", False),
        ("elsewhere", "", False),
    ],
)
def test_a_pi_is_known_by_its_model(tmp_path, file, text, expected):
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text(text)
    assert pi.is_pi(tmp_path) is expected


def test_asking_whether_this_is_a_pi_imports_no_pin_library():
    code = "import sys, ratscrew.devices.pi as pi; pi.is_pi(); sys.exit(bool({'lgpio', 'gpiozero'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.fixture
def chips(tmp_path, monkeypatch):
    def read_label(path):
        if path.read_text() == "refused":
            raise PermissionError
        return path.read_text()

    def make(**labels):
        for name, label in labels.items():
            (tmp_path / name).write_text(label)
        return tmp_path

    monkeypatch.setattr(pi, "read_label", read_label)
    return make


@pytest.mark.parametrize("label", ["pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835"])
def test_the_header_is_found_by_its_label_past_chips_that_refuse(chips, label):
    folder = chips(gpiochip0="gpio-brcmstb@107d508500", gpiochip1="refused", gpiochip15=label)
    assert pi.find_chip(folder)[:2] == (15, label)


@linux_only
def test_a_link_to_the_header_gives_the_real_number(chips):
    folder = chips(gpiochip4="pinctrl-rp1")
    (folder / "gpiochip0").symlink_to("gpiochip4")
    assert pi.find_chip(folder).number == 4


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ({}, "no GPIO chip.*--mock"),
        ({"gpiochip0": "INT34C5:00"}, "none of.*gpiochip0: 'INT34C5:00'.*--mock"),
        ({"gpiochip0": "refused"}, "permission.*gpiochip0.*usermod -aG gpio"),
    ],
)
def test_no_header_is_explained(chips, labels, message):
    with pytest.raises(RatscrewError, match=message):
        pi.find_chip(chips(**labels))


@linux_only
def test_a_file_that_is_no_chip_is_passed_over(tmp_path):
    (tmp_path / "gpiochip0").touch()
    with pytest.raises(RatscrewError, match=r"none of.*gpiochip0"):
        pi.find_chip(tmp_path)


@pytest.fixture
def install_lgpio(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "lgpio", raising=False)

    def install(source):
        (tmp_path / "lgpio.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)

    yield install
    sys.modules.pop("lgpio", None)


@linux_only
@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("raise ModuleNotFoundError(name='lgpio')", "is not installed"),
        ("import _lgpio_for_another_python", "does not load.*_lgpio_for_another_python"),
        ("", "empty package.*pip uninstall lgpio"),
    ],
)
def test_a_missing_or_broken_lgpio_says_how_to_get_it(install_lgpio, source, problem):
    install_lgpio(source)
    with pytest.raises(RatscrewError, match=f"{problem}.*apt install python3-lgpio.*--system-site-packages"):
        pi.load_lgpio()


@linux_only
@pytest.mark.parametrize("own_setting", [None, "/not/there"])
def test_loading_lgpio_leaves_no_pipe_and_no_change_of_folder_or_environment(install_lgpio, monkeypatch, own_setting):
    install_lgpio("import os\nos.chdir(home := os.environ['LG_WD'])\nos.mkfifo('.lgd-nfy0')\ngpio_claim_alert = 1")
    monkeypatch.delenv("LG_WD", raising=False)
    if own_setting:
        monkeypatch.setenv("LG_WD", own_setting)
    before = Path.cwd()
    assert not Path(pi.load_lgpio().home).exists()
    assert (Path.cwd(), os.environ.get("LG_WD")) == (before, own_setting)


def test_a_busy_pin_is_blamed_on_whoever_has_it():
    assert "another copy of Ratscrew" in pi.busy_message("start", 26, "lg")
    assert "GPIO 8 (seat 5 flip) is busy: 'spi0 CS0'" in pi.busy_message("seat 5 flip", 8, "spi0 CS0")
