import pytest

from tests.referee.support import flips, play

DOUBLE = "deal 5H 9C 2D / 5S KD 3C / 7H 8H 4H;" + flips(1, 2)  # a double from 2000 ms; seat 3 is on turn
PLAIN = "deal 2H 7D 9C 4C / 3S 8C 6D 10D / 5H 6H 7H; 1000 flip 1"


def test_the_manuals_example():
    result = play(
        "set penalty_cards 2; deal 5H 9C / 5S KD 3C; lag 40; delay 2 1.5; seed 7",
        "1000 flip 1; 2000 flip 2; 2300.25 slap 2; 2298.5 down 1; 2340 up 1",
    )
    assert result["hands"] == [["9C", "5H", "5S"], ["KD", "3C"]]
    assert [(s["seat"], s["at_ms"], s["verdict"], s["patterns"], s["dead_heat"]) for s in result["slaps"]] == [
        (1, 2298.5, "won", ["double"], False),
        (2, 2298.75, "late", ["double"], False),
    ]


def test_a_calibrated_delay_can_reverse_the_order():
    assert play(DOUBLE, "delay 2 3; 2300 slap 1; 2302 slap 2")["won"] == [2]


@pytest.mark.parametrize(("at", "verdict"), [(2199.9, "false"), (2200, "won")])
def test_a_pattern_counts_from_the_instant_that_it_is_visible(at, verdict):
    assert play(DOUBLE, f"lag 200; {at} slap 3")[verdict] == [3]


def test_with_no_card_visible_a_slap_is_nothing():
    assert play(PLAIN, "lag 200; 500 slap 1; 1100 slap 2")["slaps"] == []


@pytest.mark.parametrize(("at", "verdict"), [(2999.9, "won"), (3000.1, "late"), (3500, "late"), (3500.1, "false")])
def test_a_covered_pattern_has_its_grace(at, verdict):
    assert [slap["verdict"] for slap in play(DOUBLE, f"3000 flip 3; {at} slap 1")["slaps"]] == [verdict]


def test_late_is_listed_once_and_never_for_the_winner():
    result = play(DOUBLE, "2300 slap 1; 2400 slap 1; 2350 slap 2; 2450 slap 2; 3499 slap 3")
    assert (result["won"], result["late"], result["false"]) == ([1], [2, 3], [])
    assert play(DOUBLE, "2300 slap 1; 3501 slap 3")["late"] == []
    assert play(DOUBLE, "3000 flip 3; 3100 slap 1; 3200 slap 1")["late"] == [1]


def test_runners_up_are_timed_after_the_last_pile_and_nothing_else_changes():
    result = play("deal 5 / 5", flips(1, 2), "2300 slap 1; 2400 slap 2; 5000 flip 1; 6000 slap 2")
    assert (result["winner"], result["late"], result["cards"], result["turn"]) == (1, [2], 2, None)


@pytest.mark.parametrize(("at", "winner"), [(3999.9, 2), (4000.1, 1)])
def test_an_owed_pile_can_be_slapped_until_it_is_taken(at, winner):
    result = play("deal Q 2 / 7 7 3", flips(1, 2, 2), f"{at} slap 2")
    assert (result["turn"], result["false"]) == (winner, [])


def test_a_pile_that_a_penalty_made_owed_stays_from_the_penalty():
    game = "deal K 2 / 3 / ; 1000 flip 1; 1900 slap 2"
    assert play(game, "2850 slap 3")["false"] == [2, 3]
    assert play(game, "2950 slap 3")["false"] == [2]


class TestDeadHeat:
    @pytest.mark.parametrize(("gap", "winner", "tied"), [(0.099, 2, True), (0.1, 3, False)])
    def test_fewest_cards_wins_only_what_cannot_be_told_apart(self, gap, winner, tied):
        result = play(DOUBLE, f"2300 slap 3; {2300 + gap} slap 2")
        assert result["won"] == [winner]
        assert [slap["dead_heat"] for slap in result["slaps"]] == [tied, tied]

    def test_it_is_measured_from_the_first_and_does_not_chain(self):
        result = play("deal 5 2 2 / 5 3 / 4 4 4 4", flips(1, 2), "2300 slap 3; 2300.07 slap 1; 2300.14 slap 2")
        assert (result["won"], [slap["dead_heat"] for slap in result["slaps"]]) == ([1], [True, True, False])

    def test_among_equals_the_lot_favours_nobody(self):
        winners = [play(DOUBLE, f"seed {seed}; 2300 slap 1; 2300.05 slap 2")["won"][0] for seed in range(60)]
        assert 20 <= winners.count(1) <= 40

    @pytest.mark.parametrize(("name", "tied"), [("keys", True), ("board", False)])
    def test_across_inputs_it_is_the_coarser_one_plus_the_clock_error(self, name, tied):
        inputs = f"input 1 board 0.02 0.3; input 2 {name} 1 0"
        assert play(DOUBLE, inputs, "2300 slap 1; 2301.2 slap 2")["slaps"][0]["dead_heat"] is tied


class TestPenalties:
    def test_each_new_card_can_cost_again(self):
        assert play(PLAIN, "1200 slap 3; 1300 slap 3; 2000 flip 2; 2200 slap 3")["false"] == [3, 3]

    def test_a_seat_pays_only_what_it_has_and_gets_no_strike_for_it(self):
        result = play(PLAIN, "set penalty_cards 9; 1200 slap 3")
        assert (result["burned"], result["strikes"]) == (["7H", "6H", "5H"], [0, 0, 0])

    def test_give(self):
        assert play(PLAIN, "set penalty give; 1200 slap 3")["hands"][0] == ["7D", "9C", "4C", "5H"]

    def test_forfeit_ends_the_pile_with_the_longer_pause(self):
        game = PLAIN, "set penalty forfeit; 1200 slap 3; 1300 flip 1; 2350 slap 2"
        result = play(*game)
        assert (result["hands"][0], result["pile"], result["false"]) == (["9C", "4C", "2H"], ["7D"], [3])

    @pytest.mark.parametrize("penalty", ["give", "forfeit"])
    def test_with_nobody_to_give_to_it_burns(self, penalty):
        result = play(f"set penalty {penalty}; deal Q / 3 4 5; 1000 flip 1; 1200 slap 2")
        assert result["burned"] == ["3"]

    def test_none_costs_no_cards_but_still_strikes_an_empty_hand(self):
        result = play("set penalty none; deal 2 3 / 4 / ; 1000 flip 1; 1200 slap 2; 1200 slap 3")
        assert (result["burned"], result["strikes"]) == ([], [0, 0, 1])

    def test_sitting_out_lasts_its_cards_and_ends_with_the_pile(self):
        game = "set sit_out_cards 1; deal 5 5 9 / 5 2 2 / 5 8 8", "1000 flip 1; 1200 slap 3; 2000 flip 2; 2200 slap 3"
        assert play(*game)["won"] == []
        assert play(*game, "3000 flip 3; 3600 slap 1; 4000 flip 1")["false"] == [3, 1]
        assert play(*game, "2300 slap 2; 2400 slap 3; 4000 flip 2; 4200 slap 3")["false"] == [3, 3]

    def test_strikes_last_the_game_and_shut_an_empty_hand_out(self):
        game = "set strikes 2; deal 2 4 9 / 3 4 9 / ", flips(1, 2, 1, 2), "1200 slap 3; 4200 slap 3"
        assert play(*game)["won"] == [3]
        assert play(*game, "2200 slap 3")["won"] == []
        assert play(*game, "2200 slap 3", "strikes 1 5; 4300 slap 1")["won"] == [1]

    def test_without_slapping_in_only_those_who_began_the_pile_may_slap(self):
        result = play("set slap_in false; deal 5 / 5 9 / ", flips(1, 2), "2200 slap 3; 2300 slap 1")
        assert (result["won"], result["late"]) == ([1], [])

    def test_a_false_start_never_wins(self):
        result = play(DOUBLE, "set false_start_ms 100; 2099 slap 1; 2200 slap 1; 2300 slap 2")
        assert (result["false"], result["won"], result["late"]) == ([1], [2], [])

    def test_a_false_start_on_a_covering_card_is_only_late(self):
        result = play("set false_start_ms 100; deal 5 5 / 5 2", flips(1, 2, 1), "3050 slap 2")
        assert (result["late"], result["won"]) == ([2], [])


class TestHeadStarts:
    @pytest.mark.parametrize(("at", "winner"), [(2499, 2), (2501, 1)])
    def test_it_ranks_valid_slaps(self, at, winner):
        assert play(DOUBLE, f"head-start 2 200; 2300 slap 1; {at} slap 2")["won"] == [winner]

    def test_it_does_not_make_an_early_slap_valid_or_a_valid_one_early(self):
        assert play(DOUBLE, "head-start 2 200; 2050 slap 2")["won"] == [2]
        assert play(DOUBLE, "head-start 3 200; 1950 slap 3")["false"] == [3]

    def test_the_first_valid_slap_stops_the_laying(self):
        result = play(DOUBLE, "head-start 2 500; 2100 flip 3; 2600 slap 1; 3000 slap 2")
        assert (result["won"], result["cards"]) == ([2], 2)

    def test_a_slap_on_the_covering_card_cannot_win_with_it(self):
        assert play(DOUBLE, "head-start 2 500; lag 100; 3000 flip 3; 3050 slap 1; 3150 slap 2")["won"] == [1]

    def test_it_lengthens_grace_and_the_owed_piles_stay(self):
        assert play(DOUBLE, "head-start 2 200; 3000 flip 3; 3690 slap 2; 3690 slap 1")["false"] == [1]
        assert play("head-start 1 200; deal Q 2 / 7 7 3", flips(1, 2, 2), "4150 slap 2")["won"] == [2]


def test_a_slap_on_the_covering_card_gets_no_share():
    result = play(DOUBLE, "rules full-contact; lag 100; 3000 flip 3; 3050 slap 1; 3150 slap 2")
    assert (result["won"], result["shared"], result["late"]) == ([1], [], [2])


def test_full_contact_splits_the_pile_by_lateness():
    deal = "rules full-contact; deal 2 8 5 / 3 9 5 / 4 6 7; burned 2 2 2 2"
    result = play(deal, flips(1, 2, 3, 1, 2, 3, 1, 2), "8300 slap 3; 8350 slap 1; 8451 slap 2")
    assert (result["won"], result["shared"], result["late"], result["turn"]) == ([3], [1], [2], 3)
    assert [len(hand) for hand in result["hands"]] == [12 * 100 // 250, 0, 1 + 8]
