"""Each language's catalogue is complete, and can be filled in and drawn."""

from string import Formatter

import pygame
import pytest

from ratscrew.box.names.known_names import NEW_NAMES
from ratscrew.language import catalogue, languages, tr, use_language
from ratscrew.match.player import name_key, why_not_a_name
from ratscrew_display.drawing.text_fitting import drawable
from translation import update

CODES = sorted(path.stem for path in update.LOCALES.glob("*.po"))


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def arguments(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


@pytest.fixture(scope="module", params=CODES)
def translated(request):
    return update.read(request.param)


@pytest.fixture(scope="module")
def texts():
    return update.template()


def test_every_language_was_compiled():
    assert {"de", "es", "fr"} <= set(CODES) and set(languages()) == {"en", *CODES}, "Run python3 run.py install."
    assert len(set(languages().values())) == len(languages())


def test_every_text_is_translated(translated, texts):
    def missing(text):
        found = translated.get(text.id, text.context)
        return not found or found.fuzzy or not all(forms(found.string))

    assert [text.id for text in texts if text.id and missing(text)] == [], (
        "Run translation/update.py, and fill them in."
    )
    assert len(texts) > 900


def test_every_translation_has_its_arguments_and_its_letters(translated):
    pygame.font.init()
    for message in filter(lambda message: message.id, translated):
        for text in filter(None, forms(message.string)):
            assert arguments(text) == arguments(forms(message.id)[-1]), text
            assert drawable(text) and drawable(text.upper()), text


def test_the_compiled_catalogue_is_up_to_date(translated):
    use_language(str(translated.locale))
    for message in translated:
        if message.id and message.string and not (message.pluralizable or message.context or message.fuzzy):
            assert catalogue().gettext(message.id) == message.string, "Run python3 run.py install."


@pytest.mark.parametrize("code", CODES)
def test_a_language_offers_names_of_its_own_with_room_for_a_number(code):
    use_language(code)
    names = tr(" ".join(NEW_NAMES)).split()
    assert len(set(map(name_key, names))) == len(names) >= 24 and set(names) != set(NEW_NAMES)
    assert [name for name in names if why_not_a_name(f"{name} 99")] == []
