"""A party night's twists, and its end."""

import pytest

from ratscrew_display.scene import Example, Frame, GuestLine, Medal, Podium, Twist
from tests.display.scenes import LEGEND
from tests.display.support import painted, said, text_faults

MEDALS = tuple(Medal(kind, "Biggest comeback", "Meerkat 20", "12 near misses") for kind in ("comeback", "wild") * 2)


@pytest.mark.parametrize("seats", [2, 6])
@pytest.mark.parametrize("guests", [3, 24])
def test_the_podium_names_every_guest_and_its_winner_once(seats, guests):
    podium = Podium(tuple(GuestLine(f"Meerkat {n}", n, 30 - n) for n in range(1, guests + 1)), 1, 0, MEDALS)
    for layout in ("table", "tv"):
        painter = painted(Frame(podium, LEGEND, layout, seats))
        texts = [text.words.text for text in painter.texts]
        assert texts.count("Meerkat 1 wins the night") == 1 and all(guest.name in texts for guest in podium.guests)
        assert text_faults(painter) == []


@pytest.mark.parametrize(
    "twist",
    [
        Twist("fast", "Fast round!"),
        Twist("scramble", "Close slaps share the pile"),
        Twist("pattern", "New: big mac", Example("big mac", ("4H", "9S", "2C", "4D"), (0, 3))),
    ],
)
def test_a_twist_fits_the_smallest_screen(twist):
    for layout in ("table", "tv"):
        painter = painted(Frame(twist, LEGEND, layout, 6), (800, 480))
        assert twist.title in said(painter) and text_faults(painter) == []
