"""A brain cannot see a hidden card: it cannot reach one, and nothing that it is told depends on one."""

import gc
import subprocess
import sys
from dataclasses import replace
from random import Random
from types import FunctionType, ModuleType

from ratscrew.cpu_players.cpu_seats import BRAINS, CpuSeats, make_brain
from ratscrew.cpu_players.observations import Handed
from ratscrew.cpu_players.reflex import ReflexBrain
from ratscrew.engine.game import GameEngine
from ratscrew.engine.position import deal
from ratscrew.formats.notation import parse_cards, parse_deal
from ratscrew.match.player import Player
from ratscrew.referee.facts import Laid
from ratscrew.referee.referee import Referee
from tests.cpu_players.support import Bench, rules_of


class Spy(ReflexBrain):
    def __init__(self, *args):
        super().__init__(*args)
        self.told = []

    def slap_after_ms(self, view):
        self.told.append(view)

    look_ahead = remember = slap_after_ms


def test_no_brain_imports_the_game_or_the_referee():
    modules = ", ".join(brain.__module__ for brain in BRAINS.values())
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "ratscrew.cpu_players.memoriser" in loaded
    assert not {"ratscrew.engine.game", "ratscrew.engine.position", "ratscrew.referee"} & set(loaded)


def reachable(start):
    found, todo = {}, [start]
    while todo:
        thing = todo.pop()
        if id(thing) not in found and not isinstance(thing, type | ModuleType):
            found[id(thing)] = thing
            todo += thing.__closure__ or () if isinstance(thing, FunctionType) else gc.get_referents(thing)
    return list(found.values())


def test_no_brain_holds_a_way_to_the_hands():
    bench = Bench(deal(rules_of(), 3, Random(1)))
    brains = [make_brain(Player(seat, "", style), bench.game.rules, 1) for seat, style in enumerate(BRAINS, 1)]
    cpus = CpuSeats(bench.referee, brains)
    bench.until(60_000)

    def leaks(start):
        hands = list(map(id, bench.game.hands.values()))
        return [thing for thing in reachable(start) if isinstance(thing, GameEngine | Referee) or id(thing) in hands]

    assert bench.game.piles_taken > 3
    assert leaks(cpus)
    assert not leaks(brains)


def test_it_is_told_only_numbers_and_cards():
    bench = Bench(deal(rules_of(), 3, Random(2)), dealt_for={1, 3}).seat(2, Spy).slap(1, 5300).until(60_000)
    kinds = {type(thing).__name__ for sight in bench.brain.told for thing in reachable(sight)}
    assert kinds == {"Observation", "Handed", "Card", "tuple", "int", "bool", "str", "NoneType"}


def told(position, play, rules=None):
    bench = Bench(position, rules, lag_ms=200).seat(3, Spy)
    return play(bench).brain.told


def test_a_card_that_was_laid_but_never_shown_stays_unknown():
    def win_under_the_third_card(bench):
        bench.flip(1, 0).flip(2, 300).slap(1, 1900).until(2500)
        assert len(bench.all(Laid)) == 3
        return bench

    one, other = (told(f"5H 2C / 5S 3C / {card} 4C", win_under_the_third_card) for card in ("JD", "9D"))
    assert one == other
    assert Handed(1, (*parse_cards("5H 5S"), None)) in one


def test_a_penalty_under_an_unseen_card_does_not_give_it_away():
    def burn_under_the_second_card(bench):
        return bench.flip(1, 0).flip(2, 300).slap(1, 1000).until(1050)

    one, other = (told(f"KH 2C 6C / {card} 3C / 4C", burn_under_the_second_card) for card in ("JD", "9D"))
    assert one == other


def test_cards_left_from_the_deal_stay_unknown_but_a_burn_is_seen():
    position = replace(parse_deal("5H 2C 7C / 5S 3C / 4C"), burned=parse_cards("AS"))
    sights = told(position, lambda bench: bench.flip(1, 0).slap(1, 400).flip(2, 500).slap(2, 1300).until(2000))
    assert Handed(2, (*parse_cards("2C"), None, *parse_cards("5H 5S"))) in sights


def test_cards_given_as_a_penalty_stay_unknown():
    sights = told(
        "5H 2C 7C / 6S / 4C", lambda bench: bench.flip(1, 0).slap(1, 400).until(800), rules_of(penalty="give")
    )
    assert Handed(2, (None,)) in sights
