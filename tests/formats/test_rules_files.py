import pickle
from dataclasses import replace

import pytest

from ratscrew.engine.rules import PACES, RuleSet
from ratscrew.errors import RatscrewError
from ratscrew.formats.rule_keys import KEYS, as_keys, with_keys
from ratscrew.formats.rules_file import PRESETS, load_rules
from ratscrew.match.rules_wording import brief

HOUSE = 'extends = "party"\npatterns = ["double", "big-mac"]\nten_cancels = true\ncustom = { "café" = "J A" }\n'


@pytest.fixture
def saved(tmp_path):
    def save(content, name="house.toml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(tmp_path / name)

    return save


def test_standard_is_what_the_engine_assumes():
    assert load_rules("standard") == RuleSet()


@pytest.mark.parametrize(
    ("name", "differences"),
    [
        ("classic", {"patterns": ("double",)}),
        ("party", {"sit_out_cards": 1, "sit_out_share": 0.3, "strikes": 0, "minutes": 5, "slow_flip_ms": 500}),
        (
            "kids",
            {"sit_out_cards": 2, "sit_out_share": 0.4, "strikes": 0, "minutes": 5, "slow_flip_ms": 1000}
            | {"penalty": "none", **PACES["relaxed"]},
        ),
        ("duel", {"penalty": "give", "slap_in": False, "missed_pattern": "cpu"}),
        ("Full Contact", {"scramble_ms": 150, "minutes": 5}),
        ("beggar", {"patterns": ()}),
    ],
)
def test_a_preset_differs_from_standard_only_so(name, differences):
    assert replace(load_rules(name), name="standard") == RuleSet(**differences)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_survives_being_written_out_or_sent_to_another_process(name):
    rules = load_rules(name)
    assert len(rules.in_play) == len(rules.patterns)
    assert with_keys(RuleSet(name), as_keys(rules)) == rules == pickle.loads(pickle.dumps(rules))


@pytest.mark.parametrize(
    "variant",
    [
        HOUSE.encode("utf-8-sig"),
        HOUSE.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + HOUSE).encode("utf-16-be"),
        HOUSE.replace("\n", "\r").encode("cp1252"),
        HOUSE.upper().replace("CAFÉ", "café"),
        HOUSE.replace("big-mac", "Big_Mac").replace("ten_cancels", "ten-cancels"),
        HOUSE.replace("big-mac", "big mac").replace("ten_cancels", "ten cancels"),
        HOUSE.replace('"party"', "“party”"),
        HOUSE.replace("true", '"true"') + 'minutes = "5"',
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, variant):
    clean = load_rules(saved(HOUSE))
    assert (clean.minutes, clean.ten_cancels, len(clean.in_play)) == (5, True, 3)
    assert load_rules(saved(variant)) == clean


@pytest.mark.parametrize(
    ("content", "minutes"),
    [
        ("# Правила\nminutes = 5".encode(), 5),
        ("minutes\xa0=\xa05\n".encode("cp1252"), 5),
        ("".encode("utf-16"), RuleSet().minutes),
    ],
)
def test_a_file_of_a_line_or_two_is_not_taken_for_another_encoding(saved, content, minutes):
    assert load_rules(saved(content)).minutes == minutes


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("penalty_card = 2", "Did you mean 'penalty_cards'"),
        ('patterns = ["sandwhich"]', "Did you mean 'sandwich'"),
        ('extends = "partie"', "Did you mean 'party'"),
        ('penalty = "brun"', "Did you mean 'burn'"),
        ("decks = 5", "decks: 5 will not do. Give a whole number from 1 to 4"),
        ("decks = true", "decks"),
        ("show_ms = nan", "show_ms"),
        ("show_ms = -1", "show_ms"),
        ("slap_in = 1", "true or false"),
        ("chances = { 7 = 1 }", "J, Q, K, A or joker"),
        ("decks = 1\nDecks = 2", "twice"),
        ('custom = { double = "7" }', "built-in"),
        ('custom = { any = "? ?" }', "Name at least one"),
        ('custom = { long = "2 3 4 5 6 7 8" }', "1 to 6 cards"),
        ('custom = { odd = "1Z" }', "not a card"),
        ('extends = "house.toml"', "loop"),
        ("format = 4", "Upgrade"),
        ('format = "1"', "plain number"),
        ("penalty = burn", "line 1"),
        ("x = " + "[\n" * 5000, "nested too deeply"),
        ("a." * 20_000 + "a = 1", "limit of 4000 characters"),
        ("\r" * 60_000 + "x", "line 60001"),
        ('custom = { x = "jack" }', "not a card"),
        ("#" * 70_000, "limit of 64 KiB"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_refused_by_name_with_its_mend(saved, content, words):
    with pytest.raises(RatscrewError, match=r"house\.toml") as refusal:
        load_rules(saved(content))
    assert words in str(refusal.value)


def test_a_file_extends_another_beside_it(saved):
    saved("decks = 2\ncustom = { lucky = 7 }", "base.toml")
    rules = load_rules(saved('extends = "base.toml"\npatterns = ["lucky"]\njokers = 1'))
    assert (rules.decks, rules.jokers, [pattern.name for pattern in rules.in_play]) == (2, 1, ["lucky"])


def test_the_one_beside_it_may_have_a_curly_quote_in_its_name(saved):
    saved("decks = 2", "Bo’s rules.toml")
    assert load_rules(saved('extends = "Bo’s rules.toml"')).decks == 2


def test_a_comment_that_names_another_encoding_is_only_a_comment(saved):
    rules = load_rules(saved('# encoding: cp1252\ncustom = { "é" = "7" }\npatterns = ["é"]'))
    assert [pattern.name for pattern in rules.in_play] == ["é"]


def test_every_key_that_a_player_must_know_changes_the_briefing():
    other = {"penalty": "give", "short_payer": "challenger", "out_of_turn": "burn", "missed_pattern": "cpu"}
    other |= {"chances": {"J": 2}, "ten_cancels": True, "slap_in": False}
    keys = [key for key in KEYS if key not in ("custom", "patterns", *PACES["fast"], "pause_ms", "sweep_ms")]
    for key in keys:
        rules = RuleSet(minutes=5)
        assert brief(with_keys(rules, {key: other.get(key, 2)})) != brief(rules), key
    fullest = brief(with_keys(RuleSet(), {key: other.get(key, 2) for key in keys}))
    assert len(fullest) <= 10
    assert max(map(len, fullest)) <= 70
