"""The standard design, and a way to plant a mistake in it."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from hardware.generator.design import build, design
from hardware.generator.dimensions import load_dimensions
from hardware.generator.layout import boxes
from ratscrew.devices.pinmap import load_pin_map

ROOT = Path(__file__).parents[2]
GENERATED = ROOT / "hardware" / "generated"


@cache
def standard():
    return design(load_dimensions(), load_pin_map())


def standard_build(seats):
    return next(made for made in standard().builds if made.box.size.seats == seats)


def changed(table, **values):
    """The standard dimensions, with other values in one table (or in every [[box]])."""
    dimensions = load_dimensions()
    if table == "box":
        return replace(dimensions, box=tuple(replace(size, **values) for size in dimensions.box))
    return replace(dimensions, **{table: replace(getattr(dimensions, table), **values)})


def built(seats, dimensions):
    return build(next(box for box in boxes(dimensions, load_pin_map()) if box.size.seats == seats))
