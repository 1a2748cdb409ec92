"""The slap, the verdict and whatever else everyone must read."""

from dataclasses import replace
from itertools import pairwise

import pygame
import pytest

from ratscrew_display.drawing import text_fitting, theme
from ratscrew_display.painter import Painter
from ratscrew_display.scene import Frame, Play, Sweep
from tests.display.scenes import finish, frames, seats, usual
from tests.display.support import MS, painted, pixels, said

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
@pytest.mark.parametrize("seat", [1, 3, 5])
def test_nothing_covers_the_verdict(layout, seat):
    for play in (won_by(seat), usual(6)["false"]):
        frame = Frame(play, layout=layout, places=6)
        painter, still = Painter(SMALL), painted(frame, SMALL, 9000 * MS)
        verdict = [t.rect for t in still.texts if t.words.text == play.call.detail]
        assert verdict
        for at_ms in range(0, 1000, 33):
            painter.paint(frame, at_ms * MS)
            assert all(pixels(painter, rect) == pixels(still, rect) for rect in verdict), at_ms


@layouts
def test_the_photo_finish_then_has_the_middle_with_every_time(layout):
    play = won_by(2)
    painter = painted(Frame(play, layout=layout, places=6), now_ns=900 * MS)
    assert not painter.paint(Frame(play, layout=layout, places=6), 917 * MS)
    assert all(part in said(painter) for part in ("by 3.2 ms", *(each.label for each in play.photo_finish.finishers)))
    next_card = Frame(replace(play, pile=("2H",), call=None), layout=layout, places=6)
    assert "by 3.2 ms" not in said(painted(next_card, SMALL))


@layouts
def test_a_burned_card_is_shown_clear_of_every_seats_panel(layout):
    painter = painted(Frame(usual(6)["false"], layout=layout, places=6))
    shown = [pygame.Rect(x, y, each.w, each.h) for each, x, y in painter.still if each.card == "8D"]
    assert shown and not any(painter.seat_at(at) for rect in shown for at in (rect.topleft, rect.bottomright))


@pytest.mark.parametrize(("count", "sides"), [(2, "BT"), (3, "BLR"), (4, "BLTR"), (6, "BLTR")])
def test_what_everyone_must_read_reaches_every_side(count, sides):
    scenes = usual(count)
    both = replace(scenes["won"], caption="Slap it!")
    for scene, words in (
        (scenes["won"], "SANDWICH!"),
        (scenes["winner"], "BO WINS"),
        (scenes["briefing"], "burns a"),
        (both, "Slap it!"),
        (both, "SANDWICH!"),
    ):
        assert sides_reading(painted(Frame(scene, layout="table", places=count), SMALL), words) >= set(sides), words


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
def test_no_text_in_play_is_under_3_mm_on_a_7_inch_table(size):
    """The height of text is that of a capital H in its font: the rows at least half inked."""
    painter, fonts = Painter(size), set()
    for count in (2, 6):
        for _, frame in frames("table", count):
            if isinstance(frame.scene, Play):
                painter.paint(frame, 9000 * MS)
                fonts |= {(text.words.face, text.words.cap_px) for text in painter.texts}
    heights_px = [text_fitting.font(*font).render("H", True, "white").get_bounding_rect(128).h for font in fonts]
    assert 3 <= min(heights_px) * 85.9 / size[1] < 3.5
