"""Playing a script: through mock pins, then the same debouncing, referee and engine as a live game."""

from bisect import bisect_left
from collections import deque
from dataclasses import dataclass

from ratscrew.clock import SECOND, VirtualClock
from ratscrew.devices.mock import MockPins
from ratscrew.devices.pin_map import PinMap, SeatPins
from ratscrew.engine.game import GameEngine
from ratscrew.inputs.input_group import InputGroup
from ratscrew.inputs.reader import Tuning
from ratscrew.inputs.signals import Button, Press, Role
from ratscrew.referee.agenda import Order, OrderKind
from ratscrew.referee.facts import Fact, HeadStartSet, Hidden, Ruling, Taken
from ratscrew.referee.referee import Referee, RefereeOptions
from ratscrew.scripts.parse import Script

TAIL_NS = 5 * SECOND
_ORDERS = {"pause": OrderKind.PAUSE, "lost": OrderKind.LOSE, "resume": OrderKind.RESUME, "leave": OrderKind.LEAVE}


@dataclass
class ScriptResult:
    game: GameEngine
    facts: list[Fact]

    @property
    def rulings(self) -> list[Ruling]:
        return sorted((fact for fact in self.facts if isinstance(fact, Ruling)), key=lambda ruling: ruling.at_ns)


def run_script(script: Script) -> ScriptResult:
    game = GameEngine(script.rules, script.position)
    screen = _Screen(script)
    referee = Referee(game, _referee_options(script, screen))
    facts: list[Fact] = []
    referee.listeners += [facts.append, screen.hear]

    clock = VirtualClock()
    pins = MockPins(PinMap(tuple(SeatPins(slap=2 * seat, flip=2 * seat + 1) for seat in game.seats)), clock)
    delays_ns = {Button(Role.SLAP, seat): delay_ns for seat, delay_ns in script.delays_ns.items()}
    input_group = InputGroup(clock, pins, tuning=Tuning(delays_ns))
    for at_ns, verb, seat, heirs in script.actions:
        if verb == "flip" and script.format >= 3:  # one that waited for a verdict may be just before the next
            referee.press(Press(Button(Role.FLIP, seat), at_ns))
        elif verb in ("flip", "slap"):
            pins.press(Button(Role(verb), seat), at_ns)
        elif verb in ("down", "up"):
            pins.drive(Button(Role.SLAP, seat), verb == "down", at_ns)
        elif verb in _ORDERS:
            referee.order(Order(_ORDERS[verb], at_ns, seat, seated=heirs))

    end_ns = max((action.at_ns for action in script.actions), default=0) + TAIL_NS
    clock.sleep(end_ns)
    for press in input_group.poll().presses:
        referee.press(press._replace(timing=script.seat_timings.get(press.button.seat, script.timing)))
    input_group.close()
    referee.advance(end_ns + 1)
    return ScriptResult(game, facts)


class _Screen:
    """Each card takes the next `shown` line, unless it is taken or hidden before then."""

    def __init__(self, script: Script) -> None:
        self._shown_ns = [action.at_ns for action in script.actions if action.verb == "shown"]
        self._lag_ns = script.lag_ns
        self._unused = 0

    def hear(self, fact: Fact) -> None:
        if isinstance(fact, Taken | Hidden):
            self._unused = 0

    def appears(self, laid_ns: int) -> int:
        index = max(self._unused, bisect_left(self._shown_ns, laid_ns))
        self._unused = index + 1
        return self._shown_ns[index] if index < len(self._shown_ns) else laid_ns + self._lag_ns


def _referee_options(script: Script, screen: _Screen) -> RefereeOptions:
    timings = [script.timing, *script.seat_timings.values()]
    changes = deque(script.head_start_changes)

    def next_head_starts(at_ns: int) -> list[HeadStartSet]:
        due = {}
        while changes and changes[0].at_ns <= at_ns:
            change = changes.popleft()
            due[change.seat] = change
        return list(due.values())

    return RefereeOptions(
        played_ns=script.played_ns,
        seed=script.seed,
        lots=script.lots,
        head_starts_ns=script.head_starts_ns,
        next_head_starts=next_head_starts,
        widest_dead_heat_ns=max(1, *(a.dead_heat_ns(b) for a in timings for b in timings)),
        appears=screen.appears,
    )
