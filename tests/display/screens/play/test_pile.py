"""The pile is the picture."""

from dataclasses import replace

import pygame
import pytest

from ratscrew_display.art import cards, stacks
from ratscrew_display.drawing.sprite import flat
from ratscrew_display.scene import Burn, Call, Frame, Lay, Play, Sweep
from tests.display.scenes import LEGEND, finish, seats, usual, words
from tests.display.support import MS, card_faces, painted, pixels, said

pytestmark = pytest.mark.usefixtures("unrehearsed")
layouts = pytest.mark.parametrize("layout", ["table", "tv"])
SIX = ("10H", "6S", "9D", "4C", "7C", "10S")
SMALL = (800, 480)


@layouts
@pytest.mark.parametrize(("count", "readable"), [(2, 3), (3, 4), (4, 5), (5, 3), (6, 6), (8, 3)])
def test_the_cards_are_of_one_size_and_centred(layout, count, readable):
    faces = card_faces(painted(Frame(Play(seats(count), SIX[:readable], readable), layout=layout, places=count)))
    assert len(faces) == readable and len({(face.size, face.y) for face in faces}) == 1
    whole = faces[0].unionall(faces)
    assert whole.centerx == pytest.approx(512, abs=1)
    assert whole.centery == pytest.approx(300, abs=1) or layout == "tv" or count > 6


@layouts
def test_three_cards_cover_a_quarter_of_the_screen_with_six_seats(layout):
    painter = painted(Frame(Play(seats(6), SIX[:3]), layout=layout, places=6))
    assert sum(face.w * face.h for face in card_faces(painter)) >= 0.25 * 1024 * 600


@layouts
def test_the_newest_card_is_the_brightest_and_the_only_one_framed(layout):
    painter = painted(Frame(Play(seats(6), ("5H", "5H", "5H")), layout=layout, places=6))
    faces, colour = card_faces(painter), painter.surface.get_at
    assert [colour((face.centerx, face.top + 4)).r > 245 for face in faces] == [False, False, True]
    assert [colour((face.centerx, face.top - 6)).r > 180 for face in faces] == [False, False, True]


@layouts
@pytest.mark.parametrize("count", [2, 3, 6])
def test_nothing_ever_covers_the_pile_and_the_newest_card_is_whole_at_once(layout, count):
    bare = Play(seats(count), ("10H", "6S", "QD"), pile_size=3)
    calm = painted(Frame(bare, layout=layout, places=count), SMALL)
    faces, painter = card_faces(calm), painted(Frame(replace(bare, pile=bare.pile[:2]), layout=layout), SMALL)
    assert len(faces) == 3
    faces = [face.inflate(-8, -8) for face in faces]  # what passes under a card shows at its round corners
    for seat in range(1, count + 1):
        busy = replace(
            bare,
            call=Call("DOUBLE!", "bad" if seat % 2 else "good", seat, ("5H", "5S"), (0, 1), slapped=True),
            photo_finish=finish(count, seat),
            sweep=Sweep(((seat, 20),), 0, celebrate=True),
            burn=Burn(seat, ("2C", "3C", "4C"), 0),
            lay=Lay(seat, 0),
            caption=words(90),
        )
        for at_ms in range(0, 1000, 140):
            painter.paint(Frame(busy, LEGEND, layout, count, notice=words(90)), at_ms * MS)
            assert all(pixels(painter, face) == pixels(calm, face) for face in faces), (seat, at_ms)


@pytest.mark.parametrize(("layout", "count"), [("table", 2), ("tv", 4)])
def test_only_the_cards_tell_a_pattern_from_no_pattern(layout, count):
    double, plain = (
        painted(Frame(Play(seats(count), ("5H", top)), layout=layout, places=count)) for top in ("5S", "8S")
    )
    assert double.rgb() != plain.rgb()
    for painter in (double, plain):
        painter.surface.fill("black", card_faces(painter)[-1])
    assert double.rgb() == plain.rgb()


@layouts
def test_the_heap_grows_with_the_pile(layout):
    def heap_px(size):
        painter = painted(Frame(Play(seats(4), SIX[:3], pile_size=size), layout=layout, places=4), SMALL)
        return pygame.mask.from_threshold(painter.surface, (200, 210, 200), (70, 60, 60)).count()

    areas = [heap_px(size) for size in (3, 4, 8, 16, 40)]
    assert areas == sorted(set(areas))


def test_a_hand_thickens_with_its_cards():
    widths = [stacks.hand(54, stacks.layers(count), True).w for count in (1, 2, 3, 8, 16, 26, 52)]
    assert widths == sorted(set(widths))


@layouts
def test_the_keys_leave_the_table_until_they_are_wanted(layout):
    for hints in (False, True):
        text = said(painted(Frame(replace(usual(4)["keys"], hints=hints), LEGEND, layout, 4), SMALL))
        assert (" W " in text) == hints
        assert [each in text for each in ("Pause", "Doubles")] == [hints and layout == "tv"] * 2


@pytest.mark.parametrize("size", [(1024, 600), SMALL])
def test_every_rank_is_15_mm_tall_at_both_ends_on_a_7_inch_table(size):
    for rank in cards.RANKS:
        painter = painted(Frame(Play(seats(6), (f"{rank}S",)), layout="table", places=6), size)
        (face,) = card_faces(painter)
        for degrees in (0, 180):
            seen = pygame.transform.rotate(painter.surface.subsurface(face), degrees)
            corner = seen.subsurface(0, 0, face.w // 2, face.h // 2)
            ink = pygame.mask.from_threshold(corner, "#15192b", (110, 110, 110)).get_bounding_rects()
            assert max(rect.h for rect in ink) * 85.9 / size[1] >= 15, (rank, degrees)


def test_6_and_9_are_barred_and_have_their_pips_at_both_ends():
    def bars_and_pips(card):
        ink = pygame.mask.from_threshold(flat(cards.two_way(card, 240)), "#15192b", (20, 20, 20))
        shapes = ink.get_bounding_rects()
        return sum(r.w > 3 * r.h > 12 for r in shapes), sum(25 < r.h < 45 for r in shapes)

    assert [bars_and_pips(card) for card in ("6S", "9S", "8S")] == [(2, 12), (2, 18), (0, 0)]
