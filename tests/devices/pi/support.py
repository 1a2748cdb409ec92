"""The Pi's input on a model of the kernel and a virtual clock."""

from bisect import insort

from ratscrew.clock import MS, SECOND, VirtualClock
from ratscrew.devices.pi.pins import PiPins
from ratscrew.devices.pin_map import PinMap, SeatPins
from ratscrew.inputs.input_group import InputGroup
from ratscrew.inputs.signals import Button, Role
from tests.devices.pi.kernel_model import Chip

PIN_MAP = PinMap((SeatPins(17, 4, 12), SeatPins(27, 5, 13), SeatPins(22)), start=26, light_sensor=10, test_output=11)
START_NS = 1000 * SECOND  # times in tests are milliseconds from here


def ns(at_ms):
    return START_NS + round(at_ms * MS)


def ms(at_ns):
    return round((at_ns - START_NS) / MS, 3)


def open_factory(chip):
    from ratscrew.devices.pi.pin_factory import GpiodFactory  # only on Linux

    return GpiodFactory(chip)


class Box:
    def __init__(self, pin_map=PIN_MAP):
        self.clock = VirtualClock(START_NS)
        self.chip = Chip()
        self.pins = PiPins(pin_map, open_factory(self.chip), self.clock)
        self.input_group = InputGroup(self.clock, self.pins)
        self.horizon_ns = 0
        self.edges, self.gaps, self.presses, self.lags_ms = [], [], [], []
        self._planned = []

    def edge(self, seat, at_ms, closed, label="true"):
        """One change of a slap button, or of any Button. The kernel's label may be "wrong", or the edge "lost"."""
        gpio = self.pins.wiring[seat if isinstance(seat, Button) else Button(Role.SLAP, seat)]
        insort(self._planned, (ns(at_ms), gpio, closed, label))

    def bounce(self, seat, at_ms, closed, edges=1, step_ms=0.2):
        for n in range(edges):
            self.edge(seat, at_ms + n * step_ms, closed != bool(n % 2))

    def press(self, seat, at_ms, edges=1, hold_ms=40):
        self.bounce(seat, at_ms, True, edges)
        self.bounce(seat, at_ms + hold_ms, False)

    def wait(self, until_ms):
        """Time passes with no poll."""
        self.clock.sleep(ns(until_ms) - self.clock.now_ns())
        while self._planned and self._planned[0][0] <= self.clock.now_ns():
            at_ns, gpio, closed, label = self._planned.pop(0)
            self.chip.lines[gpio].high = not closed
            if label != "lost":
                self.chip.lines[gpio].interrupt(at_ns, closed == (label == "wrong"))

    def freeze(self, until_ms):
        self.wait(until_ms)
        self.poll()

    def run(self, until_ms, every_ms=1):
        while (now_ms := ms(self.clock.now_ns())) < until_ms:
            self.freeze(min(until_ms, now_ms + every_ms))

    def poll(self):
        """Every poll of every test is held to the watermark's promise."""
        intake = self.input_group.poll()
        watermark_ns = self.input_group.main.reader.watermark_ns
        assert self.input_group.stragglers == 0
        assert all(press.at_ns >= self.horizon_ns for press in intake.presses)
        assert all(gap.start_ns >= self.horizon_ns for gap in intake.gaps)
        self.horizon_ns = intake.horizon_ns
        self.edges += intake.edges
        self.presses += [(press.button.seat, ms(press.at_ns)) for press in intake.presses]
        self.gaps += [(ms(gap.start_ns), ms(gap.end_ns)) for gap in intake.gaps]
        self.lags_ms.append((intake.now_ns - watermark_ns) / MS)
        return intake

    @property
    def rereads(self):
        return [(edge.closed, ms(edge.at_ns)) for edge in self.edges if edge.reread]
