"""The memoriser. Piles go under a hand unshuffled, so whoever watched them knows what is coming."""

from collections import defaultdict, deque
from random import Random

from ratscrew.cpu_players.observations import Handed, Observation
from ratscrew.cpu_players.profiles import Strength
from ratscrew.cpu_players.reflex import ReflexBrain
from ratscrew.engine.cards import ACE, KING, Card
from ratscrew.engine.rules import RuleSet

SPAN = 40  # the most cards of one hand that it keeps in mind
MUDDLES = 0.1  # the share of forgotten cards that it believes it remembers
POISED = 0.55  # of its reaction time, when it expects the pattern
RASH = 0.6  # how often it cannot stop a poised hand when the wrong card comes
WORTH_A_BURN = 4  # cards on the table, for each card that it burns on purpose


class Memoriser(ReflexBrain):
    def __init__(self, seat: int, rules: RuleSet, strength: Strength, rng: Random) -> None:
        super().__init__(seat, rules, strength, rng)
        self._bottoms: defaultdict[int, deque[Card | None]] = defaultdict(lambda: deque(maxlen=SPAN))
        self._challenges = {rank for rank, chances in rules.chances if chances}
        self._poised = False

    def remember(self, handed: Handed) -> None:
        self._bottoms[handed.seat].extend(map(self._recollect, handed.cards))

    def forget(self) -> None:
        self._bottoms.clear()

    def expected(self, view: Observation, seat: int, depth: int = 0) -> Card | None:
        """What it believes lies `depth` cards under the top of a hand."""
        bottom, from_end = self._bottoms[seat], view.hand_sizes[seat - 1] - depth
        return bottom[-from_end] if 0 < from_end <= len(bottom) else None

    def look_ahead(self, view: Observation) -> None:
        card = self.expected(view, view.turn) if view.turn else None
        self._poised = card is not None and self.makes_pattern(view.pile, card)

    def slap_after_ms(self, view: Observation) -> float | None:
        if self._poised and (view.pattern or self.rng.random() < RASH):
            return self.reaction_ms(POISED)
        if not view.pattern and self._a_burn_saves_the_pile(view):
            return self.reaction_ms()
        return super().slap_after_ms(view)

    def _recollect(self, card: Card | None) -> Card | None:
        if card is None or self.rng.random() < self.strength.recall:
            return card
        return Card(self.rng.randint(ACE, KING), card.suit) if self.rng.random() < MUDDLES else None

    def _a_burn_saves_the_pile(self, view: Observation) -> bool:
        """On its last chance, it slaps falsely on purpose to burn what precedes a jack or another answer."""
        rules, paid = self.rules, self.rules.penalty_cards
        if view.turn != self.seat or view.chances_left != 1 or rules.penalty not in ("burn", "give"):
            return False
        if not (paid and rules.in_play) or len(view.pile) + view.burned < WORTH_A_BURN * paid:
            return False
        top, under = self.expected(view, self.seat), self.expected(view, self.seat, paid)
        return bool(top and under and top.rank not in self._challenges and under.rank in self._challenges)
