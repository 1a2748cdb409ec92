"""Parses a script: a deal and timed presses, written down. docs/formats.md describes every line."""

import dataclasses
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from ratscrew.clock import MS, US
from ratscrew.engine.position import Position
from ratscrew.engine.rules import RuleSet
from ratscrew.errors import RatscrewError, did_you_mean, quoted
from ratscrew.formats.notation import parse_cards, parse_deal
from ratscrew.formats.rule_keys import check_seats, with_keys
from ratscrew.formats.rules_file import load_rules
from ratscrew.formats.text import check_format, check_lines, fold, located, parse_toml
from ratscrew.inputs.debounce import CONFIRM_NS, Bounce
from ratscrew.inputs.signals import PIN_TIMING, Timing
from ratscrew.match.player import LONGEST_AUTO_MS
from ratscrew.referee.facts import HeadStartSet

FORMAT = 3
UNSTATED_FORMAT = 2  # of a script with no `format` line
LIMIT_BYTES = 2 * 1024 * 1024
LATEST_MS = 24 * 60 * 60 * 1000
EXAMPLES = Path(__file__).with_name("examples")
SEAT_ACTIONS = ("flip", "slap", "down", "up", "leave")
TABLE_ACTIONS = ("shown", "pause", "lost", "resume")
CLEAN_GAP_NS = 100 * MS  # a `slap` line holds the button for 40 ms, and the line must then come to rest
TAP_NS = CONFIRM_NS + 100 * US  # so a slap that another follows sooner is exported as this short a press
_OLD_TAP_NS = 500 * US
_MISSHAPEN = "this line has the wrong words"
_BEFORE_COMMENT = re.compile(r"""(?:[^#"']+|"[^"]*"|'[^']*'|["'])*+""")


class Action(NamedTuple):
    at_ns: int
    verb: str
    seat: int = 0
    heirs: tuple[int, ...] = ()  # of a leaver, if nobody else holds cards


@dataclass
class Script:
    position: Position
    rules: RuleSet = field(default_factory=RuleSet)
    actions: list[Action] = field(default_factory=list)
    lag_ns: int = 0
    seed: int = 0
    format: int = UNSTATED_FORMAT
    played_ns: int = 0
    lots: list[int] = field(default_factory=list)
    delays_ns: dict[int, int] = field(default_factory=dict)
    head_starts_ns: dict[int, int] = field(default_factory=dict)
    head_start_changes: list[HeadStartSet] = field(default_factory=list)  # each waits for a pile's first card
    timing: Timing = PIN_TIMING
    seat_timings: dict[int, Timing] = field(default_factory=dict)


def parse_script(text: str, name: str, beside: Path | None = None) -> Script:
    check_lines(text, name)
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        content = _BEFORE_COMMENT.match(line)
        if content and (words := content[0].split(None, 1)):
            lines.append((number, fold(words[0]) if words[0][0].isalpha() else words[0], "".join(words[1:]).strip()))
    # The format says how to read the rest, the deal says which seats there are, and `set` overrides `rules`.
    early = {"format": 0, "deal": 1, "rules": 2, "set": 3}
    lines.sort(key=lambda line: (early.get(line[1], 4), line[1] == "set" and not line[2].lower().startswith("custom")))
    reader = _ScriptReader(beside, any(word == "deal" for _, word, _ in lines))
    for number, word, rest in lines:
        with located(f"{name}, line {number}"):
            reader.read(word, rest)
    if not reader.dealt:
        raise RatscrewError(f"{name}: there is no deal", "Add a line such as: deal 5H 9C / 5S KD")
    with located(name):
        check_seats(reader.script.rules, len(reader.script.position.hands))
    reader.script.actions.sort(key=lambda action: action.at_ns)
    if reader.stated_format in (1, 2):
        _lengthen_old_taps(reader.script.actions)
    reader.script.head_start_changes.sort(key=lambda change: change.at_ns)
    return reader.script


def _lengthen_old_taps(actions: list[Action]) -> None:
    """Releases up to 1.1.0 exported the first of two quick slaps as a press of 0.5 ms, which is now only a jolt."""
    edges = sorted((a.seat, a.at_ns, a.verb, n) for n, a in enumerate(actions) if a.verb in ("down", "up", "slap"))
    for (seat, down_ns, verb, _), up, (next_seat, next_ns, *_) in zip(edges, edges[1:], edges[2:], strict=False):
        tap = verb == "down" and up[:3] == (seat, down_ns + _OLD_TAP_NS, "up")
        if tap and next_seat == seat and Bounce().closing_ns < next_ns - down_ns < CLEAN_GAP_NS:
            actions[up[3]] = Action(down_ns + TAP_NS, "up", seat)
    actions.sort(key=lambda action: action.at_ns)


def _ns(typed: str, most_ms: int = LATEST_MS, least_ms: int = 0) -> int:
    digits = typed.lower().removesuffix("ms")
    if re.fullmatch(r"[-+]?(\d{1,12}\.?\d{0,30}|\.\d{1,30})", digits) and least_ms <= Decimal(digits) <= most_ms:
        return round(Decimal(digits) * MS)
    raise RatscrewError(
        f"{quoted(typed)} will not do as a time",
        f"Give milliseconds from {least_ms} to {most_ms}, with a point for decimals and no commas.",
    )


def _whole(typed: str) -> int:
    if not re.fullmatch(r"[-+]?\d{1,20}", typed):
        raise RatscrewError(f"{quoted(typed)} will not do", "Give a whole number.")
    return int(typed)


class _ScriptReader:
    def __init__(self, beside: Path | None, dealt: bool) -> None:
        self.script = Script(Position(()))
        self.dealt = dealt
        self.stated_format: int | None = None
        self._beside = beside
        self._said: set[str] = set()
        self._lines: dict[str, tuple[str, Callable[..., None]]] = {
            "format": ("N", self._format),
            "deal": ("...", lambda text: self._set(position=parse_deal(text))),
            "rules": ("...", self._rules),
            "set": ("...", self._set_key),
            "lag": ("MS", lambda ms: self._set(lag_ns=_ns(ms, 10_000))),
            "seed": ("N", lambda n: self._set(seed=_whole(n))),
            "delay": ("SEAT MS", lambda seat, ms: self._each("delays_ns", seat, _ns(ms, 1000, -1000))),
            "head-start": ("SEAT MS", self._head_start),
            "resolution": ("MS", lambda ms: self._set(timing=PIN_TIMING._replace(resolution_ns=_ns(ms, 1000)))),
            "input": ("SEAT NAME RESOLUTION_MS CLOCK_ERROR_MS", self._input),
            "lead": ("SEAT", lambda seat: self._place(leader=self._seat(seat))),
            "burned": ("...", lambda text: self._place(burned=parse_cards(text))),
            "strikes": ("SEAT N", lambda seat, n: self._tally("strikes", seat, n)),
            "won": ("SEAT N", lambda seat, n: self._tally("piles_won", seat, n)),
            "sit-out": ("SEAT N", lambda seat, n: self._tally("sitting_out", seat, n)),
            "players": ("N", lambda n: self._place(players=self._seat(n))),
            "played": ("MS", lambda ms: self._set(played_ns=_ns(ms))),
            "lots": ("...", lambda text: self._set(lots=[self._seat(seat) for seat in text.split()])),
        }

    def read(self, word: str, rest: str) -> None:
        if word[0] in "0123456789.+-":
            self._action(_ns(word), re.sub(r"^head ?start", "head-start", rest.lower()).split())
            return
        if word == "head" and rest.lower().startswith("start"):
            word, rest = "head-start", rest[5:]
        word = {"headstart": "head-start"}.get(word, word)
        if word in (*SEAT_ACTIONS, *TABLE_ACTIONS):
            raise RatscrewError(f"{word} needs a time before it", f"Give milliseconds: 1000 {word} {rest[:20]}".strip())
        if word not in self._lines:
            raise RatscrewError(f"no line begins with {quoted(word)}", did_you_mean(word, self._lines))
        shape, handle = self._lines[word]
        words = [rest] if shape == "..." else rest.split()
        if len(words) != len(shape.split()):
            raise RatscrewError(_MISSHAPEN, f"Write it as: {word} {shape}")
        if word != "set":
            self._once(f"{word} {self._seat(words[0])}" if shape.startswith("SEAT ") else word)
        handle(*words)

    def _once(self, what: str) -> None:
        if what in self._said:
            raise RatscrewError(f"'{what}' is given twice", "Remove one.")
        self._said.add(what)

    def _seat(self, typed: str) -> int:
        seats = len(self.script.position.hands)
        if not re.fullmatch(r"\d{1,3}", typed) or (self.dealt and not 1 <= int(typed) <= seats):
            raise RatscrewError(
                f"there is no seat {quoted(typed)}", f"Use 1 to {seats or 2}, or add a hand to the deal."
            )
        return int(typed)

    def _action(self, at_ns: int, words: list[str]) -> None:
        verb = words[0] if words else ""
        if verb in SEAT_ACTIONS and len(words) == 2:
            self.script.actions.append(Action(at_ns, verb, self._seat(words[1])))
        elif verb == "leave" and words[2:3] == ["to"] and words[3:]:
            self.script.actions.append(Action(at_ns, verb, self._seat(words[1]), tuple(map(self._seat, words[3:]))))
        elif verb in TABLE_ACTIONS and len(words) == 1:
            self.script.actions.append(Action(at_ns, verb))
        elif verb == "head-start":
            if len(words) != 3 and (len(words) != 5 or words[3] != "par"):
                raise RatscrewError(_MISSHAPEN, "Write it as: TIME head-start SEAT MS, and perhaps then: par MS")
            par_ns = _ns(words[4], LONGEST_AUTO_MS) if len(words) == 5 else 0
            change = HeadStartSet(at_ns, self._seat(words[1]), _ns(words[2], LONGEST_AUTO_MS), par_ns)
            self.script.head_start_changes.append(change)
        elif verb in (*SEAT_ACTIONS, *TABLE_ACTIONS):
            raise RatscrewError(_MISSHAPEN, f"Write it as: TIME {verb}{' SEAT' * (verb in SEAT_ACTIONS)}")
        else:
            raise RatscrewError(
                f"{quoted(verb)} is no action", did_you_mean(verb, (*SEAT_ACTIONS, *TABLE_ACTIONS, "head-start"))
            )

    def _set(self, **values: Any) -> None:
        vars(self.script).update(values)

    def _place(self, **values: Any) -> None:
        self.script.position = dataclasses.replace(self.script.position, **values)

    def _each(self, name: str, seat: str, value: object) -> None:
        getattr(self.script, name)[self._seat(seat)] = value

    def _head_start(self, seat: str, ms: str) -> None:
        self._each("head_starts_ns", seat, _ns(ms, LONGEST_AUTO_MS))

    def _input(self, seat: str, name: str, resolution: str, error: str) -> None:
        self._each("seat_timings", seat, Timing(fold(name), _ns(resolution, 1000), _ns(error, 1000)))

    def _tally(self, name: str, seat: str, count: str) -> None:
        if _whole(count) < 0:
            raise RatscrewError(f"{quoted(count)} will not do", "Give a count of 0 or more.")
        position, number = self.script.position, self._seat(seat)
        counts = getattr(position, name) or (0,) * len(position.hands)
        self._place(**{name: (*counts[: number - 1], _whole(count), *counts[number:])})

    def _format(self, version: str) -> None:
        self.stated_format = _whole(version)
        check_format(self.stated_format, FORMAT)
        self.script.format = self.stated_format

    def _rules(self, name: str) -> None:
        self.script.rules = load_rules(name.strip("\"'"), self._beside, self.script.format)

    def _set_key(self, text: str) -> None:
        found = re.fullmatch(r"([A-Za-z][\w-]*(?: +[A-Za-z][\w-]*){0,3})(?:\s*=\s*|\s+)(\S.*)", text)
        if not found:
            raise RatscrewError(_MISSHAPEN, "Write it as: set KEY VALUE")
        key, typed = fold(found[1], "_"), found[2]
        if key == "extends":
            raise RatscrewError("a script cannot set extends", f"Give it a line of its own: rules {typed[:40]}")
        bare_word = re.fullmatch(r"[A-Za-z-]+", typed) and typed.lower() not in ("true", "false")
        try:
            value = typed if bare_word else parse_toml(f"value = {typed}", key)["value"]
        except RatscrewError:
            raise RatscrewError(
                f"{key}: {quoted(typed)} is not a TOML value", 'Write it like 2, true, "burn" or ["double"].'
            ) from None
        self.script.rules = with_keys(self.script.rules, {key: value})
        self._once(f"set {key}")
