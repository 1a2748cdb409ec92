"""Twists: small changes to the rules, one for each round of a party night."""

from dataclasses import replace

from ratscrew.engine.patterns import BUILT_IN
from ratscrew.engine.rules import RuleSet

FAST, SCRAMBLE = "fast", "scramble"  # any other twist is the name of a pattern
TWISTS = ("marriage", FAST, SCRAMBLE, "tens", "run-of-three", "big-mac", "jack-ten")
PICTURE_TWISTS = ("sandwich", FAST)  # the others need ranks, or cards to share
FAST_SHARE = 0.7  # of the usual time that a card stays on top, and that play stops after a slap
SCRAMBLE_MS = 150


def twists_for(rules: RuleSet) -> list[str]:
    """The twists that would change these rules, in the order that a night meets them."""
    return [twist for twist in (PICTURE_TWISTS if rules.pictures else TWISTS) if twist not in rules.patterns]


def twisted(rules: RuleSet, twist: str) -> RuleSet:
    """The rules with a twist. "" leaves them as they are."""
    if twist == FAST:
        return replace(rules, show_ms=round(rules.show_ms * FAST_SHARE), pause_ms=round(rules.pause_ms * FAST_SHARE))
    if twist == SCRAMBLE:
        return replace(rules, scramble_ms=SCRAMBLE_MS)
    return replace(rules, patterns=(*rules.patterns, twist)) if twist in BUILT_IN else rules
