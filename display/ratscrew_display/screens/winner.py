"""The winner screen, with the awards."""

from dataclasses import replace

from ratscrew.language import tr
from ratscrew_display.art import cards
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Motion, Pen, Rect
from ratscrew_display.scene import AwardLine, Call, Frame, Winner
from ratscrew_display.screens import confetti, widgets
from ratscrew_display.screens.play import ribbons
from ratscrew_display.screens.play.layout import page, play_layout
from ratscrew_display.screens.play.panels import Aside, panel
from ratscrew_display.screens.seat_places import TOP, side_of


def draw(pen: Pen, frame: Frame, shown: Winner) -> list[Motion]:
    at = play_layout(pen.box, frame)
    if shown.celebrate:
        widgets.rays(pen, at.pile.centre, 560, theme.GOLD)
    depth = len(pen.pieces)
    if at.face_up:
        for ribbon in at.sides(pen):
            ribbons.verdict(ribbon.within(ribbon.box.middle(340, 52)), Call(shown.headline, "", "warn", shown.seat))
    inside, box = page(pen, at, frame, TOP if side_of(frame, shown.seat) == TOP else 0)
    if shown.awards:
        row, box = box.cut_bottom(96, 8)
        cells = row.middle(min(row.w, 270 * len(shown.awards)), row.h).columns(len(shown.awards), 10)
        for award, cell in zip(shown.awards, cells, strict=True):
            _award(inside, cell, award)
    _hero(inside, box, shown)
    bests = {seat: Aside(line, tone) for seat, line, tone in shown.own_bests}
    for seat in shown.seats:
        won = seat.number == shown.seat
        aside = bests.get(seat.number, Aside(tr("WINNER") if won else "", "warn"))
        panel(pen, at, replace(seat, on_turn=won), aside._replace(crown=won))
    return confetti.confetti(depth, frame, shown.seat, shown.at_ns) if shown.celebrate else []


def _hero(pen: Pen, box: Rect, shown: Winner) -> None:
    box = box.middle(box.w, min(box.h, 340))
    if shown.detail:
        line, box = box.cut_bottom(36, 2)
        pen.text(shown.detail, line.inset(0, 3), 26, align="centre")
    headline, picture = box.cut_bottom(min(box.h * 0.42, 108), 2)
    w = min(picture.h / 0.32, 480)
    pen.put(cards.emblem(pen.px(w), True), picture.centre)
    colour = theme.seat_colour(shown.seat) if shown.celebrate else theme.IVORY
    pen.text(shown.headline, headline.inset(4, 9), 80, colour, "shout", "centre")


def _award(pen: Pen, box: Rect, award: AwardLine) -> None:
    pen.plate(box, theme.NIGHT, theme.OLD_GOLD)
    title, rest = box.inset(12, 6).cut_top(box.h * 0.24)
    who, value = rest.cut_bottom(box.h * 0.24, 4)
    pen.text(award.title.upper(), title.middle(title.w, 16), 16, theme.MIST, "bold", "centre")
    pen.text(award.value, value.inset(0, 4), 26, theme.GOLD, "shout", "centre")
    badge, name = who.middle(min(pen.width(award.name, 18, "bold") + 28, who.w), 18).cut_left(20, 6)
    pen.badge(award.seat, badge.centre, 20)
    pen.text(award.name, name, 18, theme.IVORY, "bold")
