"""Translation of what a player reads, through the standard `gettext`.

Give `tr` a whole sentence with named arguments: `tr("{name} takes the pile", name=player.name)`. The sentence is
translated first and filled in once, so a name is never part of a template. Nothing should compare, slice or
join the result. The command line, doctor, JSON and stored files stay English, and do not use this module.

The keywords for extracting a catalogue are `tr`, `tr_plural:1,2`, `tr_context:1c,2` and `translatable`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from gettext import NullTranslations

ENGLISH = NullTranslations()
_catalogue = ENGLISH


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


def translatable(sentence: str) -> str:
    """Mark a constant for the catalogue without translating it. Pass it to `tr` at the time that it is shown."""
    return sentence
