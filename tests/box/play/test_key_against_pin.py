"""A key has no time of its own, only the loop turn in which it was read. A pin has the kernel's."""

import pytest

from ratscrew.clock import MS
from ratscrew.inputs.signals import Button, Role
from ratscrew.referee.facts import Ruling, Verdict
from ratscrew_display.events import Key
from tests.box.support import Party

TURN_MS = 17


def race(key_ms, pin_ms):
    """Seat 1 slaps a double by key and seat 2 by pin, so long after a turn of the loop. Gives the winning ruling."""
    with Party(seats=2, records=False, turn_ms=TURN_MS) as party:
        party.deal("5H 9C 2D / 5S KD 3C").lay(1, 2)
        facts = []
        party.flow.match.referee.listeners.append(facts.append)
        party.press(Button(Role.SLAP, 2), after_ms=pin_ms)
        party.wait(key_ms // TURN_MS * TURN_MS)
        party.desk.events.append(Key(party.box.controls.devices.keys.keys[Button(Role.SLAP, 1)], True))
        party.wait(100)
    return next(fact for fact in facts if isinstance(fact, Ruling) and fact.verdict is Verdict.WON)


@pytest.mark.parametrize("key_ms", [18, 21, 25, 30, 33])
@pytest.mark.parametrize(("pin_later_ms", "first"), [(2, 1), (-2, 2)])
def test_a_close_race_goes_to_the_right_seat_or_is_a_dead_heat(key_ms, pin_later_ms, first):
    won = race(key_ms, key_ms + pin_later_ms)
    assert won.seat == first or won.dead_heat


@pytest.mark.parametrize(("pin_ms", "first"), [(15, 2), (36, 1)])
def test_a_pin_outside_the_keys_turn_is_told_apart(pin_ms, first):
    won = race(25, pin_ms)
    assert (won.seat, won.dead_heat) == (first, False)
    assert won.press.timing.clock_error_ns == (TURN_MS * MS // 2 if first == 1 else 0)
