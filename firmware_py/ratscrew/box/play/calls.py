"""Announcements as the screen shows them: the referee's call, how each seat takes it, and the photo finish."""

from collections.abc import Sequence

from ratscrew.clock import MS
from ratscrew.engine.cards import Card
from ratscrew.engine.patterns import Pattern
from ratscrew.language import tr
from ratscrew.match import wording
from ratscrew.match.announcements import Announcement, Kind
from ratscrew.match.race_result import RaceResult
from ratscrew.referee.facts import Verdict
from ratscrew_display.scene import Call, Finisher, Mood, PhotoFinish, Tone

MOST_SHOWN = 6
PENALTIES = (Kind.FALSE_SLAP, Kind.FALSE_START, Kind.OUT_OF_TURN)


def call(told: Announcement) -> Call | None:
    """The referee's call for an announcement, or None if the screen makes none."""
    match told.kind:
        case Kind.SLAP_COVERED:
            return Call(tr("TOO LATE"), "warn", told.seat, at_ns=told.at_ns, slapped=True, kind="covered")
        case Kind.FALSE_SLAP | Kind.FALSE_START | Kind.OUT_OF_TURN if _forgiven(told):
            return Call(tr("OOPS!"), "warn", told.seat, at_ns=told.at_ns, slapped=bool(told.ruling), kind="oops")
        case Kind.FALSE_SLAP | Kind.DRILL_FALSE_SLAP:
            return _penalty(told, tr("FALSE SLAP"))
        case Kind.FALSE_START | Kind.DRILL_GUESS:
            return _penalty(told, tr("TOO SOON"))
        case Kind.OUT_OF_TURN:
            return _penalty(told, tr("OUT OF TURN"))
        case Kind.PILE_SLAPPED | Kind.SLAPPED_IN if told.ruling and told.ruling.dead_heat:
            return _pile(told, tr("DEAD HEAT"), "good")
        case Kind.PILE_SLAPPED | Kind.SLAPPED_IN | Kind.DRILL_CAUGHT:
            return _pile(told, tr("{pattern}!", pattern=wording.pattern_title(told.patterns[0]).upper()), "good")
        case Kind.CHALLENGE_WON | Kind.CHALLENGE_LOST_TO_CPU:
            return _pile(told, tr("CHALLENGE WON"), "plain")
        case Kind.LAST_TO_LAY:
            return _pile(told, tr("LAST TO LAY"), "plain")
        case Kind.PATTERN_MISSED:
            return _pile(told, tr("MISSED"), "warn" if told.gentle else "bad")
        case Kind.DRILL_MISSED:
            return Call(tr("MISSED"), "warn", at_ns=told.at_ns)
    return None


def moods(told: Announcement) -> dict[int, Mood]:
    """How each seat takes an announcement. Only a ruling or a pile changes a face, so a face never tells."""
    if told.kind in PENALTIES:
        return {told.seat: "silly" if _forgiven(told) else "glum"}
    if told.kind in (Kind.SLAP_BEATEN, Kind.SLAP_COVERED) and not told.gentle:
        return {told.seat: "glum"}
    felt: dict[int, Mood] = {told.other: "glum"} if told.shares and told.other else {}
    return felt | {share.seat: "glad" for share in told.shares if share.cards}


def spotlight(cards: Sequence[Card], patterns: Sequence[Pattern]) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The cards to show for these patterns at the top of a pile, and which of those made them."""
    marked = {index % len(cards) for pattern in patterns for index in pattern.marked}
    shown = list(range(len(cards)))[-max([3, *(pattern.depth for pattern in patterns)]) :]
    if 0 in marked and 0 not in shown:
        shown = [0, *shown[1 - MOST_SHOWN :]]
    return tuple(str(cards[i]) for i in shown), tuple(place for place, i in enumerate(shown) if i in marked)


def photo_finish(race: RaceResult) -> PhotoFinish:
    """A race as lanes for the screen, with the winner's first."""
    finishers = tuple(
        Finisher(
            ruling.seat,
            player.name,
            ruling.reaction_ns / MS,
            wording.reaction(ruling),
            ruling.verdict is Verdict.WON,
            head_start_ns // MS,
            race.shares.get(ruling.seat, 0) if len(race.shares) > 1 else 0,
        )
        for ruling, player, head_start_ns in race.slaps
    )
    return PhotoFinish(wording.margin(race.margin(race.runner_up) if race.runner_up else None), finishers)


def _pile(told: Announcement, headline: str, tone: Tone) -> Call:
    """A call about whoever took the pile, which shows its top cards."""
    cards, marked = spotlight(told.cards, told.patterns)
    return Call(headline, tone, told.seat, cards, marked, told.at_ns, bool(told.ruling), "pile")


def _forgiven(told: Announcement) -> bool:
    """Whether gentle rules let a penalty cost no cards."""
    return told.gentle and not told.cards


def _penalty(told: Announcement, headline: str) -> Call:
    return Call(headline, "bad", told.seat, at_ns=told.at_ns, slapped=bool(told.ruling), kind="penalty")
