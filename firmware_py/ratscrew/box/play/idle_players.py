"""Notices who is being flipped for, and a lone player who has walked away. `referee/pacing.py` times those flips."""

from collections.abc import Set

from ratscrew.clock import SECOND
from ratscrew.engine.events import Claim
from ratscrew.inputs.signals import Press, Role
from ratscrew.language import tr
from ratscrew.match.events import MatchEvent
from ratscrew.match.state import MatchState
from ratscrew.referee.facts import Laid, Resumed, Taken

# Both must hold: time alone would stop someone who is waiting for a pattern, and misses alone someone who is slow.
AWAY_NS, AWAY_MISSES = 15 * SECOND, 3


class IdlePlayers:
    """A miss is a race run without someone, or a card flipped for someone who has been flipping for themselves.

    Those who leave the flipping to the box have nothing to press until a pattern comes, however long that takes.
    Seats in `dealt_for` are not asked to flip at all.
    """

    def __init__(self, state: MatchState, dealt_for: Set[int], start_ns: int) -> None:
        self._state, self._dealt_for = state, dealt_for
        self._flipped_for: set[int] = set()
        self._flippers: set[int] = set()  # who flip for themselves
        self._seen_ns, self._misses = start_ns, 0

    def pressed(self, press: Press) -> None:
        self._seen_ns, self._misses = press.at_ns, 0
        role, seat = press.button
        if role is Role.FLIP:
            self._flipped_for.discard(seat)
            self._flippers.add(seat)
        elif seat in self._flipped_for:  # they are here, and content to be flipped for
            self._flippers.discard(seat)

    def hear(self, event: MatchEvent) -> None:
        match event:
            case Laid(automatic=True, seat=seat) if seat in self._people() and seat not in self._dealt_for:
                self._flipped_for.add(seat)
                if seat in self._flippers:
                    self._misses += 1
            case Taken(take=take) if take.claim is Claim.SLAP and take.seat not in self._people():
                self._misses += 1
            case Resumed():
                self._seen_ns, self._misses = event.at_ns, 0

    def walked_away(self, now_ns: int) -> bool:
        if self._misses < AWAY_MISSES or now_ns - self._seen_ns < AWAY_NS or len(people := self._people()) != 1:
            return False
        game = self._state.game
        return not (game.struck_out(people[0]) or people[0] in game.shut_out)  # they may only be watching

    @property
    def caption(self) -> str:
        people, hands = self._people(), self._state.game.hands
        names = [self._state.name(seat) for seat in people if seat in self._flipped_for and hands[seat]]
        if not names:
            return ""
        return tr("Flipping for you") if len(people) == 1 else tr("Flipping for {names}", names=", ".join(names))

    def _people(self) -> list[int]:
        return [seat for seat, player in self._state.players.items() if not player.cpu]
