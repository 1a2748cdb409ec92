"""The reflex player, on which the other styles build. It knows the rules and what it is shown, and nothing else."""

from collections.abc import Sequence
from random import Random

from ratscrew.cpu_players.observations import Handed, Observation
from ratscrew.cpu_players.profiles import Strength
from ratscrew.engine.cards import JACK, Card
from ratscrew.engine.rules import RuleSet

QUICKEST_MS = 120  # no hand answers an eye sooner
LOOK_ALIKE = 3  # how much more often it blunders on a card that nearly makes a double


class ReflexBrain:
    def __init__(self, seat: int, rules: RuleSet, strength: Strength, rng: Random) -> None:
        self.seat, self.rules, self.strength = seat, rules, strength
        # Flips have dice of their own, so that nothing it thinks about slapping can show in their timing.
        self._flip_rng = Random(rng.getrandbits(64))
        self.rng = rng

    def dawdle_ms(self) -> float:
        """How long it waits to flip, once it could."""
        return self.strength.dawdle_ms * self._flip_rng.lognormvariate(0, 0.3)

    def slap_after_ms(self, view: Observation) -> float | None:
        """A card has just appeared, and it may slap: how soon it does, if it does."""
        if view.pattern:
            return None if self.rng.random() < self.strength.misses else self.reaction_ms()
        if len(view.pile) < 2 or not self.rules.in_play:
            return None
        roll, blunders = self.rng.random(), self.strength.blunders
        if roll < blunders or (roll < blunders * LOOK_ALIKE and _look_alike(*view.pile[-2:])):
            return self.reaction_ms()
        return None

    def look_ahead(self, view: Observation) -> None:
        """The table as it stands before the next card."""

    def remember(self, handed: Handed) -> None:
        """Cards went under a hand."""

    def forget(self) -> None:
        """Cards were dealt round, face down."""

    def reaction_ms(self, share: float = 1) -> float:
        """A hand that is already poised takes only a `share` of the time. It still waits out a false start."""
        strength, rng = self.strength, self.rng
        whole_ms = rng.gauss(strength.usual_ms, strength.spread_ms) + rng.expovariate(1) * strength.tail_ms
        earliest_ms = max(QUICKEST_MS, self.rules.false_start_ms)
        return share * whole_ms if share * whole_ms > earliest_ms else earliest_ms + rng.uniform(1, 40)

    def makes_pattern(self, pile: Sequence[Card], card: Card) -> bool:
        cards = (*pile, card)
        return any(pattern.matches(cards) for pattern in self.rules.in_play)


def _look_alike(one: Card, other: Card) -> bool:
    return min(one.rank, other.rank) >= JACK or abs(one.rank - other.rank) == 1
