import pytest

from ratscrew.box.app import ScreenChoice, assemble
from ratscrew.box.mode import Mode
from ratscrew.clock import VirtualClock
from ratscrew.devices.mock import MockPins
from ratscrew.devices.pin_map import load_pin_map
from ratscrew_display.scene import Notice


class WatchedPins(MockPins):
    def light(self, seats):
        super().light(seats)
        self.history = [*getattr(self, "history", []), self.lit]


@pytest.mark.parametrize("stop", [KeyboardInterrupt, SystemExit])
def test_ctrl_c_and_sigterm_leave_with_the_lamps_off(stop):
    class Lit(Mode):
        def step(self, intake):
            if intake.now_ns:
                raise stop
            return self

        def scene(self):
            return Notice("Lit", ())

        def lamps(self):
            return {2}

    clock = VirtualClock()
    pins = WatchedPins(load_pin_map(), clock)
    with pytest.raises(stop), assemble(clock, pins, ScreenChoice(unseen_ok=True), 0, record=False) as app:
        app.run(Lit(), recover=lambda error: Lit())
    assert pins.history == [{2}, set()]


def test_a_signal_while_the_pins_are_being_opened_is_not_turned_into_a_crash(monkeypatch):
    def interrupted(*args, **kwargs):
        raise SystemExit(0)

    monkeypatch.setattr("ratscrew.devices.pins.OutputDevice", interrupted)
    with pytest.raises(SystemExit):
        MockPins(load_pin_map(), VirtualClock())
