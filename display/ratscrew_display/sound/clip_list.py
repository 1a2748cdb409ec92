"""The voice's recorded clips: where they are, and how long each lasts. `voice/make_clips.py` makes them."""

import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("clips")
LIST_FILE = FOLDER / "clips.json"
GAP_MS = 80  # of silence between two clips of one phrase


def clip_name(words: str, group: str = "line") -> str:
    """The name of the clip that says these words, such as "line-photo-finish". There may be no such clip."""
    return "-".join([group, *re.findall(r"\w+", words.casefold())])


def clip_file(name: str) -> Path:
    return FOLDER / f"{name}.ogg"


@cache
def lengths_ms() -> dict[str, int]:
    """Every clip's length, by its name."""
    return {name: clip["ms"] for name, clip in json.loads(LIST_FILE.read_text("utf-8")).items()}


def phrase_ms(clips: Sequence[str]) -> int:
    """How long these clips take, one after another."""
    return sum(lengths_ms()[name] + GAP_MS for name in clips)
