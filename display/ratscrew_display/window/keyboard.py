"""SDL's key events as plain values. A key is known by its place, whatever the layout prints on it."""

import pygame

from ratscrew_display.events import Key, KeyLayout, WindowEvent

# The keys that layouts move about, by USB usage number (SDL's scancode), each called what a US keyboard prints there.
_PLACES = {
    **dict(enumerate("abcdefghijklmnopqrstuvwxyz1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\#;'`,./", pygame.KSCAN_MINUS)),
    pygame.KSCAN_NONUSBACKSLASH: "<",
}
_SCANCODES = range(512)
_CHARACTERS = range(ord("!"), 0x2000)  # every alphabet that has a keyboard
_NO_CHARACTER = 1 << 30  # SDL's key code for a key such as F5 is its scancode with this bit
_CONTROL_KEYS = (pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_BACKSPACE, pygame.K_TAB, pygame.K_SPACE, pygame.K_DELETE)


class KeyboardReader:
    """Remembers what is held, so that every press has exactly one release."""

    def __init__(self) -> None:
        self._held: set[str] = set()
        pygame.event.post(pygame.event.Event(pygame.KEYMAPCHANGED))  # so that the first pump tells the layout

    def read(self, event: pygame.event.Event) -> list[WindowEvent]:
        if event.type == pygame.KEYMAPCHANGED:
            return [KeyLayout(_printed())]
        if event.type not in (pygame.KEYDOWN, pygame.KEYUP):
            return []
        name, down = _PLACES.get(event.dict.get("scancode", 0)) or _name(event.key), event.type == pygame.KEYDOWN
        if not name or down == (name in self._held):
            return []
        self._held ^= {name}
        return [Key(name, down)]

    def release_all(self) -> list[WindowEvent]:
        held, self._held = self._held, set()
        return [Key(name, False) for name in sorted(held)]


def _name(key_code: int) -> str:
    return (pygame.key.name(key_code) or pygame.key.name(key_code, use_compat=False)).lower()


def _printed() -> dict[str, str]:
    # This sequence is indexed by key code and stored by scancode, so holding the scancodes it turns one into the other.
    scancode_of = pygame.key.ScancodeWrapper(_SCANCODES)  # type: ignore[arg-type]
    characters = {int(scancode_of[code]): chr(code) for code in _CHARACTERS}
    others = filter(None, map(_name, [*_CONTROL_KEYS, *(_NO_CHARACTER | scancode for scancode in _SCANCODES)]))
    places = {place: characters.get(scancode, place) for scancode, place in _PLACES.items()}
    return {name: name for name in others if len(name) > 1} | places
