import pytest

from ratscrew.errors import RatscrewError
from ratscrew.formats.notation import parse_deal, write_deal
from ratscrew.scripts.parse import parse_script

CLEAN = 'rules full-contact\nset penalty_cards 2\nset penalty "give"\ndeal 10H 9C / 5S\nhead-start 2 100\n1000 flip 1\n'


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("th qs / x 7", "10H QS / X 7"),
        ("10♥, Q♠/2c", "10H QS / 2C"),
        ("--A-Q/J-", "- - A - Q / J -"),
        ("5 / / 6", "5 /  / 6"),
    ],
)
def test_cards_as_people_type_them(typed, read):
    assert write_deal(parse_deal(typed).hands) == read


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN.upper(),
        CLEAN.replace(" ", "\t"),
        "\n".join(reversed(CLEAN.splitlines())),
        CLEAN.replace("full-contact", "Full Contact").replace("penalty_cards", "penalty cards"),
        CLEAN.replace("head-start", "head start").replace('"give"', "= give"),
        CLEAN.replace("\n", "   # it's a comment\n\n"),
    ],
)
def test_a_script_as_people_type_it_reads_like_a_clean_one(variant):
    assert parse_script(variant, "x") == parse_script(CLEAN, "x")


def test_a_hash_in_quotes_is_no_comment():
    assert parse_script('deal 2/3\nset custom { "#1" = "A" } # note', "x").rules.custom[0][0] == "#1"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("1000 slpa 1", "Did you mean 'slap'"),
        ("1000 slap 3", "no seat '3'"),
        ("1000 slap", "TIME slap SEAT"),
        ("1000 slap 1 2", "TIME slap SEAT"),
        ("slap 1", "needs a time"),
        ("1,5 slap 1", "no commas"),
        ("-5 slap 1", "from 0 to"),
        ("1e99 slap 1", "as a time"),
        ("lagg 5", "Did you mean 'lag'"),
        ("deal 4 / 5", "twice"),
        ("head-start 1 3001", "0 to 3000"),
        ("set decks 9", "decks"),
        ("set patterns [double", "not a TOML value"),
        ("rules nothing", "no preset"),
        ("format 4", "Upgrade"),
        ('set extends "party"', 'rules "party"'),
        ("burned 5H-9C", "not a card"),
    ],
)
def test_a_bad_line_is_named_with_its_mend(line, words):
    with pytest.raises(RatscrewError, match=r"^game\.txt, line 2: ") as refusal:
        parse_script(f"deal 2 / 3\n{line}", "game.txt")
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1000 flip 1", "there is no deal"),
        ("deal 2 3", "2 to 12 hands"),
        ("deal /", "1 to 256 cards"),
        ("deal 1H / 2", "not a card"),
        ("deal " + "2/" * 13, "2 to 12 hands"),
        ("deal 2/3\nset chances {J=2}\nset chances {J=3}", "twice"),
        ("rules duel\ndeal 2/3/4", "duel"),
    ],
)
def test_a_bad_deal_is_refused(text, words):
    with pytest.raises(RatscrewError, match=words):
        parse_script(text, "x")
