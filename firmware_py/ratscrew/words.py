"""Small helpers for text that people read."""

import unicodedata


def counted(count: int, thing: str = "card") -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


_LONGEST_TEXT = 80


def printable(text: str) -> str:
    """Someone's text on one line, with nothing in it that a terminal would obey."""
    return harmless(text[:_LONGEST_TEXT].replace("\n", "?"))


def harmless(text: str) -> str:
    """Text of any length with nothing in it that a terminal would obey, except its line breaks."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" or unicodedata.category(c) == "Zs" else "?" for c in text)
