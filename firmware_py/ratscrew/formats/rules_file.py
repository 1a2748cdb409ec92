"""Finds and loads rules files. The presets are ordinary ones, kept in the package."""

import dataclasses
from pathlib import Path

from ratscrew.data_folder import home
from ratscrew.engine.rules import RuleSet
from ratscrew.errors import RatscrewError, did_you_mean, quoted
from ratscrew.formats.rule_keys import LONGEST_RULES_NAME, with_keys
from ratscrew.formats.text import PLAIN, check_format, fold, located, parse_toml, read_text

FORMAT = 3  # each only adds keys to the one before
LIMIT_BYTES = 64 * 1024
LONGEST_CHAIN = 16
PRESETS = ("standard", "classic", "party", "kids", "expert", "duel", "full-contact", "beggar", "snap")
_YIELDS_TO_A_FILE = ("snap",)  # in format 1, this name could only mean a file of the table's own
_FOLDER = Path(__file__).with_name("presets")
_FORMAT_2_FOLDER = _FOLDER / "format-2"  # the presets that have changed since


def load_rules(name_or_file: str, beside: Path | None = None, as_of_format: int = FORMAT) -> RuleSet:
    """A preset, or a file, which is looked for `beside` the file that names it, then here, then in the data folder.

    An older script gives its own format as `as_of_format`, and gets the presets that it was written for.
    """
    return _load(rules_path(name_or_file, beside), (), as_of_format)


def preset_summary(name: str) -> str:
    """The comment on a preset's first line."""
    return read_text(_FOLDER / f"{name}.toml", LIMIT_BYTES).splitlines()[0].removeprefix("# ")


def own_rules_files() -> list[Path]:
    """Those in the data folder's `rules`."""
    try:
        return sorted(path for path in (home() / "rules").iterdir() if path.suffix.lower() == ".toml")
    except OSError:
        return []


def lasting_name(typed: str) -> str:
    """A preset's name or a file's whole path, which means the same from any folder."""
    path = rules_path(typed)
    return path.stem if path.parent == _FOLDER else str(path.absolute())


def rules_path(typed: str, beside: Path | None = None) -> Path:
    preset = _FOLDER / f"{fold(typed)}.toml" if fold(typed) in PRESETS else None
    if preset and preset.stem not in _YIELDS_TO_A_FILE:
        return preset
    for folder in ([beside] if beside else []) + [Path()]:
        for name in (typed, f"{typed}.toml", typed.replace("\\", "/")):
            try:
                path = folder / Path(name).expanduser()
                if name.strip() and (path.is_file() if preset else path.exists()):
                    return path
            except (OSError, ValueError, RuntimeError):  # too long, or otherwise no name for a file
                continue
    if beside and (curled := [path for path in beside.glob("*.toml") if path.name.translate(PLAIN) == typed]):
        return curled[0]  # the quotes in its name were straightened with the rest of the file that names it
    own = {fold(name): path for path in own_rules_files() for name in (path.stem, path.name)}
    if found := preset or own.get(fold(typed)):
        return found
    if "." in typed or "/" in typed:
        raise RatscrewError(f"there is no rules file {quoted(typed) if len(typed) > 300 else typed}", "Check its path.")
    raise RatscrewError(
        f"there is no preset or rules file {quoted(typed)}",
        did_you_mean(fold(typed), [*PRESETS, *(path.stem for path in own_rules_files())]),
    )


def _load(path: Path, chain: tuple[Path, ...], as_of_format: int) -> RuleSet:
    if as_of_format <= 2 and path.parent == _FOLDER and (_FORMAT_2_FOLDER / path.name).exists():
        path = _FORMAT_2_FOLDER / path.name
    if path.resolve() in (link.resolve() for link in chain):
        loop = " extends ".join(link.name for link in (*chain, path))
        raise RatscrewError(f"{chain[-1]}: extends: there is a loop ({loop})", "Make one of them extend a preset.")
    if len(chain) >= LONGEST_CHAIN:
        raise RatscrewError(f"{chain[0]}: extends: the limit is a chain of {LONGEST_CHAIN} files", "Merge some.")
    table = parse_toml(read_text(path, LIMIT_BYTES), str(path))
    version, base = _take(table, "format", FORMAT), _take(table, "extends", None)
    with located(path):
        check_format(version, FORMAT)
        if not isinstance(base, str | None):
            raise RatscrewError("extends must name one preset or file", 'Write it in quotes, such as "standard".')
        base_path = None if base is None else rules_path(base, path.parent)
    rules = _load(base_path, (*chain, path), as_of_format) if base_path else RuleSet()
    with located(path):
        name = "".join(filter(str.isprintable, path.stem))[:LONGEST_RULES_NAME]
        return dataclasses.replace(with_keys(rules, table), name=name)


def _take(table: dict[str, object], key: str, default: object) -> object:
    spelling = next((typed for typed in table if fold(typed) == key), None)
    return default if spelling is None else table.pop(spelling)
