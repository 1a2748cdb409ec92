"""Turns recorded facts back into the timed lines of a script that brings them about."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from ratscrew.clock import MS, ms_to_ns
from ratscrew.engine.events import Claim
from ratscrew.engine.rules import RuleSet
from ratscrew.inputs.signals import Press, Role
from ratscrew.match.events import MatchEvent
from ratscrew.match.setup import MatchSetup
from ratscrew.match.state import MatchState
from ratscrew.records.excerpt import Excerpt
from ratscrew.referee.facts import Barred, Fact, Hidden, Laid, Left, Penalised, Resumed, Ruling, Shown, Taken, Verdict
from ratscrew.scripts.parse import CLEAN_GAP_NS, TAP_NS, Action

_ORDER = ("lost", "leave", "resume", "slap", "flip", "pause")  # of lines with one time, as a script plays them
_LAY = "lay"  # a flip that lays a card, until its time is settled


def actions(part: Excerpt, rules: RuleSet, presses: Sequence[Press]) -> list[Action]:
    """In order of time. `presses` are needed only for a match that was begun in format 1."""
    facts = part.facts
    found = _break_ties([*_actions_behind(facts, rules), *_stop_in_mid_pile(facts)])
    heirs = _empty_handed_heirs(part, rules)
    found = [action._replace(heirs=next(heirs)) if action.verb == "leave" else action for action in found]
    found += _blind_slaps(part, rules, presses)
    return sorted(_tap_close_slaps(found), key=lambda action: action.at_ns)


def _actions_behind(facts: Sequence[Fact], rules: RuleSet) -> Iterator[Action]:
    latest_ns, collected_ns = 0, None
    for fact in facts:
        match fact:
            case Laid():
                collected_ns = None
                yield Action(fact.at_ns, _LAY, 1 if rules.self_paced else fact.seat)
            case Shown():
                collected_ns = fact.at_ns + ms_to_ns(rules.collect_ms)
                yield Action(fact.at_ns, "shown")
            case Ruling() | Barred():
                yield Action(fact.at_ns, "slap", fact.seat)
            case Penalised(out_of_turn=True):
                yield Action(fact.at_ns, "flip", fact.penalty.seat)
            case Taken():
                collected_ns = None
                if rules.self_paced and fact.take.claim not in (Claim.SLAP, Claim.FORFEIT):
                    yield Action(fact.at_ns, "flip", 1)
            case Hidden(lost=True):
                # The loss may have voided a race that was holding up an owed pile. Its slaps got no ruling and are
                # not in the script, so there the loss must come before that pile would be taken.
                at_ns = fact.at_ns if collected_ns is None else min(fact.at_ns, max(collected_ns - 1, latest_ns))
                collected_ns = None
                yield Action(at_ns, "lost")
            case Hidden():
                collected_ns = None
                yield Action(fact.at_ns, "pause")
            case Resumed():
                yield Action(fact.at_ns, "resume")
            case Left():
                yield Action(fact.at_ns, "leave", fact.seat)
        latest_ns = max(latest_ns, fact.at_ns)


def _empty_handed_heirs(part: Excerpt, rules: RuleSet) -> Iterator[tuple[int, ...]]:
    """For each departure, who got the cards if nobody else held any. A script does not know which seats are empty."""
    state = MatchState(MatchSetup(rules, part.start.position, tuple(part.players.values()), 0))
    for entry in part.entries:
        if isinstance(entry, Left):
            yield () if state.game.heirs(entry.seat) else tuple(state.game.heirs(entry.seat, state.players))
        if isinstance(entry, MatchEvent):
            state.apply(entry)


def _stop_in_mid_pile(facts: Sequence[Fact]) -> Iterator[Action]:
    """A record may stop in mid-pile, where a script would run on and hand an owed pile over."""
    if any(isinstance(fact, Laid) for fact in takewhile(lambda fact: not isinstance(fact, Taken), reversed(facts))):
        yield Action(max(fact.at_ns for fact in facts) + 1, "lost")


def _break_ties(found: list[Action]) -> list[Action]:
    """Things that happened at one instant keep their order, by a nanosecond where a script's own would differ."""
    last = {action.at_ns: index for index, action in enumerate(found) if action.verb != "shown"}
    untied, reached = [], (0, 0)
    for index, (at_ns, verb, seat, _) in enumerate(found):
        if verb == _LAY:
            at_ns, verb = at_ns - (reached[0] < at_ns and last[at_ns] > index), "flip"
        elif verb in ("lost", "leave", "resume", "pause"):
            at_ns = max(at_ns, reached[0] + (_ORDER.index(verb) < reached[1]))
        if verb != "shown":
            reached = max(reached, (at_ns, _ORDER.index(verb)))
        untied.append(Action(at_ns, verb, seat))
    return untied


def _blind_slaps(part: Excerpt, rules: RuleSet, presses: Sequence[Press]) -> Iterator[Action]:
    """A seat that slaps blind while a lost moment is hidden forfeits the rerun. Format 1 has no fact for that, so it
    shows only in a verdict that did not wait for the seat's head start."""
    head_starts_ns, scramble_ns = dict(part.head_starts_ns), ms_to_ns(rules.scramble_ms)
    slaps = sorted((press for press in presses if press.button.role is Role.SLAP), key=lambda press: press.at_ns)
    times_ns = [slap.at_ns for slap in slaps]
    barred = {(fact.seat, fact.at_ns) for fact in part.facts if isinstance(fact, Barred)}  # since an upgrade
    blind: dict[int, int] = {}
    lost_ns, best_ns = None, None
    for fact in part.facts:
        match fact:
            case Hidden():
                lost_ns = fact.at_ns if fact.lost else None
            case Left():
                head_starts_ns.pop(fact.seat, None)
            case Resumed() if lost_ns is not None:
                for slap in slaps[bisect_left(times_ns, lost_ns) : bisect_left(times_ns, fact.at_ns)]:
                    if slap.at_ns > lost_ns + 1000 * MS and slap.button.seat not in blind:
                        blind[slap.button.seat] = slap.at_ns
            case Ruling():
                blind.pop(fact.seat, None)
                if fact.verdict is Verdict.WON:
                    best_ns = fact.at_ns - head_starts_ns.get(fact.seat, 0)
            case Taken():
                for seat, at_ns in blind.items():
                    if best_ns is not None and fact.at_ns < best_ns + head_starts_ns.get(seat, 0) + scramble_ns:
                        yield from [Action(at_ns, "slap", seat)] * ((seat, at_ns) not in barred)
                blind, best_ns = {}, None


def _tap_close_slaps(found: list[Action]) -> Iterator[Action]:
    slaps = sorted((action.seat, action.at_ns) for action in found if action.verb == "slap")
    close = {one for one, other in pairwise(slaps) if one[0] == other[0] and other[1] - one[1] < CLEAN_GAP_NS}
    for action in found:
        if action.verb == "slap" and (action.seat, action.at_ns) in close:
            yield action._replace(verb="down")
            yield Action(action.at_ns + TAP_NS, "up", action.seat)
        else:
            yield action
