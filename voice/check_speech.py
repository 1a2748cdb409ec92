"""Has the recogniser listen to the voice as it is used, and prints what it heard beside what was meant.

python voice/check_speech.py match party          # a whole match's sound, under these rules
python voice/check_speech.py match party cards    # the same, with every card read aloud
python voice/check_speech.py phrases              # joined phrases, which between them use every name and call
"""

import json
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from itertools import cycle
from random import Random

import numpy as np
import soundfile
from listener import WINDOW_S, Listener

from ratscrew.box.flow import Flow
from ratscrew.box.headless import HeadlessScreen
from ratscrew.box.loop import Loop
from ratscrew.box.shared_state import Box
from ratscrew.box.voice.lines import Say
from ratscrew.clock import MS, SECOND, Clock, VirtualClock
from ratscrew.formats.rules_file import load_rules
from ratscrew.match.announcements import Announcement, Kind
from ratscrew.match.player import Player
from ratscrew_display.scene import Cue, Winner
from ratscrew_display.sound import tones
from ratscrew_display.sound.clip_list import GAP_MS, LIST_FILE, clip_file

WORDS = {name: clip["words"] for name, clip in json.loads(LIST_FILE.read_text("utf-8")).items()}
PLAYERS = [Player(seat, name, "sharp:reflex") for seat, name in enumerate(("Panda", "Spike", "Zoë"), 1)]
LONGEST_S = 1800


def joined(clips: Sequence[str]) -> np.ndarray:
    """A phrase as the speaker plays it."""
    gap = np.zeros(tones.RATE_HZ * GAP_MS // 1000, np.float32)
    return np.concatenate(
        [part for name in clips for part in (soundfile.read(clip_file(name), dtype="float32")[0], gap)]
    )


def words_of(clips: Sequence[str]) -> str:
    return " ".join(WORDS[name] for name in clips)


class Tape:
    """A speaker that mixes everything into one recording, on the virtual clock."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._start_ns = clock, clock.now_ns()
        self.sounds, self.speech = np.zeros((2, LONGEST_S * tones.RATE_HZ), np.float32)
        self.phrases: list[tuple[int, Sequence[str]]] = []
        self.counts: Counter[str] = Counter()

    @property
    def at(self) -> int:
        """The number of the sample that is being played."""
        return (self._clock.now_ns() - self._start_ns) * tones.RATE_HZ // SECOND

    def play(self, cue: Cue) -> None:
        self.counts[cue.name] += 1
        take = self.counts[cue.name] % len(tones.takes(cue.name))
        sound = np.frombuffer(tones.samples(cue.name, cue.seat, take), np.int16) / 32768
        self.sounds[self.at : self.at + len(sound)] += sound

    def say(self, clips: Sequence[str]) -> bool:
        self.speech[self.at : self.at + 20 * tones.RATE_HZ] = 0
        if clips:
            sound = joined(clips)
            self.speech[self.at : self.at + len(sound)] = sound
            self.phrases.append((self.at, clips))
        return True

    def set_volume(self, volume: float) -> None:
        pass


def record_match(rules: str, voice: str) -> tuple[Tape, list[tuple[int, str]]]:
    """The sound of a match among CPU players, from briefing to winner, and what happened in it."""
    clock, events = VirtualClock(), []
    tape = Tape(clock)

    def note(told: Announcement) -> None:
        if told.shares or told.ending or told.kind in (Kind.FALSE_SLAP, Kind.TIME_UP, Kind.SLAP_BEATEN):
            details = [pattern.name for pattern in told.patterns] + [f"{share.cards} cards" for share in told.shares]
            details += [f"by {told.margin.ns // MS} ms"] if told.margin else []
            events.append((tape.at, " ".join([told.kind.name, f"{told.name} (seat {told.seat})", *details])))

    with closing(Box(clock, None, tape, None, seed=1)) as box:
        box.settings.override(voice=voice)
        flow = Flow(box)
        loop = Loop(box, HeadlessScreen(clock), flow.play(box.planner.deal(load_rules(rules), PLAYERS)))
        while not (loop.frame and isinstance(loop.frame.scene, Winner)):
            if flow.match and note not in flow.match.view.listeners:
                flow.match.view.listeners.append(note)
            clock.sleep(10 * MS)
            loop.turn()
        loop.run(clock.now_ns() + 6 * SECOND)
    return tape, events


def check_match(rules: str, voice: str = "calls") -> None:
    tape, events = record_match(rules, voice)
    listener, start, understood = Listener(), 0, 0
    while start < tape.at:
        end = start + WINDOW_S * tones.RATE_HZ
        while tape.speech[end - 2000 : end + 500].any():  # never cut a phrase in two
            end -= 1000
        phrases = [(at, words_of(clips)) for at, clips in tape.phrases if start <= at < end]
        heard = listener.hear(np.clip(tape.sounds[start:end] + tape.speech[start:end], -1, 1))
        found = listener.found_in(heard, [words for _, words in phrases]) if phrases else []
        rows = [
            (at, f'    "{words}"{"" if ok else "  MISHEARD"}') for (at, words), ok in zip(phrases, found, strict=True)
        ]
        for at, row in sorted(rows + [event for event in events if start <= event[0] < end]):
            print(f"{at / tones.RATE_HZ:6.1f} {row}")
        print(f"Heard: {heard}\n", flush=True)
        start, understood = end, understood + sum(found)
    print(f"{understood} of {len(tape.phrases)} phrases were heard word for word.")
    print(f"The voice spoke for {np.count_nonzero(tape.speech) / tape.at:.0%} of {tape.at // tones.RATE_HZ} s.")
    print(f"Sounds: {dict(tape.counts.most_common())}")


def check_phrases() -> None:
    names = [name for name in WORDS if name.startswith(("name-", "seat-"))]
    calls = [name for name in WORDS if name.startswith("pattern-")]
    calls += [each.clip for each in (Say.SNAP, Say.PHOTO_FINISH, Say.BY_A_WHISKER, Say.SO_CLOSE, Say.DEAD_HEAT)]
    calls += [each.clip for each in (Say.SHARED, Say.BACK_IN, Say.COMEBACK, Say.NEW_PLAYER, Say.HOUSE_RULE)]
    calls += [each.clip for each in (Say.BIG_PILE, Say.WHAT_A_HAUL, Say.NEW_LEADER, Say.FALSE_SLAP, Say.WINNER)]
    calls += [each.clip for each in (Say.GAME_OVER, Say.CHAMPION, Say.JOINED, Say.OOPS, Say.OUT_OF_TURN)]
    Random(1).shuffle(names)
    phrases = list(zip(cycle(calls), names))
    understood = sum(Listener().understands([(words_of(clips), joined(clips)) for clips in phrases]))
    print(f"{understood} of {len(phrases)} phrases were heard word for word.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RATSCREW_HOME"] = folder  # so that nobody's settings are read
        match sys.argv[1:]:
            case ["match", *options] if 1 <= len(options) <= 2:
                check_match(*options)
            case ["phrases"]:
                check_phrases()
            case _:
                sys.exit(__doc__)
