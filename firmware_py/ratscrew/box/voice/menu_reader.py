"""Reads the lobby and the menus aloud, so that someone who cannot see can join and start a game."""

from ratscrew.box.voice.lines import Clip, Say, colour, recorded, who
from ratscrew.box.voice.voice import Voice, Words
from ratscrew_display.scene import Ladder, Lobby, Menu, Play, PracticeMenu, Row, Scene, Winner

AFTER_FANFARE_MS = 1800


class MenuReader:
    """Give `read` each new scene, in English, and it says what has changed.

    It works from the scenes alone, so a menu needs no code of its own to be read.
    """

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._screen: object = None
        self._row: tuple[int, str, str] | None = None
        self._seats: dict[int, tuple[str, str]] = {}  # each person's name, and the choice that they have turned up

    def read(self, scene: Scene, at_keyboard: bool) -> None:
        menu = scene.menu if isinstance(scene, Lobby | PracticeMenu | Ladder) else scene
        attracting = isinstance(scene, Play) and scene.attract
        screen = type(scene), attracting, menu.title if isinstance(menu, Menu) else ""
        is_new, self._screen = screen != self._screen, screen
        start = Say.ENTER_TO_PLAY if at_keyboard else Say.START_TO_PLAY
        if isinstance(menu, Menu):
            news = self._lobby_news(scene, start, at_keyboard) if isinstance(scene, Lobby) else []
            title = [[clip]] if is_new and (clip := recorded(menu.title, "menu")) else []
            if script := [*title, *news, *self._row_news(menu, is_new)]:
                self._voice.recite(*script)
        elif is_new and isinstance(scene, Winner):
            self._voice.say(start, after_ms=AFTER_FANFARE_MS, patience_ms=4000)
        elif is_new and attracting:
            self._seats = {}
            self._voice.recite([Say.SLAP_TO_JOIN])

    def _lobby_news(self, lobby: Lobby, start: Say, at_keyboard: bool) -> list[Words]:
        """Who has joined, and the names that people are turning up or have taken."""
        before, news = self._seats, list[Words]()
        people = [place for place in lobby.seats if place.seat.kind == "person"]
        self._seats = {place.seat.number: (place.seat.name, place.choice) for place in people}
        for place in people:
            seat, name = place.seat.number, recorded(place.seat.name, "name")
            if seat not in before:
                news.append((Say.JOINED, name, colour(seat)) if name else (Say.JOINED, colour(seat)))
                if place.host:
                    news.append((start,) if at_keyboard else (start, Say.HOW_MENUS_WORK))
            elif before[seat] != self._seats[seat]:
                news.append(_label(place.choice) if place.choice else (Say.JOINED, who(seat, place.seat.name)))
        return news

    def _row_news(self, menu: Menu, is_new: bool) -> list[Words]:
        row = menu.rows[menu.cursor] if menu.rows else Row("")
        before, self._row = self._row, (menu.cursor, row.label, row.value)
        if self._row == before and not is_new:
            return []
        first_word = row.value.partition(" ")[0]  # the 7 of "7 of 10"
        value = recorded(row.value, "menu") or recorded(row.value, "name") or recorded(first_word, "menu")
        return [(*_label(row.label), value) if value else _label(row.label)]


def _label(words: str) -> tuple[Say | Clip]:
    """A row that was never recorded still makes a sound, so that the rows can be counted."""
    return (recorded(words, "menu") or recorded(words, "name") or Say.ANOTHER_ROW,)
