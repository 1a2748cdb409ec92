"""The box's access to the records. Only opening, `flush` and `close` ever wait for the disk."""

import contextlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from ratscrew.language import catalogue, tr, translatable
from ratscrew.match.player import LAPTOP_PLAYER, name_key, why_not_a_name
from ratscrew.match.setup import MatchSetup
from ratscrew.records import database, queries, renaming, weekly_reactions
from ratscrew.records.codec import DamagedMatchError
from ratscrew.records.match_log import MatchLog
from ratscrew.records.model import Draft, MatchStatus, OpenMatch, ReactionHistory, Standing
from ratscrew.records.old_files import OldFiles
from ratscrew.records.restarts import reopen
from ratscrew.records.roster_store import RosterStore
from ratscrew.records.scores import SLOWEST_MS
from ratscrew.records.writer import AddReactions, Change, Reset, Writer, see_all
from ratscrew.words import printable

CANNOT_RESUME = translatable("The unfinished match is damaged and cannot be resumed")
_OPEN_WAIT_S, _FLUSH_WAIT_S, _CLOSE_WAIT_S = 0.2, 30, 2


class Records:
    """Never raises: trouble with the file becomes a notice, and the game goes on. The first save creates the file."""

    def __init__(self, folder: Path) -> None:
        path = folder / database.FILE_NAME
        self._writer = Writer(path)
        self.roster = RosterStore(self._writer)
        self._log: MatchLog | None = None  # the latest match that is no demo
        self._demo: MatchLog | None = None
        self._open: OpenMatch | None = None
        self._open_size = 0  # how many lines of the log that was worked out from
        identity = None
        try:
            identity = database.identity(path)
            database.read(path, self._load, _OPEN_WAIT_S)
        except Exception as error:  # whatever it is, the box starts
            self._writer.handle_error(error, identity)
        if old := OldFiles(folder, self._writer.tell):
            self._writer.submit(Change(lambda roster: roster.take_in(old.roster), afterwards=old.retire))

    def _load(self, connection: Connection) -> None:
        seen = see_all(connection)
        if number := queries.open_number(connection):
            try:
                self._open = reopen(queries.draft(connection, number))
            except DamagedMatchError:
                self._writer.tell(CANNOT_RESUME)
        self._writer.show(seen)

    def take_notice(self) -> str:
        """A line for the screen, once; usually none. Call it often: it also saves a checkpoint that was held."""
        for log in self._logs():
            log.save_checkpoint()
        # Not `tr`, which would take braces that were quoted from a faulty file for arguments.
        return catalogue().gettext(self._writer.notices.popleft()) if self._writer.notices else ""

    @property
    def trouble(self) -> str:
        """What last went wrong with the file, in words for the screen."""
        return self._writer.trouble

    def leaderboard(self, limit: int = queries.MOST_SHOWN) -> list[Standing]:
        """People, then CPU players, by wins. A match counts once it has been written, a moment after its end."""
        return list(self._writer.boards.standings[:limit])

    def reaction_history(self, name: str) -> ReactionHistory:
        """The latest weeks, and the best of all. A match counts once it has been written, a moment after its end."""
        return self._writer.histories.get(name_key(name), ReactionHistory())

    def add_reactions(self, name: str, reactions_ms: Sequence[int]) -> None:
        """Count times from outside a match, none of them a guess, in this week."""
        if times_ms := tuple(min(SLOWEST_MS, each) for each in reactions_ms):
            self._writer.submit(AddReactions({printable(name): times_ms}))

    def reset_scores(self) -> None:
        """Empty the leaderboard. The old one stays in the file as a past season, and everyone keeps their name."""
        self._close_finished_log()
        self._writer.submit(Reset())

    def why_not_change(self, name: str) -> str:
        """Why this person cannot be renamed or forgotten just now, as a sentence, or ""."""
        match = self.open_match()
        return renaming.why_not_now(name, self.roster.current, match.draft.setup.players if match else ())

    def name_for(self, old: str, wanted: str) -> tuple[str, str]:
        """The spelling to rename a person to, and a sentence that says why that cannot be done, or "".

        A name that is taken is refused, except to a laptop's nameless player, who may be that very person.
        """
        owner = self.roster.current.find(wanted)
        if why_not := why_not_a_name(wanted):
            return wanted, why_not
        if not owner or owner.name == old:
            return wanted, ""
        if old == LAPTOP_PLAYER:
            return owner.name, self.why_not_change(owner.name)
        return wanted, tr("{name} is somebody else's name. Choose another.", name=owner.name)

    def rename(self, old: str, new: str) -> None:
        """Move all that is a person's to another name. Both are spelt as the roster has them, if it does."""
        self._close_finished_log()
        self._writer.submit(
            Change(lambda roster: roster.rename(old, new), partial(renaming.move_past, old=old, new=new))
        )

    def forget(self, name: str) -> None:
        """Delete a person's record, scores and times, and take their name out of their matches."""
        self._close_finished_log()
        self._writer.submit(Change(lambda roster: roster.forget(name), partial(renaming.erase_past, name=name)))

    def _close_finished_log(self) -> None:
        """Otherwise it would be saved once more, as it was before."""
        if self._log and self._log.state is not MatchStatus.OPEN:
            self._log.end()
            self._log = None

    def open_match(self) -> OpenMatch | None:
        """The match to offer: the one left open in the file, or one of this run's that was cut short."""
        if log := self._log:
            if log.state is not MatchStatus.OPEN:
                return None
            if self._open is None or self._open_size != len(log.draft.lines):
                self._open, self._open_size = None, len(log.draft.lines)
                with contextlib.suppress(DamagedMatchError):
                    self._open = reopen(log.draft)
        return self._open

    def begin(self, setup: MatchSetup, start_ns: int) -> MatchLog:
        draft = Draft(weekly_reactions.local_time().isoformat(timespec="seconds"), setup)
        if setup.demo:
            if self._demo:
                self._demo.abandon()
            self._demo = MatchLog(draft, start_ns, self._writer.submit)
            return self._demo
        if self._log:
            self._log.abandon()
        if names := [printable(player.name) for player in setup.players if player.named and not player.cpu]:
            self.roster.change(lambda roster: roster.meet(*names))
        self._log, self._open = MatchLog(draft, start_ns, self._writer.submit), None
        return self._log

    def resume(self, match: OpenMatch, start_ns: int) -> MatchLog:
        if self._log and self._log.draft is match.draft:
            self._log.end()
        elif self._log:
            self._log.abandon()
        self._log, self._open = MatchLog(match.draft, start_ns, self._writer.submit, match), None
        return self._log

    def abandon(self, match: OpenMatch) -> None:
        self._open = None
        if self._log and self._log.draft is match.draft:
            self._log.abandon()
        else:
            self._writer.submit(match.draft)

    def flush(self) -> bool:
        """Wait for the disk; not for use in play. True if everything is on it."""
        for log in self._logs():
            log.save()
        return self._writer.flush(_FLUSH_WAIT_S)

    def close(self) -> None:
        """A match in play stays open, to be resumed."""
        for log in self._logs():
            log.end()
        self._writer.close(_CLOSE_WAIT_S)

    def _logs(self) -> list[MatchLog]:
        return [log for log in (self._log, self._demo) if log]
