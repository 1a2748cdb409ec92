"""gpiozero's mock pins, driven by keys, scripts and tests with stamps of their own choosing."""

from collections.abc import Set
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from ratscrew.clock import SECOND, Clock
from ratscrew.devices.pin_map import PinMap
from ratscrew.devices.pins import Pins
from ratscrew.inputs.signals import PIN_TIMING, Button, Edge, Report, Timing


class StampedPin(MockPin):  # type: ignore[misc]
    """MockPin stamps edges with the present time. This one reports the time that it is given."""

    def drive_at(self, high: bool, at_ns: int) -> None:
        callback, self.edges = self.when_changed, "none"
        if high:
            self.drive_high()
        else:
            self.drive_low()
        self.edges = "both"
        self.clear_states()
        if callback:
            callback(at_ns / SECOND, int(high))


class MockPins(Pins):
    """An input whose edges are planned, and reach the pins when the clock passes them.

    pins = MockPins(pin_map, clock)
    pins.press(Button(Role.SLAP, 1), at_ns)
    report = pins.poll()
    """

    def __init__(self, pin_map: PinMap, clock: Clock, timing: Timing = PIN_TIMING) -> None:
        self.factory: Any = MockFactory(pin_class=StampedPin)
        super().__init__(pin_map, self.factory)
        self.timing = timing
        self._clock = clock
        self._planned: list[tuple[int, Button, bool]] = []
        self._sorted = True

    def _open(self) -> None:
        super()._open()
        self._pins = {button: self.factory.pin(gpio) for button, gpio in self.wiring.items()}
        self._lamp_pins = {seat: self.factory.pin(gpio) for seat, gpio in self.pin_map.lamps.items()}
        for gpio in self.pin_map.normally_closed:
            self.factory.pin(gpio).drive_at(False, 0)
        self.take_edges()

    def drive(self, button: Button, closed: bool, at_ns: int) -> None:
        """Plan one raw edge."""
        self._planned.append((at_ns, button, closed))
        self._sorted = False

    def press(self, button: Button, at_ns: int, hold_ns: int = SECOND // 25) -> None:
        """Plan a clean press."""
        self.drive(button, True, at_ns)
        self.drive(button, False, at_ns + hold_ns)

    @property
    def lit(self) -> frozenset[int]:
        """The lamps, read back from their pins."""
        return frozenset(seat for seat, pin in self._lamp_pins.items() if pin.state)

    def light(self, seats: Set[int]) -> None:
        super().light(seats)
        for lamp in self._lamps.values():
            lamp.pin.clear_states()  # or its history would grow all evening

    def poll(self) -> Report:
        now_ns = self._clock.now_ns()
        return Report(self.edges_before(now_ns), now_ns)

    def edges_before(self, until_ns: int) -> list[Edge]:
        planned = self._planned
        if not self._sorted:
            planned.sort(key=lambda plan: plan[0])
            self._sorted = True
        count = 0
        while count < len(planned) and planned[count][0] < until_ns:
            at_ns, button, closed = planned[count]
            self._pins[button].drive_at(closed == (self.wiring[button] in self.pin_map.normally_closed), at_ns)
            count += 1
        del planned[:count]
        return self.take_edges()
