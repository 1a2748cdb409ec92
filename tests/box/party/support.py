"""Guests at a party night, pressing its buttons."""

from ratscrew.box.practice.slap_off_mode import SlapOffMode
from ratscrew_display.scene import PartyBoard, Podium, Sheet, Winner


def sign_up(party, count, seats=6):
    """As many at once as there are seats, with two slaps each."""
    for first in range(0, count, seats):
        wave = range(1, min(seats, count - first) + 1)
        party.wait(600).slap(*wave).wait(600).slap(*wave)
    return party


def planned(party, guests=10, seats=6):
    """From the attract screen to the host's menu."""
    party.join(1).choose("Party night").wait(600).slap(1)
    return sign_up(party, guests - 1, seats).start()


def called(party):
    assert isinstance(party.scene, PartyBoard), party.scene
    return {each.seat.number: each.seat.name for each in party.scene.seats if each.seat.name}


def slap_in(party):
    return party.wait(500).slap(*called(party)).until_playing()


def double_is_up(party):
    pile = getattr(party.loop.mode, "pile", None)
    return pile and pile.referee.seen and pile.game.patterns_at(pile.referee.seen)


def begin_heat(party):
    party.wait(500).slap(*called(party)).until(lambda: isinstance(party.loop.mode, SlapOffMode))
    return party


def slap_double(party, *seats, after_ms=200):
    """The seats slap the next double in this order, 40 ms apart, and the pile ends."""
    pile = party.loop.mode.pile
    party.until(lambda: double_is_up(party))
    party.wait(after_ms).slap(*seats, apart_ms=40).until(lambda: getattr(party.loop.mode, "pile", None) is not pile)
    return party


def heat(party, after_ms=200):
    """From the call to a slap-off to its times. The lowest seat is the quickest."""
    seats = list(called(party))
    begin_heat(party)
    while not isinstance(party.scene, Sheet):
        slap_double(party, *seats, after_ms=after_ms)
    return party


def play(party, quickest, until=lambda: False):
    """Everyone flips in turn, and one seat slaps every pattern."""
    while not isinstance(party.scene, Winner | Podium) and not until():
        match = party.flow.match
        if match and match.game.patterns_at(match.referee.seen):
            party.wait(200).slap(quickest)
        elif match and match.game.turn:
            party.flip(match.game.turn)
        else:
            party.wait(140)
    return party
