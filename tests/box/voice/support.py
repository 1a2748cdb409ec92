"""What the voice said, and a player who has nothing else to go on."""

import json

from ratscrew.box.voice.lines import RANKS
from ratscrew.clock import MS
from ratscrew.inputs.signals import Button, Role
from ratscrew_display.sound.clip_list import LIST_FILE

WORDS = {name: clip["words"] for name, clip in json.loads(LIST_FILE.read_text("utf-8")).items()}


def words(clips):
    return " ".join(WORDS[name] for name in clips)


def said(party):
    """The phrases that have been spoken since this was last asked."""
    phrases, party.ear.phrases = party.ear.phrases, []
    return [words(clips) for _, clips in phrases if clips]


class Listener:
    """Plays one seat by ear: flips when told to, and slaps a double or sandwich `slap_ms()` after its word begins."""

    def __init__(self, party, seat, name, slap_ms):
        self.party, self.seat, self.name, self.slap_ms = party, seat, name, slap_ms
        self.pile, self.heard = [], len(party.ear.phrases)

    def listen(self):
        party = self.party
        for at_ns, clips in party.ear.phrases[self.heard :]:
            phrase = words(clips)
            if phrase in RANKS:
                if phrase in self.pile[-2:]:
                    after_ms = self.slap_ms() - (party.clock.now_ns() - at_ns) / MS
                    party.press(Button(Role.SLAP, self.seat), after_ms=after_ms)
                self.pile.append(phrase)
            elif phrase == f"{self.name} Your turn.":
                party.press(Button(Role.FLIP, self.seat), after_ms=400)
            elif not any(other in phrase for other in ("Your turn", "False slap", "seconds", "Last pile")):
                self.pile = []
        self.heard = len(party.ear.phrases)
