"""Announcements as sounds."""

from ratscrew.match.announcements import Announcement, Kind
from ratscrew_display.scene import Cue


def cue(told: Announcement) -> Cue | None:
    """The sound to make at once, if there is one. The end of a game waits for its `fanfare`."""
    match told.kind:
        case Kind.CARD_LAID:
            return Cue("lay", told.seat)
        case Kind.CHALLENGE:
            return Cue("challenge", told.seat)
        case Kind.SLAP_COVERED:
            return Cue("late", told.seat)
        case Kind.FALSE_SLAP | Kind.FALSE_START | Kind.OUT_OF_TURN | Kind.DRILL_FALSE_SLAP | Kind.DRILL_GUESS:
            return Cue("oops" if told.gentle else "false", told.seat)
        case Kind.PILE_SLAPPED | Kind.DRILL_CAUGHT:
            return Cue("win", told.seat)
        case Kind.SLAPPED_IN:
            return Cue("slap in", told.seat)
        case Kind.DRILL_MISSED:
            return Cue("late")
        case Kind.PATTERN_MISSED | Kind.CHALLENGE_LOST_TO_CPU:
            return Cue("collect", told.seat) if told.gentle else Cue("lose")
        case Kind.CHALLENGE_WON | Kind.LAST_TO_LAY | Kind.PILE_FORFEITED:
            return Cue("collect", told.seat)
        case Kind.SECOND_LEFT:
            return Cue("tick")
        case Kind.TIME_UP:
            return Cue("bell")
    return None


def fanfare(result: Announcement) -> Cue:
    """The sound of the winner screen."""
    if result.kind is Kind.GAME_WON:
        return Cue("victory", result.seat)
    return Cue("collect", result.seat) if result.gentle else Cue("defeat")
