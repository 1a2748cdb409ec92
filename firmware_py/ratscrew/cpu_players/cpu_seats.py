"""Connects CPU players to the referee: shows them visible cards and queues their presses ahead of time.

Everything happens on the referee's own time line, so the game does not depend on how `advance` is batched.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from random import Random

from ratscrew.clock import MS, ms_to_ns
from ratscrew.cpu_players.gambler import Gambler
from ratscrew.cpu_players.memoriser import Memoriser
from ratscrew.cpu_players.observations import Handed, Observation
from ratscrew.cpu_players.profiles import STRENGTHS, parse_cpu
from ratscrew.cpu_players.reflex import ReflexBrain
from ratscrew.engine.cards import Card
from ratscrew.engine.events import Cost, Penalty
from ratscrew.engine.rules import RuleSet
from ratscrew.inputs.signals import CPU_TIMING, Button, Press, Role
from ratscrew.match.player import Player
from ratscrew.referee.facts import Fact, Hidden, Laid, Left, Over, Penalised, Resumed, Shown, Taken
from ratscrew.referee.pacing import IDLE_NS
from ratscrew.referee.referee import Referee

BRAINS = {"reflex": ReflexBrain, "memoriser": Memoriser, "gambler": Gambler}
NOTICE_NS = 250 * MS  # to see that it is one's turn
FOLLOW_THROUGH_NS = 600 * MS  # a beaten hand still lands this long after the pile has gone, for the photo finish
_button = cache(Button)


def make_brain(player: Player, rules: RuleSet, seed: int) -> ReflexBrain:
    strength, style = parse_cpu(player.cpu).split(":")
    return BRAINS[style](player.seat, rules, STRENGTHS[strength], Random(f"cpu {player.seat} {seed}"))


def seat_cpus(referee: Referee, players: Sequence[Player], seed: int) -> "CpuSeats":
    """From now on, those of the players that have a `cpu` press their own buttons."""
    return CpuSeats(referee, [make_brain(player, referee.game.rules, seed) for player in players if player.cpu])


class CpuSeats:
    def __init__(self, referee: Referee, brains: Iterable[ReflexBrain]) -> None:
        self._referee, self._game = referee, referee.game
        self._self_paced = referee.game.rules.self_paced
        # In a self-paced game the referee plays seat 2. A CPU in seat 1 stands in for the person.
        self._brains = {brain.seat: brain for brain in brains if brain.seat == 1 or not self._self_paced}
        self._slaps: dict[int, Press] = {}
        self._flip: Press | None = None
        self._burned: list[Card | None] = [None] * len(self._game.burned)  # those left from the deal were never shown
        referee.listeners.append(self._hear)
        self._take_stock()

    def unseat(self, seat: int) -> None:
        """The seat's CPU gets up, and presses nothing more."""
        self._brains.pop(seat, None)
        if seat in self._slaps:
            self._referee.withdraw(self._slaps.pop(seat))
        if self._flip and self._flip.button.seat == seat:
            self._drop_flip()

    def _hear(self, fact: Fact) -> None:
        match fact:
            case Shown():
                self._see_card()
            case Laid():
                self._drop_flip()
            case Penalised():
                self._see_penalty(fact.penalty)
            case Taken():
                self._see_take(fact)
            case Hidden():
                self._drop_flip()
                for seat in list(self._slaps):
                    self._pull_back(seat, 0)
            case Resumed():
                self._take_stock()
            case Left():
                self.unseat(fact.seat)
                for brain in self._brains.values():
                    brain.forget()
                self._take_stock()
            case Over():
                self._drop_flip()

    # Eyes.

    def _view(self) -> Observation | None:
        """None while a laid card is not visible: even whose turn it is would give that card away."""
        game, seen = self._game, self._referee.seen
        if seen < len(game.pile) or self._referee.hidden or game.ending:
            return None
        pattern, sizes = bool(game.patterns_at(seen)), tuple(map(len, game.hands.values()))
        return Observation(
            tuple(game.pile), pattern, len(game.burned), sizes, game.turn, game.challenger, game.chances_left
        )

    def _see_card(self) -> None:
        referee, view = self._referee, self._view()
        if view is None:
            return
        seen, live = referee.seen, referee.seen > referee.spent
        for seat, brain in self._brains.items():
            if seat in self._slaps and not self._pull_back(seat, ms_to_ns(brain.strength.stop_ms)):
                continue
            if live and self._game.may_slap(seat, seen):
                after_ms = brain.slap_after_ms(view)
                if after_ms is not None:
                    self._slaps[seat] = self._press(Role.SLAP, seat, referee.now_ns + ms_to_ns(after_ms))
        self._await_card(view)

    def _see_penalty(self, penalty: Penalty) -> None:
        if penalty.cost is Cost.BURN:
            self._burned[:0] = reversed(penalty.cards)
        elif penalty.cost is Cost.GIVE:
            self._show_handed(penalty.to_seat, [None] * len(penalty.cards))
        if not penalty.take:
            self._take_stock()

    def _see_take(self, taken: Taken) -> None:
        laid = taken.take.laid
        cards = [*self._burned, *laid[: len(laid) - taken.unseen], *[None] * taken.unseen]
        self._burned = []
        for seat, share in taken.take.shares:
            self._show_handed(seat, cards[:share])
            del cards[:share]
        self._drop_flip()
        for seat in list(self._slaps):
            self._pull_back(seat, FOLLOW_THROUGH_NS)
        self._take_stock()

    def _show_handed(self, seat: int, cards: Sequence[Card | None]) -> None:
        handed = Handed(seat, tuple(cards))
        for brain in self._brains.values():
            brain.remember(handed)

    def _take_stock(self) -> None:
        if view := self._view():
            self._await_card(view)

    # Hands.

    def _await_card(self, view: Observation) -> None:
        for brain in self._brains.values():
            brain.look_ahead(view)
        seat = 1 if self._self_paced else view.turn
        if self._flip and self._flip.button.seat != seat:
            self._drop_flip()
        if self._flip is None and seat in self._brains:
            self._flip = self._press(Role.FLIP, seat, self._flip_ns(self._brains[seat]))

    def _flip_ns(self, brain: ReflexBrain) -> int:
        now_ns, pacing = self._referee.now_ns, self._referee.pacing
        at_ns = max(pacing.ready_ns, now_ns + NOTICE_NS) + ms_to_ns(brain.dawdle_ms())
        if self._self_paced:  # nobody is racing it, so it finishes its slap first
            return max(at_ns, self._slaps[1].at_ns + NOTICE_NS) if self._slaps else at_ns
        return min(at_ns, max(now_ns, pacing.turn_ns) + IDLE_NS - NOTICE_NS)

    def _press(self, role: Role, seat: int, at_ns: int) -> Press:
        press = Press(_button(role, seat), at_ns, CPU_TIMING)
        self._referee.press(press)
        return press

    def _drop_flip(self) -> None:
        if self._flip and self._flip.at_ns >= self._referee.now_ns:
            self._referee.withdraw(self._flip)
        self._flip = None

    def _pull_back(self, seat: int, needs_ns: int) -> bool:
        """Whether the hand is free: it has landed, or there was time to stop it."""
        left_ns = self._slaps[seat].at_ns - self._referee.now_ns
        if 0 <= left_ns < needs_ns:
            return False
        press = self._slaps.pop(seat)
        if left_ns >= 0:
            self._referee.withdraw(press)
        return True
