import io
import random

import pytest

from ratscrew.errors import RatscrewError
from ratscrew.formats.text import read_stream

WESTERN = ["minutes = 5", "100 slap 1", "#", "seat 1 Zoë", "# £5 – ½ ° ×", "# coding: utf-8", "# coding: cp1252"]
OTHERS = [
    "# Правила",
    "seat 4 Ελένη",
    "hand 1 A♠ K♥ Q♦ J♣ 10♠ 9♥",
    "# ♠♥♦♣",
    "# ────────────",
    "# 家のルール",
    "# 🃏🐀",
]
MARK = "\ufeff"


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [
        ("utf-8", ""),
        *((encoding, MARK) for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")),
        ("cp1252", ""),
    ],
)
def test_a_few_typed_lines_read_back_exactly_as_editors_save_them(encoding, mark):
    chance = random.Random(1)
    lines = WESTERN if encoding == "cp1252" else WESTERN + OTHERS
    for _ in range(150):
        typed = "\n".join(chance.choices(lines, k=chance.choice([1, 2, 3, 8]))) + chance.choice(["", "\n"])
        assert read_stream(io.BytesIO((mark + typed).encode(encoding)), "typed", 4096) == typed


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("typed", WESTERN + OTHERS)
def test_utf_16_with_no_mark_is_refused_with_the_mend_and_never_misread(encoding, typed):
    with pytest.raises(RatscrewError, match="in UTF-8"):
        read_stream(io.BytesIO(typed.encode(encoding)), "typed", 4096)
