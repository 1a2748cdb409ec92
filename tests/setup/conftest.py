import sys

import pytest

from tests.setup.support import bare_pi


@pytest.fixture(autouse=True)
def not_the_service(monkeypatch):
    for name in ("RATSCREW_SERVICE", "NOTIFY_SOCKET", "SUDO_USER", "ALSA_CARD"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def pi(tmp_path):
    if sys.platform != "linux":
        pytest.skip("a Pi is played only on Linux")
    return bare_pi(tmp_path / "pi")
