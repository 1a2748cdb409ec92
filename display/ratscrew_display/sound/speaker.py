"""The speaker. With no audio device it is silent, and the game plays on."""

import os
import subprocess
import sys
from collections.abc import Sequence
from itertools import islice
from random import Random

import pygame

from ratscrew_display.quiet_stderr import quiet_stderr
from ratscrew_display.scene import Cue
from ratscrew_display.sound import tones
from ratscrew_display.sound.clip_list import GAP_MS, clip_file

_FORMAT = (tones.RATE_HZ, -16, 1, 512)  # 23 ms of buffer: a smaller one runs dry on a Pi
_TRIAL = f"import pygame; pygame.mixer.init(*{_FORMAT}, allowedchanges=0); pygame.mixer.quit()"
_IN_A_RACE = ("lay", "challenge", "false", "oops", "late", "tick", "bell")  # a card can be slapped while these sound
_IN_PLAY = [
    (name, voice, take) for voice in range(tones.VOICES) for name in tones.IN_PLAY for take in tones.takes(name)
]
_SPEECH_CHANNEL = 0  # kept for the voice alone, so that it cannot speak over itself
_GAP = bytes(2 * (tones.RATE_HZ * GAP_MS // 1000))


class Speaker:
    """Plays the sounds and the voice.

    With `wait=False`, it is silent until another process has shown that the device opens.

    Windows takes eight seconds to find that there is none, and pygame stops every thread meanwhile.
    """

    def __init__(self, wait: bool = True) -> None:
        self.available = False
        self._volume = 1.0
        self._stale = False
        self._sounds: dict[tuple[str, int, int], pygame.mixer.Sound] = {}  # by name, voice and take
        self._clips: dict[str, bytes] = {}
        self._last_takes: dict[str, int] = {}
        self._rng = Random(0)
        self._trial: subprocess.Popen[bytes] | None = None
        os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
        if wait:
            self._open()
        else:
            nowhere = subprocess.DEVNULL
            command = [sys.executable, "-P", "-c", _TRIAL]
            self._trial = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)

    def _open(self) -> None:
        try:
            with quiet_stderr():
                pygame.mixer.init(*_FORMAT, allowedchanges=0)
            pygame.mixer.set_num_channels(12)
            pygame.mixer.set_reserved(_SPEECH_CHANNEL + 1)
            self.available = True
        except (pygame.error, NotImplementedError):
            self.available = False

    def _open_if_tried(self) -> None:
        if self._trial and (status := self._trial.poll()) is not None:
            self._trial = None
            if status == 0:
                self._open()

    def reopen(self) -> None:
        """The device has changed. It is opened at the next cue that is not in a race, and tried again until it is."""
        self._stale = True

    def play(self, cue: Cue) -> None:
        if self._stale and cue.name not in _IN_A_RACE:
            self.close()
            self._open()
            self._stale = not self.available
        if cue.name not in _IN_A_RACE:
            self._open_if_tried()
        if not self.available or not self._volume:
            return
        try:
            voice = (cue.seat - 1) % (tones.VOICES - 1) + 1 if cue.seat else 0
            sound = self._sound(cue.name, voice, self._next_take(cue.name))
            sound.set_volume(self._volume)
            sound.play()
            if cue.name in ("count", "go"):  # nobody races in a countdown, so each beat makes half the sounds of play
                missing = (each for each in _IN_PLAY if each not in self._sounds)
                for each in islice(missing, len(_IN_PLAY) // 2 + 1):
                    self._sound(*each)
        except pygame.error:
            self.available = False

    def say(self, clips: Sequence[str]) -> bool:
        """Speak these clips in a row, cutting off whatever was being said. Returns whether it can be heard."""
        self._open_if_tried()
        if not self.available or not self._volume:
            return False
        try:
            channel = pygame.mixer.Channel(_SPEECH_CHANNEL)
            if clips:
                phrase = pygame.mixer.Sound(buffer=_GAP.join(map(self._clip, clips)))
                phrase.set_volume(self._volume)
                channel.play(phrase)
            else:
                channel.stop()
        except pygame.error:
            self.available = False
        return self.available

    def _clip(self, name: str) -> bytes:
        if name not in self._clips:
            self._clips[name] = pygame.mixer.Sound(clip_file(name)).get_raw()
        return self._clips[name]

    def _next_take(self, name: str) -> int:
        """Any of a sound's takes but the one that was played last."""
        others = [take for take in tones.takes(name) if take != self._last_takes.get(name)]
        self._last_takes[name] = self._rng.choice(others or [0])
        return self._last_takes[name]

    def _sound(self, name: str, voice: int, take: int) -> pygame.mixer.Sound:
        if (name, voice, take) not in self._sounds:
            self._sounds[name, voice, take] = pygame.mixer.Sound(buffer=tones.samples(name, voice, take))
        return self._sounds[name, voice, take]

    def set_volume(self, volume: float) -> None:
        """From 0, which is mute, to 1."""
        self._volume = min(max(volume, 0.0), 1.0)

    def close(self) -> None:
        if trial := self._trial:
            self._trial = None
            trial.kill()
            trial.wait()
        self._sounds.clear()
        self.available = False
        pygame.mixer.quit()
