"""The standard design, and a way to plant a mistake in it."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from hardware.generator.design import Design
from hardware.generator.dimensions import load_dimensions
from ratscrew.devices.pin_map import load_pin_map

ROOT = Path(__file__).parents[2]
GENERATED = ROOT / "hardware" / "generated"


@cache
def standard():
    return Design(load_dimensions(), load_pin_map())


def changed(**tables):
    """The standard dimensions, with other values in some tables."""
    dimensions = load_dimensions()
    return replace(
        dimensions, **{name: replace(getattr(dimensions, name), **values) for name, values in tables.items()}
    )
