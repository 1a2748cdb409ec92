"""How few presses each thing in the lobby takes, and a table of eight."""

import pytest

from ratscrew.match.player import Player
from ratscrew_display.events import Key, PadButton, PadFound
from ratscrew_display.scene import Briefing, Hint, Sheet
from tests.box.support import Party

MOST_PRESSES = 6


@pytest.fixture
def party():
    """A table with a history, whose buttons count their presses from the last join."""
    with Party() as party:
        party.deal("5 / 5", players=(Player(1, "Ana"), Player(2, "Bo"))).lay(1, 2).slap(1).wait(2000)
        party.loop.mode = party.flow.attract()
        party.join(1, 2)
        party.presses, press = [], party.press
        party.press = lambda button, *how, **more: party.presses.append(button) or press(button, *how, **more)
        yield party


def test_the_lobby_opens_on_a_picture_of_each_way_to_play(party):
    assert [row.label for row in party.menu.rows if row.tile] == ["Quick game", "The ladder", "Kids", "Party night"]
    assert all(row.picture for row in party.menu.rows)


@pytest.mark.parametrize("press", [Party.start, lambda party: party.slap(1)])
def test_one_press_deals(party, press):
    assert press(party).until_playing().game.cards_laid == 0
    assert len(party.presses) == 1


@pytest.mark.parametrize(("row", "rules"), [("Even match", "kids"), ("Snap", "snap")])
def test_kids_with_an_even_match(party, row, rules):
    state = party.choose("Kids").choose(row).until_playing().flow.match.state
    assert (state.rules.name, [player.head_start for player in state.players.values()]) == (rules, ["auto"] * 2)
    assert len(party.presses) <= MOST_PRESSES


def test_the_grown_ups_game_after_an_even_match_is_as_it_was(party):
    party.choose("Kids").choose("Even match").until_playing().pause().choose("End the match").choose("Yes, end it")
    state = party.wait(5500).start().until_playing().flow.match.state
    assert (state.rules.name, [player.head_start for player in state.players.values()]) == ("party", [0, 0])


def test_the_leaderboard(party):
    assert isinstance(party.choose("Leaderboard").scene, Sheet)
    assert len(party.presses) <= MOST_PRESSES


@pytest.mark.parametrize("seat", [1, 2])
def test_leaving_the_table(party, seat):
    party.choose("Your name") if seat == 1 else party.flip(seat)
    while party.scene.seats[seat - 1].choice != "Leave":
        party.flip(seat)
    assert seat not in party.slap(seat).box.people
    assert len(party.presses) <= MOST_PRESSES


@pytest.mark.parametrize("keys", [("up", "return"), ("escape", "return")])
def test_leaving_a_laptops_lobby_is_two_keys(keys):
    with Party(mock=True) as party:
        for key in ("space", *keys):
            party.desk.events += [Key(key, True), Key(key, False)]
            party.wait(700)
        assert party.loop.mode is None


def test_the_leaderboard_has_every_row():
    with Party() as party:
        for pair in range(5):
            party.deal("5 / 5", players=(Player(1, f"A{pair}"), Player(2, f"B{pair}"))).lay(1, 2).slap(1).wait(2000)
        party.box.records.flush()
        first = party.wait(2100).flip(1).choose("Leaderboard").scene.rows
        assert len({*first, *party.wait(1000).flip(1).scene.rows}) == 10


def test_a_tv_seats_eight_on_keys_pads_and_cpus():
    with Party(mock=True) as party:
        party.box.settings.override(cpus=7)
        party.desk.events += [PadFound(pad) for pad in range(3)]
        for key in ("space", "2", "w", "p"):
            party.desk.events += [Key(key, True), Key(key, False)]
            party.wait(700)
        for pad in range(3):
            party.desk.events += [PadButton(pad, "button 0", down) for down in (True, False)]
            party.wait(700)
        party.desk.events += [Key("return", True), Key("return", False)]
        assert isinstance(party.wait(100).scene, Briefing)
        assert [(seat.kind, seat.cards) for seat in party.scene.seats] == [("person", 6)] * 7 + [("cpu", 6)]
        party.turn_ns *= 10
        party.until(lambda: party.flow.match and party.game.piles_taken, 300)


def test_cpu_players_do_not_crowd_a_face_up_screen_past_six():
    with Party(mock=True) as party:
        party.box.settings.override(cpus=7, layout="table")
        party.desk.events += [Key("space", True), Key("space", False)]
        assert len(party.wait(100).scene.seats) == 6


def test_start_deals_the_highlighted_kids_game(party):
    party.choose("Kids").choose("Snap", times=0)
    assert Hint("START", "Snap") in party.loop.frame.legend
    assert party.start().until_playing().flow.match.state.rules.name == "snap"


def test_the_lobby_says_what_start_deals_and_which_player_is_a_cpu():
    with Party() as party:
        party.join(1).choose("Party night", times=0)
        assert Hint("START", "Quick game") in party.loop.frame.legend
        assert party.value("Quick game") == "Party rules, up to 5 min"
        assert [each.seat.status for each in party.scene.seats[1:3]] == ["CPU. Slap to join", "Slap to join"]
