"""The product's own pins, inputs and referee, with a double on the table and a hand at the buttons."""

import ctypes
import threading
from contextlib import contextmanager
from dataclasses import replace

from ratscrew.clock import MS, RealClock
from ratscrew.devices.pi import open_pi
from ratscrew.devices.pin_map import load_pin_map
from ratscrew.engine.game import GameEngine
from ratscrew.formats.notation import parse_deal
from ratscrew.formats.rules_file import load_rules
from ratscrew.inputs.input_group import InputGroup
from ratscrew.referee.facts import Hidden, Ruling, Verdict
from ratscrew.referee.referee import Referee, RefereeOptions
from tests.kernel.guest.hand import Hand, Move, lit_lamps, set_pull

DEAL = parse_deal("5H 9C / 5S 9D / 2C / 3C / 4C / 6C")
RULES = replace(load_rules("standard"), show_ms=0)


def stay_in_memory():
    """Guest time races ahead while the guest waits for the host's disk, so no page may be left to load later."""
    assert ctypes.CDLL(None).mlockall(1) == 0  # MCL_CURRENT


class Bench:
    def __init__(self):
        self.clock = RealClock()
        self.pin_map = load_pin_map()
        self.pins = open_pi(self.pin_map, self.clock)
        self.input_group = InputGroup(self.clock, self.pins)
        self.hand = Hand()
        self.between_polls = lambda: None
        stay_in_memory()
        self.deal()

    def gpio(self, seat):
        return self.pin_map.seats[seat - 1].slap

    def deal(self):
        """Returns a time, a little ahead, at which the double can be slapped."""
        now_ns = self.clock.now_ns()
        self.referee = Referee(
            GameEngine(RULES, DEAL), RefereeOptions(now_ns, dealt_for={1, 2}, appears=lambda at_ns: at_ns)
        )
        self.facts, self.presses, self.lit_ns = [], [], None
        self.referee.listeners.append(self.facts.append)
        self.input_group.light(set())
        self.hand.done()
        return self.clock.now_ns() + 5 * MS

    def turn(self):
        intake = self.input_group.poll()
        self.presses += intake.presses
        for press in intake.presses:
            self.referee.press(press)
        for gap in intake.gaps:
            self.referee.gap(gap)
        self.referee.advance(intake.horizon_ns)
        if self.lit_ns is None and (winners := self.seats_ruled(Verdict.WON)):
            self.input_group.light(set(winners))
            self.lit_ns = self.clock.now_ns()
        self.between_polls()
        self.clock.sleep(MS)
        return intake

    def play(self, moves):
        """Turn the loop until the referee has had everything up to the last of these moves."""
        self.hand.plan(moves)
        self.run_until(max(moves).at_ns + MS)

    def run_until(self, horizon_ns):
        assert any(self.turn().horizon_ns >= horizon_ns for _ in range(5000)), "the horizon is stuck"

    def seats_ruled(self, verdict):
        return [fact.seat for fact in self.facts if isinstance(fact, Ruling) and fact.verdict is verdict]

    def result(self, *seats):
        """What the referee and the lamps said, beside what the hand really did to these seats' buttons."""
        moves = self.hand.done()
        closes = {s: min(m for m in moves if (m.verb, m.target) == ("close", self.gpio(s))) for s in seats}
        closed_ns = {seat: move.at_ns for seat, move in closes.items()}
        first, second, *_ = order = sorted(seats, key=closed_ns.get)
        ruled_ns = {fact.seat: fact.at_ns for fact in self.facts if isinstance(fact, Ruling)}
        margin_ns = closed_ns[second] - closed_ns[first]
        return {
            "order": order,
            "margin_ns": margin_ns,
            "least_margin_ns": margin_ns - closes[first].took_ns,
            "error_ns": ruled_ns[second] - ruled_ns[first] - margin_ns if set(seats) <= set(ruled_ns) else None,
            "lamp_ns": self.lit_ns and self.lit_ns - closed_ns[first],
            "lit": lit_lamps(self.pin_map),
            "pressed": [press.button.seat for press in self.presses],
            "run_again": any(isinstance(fact, Hidden) for fact in self.facts),
            "stragglers": self.input_group.stragglers,
            **{str(verdict): self.seats_ruled(verdict) for verdict in Verdict},
        }

    @contextmanager
    def chattering(self, seat):
        """That seat's button changes every millisecond, and has done so for a while."""
        loose_wire = Hand()
        at_ns = self.clock.now_ns() + 50 * MS
        moves = [Move(at_ns + n * MS, ("close", "open")[n % 2], self.gpio(seat)) for n in range(2600)]
        loose_wire.plan(moves)
        self.run_until(at_ns + 300 * MS)
        yield
        assert self.clock.now_ns() < moves[-1].at_ns, "the chatter ended too soon"
        loose_wire.close()
        set_pull(self.gpio(seat), "pull-up")

    def work(self, length_ns):
        """Keep the interpreter to ourselves, as drawing does."""
        until_ns = self.clock.now_ns() + length_ns
        while self.clock.now_ns() < until_ns:
            sum(range(2000))


@contextmanager
def spinning_thread():
    stop = threading.Event()

    def spin():
        while not stop.is_set():
            sum(range(2000))

    thread = threading.Thread(target=spin)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
