"""The one error that is shown to people, and the words that help them mend it. Private."""

from collections.abc import Iterable


class RatscrewError(ValueError):
    """Bad input, or a machine that is not ready. The message names the cause and the mend."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or all of them if none is near."""
    from difflib import get_close_matches

    choices = list(known)
    near = get_close_matches(word[:80].lower(), choices, n=1, cutoff=0.7)
    return f"Did you mean '{near[0]}'?" if near else f"Choose from: {', '.join(choices)}."


def quoted(value: object) -> str:
    """Someone's text, made short and safe to print in a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
