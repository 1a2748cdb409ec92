"""The Pi's input on mock pins and a virtual clock, with a model of the kernel and lgpio between them."""

from bisect import insort
from collections import deque

from gpiozero.pins.mock import MockFactory, MockPin

from ratscrew.clock import MS, SECOND, US, VirtualClock
from ratscrew.devices.panel import Panel
from ratscrew.devices.pi_pins import PiPins
from ratscrew.devices.pinmap import PinMap, SeatPins
from ratscrew.referee.signals import Button, Role

PIN_MAP = PinMap((SeatPins(17, 4, 12), SeatPins(27, 5, 13), SeatPins(22)), start=26, light_sensor=10, test_output=11)
START_NS = 1000 * SECOND  # times in tests are milliseconds from here


def ns(at_ms):
    return START_NS + round(at_ms * MS)


def ms(at_ns):
    return round((at_ns - START_NS) / MS, 3)


class QuietPin(MockPin):
    """Its level changes without a callback: the model makes those, later."""

    def set_level(self, closed):
        self._state = not closed


class Lgpio:
    """The kernel's buffers of 16, the thread that reads them into a pipe, and the one that runs the callbacks."""

    def __init__(self, factory):
        self.factory = factory
        self.returned_ns = 0
        self.reading = self.calling = True
        self.closed = False
        self._rounds, self._wake_ns = 0, START_NS
        self._kernel, self._held, self._pipe = {}, [], []

    def rounds(self):
        return self._rounds

    def send(self, marker_ns):
        self._write((marker_ns, None, None))

    def close(self):
        self.closed = True

    def interrupt(self, at_ns, gpio, closed):
        self._kernel.setdefault(gpio, deque(maxlen=16)).append((at_ns, gpio, closed))

    def run(self, now_ns):
        if self.reading and (self._kernel or now_ns >= self._wake_ns):
            read = sorted(edge for buffer in self._kernel.values() for edge in buffer)
            self._held += read
            self._kernel.clear()
            due_ns = (read[-1][0] if read else now_ns) - 500 * US
            for edge in self._held:
                if edge[0] <= due_ns:
                    self._write(edge)
            self._held = [edge for edge in self._held if edge[0] > due_ns]
            self._rounds, self._wake_ns = self._rounds + 1, now_ns + 550 * US
        while self.calling and self._pipe:
            at_ns, gpio, closed = self._pipe.pop(0)
            if gpio is None:
                self.returned_ns = at_ns
            else:
                self.factory.pin(gpio).when_changed(at_ns / SECOND, int(not closed))

    def _write(self, report):
        if len(self._pipe) < 4096:
            self._pipe.append(report)


class Box:
    def __init__(self, pin_map=PIN_MAP):
        self.clock = VirtualClock(START_NS)
        self.factory = MockFactory(pin_class=QuietPin)
        self.lgpio = Lgpio(self.factory)
        self.pins = PiPins(pin_map, self.factory, self.clock, lambda: self.lgpio)
        self.panel = Panel(self.clock, self.pins)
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

    def wait(self, until_ms, reading=True, calling=True):
        """Time passes with no poll. lgpio's threads run, unless told not to."""
        self.lgpio.reading, self.lgpio.calling = reading, calling
        while (now_ns := self.clock.now_ns()) < ns(until_ms):
            self.clock.sleep(min(50 * US if reading else SECOND, ns(until_ms) - now_ns))
            while self._planned and self._planned[0][0] <= self.clock.now_ns():
                at_ns, gpio, closed, label = self._planned.pop(0)
                self.factory.pin(gpio).set_level(closed)
                if label != "lost":
                    self.lgpio.interrupt(at_ns, gpio, closed != (label == "wrong"))
            self.lgpio.run(self.clock.now_ns())

    def freeze(self, until_ms):
        """After it, the loop is the first to wake."""
        self.wait(until_ms, reading=False, calling=False)
        self.poll()

    def run(self, until_ms, every_ms=1, **threads):
        while (now_ms := ms(self.clock.now_ns())) < until_ms:
            self.wait(min(until_ms, now_ms + every_ms), **threads)
            self.poll()

    def poll(self):
        """Every poll of every test is held to the watermark's promise."""
        intake = self.panel.poll()
        watermark_ns = self.panel.readers[0].watermark_ns
        assert self.panel.stragglers == 0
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
