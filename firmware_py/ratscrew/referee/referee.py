"""The referee: presses and the times that cards became visible go in; moves and rulings come out.

It walks along one time line, and only as far as it is told that every press is in. So the game depends on the times
alone, and not on when or in what order they were delivered.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from random import Random

from ratscrew.clock import MS, ms_to_ns
from ratscrew.engine.events import Claim, Penalty, Take
from ratscrew.engine.game import GameEngine
from ratscrew.inputs.signals import PIN_TIMING, Gap, Press, Role
from ratscrew.referee.agenda import Agenda, Order, OrderKind
from ratscrew.referee.facts import (
    Barred,
    Fact,
    HeadStartSet,
    Hidden,
    Laid,
    Left,
    Over,
    Penalised,
    Reason,
    Resumed,
    Shown,
    Taken,
    Verdict,
)
from ratscrew.referee.game_clock import GameClock
from ratscrew.referee.pacing import Pacing
from ratscrew.referee.race import Race, SeenPile

RERUN_WAIT_NS = (1500 * MS, 3000 * MS)
HANDS_DOWN_NS = 1000 * MS  # a slap later than this into that wait is a guess, and forfeits the rerun

Timer = tuple[int, Callable[[], None]]


@dataclass(frozen=True)
class RefereeOptions:
    """How one game is refereed, beyond its rules."""

    start_ns: int = 0  # no card is laid before this
    played_ns: int = 0  # of a short game's time, if it is being resumed
    seed: int = 0
    lots: Sequence[int] = ()  # the winners of the first lots, where they are known from a record
    head_starts_ns: Mapping[int, int] = field(default_factory=dict)
    pars_ns: Mapping[int, int] = field(default_factory=dict)  # the quickest that a head start may rank a seat's slap
    # Asked just before each pile's first card, with the time: the head starts from now on.
    next_head_starts: Callable[[int], Iterable[HeadStartSet]] = lambda at_ns: ()
    widest_dead_heat_ns: int = PIN_TIMING.resolution_ns  # between any two of the inputs
    flips_for_idle: bool = False
    dealt_for: Set[int] = frozenset()  # seats that never have to flip
    # When a card laid at a given time becomes visible. With a real screen this is None, and `shown` is called.
    appears: Callable[[int], int] | None = None


class Referee:
    def __init__(self, game: GameEngine, options: RefereeOptions) -> None:
        self.game, self.options = game, options
        self.listeners: list[Callable[[Fact], None]] = []  # called in order of time; they may add presses
        self.now_ns = min(0, options.start_ns)
        self.widest_dead_heat_ns = options.widest_dead_heat_ns  # a board's clock error changes as it runs
        self.hidden: Hidden | None = None
        self.pausing = False
        self.spent = 0  # the card that was on top through a pause: slaps on it count for nothing
        self.seen = 0  # how many of the pile's cards are visible
        self.race: Race | None = None  # open, and not yet decided
        self._head_starts_ns = dict(options.head_starts_ns)
        self._pars_ns = dict(options.pars_ns)
        self.clock = GameClock(game.rules, options.played_ns, options.start_ns)
        self.pacing = Pacing(
            game.rules, options.start_ns, self._head_starts_ns, options.flips_for_idle, options.dealt_for
        )
        self._agenda = Agenda()
        self._rng = Random(options.seed)
        self._lots = list(options.lots)
        self._shown_ns: list[int] = []  # for each laid card, once it is known
        self._again = False  # the top card is on its way back to the screen
        self._lost_until_ns = 0
        self._rerun_ns: int | None = None
        self._decided: Race | None = None
        self._flips_in_race: dict[int, Press] = {}  # each seat's latest
        self._warned: dict[tuple[int, Role], int] = {}  # the card on which a seat was last late, or out of turn
        self._orders = {s: [*game.seats[s:], *game.seats[:s]] for s in (0, *game.seats)}

    # What it is told. Nothing happens until `advance`.

    def press(self, press: Press) -> None:
        if press.button.seat in self.game.seats:
            self._agenda.add(press)

    def withdraw(self, press: Press) -> None:
        """A CPU player pulls its hand back."""
        self._agenda.withdraw(press)

    def order(self, order: Order) -> None:
        self._agenda.add(order)

    def gap(self, gap: Gap) -> None:
        self.order(Order(OrderKind.LOSE, gap.start_ns, until_ns=gap.end_ns))

    def shown(self, at_ns: int) -> None:
        """Every card laid so far is on the screen from this time."""
        if not self.hidden:
            if self._shown_ns and at_ns < self._shown_ns[-1]:
                at_ns = self._shown_ns[-1]
            self._shown_ns += [at_ns] * (len(self.game.pile) - len(self._shown_ns))

    # The time line.

    def advance(self, horizon_ns: int) -> None:
        """Deal with everything before `horizon_ns`. The caller vouches that no earlier press is still to come."""
        while self.step(horizon_ns):
            pass

    def step(self, horizon_ns: int) -> bool:
        """Deal with the next thing, if there is one before `horizon_ns`."""
        timer, next_ns = self._next_timer(), self._agenda.next_ns
        if timer and timer[0] < horizon_ns and (next_ns is None or timer[0] <= next_ns):
            if timer[0] > self.now_ns:
                self.now_ns = timer[0]
            timer[1]()
        elif next_ns is not None and next_ns < horizon_ns:
            self.now_ns = max(self.now_ns, next_ns)
            item = self._agenda.pop(self._seat_order())
            if isinstance(item, Order):
                self._obey(item)
            elif item.button.role is Role.SLAP:
                self._slap(item)
            else:
                self._flip(item)
        else:
            return False
        return True

    def _next_timer(self) -> Timer | None:
        game, pacing = self.game, self.pacing
        if game.ending:
            return None
        if self.hidden:
            return None if self._rerun_ns is None else (self._rerun_ns, self._resume)
        show = (self._shown_ns[self.seen], self._show) if len(self._shown_ns) > self.seen else None
        if self.race:
            closes_ns = max(self.race.latest_ns, self.race.last_call_ns + self.widest_dead_heat_ns)
            return show if show and show[0] <= closes_ns else (closes_ns, self._decide)
        if self.seen < len(game.pile):
            return show
        if game.rules.self_paced and not pacing.held:
            return (self.now_ns, self._pause) if self.pausing else None
        if game.owed_to:
            return pacing.collect_due_ns(), self._collect
        if self.pausing:
            # Every card gets its full race before a pause, pattern or not: so a pause can neither steal nor tell.
            wait_ns = max(pacing.show_ns, pacing.collect_ns)
            return self._shown_ns[-1] + wait_ns if game.pile else self.now_ns, self._pause
        due_ns = pacing.lay_due_ns(game.turn)
        return None if due_ns is None else (due_ns, self._lay)

    def _seat_order(self) -> list[int]:
        return self._orders[self.game.last_to_lay or self.game.turn]

    def _tell(self, fact: Fact) -> None:
        self.clock.hear(fact)
        for listener in self.listeners:
            listener(fact)

    # Cards.

    def _flip(self, press: Press) -> None:
        game, seat = self.game, press.button.seat
        self.pacing.seat_woke(seat)
        if game.ending or self.hidden:
            return
        if self.race:
            self._flips_in_race[seat] = press
        elif game.rules.self_paced:
            if seat == 1 and not self._again:
                self._flip_for_both()
        elif seat == game.turn:
            self.pacing.held = True
        elif (
            game.rules.out_of_turn == "burn"
            and (self.seen and game.turn and not self._again)
            and (seat != game.last_to_lay and game.hands[seat])
            and self._first_time(press, self.seen)
        ):
            self._charge(lambda: game.pay(seat, 1), out_of_turn=True)

    def _flip_for_both(self) -> None:
        if self.game.patterns_at(len(self.game.pile)):  # seen or not, or a quick flip would bury it
            self._hand_over(lambda: self.game.take(2, Claim.MISSED))
        elif self.game.owed_to:
            self._collect()
        else:
            self.pacing.held = True
            if self.now_ns >= self.options.start_ns:  # an earlier flip is held until then
                self._lay()

    def _lay(self) -> None:
        if not self.game.pile:
            self._set_head_starts()
        automatic = not self.pacing.held
        lay = self.game.lay()
        self.pacing.card_laid(lay.seat)
        self._decided = None
        self._tell(Laid(self.now_ns, lay.seat, lay.card, automatic))
        self._ask_screen()

    def _set_head_starts(self) -> None:
        for _, seat, head_start_ns, par_ns in self.options.next_head_starts(self.now_ns):
            if (head_start_ns, par_ns) != (self._head_starts_ns.get(seat, 0), self._pars_ns.get(seat, 0)):
                self._head_starts_ns[seat], self._pars_ns[seat] = head_start_ns, par_ns
                self._tell(HeadStartSet(self.now_ns, seat, head_start_ns, par_ns))

    def _ask_screen(self) -> None:
        if self.options.appears:
            self.shown(self.options.appears(self.now_ns))

    def _show(self) -> None:
        again, self._again = self._again, False
        self.seen += 1
        self.pacing.card_shown(self.now_ns)
        self._tell(Shown(self.now_ns, self.game.pile[self.seen - 1], again))

    def _collect(self) -> None:
        self._hand_over(self.game.collect)

    def _hand_over(self, move: Callable[[], Take], at_ns: int | None = None) -> None:
        at_ns = self.now_ns if at_ns is None else at_ns
        self._read_clock(at_ns)
        self._taken(move(), at_ns)

    def _read_clock(self, at_ns: int) -> None:
        self.game.time_is_up = self.clock.is_up(at_ns)

    def _taken(self, take: Take, at_ns: int) -> None:
        unseen = len(take.laid) - self.seen - self._again
        self.seen, self.spent, self._again, self._shown_ns = 0, 0, False, []
        self._warned.clear()
        self.pacing.pile_taken(at_ns, take)
        self._tell(Taken(at_ns, take, unseen))
        if self.game.ending:
            self._tell(Over(at_ns, self.game.winner, self.game.ending))

    # Slaps.

    def _slap(self, press: Press) -> None:
        game, seat = self.game, press.button.seat
        if game.rules.self_paced and seat != 1:
            return
        if self.hidden or self._again:
            blind = self.hidden and self.hidden.lost and press.at_ns > self._lost_until_ns + HANDS_DOWN_NS
            if blind and game.may_slap(seat, self.seen):
                game.bar(seat, self.seen)
                self._tell(Barred(self.now_ns, seat, self.seen))
            return
        seen = bisect_right(self._shown_ns, press.at_ns, hi=self.seen)
        if self.race:
            if seat in self.race.waiting:
                self.race.enter(press, self._pile_as_seen(seen) if self._is_valid(press, seen) else None)
        elif race := self._decided:
            if seat in race.waiting and press.at_ns < self.pacing.ready_ns:
                race.waiting.remove(seat)
                self._tell(race.seen_pile.rule(press, Verdict.LATE, Reason.BEATEN))
        elif seen > self.spent and game.may_slap(seat, seen):
            if self._is_valid(press, seen):
                self._open_race(press, seen)
            else:
                self._miss(press, seen)

    def _pile_as_seen(self, seen: int) -> SeenPile:
        return SeenPile(tuple(self.game.pile[:seen]), self.game.patterns_at(seen), self._shown_ns[seen - 1])

    def _too_soon(self, press: Press, seen: int) -> bool:
        return press.at_ns - self._shown_ns[seen - 1] < ms_to_ns(self.game.rules.false_start_ms)

    def _is_valid(self, press: Press, seen: int) -> bool:
        return bool(self.game.patterns_at(seen)) and not self._too_soon(press, seen)

    def _open_race(self, press: Press, seen: int) -> None:
        seen_pile = self._pile_as_seen(seen)
        waiting = {seat for seat in self.game.seats if self.game.may_slap(seat, seen)}
        scramble_ns = ms_to_ns(self.game.rules.scramble_ms)
        self.race = Race(seen_pile, waiting, self._head_starts_ns, self._pars_ns, scramble_ns)
        self.race.enter(press, seen_pile)

    def _decide(self) -> None:
        race, self.race = self.race, None
        assert race is not None
        held = {seat: len(hand) for seat, hand in self.game.hands.items()}
        rulings = race.decide(held, self._seat_order(), self._draw_lot)
        for ruling in rulings:
            self._tell(ruling)
        at_ns = max(race.latest_ns, race.last_call_ns)
        self._hand_over(lambda: self.game.take(rulings[0].seat, Claim.SLAP, race.weights(rulings)), at_ns)
        self._decided = race
        flips, self._flips_in_race = self._flips_in_race, {}
        for flip in flips.values():
            if flip.at_ns >= (rulings[0].at_ns if flip.button.seat == rulings[0].seat else at_ns):
                self._flip(flip)

    def _draw_lot(self, seats: Sequence[int]) -> int:
        known = self._lots.pop(0) if self._lots else 0
        return known if known in seats else self._rng.choice(seats)

    def _miss(self, press: Press, seen: int) -> None:
        game, seat = self.game, press.button.seat
        grace_ns = ms_to_ns(game.rules.grace_ms) + self._head_starts_ns.get(seat, 0)
        too_soon = self._too_soon(press, seen)
        if game.patterns_at(seen - 1) and (too_soon or press.at_ns - self._shown_ns[seen - 1] <= grace_ns):
            if self._first_time(press, seen):
                self._tell(self._pile_as_seen(seen - 1).rule(press, Verdict.LATE, Reason.COVERED))
            return
        reason = Reason.FALSE_START if too_soon else Reason.NO_PATTERN
        self._tell(self._pile_as_seen(seen).rule(press, Verdict.FALSE, reason))
        self._charge(lambda: game.penalise(seat, seen))

    def _first_time(self, press: Press, seen: int) -> bool:
        key = (press.button.seat, press.button.role)
        first, self._warned[key] = self._warned.get(key) != seen, seen
        return first

    def _charge(self, move: Callable[[], Penalty], out_of_turn: bool = False) -> None:
        turn = self.game.turn
        self._read_clock(self.now_ns)
        penalty = move()
        if self.game.turn != turn:
            self.pacing.turn_moved(self.now_ns)
        self._tell(Penalised(self.now_ns, penalty, out_of_turn))
        if penalty.take:
            self._taken(penalty.take, self.now_ns)

    # Interruptions.

    def _obey(self, order: Order) -> None:
        paused = self.hidden is not None and not self.hidden.lost
        if self.game.ending:
            return
        if order.kind is OrderKind.PAUSE:
            self.pausing = not paused
        elif order.kind is OrderKind.RESUME:
            self.pausing = False
            if self.hidden:
                self._resume()
        elif order.kind is OrderKind.LOSE and not paused:
            self._lose(order.until_ns)
        elif order.kind is OrderKind.LEAVE and not self.race and self.game.may_leave(order.seat, order.seated):
            before = self.game.turn, self.game.owed_to
            self.game.leave(order.seat, order.seated)
            self._head_starts_ns.pop(order.seat, None)  # it was theirs, not the seat's
            self._pars_ns.pop(order.seat, None)
            if (self.game.turn, self.game.owed_to) != before:
                self.pacing.turn_moved(self.now_ns)
            self._tell(Left(self.now_ns, order.seat))

    def _pause(self) -> None:
        self.pausing = False
        self.spent = 0 if self.game.rules.self_paced else self.seen
        self._hide(lost=False)

    def _lose(self, until_ns: int | None) -> None:
        if until_ns is not None:
            self._lost_until_ns = max(self._lost_until_ns, until_ns, self.now_ns)
            self._rerun_ns = self._lost_until_ns + (self._rng.randint(*RERUN_WAIT_NS) if self.game.pile else 0)
        if not self.hidden:
            self.race, self._flips_in_race = None, {}
            self._hide(lost=True)

    def _hide(self, lost: bool) -> None:
        self.hidden = Hidden(self.now_ns, lost)
        self._tell(self.hidden)

    def _resume(self) -> None:
        self.hidden, self._rerun_ns = None, None
        if self.seen and self.seen == len(self.game.pile):
            self.seen, self._again = self.seen - 1, True
        del self._shown_ns[self.seen :]
        self.pacing.turn_ns = max(self.pacing.turn_ns, self.now_ns)
        self._tell(Resumed(self.now_ns))
        if self.game.pile:
            self._ask_screen()
