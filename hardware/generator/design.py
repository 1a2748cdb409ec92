"""The whole design, made from a pin map and the dimensions, and refused unless it passes every check."""

from dataclasses import dataclass

from manifold3d import Manifold

from hardware.generator import box_checks, solids
from hardware.generator.assembly import Piece, assemble
from hardware.generator.circuit import PI, PICO, Circuit, pico_pins, wire_up
from hardware.generator.circuit_checks import circuit_faults
from hardware.generator.dimensions import Dimensions
from hardware.generator.layout import Box, boxes
from hardware.generator.panels import Panel, panels
from hardware.generator.parts import Item, parts
from ratscrew.devices.pinmap import PinMap
from ratscrew.errors import RatscrewError

FAULTS_SHOWN = 10


@dataclass(frozen=True)
class Build:
    box: Box
    panels: list[Panel]
    pieces: list[Piece]
    items: list[Item]


@dataclass(frozen=True)
class Design:
    dimensions: Dimensions
    pi: Circuit
    pico: Circuit
    builds: list[Build]
    printed: dict[str, Manifold]


def build(box: Box) -> Build:
    cut = panels(box)
    return Build(box, cut, assemble(box, cut), parts(box, cut, wire_up(PI, box.pins, box.dimensions.circuit)))


def design(dimensions: Dimensions, pins: PinMap) -> Design:
    wanted = boxes(dimensions, pins)
    _refuse([f"{box.size.seats} seats: {fault}" for box in wanted for fault in box_checks.room_inside(box)])
    pi, pico = wire_up(PI, pins, dimensions.circuit), wire_up(PICO, pico_pins(), dimensions.circuit)
    builds, printed = [build(box) for box in wanted], solids.printed(dimensions)
    faults = [f"{c.host.name} wiring: {fault}" for c in (pi, pico) for fault in circuit_faults(c, dimensions.current)]
    for made in builds:
        found = box_checks.box_faults(made.box, made.panels, made.pieces, made.items)
        faults += [f"{made.box.size.seats} seats: {fault}" for fault in found]
    for name, solid in printed.items():
        faults += box_checks.watertight(name, solids.mesh(solid))
    _refuse(faults)
    return Design(dimensions, pi, pico, builds, printed)


def _refuse(faults: list[str]) -> None:
    lines = [f"  {fault}." for fault in dict.fromkeys(faults)]
    if len(lines) > FAULTS_SHOWN:
        lines[FAULTS_SHOWN:] = [f"  And {len(lines) - FAULTS_SHOWN} more."]
    if lines:
        raise RatscrewError("\n".join(["this design cannot be built. Mend it in hardware/dimensions.toml:", *lines]))
