"""The slap, the verdict and the little that is written."""

import math
from dataclasses import replace
from itertools import pairwise

import pygame
import pytest

from ratscrew_display.drawing import shapes, text_fitting, theme
from ratscrew_display.painter import Painter
from ratscrew_display.scene import Frame, Lay, Play, Seat, Sweep
from tests.display.scenes import LEGEND, finish, seats, usual
from tests.display.support import MS, painted, said

pytestmark = pytest.mark.usefixtures("unrehearsed")
layouts = pytest.mark.parametrize("layout", ["table", "tv"])
SMALL = (512, 300)


def won_by(seat, count=6):
    play = usual(count)["won"]
    call = replace(play.call, seat=seat)
    return replace(play, call=call, sweep=Sweep(((seat, 12),), 0), photo_finish=finish(count, seat))


def coloured(painter, seat, area):
    """The share of the area that has the seat's colour."""
    mask = pygame.mask.from_threshold(painter.surface.subsurface(area), theme.seat_colour(seat), (6, 6, 6))
    return mask.count() / (area.w * area.h)


def sides_reading(painter, words):
    """The edges that the words are nearest."""
    w, h = painter.size
    centres = [text.rect.center for text in painter.texts if words in text.words.text]
    return {min(zip((h - y, x, y, w - x), "BLTR", strict=True))[1] for x, y in centres}


@pytest.mark.parametrize(("layout", "count"), [("table", 6), ("tv", 8)])
def test_the_winners_paw_is_on_the_pile_in_the_first_frame(layout, count):
    middle = pygame.Rect(0, 0, 70, 70).move(221, 115 if layout == "table" else 95)
    for seat in range(1, count + 1):
        painter = painted(Frame(won_by(seat, count), layout=layout, places=count), SMALL)
        shares = [coloured(painter, each, middle) for each in range(1, count + 1)]
        assert shares.pop(seat - 1) > 0.3 and max(shares) < 0.02, seat


@layouts
def test_the_photo_finish_then_has_the_middle_and_each_lane_has_its_seats_shape(layout):
    play = won_by(2)
    painter = painted(Frame(play, layout=layout, places=6), now_ns=1300 * MS)
    assert not painter.paint(Frame(play, layout=layout, places=6), 1317 * MS)
    assert "by 3.2 ms" in said(painter)
    sizes = range(20, 40)
    for seat in range(1, 7):
        shapes_drawn = {shapes.mark(shapes.seat_mark(seat), size, theme.seat_colour(seat), "") for size in sizes}
        assert any(sprite in shapes_drawn for sprite, _, _ in painter.still), seat
    next_card = Frame(replace(play, pile=("2H",), call=None), layout=layout, places=6)
    assert "by 3.2 ms" not in said(painted(next_card, SMALL))


@layouts
@pytest.mark.parametrize("seat", [1, 2, 4])
def test_a_card_comes_from_its_hand_and_a_pile_goes_to_its_winners(layout, seat):
    def nearest_seat(play, at_ms):
        """Which seat is nearest to the furthest thing that moves at this time."""
        frame = Frame(play, layout=layout, places=4)
        painter = painted(frame, SMALL, at_ms * MS)
        painter.paint(frame, (at_ms + 17) * MS)
        places = {(x, y): painter.seat_at((x, y)) for x in range(0, 512, 8) for y in range(0, 300, 8)}
        pairs = [(math.dist(area.center, at), each) for area in painter.dirty for at, each in places.items() if each]
        return min(pairs)[1]

    assert nearest_seat(Play(seats(4), ("5H",), lay=Lay(seat, 0)), 10) == seat
    assert nearest_seat(replace(won_by(seat, 4), sweep=Sweep(((seat, 1),), 0), photo_finish=None), 770) == seat


@layouts
def test_a_burned_card_is_shown_clear_of_every_seats_panel(layout):
    painter = painted(Frame(usual(6)["false"], layout=layout, places=6))
    shown = [pygame.Rect(x, y, each.w, each.h) for each, x, y in painter.still if each.card == "8D"]
    assert shown and not any(painter.seat_at(at) for rect in shown for at in (rect.topleft, rect.bottomright))


@pytest.mark.parametrize("count", [2, 4, 6])
def test_face_up_each_thing_is_written_once(count):
    scenes = usual(count)
    for name, words in (
        ("won", "SANDWICH!"),
        ("false", "FALSE SLAP"),
        ("winner", "WINS"),
        ("briefing", "Party rules"),
        ("attract", "SLAP TO PLAY"),
        ("lesson", "Two sevens"),
    ):
        painter = painted(Frame(scenes[name], layout="table", places=count), SMALL, 9000 * MS)
        assert said(painter).count(words) == 1, name


@pytest.mark.parametrize("name", ["play", "snap"])
def test_in_plain_play_nothing_is_written_but_names_and_counts(name):
    play = usual(6)[name]
    written = said(painted(Frame(play, LEGEND, "table", 6), SMALL)).split()
    assert sorted(written) == sorted(str(each) for seat in play.seats for each in (seat.name, seat.cards) if each)


@pytest.mark.parametrize(("seat", "side"), [(1, "B"), (2, "L"), (3, "T"), (4, "R")])
def test_a_caption_and_a_penalty_lie_at_the_seat_that_they_are_for(seat, side):
    false = usual(4)["false"]
    for play, words in (
        (replace(usual(4)["lesson"], reader=seat), "Two sevens"),
        (replace(false, call=replace(false.call, seat=seat), challenge=None), "FALSE"),
    ):
        assert sides_reading(painted(Frame(play, layout="table", places=4), SMALL), words) == {side}


@layouts
def test_strikes_are_marked_only_where_they_have_a_limit(layout):
    def picture(strikes, limit):
        table = (Seat(1, "ANA", cards=3, strikes=strikes, strike_limit=limit), Seat(2, "BO", cards=3))
        return painted(Frame(Play(table), layout=layout), SMALL).rgb()

    assert picture(2, 0) == picture(0, 0) and picture(2, 3) != picture(0, 3)


@layouts
@pytest.mark.parametrize("name", ["won", "false", "winner"])
def test_no_part_of_the_screen_flashes_more_than_three_times_a_second(layout, name):
    """A flash is a rise and a fall of a tenth in brightness, here over any ninth of the screen's width and height."""
    painter = painted(Frame(Play(seats(6), ("7H", "KS", "7C")), layout=layout, places=6), SMALL)
    frame, films = Frame(usual(6)[name], layout=layout, places=6), []
    for at_ms in range(0, 1000, 17):
        grey = pygame.transform.grayscale(pygame.transform.smoothscale(painter.surface, (9, 9)))
        films.append(pygame.image.tobytes(grey, "RGB")[::3])
        painter.paint(frame, at_ms * MS)
    assert max(map(flashes, zip(*films, strict=True))) <= 3


def flashes(greys):
    turns, way, extreme = 0, 0, greys[0]
    for _, grey in pairwise(greys):
        if (grey - extreme) * way > 0:
            extreme = grey
        elif abs(grey - extreme) > 25:
            turns, way, extreme = turns + 1, 1 if grey > extreme else -1, grey
    return turns / 2


def test_the_check_counts_flashes():
    assert flashes([0, 20, 40, 20] * 4 + [0]) == 4 and flashes([0, 20] * 9) == 0


def test_a_loss_to_a_cpu_has_no_confetti():
    painter = painted(frame := Frame(replace(usual(2)["winner"], celebrate=False)), SMALL)
    assert not painter.paint(frame, 500 * MS)


@pytest.mark.parametrize("size", [(1024, 600), (800, 480)])
def test_a_match_on_a_7_inch_table_can_be_read_from_a_chair(size):
    """An upright adult's eyes are 555 mm from their edge of the screen, and 450 mm above it."""
    painter, fonts = Painter(size), set()
    for count in (2, 6):
        for name in ("play", "empty", "won", "false", "attract", "lesson", "veil", "briefing", "winner"):
            painter.paint(Frame(usual(count)[name], LEGEND[1:], "table", count), 9000 * MS)
            fonts |= {(text.words.face, text.words.cap_px) for text in painter.texts}
    # The height of text is that of a capital H in its font: the rows at least half inked.
    heights_px = [text_fitting.font(*font).render("H", True, "white").get_bounding_rect(128).h for font in fonts]
    height_mm, away_mm = min(heights_px) * 154.2 / size[0], math.hypot(555, 450)
    assert round(math.degrees(height_mm * 450 / away_mm**2) * 60) >= 16
