"""A speech recogniser that checks the voice, and the comparison of what it heard with what was meant."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

import numpy as np
import soxr
import torch
from piper.phonemize_espeak import EspeakPhonemizer
from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

from ratscrew_display.sound.tones import RATE_HZ

MODEL = "openai/whisper-small"
WINDOW_S = 28  # Whisper hears up to 30 seconds at once, and a short sound costs it as much as a long one
PAUSE_S = 0.7

# Words that sound alike, where the dictionary says them differently. The rats' names are in no dictionary.
SAME_SOUND = {
    "to": "two",
    "for": "four",
    "nefertale": "nefertail",
    "ratsies": "ratses",
    "ratsees": "ratses",
    "ratzies": "ratses",
    "inky": "inkee",
}


class Listener:
    def __init__(self) -> None:
        logging.set_verbosity_error()
        torch.set_num_threads(1)
        self._processor = WhisperProcessor.from_pretrained(MODEL)
        self._model = WhisperForConditionalGeneration.from_pretrained(MODEL, dtype=torch.bfloat16)
        self._phonemizer = EspeakPhonemizer()

    def hear(self, sound: np.ndarray) -> str:
        """The words in up to 30 seconds of sound. The recogniser is given no hint of them."""
        heard = self._processor(soxr.resample(sound, RATE_HZ, 16000), sampling_rate=16000, return_tensors="pt")
        tokens = self._model.generate(heard.input_features.bfloat16(), language="en", max_new_tokens=130)
        return self._processor.batch_decode(tokens, skip_special_tokens=True)[0].strip()

    def understands(self, takes: Sequence[tuple[str, np.ndarray]]) -> Iterator[bool]:
        """Whether each sound was heard as its words. Several are heard in one pass, with pauses between them."""
        for batch in _batches(takes):
            pause = np.zeros(round(PAUSE_S * RATE_HZ), np.float32)
            heard = self.hear(np.concatenate([part for _, sound in batch for part in (pause, sound)] + [pause]))
            verdicts = self.found_in(heard, [words for words, _ in batch])
            if missed := [words for (words, _), found in zip(batch, verdicts, strict=True) if not found]:
                print(f"Missed {missed} in: {heard}", flush=True)
            yield from verdicts

    def found_in(self, heard: str, meant: Sequence[str]) -> list[bool]:
        """Whether each of the phrases is in the transcript, in its place, word for word by sound."""
        wanted = [(number, word) for number, words in enumerate(meant) for word in self._sounds(words)]
        got, verdicts = self._sounds(heard), [True] * len(meant)
        matcher = SequenceMatcher(None, [word for _, word in wanted], got, autojunk=False)
        for _, start, end, got_start, got_end in matcher.get_opcodes():
            # Comparing the run as a whole lets "leader board" pass for "leaderboard".
            if "".join(word for _, word in wanted[start:end]) != "".join(got[got_start:got_end]):
                for number, _ in wanted[start:end] or wanted[max(0, start - 1) : start + 1]:
                    verdicts[number] = False
        return verdicts

    def _sounds(self, text: str) -> list[str]:
        """Each word as its phonemes, without stress, so that "Lynx" is "links" and "8" is "eight"."""
        words = (SAME_SOUND.get(word, word) for word in re.findall(r"[\w']+", text.lower()))
        spoken = " ".join("".join(part) for word in words for part in self._phonemizer.phonemize("en-us", word))
        return re.sub("[ˈˌː]", "", spoken).split()


def _batches(takes: Iterable[tuple[str, np.ndarray]]) -> Iterator[list[tuple[str, np.ndarray]]]:
    batch, seconds = [], 0.0
    for take in takes:
        length_s = len(take[1]) / RATE_HZ + PAUSE_S
        if batch and seconds + length_s > WINDOW_S:
            yield batch
            batch, seconds = [], 0.0
        batch.append(take)
        seconds += length_s
    if batch:
        yield batch
