import random
from dataclasses import replace

import pygame
import pytest

from ratscrew_display.art import cards
from ratscrew_display.drawing import sprite
from ratscrew_display.painter import Painter
from ratscrew_display.scene import (
    Briefing,
    Burn,
    Call,
    Challenge,
    Example,
    Frame,
    Guide,
    Intervals,
    Jumpers,
    Lobby,
    Menu,
    Notice,
    Patch,
    Play,
    Ring,
    Seat,
    Sheet,
    Sweep,
    Trace,
    Veil,
    Winner,
)
from tests.display.scenes import LEGEND, frames, fullest, seats, usual, words
from tests.display.support import MS, card_faces, painted, pixels, said, text_faults

layouts = pytest.mark.parametrize("layout", ["table", "tv"])
quick = pytest.mark.usefixtures("unrehearsed")
SMALL = (800, 480)


@quick
@layouts
def test_drawing_only_the_changes_gives_the_same_picture_as_starting_afresh(layout):
    lot = random.Random(1)
    every = [frame for _, frame in frames(layout, 5)]
    painter = Painter(SMALL)
    for frame in lot.sample(every, 12) + [frame for frame in every if isinstance(frame.scene, Play | Winner)][:7]:
        for at_ms in sorted(lot.sample(range(1500), 2)):
            before = painter.surface.copy()
            if painter.paint(frame, at_ms * MS):
                for area in painter.dirty:
                    before.blit(painter.surface, area, area)
            fresh = painted(frame, SMALL, at_ms * MS).surface.get_buffer().raw
            assert painter.surface.get_buffer().raw == fresh
            assert before.get_buffer().raw == fresh


@quick
@layouts
class TestThePileGoesUpFirst:
    BEFORE = Play(seats(4), ("5H", "8S"), pile_size=2)

    def pictures(self, layout, play):
        """Each one that is painted on the way from BEFORE, and the one that a fresh painter gives."""
        painter, frame = painted(Frame(self.BEFORE, layout=layout, places=4)), Frame(play, layout=layout, places=4)
        steps = []
        while len(steps) < 4 and painter.paint(frame, 0, pile_first=True):
            faces = [pixels(painter, rect) for rect in card_faces(painter)]
            steps.append(
                (painter.rgb(), said(painter), faces, [each.card for each, _, _ in painter.still if each.card])
            )
        return steps, painted(frame)

    def test_a_card_is_whole_for_every_seat_at_once_and_its_challenge_follows(self, layout):
        play = replace(self.BEFORE, pile=("5H", "8S", "JD"), challenge=Challenge("JD", 2, 1, 1), pile_size=3)
        (first, second), fresh = self.pictures(layout, play)
        assert first[2] == second[2] and len(first[2]) == 3
        assert (first[3], second[3]) == ([], ["JD"])
        assert second[0] == fresh.rgb()

    def test_the_seats_follow_the_paw(self, layout):
        won = usual(4)["won"]
        steps, fresh = self.pictures(layout, won)
        assert steps[0][0] != fresh.rgb() and steps[0][2] == steps[2][2]
        assert steps[2][0] == fresh.rgb()

    def test_a_veil_hides_everything_at_once(self, layout):
        steps, fresh = self.pictures(layout, replace(self.BEFORE, pile=(), veil=Veil("Paused")))
        assert [step[0] for step in steps] == [fresh.rgb()]


@quick
def test_screens_are_still_once_their_animations_end():
    painter = Painter(SMALL)
    for name, scene in usual(4).items():
        frame = Frame(scene, LEGEND, places=4)
        assert painter.paint(frame, 0)
        assert painter.paint(replace(frame), 100 * MS) == (name in ("play", "won", "false", "winner")), name
        painter.paint(frame, 8000 * MS)
        assert not painter.paint(frame, 8017 * MS), name


@quick
@pytest.mark.parametrize("name", ["play", "won", "false", "winner"])
def test_with_reduced_motion_nothing_moves(name):
    frame = Frame(usual(4)[name], places=4, reduced_motion=True)
    assert len({painted(frame, SMALL, at_ms * MS).rgb() for at_ms in (0, 300, 1100)}) == 1


@quick
@layouts
def test_a_veil_hides_every_card(layout):
    play = replace(fullest(4)["banner"], veil=Veil("3"), burn=Burn(1, ("8D",), 0))
    other = replace(play, pile=("2C",), first_card="3C", burn=Burn(1, ("4D",), 0))
    first, second = (painted(Frame(each, layout=layout, places=4), SMALL) for each in (play, other))
    assert first.rgb() == second.rgb()


@quick
@layouts
def test_everything_about_a_seat_changes_its_panel_and_nothing_else(layout):
    seat = Seat(1, "ANA", cards=7, strike_limit=3)
    changes = {
        "name": "BO",
        "face": "baker",
        "mood": "glad",
        "sit_out": (2, 3),
        "cards": 8,
        "on_turn": True,
        "auto_head_start": True,
        "strikes": 1,
        "head_start_ms": 100,
        "wins": 2,
        "piles_to_win": 3,
    }
    for field, value in changes.items():
        painter = painted(Frame(Play((seat, *seats(6, 0)[1:]), ("2H",)), layout=layout, places=6), SMALL)
        painter.paint(
            Frame(Play((replace(seat, **{field: value}), *seats(6, 0)[1:]), ("2H",)), layout=layout, places=6),
            0,
        )
        assert {painter.seat_at(area.center) for area in painter.dirty} == {1}, field


@quick
@pytest.mark.parametrize(
    ("count", "sides"),
    [(2, "BT"), (3, "BLR"), (4, "BLTR"), (5, "BBLTR"), (6, "BBLTTR")],
)
def test_at_the_table_each_panel_lies_at_its_seat_and_faces_it(count, sides):
    table = tuple(Seat(number, f"Lj{number}", cards=1, on_turn=True) for number in range(1, count + 1))
    painter = painted(Frame(Play(table), layout="table", places=count))
    edges = {
        "B": lambda r: r.top > 490,
        "L": lambda r: r.right < 110,
        "T": lambda r: r.bottom < 110,
        "R": lambda r: r.left > 914,
    }
    for seat, side in zip(table, sides, strict=True):
        ((name, x, y),) = [piece for piece in painter.still if piece[0].words and piece[0].words.text == seat.name]
        assert edges[side](pygame.Rect(x, y, name.w, name.h)) and painter.seat_at((x, y)) == seat.number
        upright = painted(Frame(Play((replace(seat, number=1),)), layout="table"))
        (expected,) = [each for each, _, _ in upright.still if each.words and each.words.text == seat.name]
        seen = pygame.transform.rotate(name.surface, 90 * "BLTR".index(side))
        assert pygame.image.tobytes(seen, "RGBA") == pygame.image.tobytes(expected.surface, "RGBA")


@quick
def test_a_menu_faces_its_seat_at_the_table_but_not_on_a_tv():
    def title(layout, facing):
        menu = replace(usual(4)["menu"], facing=facing)
        return next(t.rect for t in painted(Frame(menu, (), layout, 4)).texts if t.words.text == menu.title)

    assert title("table", 1).bottom < 100 and title("table", 3).top > 500
    assert title("table", 2).left > 900 and title("table", 4).right < 100
    assert title("tv", 3) == title("tv", 1)


@quick
def test_a_long_menu_keeps_its_cursor_in_view():
    menu = fullest(2)["menu"]
    rows = tuple(replace(row, label=f"Row {n}.") for n, row in enumerate(menu.rows))
    for cursor in (0, 17, 29):
        assert f"Row {cursor}." in said(painted(Frame(replace(menu, rows=rows, cursor=cursor)), SMALL))


@pytest.mark.parametrize("size", [(800, 480), (1920, 1080)])
def test_the_light_sensors_patch_is_full_white_or_black_and_keeps_its_place(size):
    patch = pygame.Rect(0, 0, size[1] * 0.41, size[1] * 0.41)
    patch.center = (size[0] * 0.975 - size[1] * 0.268, size[1] / 2)
    for guide, notice in ((Guide("Lag", ()), ""), (fullest(2)["guide"], words(90))):
        for bright in (False, True):
            painter = painted(Frame(replace(guide, picture=Patch(bright)), LEGEND, notice=notice), size)
            assert set(pixels(painter, patch)) == {255 * bright}


INF = float("inf")


@quick
@layouts
@pytest.mark.parametrize(
    "scene",
    [
        Play(()),
        Play(seats(2), sweep=Sweep((), 0, True), burn=Burn(0, (), 0), call=Call("", "plain")),
        Menu("", ()),
        Lobby((), Menu("", ())),
        Briefing("", (), (), (), 0),
        Briefing("Own", (), (Example("Any", ("?", "7", "T", "?S", "qs", "")),), (), 1),
        Winner("A DRAW", "", 0, seats(2)),
        Sheet("Nobody yet", ("Player", "Wins"), ()),
        Sheet("Ragged", (), (("a",), ("b", "c"))),
        Notice("", ()),
        Guide("", (), Ring(2, (1, 2), batten=True)),
        Guide("", (), Trace((), 0, 0)),
        Guide("", (), Intervals(())),
        Guide("", (), Intervals(((1, 0, 0, 0), (2, -INF, 1, INF)))),
        Guide("", (), Jumpers(0, ())),
    ],
)
def test_sparse_scenes_are_drawn_too(scene, layout):
    painter = painted(Frame(scene, LEGEND, layout), SMALL)
    assert ("Pause" in said(painter) or isinstance(scene, Play | Winner)) and text_faults(painter) == []


@quick
@pytest.mark.parametrize("size", [(1, 1), (120, 40), (100, 300)])
def test_a_window_dragged_to_any_shape_still_draws(size):
    painter = Painter(size)
    assert all(painter.paint(frame, 300 * MS) for layout in ("table", "tv") for _, frame in frames(layout, 6))


@layouts
def test_after_the_first_frame_of_play_no_card_needs_any_art_drawn(layout, monkeypatch):
    size = (1024, 600)
    painter = painted(Frame(Play(seats(6)), layout=layout, places=6), size)
    monkeypatch.setattr(cards, "drawing", lambda *_: pytest.fail("art was drawn in the middle of play"))
    pile = ()
    for card in ("X", *(rank + suit for rank in cards.RANKS for suit in "CDHS")):
        pile = (*pile, card)[-3:]
        assert painter.paint(Frame(Play(seats(6), pile), layout=layout, places=6), 0)


def test_a_store_keeps_what_was_used_last_within_its_size():
    store = sprite.SpriteCache(megabytes=1)
    square = store(lambda number: sprite.Sprite(sprite.blank(100, 100)))
    kept, forgotten = square(0), square(1)
    for number in range(2, 400):
        square(number)
        assert square(0) is kept and store.held_px <= store.limit_px
    assert square(1) is not forgotten


@quick
def test_a_saved_picture_is_the_one_drawn(tmp_path):
    painter = painted(Frame(usual(2)["notice"]), SMALL)
    painter.save(tmp_path / "é.png")
    assert pygame.image.tobytes(pygame.image.load(tmp_path / "é.png"), "RGB") == painter.rgb()
    with pytest.raises(OSError):
        painter.save(tmp_path / "missing" / "a.png")
