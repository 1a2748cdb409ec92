"""The ladder: the chosen opponent, over a staircase of all of them."""

from ratscrew.language import tr
from ratscrew_display.art.opponent_portraits import portrait
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Motion, Pen, Rect
from ratscrew_display.events import Target
from ratscrew_display.scene import Frame, Ladder, Rung
from ratscrew_display.screens import confetti, picture_menu
from ratscrew_display.screens.pages import facing, heading


def draw(pen: Pen, frame: Frame, shown: Ladder) -> list[Motion]:
    page, box = facing(pen, frame, shown.menu.facing)
    beaten = sum(rung.beaten for rung in shown.rungs)
    box = heading(
        page,
        box,
        shown.menu.title,
        "good" if shown.won else "plain",
        tr("{number} of {total}", number=beaten, total=len(shown.rungs)),
    )
    narrow = box.w < 700
    if shown.news:
        news, box = box.cut_top(72 if narrow else 34, 8)
        page.text(shown.news, news.inset(0, 4), 22, theme.IVORY, "bold", "centre")
    met = sum(not row.picture for row in shown.menu.rows)
    if buttons := range(met, len(shown.menu.rows)):
        strip, box = box.cut_bottom(picture_menu.BUTTON_H, 8)
        cells = strip.middle(min(strip.w, 220 * len(buttons)), strip.h).columns(len(buttons))
        for index, cell in zip(buttons, cells, strict=True):
            picture_menu.button(page, cell, shown.menu, index)
    steps, card = box.cut_bottom(330 if narrow else box.h * 0.47, 6)
    card = card.middle(min(card.w, 900), min(card.h, 460 if narrow else 230))
    _opponent(page, card, shown.rungs[min(shown.menu.cursor, met - 1)])
    flights = steps.rows(2, 10)[::-1] if narrow else [steps]
    cells = [cell for flight in flights for cell in flight.columns(len(shown.rungs) // len(flights), 6)]
    for index, cell in enumerate(cells):
        _step(page, cell, shown, index, index < met, 0 if narrow else index / (len(cells) - 1))
    return confetti.confetti(0, frame, shown.menu.facing, shown.at_ns) if shown.won else []


def _opponent(pen: Pen, box: Rect, rung: Rung) -> None:
    pen.plate(box, theme.NIGHT, radius=18)
    box, tall = box.inset(18, 8), box.w < 700
    face, words = box.cut_top(box.h - 200, 4) if tall else box.cut_left(box.h, 24)
    pen.put(portrait(rung.face, pen.px(min(face.w, face.h))), face.centre)
    name, rest = words.middle(words.w, min(words.h, 196)).cut_top(58, 2)
    pace, habit = rest.cut_bottom(32, 2)
    name_w, title_w = pen.width(rung.name, 38, "shout") + 4, pen.width(rung.title, 22) + 4
    name, title = (name.middle(min(name_w + title_w + 14, name.w), name.h) if tall else name).cut_left(name_w, 14)
    baseline = name.bottom - 14  # which leaves room for the tail of a y
    pen.text(rung.name, Rect(name.x, baseline - 38, name.w, 38), 38, theme.GOLD, "shout")
    pen.text(rung.title, Rect(title.x, baseline - 22, title.w, 22), 22, theme.MIST)
    pen.text(rung.words, habit.inset(0, 2), 22, theme.IVORY, "prose", "centre" if tall else "left")
    pen.text(rung.pace, pace.middle(pace.w, 22), 22, theme.TURQUOISE, "bold", "centre" if tall else "left")


def _step(pen: Pen, cell: Rect, shown: Ladder, index: int, met: bool, climbed: float) -> None:
    """A block of stone with its opponent standing on it. `climbed` runs from 0 at the foot to 1 at the top."""
    rung, chosen = shown.rungs[index], met and index == shown.menu.cursor
    size = min(cell.w - 8, cell.h - 44, 116)
    block, above = cell.cut_bottom(40 + (cell.h - size - 42) * climbed, 2)
    face = above.cut_bottom(size)[0].middle(size, size)
    pen.plate(block, theme.GOLD if chosen else theme.NIGHT if met else theme.SHADE, theme.OLD_GOLD * met, radius=6)
    colour = theme.NIGHT if chosen else theme.IVORY if met else theme.MIST
    pen.text(rung.name if met else "?", block.cut_top(40)[0].inset(5, 10), 18, colour, "bold", "centre")
    pen.put(portrait(rung.face, pen.px(size), not met), face.centre)
    if rung.beaten:
        corner = face.right - 14, face.bottom - 16
        pen.mark("disc", corner, 36, theme.TONES["good"], theme.NIGHT)
        pen.mark("tick", corner, 22, theme.NIGHT)
    if met:
        pen.target(cell, Target("row", index))
