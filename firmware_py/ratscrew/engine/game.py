"""The game itself: whose turn it is and where the cards go. Who slapped first is the referee's business."""

from collections import deque
from collections.abc import Collection, Mapping
from itertools import cycle, islice

from ratscrew.engine.cards import TEN, Card
from ratscrew.engine.events import Claim, Cost, Ending, Lay, Penalty, Take
from ratscrew.engine.patterns import Pattern
from ratscrew.engine.position import Position
from ratscrew.engine.rules import RuleSet


class GameEngine:
    """Until the game has an `ending`, exactly one of `turn` and `owed_to` names a seat; the other is 0.

    Methods that take `seen` judge by the pile as it was when that many of its cards had been laid.
    """

    def __init__(self, rules: RuleSet, position: Position) -> None:
        self.rules = rules
        self.seats = range(1, len(position.hands) + 1)
        self.hands = {seat: deque(hand) for seat, hand in enumerate(position.hands, 1)}
        self.strikes = dict.fromkeys(self.seats, 0) | dict(enumerate(position.strikes, 1))
        self.piles_won = dict.fromkeys(self.seats, 0) | dict(enumerate(position.piles_won, 1))
        self.cards_laid = position.cards_laid
        self.piles_taken = sum(position.piles_won)
        self.players = position.players or max(2, sum(map(bool, position.hands)))
        self.winner = 0
        self.ending: Ending | None = None
        self.time_is_up = False  # a short game's clock has run out
        self._total = sum(map(len, position.hands)) + len(position.burned)
        self._after = {s: tuple(islice(cycle(self.seats), s, s + len(self.seats) - 1)) for s in self.seats}
        self._chances = dict(rules.chances)
        self._patterns = rules.in_play
        self._positions: set[tuple[object, ...]] = set()
        self._begin_pile(position.leader if self.hands[position.leader] else self._next_with_cards(position.leader))
        self.burned = list(position.burned)
        self._barred_through = dict.fromkeys(self.seats, 0) | dict(enumerate(position.sitting_out, 1))
        self._repeats()

    def _begin_pile(self, leader: int) -> None:
        self.pile: list[Card] = []  # in the order laid
        self.burned = []  # newest first
        self.turn, self.owed_to, self.last_to_lay = leader, 0, 0
        self.challenger, self.chances_given, self.chances_left = 0, 0, 0
        self._made: list[tuple[Pattern, ...]] = [()]
        self._in_this_pile = [seat for seat in self.seats if self.hands[seat]]
        self.shut_out = () if self.rules.slap_in else tuple(s for s in self.seats if not self.hands[s])

    def position(self) -> Position:
        """The position before a pile's first card."""
        return Position(
            tuple(map(tuple, self.hands.values())),
            tuple(self.burned),
            self.turn or self.winner or 1,
            tuple(self.strikes.values()),
            tuple(self.piles_won.values()),
            self.cards_laid,
            tuple(self._barred_through.values()) if any(self._barred_through.values()) else (),
            self.players if self.rules.sit_out_share else 0,
        )

    def patterns_at(self, seen: int) -> tuple[Pattern, ...]:
        return self._made[seen]

    def score(self, seat: int) -> int:
        """What decides a timed game: the cards that the seat holds, or in a picture game the piles that it has won."""
        return self.piles_won[seat] if self.rules.pictures else len(self.hands[seat])

    def struck_out(self, seat: int) -> bool:
        return not self.hands[seat] and 0 < self.rules.strikes <= self.strikes[seat]

    def may_slap(self, seat: int, seen: int) -> bool:
        if seen <= self._barred_through[seat] or seat in self.shut_out:
            return False
        return not (self.strikes[seat] and self.struck_out(seat))

    def cards_to_sit_out(self, seat: int) -> int:
        """How many of the cards still to be laid the seat may not slap."""
        return max(0, self._barred_through[seat] - len(self.pile))

    def lay(self) -> Lay:
        """The seat on turn lays its top card."""
        seat, pile = self.turn, self.pile
        hand = self.hands[seat]
        card = hand.popleft()
        pile.append(card)
        self.cards_laid += 1
        self.last_to_lay = seat
        made: tuple[Pattern, ...] = ()
        for pattern in self._patterns:
            if len(pile) >= pattern.depth and pattern.test(pile):
                made += (pattern,)
        self._made.append(made)

        if chances := self._chances.get(card.rank):
            self.challenger, self.chances_given, self.chances_left = seat, chances, chances
            self._pass_turn(seat)
        elif not self.challenger:
            self._pass_turn(seat)
        elif card.rank == TEN and self.rules.ten_cancels:
            self._end_challenge()
            self._pass_turn(seat)
        else:
            self.chances_left -= 1
            if not self.chances_left:
                self._owe_challenger()
            elif not hand:
                self._ran_out(seat)
        return Lay(seat, card, made)

    def collect(self) -> Take:
        """The seat that is owed the pile takes it."""
        return self.take(self.owed_to, Claim.CHALLENGE if self.challenger else Claim.LAST_TO_LAY)

    def take(self, seat: int, claim: Claim, weights: Mapping[int, int] | None = None) -> Take:
        """A seat takes the pile. With `weights`, its own among them, the others get shares, rounded down."""
        cards = self.burned + self.pile
        shares: tuple[tuple[int, int], ...] = ((seat, len(cards)),)
        if weights:
            whole = sum(weights.values())
            others = [(other, len(cards) * weight // whole) for other, weight in weights.items() if other != seat]
            shares = ((seat, len(cards) - sum(share for _, share in others)), *others)
        for taker, share in shares:
            self.hands[taker].extend(cards[:share])
            del cards[:share]
        take = Take(seat, claim, tuple(self.burned), tuple(self.pile), shares)
        self.piles_won[seat] += 1
        self.piles_taken += 1
        carries = self.rules.sit_out_share > 0
        self._barred_through = {each: self.cards_to_sit_out(each) if carries else 0 for each in self.seats}
        self._top_up()
        self._begin_pile(seat)
        self._end_if_over(seat)
        return take

    def _top_up(self) -> None:
        """Whoever was in this pile and is short of `fewest_cards` gets them, one at a time, from the largest hand."""
        fewest = self.rules.fewest_cards
        for seat in self._in_this_pile if fewest else ():
            while len(self.hands[seat]) < fewest:
                largest = max((self.hands[other] for other in self._after[seat]), key=len)
                if len(largest) <= fewest:
                    return
                self.hands[seat].append(largest.popleft())

    def bar(self, seat: int, seen: int) -> None:
        """The seat may not slap until more than `seen` cards of this pile have been laid."""
        self._barred_through[seat] = max(seen, self._barred_through[seat])

    def sit_out(self, seat: int, seen: int) -> None:
        """The seat slapped falsely, and may not slap for as long as the rules say."""
        self.bar(seat, seen + self.rules.sit_out(len(self.burned) + seen, self.players))

    def penalise(self, seat: int, seen: int) -> Penalty:
        """The price of a false slap."""
        rules = self.rules
        self.sit_out(seat, seen)
        if not self.hands[seat]:
            self.strikes[seat] += 1
            return Penalty(seat, Cost.STRIKE)
        other = self._next_with_cards(seat) if rules.penalty in ("give", "forfeit") else 0
        if other and rules.penalty == "forfeit":
            return Penalty(seat, Cost.FORFEIT, (), other, self.take(other, Claim.FORFEIT))
        if rules.penalty == "none" or not rules.penalty_cards:
            return Penalty(seat, Cost.NONE)
        return self.pay(seat, rules.penalty_cards, other)

    def pay(self, seat: int, count: int, to_seat: int = 0) -> Penalty:
        """The seat pays cards from the top of its hand, one by one: under another hand, or else under the pile."""
        hand = self.hands[seat]
        cards = tuple(hand.popleft() for _ in range(min(count, len(hand))))
        if to_seat:
            self.hands[to_seat].extend(cards)
        else:
            self.burned[:0] = reversed(cards)
        if seat == self.turn and not hand:
            self._ran_out(seat)
        return Penalty(seat, Cost.GIVE if to_seat else Cost.BURN, cards, to_seat)

    def heirs(self, seat: int, seated: Collection[int] = ()) -> list[int]:
        """Who would get a leaver's cards, in order: the others who hold cards, or else the others who are `seated`."""
        holders = [other for other in self._after[seat] if self.hands[other]]
        return holders or [other for other in self._after[seat] if other in seated and self.hands[seat]]

    def may_leave(self, seat: int, seated: Collection[int] = ()) -> bool:
        return self.ending is None and bool(self.heirs(seat, seated))

    def leave(self, seat: int, seated: Collection[int] = ()) -> None:
        """A player goes home. Their hand is dealt round and their claim on the pile lapses; their strikes stay."""
        heirs = cycle(self.heirs(seat, seated))
        while self.hands[seat]:
            self.hands[next(heirs)].append(self.hands[seat].popleft())
        self.shut_out = tuple(other for other in self.shut_out if not self.hands[other])
        self._in_this_pile = [other for other in self._in_this_pile if other != seat]
        self.piles_won[seat] = 0
        if self.challenger == seat:
            self._end_challenge()
        if self.last_to_lay == seat:
            self.last_to_lay = 0
        if seat in (self.turn, self.owed_to):
            self.owed_to = 0
            self._pass_turn(seat)

    def _next_with_cards(self, seat: int, but: int = 0) -> int:
        for other in self._after[seat]:
            if self.hands[other] and other != but:
                return other
        return 0

    def _pass_turn(self, seat: int) -> None:
        self.turn = self._next_with_cards(seat, self.challenger or self.last_to_lay)
        if not self.turn:  # if the last to lay has left, the pile goes to the seat that was last to hold a card
            self.owed_to = self.challenger or self.last_to_lay or seat

    def _ran_out(self, seat: int) -> None:
        if self.challenger and self.rules.short_payer == "challenger":
            self._owe_challenger()
        else:
            self._pass_turn(seat)

    def _owe_challenger(self) -> None:
        self.turn, self.owed_to = 0, self.challenger

    def _end_challenge(self) -> None:
        self.challenger, self.chances_given, self.chances_left = 0, 0, 0

    def _end_if_over(self, taker: int) -> None:
        if len(self.hands[taker]) == self._total:
            self._end(Ending.EVERY_CARD, taker)
        elif 0 < self.rules.piles <= self.piles_won[taker]:
            self._end(Ending.PILES, taker)
        elif self.time_is_up and (ahead := self._sole_leader()):
            self._end(Ending.TIME, ahead)
        elif self._repeats():
            self._end(Ending.ENDLESS, 0)

    def _end(self, ending: Ending, winner: int) -> None:
        self.ending, self.winner, self.turn = ending, winner, 0

    def _sole_leader(self) -> int:
        most = max(map(self.score, self.seats))
        ahead = [seat for seat in self.seats if self.score(seat) == most]
        return ahead[0] if len(ahead) == 1 else 0

    def _repeats(self) -> bool:
        """With nothing to slap, only the cards that start or end a challenge steer the game."""
        if self._patterns:
            return False
        steers = {*self._chances, *([TEN] if self.rules.ten_cancels else [])}
        heaps = (self.burned, *self.hands.values())
        key = (self.turn, *(bytes([card.rank % 256 if card.rank in steers else 0 for card in heap]) for heap in heaps))
        repeated = key in self._positions
        self._positions.add(key)
        return repeated
