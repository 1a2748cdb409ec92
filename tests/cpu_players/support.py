"""A table with a typed deal, at which tests seat brains and press for the people."""

from dataclasses import replace
from random import Random

from ratscrew.clock import MS
from ratscrew.cpu_players.cpu_seats import CpuSeats
from ratscrew.cpu_players.profiles import STRENGTHS
from ratscrew.cpu_players.reflex import ReflexBrain
from ratscrew.engine.game import GameEngine
from ratscrew.formats.notation import parse_deal
from ratscrew.formats.rule_keys import with_keys
from ratscrew.formats.rules_file import load_rules
from ratscrew.inputs.signals import Button, Press, Role
from ratscrew.referee.agenda import Order
from ratscrew.referee.facts import Ruling
from ratscrew.referee.referee import Referee, RefereeOptions

EXACT = replace(STRENGTHS["sharp"], usual_ms=400, spread_ms=0, tail_ms=0, misses=0, blunders=0, dawdle_ms=0, recall=1)


def rules_of(name="standard", **keys):
    return with_keys(load_rules(name), keys)


class Bench:
    """Cards are visible `lag_ms` after they are laid. Seats with no brain flip only when the test says."""

    def __init__(self, deal, rules=None, lag_ms=0, **table):
        self.game = GameEngine(rules or rules_of(), parse_deal(deal) if isinstance(deal, str) else deal)
        self.referee = Referee(self.game, RefereeOptions(appears=lambda laid_ns: laid_ns + lag_ms * MS, **table))
        self.facts = []
        self.referee.listeners.append(self.facts.append)

    def seat(self, seat, brain=ReflexBrain, seed=0, **changes):
        """By default it slaps every pattern after exactly 400 ms, and flips at the table's pace."""
        self.brain = brain(seat, self.game.rules, replace(EXACT, **changes), Random(seed))
        self.cpus = CpuSeats(self.referee, [self.brain])
        return self

    def flip(self, seat, *times_ms):
        for at_ms in times_ms:
            self.referee.press(Press(Button(Role.FLIP, seat), at_ms * MS))
        return self

    def slap(self, seat, at_ms):
        self.referee.press(Press(Button(Role.SLAP, seat), at_ms * MS))
        return self

    def order(self, kind, at_ms, **more):
        self.referee.order(Order(kind, at_ms * MS, **more))
        return self

    def until(self, at_ms):
        self.referee.advance(at_ms * MS)
        return self

    def all(self, kind):
        return [fact for fact in self.facts if isinstance(fact, kind)]

    @property
    def slaps(self):
        return [(ruling.seat, ruling.verdict, ruling.at_ns / MS) for ruling in self.all(Ruling)]
