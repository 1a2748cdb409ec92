"""Records the announcer's lines with a synthetic voice, and keeps the takes that a speech recogniser understands.

Only lines that are new or changed are recorded, with any clips that are named as arguments. docs/voice.md says what to
install. Nothing here is needed to play the game.
"""

import io
import json
import sys
from array import array
from pathlib import Path
from random import Random

import numpy as np
import onnxruntime
import soundfile
from huggingface_hub import hf_hub_download
from listener import Listener
from piper import PiperConfig, PiperVoice, SynthesisConfig

from ratscrew.box.names.known_names import NEW_NAMES
from ratscrew.box.voice import lines
from ratscrew.engine.patterns import BUILT_IN
from ratscrew.practice.opponents import OPPONENTS
from ratscrew_display.sound.clip_list import FOLDER, LIST_FILE, clip_file, clip_name
from ratscrew_display.sound.tones import RATE_HZ, SPEECH, loudness_db

VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
MOST_TAKES = 12
LONGEST_CARD_MS = 560  # so that reading a card does not slow the game
# Phonemes for the words that the synthesiser says wrongly, or too slackly to be understood alone.
PHONEMES = {
    "Panda": "pˈandʌ", "Gazelle": "ɡˌazˈɛl", "Inky": "ˈɪŋki", "Meerkat": "mˈiə kˈat", "Nefertail": "nˈɛfɚtˌeɪl",
    "Orca": "ˈɔːɹkʌ", "Ratses": "ɹˈat sˈiːz", "Scarab": "skˈeəɹəbb", "Snap!": "snˈapp", "Yak": "jjˈakk",
}  # fmt: skip
# What is said for the labels that are too easily misheard as they are written.
REWORDED = {
    "Hearts": "Of hearts", "Kids": "Games for kids", "Paused": "The game is paused", "The ladder": "Climb the ladder",
    "End the match": "Stop this match",
}  # fmt: skip


def script() -> dict[str, str]:
    """The words of every clip, by its name."""
    groups = {
        "line": [line.value for line in lines.Say],
        "name": [*NEW_NAMES, *(rat.name for rat in OPPONENTS)],
        "seat": lines.COLOURS,
        "pattern": [pattern.title.capitalize() for pattern in BUILT_IN.values()],
        "card": [*lines.RANKS, "Joker", *lines.SUITS.values(), *lines.PICTURES],
        "menu": lines.MENU_WORDS,
    }
    return {clip_name(words, group): REWORDED.get(words, words) for group, each in groups.items() for words in each}


def open_voice() -> PiperVoice:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    config = json.loads(Path(hf_hub_download("rhasspy/piper-voices", VOICE + ".json")).read_text("utf-8"))
    session = onnxruntime.InferenceSession(hf_hub_download("rhasspy/piper-voices", VOICE), options)
    return PiperVoice(session=session, config=PiperConfig.from_dict(config))


def record(voice: PiperVoice, name: str, words: str, take: int) -> bytes:
    """One take, as an Ogg file: trimmed, and as loud as every other. Later takes try other speeds and endings."""
    is_card = name.startswith("card-")
    ending = "" if words[-1] in ".!?" else ".!,"[take % 3]
    text = f"[[{PHONEMES[words]}{ending or words[-1]}]]" if words in PHONEMES else words + ending
    slowness = (0.95 if len(words) > 16 else 1.0) + (0, 0.1, 0.2, 0.3)[take % 4]
    while True:
        chunks = voice.synthesize(text, SynthesisConfig(length_scale=slowness, noise_scale=0.5))
        pause = np.zeros(RATE_HZ // 8, np.float32)
        sound = _trimmed(
            np.concatenate([part for each in chunks for part in (_trimmed(each.audio_float_array), pause)])
        )
        if not is_card or len(sound) * 1000 <= LONGEST_CARD_MS * RATE_HZ:
            break
        slowness *= 0.93
    return levelled(sound)


def levelled(sound: np.ndarray) -> bytes:
    """The sound as an Ogg file at the voice's loudness. It is measured after encoding, which makes a hiss louder."""
    decoded = sound
    for _ in range(4):
        sound = sound * 10 ** ((SPEECH - loudness_db(array("f", decoded * 32768))) / 20)
        sound = 0.85 * np.tanh(sound / 0.85) if np.abs(sound).max() > 0.85 else sound
        file = io.BytesIO()
        soundfile.write(file, sound, RATE_HZ, format="OGG", compression_level=0.7)
        decoded = soundfile.read(io.BytesIO(file.getvalue()), dtype="float32")[0]
    return file.getvalue()


def _trimmed(sound: np.ndarray) -> np.ndarray:
    """Without the silence at its ends, and with a short fade at each so that it does not click."""
    edge = RATE_HZ // 200
    audible = np.flatnonzero(np.abs(sound) > 0.006)
    sound = sound[max(0, audible[0] - edge) : audible[-1] + edge].copy()
    sound[:edge] *= np.linspace(0, 1, edge)
    sound[-edge:] *= np.linspace(1, 0, edge)
    return sound


def main(again: list[str]) -> int:
    wanted = script()
    listed = json.loads(LIST_FILE.read_text("utf-8")) if LIST_FILE.exists() else {}
    kept = {name: clip for name, clip in listed.items() if wanted.get(name) == clip["words"] and name not in again}
    voice, listener = open_voice(), Listener()
    for take in range(1, MOST_TAKES + 1):
        missing = sorted(wanted.keys() - kept.keys())
        print(f"Take {take}: {len(missing)} clips to record.", flush=True)
        if not missing:
            break
        Random(take).shuffle(missing)  # so that a clip's neighbours do not help the recogniser to guess it
        files = [record(voice, name, wanted[name], take) for name in missing]
        sounds = [soundfile.read(io.BytesIO(file), dtype="float32")[0] for file in files]
        verdicts = listener.understands([(wanted[name], sound) for name, sound in zip(missing, sounds, strict=True)])
        for name, file, sound, understood in zip(missing, files, sounds, verdicts, strict=True):
            if understood:
                clip_file(name).write_bytes(file)
                kept[name] = {"words": wanted[name], "ms": round(len(sound) * 1000 / RATE_HZ)}
                rows = (f"{json.dumps(each)}: {json.dumps(kept[each])}" for each in sorted(kept))
                LIST_FILE.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")
    for file in FOLDER.glob("*.ogg"):
        if file.stem not in kept:
            file.unlink()
    if missing := sorted(wanted.keys() - kept.keys()):
        print(f"No take was understood of: {', '.join(missing)}. Run this again, or change their words.")
    return bool(missing)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
