"""Every edge and press as it comes, for checking the wiring."""

from collections import deque
from collections.abc import Callable, Mapping, Set
from typing import NamedTuple

from ratscrew.box.mode import Mode
from ratscrew.clock import MS
from ratscrew.devices.pin_map import header_pin
from ratscrew.inputs.input_group import InputGroup
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import Button, Edge, Press
from ratscrew_display.scene import Sheet

TOGETHER_NS = 100 * MS


class ButtonLogEntry(NamedTuple):
    at_ms: float  # since the log began; a press's is after calibration, an edge's is raw
    button: Button
    gpio: int
    header_pin: int
    what: str
    usb: str = ""  # its key or pad button, if the owner has set one up
    pressed: bool = False

    @property
    def where(self) -> tuple[str, ...]:
        return (self.usb,) if self.usb else (str(self.gpio), str(self.header_pin))


class ButtonLog(Mode):
    """A seat's lamp is lit while one of its buttons is down, which checks the lamps too.

    `usb` names the keys and pad buttons of an owner who has set some up. They are shown in place of the mock pins.
    """

    def __init__(
        self,
        input_group: InputGroup,
        write: Callable[[ButtonLogEntry], None],
        warn: Callable[[str], None],
        usb: Mapping[Button, str],
    ) -> None:
        super().__init__()
        self._usb = usb
        self.hurried = True
        self._input_group, self._write, self._warn = input_group, write, warn
        self._began_ns = input_group.clock.now_ns()
        self._closed: set[Button] = set()
        self._last: Press | None = None
        self._presses: deque[ButtonLogEntry] = deque(maxlen=8)
        self._trouble = ""
        self._stragglers = 0

    def step(self, intake: Intake) -> Mode:
        for edge in intake.edges:
            self._edge(edge)
        for press in intake.presses:
            self._press(press)
        for gap in intake.gaps:
            self._warn(f"Edges may have been lost from {self._ms(gap.start_ns):.0f} to {self._ms(gap.end_ns):.0f} ms.")
        if intake.trouble != self._trouble:
            self._trouble = intake.trouble
            self._warn(intake.trouble or "The buttons are reporting again.")
        if self._input_group.stragglers > self._stragglers:
            self._stragglers = self._input_group.stragglers
            self._warn(f"Edges that came too late for the referee: {self._stragglers}.")
        return self

    def _edge(self, edge: Edge) -> None:
        news = edge.closed != (edge.button in self._closed)
        (self._closed.add if edge.closed else self._closed.discard)(edge.button)
        if news or not edge.reread:
            what = "closed" if edge.closed else "open"
            self._write(self._entry(edge.button, edge.at_ns, f"found {what}" if edge.reread else what))

    def _press(self, press: Press) -> None:
        what, last = "PRESS", self._last
        if last and last.button != press.button and abs(lead_ns := press.at_ns - last.at_ns) < TOGETHER_NS:
            digits = 0 if press.blur_ns else 2
            what += f", {abs(lead_ns) / MS:.{digits}f} ms {'before' if lead_ns < 0 else 'after'} {last.button}"
        self._last, self.changed = press, True
        self._presses.appendleft(self._entry(press.button, press.at_ns, what)._replace(pressed=True))
        self._write(self._presses[0])

    def _entry(self, button: Button, at_ns: int, what: str) -> ButtonLogEntry:
        source = self._input_group.main.source
        gpio = source.wiring[button]
        pin = header_pin(gpio, source.timing.name == "board")
        return ButtonLogEntry(self._ms(at_ns), button, gpio, pin, what, self._usb.get(button, ""))

    def _ms(self, at_ns: int) -> float:
        return round((at_ns - self._began_ns) / MS, 3)

    def scene(self) -> Sheet:
        heads = ("Input",) if self._usb else ("BCM", "Header pin")
        rows = [(str(e.button).capitalize(), *e.where, f"{e.at_ms:.0f} ms") for e in self._presses]
        note = "Press any button, with this window in front. The terminal lists every edge. Close the window to leave."
        return Sheet("Buttons", ("Button", *heads, "Time"), tuple(rows), note, (0,) if rows else ())

    def lamps(self) -> Set[int]:
        return {button.seat for button in self._closed} - {0}
