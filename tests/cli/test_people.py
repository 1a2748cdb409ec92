"""`ratscrew people`."""

import json

import pytest
from click.testing import CliRunner

from ratscrew.cli.people import command
from ratscrew.errors import RatscrewError
from ratscrew.match.player import Player, guest
from ratscrew.records.reading import read_headings, read_match, read_reaction_history, read_roster, read_standings
from ratscrew.records.records import Records
from tests.records.support import ANN, BO, keep


def people(*args, typed=None):
    return CliRunner().invoke(command, args, input=typed, catch_exceptions=False).output


def board(home):
    return [(row.name, row.head_start, row.matches, row.wins) for row in read_standings(home)[1]]


@pytest.fixture
def played(home):
    """Ann has won in a past season and twice in this one, and has a head start, a seat and a place on the ladder."""
    keep(home)
    records = Records(home)
    records.reset_scores()
    for change in (
        lambda roster: roster.give_head_start("Ann", "auto"),
        lambda roster: roster.add_progress("Ann", 3, {"double": 400}),
        lambda roster: roster.seat({1: "Ann"}),
    ):
        records.roster.change(change)
    assert records.flush()
    records.close()
    keep(home)
    keep(home, players=(ANN.with_head_start(75), BO))


def test_it_lists_everyone_and_creates_nothing(home):
    assert "Nobody" in people() and not home.exists()
    keep(home)
    assert people().split() == ["Ann", "Bo"] and json.loads(people("--json"))["people"][1] == {"name": "Bo"}


@pytest.mark.parametrize("new", ["Зоя Λ", "ANN"])
def test_a_rename_takes_everything_along(home, played, new):
    history, facts = read_reaction_history(home, "Ann"), read_match(home, 1).facts
    assert people("rename", "ann", f" {new} ") == f"Ann is now {new}.\n"
    roster = read_roster(home)
    person = roster.find(new)
    assert (person.name, person.head_start, person.beaten, person.drills_ms) == (new, "auto", 3, {"double": 400})
    assert (sorted(roster.names()), roster.seat_names) == (sorted([new, "Bo"]), {1: new})
    assert board(home) == [(new, False, 1, 1), (new, True, 1, 1), ("Bo", False, 2, 0)]
    assert (read_reaction_history(home, new), read_match(home, 1).facts) == (history, facts)
    assert {(heading.winner, setup.players[0].name) for heading, setup in read_headings(home, None)} == {(new, new)}
    assert b"Ann" not in (home / "records.db").read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("Ann", "bo", "Bo is somebody else's name"),
        ("Ann", "Bartholomew II", "1 to 12"),
        ("Ann", " ", "1 to 12"),
        ("Ann", "A\x1b[2J", "1 to 12"),
        ("Ann", "Player 3", "someone with no name"),
        ("Anne", "Cy", "Did you mean 'Ann'"),
    ],
)
def test_a_bad_rename_changes_nothing(home, old, new, error):
    keep(home)
    with pytest.raises(RatscrewError, match=error):
        people("rename", old, new)
    assert read_roster(home).names() == ["Ann", "Bo"]


def test_the_laptops_nameless_player_can_be_joined_to_their_own_name(home):
    keep(home)
    keep(home, players=(Player(1, "Player 1"), BO))
    people("rename", "player 1", "ANN")
    assert board(home) == [("Ann", False, 2, 2), ("Bo", False, 2, 0)]
    assert [week.slaps for week in read_reaction_history(home, "Ann").weeks] == [4]
    assert read_roster(home).seat_names == {1: "Ann"}


def test_forgetting_asks_first_leaves_no_trace_and_keeps_the_other_players_matches(home, played):
    with pytest.raises(RatscrewError, match="not forgotten"):
        people("forget", "Ann", typed="n\n")
    assert "Ann has been forgotten" in people("forget", "Ann", typed="y\n")
    assert board(home) == [("Bo", False, 2, 0)] and read_match(home, 1).setup.players == (guest(1), BO)
    assert not any(b"Ann" in path.read_bytes() or b"ann" in path.read_bytes() for path in home.iterdir())


def test_a_cpu_player_of_the_same_name_is_left_alone(home):
    keep(home, players=(Player(1, "Ra", "sharp:reflex"), Player(2, "Ra")))
    people("forget", "Ra", "--yes")
    assert board(home) == [("Ra", False, 1, 1)] and read_headings(home, 1)[0][0].winner == "Ra"


def test_someone_in_an_unfinished_match_is_not_changed(home):
    keep(home, until_ms=3000)
    with pytest.raises(RatscrewError, match="unfinished match"):
        people("forget", "Ann", "--yes")
