"""A match's announcements as lines of English, for the terminal."""

from ratscrew.clock import MS, SECOND
from ratscrew.engine.events import Cost
from ratscrew.language import in_english
from ratscrew.match import wording
from ratscrew.match.announcements import Announcement, Announcer, Kind
from ratscrew.match.events import MatchEvent
from ratscrew.match.player import marked
from ratscrew.match.state import MatchState
from ratscrew.referee.facts import Reason, Ruling, Verdict
from ratscrew.words import counted

_PLAIN = {
    Kind.PAUSED: "Paused",
    Kind.PRESSES_LOST: "Presses may have been lost: this moment is run again",
    Kind.BARRED: "{name} slaps blind, and sits out the rerun",
    Kind.RESUMED: "Play goes on",
    Kind.RESTARTED: "The match was resumed from its record here",
    Kind.LEFT: "{name} leaves, and their cards are dealt round",
    Kind.GAME_DRAWN: "A draw: this deal never ends",
}
_WHY_TAKEN = {
    Kind.CHALLENGE_WON: ": the challenge was not answered",
    Kind.CHALLENGE_LOST_TO_CPU: ": the challenge was not answered",
    Kind.LAST_TO_LAY: ": nobody else can lay",
    Kind.PILE_FORFEITED: " by forfeit",
    Kind.PATTERN_MISSED: ": the pattern was missed",
}


class Narrator:
    """Tells a match line by line, and moves `state` on with each event. Times count from `zero_ns`."""

    def __init__(self, state: MatchState, zero_ns: int = 0) -> None:
        self._announcer, self._zero_ns = Announcer(state), zero_ns

    def line(self, event: MatchEvent) -> str:
        """The line that tells an event, with its time. It is empty for an event that is not worth one."""
        told = self._announcer.hear(event)
        if not told:
            return ""
        untimed = told.kind in (Kind.JOINED, Kind.RESTARTED)
        when = "" if untimed else f"{(told.at_ns - self._zero_ns) / SECOND:.4f} s"
        with in_english():
            return f"{when:>12}  {_words(told)}"


def _words(told: Announcement) -> str:
    name = told.name
    if told.shares:
        takes = ", ".join(f"{share.name} takes {counted(share.cards)}" for share in told.shares)
        return takes + _WHY_TAKEN.get(told.kind, "")
    match told.kind:
        case Kind.CARD_LAID | Kind.CHALLENGE:
            return f"{name} lays {told.cards[0]}"
        case Kind.CARD_SHOWN_AGAIN:
            return f"{told.cards[0]} is shown again"
        case Kind.FALSE_SLAP | Kind.FALSE_START:
            return f"{name} {_payment(told)}"
        case Kind.OUT_OF_TURN:
            return f"{name} flipped out of turn and {_payment(told)}"
        case Kind.HEAD_START_SET:
            return f"{name} now has a head start of {told.head_start_ns / MS:g} ms"
        case Kind.JOINED if told.player:
            return f"{marked(told.player)} sits down at seat {told.seat}"
        case Kind.GAME_WON | Kind.GAME_LOST_TO_CPU if told.ending:
            return f"{name} wins, {wording.ENDINGS[told.ending]}"
    return f"{name} {_verdict(told, told.ruling)}" if told.ruling else _PLAIN[told.kind].format(name=name)


def _payment(told: Announcement) -> str:
    cards = f"{counted(len(told.cards))} ({' '.join(map(str, told.cards))})"
    return {
        Cost.BURN: f"burns {cards}",
        Cost.GIVE: f"gives {told.other_name} {cards}",
        Cost.FORFEIT: "forfeits the pile",
        Cost.STRIKE: "gets a strike",
        Cost.NONE: "pays nothing",
    }[told.cost]


def _verdict(told: Announcement, ruling: Ruling) -> str:
    patterns = " and ".join(map(wording.pattern_title, told.patterns))
    if told.kind is Kind.SLAP_FIRST:
        tie = f" ({wording.tie_break(ruling.reason)})" if ruling.dead_heat else ""
        return f"slaps the {patterns} in {wording.reaction(ruling)} and wins it{tie}"
    if told.kind is Kind.SLAP_WRONG:
        why = "too soon to have seen the card" if ruling.reason is Reason.FALSE_START else "there is no pattern"
        return f"slaps falsely: {why}"
    if told.kind is Kind.SLAP_BEATEN:
        behind = "only by the dead heat" if ruling.dead_heat else wording.margin(told.margin)
        return f"is late {behind}" + (", and shares the pile" if ruling.verdict is Verdict.SHARED else "")
    return f"is late: the {patterns} was covered"
