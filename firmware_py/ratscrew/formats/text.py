"""Reads text and TOML as people save them: any of Notepad's encodings, any line ending, any letter case."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from ratscrew.errors import RatscrewError, quoted

LONGEST_LINE = 4000
# What word processors and phones make of quotes, dashes and spaces.
PLAIN = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "\xa0": " ", "\u202f": " ", "−": "-", "\u200b": ""})
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_PACKAGE = Path(__file__).parents[1]


@contextmanager
def located(where: object) -> Iterator[None]:
    """Adds the file, line or key to any RatscrewError raised inside."""
    try:
        yield
    except RatscrewError as error:
        raise error.within(where) from None


def read_text(path: Path, limit_bytes: int, name: str = "") -> str:
    """`name` is what errors call the file, if not its path."""
    name = name or str(path)
    try:
        if _PACKAGE in path.parents and path.suffix == ".toml":  # presets and the pin map, which every start reads
            return path.read_text(encoding="utf-8")
        with path.open("rb") as file:
            return read_stream(file, name, limit_bytes)
    except FileNotFoundError:
        raise RatscrewError(f"{name}: there is no such file", "Check its name and folder.") from None
    except OSError as error:
        raise RatscrewError(f"{name}: it cannot be read ({error.strerror})", "Name a file that you may read.") from None


def read_stream(file: BinaryIO, name: str, limit_bytes: int) -> str:
    from charset_normalizer import from_bytes

    data = file.read(limit_bytes + 1)
    if len(data) > limit_bytes:
        raise RatscrewError(f"{name}: it is over the limit of {limit_bytes // 1024} KiB", "Is it the right file?")
    # Suits and dashes are not mess, and a comment that names an encoding may be out of date.
    decoded = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise RatscrewError(f"{name}: this is not a text file", "Save it as plain text, in UTF-8.")
    # A file that was converted twice ends each line with several returns and a newline.
    text = re.sub("(?<!\r)\r++\n", "\n", text).replace("\r", "\n")
    return text.replace("\ufeff", "").rstrip("\x1a").translate(PLAIN)


def check_lines(text: str, name: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise RatscrewError(
                f"{name}, line {number}: it is over the limit of {LONGEST_LINE} characters", "Shorten it."
            )


def parse_toml(text: str, name: str) -> dict[str, Any]:
    check_lines(text, name)
    try:
        return tomllib.loads(_tidy(text) + "\n")
    except tomllib.TOMLDecodeError as error:
        mend = 'Write each line once, as key = value, with words in quotes: penalty = "burn".'
        mend += "" if text.isascii() else " If it looks right, save it as UTF-8."
        raise RatscrewError(f"{name}: {error}", mend) from None
    except (RecursionError, ValueError):
        raise RatscrewError(f"{name}: a value is too long or nested too deeply", "Write it plainly.") from None


def _tidy(text: str) -> str:
    """Make TOML of two things that people type: a key with spaces in it, and True or FALSE."""
    text = re.sub(r"(?m)^([ \t]*+)([A-Za-z][\w-]*+(?: ++[\w-]++)++)(?=[ \t]*+=)", r'\1"\2"', text)
    return re.sub(r"(?im)(=[ \t]*)(true|false)([ \t]*(?:#.*)?)$", lambda m: m[1] + m[2].lower() + m[3], text)


def check_format(version: object, latest: int) -> None:
    """Refuses a typed `format` that this Ratscrew cannot read."""
    if version not in range(1, latest + 1):
        newer = isinstance(version, int) and version > latest
        mend = "Upgrade Ratscrew." if newer else "Write it as a plain number, or leave that line out."
        raise RatscrewError(f"it is in format {quoted(version)}, and this Ratscrew reads 1 to {latest}", mend)


def fold(name: str, joiner: str = "-") -> str:
    """A name with its letter case and its choice of `-`, `_` or space made uniform."""
    return re.sub(r"[-_\s\u2010-\u2014]+", joiner, name.strip().lower())
