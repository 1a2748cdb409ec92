"""Four people walk up to a new box and play the game that it offers, on a table that jolts and leads that spike."""

from collections import Counter
from random import Random

from ratscrew.box.app import ScreenChoice, open_app
from ratscrew.box.flow import Flow
from ratscrew.box.input_choice import InputChoice
from ratscrew.box.loop import Loop
from ratscrew.box.play.match_mode import MatchMode
from ratscrew.clock import MS, SECOND, US
from ratscrew.referee.facts import Hidden, Ruling, Shown, Verdict
from ratscrew_display.scene import Briefing, Lobby, Winner
from tests.kernel.guest.bench import stay_in_memory
from tests.kernel.guest.hand import Hand, jolt, lit_lamps, slap, spike

SEATS = (1, 2, 3, 4)
REACTION_NS = 300 * MS
GIVE_UP_NS = 600 * SECOND


class Table:
    """The people, and what they do to the pins. `look` is called between turns of the loop."""

    def __init__(self, clock, pin_map):
        self.clock, self.pin_map, self.rng = clock, pin_map, Random(4)
        self.slap_pins = {seat: pin_map.seats[seat - 1].slap for seat in SEATS}
        self.hands = {gpio: Hand() for gpio in self.slap_pins.values()}
        self.other_hand = Hand()  # for flips and the start button, which are never pressed together
        self.noise = Counter()
        self.races = []  # for each pattern, who really slapped, in order
        self.facts, self.match = [], None
        self._free_ns = 0

    def look(self, mode, scene):
        now_ns = self.clock.now_ns()
        if isinstance(mode, MatchMode) and not self.match:
            self.match = mode
            mode.referee.listeners.append(self._hear)
            stay_in_memory()
        if now_ns < self._free_ns:
            return
        if self.match:
            self._flip_if_lit(now_ns)
        elif isinstance(scene, Briefing) or not isinstance(scene, Lobby) or len(mode.controls.people) < len(SEATS):
            for seat in SEATS:
                self._plan(slap(self.slap_pins[seat], now_ns + seat * 200 * MS, self.rng, hold_ns=60 * MS))
            self._free_ns = now_ns + 2 * SECOND
        else:
            self.other_hand.plan(slap(self.pin_map.start, now_ns + 100 * MS, self.rng, hold_ns=60 * MS))
            self._free_ns = now_ns + 2 * SECOND

    def _plan(self, moves):
        self.hands[moves[0].target].plan(moves)

    def _flip_if_lit(self, now_ns):
        """Each flip jolts one slap button and puts a spike on another, on a pile where a slap would cost a card."""
        seat = self.match.game.turn
        if seat in lit_lamps(self.pin_map):
            at_ns = now_ns + 100 * MS
            self.other_hand.plan(slap(self.pin_map.seats[seat - 1].flip, at_ns, self.rng, hold_ns=50 * MS))
            jolted, spiked = self.rng.sample(list(self.slap_pins.values()), 2)
            self._plan(jolt(jolted, at_ns + 4 * MS, self.rng))
            self._plan(spike(spiked, at_ns + 10 * MS))
            self.noise.update(["jolts", "spikes"])
            self._free_ns = at_ns + SECOND

    def _hear(self, fact):
        self.facts.append(fact)
        if isinstance(fact, Shown):
            self._free_ns = fact.at_ns + REACTION_NS
            if self.match.game.patterns_at(self.match.referee.seen):
                self._race(fact.at_ns + REACTION_NS)

    def _race(self, at_ns):
        """Two slap. A spike reaches the loser's line before the winner's hand lands, and a third seat is jolted."""
        rng, pins = self.rng, self.slap_pins
        first, second, jolted = rng.sample(SEATS, 3)
        self._plan(slap(pins[first], at_ns, rng, hold_ns=50 * MS))
        late_ns = rng.randint(300 * US, 3 * MS)
        early_ns = rng.randint(2 * MS, 9 * MS)
        self._plan(spike(pins[second], at_ns - early_ns) + slap(pins[second], at_ns + late_ns, rng, hold_ns=50 * MS))
        self._plan(jolt(pins[jolted], at_ns + 4 * MS, rng))
        self.noise.update(["jolts", "spikes"])
        self.races.append([first, second])
        self._free_ns = at_ns + 500 * MS


def observe():
    choice = InputChoice()  # no option is given: on a Pi the pins are the default
    with open_app(choice, ScreenChoice(size=(800, 480)), seed=1) as app:
        box, clock = app.box, app.box.clock
        table = Table(clock, choice.pin_map())
        loop = Loop(box, app.window, Flow(box).start())
        give_up_ns = clock.now_ns() + GIVE_UP_NS
        while not (loop.frame and isinstance(loop.frame.scene, Winner)):
            assert clock.now_ns() < give_up_ns, f"stuck at {loop.frame.scene}"
            loop.run(until_ns=clock.now_ns() + 50 * MS)
            table.look(loop.mode, loop.frame.scene)
        game, rulings = table.match.game, [fact for fact in table.facts if isinstance(fact, Ruling)]
        return {
            "rules": game.rules.name,
            "players": list(table.match.state.players),
            "cards": game.cards_laid,
            "seconds": (table.facts[-1].at_ns - table.facts[0].at_ns) / SECOND,
            "noise": table.noise,
            "races": table.races,
            "ruled": {verdict: [each.seat for each in rulings if each.verdict is verdict] for verdict in Verdict},
            "winner": game.winner,
            "hands": {seat: len(game.hands[seat]) for seat in SEATS},
            "run_again": sum(isinstance(fact, Hidden) for fact in table.facts),
            "stragglers": box.controls.devices.input_group.stragglers,
        }
