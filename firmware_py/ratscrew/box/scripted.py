"""Playing a script: through mock pins, then the same debouncing, referee and engine as a live game."""

from bisect import bisect_left
from dataclasses import dataclass

from ratscrew.clock import SECOND, VirtualClock
from ratscrew.devices.mock import MockPins
from ratscrew.devices.panel import Panel
from ratscrew.devices.pinmap import PinMap, SeatPins
from ratscrew.engine.game import Game
from ratscrew.formats.script import Script
from ratscrew.referee.agenda import Kind, Order
from ratscrew.referee.facts import Fact, Ruling
from ratscrew.referee.reader import Tuning
from ratscrew.referee.referee import Referee, Table
from ratscrew.referee.signals import Button, Role

TAIL_NS = 5 * SECOND
_ORDERS = {"pause": Kind.PAUSE, "lost": Kind.LOSE, "resume": Kind.RESUME, "leave": Kind.LEAVE}


@dataclass
class Outcome:
    game: Game
    facts: list[Fact]

    @property
    def rulings(self) -> list[Ruling]:
        return sorted((fact for fact in self.facts if isinstance(fact, Ruling)), key=lambda ruling: ruling.at_ns)


def run_script(script: Script) -> Outcome:
    game = Game(script.rules, script.position)
    referee = Referee(game, _table(script))
    facts: list[Fact] = []
    referee.listeners.append(facts.append)

    clock = VirtualClock()
    pins = MockPins(PinMap(tuple(SeatPins(slap=2 * seat, flip=2 * seat + 1) for seat in game.seats)), clock)
    delays_ns = {Button(Role.SLAP, seat): delay_ns for seat, delay_ns in script.delays_ns.items()}
    panel = Panel(clock, pins, tuning=Tuning(delays_ns))
    for at_ns, verb, seat in script.actions:
        if verb in ("flip", "slap"):
            pins.press(Button(Role(verb), seat), at_ns)
        elif verb in ("down", "up"):
            pins.drive(Button(Role.SLAP, seat), verb == "down", at_ns)
        elif verb in _ORDERS:
            referee.order(Order(_ORDERS[verb], at_ns, seat))

    end_ns = max((action.at_ns for action in script.actions), default=0) + TAIL_NS
    clock.sleep(end_ns)
    for press in panel.poll().presses:
        referee.press(press._replace(timing=script.seat_timings.get(press.button.seat, script.timing)))
    panel.close()
    referee.advance(end_ns + 1)
    return Outcome(game, facts)


def _table(script: Script) -> Table:
    shown_ns = [action.at_ns for action in script.actions if action.verb == "shown"]

    def appears(laid_ns: int) -> int:
        index = bisect_left(shown_ns, laid_ns)
        return shown_ns[index] if index < len(shown_ns) else laid_ns + script.lag_ns

    timings = [script.timing, *script.seat_timings.values()]
    return Table(
        played_ns=script.played_ns,
        seed=script.seed,
        lots=script.lots,
        head_starts_ns=script.head_starts_ns,
        widest_dead_heat_ns=max(1, *(a.dead_heat_ns(b) for a in timings for b in timings)),
        appears=appears,
    )
