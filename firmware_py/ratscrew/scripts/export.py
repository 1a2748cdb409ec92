"""Exports a stored match, or one pile of it, as a script that needs no other file."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from ratscrew.clock import MS, SECOND
from ratscrew.engine.position import Position
from ratscrew.formats.notation import write_cards, write_deal
from ratscrew.formats.rule_keys import as_keys
from ratscrew.inputs.signals import PIN_TIMING, Timing
from ratscrew.match.player import marked
from ratscrew.records.excerpt import Excerpt, excerpt
from ratscrew.records.model import Checkpoint, StoredMatch
from ratscrew.referee.facts import (
    Fact,
    HeadStartSet,
    Laid,
    Left,
    Penalised,
    Reason,
    Resumed,
    Ruling,
    Shown,
    Taken,
)
from ratscrew.referee.game_clock import GameClock
from ratscrew.scripts.parse import FORMAT, parse_script
from ratscrew.scripts.run import run_script
from ratscrew.scripts.script_actions import actions
from ratscrew.words import printable

_MINUTE_NS = 60 * SECOND


def export_script(match: StoredMatch, pile: int | None = None) -> str:
    """One pile's times count from the taking of the pile before it."""
    part, rules = excerpt(match, pile), match.setup.rules
    facts, timed = part.facts, actions(part, rules, match.presses if match.format == 1 else ())
    zero_ns = min([part.start.at_ns, *(action.at_ns for action in timed)])  # 1.0.0 let a duel begin early
    lines = [
        f"# Match {match.number}{f', pile {pile}' if pile else ''}, begun {match.began}: {printable(rules.name)} rules",
        *(f"# Seat {seat}: {marked(player)}" for seat, player in part.players.items()),
        f"format {FORMAT}",
    ]
    lines += (f"set {key} {_toml(value)}" for key, value in as_keys(rules).items() if key != "minutes")
    rules_end = len(lines)
    lines += _position(part.start.position)
    if rules.minutes and part.start.played_ns:
        lines.append(f"played {_ms(part.start.played_ns)}")
    lines += (f"head-start {seat} {_ms(ns)}" for seat, ns in part.head_starts_ns.items())
    lines += _inputs([fact for fact in facts if isinstance(fact, Ruling)])
    if lots := [str(fact.seat) for fact in facts if isinstance(fact, Ruling) and fact.reason is Reason.LOT]:
        lines.append(f"lots {' '.join(lots)}")
    if _ends_unseen(facts):
        lines.append("lag 10000  # after the last `shown`, no card became visible")
    said = list(_head_start_changes(part))
    for at_ns, verb, seat, heirs in timed:
        said.append((at_ns, " ".join(map(str, filter(None, (verb, seat, heirs and "to", *heirs))))))
    lines += (f"{_ms(at_ns - zero_ns)} {words}" for at_ns, words in sorted(said, key=lambda line: line[0]))
    minutes = _minutes(part, rules.minutes, "\n".join(lines))
    why = "" if minutes == rules.minutes else f"  # {rules.minutes}, with the time that the match's clock did not count"
    lines.insert(rules_end, f"set minutes {minutes}{why}")
    return "\n".join(lines) + "\n"


def comparable_facts(facts: Sequence[Fact]) -> list[object]:
    """What a faithful script must repeat: every card's move, and every ruling with its reaction time."""
    # Not whether a covering card appeared before the verdict, since the wait for a dead heat depends on the inputs.
    moved = (fact for fact in facts if isinstance(fact, Laid | Penalised | Taken | Left | HeadStartSet))
    moves = [fact.take if isinstance(fact, Taken) else fact[1:3] for fact in moved]
    rulings = sorted((fact for fact in facts if isinstance(fact, Ruling)), key=lambda each: (each.at_ns, each.seat))
    return [*moves, *((ruling.seat, *ruling[1:]) for ruling in rulings)]


def _head_start_changes(part: Excerpt) -> Iterator[tuple[int, str]]:
    """Each is put where the pile before it was taken. In a script too, it waits for the next pile's first card."""
    taken_ns = part.start.at_ns
    for fact in part.facts:
        if isinstance(fact, Taken):
            taken_ns = fact.at_ns
        elif isinstance(fact, HeadStartSet):
            par = f" par {_ms(fact.par_ns)}" if fact.par_ns else ""
            yield taken_ns, f"head-start {fact.seat} {_ms(fact.head_start_ns)}{par}"


def _ms(duration_ns: int) -> str:
    whole, rest = divmod(duration_ns, MS)
    return f"{whole}.{rest:06}".rstrip("0").rstrip(".")


def _toml(value: object) -> str:
    if isinstance(value, str):  # escapes keep quotes of every kind, and `#`, from the script's own reader
        return '"' + "".join(c if c.isalnum() or c in " -?" else f"\\U{ord(c):08X}" for c in value) + '"'
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(each)}" for key, each in value.items()) + "}"
    return str(value).lower()


def _position(position: Position) -> Iterator[str]:
    yield f"deal {write_deal(position.hands)}"
    if position.burned:
        yield f"burned {write_cards(position.burned)}"
    yield f"lead {position.leader}"
    if position.players:
        yield f"players {position.players}"
    for word, counts in (("strikes", position.strikes), ("won", position.piles_won), ("sit-out", position.sitting_out)):
        yield from (f"{word} {seat} {count}" for seat, count in enumerate(counts, 1) if count)


def _inputs(rulings: Sequence[Ruling]) -> Iterator[str]:
    """A script gives a seat one input. Of several, that is the coarsest that was in a dead heat, or else the finest."""

    def fit(ruling: Ruling) -> tuple[bool, int]:
        doubt_ns = ruling.press.timing.resolution_ns + ruling.press.timing.clock_error_ns
        return ruling.dead_heat, doubt_ns if ruling.dead_heat else -doubt_ns

    timings: dict[int, Timing] = {ruling.seat: ruling.press.timing for ruling in sorted(rulings, key=fit)}
    finest_ns = min((timing.resolution_ns for timing in timings.values()), default=PIN_TIMING.resolution_ns)
    if finest_ns != PIN_TIMING.resolution_ns:
        yield f"resolution {_ms(finest_ns)}"
    if len({timing.name for timing in timings.values()}) > 1 or len(set(timings.values())) > 1:
        for seat, (name, resolution_ns, error_ns) in sorted(timings.items()):
            word = "".join(c if c.isascii() and c.isalnum() else "-" for c in name) or "-"
            yield f"input {seat} {word} {_ms(resolution_ns)} {_ms(error_ns)}"


def _ends_unseen(facts: Sequence[Fact]) -> bool:
    last = takewhile(lambda fact: not isinstance(fact, Shown), reversed(facts))
    return any(isinstance(fact, Laid | Resumed) for fact in last)


def _minutes(part: Excerpt, minutes: float, untimed_script: str) -> float:
    """A short game's limit. A restart winds the match's clock back to the last pile taken, which a script cannot do.
    Only where that would have time run out on another pile is the limit moved, to lie between the right two."""
    if not minutes:
        return minutes
    early: list[int] = []
    late: list[int] = []
    script_played_ns = _script_clock_ns(untimed_script)
    for taken, after in pairwise(part.entries):
        if isinstance(taken, Taken) and isinstance(after, Checkpoint):
            played_ns = next(script_played_ns, after.played_ns)
            (early if after.played_ns < minutes * _MINUTE_NS else late).append(played_ns)
            if late:
                break
    after_ns = max(early, default=0)
    if after_ns < minutes * _MINUTE_NS and all(minutes * _MINUTE_NS <= played_ns for played_ns in late):
        return minutes
    return round((after_ns + min(late, default=after_ns + SECOND)) / 2 / _MINUTE_NS, 7)


def _script_clock_ns(text: str) -> Iterator[int]:
    """What a script's own clock says as each pile is taken."""
    script = parse_script(text, "the export")
    clock = GameClock(script.rules, script.played_ns)
    for fact in run_script(script).facts:
        clock.hear(fact)
        if isinstance(fact, Taken):
            yield clock.played_ns(fact.at_ns)
