import tomllib
from itertools import product
from types import SimpleNamespace

import pytest

from ratscrew.calibration.result import LONGEST, SHORTEST, ButtonBounce, Calibration, Delays, SeatDelay, named_wiring
from ratscrew.clock import MS
from ratscrew.devices.pin_map import load_pin_map
from ratscrew.errors import RatscrewError
from ratscrew.inputs.debounce import Debouncer
from ratscrew.inputs.signals import PIN_TIMING, SENSOR, Edge, Role
from ratscrew.storage.calibration import LoadedCalibration, find, load_tuning, reset, save
from tests.calibration.support import slap

WIRING = load_pin_map().wiring


def source(name="pins", wiring=WIRING):
    return SimpleNamespace(timing=PIN_TIMING._replace(name=name), wiring=wiring)


def calibration(late_ms=1.5, name="pins", wiring=WIRING, debounce_ms=(12, 30)):
    seats = (SeatDelay(1, 0, -0.1, 0.1, 0), SeatDelay(2, late_ms, late_ms - 0.1, late_ms + 0.1, late_ms))
    buttons = (ButtonBounce(Role.SLAP, 1, 1, 2, *debounce_ms),)
    return Calibration(
        input=name, wiring=named_wiring(wiring), buttons=buttons, delays=Delays(seats, 2, 0.3, 0.2, 32, 1)
    )


def test_nothing_saved_corrects_nothing_and_writes_nothing(home):
    assert load_tuning(source()) == LoadedCalibration()
    assert not home.exists()


def test_each_input_keeps_its_own():
    save(calibration(1.5))
    save(calibration(4, "board"))
    assert load_tuning(source()).tuning.delay_ns == {slap(2): 1_500_000}
    assert load_tuning(source("board")).tuning.delay_ns == {slap(2): 4 * MS}
    assert [find(name).state for name in ("board", "pins")] == ["good", "good"]


def test_other_wiring_is_not_used_and_not_lost(home):
    save(calibration())
    moved = {**WIRING, slap(2): 18}
    loaded = load_tuning(source(wiring=moved))
    assert (loaded.tuning.delay_ns, "other wiring" in loaded.notice) == ({}, True)
    save(calibration(3, wiring=moved))
    assert len(list(home.glob("calibration-pins.toml.other-wiring-*"))) == 1


def test_removing_the_light_sensor_changes_nothing():
    save(calibration())
    assert load_tuning(source(wiring={b: gpio for b, gpio in WIRING.items() if b != SENSOR})).tuning.delay_ns


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: "",
        lambda text: text[: len(text) // 2 + 3] + "[",
        lambda text: "\0" * 100,
        lambda text: text + "#" * 300_000,
        lambda text: text.replace("correction_ms = 1.5", "correction_ms = nan"),
        lambda text: text.replace("correction_ms = 1.5", "correction_ms = 900.0"),
        lambda text: text.replace("correction_ms = 1.5", "correction_ms = -1"),
        lambda text: text.replace("format = 2", 'format = "one"'),
    ],
)
def test_a_damaged_file_is_set_aside_by_play_but_not_by_looking(home, spoil):
    path = save(calibration())
    path.write_text(spoiled := spoil(path.read_text()))
    assert (find("pins").state, path.exists()) == ("damaged", True)
    loaded = load_tuning(source())
    assert (loaded.tuning.delay_ns, "damaged" in loaded.notice) == ({}, True)
    assert [aside.read_text() for aside in home.iterdir() if aside != path] == [spoiled]


def test_a_file_saved_again_by_notepad_is_read():
    path = save(calibration())
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-16"))
    assert load_tuning(source()).tuning.delay_ns


def test_a_newer_file_is_left_alone():
    path = save(calibration())
    path.write_text("format = 3\n")
    assert "newer" in load_tuning(source()).notice
    for change in (lambda: save(calibration()), lambda: reset(find("pins"))):
        with pytest.raises(RatscrewError, match="newer"):
            change()
    assert path.read_text() == "format = 3\n"


def test_a_failed_write_leaves_the_old_file(monkeypatch):
    path = save(calibration(1.5))

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(RatscrewError, match="No space left"):
        save(calibration(4))
    assert tomllib.loads(path.read_text())["delays"]["seats"][1]["correction_ms"] == 1.5


@pytest.mark.parametrize(("written", "used"), [((1, 2), SHORTEST), ((500, 500), LONGEST)])
def test_debounce_times_edited_by_hand_stay_safe(written, used):
    save(calibration(debounce_ms=written))
    assert load_tuning(source()).tuning.bounce[slap(1)] == used


def pressed_ms(bounce, edges_ms):
    line = Debouncer(bounce)
    for count, at_ms in enumerate(edges_ms):
        line.feed(Edge(slap(1), count % 2 == 0, round(at_ms * MS)))
    line.advance(2000 * MS)
    return [press.at_ns / MS for press in line.presses]


def test_even_the_longest_debounce_takes_taps_drops_spikes_and_counts_ten_slaps_a_second():
    closings = [(0,), (0, 0.1, 0.6), (0, 2, 12), (0, 11, 12)]
    openings = [(0,), (0, 2, 3), (0, 9, 10, 19, 20, 29, 30), (0, 14, 15), (0, 29, 30)]
    for closing, hold_ms, opening in product(closings, range(30, 51, 2), openings):
        one = [*closing, *(hold_ms + at_ms for at_ms in opening)]
        ten = [100 * count + at_ms for count in range(10) for at_ms in one]
        assert pressed_ms(LONGEST, ten) == list(range(0, 1000, 100)), (closing, hold_ms, opening)
    assert pressed_ms(LONGEST, [0, 3, 100, 103]) == [0, 100]
    assert pressed_ms(LONGEST, [0, 0.2]) == []
