"""Three people play a game on the real loop. They flip when their lamp is lit, and slap what the screen shows."""

from dataclasses import replace
from random import Random

from ratscrew.box.input_choice import InputChoice, open_buttons
from ratscrew.box.loop import Loop
from ratscrew.box.play.match_mode import MatchMode
from ratscrew.box.shared_state import Box
from ratscrew.clock import MS, US, RealClock
from ratscrew.formats.notation import parse_deal
from ratscrew.formats.rules_file import load_rules
from ratscrew.match.player import guest
from ratscrew.match.setup import MatchSetup
from ratscrew.referee.facts import Hidden, Laid, Ruling
from ratscrew_display.scene import Cue
from ratscrew_display.sound.speaker import Speaker
from ratscrew_display.window.window import Window
from tests.kernel.guest.bench import stay_in_memory
from tests.kernel.guest.hand import Hand, lit_lamps, slap

DEAL = "5H JC 8D 4C / 5S 3D 9H / 8S 7C 2D"
SLAPS = {"5H 5S": (1, 3), "8D 9H 8S": (2, 1), "8D 7C": (3,), "5H 8S 5S": (1, 2)}  # the top cards: who slaps, in order
REACTION_NS = 250 * MS


class People:
    """They stand between the loop and its window."""

    def __init__(self, window, clock, pin_map):
        self.window, self.clock, self.pin_map = window, clock, pin_map
        self.hands = {seat: Hand() for seat in (1, 2, 3)}
        self.rng = Random(3)
        self.lamps = []  # (when, the seats lit), at each change
        self.unlike_screen = 0
        self._unslapped = dict(SLAPS)
        self._free_ns = dict.fromkeys(self.hands, 0)
        self._turns = 0

    def pump(self):
        self._turns += 1
        assert self._turns < 30_000, "the game is stuck"
        return self.window.pump()

    def show(self, frame):
        lit = lit_lamps(self.pin_map)
        if not self.lamps or lit != self.lamps[-1][1]:
            self.lamps.append((self.clock.now_ns(), lit))
        self.unlike_screen += lit != [seat.number for seat in frame.scene.seats if seat.lamp]
        for seat in lit:
            if (now_ns := self.clock.now_ns()) > self._free_ns[seat]:
                self._press(seat, self.pin_map.seats[seat - 1].flip, now_ns + 100 * MS)
        shown_ns = self.window.show(frame)
        if shown_ns is not None:
            for place, seat in enumerate(self._unslapped.pop(" ".join(frame.scene.pile), ())):
                self._press(seat, self.pin_map.seats[seat - 1].slap, shown_ns + REACTION_NS + place * 300 * US)
        return shown_ns

    def _press(self, seat, gpio, at_ns):
        self.hands[seat].plan(slap(gpio, at_ns, self.rng, hold_ns=50 * MS))
        self._free_ns[seat] = at_ns + 100 * MS


def observe():
    clock, choice = RealClock(), InputChoice()  # no option is given: on a Pi the pins are the default
    box = Box(clock, open_buttons(choice, clock), Speaker(), records=None, seed=1)
    people = People(Window(clock.now_ns, (800, 480), unseen_ok=True), clock, choice.pin_map())
    setup = MatchSetup(replace(load_rules("standard"), pause_ms=600), parse_deal(DEAL), tuple(map(guest, (1, 2, 3))), 1)
    match = MatchMode(box.controls, None, setup, paused=lambda match: None, finished=lambda match: None)
    facts = []
    match.referee.listeners.append(facts.append)
    box.sound.play(Cue("count"))  # the countdown before a real match is when its sounds are made
    stay_in_memory()
    Loop(box, people, match).run()
    box.close()
    return {
        "laid": [f"{fact.seat}:{fact.card}" for fact in facts if isinstance(fact, Laid) and not fact.automatic],
        "rulings": [(fact.seat, fact.verdict, fact.at_ns) for fact in facts if isinstance(fact, Ruling)],
        "winner": match.game.winner,
        "run_again": any(isinstance(fact, Hidden) for fact in facts),
        "stragglers": box.controls.devices.input_group.stragglers,
        "lamps": people.lamps,
        "unlike_screen": people.unlike_screen,
    }
