"""The CPU players' strengths, which say how quick they are, and styles, which say how they think."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ratscrew.errors import RatscrewError, did_you_mean, quoted
from ratscrew.language import translatable
from ratscrew.seats import MOST_SEATS


@dataclass(frozen=True)
class Strength:
    """A reaction is ex-Gaussian: a normal time of `usual_ms` and `spread_ms`, plus a slow tail of mean `tail_ms`."""

    words: str
    usual_ms: float
    spread_ms: float
    tail_ms: float
    misses: float  # the share of patterns that it does not notice
    blunders: float  # the share of other cards that it slaps
    stop_ms: float  # a hand that is nearer than this to its button cannot be pulled back
    dawdle_ms: float  # how long it usually takes to flip, beyond the table's pace
    recall: float  # as a memoriser, the share of cards that it remembers


@dataclass(frozen=True)
class Style:
    words: str


STRENGTHS = {
    "gentle": Strength(
        translatable("Slow to slap and to flip: for small children"), 1500, 250, 300, 0.50, 0.020, 350, 1100, 0.2
    ),
    "casual": Strength(
        translatable("Takes its time and misses a few: for a first game"), 640, 90, 140, 0.15, 0.012, 280, 350, 0.3
    ),
    "steady": Strength(
        translatable("A fair match once you know the patterns"), 500, 70, 110, 0.08, 0.008, 240, 200, 0.4
    ),
    "sharp": Strength(
        translatable("As quick as an adult who is paying attention"), 400, 50, 100, 0.04, 0.006, 220, 100, 0.5
    ),
    "lightning": Strength(
        translatable("Quicker than most adults, and rarely wrong"), 285, 25, 40, 0.01, 0.003, 190, 40, 0.7
    ),
}
STYLES = {
    "reflex": Style(translatable("Waits for the card, then slaps what it sees")),
    "memoriser": Style(translatable("Remembers the piles, and is ready for what comes")),
    "gambler": Style(translatable("Slaps blind when the pile is worth the risk")),
}
DEFAULT_CPU = "casual:reflex"
_SPELLINGS = {"memorizer": "memoriser"}


def parse_cpu(text: str) -> str:
    """The canonical "strength:style". Either may be left out, and is then the default's."""
    words = [_SPELLINGS.get(word, word) for word in re.findall(r"[^\s:_-]+", text[:200].lower())]
    for word in words:
        if word not in STRENGTHS and word not in STYLES:
            raise RatscrewError(
                f"there is no CPU strength or style {quoted(word)}", did_you_mean(word, [*STRENGTHS, *STYLES])
            )
    strengths, styles = ([word for word in words if word in known] for known in (STRENGTHS, STYLES))
    if not words or len(strengths) > 1 or len(styles) > 1:
        raise RatscrewError(f"{quoted(text)} is not one CPU player", "Give a strength, a style or both: sharp:gambler.")
    usual_strength, usual_style = DEFAULT_CPU.split(":")
    return f"{strengths[0] if strengths else usual_strength}:{styles[0] if styles else usual_style}"


def parse_cpus(typed: Sequence[str], usual: Sequence[str]) -> list[str]:
    """`usual` are the players that a bare number stands for."""
    cpus: list[str] = []
    for word in (word.strip() for each in typed for word in each.split(",")):
        if re.fullmatch(r"[-+]?\d{1,9}", word) and not 0 <= int(word) <= MOST_SEATS:
            raise RatscrewError(
                f"--cpu {word}: a table has 2 to {MOST_SEATS} seats", f"Ask for 0 to {MOST_SEATS} CPU players."
            )
        cpus += list(usual[: int(word)]) if re.fullmatch(r"\+?\d", word) else [parse_cpu(word)]
    return cpus
