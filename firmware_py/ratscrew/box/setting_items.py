"""Menu rows that change a saved setting, and those for the screen and sound that several menus share."""

from collections.abc import Mapping
from typing import Any

from ratscrew.box.menus import Item, value_item
from ratscrew.box.voice.voice import voice_choice
from ratscrew.language import tr
from ratscrew.storage.settings import SettingsStore


def setting_item(
    settings: SettingsStore, label: str, key: str, choices: Mapping[Any, str], note: str = "", unset: object = None
) -> Item:
    """`unset` is the choice that is in force while the setting is None."""
    current = getattr(settings.current, key)
    return value_item(
        label, choices, unset if current is None else current, lambda new: settings.change(**{key: new}), note
    )


def sound_items(settings: SettingsStore) -> list[Item]:
    return [
        setting_item(
            settings,
            tr("Volume"),
            "volume",
            {level: tr("{number} of {total}", number=level, total=10) for level in range(1, 11)},
        ),
        _sound_item(settings),
    ]


def _sound_item(settings: SettingsStore) -> Item:
    """One row for the voice and for muting."""

    def take(choice: str) -> None:
        if choice == "muted":
            settings.change(muted=True)
        else:
            settings.change(muted=False, voice=choice)

    choices = {
        "calls": tr("Voice and sounds"),
        "off": tr("Sounds only"),
        "muted": tr("Muted"),
        "cards": tr("Read every card"),
    }
    note = tr("“Read every card” lets someone who cannot see play. It reads the menus too.")
    return value_item(tr("Sound"), choices, "muted" if settings.current.muted else voice_choice(settings), take, note)


def screen_items(settings: SettingsStore, layout: str) -> list[Item]:
    about_layout = tr("Table: the screen lies face up between you. TV: everything is upright.")
    motions = {False: tr("Full"), True: tr("Reduced")}
    return [
        setting_item(settings, tr("Layout"), "layout", {"table": tr("Table"), "tv": tr("TV")}, about_layout, layout),
        setting_item(settings, tr("Motion"), "reduced_motion", motions, tr("Reduced: nothing sweeps or slides")),
    ]
