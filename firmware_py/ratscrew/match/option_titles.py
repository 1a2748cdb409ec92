"""What the screen calls the options that settings and flags name by an English key."""

from ratscrew.language import tr, translatable

TITLES = {
    # Rule sets.
    "beggar": translatable("Beggar"),
    "classic": translatable("Classic"),
    "duel": translatable("Duel"),
    "expert": translatable("Expert"),
    "full-contact": translatable("Full Contact"),
    "kids": translatable("Kids"),
    "ladder": translatable("Ladder"),
    "party": translatable("Party"),
    "snap": translatable("Snap"),
    "standard": translatable("Standard"),
    # Paces.
    "relaxed": translatable("Relaxed"),
    "normal": translatable("Normal"),
    "fast": translatable("Fast"),
    # The strengths and styles of CPU players.
    "gentle": translatable("Gentle"),
    "casual": translatable("Casual"),
    "steady": translatable("Steady"),
    "sharp": translatable("Sharp"),
    "lightning": translatable("Lightning"),
    "reflex": translatable("Reflex"),
    "memoriser": translatable("Memoriser"),
    "gambler": translatable("Gambler"),
    # Head starts.
    "nudge": translatable("Nudge"),
    "step": translatable("Step"),
    "stride": translatable("Stride"),
    "leap": translatable("Leap"),
}


def option_title(key: str) -> str:
    """The title of an option. A table's own rules file keeps the name that they gave it."""
    return tr(TITLES[key]) if key in TITLES else key.replace("-", " ").title()
