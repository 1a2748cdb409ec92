"""One race for one pattern: who was first, who cannot be told from them, and who shares."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field

from ratscrew.engine.cards import Card
from ratscrew.engine.patterns import Pattern
from ratscrew.inputs.signals import Press
from ratscrew.referee.facts import Reason, Ruling, Verdict

Lot = Callable[[Sequence[int]], int]


def head_start_used_ns(head_start_ns: int, par_ns: int, reaction_ns: int) -> int:
    """How much earlier a slap is ranked: by its seat's head start, or only by as much as brings it to par."""
    return min(head_start_ns, max(0, reaction_ns - par_ns)) if par_ns else head_start_ns


@dataclass(frozen=True)
class SeenPile:
    """A pile as the screen showed it."""

    cards: tuple[Card, ...]
    patterns: tuple[Pattern, ...]
    shown_ns: int

    def rule(self, press: Press, verdict: Verdict, reason: Reason, dead_heat: bool = False) -> Ruling:
        return Ruling(press, verdict, reason, self.patterns, self.cards, press.at_ns - self.shown_ns, dead_heat)


@dataclass
class Race:
    """Opened by the first valid slap. It outlives the verdict, so that runners-up are still timed."""

    seen_pile: SeenPile
    waiting: set[int]  # seats that may still slap
    head_starts_ns: Mapping[int, int]
    pars_ns: Mapping[int, int]
    scramble_ns: int
    slaps: dict[int, Press] = field(default_factory=dict)
    valid: dict[int, SeenPile] = field(default_factory=dict)

    def enter(self, press: Press, seen_pile: SeenPile | None) -> None:
        """`seen_pile` is the pattern that it landed on, if it landed on one."""
        seat = press.button.seat
        self.waiting.remove(seat)
        self.slaps[seat] = press
        if seen_pile:
            self.valid[seat] = seen_pile

    def rank_ns(self, seat: int) -> int:
        at_ns, shown_ns = self.slaps[seat].at_ns, self.valid.get(seat, self.seen_pile).shown_ns
        return at_ns - head_start_used_ns(self.head_starts_ns.get(seat, 0), self.pars_ns.get(seat, 0), at_ns - shown_ns)

    @property
    def latest_ns(self) -> int:
        return max(press.at_ns for press in self.slaps.values())

    @property
    def last_call_ns(self) -> int:
        """After this, no slap can beat the best so far or earn a share."""
        longest_ns = max((self.head_starts_ns.get(seat, 0) for seat in self.waiting), default=0)
        return min(map(self.rank_ns, self.valid)) + longest_ns + self.scramble_ns

    def decide(self, cards_held: Mapping[int, int], order: Sequence[int], lot: Lot) -> list[Ruling]:
        """Rulings, the winner's first. `order` only lists the seats for the lot in a way that favours none."""
        ranked = sorted((seat for seat in order if seat in self.slaps), key=self.rank_ns)
        heat = self._dead_heat([seat for seat in ranked if seat in self.valid])
        fewest = min(cards_held[seat] for seat in heat)
        equals = [seat for seat in order if seat in heat and cards_held[seat] == fewest]
        if len(equals) > 1:
            winner, reason = lot(equals), Reason.LOT
        elif len(heat) > 1:
            winner, reason = equals[0], Reason.FEWEST_CARDS
        else:
            winner = equals[0]
            overtook = any(self.slaps[seat].at_ns <= self.slaps[winner].at_ns for seat in self.valid if seat != winner)
            reason = Reason.HEAD_START if overtook else Reason.FIRST
        self.seen_pile = self.valid[winner]
        tied = heat if len(heat) > 1 else set()
        rulings = [self.seen_pile.rule(self.slaps[winner], Verdict.WON, reason, bool(tied))]
        for seat in ranked:
            if seat != winner:
                close = self.rank_ns(seat) - self.rank_ns(winner) <= self.scramble_ns
                shares = self.scramble_ns and close and seat in self.valid
                verdict, reason = (Verdict.SHARED, Reason.SCRAMBLE) if shares else (Verdict.LATE, Reason.BEATEN)
                rulings.append(self.seen_pile.rule(self.slaps[seat], verdict, reason, seat in tied))
        return rulings

    def weights(self, rulings: Sequence[Ruling]) -> dict[int, int]:
        """Each sharer's claim on the pile; empty if the winner has it alone."""
        won_ns = self.rank_ns(rulings[0].seat)
        seats = [ruling.seat for ruling in rulings if ruling.verdict is not Verdict.LATE]
        return {s: self.scramble_ns - max(0, self.rank_ns(s) - won_ns) for s in seats} if len(seats) > 1 else {}

    def _dead_heat(self, ranked: Sequence[int]) -> Set[int]:
        first_ns = self.rank_ns(ranked[0])
        firsts = [self.slaps[seat].timing for seat in ranked if self.rank_ns(seat) == first_ns]
        return {
            seat
            for seat in ranked
            if self.rank_ns(seat) - first_ns < max(1, *map(self.slaps[seat].timing.dead_heat_ns, firsts))
        }
