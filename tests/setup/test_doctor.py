"""A healthy box passes every check, and each planted fault is found and given its mend."""

import json
import os
import shutil
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from ratscrew.calibration.result import Calibration, Delays, SeatDelay, named_wiring
from ratscrew.cli import doctor as doctor_cli
from ratscrew.clock import MS, VirtualClock
from ratscrew.devices.key_map import KeyMap, LearntPad
from ratscrew.devices.mock import MockPins
from ratscrew.devices.pin_map import find_pin_map, load_pin_map
from ratscrew.devices.usb.key_codes import KEY_CODES
from ratscrew.errors import RatscrewError
from ratscrew.inputs.signals import SENSOR, Button, Role
from ratscrew.setup import config_txt, doctor, system_files
from ratscrew.setup.findings import CheckContext
from ratscrew.setup.machine import CommandResult, Size
from ratscrew.storage import calibration
from ratscrew.storage.keys_file import save_keys
from tests.box.usb.linux_model import describe
from tests.setup.support import ODD_PANEL, OLD_OVERRIDE, OVERRIDE_FILE, TWO_SEATS, set_up, snapshot

SLAP_2 = Button(Role.SLAP, 2)


class Box:
    """A calibrated Pi with a screen, a speaker and a Pico, on which setup has not been run."""

    def __init__(self, pi, home, monkeypatch):
        self.pi, self.home, self.patch = pi, home, monkeypatch.setattr
        self.env = monkeypatch.setenv
        self.buttons, self.groups = "gpio", set(system_files.GROUPS)
        self.video, self.sound = CommandResult(True, "KMSDRM"), CommandResult(True, "")
        self.pads = []
        self.edges, self.ports = [], [str(pi.put("/dev/ttyACM0"))]
        pi.have_packages(system_files.PACKAGES)
        pi.put("/dev/gpiochip0", "pinctrl-bcm2711")
        pi.answers["vcgencmd"] = CommandResult(True, "throttled=0x0")
        pi.answers["timedatectl"] = CommandResult(True, "yes")
        self.patch("ratscrew.devices.pi.chip.read_label", Path.read_text)
        self.patch("ratscrew.devices.board.candidate_ports", lambda: self.ports)
        delays = Delays((SeatDelay(1, 0, 0, 0, 0), SeatDelay(2, 1, 1, 1, 1)), 1, 0.25, 0.1, 40, 0)
        wiring = named_wiring(load_pin_map().wiring)
        self.calibration = calibration.save(Calibration(input="pins", wiring=wiring, delays=delays))

    def install(self):
        set_up(self.pi)
        self.levels()
        return self

    def levels(self, low=()):
        lines = [f"{n:2}: ip    pu | {'lo' if n in low else 'hi'} // GPIO{n} = input" for n in range(28)]
        self.pi.answers["pinctrl get"] = CommandResult(True, "\n".join(lines))

    def says(self, program, output, ok=True):
        self.pi.answers[program] = CommandResult(ok, output)

    def go_offline(self, battery_clock=None):
        self.says("timedatectl", "no")
        if battery_clock is not None:
            self.pi.put("/sys/class/rtc/rtc0/since_epoch", f"{battery_clock:.0f}\n")
        return self

    def shut(self, path):
        """Tests may run as root, to whom no file is closed."""
        access = os.access
        self.patch(os, "access", lambda name, mode: Path(name) != Path(path) and access(name, mode))

    def keyboard_encoder(self):
        save_keys(KeyMap({SLAP_2: "left ctrl"}))
        node = describe(self.pi.root, 3, "I-PAC", KEY_CODES.values())
        node.touch()
        return node

    def mount(self, kind, options="rw"):
        self.pi.put("/proc/mounts", f"/dev/root / ext4 rw 0 0\nsource {self.home.resolve()} {kind} {options} 0 0\n")

    def open_buttons(self, clock):
        assert not self.pi.running, "the pins are busy"
        pins = MockPins(load_pin_map(), clock)
        for edge in self.edges:
            pins.drive(*edge)
        return pins

    def run_checks(self):
        clock = VirtualClock()
        probes = (lambda: self.open_buttons(clock), lambda: self.video, lambda _: self.sound, lambda: self.groups)
        context = CheckContext(self.pi, clock, self.buttons, lambda: find_pin_map(self.home), *probes, self.pads.copy)
        return dict(doctor.run_checks(context))


@pytest.fixture
def box(pi, home, monkeypatch):
    return Box(pi, home, monkeypatch)


def raising(error):
    def fail(*args):
        raise error

    return fail


NO_GPIOD = raising(RatscrewError("gpiod is not installed", "Run `pip install gpiod`."))
CHATTER = [(SLAP_2, step % 2 == 0, step * 20 * MS) for step in range(10)]
SHOW = "systemctl show"
FAULTS = [
    ("groups", "fail", "usermod -aG gpio $USER", lambda b: b.groups.remove("gpio")),
    ("groups", "warn", "usermod -aG dialout", lambda b: b.groups.remove("dialout")),
    ("groups", "fail", "ratscrew setup", lambda b: setattr(b, "groups", {system_files.USER})),
    ("pin_map", "fail", "Move one", lambda b: (b.home / "pins.toml").write_text(TWO_SEATS.replace("27", "17"))),
    ("pin_library", "fail", "pip install", lambda b: b.patch("ratscrew.devices.pi.load_gpiod", NO_GPIOD)),
    ("pin_chip", "fail", "--mock", lambda b: b.pi.put("/dev/gpiochip0", "raspberrypi-exp-gpio")),
    ("boot_config", "fail", "dtparam=spi=on", lambda b: b.pi.put(config_txt.PATH, "dtparam=spi=on\n")),
    ("boot_config", "warn", "ratscrew setup", lambda b: (b.install().home / "pins.toml").write_text(TWO_SEATS)),
    ("serial_port", "warn", "dialout", lambda b: b.shut(b.ports[0])),
    ("serial_port", "warn", "data cable", lambda b: vars(b).update(buttons="serial", ports=[])),
    ("buttons", "fail", "Held down: seat 2 slap.", lambda b: b.edges.append((SLAP_2, True, 0))),
    ("buttons", "fail", "Chattering: seat 2 slap.", lambda b: b.edges.extend(CHATTER)),
    ("buttons", "fail", "Held down: seat 2 slap.", lambda b: b.install().levels(low=[27])),
    ("buttons", "skip", "ratscrew buttons", lambda b: b.install().says("pinctrl get", "not found", ok=False)),
    ("usb_timing", "warn", "SDL_JOYSTICK_HIDAPI=0", lambda b: b.pads.append(("Pad", "/dev/hidraw0"))),
    ("usb_timing", "warn", "usermod -aG input", lambda b: b.shut(b.keyboard_encoder())),
    ("calibration", "warn", "ratscrew calibrate", lambda b: b.calibration.unlink()),
    ("calibration", "warn", "calibrate --serial", lambda b: setattr(b, "buttons", "serial")),
    ("calibration", "warn", "damaged", lambda b: b.calibration.write_text("[[[")),
    ("calibration", "warn", "Upgrade", lambda b: b.calibration.write_text("format = 99")),
    ("calibration", "warn", "other wiring", lambda b: (b.home / "pins.toml").write_text(TWO_SEATS)),
    ("video_packages", "fail", "apt install libdrm2 libgbm1", lambda b: b.pi.have_packages(["libegl1"])),
    ("video", "fail", "vc4-kms-v3d", lambda b: shutil.rmtree(b.pi.path("/sys/class/drm"))),
    ("video", "fail", "Plug the screen", lambda b: b.pi.put("/sys/class/drm/card1-HDMI-A-1/status", "disconnected")),
    (
        "video",
        "fail",
        "EGL not initialized",
        lambda b: setattr(b, "video", CommandResult(False, "EGL not initialized")),
    ),
    ("video", "fail", "stop", lambda b: b.install().says(SHOW, "ActiveState=active\nStatusText=Waiting for a screen")),
    ("video", "fail", "--screen 1024x600", lambda b: b.pi.put("/sys/class/drm/card1-HDMI-A-1/status", "disconnected")),
    ("video", "warn", "--screen 1024x600", lambda b: b.pi.plug_in_screen(*ODD_PANEL)),
    ("video", "warn", "sudo reboot", lambda b: set_up(b.pi, screen=Size(1024, 600))),
    ("serial_port", "fail", "data cable", lambda b: vars(b.install()).update(buttons="serial", ports=[])),
    ("sound", "warn", "fixed to the card Gone", lambda b: b.pi.put(OVERRIDE_FILE, "Environment=ALSA_CARD=Gone")),
    ("sound", "warn", "USB speaker", lambda b: shutil.rmtree(b.pi.path("/proc/asound"))),
    ("sound", "warn", "alsa-utils", lambda b: setattr(b, "sound", CommandResult(False, "no audio device opens"))),
    ("power", "fail", "official power supply", lambda b: b.says("vcgencmd", "throttled=0x50005")),
    ("power", "warn", "since boot", lambda b: b.says("vcgencmd", "throttled=0x50000")),
    ("power", "warn", "heat sink", lambda b: b.says("vcgencmd", "throttled=0x80008")),
    ("clock", "warn", "not set", lambda b: b.go_offline()),
    ("clock", "warn", "sudo date", lambda b: b.go_offline(battery_clock=40)),  # a Pi 5 with no battery
    ("data_folder", "fail", "raspi-config", lambda b: b.mount("overlay")),
    ("data_folder", "fail", "RATSCREW_HOME", lambda b: b.mount("tmpfs")),
    ("data_folder", "fail", "read-only", lambda b: b.mount("ext4", "ro,noatime")),
    ("data_folder", "fail", "sudo chown -R", lambda b: b.shut(b.calibration)),
    ("data_folder", "fail", "not a folder", lambda b: b.env("RATSCREW_HOME", str(b.calibration / "below"))),
    ("data_folder", "fail", "Free some", lambda b: b.patch(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))),
    ("data_folder", "warn", system_files.DATA, lambda b: b.install()),
    ("service", "fail", "journalctl", lambda b: b.install().pi.crashing.add("a")),
    ("service", "warn", "restarts: 2", lambda b: b.install().says(SHOW, "ActiveState=active\nNRestarts=2")),
    ("service", "warn", "systemctl start", lambda b: b.install().pi.run("systemctl", "stop")),
    ("service", "warn", "systemctl enable", lambda b: b.install().pi.path(system_files.UNIT_LINK).unlink()),
]


def not_ok(findings):
    return {name: finding.status for name, finding in findings.items() if finding.status != "ok"}


def test_a_healthy_pi_passes_everything(box):
    box.edges = [(SENSOR, True, 0), (SLAP_2, True, MS), (SLAP_2, False, 50 * MS)]  # daylight, and a stray tap
    assert not_ok(box.run_checks()) == {"service": "skip"}


def test_a_box_in_play_passes_everything_and_plays_on(box):
    box.install().patch(system_files, "DATA", str(box.home))
    box.video = box.sound = CommandResult(False, "busy")
    assert not_ok(box.run_checks()) == {}
    assert box.pi.running


@pytest.mark.parametrize(("name", "status", "words", "plant"), FAULTS, ids=[f"{f[0]}: {f[2]}" for f in FAULTS])
def test_a_fault_is_found_and_given_its_mend_and_nothing_is_changed(box, tmp_path, name, status, words, plant):
    plant(box)
    before = snapshot(tmp_path)
    finding = box.run_checks()[name]
    assert finding.status == status and finding.mend
    assert words in f"{finding.detail} {finding.mend}"
    assert snapshot(tmp_path) == before


def test_a_sound_card_that_the_owner_chose_is_not_questioned(box):
    box.install().pi.put(OVERRIDE_FILE, OLD_OVERRIDE)
    assert box.run_checks()["sound"] == ("ok", "The running game plays on the card Headphones.", "")


def test_an_offline_pi_with_a_battery_clock_knows_the_time(box):
    assert box.go_offline(battery_clock=time.time()).run_checks()["clock"].status == "ok"


@pytest.mark.parametrize(
    ("now", "words"), [(time.time() - 14 * 86400, "a file that was saved on"), (1e6, "1970")], ids=["two weeks", "1970"]
)
def test_a_laptops_clock_that_has_gone_back_is_named(box, now, words):
    box.pi.path("/proc/device-tree/model").unlink()
    assert box.run_checks()["clock"].status == "ok"
    box.patch(time, "time", lambda: now)
    finding = box.run_checks()["clock"]
    assert finding.status == "warn" and words in finding.detail


def test_every_check_has_a_planted_fault():
    assert {fault[0] for fault in FAULTS} == set(doctor.CHECKS)


@pytest.mark.parametrize(("alarm", "status"), [("0\n", "ok"), ("1\n", "fail")])
def test_without_vcgencmd_the_kernel_tells_of_under_voltage(box, alarm, status):
    box.says("vcgencmd", "not found", ok=False)
    box.pi.put("/sys/class/hwmon/hwmon1/name", "rpi_volt\n")
    box.pi.put("/sys/class/hwmon/hwmon1/in0_lcrit_alarm", alarm)
    assert box.run_checks()["power"].status == status


def test_one_cause_is_reported_once(box):
    box.patch("ratscrew.devices.pi.load_gpiod", NO_GPIOD)
    box.open_buttons = NO_GPIOD
    assert box.run_checks()["buttons"] == ("skip", "Mend the pin library first.", "")


def test_a_check_that_breaks_does_not_stop_the_others(box):
    box.patch("ratscrew.devices.board.candidate_ports", raising(TypeError("unplugged")))
    assert not_ok(box.run_checks()) == {"serial_port": "fail", "service": "skip"}


def test_a_laptop_is_not_asked_for_a_pis_parts(box):
    for folder in ("/proc", "/sys", "/boot", "/var", "/dev"):
        shutil.rmtree(box.pi.path(folder))
    box.buttons, box.groups, box.ports = "mock", set(), []
    findings = box.run_checks()
    assert set(not_ok(findings).values()) == {"skip"}
    assert findings["video"].status == findings["sound"].status == findings["data_folder"].status == "ok"


@pytest.fixture
def run_doctor(pi, monkeypatch):
    pi.path("/proc/device-tree/model").unlink()
    monkeypatch.setattr("ratscrew.setup.machine.Machine", lambda: pi)
    monkeypatch.setattr("ratscrew.devices.board.candidate_ports", list)
    return lambda *words: CliRunner().invoke(doctor_cli.command, ["--mock", *words])


def test_the_command_tries_the_real_window_and_speaker_and_makes_no_folder(run_doctor, home):
    result = run_doctor()
    assert result.exit_code == 0 and f"Data folder: {home}\n" in result.output
    assert "warn video           No window opens: no display was found." in result.output  # the tests have none
    assert "ok   sound " in result.output
    assert not home.exists()


def test_the_json_has_what_a_bug_report_needs_and_a_failure_sets_the_exit_status(run_doctor, home, monkeypatch):
    monkeypatch.setattr(doctor_cli, "run_probe", lambda code: CommandResult(True, "x11"))
    home.mkdir()
    (home / "ratscrew.log").write_text("old news\n" * 9000 + "the last error\n")
    (home / "pins.toml").write_text("start = [red]")
    result = run_doctor("--json")
    report = json.loads(result.output)
    assert (result.exit_code, report["ok"], report["data_folder"]) == (1, False, str(home))
    assert list(report["checks"]) == list(doctor.CHECKS) and report["checks"]["pin_map"]["status"] == "fail"
    assert set(report["packages"]) > {"gpiozero", "lgpio", "pygame-ce", "pyserial"}
    assert report["packages"]["pygame-ce"] and report["log"][-1] == "the last error" and len(report["log"]) == 40


def test_a_driver_that_crashes_or_hangs_does_not_take_doctor_with_it(monkeypatch):
    assert doctor_cli.run_probe("import os; os._exit(139)") == (False, "the driver crashed (status 139)")
    monkeypatch.setattr(doctor_cli, "PROBE_LIMIT_S", 0.05)
    assert doctor_cli.run_probe("import time; time.sleep(60)") == (False, "the driver did not answer")


def test_a_laptops_usb_calibration_is_checked(run_doctor, monkeypatch):
    monkeypatch.setattr(doctor_cli, "run_probe", lambda code: CommandResult(True, "x11"))

    def said():
        return " ".join(run_doctor().output.split())

    path = calibration.save(Calibration(input="usb", wiring={}))
    assert "seats were not compared" in said()
    save_keys(KeyMap(pads=(LearntPad("03", "Encoder", {Button(Role.SLAP, 1): "button 3"}),)))
    assert "calibration is for other wiring" in said()
    calibration.save(Calibration(input="usb", wiring=named_wiring({Button(Role.SLAP, 1): "03 button 3"})))
    assert "seats were not compared" in said()
    path.write_text("[[[")
    assert "calibration is damaged" in said()


def test_a_calibration_that_skipped_the_batten_as_it_advises_needs_no_mending(box):
    calibration.save(Calibration(input="pins", wiring=named_wiring(load_pin_map().wiring)))
    found = box.run_checks()["calibration"]
    assert (found.status, found.mend) == ("ok", "")
    assert "fine if the slap buttons are all of one make" in found.detail


def test_it_knows_of_the_buttons_that_were_set_up_on_a_laptop(box):
    box.buttons = "mock"
    assert box.run_checks()["buttons"].detail == "The keyboard stands in for them."
    save_keys(KeyMap({Button(Role.SLAP, 1): "left ctrl", Button(Role.SLAP, 2): "a"}))
    found = box.run_checks()
    assert "set up for seats 1 and 2" in found["buttons"].detail
    assert found["calibration"].detail.startswith("None is saved.")


def test_it_says_which_way_each_keyboard_and_pad_is_timed(box):
    box.keyboard_encoder()
    box.pads.append(("Pad", "/dev/hidraw0"))
    assert box.run_checks()["usb_timing"].detail == (
        "Timed by the kernel: I-PAC (every 1 ms). "
        "Timed by the window, so that slaps within one frame are a dead heat: Pad."
    )
