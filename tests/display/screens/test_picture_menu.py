"""The lobby's pictures, at every size of table."""

from itertools import combinations

import pygame
import pytest

from ratscrew_display.art import menu_pictures
from ratscrew_display.art.opponent_portraits import FACES
from ratscrew_display.events import Target
from ratscrew_display.scene import Frame, Lobby, LobbySeat, Menu, Row
from tests.display.scenes import FULL_LEGEND, seats
from tests.display.support import painted, text_faults

ROWS = (
    Row("Resume the last match", picture="resume", tile=True),
    Row("Quick game", "Standard rules, about 12 min", picture="quick game", tile=True),
    Row("Your name", picture="name"),
    Row("The ladder", "Beat Nefertail", picture="queen", tile=True),
    Row("Kids", "Snap and more", picture="kids", tile=True),
    Row("Party night", "For a crowd", picture="party night", tile=True),
    Row("Leaderboard", picture="podium"),
    Row("Practice", picture="stopwatch"),
    Row("How to play", picture="book"),
    Row("Custom", picture="sliders"),
    Row("Quit", picture="door"),
)


def fullest_lobby(layout, count, host):
    menu = Menu("Lobby", ROWS, 1, "Everyone at the table plays. To change the rules, choose Custom.", facing=host)
    lobby = Lobby(tuple(LobbySeat(seat, seat.number == host) for seat in seats(count)), menu)
    return Frame(lobby, FULL_LEGEND, layout, count, notice="The disk is full: this match is not being saved")


@pytest.mark.parametrize(("layout", "count", "host"), [("tv", 8, 1), ("table", 2, 2), ("table", 4, 2), ("table", 6, 1)])
def test_the_fullest_lobby_is_drawn_whole_and_every_row_can_be_clicked(layout, count, host):
    painter = painted(fullest_lobby(layout, count, host), (800, 480))
    assert text_faults(painter) == []
    for index, row in enumerate(ROWS):
        words = next(text for text in painter.texts if text.words.text and row.label.startswith(text.words.text))
        assert painter.target_at(words.rect.center) == Target("row", index), row.label


def test_no_two_ways_to_play_look_alike_in_grey():
    names = [row.picture for row in ROWS if row.tile] + ["snap", "even match"]
    greys = [pygame.transform.grayscale(menu_pictures.scene(name, 60).surface) for name in names]
    for one, other in combinations(greys, 2):
        alike = pygame.mask.from_threshold(one, "black", (24, 24, 24, 255), other).count()
        assert alike < 0.75 * 60 * 60


def test_the_ladders_picture_shows_whichever_rat_is_next():
    assert len({pygame.image.tobytes(menu_pictures.scene(rat, 40).surface, "RGBA") for rat in FACES}) == len(FACES)
