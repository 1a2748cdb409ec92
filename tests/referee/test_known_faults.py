"""Small games that other implementations have got wrong. The last line of each script gives the right result."""

import json
from pathlib import Path

import pytest

from tests.referee.support import play

SCRIPTS = sorted(Path(__file__).with_name("scripts").glob("*.txt"))


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_script_gives_its_stated_result(path):
    text = path.read_text()
    expected = json.loads(text.rsplit("# expect", 1)[1])
    result = play(text.replace(";", ","))
    assert {key: result[key] for key in expected} == expected
