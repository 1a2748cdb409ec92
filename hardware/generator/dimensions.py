"""dimensions.toml, read and checked for sense. The file itself says what each figure means."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from ratscrew.errors import RatscrewError, quoted
from ratscrew.formats.text import parse_toml, read_text

FORMAT = 2
STANDARD = Path(__file__).parents[1] / "dimensions.toml"

Length = Annotated[float, msgspec.Meta(ge=0.5, le=1000)]
Side = Annotated[float, msgspec.Meta(ge=40, le=400)]
Gap = Annotated[float, msgspec.Meta(ge=0, le=1000)]
Offset = Annotated[float, msgspec.Meta(ge=-1000, le=1000)]
Rating = Annotated[float, msgspec.Meta(gt=0, le=1e6)]


class _Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Printing(_Section, frozen=True):
    bed_mm: Length
    wall_mm: Length
    thinnest_web_mm: Length


class HubSizes(_Section, frozen=True):
    top_mm: Length
    cable_port_mm: tuple[Length, Length]
    vent_mm: Length
    least_vent_mm2: Rating
    cooler_mm: Length
    plugs_mm: Length
    board_gap_mm: Length
    board_parts_mm: Length


class PodSizes(_Section, frozen=True):
    width_mm: Annotated[float, msgspec.Meta(ge=80, le=1000)]
    deck_mm: Length
    rib_gap_mm: Length
    jack_hole_mm: tuple[Length, Length]


class TableSizes(_Section, frozen=True):
    slap_from_centre_mm: Length
    lead_mm: Rating


class Eyes(_Section, frozen=True):
    leaning_adult_mm: tuple[Length, Length]
    upright_adult_mm: tuple[Length, Length]
    child_mm: tuple[Length, Length]


class HandSizes(_Section, frozen=True):
    width_mm: Length
    thickness_mm: Length
    fingertips_mm: Length
    gap_mm: Gap
    slant_deg: Annotated[float, msgspec.Meta(ge=0, le=80)]
    grip: Rating


class BattenSizes(_Section, frozen=True):
    length_mm: Length
    section_mm: Length
    clearance_mm: Gap


class ButtonSizes(_Section, frozen=True):
    hole_mm: Length
    bezel_mm: Length
    bezel_height_mm: Length
    height_mm: Length
    body_mm: Length
    depth_mm: Length


class SlapButton(ButtonSizes, frozen=True):
    travel_mm: Length
    peg_hole_mm: Length
    peg_spacing_mm: Length


class ScreenSizes(_Section, frozen=True):
    size_mm: tuple[Side, Side, Length]
    picture_mm: tuple[Side, Side]
    picture_offset_mm: tuple[Offset, Offset]
    holes_mm: tuple[Length, Length]
    back_mm: Length
    plugs_mm: Length
    window_margin_mm: Gap


class Values(_Section, frozen=True):
    pull_up_ohms: Rating
    series_ohms: Rating
    filter_nf: Rating
    sensor_pull_up_ohms: Rating
    test_ohms: Rating
    fuse_ma: Rating
    lamp_volts: Literal[5, 12]


class Current(_Section, frozen=True):
    lamp_ma: Rating
    pi_ma: Rating
    screen_ma: Rating
    speaker_ma: Rating
    pico_ma: Rating
    supply_ma: Rating
    usb_ma: Rating


class Dimensions(_Section, frozen=True):
    printing: Printing
    screen: ScreenSizes
    hub: HubSizes
    pod: PodSizes
    slap: SlapButton
    flip: ButtonSizes
    hub_button: ButtonSizes
    table: TableSizes
    eyes: Eyes
    hand: HandSizes
    batten: BattenSizes
    circuit: Values
    current: Current


def load_dimensions(path: Path = STANDARD) -> Dimensions:
    table = parse_toml(read_text(path, 64 * 1024), str(path))
    if (version := table.pop("format", FORMAT)) != FORMAT:
        raise RatscrewError(
            f"{path}: it is in format {quoted(version)}, and this one reads {FORMAT}",
            "Put your figures into the dimensions.toml that came with this Ratscrew.",
        )
    try:
        return msgspec.convert(table, Dimensions)
    except msgspec.ValidationError as error:
        problem = str(error).replace("$.", "").replace("Object ", "The file ").replace("`float`", "a number")
        raise RatscrewError(f"{path}: {problem}", "Correct that line; sizes are plain numbers, in mm.") from None
