"""The keys of a rules file: checking each typed value, and writing a rule set back as plain values."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from typing import Any

from ratscrew.engine.cards import ACE, ANY_NUMBER, JACK, JOKER, KING, PICTURES, QUEEN, Card
from ratscrew.engine.patterns import BUILT_IN
from ratscrew.engine.rules import RuleSet
from ratscrew.errors import RatscrewError, did_you_mean, quoted
from ratscrew.formats.notation import parse_pattern, write_cards
from ratscrew.formats.pattern_names import built_in_named
from ratscrew.formats.text import fold, located

MOST_CUSTOM = 8
LONGEST_CUSTOM = 6  # the screen keeps this many cards readable
LONGEST_RULES_NAME = 20

Check = Callable[[Any, RuleSet], Any]
_CHALLENGERS = {"jack": Card(JACK), "queen": Card(QUEEN), "king": Card(KING), "ace": Card(ACE), "joker": JOKER}


def _number(low: int, high: int, whole: bool = True) -> Check:
    def check(value: Any, rules: RuleSet) -> Any:
        if isinstance(value, str) and re.fullmatch(r"\d{1,9}(\.\d{1,9})?", value.strip()):
            value = float(value)
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if not (is_number and low <= value <= high) or (whole and value != int(value)):
            raise RatscrewError(
                f"{quoted(value)} will not do", f"Give a {'whole ' * whole}number from {low} to {high}."
            )
        return int(value) if value == int(value) else value

    return check


def _yes_or_no(value: Any, rules: RuleSet) -> bool:
    if fold(str(value)) not in ("true", "false"):
        raise RatscrewError(f"{quoted(value)} will not do", "Write true or false.")
    return fold(str(value)) == "true"


def _one_of(*choices: str) -> Check:
    def check(value: Any, rules: RuleSet) -> str:
        if not isinstance(value, str) or fold(value) not in choices:
            raise RatscrewError(f"{quoted(value)} is not a choice", did_you_mean(str(value), choices))
        return fold(value)

    return check


def _patterns(value: Any, rules: RuleSet) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or not all(isinstance(name, str) for name in value):
        raise RatscrewError(f"{quoted(value)} will not do", 'Write a list of names, such as ["double", "sandwich"].')
    own = [fold(name) for name, _ in rules.custom]
    names = []
    for typed in value:
        name = fold(typed) if fold(typed) in own else built_in_named(typed)
        if name is None:
            raise RatscrewError(f"there is no pattern {quoted(typed)}", did_you_mean(fold(typed), [*BUILT_IN, *own]))
        names += [name] * (name not in own)
    return tuple(dict.fromkeys(names))


def _chances(value: Any, rules: RuleSet) -> tuple[tuple[int, int], ...]:
    if not isinstance(value, dict):
        raise RatscrewError(f"{quoted(value)} will not do", "Write a table, such as { J = 1, Q = 2, K = 3, A = 4 }.")
    given: dict[int, int] = {}
    for typed, count in value.items():
        name = fold(str(typed))
        card = _CHALLENGERS.get(name.removesuffix("s")) or {str(c).lower(): c for c in _CHALLENGERS.values()}.get(name)
        if card is None:
            raise RatscrewError(f"{quoted(typed)} does not start a challenge", "Use J, Q, K, A or joker.")
        if card.rank in given:
            raise RatscrewError(f"{card} is given twice", "Remove one.")
        given[card.rank] = _number(0, 13)(count, rules)
    return tuple((dict(rules.chances) | given).items())


def _custom(value: Any, rules: RuleSet) -> Any:
    if not isinstance(value, dict):
        raise RatscrewError(f"{quoted(value)} will not do", 'Write a table, such as { lucky = "7" }.')
    if len({fold(str(name)) for name in value}) < len(value):
        raise RatscrewError("two of its patterns have the same name", "Rename one.")
    patterns = {fold(name): (name, cards) for name, cards in rules.custom}
    for name, typed in value.items():
        if not (isinstance(name, str) and name.strip() and name.isprintable() and len(name) <= LONGEST_RULES_NAME):
            raise RatscrewError(
                f"the name {quoted(name)} will not do", f"Use 1 to {LONGEST_RULES_NAME} printable characters."
            )
        if fold(name) in rules.patterns:
            raise RatscrewError(f"{quoted(name)} is the name of a built-in pattern that is in play", "Choose another.")
        if isinstance(typed, bool) or not isinstance(typed, str | int):
            raise RatscrewError(f"{quoted(name)} must be cards", 'Write them in quotes, such as "J A".')
        cards = parse_pattern(str(typed))
        if not any(cards) or len(cards) > LONGEST_CUSTOM or ANY_NUMBER in cards:
            raise RatscrewError(f"{quoted(name)} must be 1 to {LONGEST_CUSTOM} cards", "Name at least one; ? is any.")
        patterns[fold(name)] = (name, cards)
        if len(patterns) > MOST_CUSTOM:
            raise RatscrewError(f"a table may have {MOST_CUSTOM} patterns of its own at most", "Remove some.")
    return tuple(patterns.values())


_PACE = _number(0, 60_000, whole=False)

# `custom` comes first, since `patterns` may name what it adds.
KEYS: dict[str, Check] = {
    "custom": _custom,
    "patterns": _patterns,
    "decks": _number(1, 4),
    "jokers": _number(0, 8),
    "pictures": _number(0, len(PICTURES)),
    "chances": _chances,
    "ten_cancels": _yes_or_no,
    "short_payer": _one_of("next", "challenger"),
    "penalty": _one_of("burn", "give", "forfeit", "none"),
    "penalty_cards": _number(0, 52),
    "sit_out_cards": _number(0, 52),
    "sit_out_share": _number(0, 10, whole=False),
    "slap_in": _yes_or_no,
    "strikes": _number(0, 99),
    "fewest_cards": _number(0, 4),
    "out_of_turn": _one_of("ignore", "burn"),
    "missed_pattern": _one_of("stays", "cpu"),
    "scramble_ms": _number(0, 2000, whole=False),
    "false_start_ms": _number(0, 2000, whole=False),
    "show_ms": _PACE,
    "collect_ms": _PACE,
    "grace_ms": _PACE,
    "pause_ms": _PACE,
    "sweep_ms": _PACE,
    "minutes": _number(0, 600, whole=False),
    "slow_flip_ms": _PACE,
    "piles": _number(0, 10_000),
}


def with_keys(rules: RuleSet, typed: Mapping[str, Any]) -> RuleSet:
    """The rule set with these keys changed. `chances` and `custom` add to what it has; the others replace."""
    values: dict[str, Any] = {}
    for spelling, value in typed.items():
        key = fold(spelling, "_")
        if key not in KEYS:
            raise RatscrewError(f"there is no key {quoted(spelling)}", did_you_mean(key, [*KEYS, "extends"]))
        if key in values:
            raise RatscrewError(f"{key} is given twice", "Remove one.")
        values[key] = value
    for key, check in KEYS.items():
        if key in values:
            with located(key):
                rules = dataclasses.replace(rules, **{key: check(values[key], rules)})
    return rules


def as_keys(rules: RuleSet) -> dict[str, Any]:
    """Every key, as a rules file would have it. `with_keys` reads them back."""
    return {key: getattr(rules, key) for key in KEYS} | {
        "custom": {name: write_cards(cards) for name, cards in rules.custom},
        "patterns": list(rules.patterns),
        "chances": {str(Card(rank)): count for rank, count in rules.chances},
    }


def check_seats(rules: RuleSet, seats: int) -> None:
    if rules.self_paced and seats != 2:
        raise RatscrewError(
            f'missed_pattern = "cpu" is a duel of seat 1 against seat 2, but there are {seats} seats',
            "Play it with two, or choose other rules.",
        )
