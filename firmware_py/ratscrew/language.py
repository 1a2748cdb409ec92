"""Translation of what a player reads, through the standard `gettext`.

Give `tr` a whole sentence with named arguments: `tr("{name} takes the pile", name=player.name)`. The sentence is
translated first and filled in once, so a name is never part of a template. Nothing should compare, slice or
join the result. The command line, doctor, JSON and stored files stay English, and do not use this module.

Each language is one file in locales/, which translation/update.py keeps up to date and the build compiles.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

ENGLISH = NullTranslations()
_catalogue = ENGLISH


@cache
def _catalogues() -> dict[str, NullTranslations]:
    found = {"en": ENGLISH}
    for path in sorted(Path(__file__).with_name("locales").glob("*.mo")):
        with path.open("rb") as file:
            found[path.stem] = GNUTranslations(file)
    return found


def languages() -> dict[str, str]:
    """The code of each language, with its own name for itself."""
    return {code: each.pgettext("this language's name for itself", "English") for code, each in _catalogues().items()}


def language_in_use() -> str:
    return next((code for code, each in _catalogues().items() if each is _catalogue), "en")


def language_code(typed: str) -> str | None:
    """The language that is meant by "fr", "FR", "fr_CA.UTF-8" or "Français". None if there is no such catalogue."""
    wanted = re.split("[-_.]", typed.strip().casefold())[0]
    return next((code for code, name in languages().items() if wanted in (code, name.casefold())), None)


def use_language(*wishes: str | None) -> None:
    """Use the first of these languages that there is a catalogue for. With none, nothing changes."""
    for code in filter(None, map(language_code, filter(None, wishes))):
        use_catalogue(_catalogues()[code])
        return


def catalogue() -> NullTranslations:
    """The catalogue in use. Whatever caches translated text must have this in its key."""
    return _catalogue


def use_catalogue(translations: NullTranslations) -> None:
    """Translate with this catalogue from now on."""
    global _catalogue
    _catalogue = translations


@contextmanager
def in_english() -> Iterator[None]:
    """Leave text untranslated for a while, for wording that the terminal shares with the screen."""
    before = _catalogue
    use_catalogue(ENGLISH)
    try:
        yield
    finally:
        use_catalogue(before)


def tr(sentence: str, /, **values: object) -> str:
    """Translate a sentence, and fill in its named arguments."""
    return _catalogue.gettext(sentence).format(**values)


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """Translate a sentence whose form depends on a number, which fills in `{count}`."""
    return _catalogue.ngettext(one, many, count).format(count=count, **values)


def tr_context(context: str, sentence: str, /, **values: object) -> str:
    """Translate a word that has more than one meaning in English. `context` tells a translator which is meant."""
    return _catalogue.pgettext(context, sentence).format(**values)


def exact_or_plain(exact: str, plain: str) -> str:
    """A fault in words for the screen: `exact`, which exists only in English, or else `plain`, which is translated."""
    return exact if _catalogue is ENGLISH else plain


def capitalised(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it keeps the other capitals, which German nouns need."""
    return text[:1].upper() + text[1:]


def with_guests_translated(text: str) -> str:
    """Text that is about to be drawn, with the stand-in name "Player 2" in the language in use.

    That name is stored in English, so that records read the same in any language, and nobody may take it as their own.
    """

    def translated(found: re.Match[str]) -> str:
        name = tr("Player {number}", number=found[2])
        return name.upper() if found[1].isupper() else name

    return text if _catalogue is ENGLISH else re.sub(r"\b(Player|PLAYER) (\d)\b", translated, text)


def translatable(sentence: str) -> str:
    """Mark a constant for the catalogue without translating it. Pass it to `tr` at the time that it is shown."""
    return sentence
