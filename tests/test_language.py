"""Every text that is marked for translation can be extracted, and can be filled in."""

import ast
from pathlib import Path
from string import Formatter

from ratscrew.cpu_players.profiles import STRENGTHS, STYLES
from ratscrew.engine.rules import PACES
from ratscrew.formats.rules_file import PRESETS
from ratscrew.language import in_english, tr, tr_plural
from ratscrew.match.option_titles import TITLES
from ratscrew.match.player import HEAD_STARTS_MS
from tests.made_up_language import MARK, in_made_up_language

ROOT = Path(__file__).parents[1]
TEXTS = {"tr": slice(0, 1), "tr_plural": slice(0, 2), "tr_context": slice(1, 2), "translatable": slice(0, 1)}


def calls():
    for path in [*ROOT.glob("firmware_py/**/*.py"), *ROOT.glob("display/**/*.py")]:
        source = path.read_text(encoding="utf-8")
        if "ratscrew.language" in source:
            tree = ast.parse(source)
            functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.Lambda)]
            bodies = [each.body if isinstance(each.body, list) else [each.body] for each in functions]
            deferred = {node for body in bodies for part in body for node in ast.walk(part)}
            for node in ast.walk(tree):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") in TEXTS:
                    yield f"{path.name}:{node.lineno}", node, node in deferred


def test_each_text_is_whole_is_given_its_arguments_and_is_translated_when_it_is_shown():
    faults, count = [], 0
    for where, call, deferred in calls():
        count, name = count + 1, call.func.id
        if name != "translatable" and not deferred:
            faults.append(f"{where}: translated once, on import")
        given = {each.arg for each in call.keywords} | ({"count"} if name == "tr_plural" else set())
        for text in call.args[TEXTS[name]]:
            if isinstance(text, ast.JoinedStr | ast.BinOp):
                faults.append(f"{where}: built from parts")
            elif isinstance(text, ast.Constant) and name != "translatable" and None not in given:
                wanted = {field for _, field, _, _ in Formatter().parse(text.value) if field is not None}
                faults += [f"{where}: {{{field}}} is not given" for field in wanted - given]
    assert faults == [] and count > 300


def test_a_name_is_filled_in_once_and_never_translated():
    with in_made_up_language():
        assert tr("{name} wins", name="Ana {0}") == f"{MARK}Ana {{0}} sñïwé"


def test_the_catalogue_chooses_the_plural():
    assert [tr_plural("{count} cat", "{count} cats", n) for n in (0, 1, 2)] == ["0 cats", "1 cat", "2 cats"]
    with in_made_up_language():
        assert tr_plural("{count} cat", "{count} cats", 0) == f"{MARK}0 täçé"


def test_english_for_the_terminal_does_not_last():
    with in_made_up_language():
        with in_english():
            assert tr("Back") == "Back"
        assert tr("Back").startswith(MARK)


def test_every_option_that_a_menu_offers_has_a_title_to_translate():
    assert {*PRESETS, *PACES, *STRENGTHS, *STYLES, *HEAD_STARTS_MS} - {"none"} <= TITLES.keys()
