"""The `ratscrew` that is typed over SSH, run by a real shell among stand-ins for the system's programs."""

import os
import signal
import subprocess
import sys

import pytest

from ratscrew.cli.main import cli
from ratscrew.setup import system_files
from ratscrew.setup.run_installed import hand_over
from ratscrew.setup.service_settings import ButtonSource

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the launcher is for the Pi")
STAND_INS = {
    "id": 'echo "${WHO:-1000}"',
    "sudo": 'echo sudo; WHO=0 exec "$@"',
    "systemctl": 'if [ "$1" = is-active ]; then echo "$STATE"; else echo "systemctl $*"; fi',
    "setpriv": 'echo "as $2"; case "$*" in *dac_override*) echo reaching;; esac\n'
    'while [ "${1##*/}" != python ]; do shift; done; exec "$@"',
    "python": 'shift 3; IFS="|"; echo "[$*] in $RATSCREW_HOME"; read -r _; exit "${STATUS:-0}"',
}
STOP, START = "systemctl stop ratscrew.service", "systemctl --no-block start ratscrew.service"
AS_BOX = f"as {system_files.USER}"


@pytest.fixture
def launch(tmp_path):
    def start(*words, buttons="--gpio", **env):
        launcher = system_files.contents("", buttons)[system_files.LAUNCHER]
        scripts = {name: f"#!/bin/sh\n{body}\n" for name, body in STAND_INS.items()}
        scripts["ratscrew"] = launcher.replace(f"{system_files.CURRENT}/bin", str(tmp_path))
        for name, text in scripts.items():
            (tmp_path / name).write_text(text)
            (tmp_path / name).chmod(0o755)
        env = {"PATH": str(tmp_path), "STATE": "active", **env}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        return subprocess.Popen([tmp_path / "ratscrew", *words], env=env, text=True, start_new_session=True, **pipes)

    return start


def said(process):
    return process.communicate(timeout=30)[0].splitlines()


@pytest.mark.parametrize("name", ["calibrate", "buttons", "board", "--serial"])
def test_a_command_that_needs_the_pins_borrows_them_and_keeps_its_exit_status(launch, name):
    process = launch(name, "two words", STATUS="2")
    assert said(process) == ["sudo", STOP, AS_BOX, "reaching", f"[{name}|two words] in {system_files.DATA}", START]
    assert process.returncode == 2


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_the_game_comes_back_after_ctrl_c_or_a_dropped_connection(launch, name):
    process = launch("buttons")
    while not process.stdout.readline().startswith("[buttons]"):
        assert process.poll() is None
    os.killpg(process.pid, getattr(signal, name))
    assert said(process) == [START]


@pytest.mark.parametrize(
    ("typed", "run"),
    [
        ("", "play --serial="),
        ("--players 3", "play --serial= --players 3"),
        ("doctor --json", "doctor --serial= --json"),
        ("calibrate", "calibrate --serial="),
        ("buttons", "buttons --serial="),
        ("board --check", "board --serial= --check"),
        ("buttons --gpio", "buttons --gpio"),
        ("calibrate --serial /dev/ttyACM1", "calibrate --serial /dev/ttyACM1"),
        ("stats", "stats"),
        ("setup", "setup"),
    ],
)
def test_on_a_box_with_the_timing_board_commands_use_it_unless_told_otherwise(launch, typed, run):
    lines = said(launch(*typed.split(), buttons=ButtonSource(serial=True).flag))
    assert f"[{run.replace(' ', '|')}] in {system_files.DATA}" in lines
    name, *words = run.split()
    parsed = cli.get_command(None, name).make_context(name, list(words)).params
    assert ("" in (parsed.get("serial"), parsed.get("port"))) == ("--serial=" in words)


def test_buttons_learnt_over_ssh_are_read_by_the_driver_that_the_service_uses(launch, monkeypatch):
    monkeypatch.setitem(STAND_INS, "python", 'echo "Environment=SDL_JOYSTICK_HIDAPI=$SDL_JOYSTICK_HIDAPI"')
    (setting,) = [line for line in said(launch("buttons", "--learn")) if "HIDAPI" in line]
    assert setting in system_files.contents("")[system_files.UNIT_FILE].splitlines()


def test_a_replay_takes_the_screen_only_to_be_watched(launch):
    assert STOP not in said(launch("replay", "3"))
    assert STOP in said(launch("replay", "3", "--watch"))


def test_a_game_that_was_stopped_stays_stopped(launch):
    assert START not in said(launch("buttons", STATE="inactive"))


def test_stats_and_doctor_leave_the_game_running_and_doctor_has_only_the_services_rights(launch):
    assert said(launch("stats")) == ["sudo", AS_BOX, "reaching", f"[stats] in {system_files.DATA}"]
    assert said(launch("doctor")) == ["sudo", AS_BOX, f"[doctor] in {system_files.DATA}"]


def test_setup_runs_as_root_and_help_as_anyone(launch):
    assert said(launch("setup")) == ["sudo", f"[setup] in {system_files.DATA}"]
    assert said(launch("calibrate", "--help")) == [f"[calibrate|--help] in {system_files.DATA}"]


@pytest.mark.parametrize(
    ("words", "chosen_home", "handed"),
    [
        (["stats", "--json"], "", True),
        ([], "", True),
        (["--players", "4"], "", True),
        (["stats"], "mine", False),
        (["setup"], "", False),
        (["stats", "--help"], "", False),
    ],
)
def test_a_command_typed_in_the_clone_goes_to_the_installed_box(tmp_path, monkeypatch, words, chosen_home, handed):
    launcher, became = tmp_path / "ratscrew", []
    monkeypatch.setenv("RATSCREW_HOME", chosen_home)
    monkeypatch.setattr(os, "execv", lambda program, args: became.append(args))
    hand_over(words, launcher)
    launcher.write_text("#!/usr/bin/python3\n# put here by pip\n")
    hand_over(words, launcher)
    assert became == []
    launcher.write_text(system_files.contents("")[system_files.LAUNCHER])
    hand_over(words, launcher)
    assert became == ([[str(launcher), *words]] if handed else [])
