"""On a Pi's console there is no desktop to choose a speaker or to notice a new TV, so the box does both."""

import os
from collections.abc import Callable
from pathlib import Path

from ratscrew.devices.outputs import SoundCard, connected_screens, is_on_a_tv, sound_cards
from ratscrew.language import tr


class OutputFollower:
    """Keeps the picture and the sound on whatever is plugged in. Call `check` about once a second."""

    def __init__(
        self, reopen_window: Callable[[], None], reopen_speaker: Callable[[], None], root: Path = Path("/")
    ) -> None:
        self._reopen_window, self._reopen_speaker, self._root = reopen_window, reopen_speaker, root
        self._screens = connected_screens(root)
        self._screen_changed = False
        self.on_a_tv = is_on_a_tv(root)  # of the screen that the window was last opened on
        self._owner_chose_card = bool(os.environ.get("ALSA_CARD"))
        self._card: SoundCard | None = None
        self._follow_sound()

    def check(self, in_play: bool) -> str:
        """Returns why the game should pause, or "". The window is opened again only when it is not `in_play`."""
        screens, before = connected_screens(self._root), self._screens
        self._screens = screens
        self._screen_changed |= screens != before
        self._follow_sound()
        if self._screen_changed and screens and not in_play:
            self._screen_changed = False
            self._reopen_window()  # even in the same socket, it may be another TV
            self.on_a_tv = is_on_a_tv(self._root)  # Linux may list a screen's modes only once they have been asked for
            self._reopen_speaker()  # a TV's sound stops when it is unplugged
        return tr("The screen was unplugged or switched off.") if set(before) - set(screens) else ""

    def _follow_sound(self) -> None:
        cards = sound_cards(self._root)
        if self._owner_chose_card:
            cards = [card for card in cards if card.name == os.environ["ALSA_CARD"]]
        card = cards[0] if cards else None
        if card and card != self._card:
            os.environ["ALSA_CARD"] = card.name  # ALSA reads it each time that its default device is opened
            self._reopen_speaker()
        self._card = card
