"""`setup --serial`, and living with an owner's own changes to the service."""

import os

import pytest

from ratscrew.box.app import open_app
from ratscrew.box.input_choice import InputChoice
from ratscrew.errors import RatscrewError
from ratscrew.setup import system_files
from tests.setup.support import OLD_OVERRIDE, OVERRIDE_FILE, set_up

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


def test_an_owners_own_command_is_left_alone_and_they_are_told_the_upgrade_step(pi, setup):
    setup()
    pi.put(OVERRIDE_FILE, OLD_OVERRIDE)
    said = setup("--gpio")
    assert "Delete the ExecStart lines" in said and "The buttons are on" not in said
    assert pi.read(OVERRIDE_FILE) == OLD_OVERRIDE and "ALSA_CARD=Headphones\n" in pi.read(LAUNCHER)
    pi.path(OVERRIDE_FILE).unlink()
    assert "The buttons are on the timing board" in setup("--serial")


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
        assert "no timing board" in app.box.controls.devices.input_group.poll().trouble
