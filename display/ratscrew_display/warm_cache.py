"""Drawing the pictures of play before they are needed, so that no frame of a game is a slow one."""

import math
import string
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from ratscrew.language import tr
from ratscrew_display.art import avatars, cards, snap_pictures, stacks
from ratscrew_display.drawing import text_fitting
from ratscrew_display.drawing.pen import Paper, Pen
from ratscrew_display.drawing.sprite import Piece, lasting, passing
from ratscrew_display.scene import (
    Burn,
    Call,
    Challenge,
    Clock,
    Finisher,
    Frame,
    Hint,
    Lay,
    PhotoFinish,
    Play,
    Seat,
    Sweep,
)
from ratscrew_display.screens.compose import compose
from ratscrew_display.screens.play import effects

Cast = tuple[tuple[str, str], ...]  # each seat's name, and its face if it is a CPU player
_CARDS = ("X", *(rank + suit for rank in cards.RANKS for suit in "CDHS"))
_LEGEND = (Hint("A", "a"),) * 3  # only its fonts matter


def empty_caches() -> None:
    """The two layouts share few pictures, and at full HD there is no room for both sets."""
    lasting.clear()
    passing.clear()
    cards.parts.cache_clear()
    stacks.heap.cache_clear()
    text_fitting.close_fonts()
    warm_cache.cache_clear()


@lru_cache(maxsize=1)
def warm_cache(
    paper: Paper, layout: Literal["table", "tv"], places: int, cast: Cast, readable: int, first: bool, pictures: bool
) -> Iterator[list[Piece]]:
    """Make one thing at a time, and give any pieces that it finished. Asked again for one table, it carries on."""
    cast = (*cast, *[("A", "")] * places)[:places]
    seats = tuple(
        Seat(number, name, "cpu" if face else "person", None if pictures else 9, face=face)
        for number, (name, face) in enumerate(cast, 1)
    )
    table = Play(seats, readable=readable, first_card="" if first else None, pictures=pictures)
    for w in effects.FLYING_W:
        for degrees in effects.TILTS:
            stacks.flying(Pen(paper).px(w), degrees)
            yield []
    fonts: set[tuple[str, int]] = set()
    for play in (*_moments(table), *_piles(table)):
        pen = Pen(paper)
        for motion in compose(pen, Frame(play, legend=_LEGEND, layout=layout, places=places)):
            for share in (0, 0.2, 0.6, 0.9) if motion.lasts_ms < math.inf else (0,):
                yield []
                motion.draw(pen, share and share * motion.lasts_ms)
        yield pen.pieces
        for face, cap_px in {(each.words.face, each.words.cap_px) for each, _, _ in pen.pieces if each.words} - fonts:
            fonts.add((face, cap_px))
            text_fitting.font(face, cap_px).render(string.digits + string.ascii_uppercase, True, "white")
            yield []


def _moments(table: Play) -> Iterator[Play]:
    """Sample scenes of what can happen to each seat, which are drawn and never shown."""
    seats, deck = table.seats, _deck(table)
    if not table.pictures:
        for index, rank in enumerate(cards.RANKS):
            pair = rank + "HD"[index % 2], rank + "SC"[index % 2]
            fault = Call(tr("FALSE SLAP"), "bad", 1, slapped=True, kind="penalty")
            yield replace(table, call=fault, burn=Burn(1, pair, 0))
    yield replace(table, burned=1, clock=Clock(1, "0:00"))
    yield replace(table, hints=True, reminder=f"{string.ascii_letters} · :")
    for whole in range(2, avatars.MOST_PIECES + 1):
        for left in range(1, whole + 1):
            yield replace(table, seats=tuple(replace(seat, sit_out=(left, whole)) for seat in seats))
    for seat in seats:
        number = seat.number
        for mood in ("calm", "glum"):
            yield replace(table, seats=(replace(seat, on_turn=mood == "calm", mood=mood),))
        if table.pictures:
            yield replace(table, seats=(replace(seat, mood="silly"),), call=Call(tr("OOPS!"), "warn", number))
        yield replace(table, seats=(replace(seat, cards=0, slaps_in=True),), owed_to=number, pile=deck[:1])
        fault = Call(tr("FALSE SLAP"), "bad", number, slapped=True, kind="penalty")
        yield replace(table, call=fault, burn=Burn(number, deck[1:2], 0))
        glad = tuple(replace(each, mood="glad", time="0.0 ms", on_turn=each is seat) for each in seats)
        won = replace(table, seats=glad, sweep=Sweep(((number, 9),), 0))
        yield replace(won, call=Call(tr("CHALLENGE WON"), "plain", number, deck[:3], kind="pile"))
        for count in (1, 2, len(seats)):
            order = [(number + behind - 1) % len(seats) + 1 for behind in range(count)]
            lanes = tuple(Finisher(each, seats[each - 1].name, 0, "0.0 ms") for each in order)
            headline = tr("{pattern}!", pattern=(tr("sandwich") if count % 2 else tr("double")).upper())
            call = Call(headline, "good", number, deck[1:4], (count % 2, 2), 0, True, "pile")
            yield replace(won, call=call, photo_finish=PhotoFinish("by 0.0 ms", lanes))
        for left, rank in enumerate("JQKA", 1):
            yield replace(table, challenge=Challenge(rank + "HSDC"[number % 4], number, left, max(left - 1, 1)))


def _piles(table: Play) -> Iterator[Play]:
    """Every card, heap and size of hand. They are needed most, so they come last and stay if the caches fill."""
    deck = _deck(table)
    for buried in (0, *stacks.HEAP_LEVELS):
        for burned in (0, 1):
            size = table.readable + buried + burned
            yield replace(table, pile=(deck * 2)[: table.readable], pile_size=size, burned=burned)
    for index, card in enumerate(deck):
        hands = tuple(replace(seat, cards=seat.cards and index) for seat in table.seats)
        yield replace(table, seats=hands, pile=(card, card), lay=None if index else Lay(1, 0))


def _deck(table: Play) -> tuple[str, ...]:
    return tuple(snap_pictures.CARDS) if table.pictures else _CARDS
