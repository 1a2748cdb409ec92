"""`setup --serial`, and living with an owner's own changes to the service."""

import os

import pytest

from ratscrew.box.app import open_app
from ratscrew.box.input_choice import InputChoice
from ratscrew.errors import RatscrewError
from ratscrew.setup import system_files
from ratscrew.setup.service_settings import ButtonSource, read_unit
from tests.setup.support import OLD_OVERRIDE, OVERRIDE_FILE, set_up, snapshot

UNIT, LAUNCHER = system_files.UNIT_FILE, system_files.LAUNCHER


@pytest.mark.parametrize("port", ["", "/dev/serial/by-id/usb-MicroPython_Board_in_FS_mode_e661-if00"])
def test_the_timing_board_is_remembered_through_plain_runs_and_upgrades_until_gpio(pi, setup, port):
    setup()
    on_pins = pi.read(UNIT), pi.read(LAUNCHER)
    setup("--serial", *([port] if port else []))
    assert "The buttons are on the timing board" in setup()
    set_up(pi, "a newer version")
    assert f" play --serial={port} --fullscreen" in pi.read(UNIT) and f"buttons=--serial={port}\n" in pi.read(LAUNCHER)
    assert "The buttons are on the Pi's pins" in setup("--gpio")
    assert (pi.read(UNIT), pi.read(LAUNCHER)) == on_pins


def test_an_upgrade_takes_up_the_override_of_the_old_manual_which_can_then_be_deleted(pi, setup):
    setup()
    pi.put(OVERRIDE_FILE, OLD_OVERRIDE)
    set_up(pi, "a newer version")
    assert pi.read(OVERRIDE_FILE) == OLD_OVERRIDE
    assert "buttons=--serial=\n" in pi.read(LAUNCHER) and "ALSA_CARD=Headphones\n" in pi.read(LAUNCHER)
    pi.path(OVERRIDE_FILE).unlink()
    assert "the timing board" in setup()


def test_buttons_that_the_owners_command_would_overrule_are_refused(pi, setup):
    setup()
    pi.put(OVERRIDE_FILE, OLD_OVERRIDE)
    before = snapshot(pi.root)
    with pytest.raises(RatscrewError, match="systemctl edit"):
        setup("--gpio")
    assert snapshot(pi.root) == before


@pytest.mark.parametrize(
    ("lines", "buttons"),
    [
        (
            "ExecStart = python -m ratscrew play \\\n  --serial /dev/ttyACM1 --fullscreen",
            ButtonSource(True, "/dev/ttyACM1"),
        ),
        ('ExecStart=python -m ratscrew play --serial "/dev/ttyACM1"', ButtonSource(True, "/dev/ttyACM1")),
        ("# ExecStart=python -m ratscrew play --serial\nExecStart=python -m ratscrew play", ButtonSource()),
    ],
)
def test_an_override_is_read_as_people_write_it(pi, lines, buttons):
    pi.put(OVERRIDE_FILE, f"[Service]\nExecStart=\n{lines}\n")
    assert read_unit(pi).buttons == buttons


@pytest.mark.parametrize("words", ["--serial --gpio", "--serial ttyACM0", "--serial /dev/a;b", "--undo --serial"])
def test_a_bad_choice_is_refused_before_anything_is_done(pi, setup, words):
    with pytest.raises(RatscrewError) as refusal:
        setup(*words.split())
    assert refusal.value.mend and pi.commands == []


def test_the_line_to_type_with_sudo_keeps_the_choices(setup, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(RatscrewError, match=r"-m ratscrew setup --serial= --screen=1024x600$"):
        setup("--serial", "--screen", "1024x600")


def test_no_command_runs_beside_the_game_on_its_console_which_would_hang_it_up():
    unit = system_files.contents("")[UNIT]
    assert "TTYVHangup=yes" in unit and "ExecStartPost=" not in unit and "ExecReload=" not in unit


def test_only_the_service_starts_without_its_board_and_it_says_what_is_missing(tmp_path, request):
    choice = InputChoice(serial=str(tmp_path / "ttyACM0"))
    with pytest.raises(RatscrewError, match="no timing board"), open_app(choice, record=False):
        pass
    request.getfixturevalue("installed")
    with open_app(choice, record=False) as app:
        assert "no timing board" in app.box.controls.input_group.poll().trouble
