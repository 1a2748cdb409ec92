"""How a match ranks its table."""

from statistics import mean, pstdev

from ratscrew.box.party.night_state import CalledGuest, NightGame
from ratscrew.box.party.standings import POINTS, finishes, points
from ratscrew.match.player import Player
from ratscrew.seats import MOST_SEATS
from tests.box.support import Party

NAMES = ("Ana", "Bo", "Cy", "Di")


def points_after(hands, *piles):
    """Ana slaps each pile, which is given as the seats that lay it."""
    with Party() as party:
        party.deal(hands, players=tuple(Player(seat, name) for seat, name in enumerate(NAMES, 1)))
        state = party.flow.match.state
        for seats in piles:
            party.lay(*seats).slap(1).wait(2000)
        assert state.game.winner == 1
        table = [CalledGuest(name, seat) for seat, name in enumerate(NAMES, 1)]
        return points(NightGame(finishes(table, state)))


def test_when_the_winner_holds_every_card_the_last_to_run_out_is_second():
    earned = points_after("2 6 8 / 3 / 4 7 8 / 4 7", (1, 2, 3, 4), (1, 3, 4), (1, 3))
    assert earned == {"Ana": 10, "Cy": 7, "Di": 5, "Bo": 2}


def test_those_who_lose_their_last_cards_in_one_pile_share_a_place():
    assert points_after("2 7 / 3 7 / 4 / 4", (1, 2, 3, 4), (1, 2)) == {"Ana": 10, "Bo": 7, "Cy": 4, "Di": 4}


def test_every_size_of_table_pays_the_same_on_average_and_each_place_more_than_the_next():
    for size in range(2, MOST_SEATS + 1):
        assert len(POINTS[size]) == size and list(POINTS[size]) == sorted(set(POINTS[size]), reverse=True)
        assert mean(POINTS[size]) == 6 and 2.8 < pstdev(POINTS[size]) < 3.3
