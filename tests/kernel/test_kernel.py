"""The Pi's pins and USB buttons on a real kernel, with unpatched libraries. See docs/measurements.md."""

import os
from statistics import median

import pytest

from ratscrew.clock import MS, US
from ratscrew.devices.usb.event_node import EV_KEY
from ratscrew.devices.usb.key_codes import KEY_CODES
from tests.kernel.support import run_guest_once

pytestmark = pytest.mark.slow


def boot(module):
    @pytest.fixture(scope="module", name=module)
    def fixture(tmp_path_factory):
        folder = tmp_path_factory.getbasetemp()
        shared = folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder
        return run_guest_once(module, shared / f"kernel-{module}")

    return fixture


_races, _six_seats, _freezes, _held_up = map(boot, ("races", "six_seats", "freezes", "held_up"))
_idle, _whole_game, _starts, _usb = map(boot, ("idle", "whole_game", "starts", "usb"))


def assert_judged_rightly(race):
    first, *others = race["order"]
    assert (race["won"], race["late"], race["false"], race["lit"]) == ([first], others, [], [first]), race
    assert sorted(race["pressed"]) == sorted(race["order"]), race
    assert race["stragglers"] == 0, race
    assert abs(race["error_ns"]) < 50 * US, race


def judged(races, most_run_again):
    """The races that got a verdict, each of them right.

    Where the kernel merged a line's last edges and the loop was away until its next ones, nothing says how that line
    was left. The box then runs the moment again. The scheduler's phase decides when, so only how often is checked.
    """
    voided = [race for race in races if race["run_again"] and not race["won"]]
    assert all(race["false"] == race["lit"] == [] for race in voided), voided
    assert sum(race["run_again"] for race in races) <= most_run_again
    standing = [race for race in races if race not in voided]
    for race in standing:
        assert_judged_rightly(race)
    return standing


def print_figures(name, races):
    lamps_ms = [race["lamp_ns"] / MS for race in races]
    print(
        f"\n{name}: {len(races)} races, margin off by at most {max(abs(r['error_ns']) for r in races) / US:.0f} µs, "
        f"lamp after {median(lamps_ms):.1f} ms (median) and {max(lamps_ms):.1f} ms (worst)"
    )


def test_no_wrong_winner_in_300_close_races_with_bounce_while_python_is_busy(races):
    busy = races["drawing"] + races["spinning"]
    assert len(busy) >= 300
    assert sum(race["margin_ns"] < 300 * US for race in busy) >= 15
    assert max(race["margin_ns"] for race in busy) < 5100 * US
    drawing, spinning = judged(races["drawing"], most_run_again=0), judged(races["spinning"], most_run_again=1)
    print_figures("drawing", drawing)
    print_figures("spinning", spinning)
    assert median(race["lamp_ns"] for race in drawing + spinning) < 12 * MS


def test_no_wrong_winner_in_300_races_of_all_six_seats_from_120_microseconds_apart(six_seats):
    busy = six_seats["drawing"] + six_seats["spinning"]
    assert len(busy) >= 300
    assert all(len(race["order"]) == 6 for race in busy)
    assert sum(race["margin_ns"] < 130 * US for race in busy) >= 15
    print_figures("six seats, drawing", judged(six_seats["drawing"], most_run_again=0))
    print_figures("six seats, spinning", judged(six_seats["spinning"], most_run_again=1))


@pytest.mark.parametrize("load", ["quiet", "chatter"])
def test_the_winners_lamp_is_lit_within_12_ms_even_beside_a_chattering_button(races, load):
    for race in judged(races[load], most_run_again=0):
        assert race["lamp_ns"] < 12 * MS, race
    print_figures(load, races[load])


def test_a_long_bounce_while_the_loop_draws_is_no_reason_to_run_again(races):
    assert len(judged(races["long_bounce"], most_run_again=0)) == 10


def test_the_rigs_hand_keeps_its_edges_apart_when_it_is_held_up(races):
    assert len(judged(races["late_hand"], most_run_again=0)) == 10


def test_those_races_had_no_real_time_priority(races):
    assert not races["real_time"]


def test_the_idle_pins_take_at_most_3_percent_of_a_core(idle):
    print(f"\nidle: {idle['pins']:.1%} of a core, of which waking every millisecond is {idle['sleep']:.1%}")
    assert idle["pins"] <= 0.03


def test_bounce_overwrites_the_first_stamp_while_another_driver_holds_up_the_interrupt_thread(held_up):
    for race in held_up["as the kernel leaves them"] + held_up["opened afresh, outside the service"]:
        assert race["won"] == race["order"][1:], race  # the limit that docs/fairness.md states


@pytest.mark.parametrize("case", ["as the service sets them", "after setting up buttons"])
def test_the_service_puts_the_interrupt_threads_ahead_of_that_driver(held_up, case):
    assert len(judged(held_up[case], most_run_again=0)) == 5


@pytest.mark.parametrize(
    ("case", "frozen_ms"), [("200 ms", 200), ("3000 ms", 3000), ("chatter", 200), ("overflowing chatter", 1500)]
)
def test_a_freeze_in_mid_race_delays_the_verdict_and_does_not_change_it(freezes, case, frozen_ms):
    assert median(race["lamp_ns"] for race in judged(freezes[case], most_run_again=1)) > (frozen_ms - 5) * MS


def test_31_bounces_in_a_freeze_are_judged_rightly_with_no_rerun(freezes):
    assert len(judged(freezes["long_bounce"], most_run_again=0)) == 6


def test_a_race_is_run_again_where_the_kernels_buffer_overflowed(freezes):
    assert len(freezes["overflow"]) == 3
    for case in freezes["overflow"]:
        spoiled = case["spoiled"]
        assert spoiled["pressed"] == spoiled["order"][::-1]  # a guess would have been wrong
        assert spoiled["run_again"]
        assert spoiled["won"] == spoiled["late"] == spoiled["false"] == spoiled["lit"] == []
        assert_judged_rightly(case["again"])


def test_a_whole_game_is_played_through_the_pins(whole_game):
    assert " ".join(whole_game["laid"]) == "1:5H 2:5S 1:JC 2:3D 1:8D 2:9H 3:8S 2:8D 3:7C 1:4C 2:9H 1:5H 2:8S 1:5S"
    assert [f"{seat} {verdict}" for seat, verdict, _ in whole_game["rulings"]] == [
        *("1 won", "3 late"),  # a double
        *("2 won", "1 late"),  # a sandwich, and seat 2 is back in
        "3 false",
        *("1 won", "2 late"),
    ]
    assert (whole_game["winner"], whole_game["run_again"], whole_game["stragglers"]) == (1, False, 0)


def test_the_lamps_follow_that_game(whole_game):
    lit = [seats for _, seats in whole_game["lamps"]]
    assert lit[:12] == [[seat] for seat in (1, 2, 3, 1, 2, 1, 2, 3, 1, 2, 3, 1)]
    assert [1, 3] in lit[12:]  # seat 3 blinks for its false slap
    assert lit[-1] == [1]
    assert whole_game["unlike_screen"] == 0


def test_it_starts_in_a_read_only_folder_with_the_header_not_on_chip_0(starts):
    assert (starts["chip"], starts["writable"], starts["folder"]) == (1, False, "/usr")
    assert starts["lit"] == [2, 4, 6]
    assert starts["first copy"] == {"status": 0, "said": ""}


def test_a_second_copy_leaves_the_first_playing(starts):
    assert starts["lit afterwards"] == [1, 2, 4, 6]


@pytest.mark.parametrize(
    ("case", "cause", "mend"),
    [
        ("second copy", "another copy of Ratscrew", "systemctl stop ratscrew"),
        ("refused", "permission to use /dev/gpiochip1 was refused", "usermod -aG gpio"),
        ("old gpiod", "older than version 2", "pip install --upgrade gpiod"),
    ],
)
def test_a_start_that_cannot_work_gives_the_cause_and_the_mend(starts, case, cause, mend):
    [line] = starts[case]["said"].splitlines()
    assert starts[case]["status"] == 2
    assert cause in line
    assert mend in line


USB_RACES = ("two encoders of one make", "one keyboard encoder", "a key against an encoder")


def test_no_wrong_winner_in_300_races_on_usb_from_2_ms_apart_while_frames_take_25_ms(usb):
    races = [race for name in USB_RACES for race in usb[name]]
    assert len(races) == 300
    assert sum(race["margin_ns"] < 2100 * US for race in races) >= 60
    for race in races:
        assert race["ruled"] == race["pressed"] == race["order"], race
        assert not race["dead_heat"], race
        assert all(0 <= late_ns < MS for late_ns in race["late_ns"]), race
    assert usb["stragglers"] == 0
    late_ms = [late_ns / MS for race in races for late_ns in race["late_ns"]]
    print(f"\nUSB: stamps were {min(late_ms):.2f} to {max(late_ms):.2f} ms after sending")


def test_without_the_kernels_times_most_of_those_races_are_dead_heats(usb):
    races = usb["with no kernel times"]
    print(f"\nUSB, timed by the window: {sum(race['dead_heat'] for race in races)} dead heats in {len(races)}")
    assert sum(race["dead_heat"] for race in races) > len(races) / 2


def test_every_control_of_a_pad_and_every_key_that_can_play_gets_the_kernels_time(usb):
    assert len(usb["pad's controls"]["heard"]) == 16 + 4 + 4
    assert usb["pad's controls"]["untimed"] == []
    assert set(KEY_CODES) - set(usb["keys"]["heard"]) == {"f11"}  # which is for full screen
    assert usb["keys"]["untimed"] == ["caps lock", "numlock", "scroll lock"]  # which cannot be learnt


def test_the_kernel_tells_us_nothing_of_a_key_that_is_not_the_games(usb):
    assert usb["overheard"] == [[EV_KEY, KEY_CODES["space"], down] for down in (1, 0)]


def test_a_usb_devices_report_interval_is_read_from_the_device(usb):
    assert (usb["intervals_ns"], usb["buzz"]["interval_ns"]) == ([MS, MS], 8 * MS)


def test_doctor_says_that_the_kernel_times_those_devices(usb):
    status, detail, _ = usb["doctor"]
    assert status == "ok"
    assert detail.startswith("Timed by the kernel: ") and "window" not in detail
    assert detail.count("(every 1 ms)") == 3


def test_a_buzz_handsets_lamp_follows_its_seat(usb):
    assert usb["buzz"]["lamps"] == [[0, 0, 0, 255, 0, 0, 0], [0] * 7]


def test_the_pins_work_again_after_being_closed(starts):
    assert starts["pressed after reopening"] == [3]


def test_the_test_output_pulls_its_line_low_and_lets_go(starts):
    assert starts["test output"] == [True, False, True]
