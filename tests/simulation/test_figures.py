"""The simulator against outside figures, and the fairness of the party rules. Tolerances allow for the few games."""

from collections import Counter
from statistics import fmean

import pytest

from tests.simulation.figures import cpu, median_cards, play, with_share_of_slaps

slow = pytest.mark.slow


@pytest.mark.parametrize(
    ("players", "cards", "games", "within"),
    [
        (2, 290, 60, 0.3),
        pytest.param(2, 290, 600, 0.1, marks=slow),
        pytest.param(3, 615, 600, 0.1, marks=slow),
        pytest.param(4, 1050, 600, 0.1, marks=slow),
    ],
)
def test_games_last_as_long_as_in_an_independent_simulator(players, cards, games, within):
    assert median_cards(players, games) == pytest.approx(cards, rel=within)


@slow
@pytest.mark.parametrize(("slaps", "games"), [(0.55, 0.64), (0.70, 0.90)])
def test_an_edge_in_slaps_pays_as_in_an_independent_simulator(slaps, games):
    true_share, won, slapped = with_share_of_slaps(slaps, 600)
    assert (true_share, slapped) == (pytest.approx(slaps, abs=0.01), 1)
    assert won.rate == pytest.approx(games, abs=0.05)


@slow
def test_random_beggar_deals_average_255_cards_and_35_piles():
    games = play("beggar", [cpu("steady")] * 2, 1000)
    assert fmean(game.cards for game in games) == pytest.approx(255, rel=0.07)
    assert fmean(game.piles for game in games) == pytest.approx(35.3, rel=0.07)


@slow
@pytest.mark.parametrize(("players", "chi_squared_at_99"), [(2, 6.63), (3, 9.21), (6, 15.09)])
def test_under_party_equal_players_win_equally_from_every_seat(players, chi_squared_at_99):
    games = 600
    won = Counter(game.winner for game in play("party", [cpu("steady")] * players, games))
    fair = games / players
    assert sum((won[seat] - fair) ** 2 / fair for seat in range(1, players + 1)) < chi_squared_at_99
