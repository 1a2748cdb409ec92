"""A part of a stored match that can be played by itself: all of it, or one pile."""

from dataclasses import dataclass, replace
from itertools import takewhile

from ratscrew.clock import MS
from ratscrew.errors import RatscrewError
from ratscrew.match.player import Player
from ratscrew.match.setup import MatchSetup
from ratscrew.match.state import MatchState
from ratscrew.records.model import Checkpoint, Entry, StoredMatch
from ratscrew.records.restarts import seated
from ratscrew.referee.facts import Fact, HeadStartSet, Laid, Left, Over, Ruling, Taken
from ratscrew.words import counted


@dataclass(frozen=True)
class Excerpt:
    start: Checkpoint
    players: dict[int, Player]  # by seat, at its start, with the head starts that they had then
    entries: list[Entry]

    def setup(self, match: StoredMatch) -> MatchSetup:
        """As if the match had begun here."""
        return replace(match.setup, position=self.start.position, players=tuple(self.players.values()))

    @property
    def head_starts_ns(self) -> dict[int, int]:
        return {seat: player.head_start_ms * MS for seat, player in self.players.items() if player.head_start_ms}

    @property
    def facts(self) -> list[Fact]:
        return [entry for entry in self.entries if isinstance(entry, Fact)]


def excerpt(match: StoredMatch, pile: int | None = None) -> Excerpt:
    """Piles are numbered from 1. One runs from the taking of the last to its own, and its runners-up."""
    setup, entries = match.setup, list(match.entries)
    start = Checkpoint(0, setup.position, 0)
    if pile is None:
        return Excerpt(start, seated(setup, ()), entries)
    cuts = [0, *(index + 1 for index, entry in enumerate(entries) if isinstance(entry, Taken)), len(entries)]
    piles = len(cuts) - 2 + any(isinstance(entry, Laid) for entry in entries[cuts[-2] :])
    if not 1 <= pile <= piles:
        mend = f"Choose from 1 to {piles}." if piles else "Choose another match."
        raise RatscrewError(f"there is no pile {pile}: match {match.number} has {counted(piles, 'pile')}", mend)
    before, own, after = entries[: cuts[pile - 1]], entries[cuts[pile - 1] : cuts[pile]], entries[cuts[pile] :]
    if before:
        if not isinstance(own[0], Checkpoint):
            raise RatscrewError(f"the record lacks the hands before pile {pile}", "Leave out --pile.")
        start = own[0]
    lead_in = _until_a_card(own)
    own = [entry for entry in lead_in if not isinstance(entry, Ruling)] + own[len(lead_in) :]
    own += [entry for entry in after[:1] if isinstance(entry, Checkpoint)]
    own += [entry for entry in _until_a_card(after) if isinstance(entry, Ruling | Over)]
    state = MatchState.after(setup, before)
    head_starts_ns, changed = state.head_starts_ns, {entry.seat for entry in own if isinstance(entry, HeadStartSet)}
    changed |= {entry.seat for entry in _until_a_card(own) if isinstance(entry, Left)}
    # A player has no par of their own, so one that stands from an earlier pile is set again before the first card.
    first = len(_until_a_card(own))
    own[first:first] = [
        HeadStartSet(card.at_ns, seat, head_starts_ns[seat], par_ns)
        for card in own[first : first + 1]
        for seat, par_ns in state.pars_ns.items()
        if par_ns and seat not in changed
    ]
    players = {seat: replace(p, head_start_ms=head_starts_ns[seat] // MS) for seat, p in seated(setup, before).items()}
    return Excerpt(start, players, own)


def _until_a_card(entries: list[Entry]) -> list[Entry]:
    return list(takewhile(lambda entry: not isinstance(entry, Laid), entries))
