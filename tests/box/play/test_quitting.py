"""Quitting in the middle of a match loses nothing."""

import pytest

from ratscrew.box.match_planner import with_cpus
from ratscrew.match.player import guest
from tests.box.laptop import Laptop


@pytest.mark.parametrize("piles_taken", [0, 1])
def test_escape_up_space_leaves_a_match_that_the_next_run_resumes(piles_taken):
    with Laptop() as laptop:
        laptop.deal("5 2 4 8 / 5 3 6 9", players=with_cpus([guest(1)], ["gentle:reflex"])).wait(500).tap("f")
        laptop.until(lambda: len(laptop.scene.pile) == 2)
        if piles_taken:
            laptop.wait(200).tap("space").wait(300)
        assert laptop.game.piles_taken == piles_taken
        laptop.tap("escape").until_paused().wait(500)
        assert (laptop.legend["↑ ↓ / F"], laptop.legend["ENTER / SPACE"]) == ("Move", "Choose")
        assert laptop.tap("up", "space").loop.mode is None
    with Laptop(first=lambda flow: flow.start()) as laptop:
        assert laptop.scene.title == "A match was cut short"
        assert laptop.wait(500).tap("space").until_playing().game.piles_taken == piles_taken
