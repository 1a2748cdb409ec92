"""Snap: picture cards that cannot be counted, and a game that piles win."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from ratscrew.engine.cards import PICTURES
from ratscrew.engine.position import deal
from ratscrew.formats.rules_file import load_rules
from tests.referee.support import flips, outcome_of

SNAP = load_rules("snap")


@pytest.mark.parametrize("seats", range(2, 9))
def test_a_deal_is_three_pictures_in_equal_hands_with_nothing_left_over(seats):
    position = deal(SNAP, seats, Random(seats))
    pictures = {card for hand in position.hands for card in hand}
    assert len(pictures) == 3 and pictures <= set(PICTURES)
    assert len(set(map(len, position.hands))) == 1 and not position.burned


def test_a_picture_that_has_come_often_is_no_less_likely_to_come_again():
    repeats = Counter()
    for seed in range(300):
        seen = Counter()
        for card, following in pairwise(deal(SNAP, 2, Random(seed)).hands[0]):
            seen[card] += 1
            repeats[seen[card] > seen.total() / 3, card == following] += 1
    for often in (True, False):
        assert repeats[often, True] / (repeats[often, True] + repeats[often, False]) == pytest.approx(1 / 3, abs=0.015)


def test_two_small_piles_beat_one_big_one():
    game = outcome_of(
        "format 3; rules snap; set minutes 0.2; set show_ms 500; set slow_flip_ms 0",
        "deal 2 6 2 4 8 6 6 6 / 4 4 2 4 8 6 6 6",
        flips(1, 2, 1, 2, 1, 2),
        "6500 slap 1; 8000 flip 1; 9000 flip 2; 9500 slap 2; 12000 flip 2; 13000 flip 1; 13500 slap 2",
    ).game
    assert game.winner == 2 and game.piles_won == {1: 1, 2: 2}
