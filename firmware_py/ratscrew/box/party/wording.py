"""What the screens say about a night: how far it has got, how long is left, and its standings."""

from dataclasses import replace
from functools import cache

from ratscrew.box.party import rota
from ratscrew.box.party.night_state import Night
from ratscrew.box.party.standings import GuestScore, standings
from ratscrew.engine.rules import RuleSet
from ratscrew.formats.rules_file import load_rules
from ratscrew.simulation.estimate import expected_minutes
from ratscrew.words import counted
from ratscrew_display.scene import GuestLine

CHANGEOVER_MINUTES = 1  # assumed: the last pile, the winner screen, changing seats and the countdown

_preset = cache(load_rules)


def rules_of(night: Night) -> RuleSet:
    return replace(_preset(night.rules), minutes=night.minutes)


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
    games, played = rota.games_left(night), len(night.games)
    return f"Game {played + 1} of {played + games}" if games else "The final"


def who_follows(night: Night) -> str:
    if names := rota.following(night):
        return f"Next game: {', '.join(names)}"
    return (
        f"Next: the final, for the best {rota.finalists(night)}"
        if rota.games_left(night)
        else "The winner takes the night"
    )


def guest_lines(night: Night, tallies: list[GuestScore] | None = None) -> tuple[GuestLine, ...]:
    """There are no ranks or points until a game has been played."""
    seats = {place.name: place.seat for place in night.called}
    order = standings(night) if tallies is None else tallies
    return tuple(
        GuestLine(
            tally.name,
            number if night.games and (tally.points or tallies) else 0,
            tally.points if night.games else None,
            seats.get(tally.name, 0),
            tally.name not in night.here,
        )
        for number, tally in enumerate(order, 1)
    )
