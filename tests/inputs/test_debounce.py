from random import Random

import pytest

from ratscrew.clock import MS, ms_to_ns
from ratscrew.devices.bounce_model import closing_edges, scattered_edges
from ratscrew.inputs.reader import Intake, Reader, Tuning
from ratscrew.inputs.signals import PIN_TIMING, Button, Edge, Gap, Report, Role

ONE, TWO = Button(Role.SLAP, 1), Button(Role.SLAP, 2)


def edges(text, button=ONE):
    """ "v0 ^3" closes at 0 ms and opens at 3; "=5" reads the line as closed, and "_5" as open."""
    return [Edge(button, word[0] in "v=", ms_to_ns(float(word[1:])), word[0] in "=_") for word in text.split()]


def read(reader, new_edges, until_ms):
    intake = Intake(ms_to_ns(until_ms), ms_to_ns(until_ms))
    reader.read(Report(new_edges, ms_to_ns(until_ms)), PIN_TIMING, intake)
    return intake


def presses_ms(text):
    return [press.at_ns / MS for press in read(Reader(), edges(text), 99_000).presses]


def written(at_ns, offsets_ns, closing):
    return [f"{'v^'[(i + (not closing)) % 2]}{(at_ns + ns) / MS:.6f}" for i, ns in enumerate(offsets_ns)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        pytest.param("v0 ^3", [0], id="a 3 ms tap"),
        pytest.param("v0 ^0.2", [], id="a spike"),
        pytest.param("v0 ^0.05 v13 ^60", [13], id="a spike, then a press"),
        pytest.param("v0 ^0.1 v7 ^60", [7], id="a spike just before a press"),
        pytest.param("v0 ^0.05 v1.1 ^60", [1.1], id="the nearest spike that is told from bounce"),
        pytest.param("^0 v4 ^60", [4], id="a spike whose edges merged, then a press"),
        pytest.param("v0 ^0.05 v0.59 ^60", [0], id="a first touch of 50 us, and the longest captured silence"),
        pytest.param("v0 ^0.05 v0.55 ^0.7 v1.2 ^3", [0], id="a 3 ms tap that bounces"),
        pytest.param("v0 ^0.3", [], id="a jolt"),
        pytest.param("v0 ^1.5", [], id="the longest jolt"),
        pytest.param("v0 ^0.5 v1.5 ^1.9 v3 ^3.2", [], id="a jolt that rings"),
        pytest.param("v0 ^0.3 v7 ^60", [7], id="a jolt, then a press"),
        pytest.param("v0 ^0.3 v6.5 ^60", [0], id="a jolt too near to be told from bounce"),
        pytest.param("v0 ^60 v80 ^80.3 v87 ^130", [0, 87], id="a jolt, then a quick second press"),
        pytest.param("v0 ^2 v12 ^60", [0], id="the longest closing bounce"),
        pytest.param("v0 ^.1 v1 ^1.1 v3 ^3.1 v6 ^6.1 v9 ^9.1 v12 ^60", [0], id="the same, mostly open"),
        pytest.param("v0 ^40 v69.9 ^70", [0], id="the longest opening bounce"),
        pytest.param("v0 ^3 v32 ^33", [0], id="a tap that bounces as it opens"),
        pytest.param("v0 ^80 v100 ^180", [0, 100], id="a quick second press"),
        pytest.param("v0 ^60 v89 ^90 v100 ^160", [0, 100], id="a press hard on the opening bounce"),
        pytest.param("v0 ^500 v500.1 ^900 v904 ^2000", [0], id="a held button that wobbles"),
        pytest.param("^0 v0.3 ^40", [0], id="the first edge mislabelled"),
        pytest.param("^0 =2 ^40", [0], id="edges merged into one mislabelled"),
        pytest.param("v0 v0.05 _1.5", [], id="a spike whose end is mislabelled"),
        pytest.param("v0 v500 ^540", [0, 500], id="the release lost"),
        pytest.param("v0 =480 v500 =505", [0], id="a merged glitch on a line known to be held"),
        pytest.param("v0 =30 v40 _42 v200 ^240", [0, 200], id="the release mislabelled"),
        pytest.param("^40 v200 ^240", [200], id="the press lost"),
        pytest.param("=0 ^300 v300.2 ^301 v500", [500], id="stuck from the start, then freed"),
        pytest.param("=0 v0.02 ^40", [0.02], id="read just before its edge was stamped"),
    ],
)
def test_a_line_gives_these_presses(line, expected):
    assert presses_ms(line) == expected


def ten_slaps_a_second(rng, closing):
    line = []
    for at_ns in range(0, 5000 * MS, 100 * MS):
        line += written(at_ns, closing(rng, 12 * MS, rng.randint(0, 5)), True)
        line += written(at_ns + rng.randint(25 * MS, 60 * MS), scattered_edges(rng, 30 * MS, rng.randint(0, 5)), False)
    return presses_ms(" ".join(line))


@pytest.mark.parametrize("seed", range(10))
def test_ten_slaps_a_second_all_register_at_their_first_edge(seed):
    assert ten_slaps_a_second(Random(seed), closing_edges) == [100 * n for n in range(50)]


@pytest.mark.parametrize("seed", range(10))
def test_a_switch_with_longer_silences_than_were_captured_is_timed_late_but_counts_once(seed):
    pressed_ms = ten_slaps_a_second(Random(seed), scattered_edges)
    assert len(pressed_ms) == 50
    assert all(0 <= at_ms - 100 * n <= 12 for n, at_ms in enumerate(pressed_ms))


def test_endless_spikes_press_nothing_and_hold_nobody_up():
    reader = Reader()
    for n in range(400):
        intake = read(reader, edges(f"v{n / 2} ^{n / 2 + 0.02}"), n / 2 + 0.1)
        assert not intake.presses
        assert intake.now_ns - intake.horizon_ns <= 13 * MS


def test_presses_come_in_order_of_time_though_the_first_takes_longer_to_confirm():
    reader = Reader()
    assert read(reader, edges("v0 ^0.1 v0.6 ^0.7 v1.5") + edges("v0.2", TWO), 2).presses == []
    assert [press.button for press in read(reader, [], 4).presses] == [ONE, TWO]


def test_a_button_that_chatters_without_end_presses_once_and_holds_nobody_up():
    rng, reader, at_ms, pressed = Random(1), Reader(), 0, []
    for n in range(2000):
        at_ms += rng.uniform(0.05, 8)
        intake = read(reader, [Edge(ONE, n % 2 == 0, ms_to_ns(at_ms))], at_ms + 0.01)
        pressed += intake.presses
        assert intake.now_ns - intake.horizon_ns <= 13 * MS
    assert len(pressed) == 1
    assert reader.lines[ONE].chatter > 0


def test_the_horizon_waits_for_a_press_being_confirmed_and_for_the_slowest_button():
    reader = Reader(Tuning({TWO: 3 * MS}))
    assert read(reader, edges("v100"), 101).horizon_ns == 97 * MS
    assert read(reader, [], 103).horizon_ns == 100 * MS


def test_a_late_button_is_held_for_as_long_as_it_really_was():
    intake = read(Reader(Tuning({ONE: 3 * MS})), edges("v100 ^200"), 999)
    assert (intake.presses[0].at_ns, intake.releases[0].at_ns) == (97 * MS, 197 * MS)


def test_lost_edges_may_have_been_presses_from_as_early_as_the_slowest_button_is_late():
    intake = Intake(300 * MS, 300 * MS)
    Reader(Tuning({TWO: 3 * MS})).read(Report([], 300 * MS, [Gap(100 * MS, 200 * MS)]), PIN_TIMING, intake)
    assert intake.gaps == [Gap(97 * MS, 200 * MS)]


def test_an_edge_behind_the_watermark_is_counted_and_still_timed_by_its_stamp():
    reader = Reader()
    read(reader, [], 100)
    assert [press.at_ns for press in read(reader, edges("v90"), 110).presses] == [90 * MS]
    assert reader.stragglers == 1
