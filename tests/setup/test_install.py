"""Installing, upgrading and undoing, on a Pi in a scratch folder."""

import json
import os
import re
import shutil

import pytest
from click.testing import CliRunner

from ratscrew.cli.setup import command
from ratscrew.clock import SECOND
from ratscrew.errors import RatscrewError
from ratscrew.setup import install, system_files
from ratscrew.setup.machine import CommandResult, Machine
from ratscrew.setup.plan import SetupPlan, carry_out
from tests.setup.support import CONFIG, TWO_SEATS, set_up, snapshot, undo

RECORDS = f"{system_files.DATA}/records.db"
BOOT = "/boot/firmware/config.txt"


def test_a_bare_pi_ends_up_playing_and_will_again_at_boot(pi):
    plan = set_up(pi)
    assert pi.running == "a"
    assert pi.path(system_files.UNIT_LINK).resolve() == pi.path(system_files.UNIT_FILE)
    assert "-m ratscrew play --gpio --fullscreen --wait-for-screen\n" in pi.read(system_files.UNIT_FILE)
    assert os.access(pi.path(system_files.LAUNCHER), os.X_OK)
    assert "[all]\ndtoverlay=gpio-shutdown,gpio_pin=3,debounce=2000\n" in pi.read(BOOT)
    assert any("sudo reboot" in note for note in plan.notes)
    (apt,) = pi.did("install -y")
    assert "libgbm1" in apt and "kbd" not in apt
    assert pi.did(f"chown -R -h {system_files.USER}: {system_files.DATA}")


def test_the_program_comes_from_the_checkout_into_an_environment_of_its_own(pi, tmp_path):
    set_up(pi)
    assert pi.did("/usr/bin/python3 -I -m venv " + str(pi.path(f"{system_files.PROGRAM}/a")))
    (pip,) = pi.did("pip install")
    assert pip.endswith(f" --no-deps --requirement {system_files.CONSTRAINTS} {tmp_path / 'clone'}")


def test_a_second_run_changes_nothing_and_needs_no_network(pi):
    set_up(pi)
    before, pi.commands = snapshot(pi.root), []
    plan = set_up(pi)
    assert snapshot(pi.root) == before
    assert not pi.did("apt-get") and not pi.did("pip install")
    assert not any("reboot" in note for note in plan.notes)


def test_upgrades_keep_the_data_and_the_game_runs_until_the_new_copy_is_built(pi):
    set_up(pi)
    pi.put(RECORDS, "Ann won")
    pi.commands = []
    set_up(pi, "two")
    assert pi.running == "b"
    assert pi.commands.index(pi.did("pip install")[0]) < pi.commands.index(pi.did("systemctl stop")[0])
    set_up(pi, "three")
    assert (pi.running, pi.read(RECORDS)) == ("a", "Ann won")


def test_a_copy_that_a_new_system_python_broke_is_built_again(pi):
    set_up(pi)
    pi.answers["/a/bin/python"] = CommandResult(False, "No module named 'gpiozero'")
    set_up(pi)
    assert pi.running == "b"


@pytest.mark.parametrize("failing", ["-m venv", "pip install", "/b/bin/python -I -B -c"])
def test_an_upgrade_that_cannot_be_built_leaves_the_box_as_it_was(pi, failing):
    set_up(pi)
    before = snapshot(pi.root)
    pi.answers[failing] = CommandResult(False, "No route to host")
    with pytest.raises(RatscrewError, match=r"(?s)No route to host.*keeps the version"):
        set_up(pi, "two")
    assert (snapshot(pi.root), pi.running) == (before, "a")


def test_the_trial_outlasts_the_watchdog_so_a_version_that_hangs_is_not_kept():
    watchdog_s = re.search(r"WatchdogSec=(\d+)", system_files.contents("")[system_files.UNIT_FILE])[1]
    assert int(watchdog_s) * SECOND < install.TRIAL_NS


def test_a_first_install_that_does_not_stay_up_says_so_and_stays_to_be_mended(pi):
    pi.crashing = {"a"}
    with pytest.raises(RatscrewError, match="ratscrew doctor"):
        set_up(pi)
    assert pi.installed


def test_a_version_that_was_not_working_is_not_gone_back_to(pi):
    set_up(pi)
    pi.crashing = {"a", "b"}
    with pytest.raises(RatscrewError, match="ratscrew doctor"):
        set_up(pi, "two")
    assert pi.running == "b"


def test_when_apt_fails_nothing_is_changed(pi):
    before = snapshot(pi.root)
    pi.answers["install -y"] = CommandResult(False, "E: Unable to fetch some archives")
    with pytest.raises(RatscrewError, match="Unable to fetch"):
        set_up(pi)
    assert snapshot(pi.root) == before


def test_undo_leaves_only_the_data_and_setup_takes_it_up_again(pi):
    pi.have_packages(system_files.PACKAGES)
    pi.put(f"{system_files.PROGRAM}/README.md", "the builder cloned it here")
    before = snapshot(pi.root)
    set_up(pi)
    pi.put(RECORDS, "Ann won")
    undo(pi)
    assert snapshot(pi.root) == before | {RECORDS[1:]: b"Ann won"}
    assert not pi.running
    assert undo(pi).steps == []
    set_up(pi)
    assert (pi.running, pi.read(RECORDS)) == ("a", "Ann won")


def test_somebody_elses_file_is_set_aside_by_setup_and_left_alone_by_undo(pi):
    pi.put(system_files.UNIT_FILE, "my own unit")
    assert undo(pi).steps == []
    set_up(pi)
    assert [path.read_text() for path in pi.glob(f"{system_files.UNIT_FILE}.before-setup-*")] == ["my own unit"]


def test_a_new_box_takes_over_what_was_played_and_wired_before_setup_but_only_once(pi):
    own = pi.put("/home/pi/.local/share/ratscrew/records.db", "on the breadboard")
    own.with_name("pins.toml").write_text(TWO_SEATS)
    os.mkfifo(own.with_name(".lgd-nfy0"))
    set_up(pi)
    assert pi.read(RECORDS) == own.read_text() == "on the breadboard"
    assert "gpio_pin=2," in pi.read(BOOT)
    pi.put(RECORDS, "at the party")
    set_up(pi)
    assert pi.read(RECORDS) == "at the party"


def test_the_power_button_follows_the_pin_map(pi, tmp_path):
    set_up(pi)
    mine = tmp_path / "mine.toml"
    mine.write_text(TWO_SEATS, encoding="utf-16")
    set_up(pi, pins=mine)
    assert "gpio_pin=2," in pi.read(BOOT) and "gpio_pin=3" not in pi.read(BOOT)
    mine.write_text(TWO_SEATS.replace("power = 2\n", ""))
    set_up(pi, pins=mine)
    assert pi.read(BOOT) == CONFIG
    assert [path.read_text() for path in pi.glob(f"{system_files.DATA}/pins.toml.replaced-*")] == [TWO_SEATS]


def test_a_bad_pin_map_is_refused_before_anything_is_done(pi, tmp_path):
    mine = tmp_path / "mine.toml"
    mine.write_text(TWO_SEATS.replace("27", "17"))
    with pytest.raises(RatscrewError, match="GPIO 17 is used for both"):
        set_up(pi, pins=mine)
    assert pi.commands == []


def test_an_interface_that_takes_our_pins_is_pointed_out_and_left(pi):
    pi.put(BOOT, b"# caf\xe9\r\ndtparam=spi=on\r\n")
    assert any("`dtparam=spi=on` takes GPIO 7 (seat 4 flip)" in note for note in set_up(pi).notes)
    undo(pi)
    assert pi.path(BOOT).read_bytes() == b"# caf\xe9\r\ndtparam=spi=on\r\n"


def test_sound_goes_to_the_usb_speaker_or_else_to_the_screen(pi):
    assert pi.sound_cards()[0] == "vc4hdmi0"
    pi.put("/sys/class/drm/card1-HDMI-A-1/status", "disconnected\n")
    pi.put("/sys/class/drm/card1-HDMI-A-2/status", "connected\n")
    pi.plug_in_sound(3, "Microphone", usb=True, plays=False)
    assert pi.sound_cards()[0] == "vc4hdmi1"
    pi.plug_in_sound(4, "Speaker", usb=True)
    assert "Sound goes to the card Speaker." in set_up(pi).notes
    assert "ALSA_CARD" not in pi.read(system_files.UNIT_FILE)  # the game chooses again at each start


def test_with_a_dsi_screen_sound_does_not_go_to_an_empty_hdmi_socket(pi):
    pi.plug_in_screen("720x1280", socket="DSI-1")
    assert pi.sound_cards() == ["Headphones"]
    pi.plug_in_sound(3, "sndrpihifiberry")
    assert pi.sound_cards() == ["sndrpihifiberry", "Headphones"]


def test_a_pi_5_with_a_dsi_screen_is_told_that_it_has_no_speaker(pi):
    pi.plug_in_screen("720x1280", socket="DSI-1")
    shutil.rmtree(pi.path("/proc/asound/card0"))
    assert any("No speaker" in note for note in set_up(pi).notes)


def test_with_no_screen_yet_sound_waits_for_the_tv(pi):
    pi.put("/sys/class/drm/card1-HDMI-A-1/status", "disconnected\n")
    assert pi.sound_cards()[0] == "vc4hdmi0"


def test_a_strict_umask_does_not_shut_the_boxs_user_out(pi):
    umask = os.umask(0o077)
    try:
        set_up(pi)
    finally:
        os.umask(umask)
    assert pi.path(system_files.CURRENT).stat().st_mode & 0o777 == 0o755


def test_two_setups_do_not_run_at_once(pi):
    plan = SetupPlan()
    plan.add("Meanwhile", lambda: set_up(pi))
    with pytest.raises(RatscrewError, match="Another setup"):
        carry_out(plan, pi, lambda step: None)


def test_a_file_that_cannot_be_written_is_one_message(pi):
    pi.put("/etc/polkit-1", "a file where a folder should be")
    with pytest.raises(RatscrewError, match="Could not write /etc/polkit-1"):
        set_up(pi)


@pytest.mark.parametrize(
    ("spoil", "mend"),
    [
        (lambda pi: pi.put("/proc/device-tree/model", "Some other board"), "not a Raspberry Pi"),
        (lambda pi: pi.path(BOOT).unlink(), "Bookworm or later"),
        (lambda pi: pi.put("/proc/mounts", "overlayroot / overlay rw 0 0\n"), "raspi-config"),
        (lambda pi: pi.put("/proc/mounts", "/dev/mmcblk0p1 /boot/firmware vfat ro 0 0\n"), "raspi-config"),
    ],
)
def test_a_machine_that_cannot_be_a_box_is_told_why(pi, spoil, mend):
    assert install.obstacle(pi) is None
    spoil(pi)
    assert mend in str(install.obstacle(pi))


def test_a_desktop_is_in_the_way_only_if_it_starts(pi):
    units = pi.put("/etc/systemd/system/lightdm.service").parent
    (units / "display-manager.service").symlink_to("lightdm.service")
    assert "set-default multi-user.target" in str(install.obstacle(pi))
    (units / "default.target").symlink_to("/lib/systemd/system/multi-user.target")
    assert install.obstacle(pi) is None


@pytest.mark.parametrize("more", [[], ["--undo"]])
def test_a_dry_run_lists_the_steps_and_changes_nothing(pi, more):
    set_up(pi)
    before = snapshot(pi.root)
    result = CliRunner().invoke(command, ["--root", str(pi.root), "--dry-run", "--json", *more])
    assert any(system_files.PROGRAM in step for step in json.loads(result.output)["steps"])
    assert snapshot(pi.root) == before


def test_without_sudo_it_gives_the_line_to_type(pi, monkeypatch):
    monkeypatch.setattr("ratscrew.setup.machine.Machine", lambda: pi)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    error = CliRunner().invoke(command, []).exception
    assert "needs sudo. Run: sudo /" in str(error) and str(error).endswith("-m ratscrew setup")
    assert not pi.installed


def test_a_scratch_root_never_runs_the_systems_programs(tmp_path):
    assert Machine(tmp_path).system("mkdir", str(tmp_path / "ran")).ok
    assert not (tmp_path / "ran").exists()
