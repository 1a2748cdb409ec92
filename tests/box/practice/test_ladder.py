"""The ladder, and your own best after a match, as presses."""

from random import Random

import pytest

from ratscrew.box.machine import LAPTOP
from ratscrew.box.practice import drill_mode
from ratscrew.clock import SECOND
from ratscrew.formats.notation import parse_deal
from ratscrew.inputs.signals import START, Button, Role
from ratscrew.match.player import Player
from ratscrew.match.setup import MatchSetup
from ratscrew.practice.opponents import OPPONENTS
from ratscrew_display.events import Key, Point, Target
from ratscrew_display.scene import DrillResult, Ladder, Lobby, PracticeMenu, Winner
from tests.box.practice.support import TURN_MS, choose, in_the_lobby, react, taking, values
from tests.box.support import Party


def offered(party):
    menu = party.scene.menu
    return [row.label for row in menu.rows if not row.picture], menu.rows[menu.cursor].label


def having_beaten(count, *names):
    party = in_the_lobby(*names)
    party.box.progress.beat(party.box.people[1], count - 1)
    choose(party, "The ladder")
    return (choose(party, party.box.people[1].name) if len(names) > 1 else party).wait(500)


def test_beat_one_to_meet_the_next_and_it_is_remembered():
    with in_the_lobby("ANA") as party:
        assert offered(choose(party, "The ladder")) == (["Dozy"], "Dozy")
        react(party.wait(500).slap(1), {1: taking(300)})
        assert (party.scene.menu.title, party.scene.news) == (
            "You beat Dozy!",
            "You took 5 piles, Dozy 0 · Fastest 300 ms",
        )
        assert offered(party.slap(1)) == (["Dozy", "Crumb"], "Crumb"), "a hand still in the air starts nothing"
        party.box.records.flush()
        react(party.wait(1500).slap(1), {1: taking(280)})
        assert party.scene.news == "You took 5 piles, Crumb 0 · New best: 280 ms!"
    with in_the_lobby("ANA") as party:
        assert values(party.wait(600).flip(1))["The ladder"] == "Beat Inky"
        assert offered(choose(party, "The ladder"))[1] == "Inky"


def test_a_loss_by_running_out_of_cards_says_so():
    with in_the_lobby(None) as party:
        choose(party, "The ladder").wait(500).slap(1)
        assert party.desk.frames[-1].legend[-1].action == "Back", "the ladder has no players or rules to choose"
        react(party, {1: lambda pattern: not pattern and 200})
        assert party.scene.menu.title == "Dozy wins"
        assert party.scene.news.startswith("You ran out of cards")


def test_so_does_a_win_by_taking_every_card():
    with Party(turn_ms=TURN_MS) as party:
        players = Player(1, "ANA"), Player(2, "Dozy", OPPONENTS[0].cpu)
        party.loop.mode = party.flow.play(MatchSetup(OPPONENTS[0].rules, parse_deal("5H 9C / 5S"), players, 0))
        react(party.until_playing().flip(1), {1: taking(300)})
        assert (party.scene.menu.title, party.scene.news) == (
            "You beat Dozy!",
            "Dozy ran out of cards · Fastest 300 ms",
        )


@pytest.mark.slow
def test_losing_offers_the_same_game_and_the_table_gets_its_seats_and_head_starts_back():
    with having_beaten(7, "ANA", "BO") as party:
        party.box.people.give_head_start(1, 500)
        table = list(party.box.people.values())
        react(party.slap(1), {1: taking(550), 3: taking(150)})
        assert (party.scene.menu.title, offered(party)[1]) == ("Ratses wins", "Ratses")
        assert OPPONENTS[7].gloat in party.scene.rungs[7].words
        assert list(party.box.people.values()) == table
        assert values(choose(party, "Lobby"))["The ladder"] == "Beat Ratses"


@pytest.mark.slow
def test_the_top_of_the_ladder():
    with having_beaten(7, "ANA") as party:
        react(party.slap(1), {1: taking(110)})
        assert (party.scene.menu.title, offered(party)[1]) == ("The throne is yours!", "Ratses")
        assert values(choose(party, "Lobby"))["The ladder"] == "All beaten"


def test_giving_up_goes_back_to_the_ladder_with_everyone_seated():
    with having_beaten(2, "ANA", "BO") as party:
        party.slap(1).until_playing().pause().choose("End the match").choose("Yes, end it")
        assert offered(party)[1] == "Inky"
        assert [player.name for player in party.box.people.values()] == ["ANA", "BO"]


def test_a_game_resumed_after_a_power_cut_still_counts():
    with having_beaten(1, "ANA") as party:
        react(party.slap(1), {1: taking(300)}, lambda: party.game.piles_taken == 3).wait(2000)
    with Party(turn_ms=TURN_MS) as party:
        react(party.choose("Resume it"), {1: taking(300)})
        assert party.scene.menu.title == "You beat Crumb!"
        assert values(choose(party, "Lobby"))["The ladder"] == "Beat Inky"


def test_a_guest_is_offered_a_name_and_keeps_their_progress():
    with having_beaten(3, None) as party:
        name = choose(party, "Take a name").menu.rows[0].label
        assert list(values(choose(party, name))) == ["Dozy", "Crumb", "Inky", "Knuckles", "Lobby"]
    with in_the_lobby(name) as party:
        assert values(party.wait(600).flip(1))["The ladder"] == "Beat Knuckles"


def test_so_does_one_who_takes_a_name_in_the_lobby_and_goes_home():
    with having_beaten(3, None) as party:
        choose(party, "Lobby").choose("Your name").wait(500).slap(1)
        name = party.box.people[1].name
    with in_the_lobby(name) as party:
        assert party.box.people[1].named and values(party.wait(600).flip(1))["The ladder"] == "Beat Knuckles"


def test_each_person_has_a_ladder_of_their_own():
    with having_beaten(3, "ANA", "BO") as party:
        choose(choose(party, "Lobby"), "The ladder")
        assert values(party) == {"ANA": "3 of 8", "BO": "0 of 8", "Back": ""}
        choose(party, "BO").wait(500).slap(2).until_playing()
        assert {seat: player.name for seat, player in party.flow.match.state.players.items()} == {1: "Dozy", 2: "BO"}


def test_the_arrows_and_the_mouse_choose_an_opponent():
    with having_beaten(3, "ANA") as party:
        party.box.controls.machine = LAPTOP
        party.desk.events += [Key("left", True), Key("left", False)]
        assert offered(party.wait(100))[1] == "Inky"
        party.desk.events.append(Point(Target("row", 1), True))
        assert party.wait(100).until_playing().flow.match.state.name(2) == "Crumb"


@pytest.mark.parametrize(("after_ms", "line"), [(300, "New best: 300 ms!"), (500, "500 ms (best 400)"), (60, None)])
def test_any_match_ends_with_how_you_did_against_your_best_and_a_guess_is_no_record(after_ms, line):
    with Party(turn_ms=TURN_MS) as party:
        for ms in (400, after_ms):
            party.deal("5H 9C / 5S KD", players=(Player(1, "ANA"), Player(2, "BO")), piles=1)
            react(party.flip(1), {1: taking(ms), 2: taking(0)})
            party.box.records.flush()
        assert isinstance(party.scene, Winner)
        assert [each[:2] for each in party.scene.own_bests] == [(1, line)] * bool(line)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 9))])
@pytest.mark.parametrize("screen", [PracticeMenu, Ladder, DrillResult, "drill"], ids=str)
def test_mashing_never_crashes_and_the_lobby_is_never_far(screen, seed, monkeypatch):
    monkeypatch.setattr(drill_mode, "DRILL_NS", 5 * SECOND)
    rng = Random(seed)
    buttons = [START, *(Button(role, seat) for role in (Role.SLAP, Role.FLIP) for seat in (1, 1, 2, 3, 4))]
    with having_beaten(seed, *rng.choice([["ANA"], [None, "BO"], ["ANA", None, None]])) as party:
        if screen is not Ladder:
            choose(choose(party, "Lobby"), "Practice")
        if screen in (DrillResult, "drill"):
            choose(party, "Drill").until(lambda: isinstance(party.scene, DrillResult) or party.loop.mode.hurried)
        if screen is DrillResult:
            react(party, {})
        for _ in range(120):
            if isinstance(party.scene, Lobby):
                way = "The ladder" if screen is Ladder else "Practice"
                choose(party.wait(700), way) if party.box.people.host == 1 else party.join(1)
                continue
            if rng.random() < 0.15:
                key = rng.choice(["up", "down", "left", "right", "return", "escape"])
                party.desk.events += [Key(key, True), Key(key, False)]
            else:
                party.press(rng.choice(buttons))
            party.wait(rng.choice([100, 100, 300, 900]))
        for _ in range(12):
            labels = [row.label for row in getattr(party.wait(1600).menu, "rows", ())]
            if isinstance(party.scene, Lobby):
                return
            if "Lobby" in labels:
                party.choose("Lobby", seat=party.menu.facing)
            elif way_out := {"End the drill", "End the match", "Yes, end it"} & set(labels):
                choose(party.wait(4000), way_out.pop())
            else:
                party.start().wait(2000)
        pytest.fail(f"stuck at {party.scene}")
