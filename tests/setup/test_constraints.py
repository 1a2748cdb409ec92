"""The box installs exactly the packages in constraints.txt, so that list must be whole and be what is tested."""

import re
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ratscrew.setup import system_files

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
LINES = [line for line in system_files.CONSTRAINTS.read_text().splitlines() if not line.startswith("#")]
PINNED = dict(line.split("==") for line in LINES)


def test_each_line_is_a_name_and_one_version_with_no_address():
    assert [line for line in LINES if not re.fullmatch(r"[a-z0-9-]+==[\w.]+", line)] == []


@pytest.mark.skipif(sys.platform != "linux", reason="a box runs Linux")
def test_the_list_holds_all_that_the_game_needs_at_versions_that_it_accepts_and_nothing_else():
    waiting, needed = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["board"]], set()
    while waiting:
        wanted = Requirement(waiting.pop())
        name = canonicalize_name(wanted.name)
        if name == "setuptools" or (wanted.marker and not wanted.marker.evaluate({"extra": ""})):
            continue
        assert name in PINNED and PINNED[name] in wanted.specifier, wanted
        needed.add(name)
        for package in metadata.distributions(name=name):  # the board's tool may not be installed
            waiting += package.requires or []
    assert needed == set(PINNED)
