from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import fmean, median

import pytest

from ratscrew.cpu_players.gambler import Gambler
from ratscrew.cpu_players.memoriser import Memoriser
from ratscrew.cpu_players.observations import Handed, Observation
from ratscrew.cpu_players.profiles import STRENGTHS
from ratscrew.cpu_players.reflex import ReflexBrain
from ratscrew.engine.position import deal
from ratscrew.formats.notation import parse_cards
from ratscrew.referee.facts import Laid, Taken
from tests.cpu_players.support import EXACT, Bench, rules_of
from tests.simulation.figures import CHILD, cpu, honest, wins


def view(pile, pattern=False, sizes=(20, 20), turn=2, challenger=0, chances_left=0):
    return Observation(parse_cards(pile), pattern, 0, sizes, turn, challenger, chances_left)


def answers(brain, before, after, times=300):
    """How soon it slaps `after` on each of many tries, having seen `before`."""
    return [brain.look_ahead(before) or brain.slap_after_ms(after) for _ in range(times)]


def test_reactions_are_human_with_a_slow_tail_and_some_misses():
    brain = ReflexBrain(1, rules_of(), STRENGTHS["sharp"], Random(0))
    tries = answers(brain, view("5"), view("5 5", True), 3000)
    times_ms = [each for each in tries if each]
    assert tries.count(None) / len(tries) == pytest.approx(0.04, abs=0.01)
    assert fmean(times_ms) == pytest.approx(500, abs=10)
    assert min(times_ms) > 200
    assert fmean(times_ms) > median(times_ms) + 10


def test_it_blunders_most_on_look_alikes_and_never_with_nothing_to_slap():
    def blunders(rules, pile):
        brain = ReflexBrain(1, rules_of(rules), STRENGTHS["gentle"], Random(0))
        return sum(map(bool, answers(brain, view(""), view(pile), 2000)))

    assert blunders("standard", "K Q") > 2 * blunders("standard", "K 4") > 0
    assert blunders("beggar", "K Q") == 0


def memoriser(seat, cards, strength=EXACT, **keys):
    brain = Memoriser(1, rules_of(**keys), strength, Random(0))
    brain.remember(Handed(seat, parse_cards(cards)))
    return brain


def test_the_memoriser_is_ready_for_a_double_that_it_saw_go_under():
    double = view("7H 7S", True)
    assert set(map(round, answers(memoriser(2, "7S 3C"), view("7H", sizes=(9, 2)), double))) == {220}
    assert set(answers(memoriser(2, "7S 3C"), view("7H", sizes=(9, 3)), double)) == {400}


def test_the_memoriser_is_caught_out_when_it_remembers_wrongly():
    tries = answers(memoriser(2, "7S 3C"), view("7H", sizes=(9, 2)), view("7H 8S"))
    assert 0.5 < sum(map(bool, tries)) / len(tries) < 0.7


def test_the_memoriser_forgets_and_muddles():
    brain = memoriser(2, "7S " * 40, replace(EXACT, recall=0.3))
    believed = [brain.expected(view("", sizes=(9, 40)), 2, depth) for depth in range(40)]
    right = believed.count(parse_cards("7S")[0])
    assert 0 < right < right + believed.count(None) < 40


@pytest.mark.parametrize(
    ("hand", "keys", "burns"), [("4C JD", {}, True), ("4C 5D", {}, False), ("4C JD", {"penalty": "forfeit"}, False)]
)
def test_the_memoriser_burns_the_card_that_precedes_its_jack_to_save_a_pile(hand, keys, burns):
    last_chance = view("2H 9S 6D JS", sizes=(2, 9), turn=1, challenger=2, chances_left=1)
    assert bool(memoriser(1, hand, **keys).slap_after_ms(last_chance)) == burns


@pytest.mark.parametrize("rules", [rules_of(), rules_of("full-contact", penalty="give"), rules_of(penalty="forfeit")])
def test_a_perfect_memory_keeps_its_place_through_burns_gifts_and_shares(rules):
    class Checked(Memoriser):
        right = 0

        def look_ahead(self, view):
            for seat, hand in bench.game.hands.items():
                if card := self.expected(view, seat):
                    assert card == hand[0]
                    self.right += 1

    bench = Bench(deal(rules, 3, Random(3)), rules, lag_ms=150)
    bench.seat(1, blunders=0.1, spread_ms=90).seat(2, seed=1, blunders=0.1, usual_ms=700).seat(3, Checked, spread_ms=90)
    bench.until(200_000)
    assert bench.brain.right > 100
    assert len(bench.all(Laid)) > len(bench.all(Taken)) > 10


def test_the_gambler_counts_the_odds():
    def odds(pile, **keys):
        return Gambler(1, rules_of(**keys), EXACT, Random(0)).odds(parse_cards(pile))

    assert odds("2H 9S") == 6 / 50
    assert odds("9H 9D 9C 9S") == 0
    assert odds("2H 9H 4H", patterns=["flush"]) == 10 / 49


@pytest.mark.parametrize(
    ("pile", "challenger", "keys", "bets"),
    [
        ("2H 9S 4D KC", 0, {}, False),
        ("2H 9S 4D KC", 1, {}, True),
        ("2H 9S 4D 6C 3S 8D 5H 10C", 0, {}, True),
        ("2H 9S 4D 6C 3S 8D 5H 10C", 0, {"penalty_cards": 2}, False),
        ("2H 9S 4D 6C 3S 8D 5H 10C", 0, {"sit_out_cards": 1}, False),
        ("2H 9S 4D 6C 3S 8D 5H 10C", 0, {"penalty": "forfeit"}, False),
    ],
)
def test_the_gambler_slaps_blind_when_the_pile_is_worth_the_price(pile, challenger, keys, bets):
    brain = Gambler(1, rules_of(**keys), EXACT, Random(0))
    tries = answers(brain, view(pile, challenger=challenger), view(f"{pile} 7S"), 20)
    assert set(tries) == ({None, 160} if bets else {None})


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(STRENGTHS)))
def test_each_strength_beats_the_one_before(weaker, stronger):
    assert wins("standard", [cpu(stronger), cpu(weaker)], 30).low > 0.5


def test_a_modelled_six_year_old_beats_the_gentlest():
    assert wins("kids", [honest(CHILD), cpu("gentle")], 40).low > 0.5
