"""Party night, by its buttons."""

import re
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from ratscrew.box.party import rota
from ratscrew.box.party.night_state import Finish, Guest, Night
from ratscrew.box.party.standings import standings
from ratscrew.records.reading import read_standings
from ratscrew_display.events import Key, Text
from ratscrew_display.painter import Painter
from ratscrew_display.scene import Briefing, Lobby, PartyBoard, Podium, Twist, Winner
from tests.box.party.support import called, heat, planned, play, sign_up, slap_in
from tests.box.support import Party
from tests.box.test_mishaps import mash
from tests.display.support import text_faults
from tests.records.support import full_disk


def box(**options):
    return Party(seats=6, turn_ms=100, **options)


def night(party):
    return party.flow.party.night


def short_night(party, guests=4):
    """Up to the first call."""
    planned(party, guests).choose("A game lasts", times=2).choose("Games each", times=4)
    return party.start()


def one_game(party, quickest=1):
    if party.scene.title == "A slap-off":
        return heat(party, 200 + 100 * len(night(party).slap_offs)).start()
    play(slap_in(party), quickest)
    return party.start() if isinstance(party.scene, Winner) else party


def test_ten_guests_on_six_seats_with_a_late_arrival_a_leaver_and_a_power_cut():
    with box() as party:
        assert planned(party).value("Begin") == "About 25 min"
        assert party.menu.note == "10 guests: 5 games and a final, about 25 min"
        party.choose("A game lasts", times=2).start()
        assert party.scene.title == "Game 1 of 5"
        assert party.scene.foot.startswith("Next game: ")
        next_up = party.scene.foot.removeprefix("Next game: ").split(", ")
        assert list(called(one_game(party)).values()) == next_up

        sign_up(party.start().choose("Someone has arrived"), 1).start()
        late, leaver = night(party).here[-1], night(party).games[0].names[-1]
        assert late in called(party).values()
        one_game(party, 2).start().choose("Someone is leaving").choose(leaver)
        table = called(party)
        play(slap_in(party), 3, until=lambda: party.game.piles_taken == 2)
        before, hands = night(party), {seat: len(hand) for seat, hand in party.game.hands.items()}
        party.wait(100)
    with box(seed=2) as party:
        party.start().until_playing()
        assert night(party) == before
        assert {seat: player.name for seat, player in party.box.people.items()} == table
        assert {seat: len(hand) for seat, hand in party.game.hands.items()} == hands
        play(party, 3).start()
        while party.scene.title != "The final":
            assert leaver not in called(party).values()
            one_game(party)
        tonight = night(party)
        assert len(tonight.here) == 10 and {tonight.played[name] for name in tonight.here} == {3}
        assert set(called(party).values()) == set([t.name for t in standings(tonight) if t.name != leaver][:4])
        podium = one_game(party).scene
        assert [guest.name for guest in podium.guests[:1]] == night(party).games[-1].names[:1]
        assert len(podium.guests) == 11
        party.box.records.flush()
        board = {row.name: row for row in party.box.records.leaderboard()}
        for name in tonight.here:
            won = sum(game.names[0] == name for game in night(party).games)
            assert (board[name].matches, board[name].wins) == (3 + (name in night(party).games[-1].names), won)
        assert isinstance(party.start().scene, Podium)
        assert isinstance(party.wait(4000).start().scene, Lobby)
    with box() as party:
        assert party.scene.attract


def test_the_table_waits_for_each_guest_and_lights_the_missing_seat():
    with box() as party:
        short_night(party).wait(500).slap(1, 2, 4, 6).flip(3)
        party.clock.sleep(3600 * 10**9)
        assert isinstance(party.wait(100).scene, PartyBoard) and party.pins.lit == {3}
        assert isinstance(party.slap(3).scene, Twist)


def test_a_guest_skips_a_turn_and_another_is_called_to_that_seat():
    with box() as party:
        before = called(planned(party).start())
        after = called(party.start().choose("Someone skips this game").choose(before[3]))
        assert after[3] not in before.values() and after | {3: before[3]} == before


def test_a_power_cut_between_games_or_just_after_the_last_pile_loses_no_points():
    with box() as party:
        table = called(short_night(party, 8))
    with box() as party:
        assert called(party.start()) == table
        play(slap_in(party), 1, until=lambda: party.game.ending)
        winner = table[party.game.winner]
        assert not night(party).games
    with box() as party:
        assert party.start().scene.title == "Game 2 of 2"
        assert (party.scene.guests[0].name, party.scene.guests[0].points) == (winner, 10)


def test_whoever_leaves_in_mid_game_comes_last():
    with box() as party:
        leaver = called(short_night(party))[2]
        slap_in(party).pause().choose("Someone is leaving", seat=2).choose(leaver, seat=2).start()
        play(party.until_playing(), 1)
        assert night(party).games[0].finishes[-1] == Finish(leaver, 2, 4, 0)
        assert leaver not in night(party).here


def test_a_guest_who_is_waiting_cannot_slap_in_at_an_empty_seat():
    with box() as party:
        table = called(short_night(party))
        empty, match = max(table) + 1, slap_in(party).flow.match
        play(party, 1, until=lambda: match.game.patterns_at(match.referee.seen))
        party.wait(200).slap(empty).wait(100)
        assert match.game.patterns_at(match.referee.seen) and set(match.state.players) == set(table)
        assert not party.scene.seats[empty - 1].slaps_in


def test_a_game_that_is_ended_is_played_again_and_the_night_waits_in_the_lobby():
    with box() as party:
        table = called(short_night(party))
        slap_in(party).pause().choose("End the match").choose("Yes, end it").wait(5000).choose("Go to the lobby")
        assert party.value("Party night") == "Carry on"
        assert called(party.choose("Party night")) == table


@pytest.mark.parametrize("objector", [2, 4])
def test_a_loser_cannot_end_the_game_if_anyone_at_the_table_objects(objector):
    with box() as party:
        match = slap_in(short_night(party)).flow.match
        party.pause().choose("End the match").choose("Yes, end it").wait(3000).slap(6).flip(3)
        assert party.scene.title == "The match ends in 2"
        assert party.slap(objector).until_playing().wait(6000).flow.match is match


def test_walking_out_of_a_game_of_two_gives_it_to_the_other():
    with box() as party:
        party.box.night_store.keep(Night(2, guests=tuple(map(Guest, ("Ana", "Bo", "Cy", "Di")))))
        party.loop.mode = party.flow.party.go_on()
        table = called(party.wait(100))
        slap_in(party).pause().choose("Someone is leaving", seat=2).choose(table[2], seat=2)
        assert standings(night(party))[0] == (table[1], 9) and table[2] not in night(party).here
        assert party.scene.title.startswith("Game 2")


def test_the_menu_says_what_skipping_the_final_costs():
    with box() as party:
        finalists = called(one_game(short_night(party)))
        party.start().choose("Someone gives up the final", times=0)
        assert "cannot win tonight" in party.menu.note
        party.choose("Someone gives up the final").choose(finalists[1])
        assert party.scene.title == "The final"
        assert set(called(party).values()) == set(night(party).here) - {finalists[1]}


def test_a_stray_slap_at_sign_up_adds_nobody():
    with box() as party:
        sign_up(party.join(1).choose("Party night").wait(600).slap(1), 2)
        guests = night(party).here
        party.wait(600).slap(4).wait(11_000).slap(4)  # an elbow, and the same elbow again later
        party.slap(5, 5, apart_ms=150).wait(600).slap(6).start()
        assert night(party).here == guests and party.menu.note.startswith("3 guests")


@pytest.mark.parametrize(
    ("file", "title", "table", "leaders"),
    [
        ("second-game", "Game 2 of 2", {1: "Ed", 2: "Flo", 3: "Gus"}, [("Ana", 10), ("Bo", 7)]),
        ("final", "The final", {1: "Ana", 2: "Cy"}, [("Ana", 9), ("Cy", 9)]),  # Ed is tied too, and Gus has not played
    ],
)
def test_a_night_under_way_in_format_1_goes_on_to_its_podium(home, file, title, table, leaders):
    home.mkdir()
    shutil.copy(Path(__file__).parent / "format_1" / f"{file}.toml", home / "night.toml")
    with box() as party:
        assert (party.start().scene.title, called(party)) == (title, table)
        assert [(guest.name, guest.points) for guest in party.scene.guests[:2]] == leaders
        while not isinstance(party.scene, Podium):
            one_game(party)
        assert len(party.scene.guests) == 7 and len(night(party).games) == {"final": 4, "second-game": 3}[file]


def test_a_night_that_was_edited_in_any_letter_case_is_read(home):
    home.mkdir()
    saved = (Path(__file__).parent / "format_1" / "second-game.toml").read_text()
    assert 'rules = "party"' in saved
    (home / "night.toml").write_text(saved.replace('rules = "party"', 'Rules = "Kids"'))
    with box() as party:
        assert party.start().scene.title == "Game 2 of 2" and night(party).rules == "kids"


@pytest.mark.parametrize(("answer", "guests"), [("Start afresh", 0), ("Keep them", 8)])
def test_guests_who_signed_up_before_a_restart_and_never_began_are_asked_about(answer, guests):
    with box() as party:
        planned(party, 8).choose("Go to the lobby").join(1).choose("Party night")
        assert party.scene.title == "Who is playing?"  # the same evening
    with box() as party:
        assert party.join(1).choose("Party night").scene.title == "8 guests signed up earlier"
        assert len(night(party.choose(answer)).here) == guests


def test_a_guest_plays_with_their_saved_head_start():
    with box() as party:
        party.box.roster.change(lambda roster: roster.give_head_start("Bo", 150))
        party.box.night_store.keep(Night(3, guests=tuple(map(Guest, ("Ana", "Bo", "Cy")))))
        party.loop.mode = party.flow.party.go_on()
        players = slap_in(party.wait(100)).flow.match.state.players.values()
        assert {player.name: player.head_start for player in players} == {"Ana": 0, "Bo": 150, "Cy": 0}


def test_two_games_on_a_full_disk_are_in_the_night_and_the_records_once_there_is_room(home):
    party = box()
    party.box.night_store.keep(Night(2, minutes=1, guests=tuple(map(Guest, ("Ana", "Bo", "Cy", "Di")))))
    party.loop.mode = party.flow.party.go_on()
    with full_disk():
        one_game(one_game(party.wait(100)))
        assert not party.box.records.flush()
    party.box.close()
    party.box.records._writer.close(60)  # however slow this machine is
    with box() as party:
        assert len(night(party).games) == read_standings(home)[0] == 2


def test_calling_a_night_off_takes_a_long_hold():
    with box() as party:
        short_night(party).start().choose("Call the night off").wait(1100).slap(1)
        assert night(party).begun
        assert isinstance(party.choose("Call the night off").hold_start().scene, Lobby)
        assert not night(party).guests


def test_it_takes_three_guests_and_no_more_than_twenty_four():
    with box() as party:
        assert isinstance(planned(party, 2).start().scene, Lobby)
        assert "3 guests" in party.loop.frame.notice
        sign_up(party.wait(6000).join(1).choose("Party night"), 24)
        assert len(night(party).here) == 24 and "full" in party.loop.frame.notice


def test_one_button_a_seat_is_enough():
    with Party(flips=False, turn_ms=100) as party:
        party.join(1).choose("Party night").wait(600).slap(2, 3).wait(600).slap(1, 2, 3, hold_ms=800)
        assert isinstance(party.start().start().wait(500).slap(1, 2, 3).scene, Twist)


def test_on_a_laptop_the_host_types_the_guests():
    def press(*keys):
        for key in keys:
            party.desk.events += [Text(key[1:])] if key[0] == ":" else [Key(key, True), Key(key, False)]
            party.wait(700)

    with Party(mock=True, turn_ms=50) as party:
        press("space")
        press(*["f"] * [row.label for row in party.menu.rows].index("Party night"))
        press("return", "1", ":Ana", "return")
        for name in ("Зоя", "Bo", "ana"):
            press("return", f":{name}", "return")
        assert "playing already" in party.loop.frame.notice
        press("escape", "return")
        assert sorted(called(party).values()) == ["Ana", "Bo", "Зоя"]
        press("space", "right", "w")
        assert isinstance(party.scene, Twist)


def test_a_guest_at_the_first_seat_does_not_become_the_laptops_owner():
    with Party(mock=True, turn_ms=50) as party:
        party.loop.mode = party.flow.lobby((1,))
        party.box.names.give(1, "Ana")
        party.box.night_store.keep(Night(seats=2, guests=tuple(map(Guest, ("Bo", "Cy", "Di")))))
        party.loop.mode = party.flow.party.go_on()
        assert called(party.wait(100))[1] != "Ana"
    with Party(mock=True, first=lambda flow: flow.start(1)) as party:
        assert party.box.people[1].name == "Ana"


@pytest.mark.parametrize(
    "content", ["seats = 99", "\0\0", 'seats = 4\ncalled = [{name = "Nobody", seat = 1}]', "seats = 4\nrules = 'duel'"]
)
def test_a_damaged_night_is_set_aside(home, content):
    home.mkdir()
    (home / "night.toml").write_text(content)
    with box() as party:
        assert party.scene.attract and re.search("night.toml was set aside|night is damaged", party.loop.frame.notice)
    assert [path.read_text() for path in home.glob("night.toml*")] == [content]


SCREENS = {
    "kids": lambda party: party.join(1, 2).choose("Kids"),
    "custom": lambda party: party.join(1, 2).custom(),
    "sign-up": lambda party: party.join(1, 2).choose("Party night"),
    "plan": lambda party: planned(party, 8),
    "call": lambda party: planned(party, 8).start(),
    "who": lambda party: planned(party, 8).start().start().choose("Someone is leaving"),
    "result": lambda party: play(slap_in(short_night(party, 3)), 1),
    "podium": lambda party: one_game(one_game(short_night(party, 3))),
}


def find_the_lobby(party):
    """By reading the screen, as a guest would."""
    for _ in range(25):
        scene = party.wait(4100).scene
        if isinstance(scene, Lobby):
            return True
        labels = [row.label for row in getattr(scene, "rows", ()) if hasattr(row, "label")]
        if out := next((label for label in labels if label.lower().endswith("go to the lobby")), None):
            party.choose(out)
        elif "End the match" in labels:
            party.choose("End the match")
            (party.choose("Yes, end it") if hasattr(party.scene, "rows") else party).wait(5000)
        elif type(scene).__name__ == "Ladder":
            party.choose("Lobby", seat=scene.menu.facing)
        elif isinstance(scene, Winner):
            host = party.box.people.host or 1
            if not party.loop.frame.legend[1:]:
                party.start()
            else:
                party.slap(host, hold_ms=700) if host in party.box.controls.one_button else party.flip(host)
        else:
            party.start()
            if isinstance(party.scene, Briefing):
                party.until_playing()
    return False


@pytest.mark.parametrize(
    "screen",
    [pytest.param(name, marks=[] if name in ("sign-up", "call", "who") else pytest.mark.slow) for name in SCREENS],
)
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8))])
def test_mashing_breaks_nothing_and_traps_nobody(screen, seed, monkeypatch):
    monkeypatch.setenv("RATSCREW_SERVICE", "1")
    with box(seed=seed) as party:
        begun = night(SCREENS[screen](party)).begun and screen != "podium"
        party.box.settings.override(one_button=seed % 4 == 3)
        mash(party, Random(f"{screen} {seed}"), 400 if seed else 60)
        assert night(party).guests or not begun or any(isinstance(f.scene, Podium) for f in party.desk.frames)
        assert find_the_lobby(party)


@pytest.mark.parametrize("guests", [24, *(pytest.param(n, marks=pytest.mark.slow) for n in (3, 8, 10, 17))])
@pytest.mark.parametrize("size", [(800, 480), pytest.param((1920, 1080), marks=pytest.mark.slow)])
def test_no_text_is_cut_or_overlapping(guests, size):
    names = tuple(Guest(f"Maximilian{n:02}") for n in range(guests))
    with box() as party:
        party.box.night_store.keep(Night(6, guests=names))
        frames = [party.join(1, 2).choose("Party night").choose("Keep them").loop.frame, party.start().loop.frame]
        while party.flow.party.night.here and not isinstance(party.scene, Podium):
            party.loop.mode = party.flow.party.go_on()
            frames.append(party.wait(100).loop.frame)
            if (table := night(party).called) and night(party).stage == "slap-off":
                party.box.night_store.keep(rota.finish_heat(night(party), {p.name: int(p.name[-2:]) for p in table}))
            elif table:
                results = [Finish(place.name, place.seat, place.seat, 9) for place in table]
                party.box.night_store.keep(rota.finish(night(party), results))
    painter = Painter(size)
    for frame in (*frames[:3], *frames[-3:]):
        for layout in ("table", "tv"):
            painter.paint(replace(frame, layout=layout), 0)
            assert text_faults(painter) == [], (frame.scene, layout)


def test_everyone_who_has_signed_up_sees_their_name_at_their_seat():
    with box() as party:
        party.join(1, 2, 3).choose("Your name").wait(600).slap(1).choose("Party night").wait(600).slap(2, 3)
        panels = [each.seat for each in party.scene.seats[:3]]
        assert [panel.name for panel in panels] == night(party).here
        assert {panel.status for panel in panels} == {"You are in! Next?"}
