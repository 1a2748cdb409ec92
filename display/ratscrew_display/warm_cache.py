"""Drawing the pictures of play before they are needed, so that no frame of a game is a slow one."""

import string
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Literal

from ratscrew.language import tr, tr_plural
from ratscrew_display.art import cards
from ratscrew_display.drawing import text_fitting
from ratscrew_display.drawing.pen import Paper, Pen
from ratscrew_display.drawing.sprite import lasting, passing
from ratscrew_display.scene import Burn, Call, Challenge, Finisher, Frame, PhotoFinish, Play, Seat, Sweep
from ratscrew_display.screens.compose import compose

_CARDS = ("X", *(rank + suit for rank in cards.RANKS for suit in "CDHS"))


def empty_caches() -> None:
    """The two layouts share few pictures, and at full HD there is no room for both sets."""
    lasting.clear()
    passing.clear()
    cards.parts.cache_clear()
    text_fitting.close_fonts()
    warm_cache.cache_clear()


@lru_cache(maxsize=1)
def warm_cache(
    paper: Paper, layout: Literal["table", "tv"], places: int, names: tuple[str, ...], readable: int, first: bool
) -> Iterator[None]:
    """One short step at a time. Asked again for the same table, it carries on where it was."""
    fonts: set[tuple[str, int]] = set()
    for play in _plays(places, names, readable, first):
        pen = Pen(paper)
        for motion in compose(pen, Frame(play, layout=layout, places=places)):
            for ms in (0, 140, 280):
                yield
                motion.draw(pen, ms)
        yield
        for face, cap_px in {(each.words.face, each.words.cap_px) for each, _, _ in pen.pieces if each.words} - fonts:
            fonts.add((face, cap_px))
            text_fitting.font(face, cap_px).render(string.digits + string.ascii_letters, True, "white")
            yield


def _plays(places: int, names: tuple[str, ...], readable: int, first: bool) -> Iterator[Play]:
    """Sample scenes, which are drawn and never shown. What is needed most comes last, so it stays if caches fill."""
    seats = tuple(Seat(number, name, cards=9) for number, name in enumerate((*names, *"A" * places)[:places], 1))
    table = Play(seats, readable=readable, first_card="" if first else None, clock="0")
    for index, rank in enumerate(cards.RANKS):
        pair = rank + "HD"[index % 2], rank + "SC"[index % 2]
        yield replace(table, call=Call("FALSE SLAP", "A", "bad", kind="penalty"), burn=Burn(1, pair, 0))
        for shown in (pair, (*pair, "X")):
            yield replace(table, call=Call("CHALLENGE WON", "A", "plain", 1, shown))
    yield replace(table, hints=True, rules="A", reminder="Slap on: A", clock="LAST PILE")
    for seat, name in enumerate((each.name for each in seats), 1):
        turn = tuple(replace(each, on_turn=each.number == seat, kind="cpu") for each in seats)
        yield replace(table, seats=turn)
        for tone in ("good", "warn", "bad"):
            told = tuple(replace(each, status="+9 cards", tone=tone) for each in turn)
            yield replace(table, seats=told)
        fault = Call("FALSE SLAP", f"No pattern: {name} burns 1 card", "bad", seat, slapped=True, kind="penalty")
        yield replace(table, call=fault, burn=Burn(seat, _CARDS[1:2], 0))
        timed = tuple(replace(each, time="0.0 ms") for each in turn)
        won, takes = replace(table, seats=timed, sweep=Sweep(((seat, 9),), 0)), f"{name} takes 9 cards"
        yield replace(won, call=Call("CHALLENGE WON", takes, "plain", seat, _CARDS[1:4]))
        for count in range(1, places + 1):
            order = [(seat + behind - 1) % places + 1 for behind in range(count)]
            finish = PhotoFinish(
                "by 0.0 ms", tuple(Finisher(each, "A", 0, "0.0 ms") for each in order), title="A FIRST"
            )
            headline = "SANDWICH!" if count % 2 else "DOUBLE!"
            call = Call(headline, takes, "good", seat, _CARDS[1:4], (count % 2, 2), 0, True)
            yield replace(won, call=call, photo_finish=finish)
    for seat in range(1, places + 1):
        yield replace(
            table, owed_to=seat, owed_words=tr("The pile is owed to {name}", name=seats[seat - 1].name), pile_size=9
        )
        for left, given in combinations_with_replacement(range(1, 5), 2):
            words = tr_plural(
                "Challenge! {name} has {count} chance",
                "Challenge! {name} has {count} chances",
                left,
                name=seats[seat - 1].name,
            )
            yield replace(table, challenge=Challenge("AH", seat, given, left, words), pile_size=9)
    for index, card in enumerate(_CARDS):
        hands = tuple(replace(seat, cards=index // 2, on_turn=index % 2 == 0) for seat in seats)
        yield replace(table, seats=hands, pile=(card, card), pile_size=index // 2)
