"""Someone who copies a rule book's list gets their game, and is told of a pattern that cannot occur."""

import json
import os
import pickle

import pytest
from click.testing import CliRunner

from ratscrew import Game, Rules
from ratscrew.cli.main import main
from ratscrew.cli.rules import command
from ratscrew.engine.patterns import BUILT_IN
from ratscrew.engine.rules import RuleSet
from ratscrew.formats.rule_keys import as_keys, with_keys
from ratscrew.formats.rule_warnings import rule_warnings
from ratscrew.formats.rules_file import PRESETS, load_rules

SPELLINGS = {
    "double": ["Doubles", "pairs", "Pair", "2 of a kind"],
    "sandwich": ["Sandwiches", "SANDWICH"],
    "big-mac": ["Big Macs", "bigmac", "Double sandwich"],
    "jack-ten": ["Jack & Ten", "Jack/10", "J/10", "10 and Jack", "jack-tens"],
    "jack-then-ten": ["Jack, then 10"],
    "sixty-nine": ["69", "69s", "6/9", "6 & 9", "Sixty nine"],
    "top-bottom": ["Top Bottom", "Top & Bottom", "top/bottom", "Top and bottom", "Bottoms Up"],
    "tens": [
        "Adds to 10",
        "10s",
        "10's",
        "Ten",
        "add up to ten",
        "Sum of 10",
        "Adding up to 10",
        "Two cards that total 10",
        "Makes ten",
        "Pairs summing to 10",
        "The tens rule",
    ],
    "tens-across-face": ["10s across a face"],
    "marriage": ["Marriages", "King & Queen", "K/Q"],
    "divorce": ["Divorces"],
    "run-of-three": ["run of 3", "Runs of three", "3 in a row", "Three-card straights", "Sequences of 3"],
    "run-of-four": ["Four in a row", "4-in-a-row", "run of 4"],
    "flush": ["Flushes", "four of a suit", "4 cards of the same suit"],
    "joker": ["Jokers"],
    "triple": ["Triples", "3 of a kind"],
    "three-of-a-suit": ["3 of a suit"],
    "tens-sandwich": ["10s sandwich", "Ten sandwiches"],
}


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_pattern_goes_by_the_names_that_rule_books_give_it(name):
    assert [Rules(patterns=[typed]).patterns for typed in [name, *SPELLINGS[name]]] == [[name]] * (
        1 + len(SPELLINGS[name])
    )


@pytest.mark.parametrize("typed", ["run of 5", "7s", "run", "", "sandwich 2"])
def test_a_name_that_could_be_anything_is_not_guessed_at(typed):
    with pytest.raises(ValueError, match="there is no pattern"):
        Rules(patterns=[typed])


@pytest.mark.parametrize("name", ["triple", "Tens-Sandwich", "pairs", "69"])
def test_a_tables_own_pattern_keeps_its_name_and_meaning(name):
    rules = Rules(custom={name: "3"}, patterns=[name, "sandwich"])
    game = Game(rules, deal="5 3 / 5 2")
    game.lay(), game.lay()
    assert game.patterns == ()
    game.lay()
    assert pickle.loads(pickle.dumps(game)).patterns == game.patterns == (name,)


def test_any_card_of_a_suit_and_a_jokers_chances_are_written_as_they_were_read():
    rules = with_keys(RuleSet(), {"custom": {"red": "?H ? ?d"}, "chances": {"Jokers": 5}, "jokers": 2})
    assert (as_keys(rules)["custom"], as_keys(rules)["chances"]["X"]) == ({"red": "?H ? ?D"}, 5)
    assert with_keys(RuleSet(), as_keys(rules)) == rules
    assert rules.in_play[-1].words == "any heart, then any card, then any diamond"
    with pytest.raises(ValueError, match="only in a pattern"):
        Game(deal="?H / 2")


@pytest.mark.parametrize("patterns", [["double"], []])
def test_a_joker_with_chances_is_a_challenge(patterns):
    game = Game(Rules(chances={"joker": 2}, patterns=patterns), deal="X 9 / 2 3 4")
    game.lay()
    assert (game.challenger, game.chances_left) == (1, 2)
    game.lay(), game.lay(), game.collect()
    assert game.hand_sizes == {1: 4, 2: 1}


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"patterns": ["joker"]}, "there are no jokers"),
        ({"custom": {"trips": "x x x"}, "jokers": 2}, "there are 2 jokers"),
        ({"custom": {"twins": "QS QS"}}, "it takes 2 of QS, and the pack has 1"),
        ({"custom": {"five": "7 7 7H 7 7"}}, "it takes 5 of 7"),
        ({"custom": {"late": "J 2 3"}}, "a challenge ends the pile"),
        ({"custom": {"twins": "QS QS"}, "decks": 2}, ""),
        ({"custom": {"answered": "J ? 3"}}, ""),
        ({"custom": {"cancelled": "J 10 3"}, "ten_cancels": True}, ""),
        ({"custom": {"hearts": "?H ?H ?H ?H ?H ?H"}}, ""),
    ],
)
def test_a_pattern_that_can_never_occur_is_warned_of(keys, why):
    assert [why in warning for warning in rule_warnings(with_keys(RuleSet(), keys))] == [True] * bool(why)


def test_no_preset_has_one():
    assert [name for name in PRESETS if rule_warnings(load_rules(name))] == []


def test_a_file_in_the_data_folder_is_found_by_its_name_and_loads_with_its_warnings(home):
    (home / "rules").mkdir(parents=True)
    (home / "rules" / "Our House.toml").write_text('patterns = ["double", "joker"]\ncustom = { trips = "x x x" }')
    result = CliRunner().invoke(command, ["our-house", "--json"])
    assert (result.exit_code, result.stderr.count("warning: The pattern")) == (0, 2)
    assert json.loads(result.stdout)["name"] == "Our House"
    assert "Our House" in CliRunner().invoke(command).stdout


def test_a_file_that_was_called_snap_before_the_preset_is_still_that_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "snap").mkdir()  # as Ubuntu puts in every home folder
    assert load_rules("snap").patterns == ("double",)
    (tmp_path / "snap.toml").write_text('patterns = ["marriage"]')
    assert load_rules("snap").patterns == ("marriage",)


def test_nothing_in_a_files_name_reaches_the_terminal_as_a_command(home, capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    (home / "rules").mkdir(parents=True)
    name = "house\u202e" if os.name == "nt" else "house\x1b]0;x\x07"
    (home / "rules" / f"{name}.toml").write_text("decks = 99")
    for args in (["rules"], ["rules", name], ["rules", "zzz"], ["rules", f"no/{name}"]):
        with pytest.raises(SystemExit):
            main(args)
        printed = "".join(capsys.readouterr())
        assert "house" in printed and printed.replace("\n", "").isprintable()
