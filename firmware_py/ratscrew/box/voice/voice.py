"""The voice's turn-taking: one phrase at a time, and none that has waited too long to be true."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ratscrew.box.voice.lines import Clip, Say
from ratscrew.clock import MS, Clock
from ratscrew.language import catalogue
from ratscrew.storage.settings import SettingsStore, VoiceChoice
from ratscrew_display.sound.clip_list import phrase_ms

PATIENCE_MS = 1200  # a phrase that cannot begin this soon after its time is dropped
BREATH_MS = 120  # between two phrases
LAY_SOUND_MS = 50  # a card's name waits for the snap of the card, which would mask its first sound
CARD_LEAD_MS = 200  # a card is named this long before it appears, since a word takes time to tell from the others

Words = Sequence[Say | Clip]


@dataclass(eq=False)
class Phrase:
    """Clips that are spoken together, beginning between these two times."""

    clips: tuple[str, ...]
    due_ns: int
    stale_ns: int


class Voice:
    """Modes give it phrases, and the loop calls `advance` to have them spoken. When it is off, it ignores them."""

    def __init__(self, clock: Clock, settings: SettingsStore) -> None:
        self._clock, self._settings = clock, settings
        self._waiting: list[Phrase] = []
        self._free_ns = 0  # when the phrase that is being spoken ends
        self._cut_off = False
        self._spoken: set[tuple[str, ...]] = set()
        self._audible = True  # as far as we know: the speaker took the last phrase
        self._card: Phrase | None = None  # a card's name that has not begun
        self._card_due_ns = 0  # when the card that was last named may appear

    @property
    def choice(self) -> VoiceChoice:
        return voice_choice(self._settings)

    @property
    def reads_cards(self) -> bool:
        return self.choice == "cards"

    @property
    def busy(self) -> bool:
        """Whether it is speaking, or has something waiting."""
        return self._clock.now_ns() < self._free_ns or (self._audible and bool(self._waiting))

    @property
    def holds_card(self) -> bool:
        """Whether the card just laid must stay off the screen, so that ears and eyes learn of it together."""
        return self._card is not None or self._clock.now_ns() < self._card_due_ns

    def length_ms(self, script: Iterable[Words]) -> int:
        """How long these phrases would take. It is 0 if nobody would hear them."""
        if self.choice == "off" or not self._audible:
            return 0
        return sum(phrase_ms(_clips(words)) + BREATH_MS for words in script)

    def has_said(self, words: Words) -> bool:
        """Whether this phrase has been spoken since the program started."""
        return _clips(words) in self._spoken

    def say(self, *words: Say | Clip, after_ms: int = 0, patience_ms: int = PATIENCE_MS) -> Phrase:
        """Say one phrase, once the voice is free. The result can be given to `withdraw`."""
        due_ns = self._clock.now_ns() + after_ms * MS
        phrase = Phrase(_clips(words), due_ns, due_ns + patience_ms * MS)
        if words and self.choice != "off":
            self._waiting.append(phrase)
        return phrase

    def recite(self, *script: Words, after_ms: int = 0) -> None:
        """Stop talking, and say these phrases in order. It is for a new screen's own words."""
        self.hush()
        for words in script:
            self.say(*words, after_ms=after_ms)
            after_ms += phrase_ms(_clips(words)) + BREATH_MS

    def name_card(self, *words: Clip) -> None:
        """Name the card that was just laid. It is never dropped for being late, because the picture waits for it."""
        self.withdraw_card()
        if self.reads_cards:
            self._card = self.say(*words, after_ms=LAY_SOUND_MS, patience_ms=60_000)

    def withdraw(self, phrase: Phrase | None) -> bool:
        """Take back a phrase. Returns whether it was still waiting."""
        if phrase is None or phrase not in self._waiting:
            return False
        self._waiting.remove(phrase)
        return True

    def withdraw_card(self) -> None:
        """The card will not appear after all."""
        self.withdraw(self._card)
        self._card, self._card_due_ns = None, 0

    def hush(self) -> None:
        """Stop in mid-word, and forget what was waiting."""
        self.withdraw_card()
        self._waiting.clear()
        self._cut_off |= self._clock.now_ns() < self._free_ns
        self._free_ns = 0

    def advance(self, speak: Callable[[Sequence[str]], bool]) -> None:
        """Begin the next phrase if it is time. A speaker that is still opening is tried until the phrase is stale."""
        if self._cut_off:
            self._cut_off = False
            speak(())
        if not self._waiting or (now_ns := self._clock.now_ns()) < self._free_ns:
            return
        self._waiting = [phrase for phrase in self._waiting if now_ns <= phrase.stale_ns]
        if phrase := next((phrase for phrase in self._waiting if phrase.due_ns <= now_ns), None):
            self._audible = speak(phrase.clips)
            if self._audible:
                self._waiting.remove(phrase)
                self._spoken.add(phrase.clips)
                self._free_ns = now_ns + (phrase_ms(phrase.clips) + BREATH_MS) * MS
            if phrase is self._card and self._audible:
                self._card, self._card_due_ns = None, now_ns + CARD_LEAD_MS * MS
        if self._card and (not self._audible or self._card not in self._waiting):
            self.withdraw_card()


def voice_choice(settings: SettingsStore) -> VoiceChoice:
    """What the voice does now. The clips are English, so in another language it is off until someone chooses it."""
    if settings.current.muted:
        return "off"
    return settings.current.voice or ("calls" if catalogue().info().get("language", "en").startswith("en") else "off")


def _clips(words: Words) -> tuple[str, ...]:
    return tuple(each.clip if isinstance(each, Say) else each for each in words)
