"""Tips for someone's first match: one short sentence, where a picture may not be enough."""

from typing import NamedTuple

from ratscrew.box.play.calls import PENALTIES
from ratscrew.clock import SECOND
from ratscrew.engine.events import Cost
from ratscrew.language import tr
from ratscrew.match.announcements import Announcement, Kind
from ratscrew.match.state import MatchState

TIP_NS = 4 * SECOND
_TAUGHT = ("double", "sandwich")  # by the lesson, and by their pictures


class Tip(NamedTuple):
    topic: str  # each is explained once in a first match
    seat: int  # whom it is for
    words: str


def tip_for(told: Announcement, state: MatchState) -> Tip | None:
    """The sentence that explains an announcement, if it needs one.

    A pattern is only ever named once it has been slapped or covered. Play goes on while a tip is read, so its words
    must still be true a few cards later.
    """
    rules, seat = state.rules, told.seat
    match told.kind:
        case Kind.CHALLENGE if told.other:
            return Tip("challenge", told.other, tr("Lay J, Q, K or A, or lose the pile"))
        case Kind.CARD_LAID | Kind.CHALLENGE if not state.game.hands[seat] and rules.slap_in and rules.in_play:
            return Tip("no cards", seat, tr("No cards? You can slap back in"))
        case Kind.SLAP_COVERED:
            return Tip("covered", seat, tr("Just too late, which costs nothing"))
        case Kind.FALSE_SLAP | Kind.FALSE_START if told.cost is Cost.STRIKE and rules.strikes:
            return Tip("strike", seat, tr("With no cards, a false slap is a strike"))
        case Kind.FALSE_SLAP | Kind.FALSE_START if state.game.cards_to_sit_out(seat):
            return Tip("sitting out", seat, tr("No slapping until your ring runs out"))
        case Kind.PILE_SLAPPED | Kind.SLAPPED_IN if told.ruling and told.ruling.dead_heat:
            return Tip("dead heat", seat, tr("A dead heat goes to the fewest cards"))
        case Kind.PILE_SLAPPED | Kind.SLAPPED_IN if told.patterns[0].name not in _TAUGHT:
            pattern = told.patterns[0]
            words = tr(pattern.words) if pattern.built_in else pattern.words
            return Tip(f"pattern {pattern.name}", seat, tr("Slap on {cards}", cards=words))
        case Kind.CHALLENGE_WON | Kind.CHALLENGE_LOST_TO_CPU if told.other:
            return Tip("challenge lost", told.other, tr("No J, Q, K or A came, so the pile is lost"))
    return None


class FirstMatchTips:
    """Explains each topic once, to a person. A tip with no time to be read waits until its topic comes up again."""

    def __init__(self) -> None:
        self._explained: set[str] = set()
        self.caption, self.reader, self._topic, self._until_ns = "", 0, "", 0

    def hear(self, told: Announcement, state: MatchState) -> None:
        outdated = told.kind in PENALTIES if self._topic == "covered" else self._topic == "challenge" and told.shares
        if self.caption and outdated:
            self.caption, self._until_ns = "", 0
        tip = None if state.rules.pictures else tip_for(told, state)
        if not tip or tip.seat not in state.players or state.players[tip.seat].cpu:
            return
        if tip.topic not in self._explained and told.at_ns >= self._until_ns - TIP_NS // 2:
            self._explained.add(tip.topic)
            self.caption, self.reader, self._topic, self._until_ns = tip.words, tip.seat, tip.topic, told.at_ns + TIP_NS

    def advance(self, now_ns: int) -> bool:
        """Returns whether a tip has just run out."""
        over = bool(self.caption) and now_ns >= self._until_ns
        self.caption = "" if over else self.caption
        return over
