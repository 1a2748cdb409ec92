"""The service menu's health check and login console, which only an installed box has."""

import subprocess
from dataclasses import replace

import pytest

from ratscrew.box.service import health_check, service_menu
from ratscrew.setup import doctor
from ratscrew_display.painter import Painter
from tests.box.support import Party
from tests.display.support import text_faults
from tests.product.support import eventually

FINE = {"status": "ok", "detail": "Fine.", "mend": ""}
NO_CLOCK = {
    "status": "warn",
    "detail": "The clock is not set: no network or battery has told it the time. It reads 2026-12-25 13:41.",
    "mend": "Only the dates on records suffer. Join a network, or run `sudo date -s 'YEAR-MONTH-DAY HOUR:MINUTE'`.",
}
LOW_POWER = {
    "status": "fail",
    "detail": "Under-voltage now: the Pi is slowed, and its card is at risk.",
    "mend": "Use the official power supply and a short cable, and feed the screen and lamps separately.",
}


def check_health(party):
    party.hold_start().choose("Health check")
    eventually(lambda: party.wait(20).scene.title != "Checking the box")
    return party.scene


def is_drawn_whole(frame):
    painter = Painter((800, 480))
    for layout in ("table", "tv"):
        painter.paint(replace(frame, layout=layout), 0)
        assert text_faults(painter) == []
    return True


def test_a_box_that_is_not_installed_has_neither():
    with Party() as party:
        assert not {"Health check", "Login console"} & {row.label for row in party.hold_start().menu.rows}


def test_the_health_check_lists_failures_first_and_gives_each_its_mend(installed, monkeypatch):
    monkeypatch.setattr(health_check, "ask_doctor", lambda: {"sound": FINE, "clock": NO_CLOCK, "power": LOW_POWER})
    with Party() as party:
        menu = check_health(party)
        assert [(row.label, row.value) for row in menu.rows] == [
            ("Power", "Needs mending"),
            ("Date and time", "Worth a look"),
            ("Back", ""),
        ]
        assert menu.note == LOW_POWER["detail"] and is_drawn_whole(party.loop.frame)
        assert NO_CLOCK["mend"] in party.choose("Date and time").scene.lines and is_drawn_whole(party.loop.frame)
        assert party.wait(500).start().choose("Back").scene.title == "Service"


@pytest.mark.parametrize(
    ("printed", "title"),
    [('{"checks": {"sound": {"status": "ok"}}}', "All is well"), ("", "The check could not be made")],
)
def test_with_nothing_wrong_or_no_answer_it_says_so(installed, monkeypatch, printed, title):
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: subprocess.CompletedProcess((), 0, printed))
    with Party() as party:
        assert check_health(party).title == title


@pytest.mark.slow
def test_the_real_doctor_answers():
    assert list(health_check.ask_doctor()) == list(doctor.CHECKS)


def test_the_console_needs_a_second_long_hold_and_says_if_it_cannot_open(installed, monkeypatch):
    asked = []
    monkeypatch.setattr(service_menu, "open_console", lambda: asked.append(1) or "The console would not open (no).")
    with Party() as party:
        assert is_drawn_whole(party.hold_start().choose("Login console").loop.frame)
        party.start(2500)
        assert asked == []
        assert "would not open" in party.choose("Login console").hold_start().scene.lines[0]
