"""After a power cut, each gamepad gets its own hand back."""

import pytest

from ratscrew.box.party.night_state import Guest, Night
from ratscrew.match.player import Player
from ratscrew_display.events import PadButton, PadFound
from tests.box.party.support import called
from tests.box.support import Party

RED, BLUE, SPARE = 1, 2, 3
GUESTS = tuple(map(Guest, ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")))


def plug(party, *pads):
    party.desk.events += [PadFound(pad, f"model {pad}", "A pad", True) for pad in pads]
    return party.wait(100)


def press(party, *pads):
    for pad in pads:
        for down in (True, False):
            party.desk.events.append(PadButton(pad, "button 0", down, "a"))
            party.wait(100)
    return party


def seats(party, *pads):
    return [party.box.controls.devices.keys.pads.seat_of(pad) for pad in pads]


def four_wired_seats_and_two_pads():
    party = Party(turn_ms=50).join(1, 2, 3, 4)
    assert seats(press(plug(party, RED, BLUE), RED, BLUE), RED, BLUE) == [5, 6]
    return party


@pytest.mark.parametrize(("pads", "got"), [((BLUE, RED), [6, 5]), ((BLUE, SPARE), [6, 5])])
@pytest.mark.parametrize("by_pad", [False, True], ids=["resumed by start", "resumed by a pad"])
def test_in_a_resumed_match(pads, got, by_pad):
    with four_wired_seats_and_two_pads() as party:
        party.deal("2 3 / 4 5 / 6 7 / 8 9 / 2 4 / 6 8", players=tuple(Player(n, f"P{n}") for n in range(1, 7)))
    with Party(turn_ms=50) as party:
        plug(party, *pads).wait(500)
        (press(party, pads[0]) if by_pad else party.start()).until_playing()
        assert seats(press(party, *pads), *pads) == got and sorted(party.flow.match.state.players) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("later", [False, True], ids=["at once", "after the pads have sat elsewhere"])
def test_in_a_night(later):
    with four_wired_seats_and_two_pads() as party:
        party.box.night_store.keep(Night(6, guests=GUESTS))
        party.loop.mode = party.flow.party.go_on()
        table = called(party.wait(100))
    with Party(turn_ms=50) as party:
        plug(party, BLUE, RED)
        if later:
            press(party.choose("Not now").wait(500), BLUE, RED).wait(700).choose("Party night")
        else:
            party.start()
        assert called(party) == table and party.scene.seats[4].seat.status == "Press a gamepad"
        press(party.wait(500).slap(1, 2, 3, 4), BLUE, RED).until_playing()
        assert seats(party, RED, BLUE) == ([6, 5] if later else [5, 6])


def test_a_night_whose_gamepads_have_gone_home_says_how_to_go_on():
    with four_wired_seats_and_two_pads() as party:
        party.box.night_store.keep(Night(6, guests=GUESTS))
        party.flow.party.go_on()
    with Party(turn_ms=50) as party:
        assert "choose fewer seats" in party.start().scene.foot
        party.wait(500).start().choose("Seats", times=3).start().wait(500)
        assert max(called(party)) <= 4 and party.slap(*called(party)).until_playing()
