"""What play needs is made before the first card, so that no frame of it is a slow one."""

from dataclasses import replace

from ratscrew_display.drawing.text_fitting import font
from ratscrew_display.painter import Painter
from ratscrew_display.scene import Frame, Hint, Play, Seat
from ratscrew_display.warm_cache import empty_caches


def test_the_first_hints_on_a_tv_open_no_font():
    empty_caches()
    table = Play((Seat(1, "Otter", "person", 26), Seat(2, "Yak", "person", 26)))
    painter, legend = Painter((1280, 720)), (Hint("F", "Flip"), Hint("SPACE", "Slap"), Hint("ESC", "Pause"))
    painter.paint(Frame(table, layout="tv", places=2), 0)
    opened = font.cache_info().misses
    hinted = replace(table, hints=True, reminder="Slap on: Doubles · Sandwiches")
    painter.paint(Frame(hinted, legend=legend, layout="tv", places=2), 1)
    assert hinted.reminder in [box.words.text for box in painter.texts]
    assert font.cache_info().misses == opened
