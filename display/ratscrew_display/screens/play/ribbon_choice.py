"""Which words go on which ribbon. Most of the time there are none."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ratscrew.language import tr
from ratscrew_display.art import cards
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Pen, Rect
from ratscrew_display.scene import Call, Frame, Hint, Play
from ratscrew_display.screens import widgets
from ratscrew_display.screens.play import ribbons
from ratscrew_display.screens.play.layout import PlayLayout
from ratscrew_display.screens.seat_places import BOTTOM, LEFT, RIGHT, TOP

_SHORT_LINE = 56  # characters
_NARROWEST_RIBBON = 260


class _Message(NamedTuple):
    draw: Callable[..., None]
    values: tuple[object, ...] = ()


def _if(wanted: object, draw: Callable[..., None], *values: object) -> list[_Message]:
    return [_Message(draw, values)] if wanted else []


def _show(pen: Pen, box: Rect, messages: list[_Message]) -> None:
    """Draw the first two messages, one above the other."""
    for row, (draw, values) in zip(box.rows(len(messages[:2])), messages, strict=False):
        pen.within(row).group(draw, *values)


def _verdict(play: Play) -> list[_Message]:
    return _if(play.call and not play.veil, ribbons.verdict, play.call, play.burn.cards if play.burn else ())


def _challenge(play: Play) -> list[_Message]:
    challenge = play.challenge
    if play.veil:
        return []
    if play.owed_to:
        return [_Message(ribbons.chances, (play.owed_to, play.owed_words, 0, 0))]
    if challenge and challenge.payer:
        return [_Message(ribbons.chances, (challenge.payer, challenge.words, challenge.left, challenge.chances))]
    return []


def _hurry(play: Play) -> list[_Message]:
    return _if(play.urgent and not play.veil, ribbons.verdict, Call(tr("TIME IS RUNNING OUT"), "", "bad"))


def on_table(pen: Pen, at: PlayLayout, frame: Frame, play: Play) -> None:
    verdict, caption = _verdict(play), _if(play.caption, ribbons.caption, play.caption)
    urgent = verdict + _if(frame.notice, ribbons.notice, frame.notice) + caption
    if verdict and caption and not frame.notice:
        urgent = [_Message(ribbons.explained, (play.call, play.caption))]
    hints = _if(play.hints and frame.legend, widgets.legend, frame.legend)
    if play.attract:
        hints = [_Message(ribbons.verdict, (Call(tr("SLAP ANY BUTTON TO JOIN"), "", "plain"),))]
    reminder = _if(play.hints and play.rules, ribbons.reminder, play.reminder)
    calm = _challenge(play) or _hurry(play) or reminder + hints
    for side in at.ribbons:
        ribbon = at.ribbon(pen, side)
        box = ribbon.box
        if play.clock and side not in (LEFT, RIGHT):
            clock, box = box.cut_right(92, 6)
            ribbon.within(clock).group(ribbons.clock, play.clock, play.urgent)
        if side in (LEFT, RIGHT):
            _at_the_side(ribbon, box, play, _squeezed(play) or ([] if play.pile else _hurry(play)))
        elif urgent:
            _show(ribbon, box, urgent + ([] if verdict or len(play.caption or frame.notice) > 70 else hints))
        else:
            if play.pile_size:
                size, box = box.cut_left(92, 6)
                ribbon.within(size).group(ribbons.pile_size, play.pile_size)
                box = box if play.clock else box.cut_right(98)[1]
            _show(ribbon, box.inset(6, 0), calm or [_Message(ribbons.ornament)])


def _squeezed(play: Play) -> list[_Message]:
    """For a short ribbon. The verdict is a headline and a name, and beside a long caption only a colour."""
    call = None if play.veil else play.call
    caption = _if(play.caption, ribbons.caption, play.caption)
    if not call:
        return caption
    if len(play.caption) > _SHORT_LINE * (not play.pile):
        return [_Message(ribbons.caption, (play.caption, theme.seat_colour(call.seat)))]
    name = next((seat.name for seat in play.seats if seat.number == call.seat), "")
    call = replace(call, detail=name)
    return [_Message(ribbons.explained, (call, play.caption)) if caption else _Message(ribbons.verdict, (call,))]


def _at_the_side(pen: Pen, box: Rect, play: Play, urgent: list[_Message]) -> None:
    """The copy of the pile always has the same place, and words never take it."""
    if play.veil:
        urgent = [_Message(ribbons.verdict, (Call(play.veil.headline, "", "warn"),))]
    if play.veil or not play.pile:
        _show(pen, box, urgent or _if(play.hints and len(play.rules) < 60, ribbons.reminder, play.rules))
        return
    copy, box = box.cut_right(ribbons.RANK_W * max(play.readable, len(play.pile)), 6)
    pen.within(copy).group(ribbons.ranks, play.pile)
    if box.w > _NARROWEST_RIBBON:
        _show(pen, box, urgent)


def on_tv(pen: Pen, at: PlayLayout, frame: Frame, play: Play) -> None:
    legend = _if(play.hints and frame.legend, widgets.legend, frame.legend)
    below = _if(frame.notice, ribbons.notice, frame.notice) + _if(play.caption, ribbons.caption, play.caption)
    title = _if(play.hints, _title, play.reminder, frame.legend if below else ())
    above = _verdict(play) or _challenge(play) or _hurry(play) or title
    _show(pen, at.ribbons[TOP], above or [_Message(ribbons.ornament)])
    _show(pen, at.ribbons[BOTTOM], below or legend)
    if play.pile_size:
        at.ribbon(pen, LEFT).group(ribbons.pile_size, play.pile_size)
    wing = at.ribbon(pen, RIGHT)
    if play.attract:
        wing.group(_invitation)
    elif play.clock:
        wing.within(wing.box.middle(min(wing.box.w, 120), 84)).group(ribbons.clock, play.clock, play.urgent)


def _title(pen: Pen, reminder: str, legend: tuple[Hint, ...]) -> None:
    name, rest = pen.box.inset(0, 8).cut_left(230, 14)
    widgets.wordmark(pen, name, 30)
    if legend:
        widgets.legend(pen.within(rest), legend)
    else:
        pen.text(reminder, rest.inset(8, 0), 22, theme.MIST, align="right")


def _invitation(pen: Pen) -> None:
    box = pen.box.middle(min(pen.box.w, 130), 230)
    pen.plate(box, theme.GOLD)
    emblem, words = box.inset(8, 10).cut_top(84, 4)
    pen.put(cards.emblem(pen.px(80)), emblem.centre)
    lines = tr("SLAP\nTO\nJOIN").splitlines()
    for line, row in zip(lines, words.rows(len(lines)), strict=True):
        pen.text(line, row, 30, theme.NIGHT, "shout", "centre")
