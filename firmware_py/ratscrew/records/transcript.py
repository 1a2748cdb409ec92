"""A stored match in words, pile by pile."""

from collections.abc import Iterator

from ratscrew.match.awards import awards
from ratscrew.match.events import MatchEvent
from ratscrew.match.narrator import Narrator
from ratscrew.match.player import marked
from ratscrew.match.state import MatchState
from ratscrew.records.excerpt import Excerpt
from ratscrew.records.model import MatchStatus, StoredMatch
from ratscrew.referee.facts import Laid


def transcript(match: StoredMatch, part: Excerpt, pile: int | None = None) -> Iterator[str]:
    state = MatchState(part.setup(match))
    narrator = Narrator(state, part.start.at_ns)
    yield from (f"Seat {seat}: {marked(player)}" for seat, player in part.players.items())
    number = pile or 1
    for entry in part.entries:
        if isinstance(entry, Laid) and not state.game.pile:
            yield f"\nPile {number}"
            number += 1
        if isinstance(entry, MatchEvent) and (line := narrator.line(entry)):
            yield line
    if pile is None:
        yield ""
        if match.state is not MatchStatus.FINISHED:
            yield "The match was not finished."
        yield from (f"{award.title}: {state.name(award.seat)}, {award.value}" for award in awards(state))
