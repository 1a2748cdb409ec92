"""Equal guests have an equal chance of the final. Their finishing orders are drawn at random.

`python -m tests.box.party.test_equal_chance` prints the figures in docs/measurements.md.
"""

from collections import Counter
from random import Random

import pytest

from ratscrew.box.party import rota
from ratscrew.box.party.final_places import best, finalists
from ratscrew.box.party.night_state import FEWEST_GUESTS, MOST_GUESTS, Finish, Guest, Night, NightGame
from ratscrew.box.party.standings import points
from tests.box.party.test_rota import begun, played, table

PARTIES, SEATS = range(FEWEST_GUESTS, MOST_GUESTS + 1), range(2, 9)


def chances_once_drawn(guests, seats, games_each, nights):
    """The chance of each place in the draw, in percent. Those who tie share the places that are left.

    Who meets whom does not depend on the results, so the rota is made once and only the points are drawn again.
    """
    night, rng, reached = begun(guests, seats, games_each), Random(f"{guests} {seats}"), Counter()
    while night.stage == "game":
        night = played(night)
    tables = []
    for game in night.games:
        by_place = points(NightGame(tuple(Finish(f.name, f.seat, f.rank, 0) for f in game.finishes)))
        tables.append((list(points(game)), list(by_place.values())))
    places, names = finalists(night), night.here
    for _ in range(nights):
        totals = dict.fromkeys(names, 0)
        for scorers, prizes in tables:
            rng.shuffle(prizes)
            for name, prize in zip(scorers, prizes, strict=False):
                totals[name] += prize
        sure, tied = best(totals, places)
        reached.update(sure)
        for name in tied:
            reached[name] += (places - len(sure)) / len(tied)
    return [100 * reached[name] / nights for name in names]


def gap(chances):
    return max(chances) - min(chances)


@pytest.mark.parametrize(("guests", "seats"), [(3, 2), (7, 2), (5, 3), (7, 4), (9, 4), (11, 5), (13, 6), (9, 8)])
def test_awkward_numbers_of_guests_leave_the_luckiest_within_five_points_of_the_unluckiest(guests, seats):
    assert gap(chances_once_drawn(guests, seats, 3, 4000)) < 5


@pytest.mark.slow
@pytest.mark.parametrize("seats", SEATS)
def test_so_does_every_number_of_guests(seats):
    gaps = {guests: gap(chances_once_drawn(guests, seats, 3, 8000)) for guests in PARTIES}
    assert max(gaps.values()) < 5, gaps


@pytest.mark.parametrize(
    ("guests", "seats", "games_each"),
    [
        (5, 3, 1),
        *(pytest.param(*plan, marks=pytest.mark.slow) for plan in [(5, 2, 3), (7, 4, 1), (7, 4, 2), (9, 8, 1)]),
    ],
)
def test_over_whole_nights_with_their_draws_and_slap_offs_the_order_of_signing_up_is_worth_nothing(
    guests, seats, games_each
):
    """One game each, at tables of unequal size, is where points alone cannot even the chances."""
    rng, reached, nights = Random(1), Counter(), 2500
    signed_up = Night(seats, games_each, guests=tuple(Guest(f"G{n}") for n in range(guests)))
    for _ in range(nights):
        night = rota.begin(signed_up, rng)
        while night.stage != "final":
            night = played(night, rng)
        reached.update(table(night))
    assert gap([100 * reached[name] / nights for name in signed_up.here]) < 5


if __name__ == "__main__":
    for games_each in (3, 1, 2, 4):
        nights = 20_000 if games_each == 3 else 4000
        gaps = {(n, seats): gap(chances_once_drawn(n, seats, games_each, nights)) for n in PARTIES for seats in SEATS}
        worst, over = max(gaps, key=gaps.get), sum(each >= 5 for each in gaps.values())
        print(
            f"{games_each} each: at most {gaps[worst]:.1f} points, at (guests, seats) {worst}; {over} over 5",
            flush=True,
        )
