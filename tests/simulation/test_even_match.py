"""Win rates with an `auto` head start. The games are seeded."""

import json

import pytest
from click.testing import CliRunner

from ratscrew.cli.simulate import command
from tests.simulation.even_match import CHILDREN, SIZES, child, slowest_shares
from tests.simulation.figures import cpu, wins
from tests.simulation.league import fair_shares

slow = pytest.mark.slow


def test_auto_turns_a_rout_into_a_game():
    def seat_1(*more):
        line = ["--rules", "kids", "--cpu", "casual,sharp", "--games", "24", "--json", *more]
        return json.loads(CliRunner().invoke(command, line).stdout)["seats"][0]

    helped = seat_1("--head-start", "1=auto")
    low, high = helped["interval_95"]
    assert helped["auto_head_start"] and seat_1()["interval_95"][1] < 0.35 < low < 0.65 and high > 0.5


@slow
@pytest.mark.parametrize("children", CHILDREN)
@pytest.mark.parametrize("rules", SIZES)
def test_the_slowest_player_wins_about_a_fair_share_from_their_first_game(rules, children):
    shares = slowest_shares(rules, CHILDREN[children])
    print(f"{rules}, {children}: {shares}")
    assert 0.7 <= shares.mean <= 1.4 and shares.surely_below >= 0.7 and shares.surely_above <= 1.4


@slow
@pytest.mark.parametrize("player", [cpu("sharp"), child(1050, 1 / 3)], ids=["parents", "children"])
@pytest.mark.parametrize(("auto", "within"), [([1], 0.1), ([1, 2], 0.05)])
def test_equal_players_stay_equal(player, auto, within):
    assert wins("kids", [player] * 2, 500, auto=auto).rate == pytest.approx(0.5, abs=within)


@slow
def test_an_adult_among_children_still_wins_about_a_fair_share():
    shares = fair_shares("kids", [cpu("sharp"), *CHILDREN["two children"]], [3, 5], even=True, games_a_seat=60)
    print(f"an adult with two children: {shares}")
    assert 0.7 <= shares.mean <= 1.4
