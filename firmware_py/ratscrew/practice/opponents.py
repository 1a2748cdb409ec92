"""The ladder: eight CPU opponents, each harder than the last. Beat one to meet the next."""

from dataclasses import dataclass, replace

from ratscrew.cpu_players.profiles import STRENGTHS
from ratscrew.engine.rules import RuleSet
from ratscrew.language import translatable
from ratscrew.match.setup import MatchSetup

# With no challenges every pile is a race, so the quicker hand wins rather than the luckier deal.
_NO_CHANCES = tuple((rank, 0) for rank, _ in RuleSet().chances)  # as a rules file or a record says it
_RULES = RuleSet(
    "ladder", chances=_NO_CHANCES, penalty_cards=3, sit_out_cards=1, sit_out_share=0.6, slap_in=False, piles=5
)


@dataclass(frozen=True)
class Opponent:
    name: str
    title: str
    face: str  # one of the display's portraits
    cpu: str  # its strength and style
    habit: str
    gloat: str  # what it says when it wins

    @property
    def rules(self) -> RuleSet:
        """The rules of a game against it. A gambler's burn only one card, since at three it would never gamble."""
        return replace(_RULES, penalty_cards=1) if self.cpu.endswith(":gambler") else _RULES

    @property
    def typical_ms(self) -> int:
        """About how long it takes over a pattern that it did not see coming."""
        strength = STRENGTHS[self.cpu.partition(":")[0]]
        return int(round(strength.usual_ms + 0.8 * strength.tail_ms, -1))  # near the median of its distribution


OPPONENTS = (
    Opponent(
        "Dozy", translatable("the doorkeeper"), "sleeper", "gentle:reflex",
        translatable("Half asleep. Misses every other pattern."),
        translatable("Oh. Did I win?"),
    ),
    Opponent(
        "Crumb", translatable("the baker"), "baker", "casual:reflex",
        translatable("Looks twice before slapping, and still misses a few."),
        translatable("Slow and steady bakes the loaf."),
    ),
    Opponent(
        "Inky", translatable("the scribe"), "scribe", "casual:memoriser",
        translatable("Slow, but notes the piles. Quicker once they come round again."),
        translatable("I had that one written down."),
    ),
    Opponent(
        "Knuckles", translatable("the jester"), "jester", "steady:gambler",
        translatable("Slaps blind when the pile is big. Win it while it is small."),
        translatable("Who needs to look?"),
    ),
    Opponent(
        "Spike", translatable("the guard"), "guard", "steady:memoriser",
        translatable("Watches where every pile goes. Finish the game early."),
        translatable("Nothing gets past me."),
    ),
    Opponent(
        "Patch", translatable("the tomb robber"), "robber", "sharp:gambler",
        translatable("Quick, greedy, and often wrong."),
        translatable("Finders keepers."),
    ),
    Opponent(
        "Nefertail", translatable("the queen"), "queen", "sharp:memoriser",
        translatable("Quick, calm, and counts the cards."),
        translatable("You may kneel now."),
    ),
    Opponent(
        "Ratses", translatable("the pharaoh"), "pharaoh", "lightning:memoriser",
        translatable("Sees all, forgets little, and almost never slips."),
        translatable("Come back in a thousand years."),
    ),
)  # fmt: skip


def rung_of(setup: MatchSetup) -> int | None:
    """Which opponent a match is against, counting from 0. None if it is no ladder game."""
    if (setup.rules.name, setup.rules.piles) != (_RULES.name, _RULES.piles):  # a stored match keeps its own penalties
        return None
    cpus = sorted(player.cpu for player in setup.players)
    return next((rung for rung, each in enumerate(OPPONENTS) if cpus == ["", each.cpu]), None)
