"""Real time from a press to its lamp or its frame, in a six-seat match that is being drawn and recorded."""

from collections.abc import Set
from dataclasses import replace
from random import Random

from ratscrew.box.mode import Mode
from ratscrew.box.play.match_mode import MatchMode
from ratscrew.box.shared_state import Box
from ratscrew.clock import MS, Clock
from ratscrew.devices.mock import MockPins
from ratscrew.devices.pin_map import load_pin_map
from ratscrew.engine.patterns import BUILT_IN
from ratscrew.engine.rules import RuleSet
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import Button, Role
from ratscrew.match.events import MatchEvent
from ratscrew.match.player import guest
from ratscrew.referee.facts import Shown

# Every pattern and no waiting, so that a few seconds hold enough presses for a percentile.
RULES = replace(RuleSet("bench"), patterns=tuple(BUILT_IN), decks=4, show_ms=0, pause_ms=0, sweep_ms=0, collect_ms=60)
REST_NS = 50 * MS  # between two presses of one button


class TimedPins(MockPins):
    """Notes when each lamp was last lit."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(load_pin_map(), clock)
        self.lit_ns: dict[int, int] = {}

    def light(self, seats: Set[int]) -> None:
        newly = seats - self.lit
        super().light(seats)
        self.lit_ns |= dict.fromkeys(newly, self._clock.now_ns())


class LatencyMatch(MatchMode):
    """Presses one button at a time, each at a random instant, and times the answer."""

    def __init__(self, box: Box, pins: TimedPins, lasts_ns: int) -> None:
        super().__init__(
            box.controls,
            box.records,
            box.planner.deal(RULES, map(guest, range(1, 7))),
            MatchMode.resume,
            lambda match: None,
        )
        self.verdicts_ns: list[int] = []
        self.flips_ns: list[int] = []
        self._pins, self._rng = pins, Random(1)
        self._end_ns = self.now_ns + lasts_ns
        self._awaited: tuple[Button, int] | None = None
        self._pressed_ns: dict[Button, int] = {}
        self._drawn = False

    def hear(self, event: MatchEvent) -> None:
        super().hear(event)
        if isinstance(event, Shown) and self._awaited and self._awaited[0].role is Role.FLIP:
            self.flips_ns.append(event.at_ns - self._awaited[1])
            self._awaited = None

    def shown(self, at_ns: int) -> None:
        super().shown(at_ns)
        self._drawn = True

    def step(self, intake: Intake) -> Mode | None:
        if self._awaited:
            button, at_ns = self._awaited
            if button.role is Role.SLAP and self._pins.lit_ns.get(button.seat, 0) > at_ns:
                self.verdicts_ns.append(self._pins.lit_ns[button.seat] - at_ns)
                self._awaited = None
        mode = super().step(intake)
        if not self._awaited and self._drawn and intake.horizon_ns >= self.referee.pacing.ready_ns:
            self._press_next()
        return mode if intake.now_ns < self._end_ns else None

    def _press_next(self) -> None:
        game = self.game
        if game.patterns_at(self.referee.seen) and game.turn:
            dark = [seat for seat in self.state.players if seat != game.turn]
            winner, runner_up = sorted(dark, key=lambda seat: len(game.hands[seat]))[:2]
            at_ns = self._free_ns(Button(Role.SLAP, winner), Button(Role.SLAP, runner_up))
            self._press(Button(Role.SLAP, runner_up), at_ns + MS // 2)
            self._press(Button(Role.SLAP, winner), at_ns)
        elif game.turn:
            self._press(Button(Role.FLIP, game.turn), self._free_ns(Button(Role.FLIP, game.turn)))

    def _free_ns(self, *buttons: Button) -> int:
        rested_ns = max(self._pressed_ns.get(button, 0) + REST_NS for button in buttons)
        return max(rested_ns, self.controls.clock.now_ns()) + self._rng.randint(MS, 18 * MS)

    def _press(self, button: Button, at_ns: int) -> None:
        self._pins.press(button, at_ns, hold_ns=5 * MS)
        self._awaited, self._pressed_ns[button] = (button, at_ns), at_ns
