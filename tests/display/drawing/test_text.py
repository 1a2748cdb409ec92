from dataclasses import replace

import pygame
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ratscrew_display.drawing import text_fitting
from ratscrew_display.drawing.pen import Paper, Pen, Rect
from ratscrew_display.painter import Painter
from ratscrew_display.scene import Briefing, Frame, Menu, Notice, Play, Row, Seat, Winner
from tests.display.scenes import frames, seats, words
from tests.display.support import MS, painted, said, text_faults

pytestmark = pytest.mark.usefixtures("unrehearsed")
SIZES = [(800, 480), (1920, 1080), (1024, 600), (1280, 720), (1024, 768), (2560, 1080)]


def screens():
    for size in SIZES:
        for layout in ("table", "tv"):
            for count in range(2, 7 if layout == "table" else 9):
                plain = size == (800, 480) and count not in (5, 7)
                yield pytest.param(size, layout, count, marks=() if plain else pytest.mark.slow)


@pytest.mark.parametrize(("size", "layout", "count"), list(screens()), ids=str)
def test_no_text_is_cut_or_overlaps_on_any_screen(size, layout, count):
    painter = Painter(size)
    for name, frame in frames(layout, count):
        painter.paint(frame, 9000 * MS)
        assert text_faults(painter) == [], name
        if not isinstance(frame.scene, Play | Briefing | Winner):
            assert all(hint.action in said(painter) for hint in frame.legend[::2]), name
        assert frame.notice in said(painter), name
        unhidden = painter.surface.get_rect().inflate(-size[0] * 0.05, -size[1] * 0.05)
        assert all(unhidden.contains(text.rect) for text in painter.texts), f"{name}, with 2.5% overscan"


def test_the_check_finds_text_that_is_cut():
    painter = painted(Frame(Play((Seat(1, "W" * 400), Seat(2)))))
    (fault,) = text_faults(painter)
    assert fault.startswith("cut short: 'WWW") and fault.endswith("…'")


def test_the_check_finds_text_that_overlaps_is_covered_or_is_off_the_screen():
    painter = Painter((1024, 600))
    pen = Pen(Paper(1, 0, 0, 1024, 600), painter.still)
    pen.text("one", Rect(10, 10, 99, 22), 22)
    pen.text("two", Rect(20, 14, 99, 22), 22)
    pen.text("three", Rect(1000, 10, 99, 22), 22)
    pen.text("four", Rect(10, 300, 99, 22), 22)
    pen.plate(Rect(0, 290, 30, 40), "#000000")
    assert text_faults(painter) == ["off the screen: 'three'", "overlapping: 'one' and 'two'", "covered: 'four'"]


def test_long_text_wraps_then_shrinks_and_is_cut_last():
    def fit(length):
        cap_px, lines, cut = text_fitting.fit(words(length), "label", (22, 16, 10), 300, 60)
        return cap_px, len(lines), cut

    assert [fit(length) for length in (20, 45, 150, 590)] == [
        (22, 1, False),
        (22, 2, False),
        (10, 3, False),
        (10, 4, True),
    ]


def test_a_long_path_is_broken_over_lines_and_loses_nothing():
    path = "/home/pi/.local/share/ratscrew/" + "records_" * 20
    painter = painted(Frame(Notice("Set aside", (path,))))
    assert text_faults(painter) == []
    assert path in said(painter).replace(" ", "")


@given(st.text(st.characters(), max_size=12))
@example("\0\n\t\x1b[2J")
@example("\ud800")
@example("中文😀🐀עברית")
@example("Z" + "\u0301\u0316" * 40)
@example("\u202eevil\u200b")
@example("<svg>&{0}%s")
def test_any_name_is_harmless(name):
    table = (replace(seats(2)[0], name=name, status=name), seats(2)[1])
    painter = painted(Frame(Play(table), layout="table"), (512, 300))
    assert said(painter).isprintable()
    for text in painter.texts:
        assert not text.rect.colliderect(pygame.Rect(0, 140, 200, 20))  # the pile's place


def test_a_huge_text_is_cut_and_stays_on_the_screen():
    painter = painted(Frame(Menu("W" * 1_000_000, (Row("x " * 1_000_000),))))
    assert [fault[:9] for fault in text_faults(painter)] == ["cut short"] * 2


@pytest.mark.parametrize("name", ["ÉMILE", "Nguyễn Ẩn", "Åsa"])
def test_accents_leave_a_line_on_its_baseline(name):
    sprite = text_fitting.line(name.replace("g", "").replace("y", ""), "bold", 22, "white", 900, False)
    assert abs(sprite.h - sprite.rise) <= 1
