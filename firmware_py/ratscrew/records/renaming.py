"""SQL that moves a person's scores, times and matches to another name, or removes their name from the records."""

import json
from collections.abc import Callable
from sqlite3 import Connection

from ratscrew.language import tr
from ratscrew.match.player import Player, guest, name_key
from ratscrew.records import queries, updates, weekly_reactions
from ratscrew.records.codec import DamagedMatchError, read_setup, with_players
from ratscrew.records.roster import Roster
from ratscrew.records.scores import Entrant, read_reactions


def why_not_now(name: str, roster: Roster, playing: tuple[Player, ...]) -> str:
    """Why a person cannot be renamed or forgotten yet, or "". `playing` are those in the unfinished match."""
    if name_key(name) in map(name_key, roster.night_guests):
        return tr("{name} is a guest at the party night. End the night first.", name=name)
    if any(_is(player, name) for player in playing):
        return tr("{name} is in an unfinished match. Finish it or end it first.", name=name)
    return ""


def move_past(connection: Connection, old: str, new: str) -> None:
    """Whatever is stored under the new name already is added to."""
    move_scores(connection, old, new)
    _recast_matches(connection, old, lambda player: Player(player.seat, new).with_head_start(player.head_start))


def move_scores(connection: Connection, old: str, new: str) -> None:
    """Move the leaderboard rows of every season, and the weekly times."""
    standings = connection.execute(
        "SELECT season, head_start, matches, wins, slaps_won, false_slaps, CAST(reactions AS TEXT) FROM standings "
        "WHERE name = ? AND cpu = ''",
        (old,),
    ).fetchall()
    weeks = connection.execute("SELECT era, monday, CAST(reactions AS TEXT) FROM weeks WHERE name = ?", (old,))
    weeks_kept = weeks.fetchall()
    _delete_scores(connection, old)
    for season, head_start, *counts, reactions in standings:
        sound_counts = [queries.valid(count, int) or 0 for count in counts]
        updates.add_to_standing(
            connection, season, Entrant(new, "", head_start), sound_counts, read_reactions(reactions)
        )
    for era, monday, reactions in weeks_kept:
        weekly_reactions.add_to_week(connection, new, era, monday, read_reactions(reactions))


def erase_past(connection: Connection, name: str) -> None:
    """Their matches are other people's too, so they stay, with a nameless guest in that seat."""
    _delete_scores(connection, name)
    _recast_matches(connection, name, lambda player: guest(player.seat).with_head_start(player.head_start))


def _delete_scores(connection: Connection, name: str) -> None:
    connection.execute("DELETE FROM standings WHERE name = ? AND cpu = ''", (name,))
    connection.execute("DELETE FROM weeks WHERE name = ?", (name,))


def _is(player: Player, name: str) -> bool:
    return player.named and not player.cpu and name_key(player.name) == name_key(name)


def _recast_matches(connection: Connection, name: str, stand_in: Callable[[Player], Player]) -> None:
    """Only a match's setup and its winner hold names: whoever joins in mid-match has none."""
    for number, winner, stored in connection.execute("SELECT number, winner, setup FROM matches").fetchall():
        try:
            players = read_setup(queries.valid(stored, str) or "").players
        except DamagedMatchError:
            continue
        if recast := {player: stand_in(player) for player in players if _is(player, name)}:
            for player, other in recast.items():
                namesakes = [each for each in players if each.name == player.name and each is not player]
                if winner == player.name and (
                    not namesakes or _winning_seat(connection, number) in (player.seat, None)
                ):
                    winner = other.name
            setup = with_players(stored, [recast.get(player, player) for player in players])
            connection.execute("UPDATE matches SET winner = ?, setup = ? WHERE number = ?", (winner, setup, number))


def _winning_seat(connection: Connection, number: int) -> int | None:
    """Tells a person from a CPU player of the same name. None if the match's end is damaged."""
    try:
        ends = [line for line in queries.draft(connection, number).lines if line.startswith('["over"')]
        return int(json.loads(ends[0])[2])
    except (DamagedMatchError, ValueError, LookupError, TypeError):
        return None
