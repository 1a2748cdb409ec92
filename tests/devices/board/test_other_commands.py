"""`buttons` and calibration know nothing of the board, and work on it."""

import json
from functools import partial
from random import Random
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from ratscrew.calibration.procedure import Procedure
from ratscrew.calibration.simulation import SimulatedBox, SimulatedHand
from ratscrew.calibration.switch_model import TrueDelays
from ratscrew.cli import buttons
from ratscrew.clock import MS, SECOND, US
from tests.devices.board.support import slap


def test_buttons_shows_presses_and_outlasts_an_unplugging(rig, monkeypatch):
    start_ns = rig.now_ns()
    rig.press(slap(3), start_ns + 100 * MS, bounces=2)
    rig.press(slap(1), start_ns + 100 * MS + 25 * US)
    rig.press(slap(6), start_ns + 900 * MS)

    def interrupt():
        raise KeyboardInterrupt

    plan = [(200 * MS, rig.unplug), (400 * MS, rig.plug), (SECOND, interrupt)]

    def sleep(duration_ns):
        rig.sleep(duration_ns)
        if rig.now_ns() - start_ns >= plan[0][0]:
            plan.pop(0)[1]()

    monkeypatch.setattr("ratscrew.clock.RealClock", lambda: SimpleNamespace(now_ns=rig.now_ns, sleep=sleep))
    result = CliRunner().invoke(buttons.command, ["--serial", rig.port, "--json"], catch_exceptions=False)
    presses = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(press["seat"], press["gpio"]) for press in presses] == [(3, 2), (1, 0), (6, 5)]
    assert presses[1]["at_ms"] - presses[0]["at_ms"] == pytest.approx(0.025, abs=0.0011)
    assert "unplugged" in result.stderr


@pytest.mark.slow
def test_calibration_finds_the_delays_of_the_boards_buttons(rig, box):
    hidden = TrueDelays(delay_ms=(0, 1.5, 4, 0, 0.5, 2))
    fingers = SimpleNamespace(hidden=hidden, random=Random(1), drive=rig.drive)
    fingers.touch = partial(SimulatedBox.touch, fingers)
    hand, procedure = SimulatedHand(fingers), Procedure(box.input_group, on_screen=True)
    rig.turn_ns = 10 * MS  # it takes minutes, and edges carry their own stamps
    give_up_ns = rig.now_ns() + 900 * SECOND
    while procedure.result is None:
        assert rig.now_ns() < give_up_ns
        procedure.shown(rig.now_ns())
        hand.act(procedure, rig.now_ns())
        rig.sleep(rig.turn_ns)
        procedure.step(box.poll())
    result = procedure.result
    assert (result.input, procedure.faults, box.gaps) == ("board", [], [])
    assert [row.delay_ms for row in result.delays.seats] == pytest.approx(hidden.delay_ms, abs=0.4)
    assert result.screen.lag_ms == pytest.approx(hidden.screen_lag_ms, abs=2)
