"""Two people at the emulated box. They press its pins and watch its lamps, and cannot see the cards."""

import time

from ratscrew.devices.pin_map import load_pin_map
from tests.appliance.emulator import wait_for

PILES = 3
# Most cards can be slapped and a wrong slap is free, so the players slap every card. The pace is slow enough for an
# emulator that takes a second to draw a frame.
RULES = f"""
patterns = []
custom = {{ two = "2", three = "3", four = "4", five = "5", six = "6", seven = "7", eight = "8", nine = "9" }}
chances = {{ J = 0, Q = 0, K = 0, A = 0 }}
penalty = "none"
piles = {PILES}
show_ms = 8000
pause_ms = 5000
"""
PINS = load_pin_map()
SEATS = dict(enumerate(PINS.seats[:2], 1))


class Players:
    def __init__(self, pi):
        self._pi = pi
        self.winners = []  # of each pile, as the lamps told it

    @property
    def finished(self):
        return any(self.winners.count(seat) == PILES for seat in SEATS)

    def join(self):
        for seat, pins in SEATS.items():
            self._pi.ask("press", pins.slap)
            wait_for(f"seat {seat}'s lamp in the lobby", lambda seat=seat: seat in self._lit(), 120)
            time.sleep(1)

    def start(self):
        self._pi.ask("press", PINS.start)
        self._whose_turn()

    def play_a_pile(self):
        """Returns while the verdict is on the screen."""
        while True:
            seat = self._whose_turn()
            wait_for(f"seat {seat}'s card", lambda seat=seat: self._flip(seat), 60)
            time.sleep(2.5)
            self._pi.ask("press", SEATS[seat].slap, SEATS[3 - seat].slap)
            time.sleep(3)
            # The turn had passed on, and no card can be laid yet. So the lamp is back only if this seat won the race.
            if self._lit() == {seat}:
                self.winners.append(seat)
                return

    def play_to_the_end(self):
        while not self.finished:
            self.play_a_pile()

    def _flip(self, seat):
        if seat in self._lit():
            self._pi.ask("press", SEATS[seat].flip)
        return self._lit() == {3 - seat}

    def _lit(self):
        levels = self._pi.ask("levels", *(pins.lamp for pins in SEATS.values()))
        return {seat for seat, high in zip(SEATS, levels, strict=True) if high}

    def _whose_turn(self):
        return wait_for("one seat's lamp", lambda: len(lit := self._lit()) == 1 and min(lit), 120)
