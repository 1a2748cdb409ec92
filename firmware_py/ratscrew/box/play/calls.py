"""Announcements as the screen shows them: the referee's call, a word on each seat's panel, and the photo finish."""

from collections.abc import Sequence

from ratscrew.clock import MS
from ratscrew.engine.cards import Card
from ratscrew.engine.events import Cost
from ratscrew.engine.patterns import Pattern
from ratscrew.language import tr, tr_plural
from ratscrew.match import wording
from ratscrew.match.announcements import Announcement, Kind
from ratscrew.match.race_result import RaceResult
from ratscrew.referee.facts import Reason, Verdict
from ratscrew_display.scene import Call, Finisher, PhotoFinish, Tone

MOST_SHOWN = 6
PENALTIES = (Kind.FALSE_SLAP, Kind.FALSE_START, Kind.OUT_OF_TURN)

Status = tuple[str, Tone]  # the words on a seat's panel


def call(told: Announcement) -> Call | None:
    """The referee's call for an announcement, or None if the screen makes none."""
    pattern = wording.pattern_title(told.patterns[0]) if told.patterns else ""
    match told.kind:
        case Kind.SLAP_COVERED:
            detail = tr("The {pattern} was covered: no penalty", pattern=pattern)
            return Call(tr("COVERED"), detail, "warn", told.seat, at_ns=told.at_ns, slapped=True, kind="covered")
        case Kind.FALSE_SLAP | Kind.FALSE_START | Kind.OUT_OF_TURN:
            return _oops(told) if _forgiven(told) else _penalty(told)
        case Kind.PILE_SLAPPED | Kind.SLAPPED_IN:
            return _slapped(told, pattern)
        case Kind.CHALLENGE_WON:
            return _pile(told, tr("CHALLENGE WON"), _takes(told), "plain")
        case Kind.CHALLENGE_LOST_TO_CPU:
            detail = tr("{loser} loses the pile to {name}", loser=told.other_name, name=told.name)
            return _pile(told, tr("OUT OF CHANCES"), detail, _sorry(told), told.other)
        case Kind.LAST_TO_LAY:
            return _pile(told, tr("LAST TO LAY"), _takes(told), "plain")
        case Kind.PATTERN_MISSED:
            detail = tr("A {pattern}: {outcome}", pattern=pattern, outcome=_takes(told)) if pattern else _takes(told)
            return _pile(told, tr("MISSED"), detail, _sorry(told))
        case Kind.DRILL_CAUGHT:
            return _pile(told, tr("{pattern}!", pattern=pattern.upper()), told.name, "good")
        case Kind.DRILL_MISSED:
            return Call(tr("MISSED"), pattern.capitalize(), "warn", at_ns=told.at_ns)
        case Kind.DRILL_FALSE_SLAP:
            return Call(tr("FALSE SLAP"), tr("No pattern"), "bad", told.seat, at_ns=told.at_ns, kind="penalty")
        case Kind.DRILL_GUESS:
            return Call(tr("TOO SOON"), tr("That was a guess"), "bad", told.seat, at_ns=told.at_ns, kind="penalty")
    return None


def statuses(told: Announcement) -> dict[int, Status]:
    """What an announcement puts on the panel of each seat that it concerns."""
    if told.kind is Kind.SLAP_COVERED:
        return {told.seat: (tr("Just too late"), "warn")}
    if told.kind in PENALTIES:
        return {told.seat: (tr("Oops!"), "warn") if _forgiven(told) else (_offence(told), "bad")}
    said: dict[int, Status] = {}
    if told.shares and told.other:
        said[told.other] = tr("Out of chances"), _sorry(told)
    for share in told.shares:
        if share.cards:
            said[share.seat] = tr_plural("+{count} card", "+{count} cards", share.cards), "good"
    return said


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
    first, runner_up = finishers[0], race.runner_up
    title = tr("{name} FIRST", name=first.name.upper()) if first.won else tr("PHOTO FINISH")
    return PhotoFinish(wording.margin(race.margin(runner_up) if runner_up else None), finishers, title=title)


def _sorry(told: Announcement) -> Tone:
    return "warn" if told.gentle else "bad"


def _pile(told: Announcement, headline: str, detail: str, tone: Tone, seat: int = 0) -> Call:
    """A call that shows the top of the pile. It concerns whoever took the pile, unless `seat` is given."""
    cards, marked = spotlight(told.cards, told.patterns)
    return Call(headline, detail, tone, seat or told.seat, cards, marked, told.at_ns, bool(told.ruling), "pile")


def _takes(told: Announcement) -> str:
    name, count, size = told.name, told.shares[0].cards, sum(share.cards for share in told.shares)
    if count < size:
        return tr("Split pile: {name} takes {count} of {size}", name=name, count=count, size=size)
    if told.kind is Kind.SLAPPED_IN:
        return tr_plural(
            "{name} is back in with {count} card", "{name} is back in with {count} cards", count, name=name
        )
    return tr_plural("{name} takes {count} card", "{name} takes {count} cards", count, name=name)


def _slapped(told: Announcement, pattern: str) -> Call:
    if not (told.ruling and told.ruling.dead_heat):
        return _pile(told, tr("{pattern}!", pattern=pattern.upper()), _takes(told), "good")
    if told.ruling.reason is Reason.LOT:
        return _pile(told, tr("DEAD HEAT"), tr("{outcome} (by lot)", outcome=_takes(told)), "good")
    return _pile(told, tr("DEAD HEAT"), tr("{outcome} (fewest cards)", outcome=_takes(told)), "good")


def _forgiven(told: Announcement) -> bool:
    """Whether gentle rules let a penalty cost no cards."""
    return told.gentle and not told.cards


def _oops(told: Announcement) -> Call:
    if told.kind is Kind.OUT_OF_TURN:
        detail = tr("Wait for your turn, {name}", name=told.name)
    elif told.sit_out_cards:
        detail = tr_plural(
            "Nothing to slap yet, {name}. Wait {count} card",
            "Nothing to slap yet, {name}. Wait {count} cards",
            told.sit_out_cards,
            name=told.name,
        )
    else:
        detail = tr("Nothing to slap yet, {name}", name=told.name)
    return Call(tr("OOPS!"), detail, "warn", told.seat, at_ns=told.at_ns, slapped=bool(told.ruling), kind="oops")


def _offence(told: Announcement) -> str:
    if told.kind is Kind.OUT_OF_TURN:
        return tr("Out of turn")
    return tr("False start") if told.kind is Kind.FALSE_START else tr("False slap")


def _penalty(told: Announcement) -> Call:
    free = told.cost is Cost.NONE
    if told.kind is Kind.OUT_OF_TURN:
        detail = _payment(told)
    elif told.kind is Kind.FALSE_START:
        detail = tr("Too soon, {name}", name=told.name) if free else tr("Too soon: {outcome}", outcome=_payment(told))
    elif free:
        detail = tr("No pattern, {name}", name=told.name)
    else:
        detail = tr("No pattern: {outcome}", outcome=_payment(told))
    headline = _offence(told).upper()
    return Call(headline, detail, "bad", told.seat, at_ns=told.at_ns, slapped=bool(told.ruling), kind="penalty")


def _payment(told: Announcement) -> str:
    name, count = told.name, len(told.cards)
    match told.cost:
        case Cost.BURN:
            return tr_plural("{name} burns {count} card", "{name} burns {count} cards", count, name=name)
        case Cost.GIVE:
            return tr_plural(
                "{name} gives {other} {count} card",
                "{name} gives {other} {count} cards",
                count,
                name=name,
                other=told.other_name,
            )
        case Cost.FORFEIT:
            return tr("{name} forfeits the pile", name=name)
        case Cost.STRIKE:
            return tr("{name} gets a strike", name=name)
        case Cost.NONE:
            return tr("{name} pays nothing", name=name)
