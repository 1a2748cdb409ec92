"""Round a face-up screen, a seat's sign never covers the tip that another seat is reading."""

import pytest

from ratscrew_display.painter import Painter
from ratscrew_display.scene import Burn, Call, Frame, Play, Seat

TIP = "No slapping until your ring runs out"


@pytest.mark.parametrize("places", range(3, 7))
def test_a_neighbours_sign_leaves_a_tip_readable(places, unrehearsed):
    painter, numbers = Painter((800, 480)), range(1, places + 1)
    seats = tuple(Seat(number, "Otter", "person", 9) for number in numbers)
    for reader, culprit in ((reader, culprit) for reader in numbers for culprit in numbers):
        call, burn = Call("OUT OF TURN", "warn", culprit, kind="penalty"), Burn(culprit, ("2C",), 0)
        play = Play(seats, ("5H", "9C"), pile_size=2, caption=TIP, reader=reader, call=call, burn=burn)
        painter.paint(Frame(play, reduced_motion=True, layout="table", places=places), 0)
        tip = [box.rect for box in painter.texts if box.words.text in TIP]
        signs = [box.rect for box in painter.texts if box.words.text == call.headline]
        assert tip and not any(sign.collidelistall(tip) for sign in signs), (reader, culprit)
