"""The speaker. With no audio device it is silent, and the game plays on."""

import os
import subprocess
import sys
from itertools import islice, product

import pygame

from ratscrew_display.quiet_stderr import quiet_stderr
from ratscrew_display.scene import Cue
from ratscrew_display.sound import tones

_FORMAT = (tones.RATE_HZ, -16, 1, 512)  # 23 ms of buffer: a smaller one runs dry on a Pi
_TRIAL = f"import pygame; pygame.mixer.init(*{_FORMAT}, allowedchanges=0); pygame.mixer.quit()"
_IN_A_RACE = ("lay", "false", "late")  # these sound while a card can be slapped, so they have no time to spare


class Speaker:
    """With `wait=False`, it is silent until another process has shown that the device opens.

    Windows takes eight seconds to find that there is none, and pygame stops every thread meanwhile.
    """

    def __init__(self, wait: bool = True) -> None:
        self.available = False
        self._volume = 1.0
        self._stale = False
        self._sounds: dict[tuple[str, int], pygame.mixer.Sound] = {}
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
            self.available = True
        except (pygame.error, NotImplementedError):
            self.available = False

    def reopen(self) -> None:
        """The device has changed. It is opened at the next cue that is not in a race, and tried again until it is."""
        self._stale = True

    def play(self, cue: Cue) -> None:
        if self._stale and cue.name not in _IN_A_RACE:
            self.close()
            self._open()
            self._stale = not self.available
        if self._trial and cue.name not in _IN_A_RACE and (status := self._trial.poll()) is not None:
            self._trial = None
            if status == 0:
                self._open()
        if not self.available or not self._volume:
            return
        try:
            sound = self._sound(cue.name, (cue.seat - 1) % (tones.VOICES - 1) + 1 if cue.seat else 0)
            sound.set_volume(self._volume)
            sound.play()
            if cue.name in ("count", "go"):  # nobody races in a countdown, so each beat makes half the sounds of play
                wanted = list(product(range(tones.VOICES), tones.IN_PLAY))
                missing = ((name, voice) for voice, name in wanted if (name, voice) not in self._sounds)
                for name, voice in islice(missing, len(wanted) // 2 + 1):
                    self._sound(name, voice)
        except pygame.error:
            self.available = False

    def _sound(self, name: str, voice: int) -> pygame.mixer.Sound:
        if (name, voice) not in self._sounds:
            self._sounds[name, voice] = pygame.mixer.Sound(buffer=tones.samples(name, voice))
        return self._sounds[name, voice]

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
