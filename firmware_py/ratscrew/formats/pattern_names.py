"""The built-in patterns under the names and spellings that rule books use."""

import re

from ratscrew.engine.patterns import BUILT_IN

_OTHER_NAMES = {
    "double": "pair, two of a kind, two in a row, matching pair, same rank",
    "big-mac": "double sandwich, club sandwich",
    "jack-ten": "ten jack",
    "sixty-nine": "six nine, nine six",
    "top-bottom": "bottom top, bottoms up, first last, top matches bottom",
    "tens": "add to ten, two cards add to ten, pair adds to ten",
    "marriage": "king queen, queen king",
    "run-of-three": "three in a row, three card run",
    "run-of-four": "four in a row, four card run",
    "flush": "four of a suit, four of the same suit, four card flush",
    "triple": "three of a kind, triplet, trips",
    "three-of-a-suit": "three card flush, three of the same suit",
    "tens-sandwich": "sandwich ten",
}
_SPELT = {"2": "two", "3": "three", "4": "four", "6": "six", "9": "nine", "10": "ten", "69": "sixtynine"}
_SPELT |= {"j": "jack", "q": "queen", "k": "king", "straight": "run", "sequence": "run"}
_SPELT |= dict.fromkeys(("add", "added", "adding", "sum", "summing", "total", "totaling", "totalling"), "add")
_SPELT |= dict.fromkeys(("make", "making", "equal", "equaling", "equalling"), "add")
_SPELT |= dict.fromkeys(("a", "the", "and", "s", "to", "of", "that", "which", "any", "card", "rule", "up"), "")


def _bare(name: str) -> str:
    """Without case, punctuation, small words, digits or plurals, and with one word for all that mean the same."""
    words = (re.sub(r"(?<=[cs]h)es$|(?<=[^s])s$", "", word) for word in re.findall(r"\d+|[^\W\d_]+", name.lower()))
    return "".join(_SPELT.get(word, word) for word in words)


_BY_BARE_NAME = {
    _bare(spelling): name for name in BUILT_IN for spelling in [name, *_OTHER_NAMES.get(name, name).split(", ")]
}


def built_in_named(typed: str) -> str | None:
    """Our name for it: "Four in a row" is run-of-four."""
    return _BY_BARE_NAME.get(_bare(typed))
