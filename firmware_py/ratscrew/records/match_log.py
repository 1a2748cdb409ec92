"""One match while it is played. Everything here runs on the loop's thread and touches no disk."""

from collections.abc import Callable
from typing import NamedTuple

from ratscrew.clock import SECOND
from ratscrew.engine.position import Position
from ratscrew.engine.rules import RuleSet
from ratscrew.inputs.signals import Press
from ratscrew.match.events import Joined, MatchEvent, Restarted
from ratscrew.records.codec import write_entry
from ratscrew.records.model import Checkpoint, Draft, Entry, MatchStatus, OpenMatch
from ratscrew.records.restarts import restart_ns
from ratscrew.records.scores import Scorer
from ratscrew.referee.facts import Laid, Over, Ruling, Taken
from ratscrew.words import printable

MOST_PRESSES = 50_000  # of one sitting; past this, only the slaps that got a ruling are kept


class Save(NamedTuple):
    """A request to the writer: bring the stored match up to this point."""

    draft: Draft
    size: int  # how many of its lines
    state: MatchStatus
    winner: str | None
    piles: int
    scorer: Scorer
    scores: int  # how many of the scorer's


class MatchLog:
    def __init__(self, draft: Draft, start_ns: int, save: Callable[[Save], None], match: OpenMatch | None = None):
        """With `match`, it goes on from where that stopped."""
        self.draft, self.state = draft, MatchStatus.OPEN
        self._save = save
        self._scorer = Scorer(draft.setup)
        self._winner: str | None = None
        self._presses = self._piles = 0
        self._zero_ns = self._latest_ns = start_ns
        self._between_piles = True
        self._due = False  # a checkpoint is waiting to be saved
        self._ended = False
        if match:
            for entry in match.entries:
                self._note(entry)
            self._zero_ns -= restart_ns(match)
            self._add(Restarted(start_ns))
        self.save()

    def event(self, event: MatchEvent) -> None:
        if self._ended:
            return
        self._add(event)
        self._latest_ns = max(self._latest_ns, event.at_ns)
        if isinstance(event, Laid | Taken):
            self._between_piles = isinstance(event, Taken)
        if isinstance(event, Over):
            winner = self._scorer.match.players.get(event.winner)
            self._winner = printable(winner.name) if winner else f"Seat {event.winner}" if event.winner else None
            self.state = MatchStatus.FINISHED
        if self._due or isinstance(event, Over | Joined) or (isinstance(event, Ruling) and self._between_piles):
            self.save()

    def press(self, press: Press) -> None:
        if not self._ended and self._presses < MOST_PRESSES:
            self._presses += 1
            self._add(press)

    def checkpoint(self, position: Position, played_ns: int) -> None:
        if not self._ended and self.state is MatchStatus.OPEN:
            self._add(Checkpoint(self._latest_ns, position, played_ns))
            # An Over may be on its way, and must reach the disk together with this. The next call settles it.
            self._due = True
            if not _may_be_over(self.draft.setup.rules, position, played_ns):
                self.save()

    def abandon(self) -> None:
        """The match is kept, but not offered again. A finished one stays finished."""
        if not self._ended and self.state is MatchStatus.OPEN:
            self.state = MatchStatus.ABANDONED
        self.end()

    # For `Records`.

    def save_checkpoint(self) -> None:
        if self._due:
            self.save()

    def save(self) -> None:
        self._due = False
        if not self._ended:
            size, scorer = len(self.draft.lines), self._scorer
            self._save(Save(self.draft, size, self.state, self._winner, self._piles, scorer, len(scorer.scores)))

    def end(self) -> None:
        """Save what there is, and listen no more."""
        self.save()
        self._ended = True

    def _add(self, entry: Entry) -> None:
        self.draft.lines.append(write_entry(entry, self._zero_ns))
        self._note(entry)

    def _note(self, entry: Entry) -> None:
        if isinstance(entry, MatchEvent):
            self._scorer.note(entry)
        self._piles += isinstance(entry, Taken)


def _may_be_over(rules: RuleSet, position: Position, played_ns: int) -> bool:
    return (
        sum(map(bool, position.hands)) == 1
        or 0 < rules.piles <= max(position.piles_won, default=0)
        or 0 < rules.minutes * 60 * SECOND <= played_ns
        or not rules.in_play  # the deal may have proved endless
    )
