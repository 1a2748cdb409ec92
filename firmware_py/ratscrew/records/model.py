"""What goes into the records and what comes out. Stored times count from the start of their match."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from ratscrew.engine.position import Position
from ratscrew.inputs.signals import Press
from ratscrew.match.events import MatchEvent
from ratscrew.match.setup import MatchSetup
from ratscrew.match.state import MatchState
from ratscrew.referee.facts import Fact


class MatchStatus(StrEnum):
    OPEN = "open"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Checkpoint(NamedTuple):
    """The table between two piles."""

    at_ns: int
    position: Position
    played_ns: int


Entry = MatchEvent | Press | Checkpoint


@dataclass(frozen=True)
class StoredMatch:
    number: int
    began: str  # local time with its offset, as in ISO 8601
    state: MatchStatus
    setup: MatchSetup  # as it began
    entries: tuple[Entry, ...]  # one unbroken game: piles that were cut short are left out
    format: int = 3  # that it was begun in

    @cached_property
    def facts(self) -> list[Fact]:
        return [entry for entry in self.entries if isinstance(entry, Fact)]

    @property
    def presses(self) -> list[Press]:
        return [entry for entry in self.entries if isinstance(entry, Press)]


class Bookmark(NamedTuple):
    """Where a match is in the file, who wrote it last, and how many of its lines are there."""

    number: int
    writer: str
    size: int


@dataclass(eq=False)
class Draft:
    """A match in the form that it is stored in. The loop only appends to it, and the writer only reads."""

    began: str
    setup: MatchSetup
    lines: list[str] = field(default_factory=list)
    found_at: Bookmark | None = None  # where it was read from


@dataclass(frozen=True)
class OpenMatch:
    setup: MatchSetup  # with the players as they now are
    position: Position
    played_ns: int
    entries: tuple[Entry, ...] = field(repr=False)
    draft: Draft = field(repr=False, compare=False)

    def state(self) -> MatchState:
        return MatchState.after(self.draft.setup, self.entries)


class Week(NamedTuple):
    """One person's reaction times from a Monday to its Sunday, with no guesses, and before any head start."""

    monday: date
    slaps: int
    best_ms: int
    typical_ms: int  # the median


class ReactionHistory(NamedTuple):
    weeks: tuple[Week, ...] = ()  # oldest first, and only those with a slap
    best_ms: int | None = None  # of all time


class Standing(NamedTuple):
    name: str
    cpu: str  # its strength and style; empty for a person
    head_start: bool
    matches: int
    wins: int
    best_ms: int | None
    typical_ms: int | None  # the median
    slaps_won: int
    false_slaps: int
