import pytest

from tests.box.usb.linux_model import LinuxLaptop


@pytest.fixture
def linux(tmp_path, monkeypatch):
    with LinuxLaptop(tmp_path / "root", monkeypatch) as party:
        yield party
