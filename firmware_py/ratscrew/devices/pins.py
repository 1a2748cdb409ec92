"""Buttons and lamps on gpiozero pins, real or mock."""

from collections import deque
from collections.abc import Set
from contextlib import suppress
from typing import Any

from gpiozero import InputDevice, OutputDevice

from ratscrew.clock import SECOND
from ratscrew.devices.pin_map import GPIOS, RESERVED, PinMap
from ratscrew.inputs.signals import Button, Edge


class _Line:
    """One button. gpiozero holds callbacks weakly, so each needs an object that stays alive."""

    def __init__(self, button: Button, gpio: int, factory: Any, queue: deque[Edge], normally_closed: bool) -> None:
        self._button, self._queue, self.pressed_level = button, queue, normally_closed
        self.device = InputDevice(gpio, pull_up=True, pin_factory=factory)
        self.device.pin.edges = "both"
        self.device.pin.when_changed = self._changed

    def _changed(self, ticks: float, state: int) -> None:
        self._queue.append(Edge(self._button, bool(state) == self.pressed_level, round(ticks * SECOND)))


class Pins:
    """Wire each button between its pin and ground, and each lamp through a driver that is lit by a high pin.

    Edges keep the stamps that the pin factory gave them. `bounce_time` is never set: it would move them.
    """

    def __init__(self, pin_map: PinMap, factory: Any) -> None:
        self.pin_map, self.wiring = pin_map, pin_map.wiring
        self._factory = factory
        self._queue: deque[Edge] = deque()
        self._lines: dict[Button, _Line] = {}
        self._lamps: dict[int, Any] = {}
        self._listening: dict[int, Any] = {}
        try:
            self._open()
        except BaseException:
            self._let_go()
            self._factory.close()
            raise

    def _open(self) -> None:
        for button, gpio in self.wiring.items():
            self._lines[button] = _Line(button, gpio, self._factory, self._queue, gpio in self.pin_map.normally_closed)
        for seat, gpio in self.pin_map.lamps.items():
            self._lamps[seat] = OutputDevice(gpio, pin_factory=self._factory)

    def rewire(self, pin_map: PinMap) -> None:
        self._let_go()
        self.pin_map, self.wiring = pin_map, pin_map.wiring
        self._open()

    def listen(self) -> None:
        """Until `rewire`, report nothing and drive nothing: every free pin is an input with a pull-up."""
        self._let_go()
        for gpio in GPIOS:
            if gpio not in RESERVED and self._is_free(gpio):
                with suppress(OSError):  # another program has just taken it
                    self._listening[gpio] = InputDevice(gpio, pull_up=True, pin_factory=self._factory)

    def low_pins(self) -> frozenset[int]:
        return frozenset(gpio for gpio, device in self._listening.items() if not device.pin.state)

    def _is_free(self, gpio: int) -> bool:
        return True

    def take_edges(self) -> list[Edge]:
        return [self._queue.popleft() for _ in range(len(self._queue))]

    def is_closed(self, button: Button) -> bool:
        line = self._lines[button]
        return bool(line.device.pin.state) == line.pressed_level

    def light(self, seats: Set[int]) -> None:
        for seat, lamp in self._lamps.items():
            lamp.value = seat in seats

    def close(self) -> None:
        self._let_go()
        self._factory.close()

    def _let_go(self) -> None:
        """Safe to repeat, and when a signal or a busy pin has cut the opening short."""
        self.light(frozenset())
        lines = [line.device for line in self._lines.values()]
        for device in [*self._lamps.values(), *lines, *self._listening.values()]:
            device.close()
        self._lamps, self._lines, self._listening = {}, {}, {}
        self._queue.clear()
