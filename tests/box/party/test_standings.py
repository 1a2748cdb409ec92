"""How a match ranks its table."""

from statistics import mean, pstdev

from ratscrew.box.party.night_state import CalledGuest, NightGame
from ratscrew.box.party.standings import POINTS, finishes, points
from ratscrew.match.player import Player
from ratscrew.seats import MOST_SEATS
from tests.box.support import Party

NAMES = ("Ana", "Bo", "Cy", "Di")


def test_a_table_ranks_by_cards_and_then_by_piles_and_equals_share_their_points():
    with Party() as party:
        players = tuple(Player(seat, name) for seat, name in enumerate(NAMES, 1))
        party.deal("5 9 9 9 9 9 9 9 / 5 / 2 3 / 4 6", players=players)
        state = party.flow.match.state
        party.lay(1, 2).slap(2).wait(2000)
        table = [CalledGuest(name, seat) for seat, name in enumerate(NAMES, 1)]
        assert [len(hand) for hand in state.game.hands.values()][:4] == [7, 2, 2, 2]
        assert points(NightGame(finishes(table, state))) == {"Ana": 10, "Bo": 7, "Cy": 4, "Di": 4}


def test_every_size_of_table_pays_the_same_on_average_and_each_place_more_than_the_next():
    for size in range(2, MOST_SEATS + 1):
        assert len(POINTS[size]) == size and list(POINTS[size]) == sorted(set(POINTS[size]), reverse=True)
        assert mean(POINTS[size]) == 6 and 2.8 < pstdev(POINTS[size]) < 3.3
