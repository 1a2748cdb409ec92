"""The rules of a night's games: its preset, the keys that keep everyone playing, and a twist for each round."""

from collections import Counter
from dataclasses import replace
from functools import cache

from ratscrew.box.party.night_state import Night
from ratscrew.engine.rules import RuleSet
from ratscrew.formats.rules_file import load_rules
from ratscrew.match.twists import twisted, twists_for

FEWEST_CARDS = 3

_preset = cache(load_rules)


def twist_of(night: Night) -> str:
    """The called table's twist, or "" for none.

    There is one for each round, and one more for the final. A table plays the one that its guests have met least.
    """
    if not (night.twists and night.called) or night.stage == "slap-off":
        return ""
    twists = twists_for(_preset(night.rules))
    if night.stage == "final":
        return twists[night.games_each % len(twists)]
    table = {place.name for place in night.called}
    met = Counter(game.twist for game in night.games for name in game.names if name in table)
    return min(twists[: night.games_each], key=lambda twist: met[twist])


def rules_of(night: Night) -> RuleSet:
    """The rules that the called table plays by."""
    rules = _preset(night.rules)
    fair = rules if rules.sit_out_share else _preset("party")  # for a preset that leaves the loopholes open
    keys = {key: getattr(fair, key) for key in ("sit_out_cards", "sit_out_share", "slow_flip_ms")}
    return twisted(replace(rules, minutes=night.minutes, fewest_cards=FEWEST_CARDS, **keys), twist_of(night))
