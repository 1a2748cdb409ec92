"""The Pi's buttons and lamps as an input: edges with the kernel's stamps, and a watermark behind them."""

from typing import Any

from gpiozero import InputDevice

from ratscrew.clock import MS, Clock
from ratscrew.devices.pi.line_watch import LineWatch
from ratscrew.devices.pin_map import PinMap
from ratscrew.devices.pins import Pins
from ratscrew.errors import RatscrewError
from ratscrew.inputs.signals import PIN_TIMING, Button, Edge, Gap, Report, Role
from ratscrew.language import exact_or_plain, tr
from ratscrew.systemd import raise_interrupt_priority

# An interrupt stamps an edge, and a kernel thread then queues it. This is the time allowed for that thread, which runs
# ahead of every ordinary process. It is no guarantee: an edge that takes longer is counted as a straggler.
QUEUE_NS = 1 * MS


class PiPins(Pins):
    """Made by `ratscrew.devices.pi.open_pi`. The factory's `drain` delivers the edges, from within `poll`."""

    timing = PIN_TIMING

    def __init__(self, pin_map: PinMap, factory: Any, clock: Clock) -> None:
        self._clock = clock
        self._test_output: Any = None
        self._reported_ns = clock.now_ns() - QUEUE_NS
        self._overflows: list[Gap] = []
        super().__init__(pin_map, factory)

    def _open(self) -> None:
        self._buttons = {gpio: button for button, gpio in self.wiring.items()}
        self._watches = {button: LineWatch(button, self._reported_ns) for button in self.wiring}
        self._active: dict[Button, LineWatch] = dict(self._watches)  # a line at rest costs a poll nothing
        super()._open()
        if (output := self.pin_map.test_output) is not None:
            self._test_output = InputDevice(output, pull_up=None, active_state=True, pin_factory=self._factory)

    def rewire(self, pin_map: PinMap) -> None:
        super().rewire(pin_map)
        raise_interrupt_priority()  # the kernel has made a new thread for each line

    def _is_free(self, gpio: int) -> bool:
        return gpio in self.wiring.values() or not self._factory.in_use(gpio)

    def poll(self) -> Report:
        until_ns = self._clock.now_ns() - QUEUE_NS  # before the drain, since a freeze may fall between any two lines
        try:
            self._collect()
        except OSError as error:
            plain = tr("The pins cannot be read. Restart the box.")
            trouble = exact_or_plain(f"The pins cannot be read ({error}). Restart the box.", plain)
            return Report((), self._reported_ns, trouble=trouble)
        edges: list[Edge] = []
        gaps, self._overflows = self._overflows, []
        watermark_ns = until_ns
        for button, watch in list(self._active.items()):
            doubts: list[Gap] = []
            watch.pass_on(until_ns, self._reported_ns, edges, doubts)
            if button.role is not Role.SENSOR:  # light decides no race
                gaps += doubts
            if watch.doubted_ns is not None:
                watermark_ns = min(watermark_ns, watch.doubted_ns)
            if watch.resting:
                del self._active[button]
        self._reported_ns = max(self._reported_ns, watermark_ns)
        return Report(edges, self._reported_ns, gaps)

    def _collect(self) -> None:
        for gpio, resumed_ns in self._factory.drain():
            self._hand_out_edges()
            button = self._buttons[gpio]
            gap = self._watches[button].overflow(resumed_ns, self._reported_ns)
            if gap and button.role is not Role.SENSOR:
                self._overflows.append(gap)
        self._hand_out_edges()
        for button, watch in self._active.items():
            if watch.wants_look(now_ns := self._clock.now_ns()):
                watch.look(self.is_closed(button), now_ns, self._clock.now_ns())

    def _hand_out_edges(self) -> None:
        for edge in self.take_edges():
            watch = self._active[edge.button] = self._watches[edge.button]
            watch.arrive(edge)

    def set_test_output(self, closed: bool) -> None:
        """Pull the self-test's output low, or let it float. It is never driven high, where a button would short it."""
        if self._test_output is None:
            raise RatscrewError(
                "the pin map has no test output", "Add a line such as test_output = 11 above the seats."
            )
        if closed:
            self._test_output.pin.output_with_state(False)
        else:
            self._test_output.pin.input_with_pull("floating")

    def _let_go(self) -> None:
        if self._test_output is not None:
            self._test_output.close()
        self._test_output, self._active = None, {}
        super()._let_go()
