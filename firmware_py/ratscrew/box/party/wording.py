"""What the screens say about a night: how far it has got, how long is left, and its standings."""

from ratscrew.box.party import rota
from ratscrew.box.party.final_places import final_places, finalists
from ratscrew.box.party.night_rules import rules_of
from ratscrew.box.party.night_state import Night
from ratscrew.box.party.standings import GuestScore, standings
from ratscrew.language import tr, tr_plural
from ratscrew.practice.slap_off import SPOILT_MS
from ratscrew.simulation.estimate import expected_minutes
from ratscrew_display.scene import GuestLine, Sheet

CHANGEOVER_MINUTES = 1  # assumed: the last pile, the winner screen, changing seats and the countdown


def minutes_left(night: Night) -> int:
    """To the podium. Past a quarter of an hour it is rounded to five."""
    game = expected_minutes(rules_of(night), max(2, min(night.seats, len(night.here)))) or night.minutes
    minutes = (rota.games_left(night) + 1) * (game + CHANGEOVER_MINUTES)
    return round(minutes) if minutes < 15 else 5 * round(minutes / 5)


def time_left(night: Night) -> str:
    hours, minutes = divmod(minutes_left(night), 60)
    if hours and minutes:
        return tr("{hours} h {minutes} min", hours=hours, minutes=minutes)
    return tr("{hours} h", hours=hours) if hours else tr("{minutes} min", minutes=minutes)


def plan(night: Night) -> str:
    """How many guests there are, and how much of the night is left."""
    games, time = rota.games_left(night), time_left(night)
    guests = tr_plural("{count} guest", "{count} guests", len(night.here))
    if not games:
        return tr("{guests}: only the final, about {time}", guests=guests, time=time)
    if night.games:
        return tr_plural(
            "{guests}: {count} more game and a final, about {time}",
            "{guests}: {count} more games and a final, about {time}",
            games,
            guests=guests,
            time=time,
        )
    return tr_plural(
        "{guests}: {count} game and a final, about {time}",
        "{guests}: {count} games and a final, about {time}",
        games,
        guests=guests,
        time=time,
    )


def this_game(night: Night) -> str:
    if night.stage == "game":
        played = len(night.games)
        return tr("Game {number} of {total}", number=played + 1, total=played + rota.games_left(night))
    return tr("A slap-off") if night.stage == "slap-off" else tr("The final")


def who_follows(night: Night) -> str:
    """The line under a call: what is at stake, or who should get ready."""
    if night.stage == "final":
        return tr("The winner takes the night")
    if night.stage == "slap-off":
        return the_tie(night)
    if stand_ins := rota.stand_ins(night):
        return tr("{name} makes up the table, and plays for no points", name=stand_ins[0])
    if names := rota.following(night):
        return tr("Next game: {names}", names=", ".join(names))
    return tr("Next: the final, for the best {count}", count=finalists(night))


def the_tie(night: Night) -> str:
    places = final_places(night)
    left = finalists(night) - len(places.through)
    return tr_plural(
        "{tied} guests are tied for {count} place in the final",
        "{tied} guests are tied for {count} places in the final",
        left,
        tied=len(places.tied),
    )


def slap_off_sheet(night: Night, tied: list[str]) -> Sheet:
    """The times of those who were `tied` before the heat just played, and what has become of each."""
    places = final_places(night)
    timed = len(places.to_slap) < len(places.tied)  # else those who are still tied must all go again

    def row(name: str) -> tuple[str, str, str]:
        if name in places.to_slap and timed:
            return name, tr("Still to slap"), ""
        outcome = tr("In the final") if name in places.through else tr("Out")
        if name in places.tied:
            outcome = tr("Waiting") if timed else tr("Tied: again!")
        ms = night.slap_off_times(name)[-1]
        return name, outcome, tr("Missed") if ms == SPOILT_MS else tr("{ms} ms", ms=ms)

    rows = tuple(row(each.name) for each in standings(night) if each.name in tied)
    through = tuple(number for number, cells in enumerate(rows) if cells[0] in places.through)
    note = tr("Each time is the middle one of three. The quickest go through.")
    return Sheet(tr("The slap-off"), (tr("Guest"), tr("Result"), tr("Time")), rows, note, through)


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
