"""An owner upgrades a box from an earlier release. It goes wrong in every way, and then it goes well."""

import json
from types import MethodType

from tests.appliance.emulator import KVM, wait_for
from tests.appliance.owner import (
    OVERRIDES,
    OWN_DATA,
    PYTHON,
    SETUP,
    build_new_version,
    copy_project,
    failed_checks,
    finish,
    game_shows,
    override,
    prepare_card,
    sit_down,
)

DATA = "/var/lib/ratscrew"
OLD_MANUALS_OVERRIDE = (
    "[Service]\nExecStart=\n"
    "ExecStart=/opt/ratscrew/current/bin/python -I -u -m ratscrew play --serial --fullscreen --wait-for-screen\n"
)
# Where guest/paused_setup.py freezes setup.
BUILDING = "subprocess.Popen venv"
FILES_WRITTEN = "os.rename ratscrew/current"
IN_THE_TRIAL = "subprocess.Popen \"'start'\" subprocess.Popen \"'show'\""
HALF_ROLLED_BACK = "os.rename before-upgrade/settings.toml"


def box_state(pi, data=DATA):
    return json.loads(pi.shell(f"sudo python3 /mnt/guest/box_state.py {data}"))


def hold_the_game_still(pi):
    """Under emulation, a running game would make an upgrade three times as long. systemd still sees it run."""
    if not KVM:
        pi.shell("sudo systemctl kill --signal=STOP ratscrew && sudo systemctl service-watchdogs no")


def begin_setup(pi, pauses):
    """Start the upgrade in the background, and wait for the first of its pauses."""
    hold_the_game_still(pi)
    pi.shell("sudo rm -f /run/setup-paused /run/setup-log")
    command = f"{PYTHON} /mnt/guest/paused_setup.py {pauses}"
    pi.shell(f"sudo systemd-run -q --collect -u setup --nice=-12 -p StandardOutput=file:/run/setup-log env {command}")
    wait_for_pause(pi)


def setup_has_paused_or_ended(pi):
    return pi.shell("cat /run/setup-paused || systemctl is-active -q setup || echo ended", status=None).strip()


def wait_for_pause(pi):
    seen = wait_for("setup to pause", lambda: setup_has_paused_or_ended(pi), 3600, every_s=10)
    assert seen != "ended", pi.shell("cat /run/setup-log")


def signal_setup(pi, name):
    pi.shell(f"pid=$(cat /run/setup-paused) && sudo rm /run/setup-paused && sudo kill -{name} $pid")


class UpgradeFrom:
    def __init__(self, version):
        self._version = version

    def install_the_old_release(self, pi):
        prepare_card(pi)
        copy_project(pi, self._version)
        said = pi.on_the_card(f"cp -r /mnt/{self._version}-data/. {OWN_DATA}; {PYTHON} -m ratscrew setup || true")
        assert "Start the game, and see" in said  # its last step, which has to wait for the boot
        build_new_version(pi)
        pi.boot()
        game_shows(pi, "old")
        pi.shell("sync")
        self._before, self._match = box_state(pi), pi.json("ratscrew replay 1")

    def power_cut_while_the_new_version_is_built(self, pi):
        pi.shell("sudo mv /opt/ratscrew/b /opt/built-ahead && sync")
        begin_setup(pi, BUILDING)
        signal_setup(pi, "CONT")
        wait_for("the build to begin", lambda: "pyvenv.cfg" in pi.shell("ls /opt/ratscrew/b", status=None), every_s=3)
        self._cut_power(pi, "cut-in-build")
        pi.shell("sudo rm -rf /opt/ratscrew/b && sudo mv /opt/built-ahead /opt/ratscrew/b")

    def power_cut_with_new_system_files_and_the_old_program(self, pi):
        begin_setup(pi, FILES_WRITTEN)
        assert box_state(pi) != self._before
        self._cut_power(pi, "cut-in-files")

    def power_cut_after_the_new_version_has_migrated_the_records(self, pi):
        self._reach_the_trial(pi)
        self._cut_power(pi, "cut-in-trial")
        assert box_state(pi, f"{DATA}/failed-upgrades/1")["format"] > self._before["format"]

    def new_version_crashes_and_is_rolled_back(self, pi):
        self._reach_the_trial(pi)
        self._crash_the_game(pi)
        assert wait_for("setup to end", lambda: setup_has_paused_or_ended(pi), every_s=5) == "ended"
        assert "back on the version" in pi.shell("cat /run/setup-log")
        self._is_as_it_was(pi, "rolled-back")
        assert pi.json("ratscrew replay 1") == self._match

    def power_cut_in_the_middle_of_a_roll_back(self, pi):
        self._reach_the_trial(pi, HALF_ROLLED_BACK)
        self._crash_the_game(pi)
        wait_for_pause(pi)
        pi.shell(f"sync && test ! -e {DATA}/settings.toml")
        self._cut_power(pi, "cut-in-roll-back")

    def setup_is_killed_in_the_trial(self, pi):
        self._reach_the_trial(pi)
        signal_setup(pi, "KILL")
        wait_for("the roll-back", lambda: "unfinished-upgrade" not in pi.shell("ls /opt/ratscrew"), every_s=5)
        wait_for("the game", lambda: pi.shell("systemctl is-active ratscrew", status=None) == "active\n", every_s=5)
        self._is_as_it_was(pi, "setup-killed")

    def upgrade_and_pull_the_plug(self, pi):
        hold_the_game_still(pi)
        pi.shell(SETUP)
        pi.cut_power()
        pi.boot()
        game_shows(pi, "upgraded")
        state = box_state(pi)
        assert state["program"] != self._before["program"] and state["format"] > self._before["format"]
        assert failed_checks(pi) == set()
        assert pi.json("ratscrew replay 1")["deal"] == self._match["deal"]

    def _reach_the_trial(self, pi, then=""):
        begin_setup(pi, f"{IN_THE_TRIAL} {then}")
        signal_setup(pi, "CONT")
        wait_for_pause(pi)
        wait_for("the migration", lambda: box_state(pi)["format"] > self._before["format"], every_s=5)

    def _crash_the_game(self, pi):
        pi.shell("sudo systemctl kill --signal=KILL ratscrew && sleep 1")
        signal_setup(pi, "CONT")

    def _cut_power(self, pi, name):
        pi.cut_power()
        pi.boot()
        self._is_as_it_was(pi, name)

    def _is_as_it_was(self, pi, name):
        game_shows(pi, name)
        state = box_state(pi)
        assert state == self._before, {key for key in state | self._before if state.get(key) != self._before.get(key)}


def play_without_lgpio(pi):
    pi.shell("sudo apt-get purge -y python3-lgpio && sudo systemctl restart ratscrew")
    game_shows(pi, "without-lgpio")
    finish(pi, sit_down(pi), number=2)


def timing_board_by_the_changelogs_step(pi):
    """The owner chose it as the manual of 1.0.0 said. It is not plugged in."""
    override(pi, "override", OLD_MANUALS_OVERRIDE)
    assert "Delete the ExecStart lines" in pi.shell("ratscrew setup --dry-run")
    pi.shell(f"sudo rm {OVERRIDES}/override.conf")
    pi.shell("ratscrew setup --serial")
    assert pi.json("ratscrew doctor")["input"] == "serial"
    game_shows(pi, "no-board")
    assert failed_checks(pi) == {"serial_port"}


def journey(version, *more):
    """Both releases get the worst power cut and a roll-back. The other mishaps are shared out, since each is slow."""
    box = UpgradeFrom(version)
    steps = (
        UpgradeFrom.install_the_old_release,
        UpgradeFrom.power_cut_after_the_new_version_has_migrated_the_records,
        UpgradeFrom.new_version_crashes_and_is_rolled_back,
        *more,
        UpgradeFrom.upgrade_and_pull_the_plug,
    )
    return [MethodType(step, box) for step in steps]


STEPS = {
    "1.0.0": [
        *journey(
            "1.0.0",
            UpgradeFrom.power_cut_while_the_new_version_is_built,
            UpgradeFrom.power_cut_with_new_system_files_and_the_old_program,
        ),
        play_without_lgpio,
        timing_board_by_the_changelogs_step,
    ],
    "1.1.0": journey(
        "1.1.0", UpgradeFrom.power_cut_in_the_middle_of_a_roll_back, UpgradeFrom.setup_is_killed_in_the_trial
    ),
}
