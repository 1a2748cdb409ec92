"""A player in a match: a person or a CPU, with a seat and a name."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Final, Literal

from ratscrew.language import tr
from ratscrew.words import printable

LONGEST_NAME = 12
HEAD_STARTS_MS = {"none": 0, "nudge": 75, "step": 150, "stride": 300, "leap": 500}
LONGEST_FIXED_MS, LONGEST_AUTO_MS = 500, 3000
LAPTOP_PLAYER = "Player 1"  # whose matches count under this name, until they take one of their own
AUTO: Final = "auto"

HeadStart = int | Literal["auto"]  # as it is chosen and remembered: milliseconds, or one that follows the races


@dataclass(frozen=True)
class Player:
    seat: int
    name: str
    cpu: str = ""  # its strength and style, such as "sharp:gambler"; empty for a person
    head_start_ms: int = 0  # with `auto_head_start`, what their last match left it at
    named: bool = True  # False for "Player 3", who is someone else every time
    auto_head_start: bool = False  # `MatchState.head_starts_ns` has its value of the moment

    @property
    def has_own_name(self) -> bool:
        """False for a guest, and for a laptop's player who has not taken a name yet."""
        return self.named and self.name != LAPTOP_PLAYER

    @property
    def head_start(self) -> HeadStart:
        return AUTO if self.auto_head_start else self.head_start_ms

    def with_head_start(self, head_start: HeadStart) -> "Player":
        fixed_ms = head_start if isinstance(head_start, int) else 0
        return replace(self, head_start_ms=fixed_ms, auto_head_start=head_start == AUTO)


def guest(seat: int) -> Player:
    return Player(seat, f"Player {seat}", named=False)


def name_key(name: str) -> str:
    """What names are compared by. It ignores letter case in any script, spacing, and how an accent was typed.

    Turkish pairs I with a dotless i, and i with a dotted capital. Names do not say their language, so all four match.
    """
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return tidy_name(re.sub("[i\u0131]\u0307?", "i", folded))


def tidy_name(typed: str) -> str:
    """With single spaces, none at its ends, and each accent joined to its letter."""
    return unicodedata.normalize("NFC", " ".join(typed.split()))


def why_not_a_name(name: str) -> str:
    """Why nobody may be called this, as a sentence, or ""."""
    if not name.strip() or len(name) > LONGEST_NAME or not name.isprintable():
        return tr("A name has 1 to {most} letters, digits or signs.", most=LONGEST_NAME)
    if re.fullmatch(r"player \d", name_key(name)):
        return tr("“{name}” is what the box calls someone with no name.", name=name)
    return ""


def marked(player: Player) -> str:
    head_start = AUTO if player.auto_head_start else f"{player.head_start_ms} ms"
    marks = [*["CPU"] * bool(player.cpu), *[f"head start {head_start}"] * bool(player.head_start)]
    return printable(player.name) + (f" ({', '.join(marks)})" if marks else "")
