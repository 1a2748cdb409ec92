"""A night that builds: a twist for each round, nobody idle, and a podium with awards."""

from collections import defaultdict
from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from ratscrew.box.party import rota
from ratscrew.box.party.highlights import night_awards
from ratscrew.box.party.night_rules import rules_of, twist_of
from ratscrew.box.party.night_state import Feats, Finish, Guest, Night, NightGame
from ratscrew_display.scene import Play, Podium, Twist, Winner
from tests.box.party.support import called, planned
from tests.box.support import Party
from tests.referee.support import flips, outcome_of
from tests.simulation.idle_time import table_figures


def twists_met(guests, seats, **plan):
    """For each guest, the twists of their games before the final. Then the final's."""
    night = Night(seats, guests=tuple(Guest(f"G{n}") for n in range(guests)), **plan)
    night, met = rota.begin(night, Random(1)), defaultdict(list)
    while night.stage == "game":
        for place in night.called:
            if place.name not in rota.stand_ins(night):
                met[place.name].append(twist_of(night))
        night = rota.finish(night, [Finish(p.name, p.seat, rank, 0) for rank, p in enumerate(night.called, 1)])
    return met, twist_of(replace(night, stage="final"))


@pytest.mark.parametrize(("guests", "seats"), [(4, 4), (12, 6), (8, 2), (24, 8)])
def test_where_the_tables_are_full_everyone_meets_the_same_twists_and_the_final_has_its_own(guests, seats):
    met, final = twists_met(guests, seats)
    assert list(met.values()) == [["marriage", "fast", "scramble"]] * guests and final == "tens"


@pytest.mark.parametrize("seats", [2, 4, 6])
@pytest.mark.parametrize("guests", [5, 7, 10, 13])
def test_otherwise_everyone_meets_at_least_two_of_the_three(guests, seats):
    met, _ = twists_met(guests, seats)
    assert all(len({"marriage", "fast", "scramble"} & set(each)) >= 2 for each in met.values())


@pytest.mark.parametrize("preset", ["party", "kids", "snap", "expert"])
def test_every_twist_changes_the_rules(preset):
    night = rota.begin(Night(4, rules=preset, guests=tuple(map(Guest, "ABCD"))), Random(1))
    for games_each in range(1, 7):
        final = replace(night, stage="final", games_each=games_each)
        assert rules_of(final) != rules_of(replace(final, twists=False))


def test_whoever_runs_out_is_given_cards_by_the_leader():
    game = outcome_of("format 3; set fewest_cards 3; deal J 2 3 4 5 6 7 8 / 9 / 2 3 4 5", flips(1, 2)).game
    assert [len(hand) for hand in game.hands.values()] == [6, 3, 4]


def test_an_empty_seat_and_one_that_was_left_are_given_none():
    lines = (
        "format 3; set fewest_cards 3; deal J 2 3 4 5 6 7 8 / 9 4 3 2 / / 2 3",
        flips(1),
        "1500 leave 4; 2000 flip 2",
    )
    assert [len(hand) for hand in outcome_of(*lines).game.hands.values()] == [10, 4, 0, 0]


@pytest.mark.parametrize(("seats", "games"), [(6, 8), *(pytest.param(n, 100, marks=pytest.mark.slow) for n in (2, 8))])
def test_nobody_sits_with_nothing_to_do_and_the_quicker_guests_still_win(seats, games):
    figures = table_figures(rules_of(Night(seats)), seats, games)
    assert fmean(figures.idle) < 0.10 and fmean(figures.slowest_idle) < 0.25
    assert max(figures.wins) == figures.wins[1 if seats == 2 else 5] > games / 2


def test_awards_are_true_and_go_first_to_guests_who_are_not_on_the_podium():
    final = NightGame(tuple(Finish(name, seat, seat, 0) for seat, name in enumerate("ABC", 1)), final=True)
    feats = (
        Feats("A", fastest_ms=300, biggest_pile=20, races_won=9),
        Feats("D", fastest_ms=300, longest_climb=12, false_slaps=2),
        Feats("E", fastest_ms=700, false_slaps=6, seconds=1),
    )
    night = Night(4, guests=tuple(map(Guest, "ABCDEF")), games=(final,), feats=feats)
    awards = [(award.name, award.title, award.value) for award in night_awards(night)]
    assert awards == [
        ("D", "Fastest slap", "300 ms"),
        ("E", "So close", "1 near miss"),
        ("A", "Biggest pile", "20 cards"),
    ]


def play_closely(party, apart_ms):
    """Everyone flips in turn, and the first two seats race for every pattern. Returns the twist that was announced."""
    party.wait(500).slap(*called(party))
    twist = party.scene
    party.until_playing()
    while party.flow.match:
        game = party.game
        if game.patterns_at(party.flow.match.referee.seen):
            party.wait(200).slap(1, 2, apart_ms=apart_ms).wait(300)
        else:
            party.flip(game.turn) if game.turn else party.wait(140)
    return twist


def test_a_night_goes_from_twist_to_twist_and_ends_on_its_closest_slap_and_the_podium():
    with Party(turn_ms=50) as party:
        planned(party, guests=4, seats=4).choose("Games each", times=4).choose("A game lasts", times=2).start()
        first, names = called(party), set(called(party).values())
        assert play_closely(party, apart_ms=3).example.cards[0][0] in "KQ"
        assert isinstance(party.scene, Winner)
        party.until(lambda: getattr(party.scene, "title", "") == "The final")
        assert play_closely(party, apart_ms=30) == Twist("fast", "Fast round!")
        party.until(lambda: isinstance(party.scene, Play) and party.scene.photo_finish)
        party.until(lambda: party.scene.photo_finish.margin == "by 3.0 ms")
        assert [each.name for each in party.scene.photo_finish.finishers] == [first[1], first[2]]
        assert {seat.cards for seat in party.scene.seats} == {None}  # the night does not know what they held
        party.until(lambda: isinstance(party.scene, Podium))
        medallists = [medal.name for medal in party.scene.medals]
        assert 2 <= len(medallists) == len(names & set(medallists))
        assert isinstance(party.wait(5000).flip(1).scene, Play)  # the slap again


def test_a_host_can_turn_the_twists_off():
    with Party() as party:
        planned(party, guests=4, seats=4).choose("Twists").start().wait(500).slap(*called(party))
        assert not isinstance(party.scene, Twist)
        assert party.until_playing().game.rules.patterns == ("double", "sandwich")
