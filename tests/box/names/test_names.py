"""Getting a name, and finding it again."""

import time

from ratscrew.box.gesture_mode import IDLE_NS
from ratscrew.box.names.known_names import EVENING_S, NEW_NAMES
from ratscrew.clock import MS
from ratscrew.inputs.signals import Button, Role
from ratscrew.match.player import guest
from ratscrew_display.events import Key, Text
from ratscrew_display.scene import Briefing, Lobby
from tests.box.support import Party


def names(party):
    return {seat: player.name for seat, player in party.box.people.items()}


def shown(party, seat):
    return party.scene.seats[seat - 1].choice


def turn_to(party, seat, choice):
    for _ in range(40):
        if shown(party.flip(seat), seat) == choice:
            return party
    raise AssertionError(f"{choice} is not offered")


def letter(party, seat, wanted):
    while not party.scene.seats[seat - 1].letters.endswith(wanted):
        party.flip(seat)
    return party.slap(seat)


def keys(party, *pressed):
    for key in pressed:
        party.desk.events += [Key(key, True), Key(key, False)]
        party.wait(700)
    return party


def typed(party, text):
    party.desk.events.append(Text(text))
    return party.wait(50)


def next_day(monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + EVENING_S + 1)


def test_six_guests_have_names_of_their_own_in_two_presses_each_and_the_host_in_three():
    with Party(seats=6) as party:
        party.join(1, 2, 3, 4, 5, 6).flip(1, 2, 3, 4, 5, 6).slap(1, 2, 3, 4, 5, 6).slap(1)
        assert sorted(names(party).values()) == sorted(NEW_NAMES[:6])


def test_b_slap_o_slap_start_is_bo():
    with Party() as party:
        turn_to(party.join(1, 2), 2, "Spell initials").slap(2)
        assert letter(letter(party, 2, "B"), 2, "O").start().scene.seats[1].name == "BO"


def test_a_name_that_is_showing_when_the_game_starts_is_kept_unless_it_is_somebody_elses():
    with Party() as party:
        turn_to(party.join(1, 2, 3, 4).flip(2).slap(2).flip(3), 4, "Otter").start()
        assert [seat.name for seat in party.scene.seats] == ["Player 1", "Otter", "Falcon", "Player 4"]


def test_a_held_flip_runs_through_the_letters():
    with Party() as party:
        turn_to(party.join(1, 2), 2, "Spell initials").slap(2).press(Button(Role.FLIP, 2), hold_ms=2000)
        assert "G" < party.wait(2500).scene.seats[1].letters <= "Z"


def test_taking_a_neighbours_name_swaps_seats():
    with Party() as party:
        party.join(1, 2, 3).flip(2).slap(2).flip(3).slap(3)
        assert names(turn_to(party, 2, "Falcon").slap(2)) == {1: "Player 1", 2: "Falcon", 3: "Otter"}


def test_names_and_head_starts_outlast_idling_and_are_offered_after_a_restart():
    with Party() as party:
        party.join(1, 2).flip(2).slap(2).custom().choose("Head starts").choose("Otter").start()
        party.clock.sleep(IDLE_NS + 1000 * MS)
        assert party.wait(100).scene.attract
        assert names(party.join(2, 3)) == {2: "Otter", 3: "Player 3"}
    with Party() as party:
        assert party.join(1, 2).box.people[2] == guest(2)  # the clock says that no time has passed, and may be wrong
        assert party.flip(2).flip(2).scene.seats[1].seat.name == "Back again?"
        assert (party.slap(2).box.people[2].name, party.box.people[2].head_start) == ("Otter", "auto")


def test_on_another_day_a_seat_offers_its_last_name_but_does_not_presume(monkeypatch):
    with Party() as party:
        party.join(1, 2, 3).flip(2, 3).slap(2, 3).flip(1).slap(1).slap(1)
        before = names(party)
    next_day(monkeypatch)
    with Party() as party:
        assert names(party.join(1, 3)) == {1: "Player 1", 3: "Player 3"}
        party.flip(1).slap(1).flip(1).slap(1)  # four presses for the host,
        party.flip(3).flip(3).slap(3)  # and three for a guest
        assert names(party.start()) == {1: before[1], 3: before[3]}


def test_one_of_twenty_returning_guests_holds_flip_until_their_name_comes_and_slaps():
    with Party() as party:
        party.box.roster.change(lambda roster: roster.meet(*NEW_NAMES[:20]))
        party.join(1, 2).press(Button(Role.FLIP, 2), hold_ms=4500)
        seen = {shown(party.wait(400), 2) for _ in range(12)}
        assert seen <= set(NEW_NAMES) and len(seen) >= 8
        wanted = shown(party, 2)
        assert names(party.slap(2))[2] == wanted != NEW_NAMES[20]


def test_a_new_name_is_never_anybodys_in_any_letter_case():
    with Party() as party:
        party.box.roster.change(lambda roster: roster.meet(*map(str.upper, NEW_NAMES)))
        assert shown(party.join(1, 2).flip(2), 2) == "Otter 2"


def test_whoever_leaves_takes_their_name_and_the_next_joiner_is_host():
    with Party() as party:
        party.join(1).join(4).flip(1).slap(1).slap(1).slap(1)
        turn_to(party, 1, "Leave").slap(1)
        assert (list(party.box.people), party.scene.menu.facing) == ([4], 4)
        assert names(party.join(1))[1] == "Player 1"


def test_a_laptop_takes_a_typed_name_in_any_script_and_remembers_its_player(monkeypatch):
    with Party(mock=True) as party:
        keys(party, "space", "down", "return", "w", "p")  # those two are slap keys, and now only letters
        keys(typed(party, "  Зоя\x07 Λx"), "backspace", "return")
        assert names(party) == {1: "Зоя Λ"}
    next_day(monkeypatch)
    with Party(mock=True, first=lambda flow: flow.start(players=1)) as party:
        assert party.scene.seats[0].name == "Зоя Λ"


def test_typing_is_cut_at_twelve_letters_finds_a_known_name_and_can_be_cancelled():
    with Party(mock=True) as party:
        keys(typed(keys(party, "space", "2", "2"), "Bartholomew the Great"), "return")
        keys(typed(keys(party, "1"), "nobody"), "escape")
        assert names(party) == {1: "Player 1", 2: "Bartholomew"}
        keys(typed(keys(party, "1"), "BARTHOLOMEW"), "return")
        assert names(party) == {1: "Bartholomew", 2: "Player 2"}


def test_getting_about_the_lobby_by_keyboard_seats_nobody_and_deals_nothing():
    with Party(mock=True) as party:
        keys(party, "space", "right", "left", "down", "up", "escape")
        assert isinstance(party.scene, Lobby) and list(party.box.people) == [1]
        assert isinstance(keys(party, "down", "return").scene, Briefing)
