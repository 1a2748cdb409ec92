"""Who wins modelled races, by our own mock pins, debouncing and referee, and by the usual methods."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from ratscrew.bench.race_model import NARROWEST_MS, USUAL_METHODS, WIDEST_MS, ModelRace, Noise, draw_race
from ratscrew.clock import MS, VirtualClock
from ratscrew.devices.mock import MockPins
from ratscrew.devices.pin_map import load_pin_map
from ratscrew.engine.game import GameEngine
from ratscrew.engine.rules import RuleSet
from ratscrew.formats.notation import parse_deal
from ratscrew.inputs.input_group import InputGroup
from ratscrew.inputs.signals import Button, Report, Role
from ratscrew.referee.referee import Referee, RefereeOptions

OURS = "ratscrew"
BANDS_MS = (NARROWEST_MS, 0.3, 0.6, 1.2, 2.5, 5.0, 10.0, WIDEST_MS)
LATEST_NS = 43 * MS  # a loop that is away for more than two frames
RACE_NS = 400 * MS
_RULES = RuleSet(show_ms=0)
_DEAL = parse_deal("5H 2C / 5S 3C / 4C / 6C / 7C / 8C")
_SLAPS = {seat: Button(Role.SLAP, seat) for seat in range(1, 7)}


@dataclass
class RaceCounts:
    races: Counter[int] = field(default_factory=Counter)  # by band of gap
    wrong: dict[str, Counter[int]] = field(default_factory=lambda: {m: Counter() for m in (OURS, *USUAL_METHODS)})
    races_by_noise: Counter[Noise] = field(default_factory=Counter)
    wrong_by_noise: Counter[tuple[str, Noise]] = field(default_factory=Counter)  # by method, too

    def total(self, method: str) -> int:
        return self.wrong[method].total()


class _LatePins(MockPins):
    """Edges come late, in batches and out of order."""

    def __init__(self, clock: VirtualClock, rng: Random) -> None:
        super().__init__(load_pin_map(), clock)
        self._rng = rng

    def poll(self) -> Report:
        mark_ns = self._clock.now_ns() - self._rng.randrange(LATEST_NS)
        edges = self.edges_before(mark_ns + self._rng.randrange(5 * MS))
        self._rng.shuffle(edges)
        return Report(edges, mark_ns)


class RaceRig:
    """One set of pins, on which races are run one after another."""

    def __init__(self, rng: Random) -> None:
        self._rng, self._clock = rng, VirtualClock()
        self._pins = _LatePins(self._clock, rng)
        self._input_group = InputGroup(self._clock, self._pins)

    def winner(self, race: ModelRace) -> int:
        """The seat that took the pile. It is 0 if none did, or if a seat that never slapped was given a press."""
        start_ns, pressed = self._clock.now_ns(), set()
        game = GameEngine(_RULES, _DEAL)
        game.lay()
        game.lay()
        referee = Referee(game, RefereeOptions(start_ns))
        referee.shown(start_ns)
        for seat, edges in race.lines.items():
            for n, at_ns in enumerate(edges):
                self._pins.drive(_SLAPS[seat], n % 2 == 0, start_ns + at_ns)
        for at_ns in (*sorted(self._rng.randint(140 * MS, 220 * MS) for _ in range(3)), RACE_NS):
            self._clock.sleep(start_ns + at_ns - self._clock.now_ns())
            intake = self._input_group.poll()
            for press in intake.presses:
                referee.press(press)
                pressed.add(press.button.seat)
            referee.advance(intake.horizon_ns)
        return next((seat for seat, piles in game.piles_won.items() if piles and pressed <= race.slappers), 0)

    def close(self) -> None:
        self._input_group.close()


def run_races(count: int, seed: int = 1) -> RaceCounts:
    rng, tally = Random(seed), RaceCounts()
    track = RaceRig(rng)
    for _ in range(count):
        race = draw_race(rng)
        band = bisect_right(BANDS_MS, race.gap_ns / MS, 1, len(BANDS_MS) - 1) - 1
        tally.races[band] += 1
        tally.races_by_noise[race.noise] += 1
        winners = {OURS: track.winner(race)} | {name: method(race, rng) for name, method in USUAL_METHODS.items()}
        for name, winner in winners.items():
            if winner != race.winner:
                tally.wrong[name][band] += 1
                tally.wrong_by_noise[name, race.noise] += 1
    track.close()
    return tally
