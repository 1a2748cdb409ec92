"""The languages that the computer's owner has chosen for it."""

import pygame


def system_languages() -> list[str]:
    """Their codes, such as "fr", with the favourite first."""
    return [each["language"] for each in pygame.system.get_pref_locales()]
