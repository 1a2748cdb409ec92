"""The whole design, made from a pin map and the dimensions, and refused unless it passes every check."""

from dataclasses import dataclass

from manifold3d import Manifold
from msgspec.structs import replace

from hardware.generator import fit_checks
from hardware.generator.circuit import PI, PICO, Circuit, pico_pins, wire_up
from hardware.generator.circuit_checks import circuit_faults
from hardware.generator.dimensions import Dimensions
from hardware.generator.hub import Hub
from hardware.generator.pod import Pod
from hardware.generator.table_layout import SEATS_DEG, Table
from ratscrew.devices.pin_map import PinMap, load_pin_map
from ratscrew.errors import RatscrewError

FAULTS_SHOWN = 10


@dataclass(frozen=True)
class Design:
    dimensions: Dimensions
    pi: Circuit  # for wiring by hand, from the builder's pin map
    pico: Circuit
    board: Circuit  # always the standard pin map, with 5 V lamps
    hub: Hub
    pod: Pod
    printed: dict[str, Manifold]

    def table(self, seats: int) -> Table:
        return Table(self.dimensions, self.hub, self.pod, seats)


def design(d: Dimensions, pins: PinMap) -> Design:
    """Makes it, and checks nothing."""
    hub, pod = Hub(d), Pod(d)
    board = wire_up(PI, load_pin_map(), replace(d.circuit, lamp_volts=5))
    by_hand = wire_up(PI, pins, d.circuit), wire_up(PICO, pico_pins(), d.circuit)
    return Design(d, *by_hand, board, hub, pod, hub.printed() | pod.printed())


def check_design(made: Design) -> None:
    d = made.dimensions
    circuits = made.pi, made.pico, made.board
    faults = [f"{c.host.name} wiring: {fault}" for c in circuits for fault in circuit_faults(c, d.current)]
    faults += [*fit_checks.hub_faults(made.hub), *fit_checks.pod_faults(made.pod), *fit_checks.batten_faults(made.pod)]
    for name, solid in made.printed.items():
        faults += fit_checks.printable(name, solid, d.printing.bed_mm)
    for seats in SEATS_DEG:
        faults += fit_checks.table_faults(made.table(seats))
    lines = [f"  {fault}." for fault in dict.fromkeys(faults)]
    if len(lines) > FAULTS_SHOWN:
        lines[FAULTS_SHOWN:] = [f"  And {len(lines) - FAULTS_SHOWN} more."]
    if lines:
        raise RatscrewError("this design cannot be built", "\n".join(["Mend it in hardware/dimensions.toml:", *lines]))
