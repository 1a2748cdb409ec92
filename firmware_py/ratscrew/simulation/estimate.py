"""Estimates a game's length for the lobby, from a model fitted to the simulator's steady players."""

import math
from functools import lru_cache
from random import Random

from ratscrew.engine.cards import Card, fresh_cards
from ratscrew.engine.patterns import Pattern
from ratscrew.engine.rules import RuleSet

# One for each of `features`. `python -m tests.simulation.fit_estimate` prints them.
WEIGHTS = (
    *(5.381, -0.017, 2.011, -0.298, 0.011, 2.44),
    *(0.469, 2.35, -0.266, 0.196, 0.09, -0.479, -1.379, -0.726, -1.012),
    -0.161,
)
MOST_FITTED = 6  # players, as many as a box seats
SAMPLE_CARDS = 1000
FLIP_MS = 230  # beyond the table's pace: the player's dawdle and the screen's lag
SLAP_MS = 560


def expected_minutes(rules: RuleSet, players: int) -> float | None:
    """The median length of a game between evenly matched players; None where there is no clock to go by."""
    if rules.self_paced or players < 2:
        return None
    if rules.pictures:
        return rules.minutes or None
    cards = math.exp(sum(weight * each for weight, each in zip(WEIGHTS, features(rules, players), strict=True)))
    if rules.piles:
        cards = min(cards, _piles_until_one_has(rules.piles, players) / sum(_piles_per_card(rules)))
    minutes = cards * card_ms(rules) / 60_000
    return min(minutes, rules.minutes) if rules.minutes else minutes


def features(rules: RuleSet, players: int) -> tuple[float, ...]:
    """What the logarithm of a full game's cards depends on."""
    crowd = math.log(min(players, MOST_FITTED) / 2)
    pack = math.log(rules.decks * (52 + rules.jokers) / 52)
    rate = _slap_rate(rules)
    slaps = min(1, rate / 0.1)
    hurry = slaps * _hurry(rules)
    shut_out = slaps * (not rules.slap_in)
    strict = slaps / math.sqrt(rules.strikes) if rules.slap_in and rules.strikes else 0
    scramble = slaps * min(1, rules.scramble_ms / 150)
    by_crowd = (1, slaps, rate, hurry, scramble, pack)
    return (*by_crowd, *(crowd * each for each in (*by_crowd, shut_out, strict, slaps * crowd)), slaps * pack)


def card_ms(rules: RuleSet) -> float:
    """The time for each card laid, with its share of the waits between piles."""
    slapped, collected = _piles_per_card(rules)
    waits_ms = slapped * (SLAP_MS + rules.pause_ms) + collected * (rules.collect_ms + rules.sweep_ms)
    return FLIP_MS + (1 - slapped - collected) * rules.show_ms + waits_ms


def _piles_per_card(rules: RuleSet) -> tuple[float, float]:
    """Those that are slapped, and those that are collected."""
    slapped = 0.75 * _slap_rate(rules) * (1 - 0.45 * _hurry(rules))
    return slapped, 0.14 * math.exp(-3 * slapped)


def _piles_until_one_has(piles: int, players: int) -> float:
    lead = 0.85 * math.sqrt((piles - 1) * math.log(players))  # of the winner, over the average seat
    return max(piles, 1 + players * (piles - 1 - lead) + 0.6 * (players - 1) * (piles > 1))


def _hurry(rules: RuleSet) -> float:
    """1 at the fast pace, where many patterns are covered before anyone lands on them; 0 at the normal pace."""
    return min(1.5, max(0, 2 - rules.show_ms / 350))


def _slap_rate(rules: RuleSet) -> float:
    return min(0.3, _pattern_rate(rules.in_play, rules.jokers))  # no preset has more, so nothing more was fitted


@lru_cache(maxsize=64)
def _pattern_rate(patterns: tuple[Pattern, ...], jokers: int) -> float:
    """The share of cards that make a pattern. It is counted, so that a table's own patterns need no entry here."""
    return len(set[int]().union(*(_hits(pattern, jokers) for pattern in patterns))) / SAMPLE_CARDS


@lru_cache(maxsize=256)
def _hits(pattern: Pattern, jokers: int) -> frozenset[int]:
    return frozenset(n for n, pile in enumerate(_piles(jokers)) if pattern.test(pile))


@lru_cache(maxsize=9)
def _piles(jokers: int) -> list[list[Card]]:
    cards = Random(0).choices(fresh_cards(1, jokers), k=SAMPLE_CARDS + 6)
    return [cards[n : n + 6] for n in range(SAMPLE_CARDS)]
