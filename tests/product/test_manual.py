"""The manual's links lead somewhere, its commands exist and its examples work."""

import re
import shlex

import pytest

from ratscrew.cli.main import cli
from ratscrew.devices.pin_map import load_pin_map
from ratscrew.engine.patterns import BUILT_IN
from ratscrew.formats.rule_keys import KEYS
from ratscrew.formats.rules_file import PRESETS, load_rules
from ratscrew.storage.settings import Settings
from tests.product.support import ROOT
from tests.referee.support import play

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("hardware/*.md"))]


def text(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def block(name, language):
    return re.search(rf"```{language}\n(.*?)```", text(name), re.S)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_every_command_shown_is_accepted():
    shown = [
        shlex.split(re.split(r"[>|]", line)[0], comments=True)
        for page in PAGES
        for line in re.findall(r"(?m)^(?:sudo )?(?:ratscrew|python3 run\.py)\b(.*)", page.read_text(encoding="utf-8"))
    ]
    assert len(shown) > 30
    for words in shown:
        if words[:1] not in (["test"], ["hardware"], ["pictures"], ["install"], ["--help"]):
            name, *args = words if words and not words[0].startswith("-") else ["play", *words]
            cli.get_command(None, name).make_context(name, args)


def test_every_rule_and_setting_is_described():
    assert [name for name in (*KEYS, *BUILT_IN, *PRESETS) if f"`{name}`" not in text("rules.md")] == []
    assert [name for name in Settings.__struct_fields__ if f"`{name}`" not in text("formats.md")] == []


def test_the_example_files_work(tmp_path):
    (tmp_path / "ours.toml").write_text(block("rules.md", "toml"))
    (tmp_path / "pins.toml").write_text(block("formats.md", "toml"))
    assert len(load_rules(str(tmp_path / "ours.toml")).in_play) == 6
    assert load_pin_map(tmp_path / "pins.toml").lamps == {2: 13}
    assert [slap["at_ms"] for slap in play(block("formats.md", "text"))["slaps"]] == [2298.5, 2298.75]
