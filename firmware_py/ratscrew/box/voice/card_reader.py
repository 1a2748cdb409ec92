"""Reads every card aloud, and says whose turn it is, for someone who cannot see the table."""

from ratscrew.box.voice.lines import Clip, Say, card_name, who
from ratscrew.box.voice.voice import Phrase, Voice
from ratscrew.engine.cards import Card
from ratscrew.engine.patterns import Pattern
from ratscrew.formats.notation import parse_cards
from ratscrew.match.announcements import Announcement, Kind
from ratscrew.match.state import MatchState

HESITATION_MS = 900  # a person who has not flipped this long after they could is called by name


class CardReader:
    """Give `hear` each announcement. It is silent unless the setting asks for cards to be read.

    Every card is read in the same way, whatever it makes. With `prompts`, it also tells people when to flip.
    """

    def __init__(self, voice: Voice, state: MatchState, prompts: bool = True) -> None:
        self._voice, self._state, self._prompts = voice, state, prompts
        self._with_suits = any(map(_needs_suits, state.rules.in_play))
        self._prompt: Phrase | None = None
        self._holding = {seat for seat in state.players if state.game.hands[seat]}
        self._prompt_after(state.rules.sweep_ms)

    def hear(self, told: Announcement) -> None:
        voice, pile, rules = self._voice, self._state.game.pile, self._state.rules
        if not voice.reads_cards:
            return
        if told.kind in (Kind.CARD_LAID, Kind.CHALLENGE):
            voice.name_card(*self._name(told.cards[0]))
            self._prompt_after(rules.show_ms)
        elif told.kind is Kind.RESUMED:
            if pile:
                beneath = [clip for card in pile[-rules.readable : -1] for clip in self._name(card)]
                voice.recite([Say.ON_THE_PILE, *beneath])
                voice.name_card(*self._name(pile[-1]))
            self._prompt_after(rules.show_ms + voice.length_ms([[Say.ON_THE_PILE] * len(pile[-rules.readable :])]))
        elif told.kind in (Kind.PAUSED, Kind.PRESSES_LOST):
            voice.hush()
        elif told.shares:
            voice.withdraw_card()
            self._say_who_ran_out()
            self._prompt_after(rules.pause_ms)

    def _name(self, card: Card) -> tuple[Clip, ...]:
        return card_name(card, self._with_suits, bool(self._state.rules.pictures))

    def _say_who_ran_out(self) -> None:
        state, before = self._state, self._holding
        self._holding = {seat for seat in state.players if state.game.hands[seat]}
        if self._prompts and not state.game.ending:
            for seat in sorted(before & state.players.keys() - self._holding):
                self._voice.say(who(seat, state.name(seat)), Say.NO_CARDS, after_ms=300, patience_ms=4000)

    def _prompt_after(self, wait_ms: float) -> None:
        """Get ready to call the person whose turn it is. The next card or pile takes the call back."""
        self._voice.withdraw(self._prompt)
        player = self._state.players.get(self._state.game.turn)
        if self._prompts and self._voice.reads_cards and player and not player.cpu:
            words = who(player.seat, player.name), Say.YOUR_TURN
            self._prompt = self._voice.say(*words, after_ms=round(wait_ms) + HESITATION_MS)


def _needs_suits(pattern: Pattern) -> bool:
    """Whether the pattern's own example stops being one when its suits are left out."""
    return not pattern.matches([Card(card.rank) for card in parse_cards(pattern.example)])
