"""The table in play. Whatever moves lies under the pile, which is drawn last."""

from ratscrew_display import calls, cards, motion, play_table, play_tv
from ratscrew_display.panels import Extra, panels
from ratscrew_display.pen import LEGIBLE, Motion, Pen
from ratscrew_display.places import seat_places, side_of
from ratscrew_display.scene import Frame, Play, Seat


def draw(pen: Pen, frame: Frame, play: Play) -> list[Motion]:
    places = seat_places(pen.box, frame)
    table = frame.layout == "table"
    banner = play.call if play.pile and not play.veil else None
    readable = max(play.readable, len(play.pile))
    deck = cards.table_deck(len(places.seats))
    at: play_table.Stage | play_tv.Stage
    if table:
        at = play_table.stage(places.middle)
        play_table.surroundings(pen, frame, play, at, banner)
    else:
        at = play_tv.stage(places.middle, readable)
        play_tv.surroundings(pen, frame, play, at, banner)

    motions = []
    if play.sweep:
        motions += motion.sweep(len(pen.pieces), frame, places, at.top_card.centre, play.sweep)
    panels(pen, frame, places, play.seats, {seat.number: _extra(play, seat, table) for seat in play.seats})
    if play.sweep and play.sweep.celebrate:
        motions += motion.sparks(len(pen.pieces), frame, places, play.sweep)
    if play.burn and not play.veil:
        motions += motion.burn(len(pen.pieces), frame, places, at.top_card.centre, play.burn)

    in_its_place = pen.within(at.pile, least=LEGIBLE if table else 0)
    if play.veil:
        in_its_place.group(calls.veil, play.veil, table and len(places.seats) != 3)
    elif play.call and not play.pile:
        if table:
            in_its_place.group(calls.on_table, play.call, side_of(frame, play.call.seat), deck)
        else:
            in_its_place.group(calls.on_tv, play.call)
    elif isinstance(at, play_table.Stage):
        play_table.pile(pen, play, at, deck)
    else:
        play_tv.pile(pen, play, at)
    return motions


def _extra(play: Play, seat: Seat, table: bool) -> Extra:
    """At the table, what concerns a seat is said again on its panel, where it is the right way up."""
    extra = Extra()
    if play.challenge and play.challenge.payer == seat.number and not play.owed_to and not play.veil:
        extra = extra._replace(chances=(play.challenge.left, play.challenge.chances))
    if not table:
        return extra
    if play.photo_finish:
        times = [each.label for each in play.photo_finish.finishers if each.seat == seat.number]
        extra = extra._replace(time="".join(times[:1]))
    if play.veil:
        return extra._replace(message=play.veil.headline if len(play.veil.headline) <= 24 else "", tone=play.veil.tone)
    if play.call and play.call.seat == seat.number and not seat.on_turn:
        return extra._replace(message=play.call.headline if len(play.call.headline) <= 24 else "", tone=play.call.tone)
    return extra._replace(message="The pile is owed to you") if play.owed_to == seat.number else extra
