"""dimensions.toml, read and checked for sense. The file itself says what each figure means."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from ratscrew.errors import RatscrewError, quoted
from ratscrew.formats.text import parse_toml, read_text

FORMAT = 3
STANDARD = Path(__file__).parents[1] / "dimensions.toml"

Length = Annotated[float, msgspec.Meta(ge=0.5, le=1000)]
Side = Annotated[float, msgspec.Meta(ge=40, le=400)]
Part = Annotated[float, msgspec.Meta(ge=2, le=100)]
SpeakerSide = Annotated[float, msgspec.Meta(ge=15, le=100)]
Thickness = Annotated[float, msgspec.Meta(ge=6.5, le=30)]  # any less, and a screw would come through the hub's top
Gap = Annotated[float, msgspec.Meta(ge=0, le=1000)]
Offset = Annotated[float, msgspec.Meta(ge=-100, le=100)]
Rating = Annotated[float, msgspec.Meta(gt=0, le=1e6)]


class _Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Printing(_Section, frozen=True):
    bed_mm: Length
    wall_mm: Annotated[float, msgspec.Meta(ge=1.6, le=4)]


class HubSizes(_Section, frozen=True):
    cooler_mm: Part
    board_gap_mm: Annotated[float, msgspec.Meta(ge=11, le=30)]  # any less, and the seats' sockets meet the floor
    board_parts_mm: Part


class Plugs(_Section, frozen=True):
    screen_hdmi_mm: tuple[Part, Part, Part]
    screen_usb_mm: tuple[Part, Part, Part]
    pi_mm: Part
    bend_mm: Part


class SpeakerSizes(_Section, frozen=True):
    size_mm: tuple[Side, SpeakerSide, SpeakerSide]


class PodSizes(_Section, frozen=True):
    width_mm: Annotated[float, msgspec.Meta(ge=80, le=300)]
    nose_mm: Annotated[float, msgspec.Meta(ge=25, le=150)]
    plate_mm: Part
    jack_hole_mm: tuple[Part, Part]


class TableSizes(_Section, frozen=True):
    slap_from_centre_mm: Length
    child_slap_from_centre_mm: Length
    lead_mm: Rating


class Eyes(_Section, frozen=True):
    leaning_adult_mm: tuple[Length, Length]
    upright_adult_mm: tuple[Length, Length]
    child_mm: tuple[Length, Length]


class HandSizes(_Section, frozen=True):
    width_mm: Length
    thickness_mm: Length
    hover_mm: Gap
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
    size_mm: tuple[Side, Side]
    picture_mm: tuple[Side, Side]
    picture_offset_mm: tuple[Offset, Offset]
    holes_mm: tuple[Side, Side]
    thickness_mm: tuple[Thickness, Thickness]
    back_mm: Part
    hdmi_at_mm: Offset
    usb_at_mm: Offset


class Lamp(_Section, frozen=True):
    rated_volts: Annotated[float, msgspec.Meta(ge=4.5, le=24)]
    led_volts: Annotated[float, msgspec.Meta(ge=1, le=4)]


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
    plugs: Plugs
    speaker: SpeakerSizes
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
    lamp: Lamp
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
