"""Times, margins and patterns in words, with no more digits than the input can honestly give."""

from ratscrew.clock import MS
from ratscrew.engine.events import Ending
from ratscrew.engine.patterns import Pattern
from ratscrew.language import tr
from ratscrew.match.race_result import Margin
from ratscrew.referee.facts import Reason, Ruling

ENDINGS = {  # for the terminal, after "ANA wins, "
    Ending.EVERY_CARD: "holding every card",
    Ending.TIME: "with the most cards when time ran out",
    Ending.PILES: "having taken enough piles",
}


def honest_ms(duration_ns: int, doubt_ns: int) -> str:
    """A duration, rounded to suit how finely it is known."""
    if doubt_ns > 2 * MS:
        return tr("about {ms} ms", ms=f"{duration_ns / MS:.0f}")
    places = 2 if doubt_ns <= MS // 20 else 1 if doubt_ns <= MS // 2 else 0
    return tr("{ms} ms", ms=f"{duration_ns / MS:.{places}f}")


def reaction(ruling: Ruling) -> str:
    """A slap's reaction time. It rests on when the card was visible, which no input knows to better than 0.1 ms."""
    timing = ruling.press.timing
    return honest_ms(ruling.reaction_ns, max(MS // 10, timing.resolution_ns + timing.clock_error_ns))


def lead(gap: Margin) -> str:
    """How far a winner was ahead: "by 3.2 ms"."""
    return tr("by {time}", time=honest_ms(gap.ns, gap.doubt_ns))


def margin(gap: Margin | None) -> str:
    """How far a winner was ahead, and what settled it. `gap` is None where no other slap was in the running."""
    if gap is None:
        return tr("the only slap in time")
    if gap.tie_break:
        return tie_break(gap.tie_break)
    if gap.with_head_start:
        return tr("by {time} with head start", time=honest_ms(gap.ns, gap.doubt_ns))
    return lead(gap)


def tie_break(reason: Reason) -> str:
    """What settled a dead heat."""
    return tr("dead heat: drawn by lot") if reason is Reason.LOT else tr("dead heat: fewest cards")


def pattern_title(pattern: Pattern) -> str:
    """What players call a pattern. A table's own pattern keeps the name that they gave it."""
    return tr(pattern.title) if pattern.built_in else pattern.title
