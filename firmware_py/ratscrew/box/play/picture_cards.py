"""A picture game, such as Snap, as the screen shows it: pictures in place of ranks, and nothing to read."""

from collections.abc import Iterable
from dataclasses import replace

from ratscrew.engine.cards import PICTURES
from ratscrew.engine.rules import RuleSet
from ratscrew.language import tr
from ratscrew_display.scene import Clock, Example, Play

_PICTURE_OF = {str(card): f"P{number}" for number, card in enumerate(PICTURES, 1)}


def _pictured(cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(_PICTURE_OF.get(card, card) for card in cards)


def as_pictures(play: Play, rules: RuleSet) -> Play:
    """The same table for a picture game, with only the cards that can make a pattern. Any other game's is unchanged."""
    if not rules.pictures:
        return play
    readable = max([2, *(pattern.depth for pattern in rules.in_play)])
    call, burn, challenge = play.call, play.burn, play.challenge
    if call:
        hidden = min(max(len(call.cards) - readable, 0), *call.marked, len(call.cards))
        marked = tuple(index - hidden for index in call.marked)
        call = replace(call, cards=_pictured(call.cards[hidden:]), marked=marked)
        if call.kind == "pile" and call.slapped:
            call = replace(call, headline=tr("SNAP!"))
    return replace(
        play,
        pile=_pictured(play.pile[-readable:]),
        readable=readable,
        first_card=play.first_card and _pictured([play.first_card])[0],
        call=call,
        burn=burn and replace(burn, cards=_pictured(burn.cards)),
        challenge=challenge and replace(challenge, card=_pictured([challenge.card])[0]),
        clock=play.clock and Clock(play.clock.share),
        reminder="",
        pictures=True,
    )


def pictured_example(example: Example) -> Example:
    """A pattern's example with a picture for each of its ranks."""
    ranks = [card.rstrip("CDHS") for card in example.cards]
    different = list(dict.fromkeys(ranks))
    return replace(example, name=tr("Snap!"), cards=tuple(f"P{different.index(rank) + 1}" for rank in ranks))
