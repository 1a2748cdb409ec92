"""The gambler. It makes up its mind before the card comes, and then slaps whatever it turns out to be."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from ratscrew.cpu_players.observations import Observation
from ratscrew.cpu_players.profiles import Strength
from ratscrew.cpu_players.reflex import ReflexBrain
from ratscrew.engine.cards import Card, fresh_cards
from ratscrew.engine.rules import RuleSet

BLIND = 0.4  # of its reaction time, when it need not read the card
NERVE = 0.6  # how often it takes a bet that looks good
SMALLEST_PILE = 3
STRIKE_CARDS = 4  # what it reckons a strike is worth
OWN_CHALLENGE = 0.4  # of a burn's cost, when the pile will probably come back to it anyway


class Gambler(ReflexBrain):
    def __init__(self, seat: int, rules: RuleSet, strength: Strength, rng: Random) -> None:
        super().__init__(seat, rules, strength, rng)
        self._suits_matter = bool({"flush", "three-of-a-suit"} & set(rules.patterns) or rules.custom)
        self._pack = Counter(map(self._kind, fresh_cards(rules.decks, rules.jokers)))
        self._betting = False

    def look_ahead(self, view: Observation) -> None:
        stake = len(view.pile) + view.burned + 1
        self._betting = False
        if view.turn and stake >= SMALLEST_PILE and self.rng.random() < NERVE:
            odds = self.odds(view.pile)
            self._betting = odds * stake > (1 - odds) * self._price(view, stake, odds)

    def slap_after_ms(self, view: Observation) -> float | None:
        return self.reaction_ms(BLIND) if self._betting else super().slap_after_ms(view)

    def odds(self, pile: Sequence[Card]) -> float:
        """The chance that the next card makes a pattern, if it is any card of the pack that is not in the pile."""
        left = self._pack - Counter(map(self._kind, pile))
        return sum(count for card, count in left.items() if self.makes_pattern(pile, card)) / max(1, left.total())

    def _kind(self, card: Card) -> Card:
        return card if self._suits_matter else Card(card.rank)

    def _price(self, view: Observation, stake: int, odds: float) -> float:
        """What a false slap would cost it, in cards."""
        rules = self.rules
        races_missed = rules.sit_out_cards * odds * stake / 2
        if not view.hand_sizes[self.seat - 1]:
            return races_missed + (STRIKE_CARDS if rules.strikes else 0.5)
        burn = rules.penalty_cards * (OWN_CHALLENGE if view.challenger == self.seat else 1)
        cards = {"burn": burn, "give": rules.penalty_cards, "forfeit": stake, "none": 0}[rules.penalty]
        return races_missed + max(cards, OWN_CHALLENGE)
