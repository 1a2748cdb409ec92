"""SQL that changes the records. Each function is part of one transaction."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from sqlite3 import Connection

from ratscrew.records import roster_tables, weekly_reactions
from ratscrew.records.codec import write_setup
from ratscrew.records.match_log import Save
from ratscrew.records.model import Bookmark, MatchStatus
from ratscrew.records.queries import IS_OPEN, SEASON, valid
from ratscrew.records.scores import Entrant, Score, ScoreKind, median_ms, read_reactions, write_reactions

_LINES_A_ROW = 500
_COUNTED = ScoreKind.PLAYED, ScoreKind.WON, ScoreKind.SLAPPED_FIRST, ScoreKind.SLAPPED_FALSELY


def new_season(connection: Connection) -> None:
    """Its number was never used, even by a season whose reset was undone."""
    used = f"SELECT {SEASON} AS n UNION SELECT max(season) FROM standings"
    connection.execute(f"INSERT INTO seasons SELECT max(n) + 1 FROM ({used})")


def abandon(connection: Connection, place: Bookmark) -> None:
    """Unless another copy of the program has played it on."""
    connection.execute(
        f"UPDATE matches SET state = 'abandoned' WHERE number = ? AND writer = ? AND size = ? AND {IS_OPEN}",
        (place.number, place.writer, place.size),
    )


def save_match(connection: Connection, save: Save, place: Bookmark | None, writer: str) -> Bookmark:
    """Add what the file lacks of a match that was last seen at `place`.

    If it is no longer there as it was (the file was set aside, or another copy of the program resumed it), the whole
    match is written anew. So two games never mix in one record.
    """
    number, size, scored = (place and _find(connection, place, writer)) or _insert(connection, save, writer)
    for first in range(size, save.size, _LINES_A_ROW):
        lines = save.draft.lines[first : min(first + _LINES_A_ROW, save.size)]
        connection.execute("INSERT INTO entries VALUES (?, ?, ?)", (number, first, "\n".join(lines)))
    if save.state is MatchStatus.FINISHED:
        scores = save.scorer.scores[scored : save.scores]
        _add_scores(connection, scores)
        weekly_reactions.add(connection, weekly_reactions.times_in(scores))
        scored = save.scores
    connection.execute(
        "UPDATE matches SET state = ?, winner = ?, piles = ?, size = ?, scored = ?, writer = ? WHERE number = ?",
        (save.state.value, save.winner, save.piles, save.size, scored, writer, number),
    )
    return Bookmark(number, writer, save.size)


def _find(connection: Connection, place: Bookmark, writer: str) -> tuple[int, int, int] | None:
    row = connection.execute(
        "SELECT number, size, scored FROM matches WHERE number = ? AND (writer = ? OR writer = ? AND size = ?)",
        (place.number, writer, place.writer, place.size),
    ).fetchone()
    return valid(row, tuple[int, int, int])


def _insert(connection: Connection, save: Save, writer: str) -> tuple[int, int, int]:
    draft = save.draft
    if not draft.setup.demo:
        connection.execute(f"UPDATE matches SET state = 'abandoned' WHERE {IS_OPEN}")
    # Someone may have deleted a match and left its lines, so its number is not used again.
    used = "SELECT max(number) AS n FROM matches UNION SELECT max(match) FROM entries WHERE typeof(match) = 'integer'"
    (number,) = connection.execute(f"SELECT coalesce(max(n), 0) + 1 FROM ({used})").fetchone()
    connection.execute(
        "INSERT INTO matches VALUES (?, ?, ?, 'open', NULL, 0, 0, 0, ?, ?)",
        (number, draft.began, draft.setup.demo, writer, write_setup(draft.setup)),
    )
    return number, 0, 0


def _add_scores(connection: Connection, scores: Iterable[Score]) -> None:
    (season,) = connection.execute(f"SELECT {SEASON}").fetchone()
    each: defaultdict[Entrant, list[Score]] = defaultdict(list)
    for score in scores:
        each[score.entrant].append(score)
    for entrant, own in each.items():
        name = entrant.name if entrant.cpu else roster_tables.enrol(connection, entrant.name)
        deeds = Counter(score.deed for score in own)
        reactions = Counter(score.reaction_ms for score in own if score.deed is ScoreKind.REACTED)
        add_to_standing(connection, season, entrant._replace(name=name), [deeds[kind] for kind in _COUNTED], reactions)


def add_to_standing(
    connection: Connection, season: int, entrant: Entrant, counts: Sequence[int], reactions: Counter[int]
) -> None:
    """Add to a row of the leaderboard. `counts` are matches, wins, slaps won and false slaps."""
    *stored_counts, stored_reactions = connection.execute(
        "SELECT matches, wins, slaps_won, false_slaps, CAST(reactions AS TEXT) FROM standings "
        "WHERE season = ? AND name = ? AND cpu = ? AND head_start = ?",
        (season, *entrant),
    ).fetchone() or (0, 0, 0, 0, "{}")
    # What is damaged in a row starts again from nothing.
    totals = [(valid(stored, int) or 0) + count for stored, count in zip(stored_counts, counts, strict=True)]
    matches, wins, slaps_won, false_slaps = totals
    reactions = read_reactions(stored_reactions) + reactions
    times_ms = min(reactions, default=None), median_ms(reactions)
    connection.execute(
        "REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (season, *entrant, matches, wins, *times_ms, slaps_won, false_slaps, write_reactions(reactions)),
    )
