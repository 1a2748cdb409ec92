"""A builder's own pin map or dimensions with a mistake in them: one message, with the mend, and nothing written."""

import pytest

from hardware.__main__ import main
from hardware.generator import dimensions
from ratscrew.devices.pin_map import STANDARD
from ratscrew.errors import RatscrewError


@pytest.mark.parametrize(
    ("line", "mistake", "cause", "mend"),
    [
        ("slap = 27", "slap = 17", "GPIO 17 is used for both seat 1 slap and seat 2 slap", "Free pins: 2, 18, 27."),
        ("lamp = 12", "lamp = 26", "GPIO 26 is used for both start and seat 1 lamp", "Free pins: 2, 12, 18."),
        ("flip = 4", "flip = 14", "reserved for the serial console", "Move it. Free pins: 2, 4, 18."),
        ("start = 26", "start = 0", "reserved for the ID EEPROM", "Move it. Free pins: 2, 18, 26."),
        ("slap = 25", "slap = 37", "seat 6 slap is 37", "Use BCM numbers, not header positions"),
        ("slap = 25", 'slap = "left"', "which is no pin", "Write its BCM number"),
        ("lamp = 21", "lamb = 21", "key 'lamb' is unknown", "Did you mean 'lamp'?"),
    ],
)
def test_a_bad_pin_map_is_refused(tmp_path, capsys, line, mistake, cause, mend):
    own = tmp_path / "mine.toml"
    own.write_text(STANDARD.read_text().replace(line, mistake))
    assert main(["--pins", str(own), "--out", str(tmp_path / "out")]) == 2
    said = capsys.readouterr().err
    assert said.count("\n") == 1
    assert str(own) in said and cause in said and mend in said
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("line", "mistake", "named"),
    [
        ("wall_mm = 1.8", "wall_mm = -6", "printing.wall_mm"),
        ("wall_mm = 1.8", "wall_mm = nan", "printing.wall_mm"),
        ("wall_mm = 1.8", 'wall_mm = "6 mm"', "printing.wall_mm"),
        ("wall_mm = 1.8", "wal_mm = 6", "wal_mm"),
        ("lamp_volts = 5", "lamp_volts = 24", "circuit.lamp_volts"),
        ("format = 3", "format = 2", "Put your figures into"),
    ],
)
def test_bad_dimensions_are_refused_by_name(tmp_path, line, mistake, named):
    own = tmp_path / "dimensions.toml"
    own.write_text(dimensions.STANDARD.read_text().replace(line, mistake))
    with pytest.raises(RatscrewError) as refusal:
        dimensions.load_dimensions(own)
    assert named in str(refusal.value)
