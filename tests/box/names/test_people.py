"""Everyone keeps their own name and past: finding a name, the laptop's player, renaming and forgetting."""

import time
from contextlib import closing
from random import Random

import pytest

from ratscrew.box.names.known_names import EVENING_S, NEW_NAMES
from ratscrew.box.names.name_index import NameGroup, index_of
from ratscrew.box.party.night_state import Guest, Night
from ratscrew.clock import SECOND
from ratscrew.match.player import Player, name_key
from ratscrew.records.reading import read_match, read_roster, read_standings
from ratscrew.records.records import Records
from ratscrew_display.events import Text
from ratscrew_display.scene import Lobby
from tests.box.laptop import Laptop
from tests.box.names.test_names import names, shown, turn_to
from tests.box.support import Party
from tests.records.support import keep

QUICK_WIN = "5H 2C / 5S"  # seat 1 takes a double, and so every card


def five_hundred():
    rng = Random(1)
    scripts = ("abcdefghijklmnopqrstuvwxyzé", "абвгдежзиклмнопрстуя", "αβγδεζηθ", "王李张刘陈杨")
    own = ("".join(rng.choices(rng.choice(scripts), k=5)).capitalize() for _ in range(400))
    return list(dict.fromkeys([*(f"{name} {lap}" for name in NEW_NAMES for lap in range(2, 6)), *own]))[:500]


def presses_to(name, among):
    for flips, choice in enumerate(index_of(among)):
        if choice == name:
            return flips + 1
        if isinstance(choice, NameGroup) and name in choice.names:
            return flips + 1 + presses_to(name, choice.names)
    raise AssertionError(f"{name} cannot be reached")


def win(party):
    """Seat 1 wins a match among whoever is seated."""
    party.deal(QUICK_WIN, players=tuple(party.box.people.values())).play_out()
    party.loop.mode = party.flow.lobby()
    return party.wait(500)


def people_menu(party):
    return party.wait(500).hold_start().choose("People")


@pytest.mark.parametrize(
    "spellings",
    [("İpek", "ipek", "IPEK"), ("Işık", "IŞIK"), ("Strauß", "STRAUSS"), ("Zoë", "ZOE\u0308"), ("Ἀρης", "ἀΡΗΣ")],
)
def test_one_name_in_any_letter_case_is_one_person(spellings):
    assert len(set(map(name_key, spellings))) == 1


def test_an_accent_makes_another_name():
    assert name_key("Zoe") != name_key("Zoë") and name_key("Иван") != name_key("Йван")


def test_typing_a_name_in_another_case_finds_its_owner_and_a_seats_label_is_no_name():
    with Laptop() as laptop:
        for seat, text in (("2", "İpek"), ("3", "ipek"), ("4", "player 2")):
            laptop.tap(seat, seat).send(Text(text)).tap("return")
        assert names(laptop) == {2: "Player 2", 3: "İpek", 4: "Player 4"}


def test_each_of_500_names_is_within_70_presses():
    everyone = five_hundred()
    assert len(everyone) == 500 and max(presses_to(name, everyone) for name in everyone[::7]) <= 70


def test_someone_who_came_before_500_others_finds_their_name_by_buttons():
    with Party(turn_ms=50) as party:
        party.box.roster.change(lambda roster: (roster.meet("Émile"), roster.meet(*five_hundred())))
        turn_to(party.join(1, 2), 2, "Find my name").slap(2)
        turn_to(party, 2, "E…").slap(2)
        assert names(turn_to(party, 2, "Émile").slap(2))[2] == "Émile"


@pytest.mark.parametrize("past", ["drill", "ladder", "head start", "reset scores", "night"])
def test_the_name_on_offer_is_nobodys_however_little_its_owner_did(home, past):
    if past == "reset scores":
        keep(home, players=(Player(1, "Otter"), Player(2, "Bo")))
    with Party() as party:
        {
            "drill": lambda: party.box.records.add_reactions("Otter", [300]),
            "ladder": lambda: party.box.progress.beat(Player(1, "Otter"), 0),
            "head start": lambda: party.box.roster.change(lambda roster: roster.give_head_start("Otter", 75)),
            "reset scores": party.box.records.reset_scores,
            "night": lambda: party.box.night_store.keep(Night(4, guests=(Guest("Otter"),))),
        }[past]()
    with Party() as party:
        assert shown(party.join(1, 2).flip(2), 2) == "Falcon"


def test_two_copies_that_offer_the_same_name_give_it_once(monkeypatch):
    monkeypatch.setattr("ratscrew.records.roster_store.REFRESH_WAIT_S", 60)
    with Party() as box, Laptop() as laptop:
        assert shown(box.join(1, 2).flip(2), 2) == shown(laptop.tap("2", "2"), 2) == "Otter"
        assert box.slap(2).box.records.flush()
        assert (names(box)[2], names(laptop.tap("return"))[2]) == ("Otter", "Falcon")


def test_at_sign_up_a_flip_brings_another_new_name():
    with Party() as party:
        first = shown(party.join(1).choose("Party night").wait(600), 1)
        assert {first, shown(party.flip(1), 1)} == {NEW_NAMES[0], NEW_NAMES[-1]}


@pytest.mark.parametrize("wall_clock_moves_s", [0, -14 * 86400, 14 * 86400])
def test_each_seat_has_its_own_twelve_hours_whatever_the_clock_says(monkeypatch, wall_clock_moves_s):
    with Party() as party:
        party.join(1, 2, 3).flip(2, 3).slap(2, 3)
        now = time.time()
        monkeypatch.setattr(time, "time", lambda: now + wall_clock_moves_s)
        for _ in range(3):
            party.clock.sleep((EVENING_S - 3600) * SECOND)
            assert party.wait(100).scene.attract and names(party.join(2)) == {2: "Otter"}
        assert names(party.join(3))[3] == "Player 3"


def test_a_laptop_that_slept_for_a_day_gives_only_its_owner_their_name(monkeypatch):
    with Laptop() as laptop:
        laptop.tap("1", "1", "return", "2", "2", "return")
        now = time.time()
        monkeypatch.setattr(time, "time", lambda: now + 86400)
        laptop.flow.attract()
        assert names(laptop) == {} and laptop.flow.lobby((1, 2)) and names(laptop) == {1: "Otter", 2: "Player 2"}


def test_a_laptops_player_is_credited_from_the_first_match_and_keeps_it_all_on_taking_a_name(home):
    keep(home, players=(Player(1, "Player 1"), Player(2, "Ra", "sharp:reflex")))
    with Laptop(first=lambda flow: flow.start(1)) as laptop:
        assert laptop.flow.box.people[1] == Player(1, "Player 1")
        laptop.box.progress.beat(laptop.box.people[1], 1)
        laptop.loop.mode = laptop.flow.lobby()
        laptop.wait(100).tap("1").send(Text("Ana")).tap("return")
        assert laptop.box.records.flush() and laptop.box.records.reaction_history("Ana").best_ms == 250
    assert [(row.name, row.wins) for row in read_standings(home)[1]] == [("Ana", 1), ("Ra", 0)]
    assert [(person.name, person.beaten) for person in read_roster(home).people.values()] == [("Ana", 2)]
    assert read_match(home, 1).setup.players[0].name == "Ana"


def test_a_friend_who_takes_their_own_name_at_the_laptops_first_seat_does_not_get_its_past(home):
    keep(home, players=(Player(1, "Player 1"), Player(2, "Bo")))
    with Laptop() as laptop:
        assert names(laptop.tap("1", "1").send(Text("bo")).tap("return")) == {1: "Bo"}
    assert [(row.name, row.wins) for row in read_standings(home)[1]] == [("Player 1", 1), ("Bo", 0)]


def test_a_seated_person_is_renamed_by_buttons_and_their_next_win_joins_the_last(home):
    with Party(turn_ms=50) as party:
        win(party.join(1, 2).choose("Your name").wait(600).slap(1))
        people_menu(party).choose("Otter").choose("Rename").wait(500)
        for flips in (2, 15, 0):
            for _ in range(flips):
                party.flip(1)
            party.slap(1)
        assert [row.label for row in party.menu.rows] == ["Bo", "Back"]
        assert names(win(party))[1] == "Bo"
    assert [(row.name, row.wins) for row in read_standings(home)[1]] == [("Bo", 2)]


def test_a_name_that_is_somebody_elses_is_refused(home):
    keep(home)
    with Laptop() as laptop:
        laptop.loop.mode = laptop.flow.service(laptop.flow.lobby)
        laptop.wait(100).click("People").click("Ann").click("Rename").send(Text("BO")).tap("return")
        assert "Bo is somebody else's name" in laptop.loop.frame.notice
        laptop.send(Text("Анна")).tap("return")
    assert read_roster(home).names() == ["Bo", "Анна"]


def test_forgetting_takes_a_long_hold_and_a_rematch_does_not_bring_the_name_back(home):
    with Party(turn_ms=50) as party:
        party.join(1, 2).choose("Your name").wait(600).slap(1)
        party.deal(QUICK_WIN, players=tuple(party.box.people.values())).play_out().wait(3000)
        people_menu(party).choose("Otter").choose("Forget").wait(1100).slap(1)
        assert party.box.roster.current.find("Otter")
        party.choose("Forget").hold_start().wait(500).start().wait(500).start().wait(3000).start()
        assert isinstance(party.scene, Lobby) and names(party) == {1: "Player 1", 2: "Player 2"}
    assert not read_roster(home).people and not read_standings(home)[1]
    assert not any(b"Otter" in path.read_bytes() for path in home.iterdir())


def test_nobody_in_an_unfinished_match_or_a_night_can_be_changed(home):
    keep(home, until_ms=3000)
    with closing(Records(home)) as records:
        records.roster.change(lambda roster: (roster.meet("Di"), roster.keep_night({"guests": [{"name": "Cy"}]})))
        why_not = [records.why_not_change(name) for name in ("Ann", "Cy", "Di")]
    assert "unfinished match" in why_not[0] and "party night" in why_not[1] and not why_not[2]


def test_somebodys_name_that_is_only_showing_when_the_game_starts_is_not_given(home):
    keep(home)
    with Party() as party:
        assert shown(party.join(1, 2).flip(2).flip(2), 2) == "Ann" and names(party.start())[2] == "Player 2"


def test_a_seat_does_not_give_back_a_name_that_the_command_has_forgotten(home, monkeypatch):
    monkeypatch.setattr("ratscrew.records.roster_store.REFRESH_WAIT_S", 60)
    with Party() as party, closing(Records(home)) as command:
        assert party.join(1, 2).flip(2).slap(2).box.records.flush()
        command.forget("Otter")
        assert command.flush()
        party.loop.mode = party.flow.attract()
        assert names(party.wait(500).join(2)) == {2: "Player 2"}
