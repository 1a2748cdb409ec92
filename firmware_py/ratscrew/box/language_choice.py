"""Lets the host choose the language of the screens."""

from ratscrew.language import language_in_use, languages, use_language
from ratscrew.storage.settings import SettingsStore


def step_language(settings: SettingsStore, step: int = 1) -> None:
    """Change to the next language, going round, and remember it."""
    codes = list(languages())
    code = codes[(codes.index(language_in_use()) + step) % len(codes)]
    use_language(code)
    settings.change(language=code)


def language_names() -> str:
    """Each language's name for itself, which can be read whichever is in use."""
    return " · ".join(languages().values())
