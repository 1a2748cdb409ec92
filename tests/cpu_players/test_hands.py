"""When a CPU presses, and when it does not."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratscrew.clock import MS, SECOND
from ratscrew.cpu_players.cpu_seats import BRAINS, seat_cpus
from ratscrew.cpu_players.profiles import STRENGTHS, STYLES
from ratscrew.engine.position import deal
from ratscrew.engine.rules import PACES
from ratscrew.inputs.signals import CPU_TIMING, Role
from ratscrew.match.player import Player
from ratscrew.referee.agenda import OrderKind
from ratscrew.referee.facts import Laid, Penalised, Ruling, Shown, Taken
from tests.cpu_players.support import Bench, rules_of

DOUBLE = "5H 9C 2D / 5S KD 3C"  # with flips from 0 ms, the double is laid at 700 ms


def test_it_reacts_to_when_the_card_was_visible():
    bench = Bench(DOUBLE, lag_ms=60).seat(2).flip(1, 0).until(2000)
    assert bench.slaps == [(2, "won", 60 + 700 + 60 + 400)]
    assert bench.all(Ruling)[0].press.timing == CPU_TIMING


def test_a_quicker_person_wins_and_the_cpu_is_in_the_photo_finish():
    bench = Bench(DOUBLE).seat(2).flip(1, 0).slap(1, 1000).until(2000)
    assert bench.slaps == [(1, "won", 1000), (2, "late", 1100)]


@pytest.mark.parametrize(("reaction_ms", "slaps"), [(900, [(2, "late", 1600)]), (950, [])])
def test_it_pulls_back_only_if_the_card_is_covered_early_enough(reaction_ms, slaps):
    bench = Bench(DOUBLE).seat(2, usual_ms=reaction_ms, stop_ms=220).flip(1, 0, 800).until(2000)
    assert bench.slaps == slaps


def test_it_slaps_back_in_and_then_leads():
    bench = Bench("5H 9C / 5S 3C / ").seat(3).flip(1, 0).flip(2, 100).until(2400)
    assert bench.slaps == [(3, "won", 1100)]
    assert bench.all(Laid)[-1].seat == 3


def test_it_waits_out_a_false_start():
    bench = Bench(DOUBLE, rules_of(false_start_ms=500)).seat(2).flip(1, 0).until(2000)
    assert [verdict for _, verdict, _ in bench.slaps] == ["won"]


def test_after_a_pause_it_leaves_the_spent_card_and_flips_on():
    bench = Bench(DOUBLE).seat(1, usual_ms=1500, stop_ms=1000).flip(2, 300)
    bench.order(OrderKind.PAUSE, 1000).order(OrderKind.RESUME, 5000).until(7000)
    assert bench.slaps == []
    assert [(laid.seat, laid.at_ns / MS) for laid in bench.all(Laid)] == [(1, 250), (2, 950), (1, 5700)]


def test_when_a_race_is_run_again_it_starts_afresh():
    bench = Bench(DOUBLE).seat(2).flip(1, 0).order(OrderKind.LOSE, 900, until_ns=950 * MS).until(6000)
    again = next(shown for shown in bench.all(Shown) if shown.again)
    assert [(ruling.verdict, ruling.at_ns - again.at_ns) for ruling in bench.all(Ruling)] == [("won", 400 * MS)]


def test_an_unseated_cpu_drops_what_it_was_about_to_press():
    slapping = Bench(DOUBLE).seat(2).flip(1, 0).until(800)
    flipping = Bench(DOUBLE).seat(2).flip(1, 0).until(100)
    for bench in (slapping, flipping):
        laid = bench.game.cards_laid
        bench.cpus.unseat(2)
        assert (bench.until(9000).slaps, bench.game.cards_laid) == ([], laid)


def test_a_cpu_that_left_does_not_slap_back_in():
    bench = Bench("5H 9C / 5S 3C / 8D").seat(3).order(OrderKind.LEAVE, 50, seat=3).flip(1, 0).flip(2, 100).until(3000)
    assert (bench.game.cards_laid, bench.slaps) == (2, [])


def test_it_takes_the_turn_of_a_seat_that_left():
    bench = Bench("5H 9C / 6S 3C / 8D").seat(3).flip(1, 0).order(OrderKind.LEAVE, 2000, seat=2).until(3000)
    assert [(laid.seat, laid.at_ns / MS) for laid in bench.all(Laid)] == [(1, 0), (3, 2250)]


def test_in_the_duel_it_presses_nothing():
    bench = Bench(DOUBLE, rules_of("duel"))
    presses, deliver = [], bench.referee.press
    bench.referee.press = lambda press: presses.append(press) or deliver(press)
    bench.seat(2).flip(1, 0, 1000).until(60_000)
    assert [press.button.seat for press in presses] == [1, 1]
    assert (bench.game.cards_laid, bench.game.piles_taken) == (2, 0)


def test_as_the_duel_s_seat_1_it_slaps_before_it_flips_on():
    bench = Bench(DOUBLE, rules_of("duel")).seat(1, usual_ms=2000).until(3500)
    assert [taken.take.seat for taken in bench.all(Taken)] == [1]


@pytest.mark.parametrize("style", STYLES)
def test_its_flips_do_not_tell_whether_a_pattern_shows(style):
    def flips(mine):
        bench = Bench(f"2H 4H 6H 8H 2D 4D / {mine}", rules_of(penalty="none"), dealt_for={1})
        deliver = bench.referee.press  # only flips, so that no pile is won and both games go on alike
        bench.referee.press = lambda press: press.button.role is Role.FLIP and deliver(press)
        bench.seat(2, BRAINS[style], dawdle_ms=300, spread_ms=50, misses=0.2, blunders=0.1)
        return [laid.at_ns for laid in bench.until(11_000).all(Laid)]

    every_card_a_pattern, none = flips("2S 4S 6S 8S 2C 4C"), flips("3S 5S 7S 9S 3C 5C")
    assert every_card_a_pattern == none
    assert len(none) == 12


CPUS = st.lists(st.sampled_from([f"{a}:{b}" for a in STRENGTHS for b in STYLES]), min_size=2, max_size=5)
KEYS = st.fixed_dictionaries(
    {"out_of_turn": st.just("burn")},
    optional={
        "penalty": st.sampled_from(["burn", "give", "forfeit", "none"]),
        "penalty_cards": st.sampled_from([0, 2, 20]),
        "short_payer": st.just("challenger"),
        "slap_in": st.just(False),
        "false_start_ms": st.just(300),
        "show_ms": st.sampled_from([0, PACES["fast"]["show_ms"], 5000]),
        "pause_ms": st.sampled_from([0, 6000]),
        "collect_ms": st.just(0),
    },
)


@settings(max_examples=40)
@given(st.sampled_from(["party", "expert", "full-contact"]), KEYS, CPUS, st.integers(0, 999))
def test_any_table_plays_on_cleanly_and_the_same_however_time_is_batched(preset, keys, cpus, seed):
    rules = rules_of(preset, **keys)

    def played(steps_ms):
        rng = Random(seed)
        table = {"flips_for_idle": True, "head_starts_ns": {1: seed % 2 * 300 * MS}}
        bench = Bench(deal(rules, len(cpus), rng), rules, lag_ms=rng.choice([0, 30, 200]), **table)
        seat_cpus(bench.referee, [Player(seat, "", cpu) for seat, cpu in enumerate(cpus, 1)], seed)
        for at_ms in rng.sample(range(80_000), 3):
            bench.order(OrderKind.PAUSE, at_ms).order(OrderKind.RESUME, at_ms + 7000)
        for at_ms in rng.sample(range(80_000), 3):
            bench.order(OrderKind.LOSE, at_ms, until_ns=(at_ms + 50) * MS)
        bench.order(OrderKind.LEAVE, rng.randrange(160_000), seat=2)
        for at_ms in steps_ms:
            bench.until(at_ms)
        return bench.until(110_000)

    whole = played([])
    assert played(sorted(Random(seed).sample(range(110_000), 700))).facts == whole.facts
    assert whole.game.ending or whole.all(Laid)[-1].at_ns > 97 * SECOND
    assert not any(laid.automatic for laid in whole.all(Laid))
    assert not any(penalised.out_of_turn for penalised in whole.all(Penalised))
