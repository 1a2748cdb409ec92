"""When the next card may be laid, when one is flipped for an idle player, and when an owed pile is taken."""

from collections import Counter
from collections.abc import Mapping, Set

from ratscrew.clock import SECOND, ms_to_ns
from ratscrew.engine.events import Claim, Take
from ratscrew.engine.rules import RuleSet

IDLE_NS = 4 * SECOND
IDLE_TURNS = 2  # after this many running, the table stops waiting for the seat


def wait_after_ns(rules: RuleSet, take: Take) -> int:
    """How long play stops after a pile is taken."""
    return ms_to_ns(rules.pause_ms if take.claim in (Claim.SLAP, Claim.FORFEIT) else rules.sweep_ms)


class Pacing:
    """`waits_for_idle` flips for a seat that does not; seats in `dealt_for` are flipped for at the table's pace."""

    def __init__(
        self,
        rules: RuleSet,
        start_ns: int,
        head_starts_ns: Mapping[int, int],
        waits_for_idle: bool,
        dealt_for: Set[int],
    ) -> None:
        self.show_ns, self._collect_ns = ms_to_ns(rules.show_ms), ms_to_ns(rules.collect_ms)
        self._head_starts_ns = head_starts_ns  # the referee's own, as they change
        self._rules = rules
        self._waits_for_idle, self._dealt_for = waits_for_idle, dealt_for
        self._idle_turns: Counter[int] = Counter()
        self.held = False  # the seat on turn has pressed flip
        self.ready_ns = start_ns  # no card is laid before this
        self.turn_ns = start_ns  # since when the table has been able to see whose move it is

    @property
    def collect_ns(self) -> int:
        """The same with a pattern on top or without, so the wait tells nothing."""
        return self._collect_ns + max(self._head_starts_ns.values(), default=0)

    def card_shown(self, at_ns: int) -> None:
        self.turn_ns, self.ready_ns = at_ns, at_ns + self.show_ns

    def card_laid(self, seat: int) -> None:
        if not self.held:
            self._idle_turns[seat] += 1
        self.held = False

    def pile_taken(self, at_ns: int, take: Take) -> None:
        self.held = False
        self.turn_ns = self.ready_ns = at_ns + wait_after_ns(self._rules, take)

    def turn_moved(self, at_ns: int) -> None:
        self.held = False
        self.turn_ns = max(self.turn_ns, at_ns)

    def seat_woke(self, seat: int) -> None:
        self._idle_turns[seat] = 0

    def collect_due_ns(self) -> int:
        return self.turn_ns + self.collect_ns

    def lay_due_ns(self, seat: int) -> int | None:
        if self.held or seat in self._dealt_for:
            return self.ready_ns
        if not self._waits_for_idle:
            return None
        return self.ready_ns if self._idle_turns[seat] >= IDLE_TURNS else max(self.ready_ns, self.turn_ns + IDLE_NS)
