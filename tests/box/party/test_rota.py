"""Properties of the rota, for every size of party and table."""

from collections import Counter
from itertools import combinations
from random import Random

import msgspec
import pytest

from ratscrew.box.party import rota
from ratscrew.box.party.final_places import final_places
from ratscrew.box.party.night_state import Finish, Guest, Night
from ratscrew.box.party.standings import final_order, standings


def begun(guests, seats, games_each=3):
    return rota.call(Night(seats, games_each, guests=tuple(Guest(f"G{n}") for n in range(guests))))


def table(night):
    return [place.name for place in night.called]


def played(night, rng=None):
    """The called table plays. With no luck, they finish in the order of their seats."""
    places = rng.sample(night.called, len(night.called)) if rng else night.called
    if night.stage == "slap-off":
        return rota.finish_heat(
            night, {p.name: rng.randrange(200, 210) if rng else 200 + night.here.index(p.name) for p in places}
        )
    return rota.finish(night, [Finish(p.name, p.seat, rank, 50 - rank) for rank, p in enumerate(places, 1)])


def to_the_final(night):
    while night.stage != "final":
        night = played(night)
    return night


@pytest.mark.parametrize("seats", range(2, 9))
@pytest.mark.parametrize(
    ("games_each", "parties"),
    [(3, (3, 7, 10, 23)), *(pytest.param(n, range(3, 25), marks=pytest.mark.slow) for n in range(1, 7))],
)
def test_everyone_plays_equally_often_in_as_many_games_as_was_said(seats, games_each, parties):
    for guests in parties:
        night = begun(guests, seats, games_each)
        said, sizes = rota.games_left(night), set()
        while rota.games_left(night):
            before, next_up = night, rota.following(night)
            night = played(night)
            counts = [night.played[name] for name in night.here]
            sizes.add(len(before.called))
            assert max(counts) - min(counts) <= 1
            assert next_up == (table(night) if rota.games_left(night) else [])
        assert len(night.games) == said
        assert 2 <= min(sizes) <= max(sizes) <= min(seats, min(sizes) + 1)
        assert set(counts) == {games_each}
        stand_ins = sum(each.stand_in for game in night.games for each in game.finishes)
        assert stand_ins == (seats == 2 and guests * games_each % 2)
        assert played(to_the_final(night)).over


@pytest.mark.parametrize(("guests", "seats"), [(10, 6), (12, 4), (24, 6), (8, 2), (16, 8)])
def test_everyone_meets_two_thirds_of_the_opponents_that_they_could_and_no_table_repeats(guests, seats):
    night = to_the_final(begun(guests, seats))
    pairs = {frozenset(pair) for game in night.games for pair in combinations(game.names, 2)}
    assert min(Counter(name for pair in pairs for name in pair).values()) >= min(guests - 1, 3 * (seats - 1)) * 2 / 3
    assert len({frozenset(game.names) for game in night.games}) == len(night.games)


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 20))])
def test_whoever_comes_and_goes_the_night_stays_sound_and_ends(seed):
    rng = Random(seed)
    for _ in range(12):
        night = begun(rng.randint(3, 14), rng.randint(2, 8), rng.randint(1, 4))
        for _ in range(300):
            assert (1 if night.stage == "slap-off" else 2) <= len(night.called) <= night.seats
            assert set(table(night)) <= set(night.here) - set(night.skipping)
            assert all(place.seat <= night.seats for place in night.called)
            assert msgspec.convert(msgspec.to_builtins(night), Night) == night
            luck, name, owed = rng.random(), f"G{rng.randrange(18)}", rota.owed(night)
            if owed and rota.games_left(night):
                waiting = [count for each, count in owed.items() if each not in (*table(night), *night.skipping)]
                assert max(waiting, default=0) <= min(owed[each] for each in table(night) if each in owed)
            else:
                assert not owed and night.stage != "game"
            if luck < 0.1 and name not in night.here:
                night = rota.arrive(night, name)
            elif luck < 0.2:
                night = rota.leave(night, rng.choice(night.here))
            elif luck < 0.35:
                night = rota.skip(night, rng.choice(table(night)))
            elif luck < 0.4:
                games = rng.randint(rota.fewest_games_each(night), max(4, night.games_each))
                night = rota.replan(night, games_each=games, seats=rng.randint(2, 8))
            else:
                if night.stage == "final":
                    finalists, ranks = table(night), {each.name: each.points for each in standings(night)}
                    passed_over = set(night.here) - {*finalists, *night.skipping}
                    assert all(ranks[name] <= ranks[each] for name in passed_over for each in finalists)
                night = played(night, rng)
            if not night.called:
                break
        assert not night.called
        order = [each.name for each in final_order(night)]
        assert sorted(order) == sorted({*night.here, *(name for game in night.games for name in game.names)})
        if len(night.here) > 1:
            final = night.games[-1]
            assert final.final and order[: len(final.names)] == final.names


def test_a_latecomer_makes_up_what_games_the_night_has_left():
    early, late = played(begun(10, 6)), played(played(played(played(begun(10, 6)))))
    assert to_the_final(rota.arrive(early, "Late")).played["Late"] == 3
    night = to_the_final(rota.arrive(late, "Late"))
    assert {name: night.played[name] for name in night.here} == {"Late": 1} | {f"G{n}": 3 for n in range(10)}


def test_a_skipper_is_replaced_in_that_seat_alone_and_plays_later():
    night = begun(10, 6)
    after = rota.skip(night, "G2")
    assert [a == b for a, b in zip(night.called, after.called, strict=True)] == [True, True, False, True, True, True]
    assert "G2" in table(played(after))
    assert {to_the_final(after).played[name] for name in night.here} == {3}


def test_the_last_two_cannot_skip():
    night = rota.skip(begun(3, 6), "G0")
    assert rota.skip(night, "G1") == night


@pytest.mark.parametrize(("guests", "seats"), [(8, 4), (6, 2), (3, 6), (7, 3)])
def test_whoever_skips_the_last_game_plays_it_before_the_final(guests, seats):
    night = begun(guests, seats)
    while rota.games_left(night) > 1:
        night = played(night)
    skipper = table(night)[0]
    night = rota.skip(night, skipper)
    assert skipper not in table(night)
    night = played(night)
    assert night.stage == "game" and skipper in table(night) and len(rota.stand_ins(night)) == 1
    assert set(to_the_final(night).played.values()) == {3}


def test_a_stand_in_earns_nothing_even_by_winning():
    night = played(begun(3, 2, 1))
    (stand_in,), before = rota.stand_ins(night), dict(standings(night))
    winner_first = sorted(night.called, key=lambda place: place.name != stand_in)
    night = rota.finish(night, [Finish(p.name, p.seat, rank, 0) for rank, p in enumerate(winner_first, 1)])
    assert dict(standings(night)) == before | {"G2": 3}


def test_skipping_a_game_that_is_then_cut_from_the_plan_does_not_give_up_the_final():
    night = played(begun(3, 4, 2))
    night = rota.replan(rota.skip(night, "G0"), games_each=1)
    assert night.stage == "final" and "G0" in table(night)


def tied_night():
    """Five guests have each won their one game, and the final has two seats."""
    night = begun(10, 2, 1)
    while night.stage == "game":
        night = played(night)
    return night, final_places(night).tied


def test_more_guests_tie_than_there_are_seats_and_the_quickest_of_all_heats_go_through():
    night, tied = tied_night()
    times, heats = dict(zip(tied, (400, 390, 300, 500, 310), strict=True)), []
    while night.stage == "slap-off":
        heats.append(len(night.called))
        night = rota.finish_heat(night, {name: times[name] for name in table(night)})
    assert heats == [2, 2, 1] and set(table(night)) == {tied[2], tied[4]}


def test_only_those_whose_times_tie_for_the_last_place_slap_again():
    night, tied = tied_night()
    night = rota.finish_heat(night, dict(zip(tied, (400, 300, 400, 500, 500), strict=True)))
    assert night.stage == "slap-off" and set(table(night)) == {tied[0], tied[2]}
    night = rota.finish_heat(night, {tied[0]: 900, tied[2]: 800})
    assert night.stage == "final" and set(table(night)) == {tied[1], tied[2]}


def test_whoever_gives_up_the_final_stays_out_of_it_through_a_slap_off():
    night, tied = tied_night()
    quitter = table(night)[0]
    night = to_the_final(rota.skip(night, quitter))
    assert set(table(night)) < set(tied) - {quitter}


def test_the_best_who_are_still_here_play_the_final_and_it_decides_the_podium():
    night = to_the_final(begun(10, 6))
    best = [tally.name for tally in standings(night)]
    assert set(table(night)) == set(best[:4])
    night = to_the_final(rota.leave(night, best[0]))
    best = [tally.name for tally in standings(night)]
    assert set(table(night)) == set(best[1:5])
    assert [tally.name for tally in final_order(played(night))] == [*table(night), best[0], *best[5:]]
