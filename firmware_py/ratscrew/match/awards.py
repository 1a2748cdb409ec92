"""The awards at the end of a match: fastest slap, closest finish and biggest comeback."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ratscrew.language import tr, tr_plural
from ratscrew.match import wording
from ratscrew.match.race_result import RaceResult
from ratscrew.match.state import MatchState


class Award(NamedTuple):
    title: str
    seat: int
    value: str


def awards(state: MatchState) -> list[Award]:
    """An award that nobody earned is left out, and nothing goes to someone who went home."""
    races = [race for race in state.races if race.winner.player is state.players.get(race.winner.player.seat)]
    return [award for award in (_fastest(races), _closest(races), _comeback(state)) if award]


def _fastest(races: Sequence[RaceResult]) -> Award | None:
    reactions = [race.winner.ruling for race in races if not race.winner.is_guess]
    best = min(reactions, key=lambda ruling: ruling.reaction_ns, default=None)
    return Award(tr("Fastest slap"), best.seat, wording.reaction(best)) if best else None


def _closest(races: Sequence[RaceResult]) -> Award | None:
    contested = [(race, slap) for race in races if (slap := race.runner_up)]
    if not contested:
        return None
    race, slap = min(contested, key=lambda pair: pair[0].margin_ns(pair[1]))
    value = tr("dead heat") if slap.ruling.dead_heat else wording.lead(race.margin(slap))
    return Award(tr("Closest finish"), race.winner.player.seat, value)


def _comeback(state: MatchState) -> Award | None:
    """The longest climb from below a fair share of the cards, by someone who did not lose them all again."""
    dealt = [len(hand) for hand in state.setup.position.hands if hand]
    share = sum(dealt) // max(1, len(dealt))
    climbs = [
        (seat, low, high)
        for seat, sizes in state.hand_sizes.items()
        for low, high in zip(accumulate(sizes, min), sizes, strict=True)
        if sizes[-1] and low < min(share, high)
    ]
    if not climbs:
        return None
    seat, low, high = max(climbs, key=lambda climb: (climb[2] - climb[1], climb[0] == state.game.winner))
    value = tr_plural("from {low} to {count} card", "from {low} to {count} cards", high, low=low)
    return Award(tr("Biggest comeback"), seat, value)
