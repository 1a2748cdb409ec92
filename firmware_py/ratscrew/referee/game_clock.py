"""A short game's clock: how much of its time has been played."""

from ratscrew.clock import SECOND, ms_to_ns
from ratscrew.engine.rules import RuleSet
from ratscrew.referee.facts import Hidden, Resumed, Shown, Taken
from ratscrew.referee.pacing import wait_after_ns


class GameClock:
    """Counts the time since the first card, from the referee's facts. Give it each one with `hear`.

    It stops while the pile is hidden. With `slow_flip_ms` it also stops once the next card is that late, so that
    whoever is ahead cannot run it down. A resumed game has `played_ns` already, and runs from `start_ns`.
    """

    def __init__(self, rules: RuleSet, played_ns: int = 0, start_ns: int = 0) -> None:
        self._rules = rules
        self._least_ns = self._counted_ns = played_ns
        self._running_since_ns = start_ns if played_ns else None
        self._stops_at_played_ns: int | None = None
        self._allow(ms_to_ns(rules.pause_ms))

    def played_ns(self, at_ns: int) -> int:
        """The time played at this instant, which may be later than the last fact."""
        played_ns = self._counted_ns
        if self._running_since_ns is not None:
            played_ns += at_ns - self._running_since_ns
        if self._stops_at_played_ns is not None:
            played_ns = min(played_ns, self._stops_at_played_ns)
        return max(self._least_ns, played_ns)

    def is_up(self, at_ns: int) -> bool:
        """Whether the game has a time limit, and has reached it."""
        return 0 < self._rules.minutes * 60 * SECOND <= self.played_ns(at_ns)

    def hear(self, fact: object) -> None:
        if isinstance(fact, Shown):
            self._run_from(fact.at_ns)
            if not fact.again:  # or pausing over and over would run the clock down
                self._allow(ms_to_ns(self._rules.show_ms))
        elif isinstance(fact, Taken) and self._running_since_ns is not None:
            self._run_from(fact.at_ns)
            self._allow(wait_after_ns(self._rules, fact.take))
        elif isinstance(fact, Hidden):
            self._counted_ns, self._running_since_ns = self.played_ns(fact.at_ns), None
        elif isinstance(fact, Resumed) and self._counted_ns:
            self._run_from(fact.at_ns)

    def _run_from(self, at_ns: int) -> None:
        self._counted_ns, self._running_since_ns = self.played_ns(at_ns), at_ns

    def _allow(self, wait_ns: int) -> None:
        """Let the clock run through a wait that the rules impose, and for a prompt flip after it."""
        if self._rules.slow_flip_ms:
            self._stops_at_played_ns = self._counted_ns + wait_ns + ms_to_ns(self._rules.slow_flip_ms)
