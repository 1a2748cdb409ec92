"""What the screens say about a night: how far it has got, how long is left, and its standings."""

from ratscrew.box.party import rota
from ratscrew.box.party.final_places import final_places, finalists
from ratscrew.box.party.night_rules import rules_of
from ratscrew.box.party.night_state import Night
from ratscrew.box.party.standings import GuestScore, standings
from ratscrew.practice.slap_off import SPOILT_MS
from ratscrew.simulation.estimate import expected_minutes
from ratscrew.words import counted
from ratscrew_display.scene import GuestLine, Sheet

CHANGEOVER_MINUTES = 1  # assumed: the last pile, the winner screen, changing seats and the countdown


def minutes_left(night: Night) -> int:
    """To the podium. Past a quarter of an hour it is rounded to five."""
    game = expected_minutes(rules_of(night), max(2, min(night.seats, len(night.here)))) or night.minutes
    minutes = (rota.games_left(night) + 1) * (game + CHANGEOVER_MINUTES)
    return round(minutes) if minutes < 15 else 5 * round(minutes / 5)


def time_left(night: Night) -> str:
    hours, minutes = divmod(minutes_left(night), 60)
    return " ".join(["about", *[f"{hours} h"] * bool(hours), *[f"{minutes} min"] * bool(minutes)])


def games_to_come(night: Night) -> str:
    games = rota.games_left(night)
    return f"{counted(games, 'more game' if night.games else 'game')} and a final" if games else "only the final"


def this_game(night: Night) -> str:
    if night.stage == "game":
        played = len(night.games)
        return f"Game {played + 1} of {played + rota.games_left(night)}"
    return "A slap-off" if night.stage == "slap-off" else "The final"


def who_follows(night: Night) -> str:
    """The line under a call: what is at stake, or who should get ready."""
    if night.stage == "final":
        return "The winner takes the night"
    if night.stage == "slap-off":
        return the_tie(night)
    if stand_ins := rota.stand_ins(night):
        return f"{stand_ins[0]} makes up the table, and plays for no points"
    if names := rota.following(night):
        return f"Next game: {', '.join(names)}"
    return f"Next: the final, for the best {finalists(night)}"


def the_tie(night: Night) -> str:
    places = final_places(night)
    left = finalists(night) - len(places.through)
    return f"{len(places.tied)} guests are tied for {counted(left, 'place')} in the final"


def slap_off_sheet(night: Night, tied: list[str]) -> Sheet:
    """The times of those who were `tied` before the heat just played, and what has become of each."""
    places = final_places(night)
    timed = len(places.to_slap) < len(places.tied)  # else those who are still tied must all go again

    def row(name: str) -> tuple[str, str, str]:
        if name in places.to_slap and timed:
            return name, "Still to slap", ""
        outcome = "In the final" if name in places.through else "Out"
        if name in places.tied:
            outcome = "Waiting" if timed else "Tied: again!"
        ms = night.slap_off_times(name)[-1]
        return name, outcome, "Missed" if ms == SPOILT_MS else f"{ms} ms"

    rows = tuple(row(each.name) for each in standings(night) if each.name in tied)
    through = tuple(number for number, cells in enumerate(rows) if cells[0] in places.through)
    note = "Each time is the middle one of three. The quickest go through."
    return Sheet("The slap-off", ("Guest", "Result", "Time"), rows, note, through)


def guest_lines(night: Night, tallies: list[GuestScore] | None = None) -> tuple[GuestLine, ...]:
    """The standings, in which equal points share a rank, or else `tallies` ranked in their own order.

    There are no ranks or points until a game has been played.
    """
    seats = {place.name: place.seat for place in night.called}
    order = tallies or standings(night)
    lines = []
    for number, tally in enumerate(order, 1):
        rank = number if tallies else 1 + sum(other.points > tally.points for other in order)
        lines.append(
            GuestLine(
                tally.name,
                rank if tally.points or tallies else 0,
                tally.points if night.games else None,
                seats.get(tally.name, 0),
                tally.name not in night.here,
            )
        )
    return tuple(lines)
