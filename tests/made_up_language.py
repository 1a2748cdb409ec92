"""A made-up language, in which every translated text is longer, accented and spelt backwards."""

import re
from contextlib import contextmanager
from gettext import NullTranslations

from ratscrew.language import ENGLISH, use_catalogue

MARK = "¡"
_ACCENTS = str.maketrans("aeiouncAEIOUNC", "äéïôüñçÄÉÏÔÜÑÇ")


def made_up(english):
    """Arguments in braces are left as they are. The text begins with MARK, and grows by about a third."""
    parts = re.split(r"(\{\w+\})", english)
    for index in range(0, len(parts), 2):
        parts[index] = re.sub("[A-Za-z]+", lambda word: word[0][::-1] + "e" * (len(word[0]) // 3), parts[index])
        parts[index] = parts[index].translate(_ACCENTS)
    return MARK + "".join(parts)


class MadeUp(NullTranslations):
    def gettext(self, message):
        return made_up(message)

    def ngettext(self, one, many, count):
        return made_up(one if count < 2 else many)  # nought is singular, as in French

    def pgettext(self, context, message):
        return made_up(message)


@contextmanager
def in_made_up_language():
    use_catalogue(MadeUp())
    try:
        yield
    finally:
        use_catalogue(ENGLISH)
