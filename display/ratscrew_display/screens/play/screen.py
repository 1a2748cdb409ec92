"""The table in play. What moves lies under the ribbons, the seats and any pile that can be slapped."""

from dataclasses import replace

from ratscrew_display.drawing.pen import LEGIBLE, Motion, Pen
from ratscrew_display.scene import Frame, Play, Scene, Seat
from ratscrew_display.screens.play import effects, pile, ribbon_choice, won_pile
from ratscrew_display.screens.play.layout import play_layout
from ratscrew_display.screens.play.panels import Aside, panel
from ratscrew_display.screens.seat_places import side_of

_BRIEF = 20  # characters that fit on any panel


def catching_up(shown: Scene, now: Scene) -> Play | None:
    """What to show round the pile next, or None to go straight from `shown` to `now`.

    A new card or a paw does not wait for the words round it, nor a verdict for the panels.
    """
    if not (isinstance(shown, Play) and isinstance(now, Play)) or shown.veil or now.veil:
        return None
    if len(shown.seats) != len(now.seats):
        return None
    words, called = replace(now, seats=shown.seats), now.call and now.call != shown.call
    if shown.pile == now.pile:
        return words if called and shown.seats != now.seats else None
    words = replace(words, pile_size=shown.pile_size, challenge=shown.challenge)
    words = replace(words, owed_to=shown.owed_to, owed_words=shown.owed_words)
    return replace(words, call=shown.call, burn=shown.burn) if called else words


def draw(pen: Pen, frame: Frame, play: Play, words: Play | None = None) -> list[Motion]:
    """The ribbons and panels are those of `words`, if it is given."""
    at, call, motions = play_layout(pen.box, frame), play.call, []
    least = LEGIBLE if at.face_up else 0
    if play.veil:
        pen.within(at.pile, least=least).group(pile.veil, play.veil, at.face_up and len(at.seats) != 3)
    elif call and call.cards and not play.pile:
        seat, gained = play.sweep.shares[0] if play.sweep and play.sweep.shares else (call.seat, 0)
        name = next((each.name for each in play.seats if each.number == seat), "")
        finish = play.photo_finish if call.slapped else None

        def outcome(pen: Pen, ms: float = 0) -> None:
            pen.within(at.pile, side_of(frame, seat), least).group(
                won_pile.draw, call, finish, seat, f"{name} +{gained}"
            )

        motions = [] if frame.reduced_motion else effects.taking(len(pen.pieces), at, play, outcome)
        if not motions:
            outcome(pen)
    else:
        pile.draw(pen, at, play)
    words = words or play
    (ribbon_choice.on_table if at.face_up else ribbon_choice.on_tv)(pen, at, frame, words)
    for each in words.seats:
        aside, start = _aside(words, each), len(pen.pieces)
        panel(pen, at, each, aside)
        if call and aside.fault:
            motions.append(effects.shudder(start, len(pen.pieces), at, each, aside, call.at_ns))
    return [] if frame.reduced_motion else motions


def _aside(play: Play, seat: Seat) -> Aside:
    challenge, call = play.challenge, play.call
    if play.veil:
        return Aside(keys=True)
    paying = challenge and challenge.payer == seat.number and not play.owed_to
    aside = Aside(chances=(challenge.left, challenge.chances) if challenge and paying else (0, 0), keys=play.hints)
    if call and call.seat == seat.number and call.slapped and call.kind == "penalty":
        return aside._replace(fault=True, message=call.headline[:_BRIEF])
    return aside
