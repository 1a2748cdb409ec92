"""A whole default game through the pins of a real kernel. It takes 14 minutes of CPU, so it runs only when named:

python -m pytest tests/kernel/check_default_game.py --slow -s
"""

import pytest

from tests.kernel.support import run_guest_once

pytestmark = pytest.mark.slow


def test_a_default_game_is_played_from_the_attract_screen_to_its_winner_through_jolts_and_spikes(tmp_path):
    seen = run_guest_once("default_game", tmp_path)
    print(f"\n{seen['seconds']:.0f} s, {seen['cards']} cards, {len(seen['races'])} races, {seen['noise']}")
    assert seen["players"] == [1, 2, 3, 4]
    assert len(seen["races"]) >= 10
    assert min(seen["noise"].values()) >= 100
    assert seen["ruled"] == {
        "won": [first for first, _ in seen["races"]],
        "late": [second for _, second in seen["races"]],
        "false": [],
        "shared": [],
    }
    assert seen["hands"][str(seen["winner"])] == max(seen["hands"].values())
    assert (seen["run_again"], seen["stragglers"]) == (0, 0)
