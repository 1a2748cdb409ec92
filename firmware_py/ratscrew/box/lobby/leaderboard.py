"""The leaderboard, as a page of the box."""

from ratscrew.language import tr
from ratscrew.records.model import Standing
from ratscrew.records.records import Records
from ratscrew_display.scene import Sheet


def leaderboard(records: Records | None, facing: int) -> Sheet:
    standings = records.leaderboard() if records else ()
    rows = tuple(map(_row, standings))
    if not rows:
        note = tr("Nothing yet. Pick a name in the lobby, and play a match.")
    else:
        note = tr("+ played with a head start") if any(each.head_start for each in standings) else ""
    columns = (tr("Player"), tr("Wins"), tr("Played"), tr("Best slap"), tr("Typical"), tr("False slaps"))
    return Sheet(tr("Leaderboard"), columns, rows, note, facing=facing)


def _row(standing: Standing) -> tuple[str, ...]:
    name = tr("{name} (CPU)", name=standing.name) if standing.cpu else standing.name
    if standing.head_start:
        name += " +"
    best, typical = ("–" if ms is None else tr("{ms} ms", ms=ms) for ms in (standing.best_ms, standing.typical_ms))
    return name, str(standing.wins), str(standing.matches), best, typical, str(standing.false_slaps)
