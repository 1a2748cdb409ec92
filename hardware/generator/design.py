"""The whole design, made from a pin map and the dimensions. Each part is made when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property

from manifold3d import Manifold
from msgspec.structs import replace

from hardware.generator.circuit import PI, PICO, Circuit, pico_pins, wire_up
from hardware.generator.dimensions import Dimensions
from hardware.generator.hub import Hub
from hardware.generator.pod import Pod
from hardware.generator.table_layout import Table
from hardware.generator.trial_print import trial_print
from ratscrew.devices.pin_map import PinMap, load_pin_map


@dataclass(frozen=True)
class Design:
    dimensions: Dimensions
    pins: PinMap

    @cached_property
    def pi(self) -> Circuit:
        """The circuit for wiring a Pi by hand, from the builder's pin map."""
        return wire_up(PI, self.pins, self.dimensions.circuit)

    @cached_property
    def pico(self) -> Circuit:
        return wire_up(PICO, pico_pins(), self.dimensions.circuit)

    @cached_property
    def board(self) -> Circuit:
        """The circuit of the circuit board, which always has the standard pin map and 5 V lamps."""
        return wire_up(PI, load_pin_map(), replace(self.dimensions.circuit, lamp_volts=5))

    @cached_property
    def hub(self) -> Hub:
        return Hub(self.dimensions)

    @cached_property
    def pod(self) -> Pod:
        return Pod(self.dimensions)

    @cached_property
    def printed(self) -> dict[str, Manifold]:
        """Every part to print by name, as it lies on the bed."""
        return self.hub.printed() | self.pod.printed() | trial_print(self.hub, self.pod)

    def table(self, seats: int) -> Table:
        return Table(self.dimensions, self.hub, self.pod, seats)
