"""Announcements: one value for each thing that happens in a match, with no words in it.

`Announcer` makes them all. The screen (`box/play/calls.py`), the sounds (`box/play/sounds.py`), the tips
(`box/play/tips.py`) and the transcript (`match/narrator.py`) each render the same value.
"""

from enum import Enum, auto
from typing import NamedTuple

from ratscrew.clock import SECOND
from ratscrew.engine.cards import Card
from ratscrew.engine.events import Claim, Cost, Ending
from ratscrew.engine.patterns import Pattern
from ratscrew.match.events import Joined, MatchEvent, Restarted
from ratscrew.match.player import Player
from ratscrew.match.race_result import Margin
from ratscrew.match.state import MatchState
from ratscrew.referee import facts
from ratscrew.referee.facts import Reason, Ruling, Verdict

LAST_SECONDS = 10  # of a timed game, which are counted down


class Kind(Enum):
    """What happened. The comments name the fields of `Announcement` that each group fills in."""

    # `cards` is the one card.
    CARD_LAID = auto()
    CHALLENGE = auto()  # `other` must answer it, if anyone can
    CARD_SHOWN_AGAIN = auto()

    # The verdict on one slap, with its `ruling`, `patterns` and `cards`. The pile or the penalty is announced next.
    SLAP_FIRST = auto()
    SLAP_BEATEN = auto()  # by a `margin`
    SLAP_OUT_OF_THE_RUNNING = auto()  # its head start ranks it first, but it fell after the pattern had gone
    SLAP_COVERED = auto()
    SLAP_WRONG = auto()

    # A penalty, with its `cost`. `cards` are those paid, to `other` or under the pile.
    FALSE_SLAP = auto()
    FALSE_START = auto()
    OUT_OF_TURN = auto()

    # A pile of `cards` is taken, in `shares`. If a slap won it, that slap is the `ruling`.
    PILE_SLAPPED = auto()
    SLAPPED_IN = auto()
    CHALLENGE_WON = auto()  # `other` ran out of chances, if anyone did
    CHALLENGE_LOST_TO_CPU = auto()  # the same, where `other` is a person and a CPU takes the pile
    LAST_TO_LAY = auto()
    PATTERN_MISSED = auto()
    PILE_FORFEITED = auto()

    # A drill has no hands to win cards for or to pay from, so these stand in for its piles and penalties.
    DRILL_CAUGHT = auto()
    DRILL_MISSED = auto()
    DRILL_FALSE_SLAP = auto()
    DRILL_GUESS = auto()

    # The flow of the match.
    PAUSED = auto()
    PRESSES_LOST = auto()
    BARRED = auto()
    RESUMED = auto()
    RESTARTED = auto()
    HEAD_START_SET = auto()  # to `head_start_ns`
    JOINED = auto()  # with the `player`
    LEFT = auto()
    SECOND_LEFT = auto()  # one of the last, with `seconds_left`
    TIME_UP = auto()

    # The end of a game, with its `ending`.
    GAME_WON = auto()
    GAME_LOST_TO_CPU = auto()  # a CPU beat the people, so there is nothing to celebrate
    GAME_DRAWN = auto()


class Share(NamedTuple):
    """One seat's part of a pile."""

    seat: int
    name: str
    cards: int


class Announcement(NamedTuple):
    """One thing that happened. It holds all that a renderer needs, so it stays true as the match moves on."""

    kind: Kind
    at_ns: int
    seat: int = 0  # who did it, or took the pile; 0 for nobody
    name: str = ""
    other: int = 0  # a second seat that it concerns
    other_name: str = ""
    gentle: bool = False  # the rules ask for kind words and sounds
    cards: tuple[Card, ...] = ()  # in the order laid
    patterns: tuple[Pattern, ...] = ()
    ruling: Ruling | None = None
    margin: Margin | None = None
    shares: tuple[Share, ...] = ()  # the first is `seat`'s
    cost: Cost = Cost.NONE
    sit_out_cards: int = 0  # how many cards a penalised seat may not slap
    head_start_ns: int = 0
    seconds_left: int = 0
    player: Player | None = None
    ending: Ending | None = None


class Announcer:
    """Moves a match's `state` on with each event, and says what happened."""

    def __init__(self, state: MatchState, drill: bool = False) -> None:
        self.state, self._drill = state, drill
        self._seconds_left: int | None = None

    def hear(self, event: MatchEvent) -> Announcement | None:
        """Apply the event to the state. Returns its announcement, or None if there is nothing to tell."""
        state = self.state
        last_to_lay = state.game.last_to_lay
        leaver = state.name(event.seat) if isinstance(event, facts.Left) else ""
        had_no_cards = isinstance(event, facts.Taken) and not state.game.hands[event.take.seat]
        state.apply(event)
        match event:
            case facts.Laid(at_ns, seat, card) if state.game.challenger == seat:
                return _about(state, Kind.CHALLENGE, at_ns, seat, state.game.turn)._replace(cards=(card,))
            case facts.Laid(at_ns, seat, card):
                return _about(state, Kind.CARD_LAID, at_ns, seat)._replace(cards=(card,))
            case facts.Shown(at_ns, card, again):
                return _about(state, Kind.CARD_SHOWN_AGAIN, at_ns)._replace(cards=(card,)) if again else None
            case Ruling():
                return self._verdict(event)
            case facts.Penalised():
                return self._penalty(event)
            case facts.Taken():
                return self._pile(event, last_to_lay, had_no_cards)
            case facts.Hidden(at_ns, lost):
                return _about(state, Kind.PRESSES_LOST if lost else Kind.PAUSED, at_ns)
            case facts.Barred(at_ns, seat):
                return _about(state, Kind.BARRED, at_ns, seat)
            case facts.HeadStartSet(at_ns, seat, head_start_ns):
                return _about(state, Kind.HEAD_START_SET, at_ns, seat)._replace(head_start_ns=head_start_ns)
            case facts.Resumed(at_ns):
                return _about(state, Kind.RESUMED, at_ns)
            case Restarted(at_ns):
                return _about(state, Kind.RESTARTED, at_ns)
            case Joined(at_ns, player):
                return _about(state, Kind.JOINED, at_ns, player.seat)._replace(player=player)
            case facts.Left(at_ns, seat):
                return _about(state, Kind.LEFT, at_ns, seat)._replace(name=leaver)
            case facts.Over(at_ns):
                return game_result(state, at_ns)

    def seconds_left(self, now_ns: int) -> int | None:
        """The time left in a timed game, rounded up. None if the game has no time limit."""
        if not self.state.rules.minutes:
            return None
        limit_ns = round(self.state.rules.minutes * 60 * SECOND)
        return max(0, -((self.state.played_ns(now_ns) - limit_ns) // SECOND))

    def watch_clock(self, now_ns: int) -> Announcement | None:
        """Announce each of a timed game's last seconds, once, as it comes."""
        before, left = self._seconds_left, self.seconds_left(now_ns)
        self._seconds_left = left
        if left is None or before in (None, left) or left > LAST_SECONDS or self.state.game.ending:
            return None
        return _about(self.state, Kind.SECOND_LEFT if left else Kind.TIME_UP, now_ns)._replace(seconds_left=left)

    def _verdict(self, ruling: Ruling) -> Announcement:
        race, slap, margin = self.state.race, self.state.slaps[-1], None
        if ruling.verdict is Verdict.WON:
            kind = Kind.SLAP_FIRST
        elif ruling.verdict is Verdict.FALSE:
            kind = Kind.SLAP_WRONG
        elif ruling.reason is Reason.COVERED:
            kind = Kind.SLAP_COVERED
        elif race and (race.margin_ns(slap) > 0 or ruling.dead_heat):
            kind, margin = Kind.SLAP_BEATEN, race.margin(slap)
        else:
            kind = Kind.SLAP_OUT_OF_THE_RUNNING
        told = _about(self.state, kind, ruling.at_ns, ruling.seat)
        return told._replace(cards=ruling.cards, patterns=ruling.patterns, ruling=ruling, margin=margin)

    def _penalty(self, fact: facts.Penalised) -> Announcement:
        state, penalty = self.state, fact.penalty
        ruling = None if fact.out_of_turn else state.slaps[-1].ruling
        if ruling is None:
            kind = Kind.OUT_OF_TURN
        elif self._drill:
            kind = Kind.DRILL_GUESS if ruling.patterns else Kind.DRILL_FALSE_SLAP
        else:
            kind = Kind.FALSE_START if ruling.reason is Reason.FALSE_START else Kind.FALSE_SLAP
        return _about(state, kind, fact.at_ns, penalty.seat, penalty.to_seat)._replace(
            cards=penalty.cards,
            ruling=ruling,
            cost=penalty.cost,
            sit_out_cards=state.game.cards_to_sit_out(penalty.seat) if ruling else 0,
        )

    def _pile(self, fact: facts.Taken, last_to_lay: int, had_no_cards: bool) -> Announcement:
        state, take = self.state, fact.take
        won = state.race.winner.ruling if state.race and take.claim is Claim.SLAP else None
        loser = last_to_lay if take.claim is Claim.CHALLENGE and last_to_lay != take.seat else 0
        if self._drill:
            kind = Kind.DRILL_CAUGHT if won else Kind.DRILL_MISSED
        elif take.claim is Claim.SLAP:
            kind = Kind.SLAPPED_IN if had_no_cards else Kind.PILE_SLAPPED
        elif _lost_to_cpu(state, loser, take.seat):
            kind = Kind.CHALLENGE_LOST_TO_CPU
        else:
            kind = _CLAIMED[take.claim]
        patterns = won.patterns if won else ()
        if kind in (Kind.PATTERN_MISSED, Kind.DRILL_MISSED):
            patterns = tuple(pattern for pattern in state.rules.in_play if pattern.matches(take.laid))
        return _about(state, kind, fact.at_ns, take.seat, loser)._replace(
            cards=won.cards if won else take.laid,
            patterns=patterns,
            ruling=won,
            shares=tuple(Share(seat, state.name(seat), cards) for seat, cards in take.shares),
        )


_CLAIMED = {
    Claim.CHALLENGE: Kind.CHALLENGE_WON,
    Claim.LAST_TO_LAY: Kind.LAST_TO_LAY,
    Claim.MISSED: Kind.PATTERN_MISSED,
    Claim.FORFEIT: Kind.PILE_FORFEITED,
}


def game_result(state: MatchState, at_ns: int) -> Announcement:
    """Announce how a game that is over came out. The winner screen asks again, a little after the last pile."""
    winner = state.game.winner
    if not winner:
        kind = Kind.GAME_DRAWN
    elif any(_lost_to_cpu(state, seat, winner) for seat in state.players):
        kind = Kind.GAME_LOST_TO_CPU
    else:
        kind = Kind.GAME_WON
    return _about(state, kind, at_ns, winner)._replace(ending=state.game.ending)


def _about(state: MatchState, kind: Kind, at_ns: int, seat: int = 0, other: int = 0) -> Announcement:
    name, other_name = state.name(seat) if seat else "", state.name(other) if other else ""
    return Announcement(kind, at_ns, seat, name, other, other_name, state.rules.gentle)


def _lost_to_cpu(state: MatchState, loser: int, winner: int) -> bool:
    lost, won = state.players.get(loser), state.players.get(winner)
    return bool(lost and not lost.cpu and won and won.cpu)
