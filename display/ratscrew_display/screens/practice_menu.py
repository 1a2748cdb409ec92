"""The practice menu, beside a chart of someone's reaction times over the weeks."""

from ratscrew.language import tr
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Pen, Rect
from ratscrew_display.drawing.sprite import Sprite, drawing, passing
from ratscrew_display.scene import ChartWeek, Frame, PracticeMenu
from ratscrew_display.screens import widgets
from ratscrew_display.screens.menu import menu_body
from ratscrew_display.screens.pages import facing, heading

_FLATTEST_MS = 200  # the least that the chart's height stands for, so that noise does not look like progress


def draw(pen: Pen, frame: Frame, shown: PracticeMenu) -> None:
    pen, box = facing(pen, frame, shown.menu.facing)
    box = heading(pen, box, shown.menu.title)
    chart, menu = box.cut_bottom(box.h * 0.45, 10) if box.w < 700 else box.cut_right(box.w * 0.56, 14)
    menu_body(pen, menu, shown.menu, 50)
    pen.plate(chart, theme.SHADE, theme.INLAY, radius=14)
    head, rest = chart.inset(16, 10).cut_top(36, 4)
    if not shown.weeks:
        words, crest = rest.middle(rest.w - 40, 230).cut_bottom(110, 10)
        widgets.crest(pen.within(crest), named=False)
        pen.text(shown.caption, words, 20, theme.MIST, "prose", "centre")
        return
    for series, colour in ((tr("Fastest"), theme.TURQUOISE), (tr("Typical"), theme.GOLD)):
        key, head = head.cut_right(pen.width(series, 16) + 26, 10)
        dot, key = key.cut_left(16, 6)
        pen.mark("disc", dot.centre, 16, colour)
        pen.text(series, key.middle(key.w, 16), 16, colour)
    pen.text(tr("{name}, in ms", name=shown.name), head.middle(head.w, 22), 22, theme.IVORY, "bold")
    caption, plot = rest.cut_bottom(36, 6)
    pen.text(shown.caption, caption.middle(caption.w, 22), 22, theme.IVORY, "bold", "centre")
    _plot(pen, plot, shown.weeks)


def _plot(pen: Pen, box: Rect, weeks: tuple[ChartWeek, ...]) -> None:
    labels, box = box.cut_bottom(24, 4)
    pen.bar(box.cut_bottom(1.5)[0], theme.OLD_GOLD)
    slowest, quickest = max(week.typical_ms for week in weeks), min(week.best_ms for week in weeks)
    span_ms, middle_ms = max(slowest - quickest, _FLATTEST_MS), (slowest + quickest) / 2
    slots = labels.columns(max(len(weeks), 5))  # a beginner's chart has room to grow
    for cell in slots:
        pen.bar(Rect(cell.centre[0], box.y, 1, box.h), theme.IVORY + "14")
    cells = slots[: len(weeks)]
    for cell, week in zip(cells, weeks, strict=True):
        pen.text(week.label, cell.middle(cell.w - 4, 14), 14, theme.MIST, align="centre")
    for times, colour, lift in (
        ([week.best_ms for week in weeks], theme.TURQUOISE, -25),
        ([week.typical_ms for week in weeks], theme.GOLD, 25),
    ):
        heights = [box.h / 2 - (ms - middle_ms) / span_ms * (box.h - 90) for ms in times]
        points = tuple((cell.centre[0] - box.x, y) for cell, y in zip(cells, heights, strict=True))
        pen.put(_line(pen.px(box.w), pen.px(box.h), box.w, box.h, points, colour), box.centre)
        for cell, y, ms in zip(cells, heights, times, strict=True):
            pen.text(str(ms), Rect(cell.x + 2, box.y + y - lift - 10, cell.w - 4, 20), 20, colour, "bold", "centre")


@passing
def _line(w_px: int, h_px: int, w: float, h: float, points: tuple[tuple[float, float], ...], colour: str) -> Sprite:
    route = "L".join(f"{x:.1f} {y:.1f}" for x, y in points)
    dots = "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="7" fill="{colour}"/>' for x, y in points)
    body = f'<path d="M{route}" fill="none" stroke="{colour}" stroke-width="4"/>{dots}'
    return Sprite(drawing(w_px, h_px, f"0 0 {w} {h}", body))
