"""The winner screen: who won, said once, and each seat's awards in front of it."""

from dataclasses import replace

from ratscrew.language import tr
from ratscrew_display.art import avatars, cards
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import FROM_A_CHAIR, Motion, Pen, Rect
from ratscrew_display.scene import AwardLine, Frame, Mood, Seat, Winner
from ratscrew_display.screens import confetti, widgets
from ratscrew_display.screens.play import banners, panels, signs
from ratscrew_display.screens.play.layout import PlayLayout, first_person, play_layout
from ratscrew_display.screens.seat_places import BOTTOM, TOP


def draw(pen: Pen, frame: Frame, shown: Winner) -> list[Motion]:
    at = play_layout(pen.box, frame)
    winner = next((seat for seat in shown.seats if seat.number == shown.seat), None)
    (_on_table if at.face_up else _on_tv)(pen, at, frame, shown, winner)
    for seat in shown.seats:
        won = seat is winner
        seat = replace(seat, on_turn=won, slaps_in=False, out=False, sit_out=(0, 0))
        # Only a rat shows that it minds losing, and in Snap everyone is glad.
        mood: Mood = "glad" if won or seat.cards is None else "glum" if winner and seat.face else "calm"
        panels.panel(pen, at, replace(seat, mood=mood))
        if seat.number in at.seats and (sign := _sign(shown, seat, at.face_up)):
            pen.within(at.signs[seat.number], at.side(seat.number)).group(signs.draw, sign)
    return confetti.confetti(1, frame, shown.seat, shown.at_ns) if shown.celebrate else []


def _sign(shown: Winner, seat: Seat, face_up: bool) -> signs.Sign | None:
    """The best news that there is for a seat. A TV has the awards in the middle."""
    if seat.kind == "empty":
        return None
    if seat.cards is None:
        return signs.Sign(seat.number, cheeses=seat.piles, heart=seat.number != shown.seat or not seat.piles)
    lines = [signs.Sign(seat.number, "warn", words=seat.score)] if seat.score else []
    bests = [signs.Sign(seat.number, tone, words=line) for own, line, tone in shown.own_bests if own == seat.number]
    lines += [best for best in bests if best.tone == "good"]
    if face_up:
        awards = [award for award in shown.awards if award.seat == seat.number]
        lines += [signs.Sign(seat.number, "warn", star=True, words=award.title) for award in awards]
    return next(iter(lines + ([] if face_up else bests)), None)


def _on_table(pen: Pen, at: PlayLayout, frame: Frame, shown: Winner, winner: Seat | None) -> None:
    """It faces the winner, or the first person if a CPU player won."""
    side = at.side(winner.number if winner and winner.kind == "person" else first_person(shown.seats))
    inside = pen.within(at.pile.inset(0, -4), side)
    wide, box = side in (BOTTOM, TOP), inside.box
    hints = frame.legend[:2]  # at this size there is room only for the ways on
    foot, box = box.cut_bottom(48 if wide else 52 * len(hints), 8)
    for index, row in enumerate(foot.rows(1 if wide else len(hints))):
        inside.within(row, least=FROM_A_CHAIR).group(widgets.legend, hints if wide else (hints[index],), index)
    if frame.notice:
        notice, box = box.cut_bottom(66 if wide else 150, 6)
        inside.within(notice).group(banners.caption, frame.notice, theme.TONES["warn"])
    _hero(inside, box, shown, winner, "")


def _on_tv(pen: Pen, at: PlayLayout, frame: Frame, shown: Winner, winner: Seat | None) -> None:
    legend, box = at.middle.cut_bottom(62)[1].cut_top(34, 4)
    pen.within(legend).group(widgets.legend, frame.legend)
    if frame.notice:
        notice, box = box.cut_top(40, 4)
        widgets.notice(pen, notice, frame.notice)
    if shown.awards:
        column, box = box.inset(20, 0).cut_right(310, 16)
        cells = column.middle(column.w, 84 * len(shown.awards) - 12).rows(len(shown.awards), 12)
        for award, cell in zip(shown.awards, cells, strict=True):
            _award(pen, cell, award, next((seat.face for seat in shown.seats if seat.number == award.seat), ""))
    _hero(pen, box, shown, winner, shown.detail)


def _hero(pen: Pen, box: Rect, shown: Winner, winner: Seat | None, detail: str) -> None:
    """The winner's avatar with wings and a crown, above the headline."""
    box = box.middle(box.w, min(box.h, 380))
    if detail:
        line, box = box.cut_bottom(30, 4)
        pen.text(detail, line.inset(0, 4), 22, align="centre")
    headline, picture = box.cut_bottom(min(box.h * 0.34, 84) if box.w > 400 else 150, 4)
    size = min(picture.h * 0.82, 190) // 2 * 2
    x, y = picture.centre[0], picture.bottom - size / 2
    if shown.celebrate:
        rays = Pen(pen.paper)
        widgets.rays(rays, (x, y), size * 3, theme.GOLD)
        pen.pieces[:0] = rays.pieces  # under everything else
    if not winner:
        pen.put(cards.emblem(pen.px(min(size * 3, box.w)), True), (x, y))
    else:
        if box.w > size * 3.2:
            pen.put(cards.wings(pen.px(size * 3.2)), (x, y))
        pen.put(avatars.avatar(winner.number, pen.px(size), winner.face, "glad"), (x, y))
        if not winner.face:  # every rat has a hat already
            pen.mark("crown", (x, y - size * 0.54), size * 0.44, theme.GOLD, theme.NIGHT)
    colour = theme.seat_colour(shown.seat)
    pen.text(shown.headline, headline.inset(4, 8), 64, colour, "shout", "centre")


def _award(pen: Pen, box: Rect, award: AwardLine, face: str) -> None:
    pen.plate(box, theme.NIGHT, radius=18)
    avatar, words = box.inset(8, 8).cut_left(56, 6)
    pen.put(avatars.avatar(award.seat, pen.px(56), face), avatar.centre)
    title, value = words.rows(2)
    pen.text(award.title, title.inset(0, 4), 18, theme.MIST, "bold", "centre")
    pen.text(
        tr("{name}, {value}", name=award.name, value=award.value), value.inset(0, 3), 22, theme.GOLD, "bold", "centre"
    )
