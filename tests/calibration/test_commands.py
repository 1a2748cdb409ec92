"""`ratscrew calibrate` and `ratscrew buttons`, as typed."""

import json
from random import Random

import pytest
from gpiozero.pins.mock import MockFactory

from ratscrew.calibration.procedure import Procedure
from ratscrew.calibration.simulation import SimulatedBox, SimulatedHand
from ratscrew.calibration.switch_model import TrueDelays
from ratscrew.cli.main import main
from ratscrew.clock import MS, SECOND, VirtualClock
from ratscrew.devices.pin_map import header_pin
from ratscrew.inputs.signals import PIN_TIMING, START
from tests.calibration.support import flip, slap


@pytest.fixture
def ratscrew(capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *args: None)

    def run(*args):
        with pytest.raises(SystemExit) as end:
            main(list(args))
        return end.value.code, *capsys.readouterr()

    return run


class BusyClock(VirtualClock):
    """Whenever the program sleeps, the world goes on, in long strides."""

    def __init__(self):
        super().__init__()
        self.world = lambda: None

    def sleep(self, duration_ns):
        self.world()
        super().sleep(40 * MS)


@pytest.fixture
def pi(monkeypatch):
    """A six-seat Pi, to the commands."""
    clock = BusyClock()

    def open_pi(pin_map, _):
        box = SimulatedBox(TrueDelays((0, 0, 3, 0, 0, 0)), clock, Random(0))
        box.timing = PIN_TIMING
        clock.box = box
        return box

    monkeypatch.setattr("ratscrew.clock.RealClock", lambda: clock)
    monkeypatch.setattr("ratscrew.devices.pi.open_pi", open_pi)
    return clock


@pytest.fixture
def over_ssh(pi, ratscrew, monkeypatch):
    """The simulated hand does the measuring. At each question, seat 1 flips to the next of these answers and slaps."""
    monkeypatch.setenv("SSH_CONNECTION", "yes")
    step = Procedure.step

    def run(answers, *args):
        hands, asked = [], []

        def step_with_a_hand(procedure, intake):
            hands[:] = hands or [SimulatedHand(pi.box)]
            prompt = procedure.prompt
            if not prompt.choices:
                hands[0].act(procedure, intake.now_ns)
            elif answers and procedure.prompter.answer is None and not any(prompt is each for each in asked):
                asked.append(prompt)
                wanted = answers.pop(0)
                row = next(n for n, choice in enumerate(prompt.choices) if choice.startswith(wanted))
                for n, button in enumerate([flip(1)] * ((row - prompt.cursor) % len(prompt.choices)) + [slap(1)]):
                    pi.box.press(button, intake.now_ns + (2000 + 400 * n) * MS)
            step(procedure, intake)

        monkeypatch.setattr(Procedure, "step", step_with_a_hand)
        return ratscrew("calibrate", "--gpio", *args)

    return run


def test_simulate_prints_raw_estimates_with_the_quickest_at_zero_and_saves_nothing(ratscrew, home):
    code, out, err = ratscrew("calibrate", "--simulate", "2,0.5,4.5", "--json")
    delays = json.loads(out)["delay_ms"]
    assert (code, err, min(delays)) == (0, "", 0)
    assert delays == pytest.approx([1.5, 0, 4], abs=0.3)
    assert not home.exists()


def test_identical_buttons_give_estimates_but_no_corrections_and_thorough_takes_more_strikes(ratscrew):
    quick, thorough = (
        json.loads(ratscrew("calibrate", "--simulate", "0, 0, 0", "--json", *more)[1]) for more in ((), ("--thorough",))
    )
    assert any(quick["delay_ms"]) and not any(quick["correction_ms"] + thorough["correction_ms"])
    assert thorough["strikes"] > 2 * quick["strikes"]


@pytest.mark.parametrize("delays", ["3", "0,1,2,3,4,5,6", "0,soon", "0,nan", "0,inf", "0,-1", "0,21", ","])
def test_bad_delays_are_refused(ratscrew, delays):
    code, out, err = ratscrew("calibrate", f"--simulate={delays}")
    assert (code, out, err.count("\n"), "--simulate" in err) == (2, "", 1, True)


@pytest.mark.parametrize("args", [("--show", "--reset"), ("--simulate", "--gpio"), ("--mock", "--gpio")])
def test_options_that_disagree_are_refused(ratscrew, args):
    assert ratscrew("calibrate", *args)[0] == 2


def test_with_no_buttons_and_no_screen_it_says_so_and_simulates(ratscrew):
    code, out, err = ratscrew("calibrate", "--mock")
    assert (code, "this is a simulation" in err, "Fair to within" in out) == (0, True, True)


def test_calibrate_over_ssh_then_show_then_reset(over_ssh, ratscrew, home):
    code, out, err = over_ssh(["Measure", "Give a number", "10 ms more", "Done", "Run", "They are off", "Save"])
    assert (code, out.splitlines()[-1]) == (0, f"Saved as {home / 'calibration-pins.toml'}")
    assert "95% interval" in out
    for words in ("Hit seat 6's slap", "3 of 4", "Slowly: seats 6 and 1", "header pin 23", "SLAP: Choose"):
        assert words in err
    assert err.count("Hit seat 6's slap") == 1
    assert "Measure with the light sensor" not in err

    shown = json.loads(ratscrew("calibrate", "--show", "--json")[1])
    assert shown["correction_ms"] == pytest.approx([0, 0, 3, 0, 0, 0], abs=0.3)
    assert (shown["screen_lag_ms"], shown["saved"]) == (10, True)
    assert shown["verdict"] in ratscrew("calibrate", "--show")[1]

    (home / "pins.toml").write_text("start = 26\n[[seat]]\nslap = 17\n[[seat]]\nslap = 18\n")
    assert "other wiring" in ratscrew("calibrate", "--show")[1]

    assert "is kept as" in ratscrew("calibrate", "--reset")[1]
    assert json.loads(ratscrew("calibrate", "--show", "--json")[1])["delay_ms"] is None
    assert "nothing to reset" in ratscrew("calibrate", "--reset")[1]


def test_one_step_over_ssh_gives_only_json_on_standard_output(over_ssh):
    code, out, _ = over_ssh(["Choose a typical", "Projector", "Save"], "--step", "screen", "--json")
    assert (code, json.loads(out)["screen_lag_ms"], json.loads(out)["saved"]) == (0, 45, True)


def test_a_calibration_that_nobody_answers_saves_nothing(over_ssh, home, monkeypatch):
    monkeypatch.setattr("ratscrew.box.service.calibrate.ABANDONED_NS", 5 * SECOND)
    assert over_ssh([], "--step", "screen")[:2] == (0, "Nothing was changed.\n")
    assert not list(home.glob("calibration*"))


def race_then_ctrl_c(pi):
    def world():
        if pi.now_ns() == 0:
            for count, at_ms in enumerate((100, 100.4, 101)):
                pi.box.drive(slap(1), count % 2 == 0, round(at_ms * MS))
            pi.box.drive(slap(1), False, 150 * MS)
            pi.box.press(slap(2), 103 * MS)
            pi.box.press(START, 500 * MS)
        if pi.now_ns() > SECOND:
            raise KeyboardInterrupt

    pi.world = world


def test_buttons_lists_edges_and_presses(pi, ratscrew):
    race_then_ctrl_c(pi)
    rows = [" ".join(line.split()) for line in ratscrew("buttons", "--gpio")[1].splitlines()]
    assert rows[:3] == [
        "Time, ms Button BCM Header pin Event",
        "100.000 seat 1 slap 17 11 closed",
        "100.400 seat 1 slap 17 11 open",
    ]
    assert "103.000 seat 2 slap 27 13 PRESS, 3.00 ms after seat 1 slap" in rows


def test_buttons_gives_one_line_of_json_for_each_press(pi, ratscrew):
    race_then_ctrl_c(pi)
    assert [json.loads(line) for line in ratscrew("buttons", "--gpio", "--json")[1].splitlines()] == [
        {"role": "slap", "seat": 1, "gpio": 17, "header_pin": 11, "at_ms": 100},
        {"role": "slap", "seat": 2, "gpio": 27, "header_pin": 13, "at_ms": 103},
        {"role": "start", "seat": 0, "gpio": 26, "header_pin": 37, "at_ms": 500},
    ]


def test_buttons_with_no_pins_and_no_screen_says_what_to_do(ratscrew):
    code, _, err = ratscrew("buttons", "--mock")
    assert (code, "--gpio or --serial" in err) == (2, True)


def test_header_positions_agree_with_gpiozero():
    pins = MockFactory().board_info.headers["J8"].pins
    assert [pins[header_pin(gpio)].name for gpio in range(28)] == [f"GPIO{gpio}" for gpio in range(28)]
