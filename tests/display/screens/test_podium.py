"""The end of a party night."""

import pytest

from ratscrew_display.scene import Frame, GuestLine, Podium
from tests.display.scenes import LEGEND
from tests.display.support import painted, text_faults


@pytest.mark.parametrize("seats", [2, 6])
@pytest.mark.parametrize("guests", [3, 24])
def test_the_nights_winner_is_named_once(seats, guests):
    podium = Podium(tuple(GuestLine(f"Meerkat {n}", n, 30 - n) for n in range(1, guests + 1)), 1, 0)
    for layout in ("table", "tv"):
        painter = painted(Frame(podium, LEGEND, layout, seats))
        assert [text.words.text for text in painter.texts].count("Meerkat 1 wins the night") == 1
        assert text_faults(painter) == []
