"""What a seat's panel and its sign tell a newcomer."""

import pytest

from ratscrew_display.art import paws
from ratscrew_display.scene import Frame, Lobby, LobbySeat, Menu, Play, Row, Seat
from tests.display.support import painted, text_faults


def paws_of(seat, frame, monkeypatch):
    """How many of this seat's paws the frame shows."""
    made, paw = [], paws.paw

    def noted(number, *arguments):
        sprite = paw(number, *arguments)
        if number == seat:
            made.append(sprite)
        return sprite

    with monkeypatch.context() as patch:
        patch.setattr(paws, "paw", noted)
        painter = painted(frame)
    assert text_faults(painter) == []
    return sum(any(sprite is each for each in made) for sprite, _, _ in painter.still)


@pytest.mark.parametrize(("sit_out", "shown"), [((0, 0), 0), ((2, 4), 1)])
def test_a_seat_that_sits_out_shows_the_paw_that_it_slaps_with(sit_out, shown, monkeypatch):
    seats = Seat(1, "Ana", "person", cards=9), Seat(2, "Bo", "person", cards=9, sit_out=sit_out)
    assert paws_of(2, Frame(Play(seats), layout="tv"), monkeypatch) == shown


def test_keys_with_long_names_keep_the_icons_that_say_which_is_which(monkeypatch):
    seats = Seat(1, "Ana", "person", cards=9), Seat(2, "Bo", "person", cards=9, flip_key="LEFT", slap_key="RIGHT")
    assert paws_of(2, Frame(Play(seats, hints=True), layout="tv"), monkeypatch) == 1


def test_a_narrow_lobby_panel_has_its_message_in_the_middle():
    seats = tuple(LobbySeat(Seat(number, "Ana", "person"), host=number == 1) for number in range(1, 5))
    painter = painted(Frame(Lobby(seats, Menu("Lobby", (Row("Quit"),))), layout="tv", places=4))
    host = next(text.rect for text in painter.texts if text.words.text == "Host")
    panel = [x for x in range(1024) if painter.seat_at((x, host.centery)) == 1]
    assert abs(host.centerx - (panel[0] + panel[-1]) / 2) < 3
