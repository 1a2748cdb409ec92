"""Every file of the project that is named in the docs, in a comment or in a script exists."""

import re
from pathlib import PurePosixPath

from tests.product.support import ROOT

FOLDERS = (".ci", ".github", "display", "docs", "firmware_py", "hardware", "tests", "translation", "voice")
SCRIPTS = (".sh", ".yml", ".service", ".rules", ".conf", ".c", "")
SOURCE_KINDS = (
    ".py",
    ".md",
    ".sh",
    ".c",
    ".yml",
    ".po",
)  # these are the project's own, even with no folder before them
NOT_READ = ("tests/kernel/rig/build", "tests/product/test_named_files.py")  # they name Linux's files, and lost ones

PATH = re.compile(r"(?<![\w./$~{}*<>@:-])(?:\.\./)*(\.?[\w-]+(?:/[\w.-]*\w)*(?:\.\w+)?/?)(?![\w/*{$<-]|\.\w)")
MODULE = re.compile(r"-m (tests(?:\.\w+)+)")
COMMENT_OR_DOCSTRING = re.compile(r'^ *""".*?"""|(?:^|  )# [^\n]*', re.S | re.M)


def project_files():
    found = [*ROOT.glob("*"), *(path for folder in FOLDERS for path in (ROOT / folder).rglob("*"))]
    return [path for path in found if path.is_file() and "__pycache__" not in path.parts and path.name != ".git"]


def ways_to_name(files):
    """A file or folder may be named by any end of its path, such as `engine/rules.py` or `box/play`."""
    ways = set()
    for path in files:
        parts = path.relative_to(ROOT).parts
        ways.update("/".join(parts[start:end]) for end in range(1, len(parts) + 1) for start in range(end))
    return ways


def prose(path):
    """The part of a file that may name other files. Python's code names users' files, so it is left out."""
    if path.suffix == ".py":
        return "\n".join(COMMENT_OR_DOCSTRING.findall(path.read_text(encoding="utf-8")))
    if path.name.startswith("."):
        return ""
    if path.suffix in (".md", *SCRIPTS) or path.name in ("pyproject.toml", "dimensions.toml", "constraints.txt"):
        return path.read_text(encoding="utf-8")
    return ""


def missing(text, ways):
    """The names in a text that look like the project's own, and are not there."""
    lost = []
    for written in PATH.findall(text):
        name = PurePosixPath(written)
        if name.stem == "CODE":  # stands for any language
            continue
        in_a_folder = name.parts[0] in ways and "/" in written
        is_a_path = name.suffix or written.endswith("/") or name.parts[0] in FOLDERS
        if (name.suffix in SOURCE_KINDS or (in_a_folder and is_a_path)) and str(name) not in ways:
            lost.append(written)
    modules = [module.replace(".", "/") for module in MODULE.findall(text)]
    return lost + [module for module in modules if module not in ways and f"{module}.py" not in ways]


def test_every_named_file_exists():
    files = project_files()
    ways = ways_to_name(files)
    texts = {path.relative_to(ROOT).as_posix(): prose(path) for path in files}
    assert {name: lost for name, text in texts.items() if name not in NOT_READ and (lost := missing(text, ways))} == {}


def test_a_file_that_has_gone_is_noticed():
    ways = ways_to_name(project_files())
    text = "See `engine/rules.py`, `box/rules.py`, gone.py and `box/gone/`. Run .ci/gone, or python -m tests.gone."
    assert missing(text, ways) == ["box/rules.py", "gone.py", "box/gone/", ".ci/gone", "tests/gone"]
