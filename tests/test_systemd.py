"""The watchdog against a socket of the test's own, and switching off against a stand-in for systemctl."""

import socket
import sys

import pytest

from ratscrew.clock import MS, SECOND
from ratscrew.systemd import Watchdog, open_console, shut_down, under_service
from tests.devices.pi.support import Box

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture(params=["file", "abstract"])
def heard(request, tmp_path_factory, monkeypatch):
    address = ("@" if request.param == "abstract" else "") + str(tmp_path_factory.mktemp("s") / "notify")
    monkeypatch.setenv("NOTIFY_SOCKET", address)
    monkeypatch.setenv("RATSCREW_SERVICE", "1")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address.replace("@", "\0", 1))
        systemd.setblocking(False)

        def messages():
            try:
                return [systemd.recv(4096).decode(), *messages()]
            except BlockingIOError:
                return []

        yield messages


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(script):
        (tmp_path / "systemctl").write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/asked\n{script}\n')
        (tmp_path / "systemctl").chmod(0o755)
        return tmp_path / "asked"

    return install


def test_a_loop_that_turns_every_millisecond_feeds_once_a_second(heard):
    watchdog = Watchdog()
    for now_ns in range(0, 3 * SECOND, MS):
        watchdog.feed(now_ns)
    assert heard() == ["READY=1\nWATCHDOG=1"] * 3


def test_a_status_is_one_line_and_is_sent_when_it_changes(heard):
    watchdog = Watchdog()
    watchdog.status("Ann\nSTOPPING=1")
    watchdog.status("Ann\nSTOPPING=1")
    assert heard() == ["STATUS=Ann STOPPING=1"]


def test_a_systemd_that_is_not_listening_does_not_hold_up_the_loop(heard):
    watchdog = Watchdog()
    for second in range(2000):
        watchdog.feed(second * SECOND)
    assert 0 < len(heard()) < 2000


def test_outside_the_service_nothing_is_said_or_switched_off(heard, systemctl, monkeypatch):
    monkeypatch.delenv("RATSCREW_SERVICE")
    asked = systemctl("")
    Watchdog().feed(0)
    assert not under_service()
    assert "Only an installed box" in shut_down()
    assert "Only an installed box" in open_console()
    assert heard() == [] and not asked.exists()


def test_the_box_switches_off_or_says_why_not(systemctl, monkeypatch):
    monkeypatch.setenv("RATSCREW_SERVICE", "1")
    assert "did not answer" in shut_down()
    asked = systemctl("")
    assert shut_down() == ""
    assert asked.read_text() == "--no-ask-password poweroff\n"
    systemctl("echo Access denied >&2; exit 1")
    assert "Access denied" in shut_down()


def test_the_box_asks_for_its_console_or_says_why_not(systemctl, monkeypatch):
    monkeypatch.setenv("RATSCREW_SERVICE", "1")
    asked = systemctl("")
    assert open_console() == ""
    assert asked.read_text() == "--no-ask-password --no-block restart ratscrew-console.service\n"
    systemctl("exit 1")
    assert "would not open" in open_console()


def test_pins_that_are_opened_afresh_get_their_priority_back_or_the_log_says_why_not(systemctl, monkeypatch, capsys):
    monkeypatch.setenv("RATSCREW_SERVICE", "1")
    asked, pins = systemctl(""), Box().pins
    pins.listen()
    pins.rewire(pins.pin_map)
    assert asked.read_text() == "--no-ask-password --no-block restart ratscrew-priority.service\n"
    systemctl("echo Access denied >&2; exit 1")
    pins.rewire(pins.pin_map)
    assert "lost their priority until a restart (Access denied)" in capsys.readouterr().err
