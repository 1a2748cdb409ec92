"""The table in play. A card that can be slapped is drawn last, so nothing ever covers it."""

import math
from collections.abc import Callable
from dataclasses import replace

from ratscrew.language import tr
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import FROM_A_CHAIR, Motion, Pen
from ratscrew_display.scene import Call, Frame, Play, Scene
from ratscrew_display.screens import widgets
from ratscrew_display.screens.play import banners, effects, panels, pile, signs, won_pile
from ratscrew_display.screens.play.layout import PlayLayout, banner_pen, first_person, play_layout
from ratscrew_display.screens.seat_places import BOTTOM, LEFT, RIGHT

_REVEAL_MS = 160, 220, 280, 400  # the word, the cards, the taker and the race come up this long after a pile sets off


def catching_up(shown: Scene, now: Scene) -> Play | None:
    """What to show round the pile next, or None to go straight from `shown` to `now`.

    A new card or a paw does not wait for what lies round it, nor a verdict for the seats.
    """
    if not (isinstance(shown, Play) and isinstance(now, Play)) or shown.veil or now.veil:
        return None
    if len(shown.seats) != len(now.seats):
        return None
    around, called = replace(now, seats=shown.seats), now.call and now.call != shown.call
    if shown.pile == now.pile:
        return around if called and shown.seats != now.seats else None
    around = replace(around, pile_size=shown.pile_size, challenge=shown.challenge, owed_to=shown.owed_to, lay=None)
    return replace(around, call=shown.call, burn=shown.burn) if called else around


def draw(pen: Pen, frame: Frame, play: Play, around: Play | None = None) -> list[Motion]:
    """Draw the table. Everything but the cards' faces is that of `around`, if it is given."""
    at, around = play_layout(pen.box, frame), around or play
    reader = at.side(play.reader or first_person(play.seats))
    won = play.call if play.call and play.call.cards and not play.pile else None
    if not (play.veil or won):
        size = around.pile_size if len(around.pile) == play.readable else around.burned
        pile.underneath(pen, at, play, size, around.burned)
    covered = (_banner_on_table if at.face_up else _banner_on_tv)(pen, at, frame, around, reader)
    motions = _seats(pen, at, around, covered)
    if around.clock:
        pen.within(at.clock, reader).group(banners.clock, around.clock)
    if play.veil:
        last_hint = frame.legend[-1:] if at.face_up and play.hints else ()
        box = at.pile.middle(min(at.pile.w, 760), at.pile.h + 8)
        pen.within(box, reader).group(
            pile.veil, play.veil, FROM_A_CHAIR if at.face_up else 30, last_hint, len(frame.legend) - 1
        )
    elif won:
        motions += _won(pen, at, play, won, frame.reduced_motion)
    else:
        motions += _raspberry(pen, at, around) + _pile(pen, at, play, around)
    return [] if frame.reduced_motion else motions


def _raspberry(pen: Pen, at: PlayLayout, play: Play) -> list[Motion]:
    """In Snap, whoever slaps too soon pulls a big silly face beside the cards."""
    call = play.call
    seat = next((seat for seat in play.seats if call and seat.number == call.seat and seat.mood == "silly"), None)
    if not (play.pictures and call and seat and seat.number in at.seats):
        return []
    start = len(pen.pieces)
    effects.silly_face(pen, at, seat, math.inf)
    return [effects.wobble(range(start, len(pen.pieces)), at, seat, call.at_ns)]


def _pile(pen: Pen, at: PlayLayout, play: Play, around: Play) -> list[Motion]:
    depth, motions = len(pen.pieces), []
    if around.burn and around.burn.seat in at.seats:
        motions.append(effects.burning(depth, at, play, around.burn))
    if around.lay and around.lay.seat in at.seats and play.pile:
        motions.append(effects.laying(depth, at, play, around.lay))
    pile.draw(pen, at, play, around.owed_to)
    return motions


def _won(pen: Pen, at: PlayLayout, play: Play, call: Call, still: bool) -> list[Motion]:
    """The paw, the cards going home, and then how the pile was won, which faces its winner and stays."""
    sweep = play.sweep
    shares = {seat: count for seat, count in sweep.shares if seat in at.seats and count > 0} if sweep else {}
    parts = _outcome(pen, at, play, call, shares.get(call.seat, 0))
    if still or not (sweep and shares):
        for part in parts.values():
            part(pen, 0)
        return []
    depth, at_ns, motions = len(pen.pieces), sweep.at_ns, []
    if call.slapped and call.seat in at.seats:
        motions.append(effects.slapping(depth, at, play, call, sweep))
        at_ns += effects.HOLD_MS * effects.NS_PER_MS
    motions += [Motion(depth, at_ns + ms * effects.NS_PER_MS, math.inf, part) for ms, part in parts.items()]
    return motions + [effects.gathering(depth, at, seat, count, at_ns) for seat, count in shares.items()]


def _outcome(pen: Pen, at: PlayLayout, play: Play, call: Call, gained: int) -> dict[int, Callable[[Pen, float], None]]:
    """The parts of the picture of a won pile, each by how long it waits."""
    finish = play.photo_finish if call.slapped and not (play.pictures and call.kind == "pile") else None
    raced = bool(finish and (len(finish.finishers) > 1 or finish.at_ms is not None))
    winner = next((seat for seat in play.seats if seat.number == call.seat), None)
    # Nobody sits where a CPU player does, so its win faces a person.
    side = at.side(winner.number if winner and winner.kind == "person" else play.reader or first_person(play.seats))
    middle = at.pile.middle(min(at.pile.w, 800), at.pile.h + 8 * at.face_up)
    spaces = won_pile.spaces(pen.within(middle, side).box, at.face_up, raced)
    parts: list[tuple[object, Callable[..., None], tuple[object, ...]]] = [
        (at.face_up, banners.call, (call,)),
        (True, won_pile.winning_cards, (replace(call, at_ns=0),)),
        (winner, won_pile.taker, (raced, call.seat, winner.face if winner else "", None if play.pictures else gained)),
        (raced, won_pile.photo_finish, (finish, not at.face_up)),
    ]

    def part(index: int) -> Callable[[Pen, float], None]:
        _, draw_part, values = parts[index]
        return lambda pen, ms: pen.within(middle, side).within(spaces[index]).group(draw_part, *values)

    haste = 1 if call.slapped else 5  # play goes on soon after a pile that nobody slapped
    return {ms // haste: part(index) for index, ms in enumerate(_REVEAL_MS) if parts[index][0]}


def _banner_on_table(pen: Pen, at: PlayLayout, frame: Frame, play: Play, reader: int) -> int | None:
    """Draw the one thing that is written for everyone, if there is one. Returns the side that it lies along."""
    call = play.call if play.call and not (play.call.seat or play.veil) and play.pile else None
    text = frame.notice or play.caption or (call.headline if call else "")
    wide_pile = play.readable + (play.first_card is not None) > 3 or play.veil or (play.call and not play.pile)
    side = BOTTOM if reader in (LEFT, RIGHT) and wide_pile else reader
    if play.attract and not frame.notice:
        banner_pen(pen, at, side).group(banners.invitation, play.join_key)
    elif text:
        banner_pen(pen, at, side).group(banners.caption, text, theme.TONES["warn" if frame.notice else "plain"])
    else:
        return None
    return side


def _banner_on_tv(pen: Pen, at: PlayLayout, frame: Frame, play: Play, reader: int) -> None:
    """Draw the top line: the most pressing of a notice, the invitation, a caption, the call and the hints."""
    top, call = banner_pen(pen, at, reader), None if play.veil else play.call
    if frame.notice:
        top.group(banners.caption, frame.notice, theme.TONES["warn"])
    elif play.attract:
        name = at.middle.cut_top(60)[0].cut_left(250)[0]
        widgets.wordmark(pen, name.inset(0, 6), 30)
        top.group(banners.invitation, play.join_key)
    elif play.caption:
        top.group(banners.caption, play.caption)
    elif call:
        top.group(banners.call, replace(call, at_ns=0))
    elif play.owed_to and not play.veil:
        top.group(banners.call, Call(tr("OWED"), "plain", play.owed_to, kind="pile"))
    elif play.challenge and not (play.veil or play.hints):
        top.group(banners.call, Call(tr("CHALLENGE"), "plain"))
    elif play.hints:
        top.group(banners.hints, play.reminder, frame.legend)
    if play.clock and play.clock.label:
        label = at.clock._replace(x=at.clock.x - 14, y=at.clock.bottom + 6, w=at.clock.w + 20, h=52)
        pen.text(play.clock.label, label.cut_top(22 if len(play.clock.label) < 7 else 44)[0], 22, align="centre")


def _seats(pen: Pen, at: PlayLayout, play: Play, covered: int | None) -> list[Motion]:
    """Draw each seat and its sign. At the side that a banner has `covered`, a sign takes the place of the name."""
    call, sweep, motions = None if play.veil else play.call, play.sweep, []
    gains = dict(sweep.shares) if sweep and call and not play.pile else {}
    for seat in play.seats:
        if seat.number not in at.seats:
            continue
        sign, side = signs.sign_for(play, seat, at.face_up), at.side(seat.number)
        moved = bool(sign) and side == covered and seat.kind != "empty"
        wrong = bool(call and call.seat == seat.number and call.slapped and call.kind in ("penalty", "oops"))
        look, start = panels.Look(fault=wrong and seat.mood != "silly", named=not moved), len(pen.pieces)
        panels.panel(pen, at, seat, look)
        pieces = range(start, len(pen.pieces))
        if call and wrong:
            motions.append(effects.shudder(pieces, at, seat, look, call.at_ns))
        elif call and sweep and (gained := gains.get(seat.number)):
            motions.append(
                effects.swelling(pieces, at, seat, look, gained, sweep.at_ns, effects.HOLD_MS * call.slapped)
            )
        if sign and moved:
            panels.name_pen(pen, at, seat.number).group(signs.draw, sign)
        elif sign and side != covered:
            pen.within(at.sign_room(seat.number, covered), side).group(signs.draw, sign)
    return motions
