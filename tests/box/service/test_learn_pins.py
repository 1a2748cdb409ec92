"""Setting up the Pi's pins by pressing, on the model of the kernel's GPIO device."""

import tomllib

import pytest
from click.testing import CliRunner

from ratscrew.box.headless import SilentSpeaker
from ratscrew.box.loop import Loop
from ratscrew.box.mode import Exit
from ratscrew.box.service.learn_buttons import LearnMode
from ratscrew.box.shared_state import Box
from ratscrew.calibration.result import Calibration, Delays, SeatDelay, named_wiring
from ratscrew.cli.buttons import command
from ratscrew.cli.terminal_screen import TerminalScreen
from ratscrew.clock import MS, SECOND, VirtualClock
from ratscrew.devices.pi.pins import PiPins
from ratscrew.devices.pin_map import SeatPins, find_pin_map, load_pin_map
from ratscrew.errors import RatscrewError
from ratscrew.inputs.signals import Button, Role
from ratscrew.storage import calibration
from tests.devices.pi.kernel_model import Chip, Line
from tests.devices.pi.support import open_factory


class Pi:
    def __init__(self, home, normally_closed=(), busy=()):
        self.clock, self.chip = VirtualClock(SECOND), Chip()
        for gpio in busy:
            self.chip.lines[gpio].consumer = "i2s"
        self.box = Box(
            self.clock, PiPins(find_pin_map(home), open_factory(self.chip), self.clock), SilentSpeaker(), None
        )
        self.mode = LearnMode(self.box.controls, Exit)
        for gpio, line in self.chip.lines.items():  # the pull-ups
            line.high = gpio not in normally_closed
        self.loop = Loop(self.box, TerminalScreen(self.clock), self.mode)
        self.presses = []
        self.wait(1600)

    @property
    def outputs(self):
        return {gpio for gpio, line in self.chip.lines.items() if line and line.is_output}

    def wait(self, ms):
        for _ in range(ms // 20):
            self.clock.sleep(20 * MS)
            if self.loop.mode:
                assert self.loop.mode is not self.mode or not self.outputs
                self.loop.turn()
            else:
                self.presses += [str(press.button) for press in self.box.controls.devices.input_group.poll().presses]

    def press(self, *gpios):
        for gpio in gpios:
            line = self.chip.lines[gpio]
            for _ in range(2):
                line.high = not line.high
                if line:
                    line.interrupt(self.clock.now_ns(), line.high)
                self.wait(100)
        return self


def test_home_made_wiring_and_its_polarity_are_learnt_and_no_pin_is_ever_driven(home, capsys):
    pi = Pi(home, normally_closed=[12], busy=[18]).press(2, 18, 12, 13, 21, 2, 2)
    assert "no pin will be used as a lamp" in capsys.readouterr().err
    pi.press(2).press(12, 13, 21, 2)
    assert pi.presses == ["seat 1 slap", "seat 1 flip", "seat 2 slap", "start"]
    saved = find_pin_map(home)
    assert (saved.seats, saved.normally_closed, saved.test_output) == ((SeatPins(12, 13), SeatPins(21)), {12}, None)
    assert pi.outputs == set()
    pi.box.close()


def test_standard_pods_in_other_sockets_keep_their_lamps(home):
    pi = Pi(home).press(26, 27, 5, 17, 4, 26, 26)
    assert find_pin_map(home).seats == (SeatPins(27, 5, 13), SeatPins(17, 4, 12))
    assert tomllib.loads((home / "pins.toml").read_text())["format"] == 2
    assert pi.outputs == {12, 13}
    pi.box.close()


def test_leaving_puts_the_old_wiring_back(home):
    pi = Pi(home).press(26, 22, 6, 26, 6, 6, 6, 6, 22).press(17)
    assert (pi.presses, pi.mode.saved, pi.outputs) == (["seat 1 slap"], False, set(load_pin_map().lamps.values()))
    assert not (home / "pins.toml").exists()
    pi.box.close()


def test_a_seat_can_be_left_off_the_header(home):
    pi = Pi(home).press(26, 17, 4, 26, 4, 4, 26, 22, 6, 26, 26).press(22)
    assert pi.presses == ["seat 3 slap"]
    assert find_pin_map(home).lamps == {1: 12, 3: 16}
    pi.box.close()


def test_a_button_that_is_held_at_first_is_not_taken_for_normally_closed(home):
    pi = Pi(home, normally_closed=[17])
    pi.chip.lines[17].high = True
    pi.wait(3200)
    pi.press(26, 17, 4, 27, 5, 26, 26)
    assert (find_pin_map(home).seats[0].slap, find_pin_map(home).normally_closed) == (17, set())
    pi.box.close()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("start = 26\nnormally_closed = [5]\n[[seat]]\nslap = 17", "GPIO 5, which has no button"),
        ("start = 26\n[[seat]]\nnumber = 2\nslap = 17\n[[seat]]\nnumber = 2\nslap = 4", "Number them upwards"),
        ("", "no start button"),
    ],
)
def test_a_bad_map_in_format_2_says_why(tmp_path, text, words):
    (tmp_path / "pins.toml").write_text(f"format = 2\n{text}")
    with pytest.raises(RatscrewError, match=words):
        find_pin_map(tmp_path)


def test_over_ssh_the_command_drives_nothing_from_start_to_finish(home, monkeypatch):
    chip, clock, driven = Chip(), VirtualClock(SECOND), []
    monkeypatch.setenv("SSH_CONNECTION", "a laptop")
    monkeypatch.setattr("ratscrew.cli.learn.RealClock", lambda: clock)
    monkeypatch.setattr("ratscrew.box.service.learn_buttons.ABANDONED_NS", 2 * SECOND)
    monkeypatch.setattr(
        "ratscrew.devices.pi.open_pi", lambda pin_map, clock: PiPins(pin_map, open_factory(chip), clock)
    )
    monkeypatch.setattr(Line, "set_value", lambda line, gpio, value: driven.append(gpio))
    run = CliRunner().invoke(command, ["--learn", "--gpio"], catch_exceptions=False)
    assert "Press the start button" in run.output
    assert (run.stdout, driven) == ("Nothing was changed.\n", [])


@pytest.mark.parametrize(("options", "words"), [(["--json"], "Leave out"), (["--mock"], "need a window")])
def test_the_command_says_why_it_cannot_learn(options, words):
    with pytest.raises(RatscrewError, match=words):
        CliRunner().invoke(command, ["--learn", *options], catch_exceptions=False)


@pytest.mark.parametrize(
    ("presses", "delays_ns"),
    [((26, 22, 6, 26, 6, 6, 6, 6, 22), {Button(Role.SLAP, 2): 3 * MS}), ((26, 27, 5, 17, 4, 26, 26), {})],
    ids=["left as it was", "two pods swapped"],
)
def test_the_calibration_is_back_afterwards_if_it_still_fits_the_wiring(home, presses, delays_ns):
    delays = Delays((SeatDelay(1, 0, 0, 0, 0), SeatDelay(2, 3, 3, 3, 3)), 1, 0.25, 0.1, 40, 0)
    calibration.save(Calibration(input="pins", wiring=named_wiring(load_pin_map().wiring), delays=delays))
    pi = Pi(home).press(*presses)
    assert not pi.loop.mode and pi.box.controls.devices.input_group.main.reader.tuning.delay_ns == delays_ns
    pi.box.close()
