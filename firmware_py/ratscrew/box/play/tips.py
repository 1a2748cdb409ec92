"""One sentence that explains an announcement, for the attract screen and for someone's first match."""

from typing import NamedTuple

from ratscrew.box.play.calls import PENALTIES
from ratscrew.clock import SECOND
from ratscrew.engine.events import Cost
from ratscrew.language import tr
from ratscrew.match.announcements import Announcement, Kind
from ratscrew.match.state import MatchState
from ratscrew.match.wording import pattern_title

TIP_NS = 4 * SECOND


class Tip(NamedTuple):
    topic: str  # each is explained once in a first match
    words: str


def tip_for(told: Announcement, state: MatchState) -> Tip | None:
    """The sentence that explains an announcement, if it needs one.

    A pattern is only ever named once it has been slapped or covered. Play goes on while a tip is read, so its words
    must still be true a few cards later.
    """
    rules = state.rules
    match told.kind:
        case Kind.CHALLENGE if told.other:
            return Tip("challenge", tr("A challenge: lay J, Q, K or A, or lose the pile."))
        case Kind.CARD_LAID | Kind.CHALLENGE if not state.game.hands[told.seat] and rules.slap_in and rules.in_play:
            return Tip("no cards", tr("{name} has no cards, but can slap back in.", name=told.name))
        case Kind.SLAP_COVERED:
            return Tip("covered", tr("A slap just after a pattern is covered costs nothing."))
        case Kind.OUT_OF_TURN:
            return Tip("out of turn", tr("A flip out of turn costs a card."))
        case Kind.FALSE_SLAP | Kind.FALSE_START if told.cost is Cost.STRIKE:
            return Tip("strike", tr("With no cards to pay, a wrong slap is a strike."))
        case Kind.FALSE_SLAP | Kind.FALSE_START:
            free = told.cost is Cost.NONE
            return Tip("wrong slap", tr("Wait for a pattern.") if free else tr("A wrong slap costs cards."))
        case Kind.PILE_SLAPPED | Kind.SLAPPED_IN if told.ruling and told.ruling.dead_heat:
            return Tip("dead heat", tr("In a dead heat, whoever has fewer cards takes the pile."))
        case Kind.PILE_SLAPPED | Kind.SLAPPED_IN:
            pattern = told.patterns[0]
            if pattern.built_in:
                words = tr("{pattern}: {cards}.", pattern=pattern_title(pattern).capitalize(), cards=tr(pattern.words))
            else:
                words = tr("At this table, slap on: {cards}.", cards=pattern.words)
            return Tip(f"pattern {pattern.name}", words)
        case Kind.CHALLENGE_WON | Kind.CHALLENGE_LOST_TO_CPU:
            return Tip("challenge won", tr("No J, Q, K or A came, so {name} took the pile.", name=told.name))
    return None


class FirstMatchTips:
    """Explains each topic once. A tip that has no time to be read waits for the next announcement on its topic."""

    def __init__(self) -> None:
        self._explained: set[str] = set()
        self.caption, self._topic, self._until_ns = "", "", 0

    def hear(self, told: Announcement, state: MatchState) -> None:
        outdated = told.kind in PENALTIES if self._topic == "covered" else self._topic == "challenge" and told.shares
        if self.caption and outdated:
            self.caption, self._until_ns = "", 0
        tip = tip_for(told, state)
        if tip and tip.topic not in self._explained and told.at_ns >= self._until_ns - TIP_NS // 2:
            self._explained.add(tip.topic)
            self.caption, self._topic, self._until_ns = tip.words, tip.topic, told.at_ns + TIP_NS

    def advance(self, now_ns: int) -> bool:
        """Returns whether a tip has just run out."""
        over = bool(self.caption) and now_ns >= self._until_ns
        self.caption = "" if over else self.caption
        return over
