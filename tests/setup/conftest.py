import os
import sys

import pytest
from click.testing import CliRunner

from ratscrew.cli.setup import command
from ratscrew.clock import VirtualClock
from tests.setup.support import bare_pi, small_checkout


@pytest.fixture(autouse=True)
def not_the_service(monkeypatch):
    for name in ("RATSCREW_SERVICE", "NOTIFY_SOCKET", "SUDO_USER", "ALSA_CARD"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def pi(tmp_path):
    if sys.platform != "linux":
        pytest.skip("a Pi is played only on Linux")
    return bare_pi(tmp_path / "pi")


@pytest.fixture
def setup(pi, monkeypatch):
    """`sudo ratscrew setup ...` on that Pi. With an `answer`, somebody is at a terminal to type it."""
    program = small_checkout(pi.root.parent / "clone")
    monkeypatch.setattr("ratscrew.setup.machine.Machine", lambda: pi)
    monkeypatch.setattr("ratscrew.setup.pip_source.PipSource", lambda: program)
    monkeypatch.setattr("ratscrew.clock.RealClock", VirtualClock)
    monkeypatch.setattr(os, "geteuid", lambda: 0)

    def run(*words, answer=None):
        with monkeypatch.context() as patch:
            if answer is not None:
                patch.setattr("ratscrew.cli.setup._has_terminal", lambda: True)
            return CliRunner().invoke(command, words, input=answer, catch_exceptions=False).output

    return run
