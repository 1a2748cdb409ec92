"""Brings every catalogue up to date with the texts in the code, and begins one for each language code given.

.venv/bin/python translation/update.py [CODE ...]
"""

import io
import sys
from contextlib import redirect_stderr
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from ratscrew.formats.rules_file import PRESETS, preset_summary

ROOT = Path(__file__).resolve().parents[1]
LOCALES = ROOT / "firmware_py" / "ratscrew" / "locales"
KEYWORDS: dict[str, Any] = {
    "tr": None,
    "translatable": None,
    "tr_plural": (1, 2),
    "tr_context": ((1, "c"), 2),
    "pgettext": ((1, "c"), 2),
}


def template() -> Catalog:
    """Every text that needs translating, with the name of each file that uses it."""
    texts = Catalog(project="Ratscrew")
    for path in sorted([*ROOT.glob("firmware_py/**/*.py"), *ROOT.glob("display/**/*.py")]):
        if b"ratscrew.language" in path.read_bytes() or path.name == "language.py":
            with redirect_stderr(io.StringIO()):  # Babel warns of an f-string even where it is only an argument
                found = extract_from_file("python", path, KEYWORDS, ["Translators:"])
            for _, text, comments, context in found:
                texts.add(text, locations=[(path.name, 0)], auto_comments=comments, context=context)
    for name in PRESETS:
        texts.add(preset_summary(name), locations=[(f"{name}.toml", 0)])
    return texts


def read(code: str) -> Catalog:
    path = LOCALES / f"{code}.po"
    if not path.exists():
        return Catalog(code, project="Ratscrew", header_comment="# What Ratscrew's screens say.", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(code: str, catalogue: Catalog) -> None:
    with (LOCALES / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True)


def main(new_codes: list[str]) -> None:
    texts = template()
    for code in sorted({*new_codes, *(path.stem for path in LOCALES.glob("*.po"))}):
        catalogue = read(code)
        catalogue.update(texts, no_fuzzy_matching=True, update_creation_date=False)
        write(code, catalogue)
        left = sum(not (all(each.string) if isinstance(each.string, tuple) else each.string) for each in catalogue)
        print(f"{code}.po: {left} of {len(catalogue)} texts are left to translate.")


if __name__ == "__main__":
    main(sys.argv[1:])
