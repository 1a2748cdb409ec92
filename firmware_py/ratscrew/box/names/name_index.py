"""Finding one name among hundreds by buttons: its first letter, then its second, until few enough are left."""

import unicodedata
from collections.abc import Iterable
from itertools import groupby, takewhile
from typing import NamedTuple

from ratscrew.match.player import name_key

SHORT_LIST = 8


class NameGroup(NamedTuple):
    """The names that begin alike."""

    label: str  # such as "Ot…"
    names: tuple[str, ...]


def _letters(name: str) -> str:
    """Without accents, so that Émile is found under E."""
    bare = "".join(each for each in unicodedata.normalize("NFD", name_key(name)) if not "\u0300" <= each <= "\u036f")
    return unicodedata.normalize("NFC", bare)


def alphabetical(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: (_letters(name), name))


def index_of(names: Iterable[str]) -> list[str | NameGroup]:
    """The names in order if they are few. Otherwise they are grouped by the first letter in which they differ."""
    ordered = alphabetical(names)
    columns = zip(*map(_letters, ordered), strict=False)
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
    groups = {start: tuple(alike) for start, alike in groupby(ordered, lambda name: _letters(name)[: shared + 1])}
    if len(ordered) <= SHORT_LIST or len(groups) == 1:
        return list(ordered)
    return [
        NameGroup(f"{start.capitalize()}…", alike) if len(alike) > 1 else alike[0] for start, alike in groups.items()
    ]
