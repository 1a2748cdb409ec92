"""The first step on the Pi's own input, over the model of the kernel."""

import pytest

from ratscrew.calibration.procedure import Procedure
from ratscrew.inputs.signals import START
from tests.calibration.support import slap
from tests.devices.pi.support import Box


@pytest.mark.slow
def test_wrong_labels_and_a_lost_release_spoil_no_bounce_and_a_stuck_button_is_found():
    box = Box()
    box.chip.lines[27].high = False
    procedure = Procedure(box.input_group, on_screen=False)
    for at_ms, release in ((5000, "true"), (5400, "lost"), (5800, "wrong")):
        box.edge(START, at_ms, True, "wrong")
        box.edge(START, at_ms + 1, False)
        box.edge(START, at_ms + 2.5, True, "wrong")
        box.edge(START, at_ms + 80, False, release)
    for now_ms in range(2, 6500, 2):
        box.wait(now_ms)
        procedure.step(box.input_group.poll())
    assert procedure.prompter.listener.muted == {slap(2)}
    assert procedure.prompt.status.startswith("It bounces for 2.5 ms on closing and 0.0 ms on opening.")
