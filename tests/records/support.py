"""Matches played through the real referee into the real records."""

import errno
import sqlite3
from contextlib import closing
from random import Random
from unittest.mock import patch

from ratscrew.clock import MS, SECOND, US
from ratscrew.engine.cards import fresh_cards
from ratscrew.engine.game import GameEngine
from ratscrew.engine.position import Position
from ratscrew.formats.rule_keys import with_keys
from ratscrew.formats.rules_file import load_rules
from ratscrew.inputs.signals import CPU_TIMING, KEY_TIMING, PIN_TIMING, Button, Gap, Press, Role, Timing
from ratscrew.match.auto_head_start import auto_head_starts
from ratscrew.match.events import Joined
from ratscrew.match.player import Player, guest
from ratscrew.match.setup import MatchSetup
from ratscrew.match.state import MatchState
from ratscrew.records.model import OpenMatch
from ratscrew.records.records import Records
from ratscrew.referee.agenda import Order, OrderKind
from ratscrew.referee.facts import Hidden, Laid, Left, Resumed, Ruling, Shown, Taken
from ratscrew.referee.referee import Referee, RefereeOptions
from ratscrew.scripts.parse import parse_script
from ratscrew.scripts.run import run_script

ANN, BO = Player(1, "Ann"), Player(2, "Bo")
# Ann takes a double in 250 ms, Bo slaps falsely, and Ann takes another in 300 ms, 2 ms ahead of him.
SHORT = (
    "deal 5H 9C 7D / 5S 2D 9D; 1000 flip 1; 2000 flip 2; 2250 slap 1;"
    "4000 flip 1; 4500 slap 2; 5000 flip 2; 5300 slap 1; 5302 slap 2"
)


def scripted(text):
    script = parse_script(text.replace(";", "\n"), "test")
    return script, run_script(script).facts


class Sitting:
    """A referee joined to a match's log, as the box joins them."""

    def __init__(self, records, start, start_ns=0, **table):
        resumed = isinstance(start, OpenMatch)
        self.setup = start.setup if resumed else start
        self.players = {player.seat: player for player in self.setup.players}
        self.game = GameEngine(self.setup.rules, start.position)
        self.state = start.state() if resumed else MatchState(start)
        table |= {"head_starts_ns": self.state.head_starts_ns, "next_head_starts": self._next_head_starts}
        table["pars_ns"] = self.state.pars_ns
        played_ns = start.played_ns if resumed else 0
        self.referee = Referee(self.game, RefereeOptions(start_ns, played_ns, **table))
        self.referee.listeners.append(self._hear)
        self.log = records.resume(start, start_ns) if resumed else records.begin(start, start_ns)
        self.facts = []

    def _next_head_starts(self, at_ns):
        return auto_head_starts(self.state, at_ns)

    def _hear(self, fact):
        if isinstance(fact, Ruling) and fact.seat not in self.players:
            self.players[fact.seat] = guest(fact.seat)
            self.log.event(Joined(fact.at_ns, guest(fact.seat)))
        self.facts.append(fact)
        self.state.apply(fact)
        self.log.event(fact)
        if isinstance(fact, Taken | Left) and not self.game.pile:
            self.log.checkpoint(self.game.position(), self.referee.clock.played_ns(fact.at_ns))
        if isinstance(fact, Left):
            self.players.pop(fact.seat, None)

    def press(self, press):
        self.referee.press(press)
        self.log.press(press)

    def until(self, at_ms):
        self.referee.advance(self.referee.options.start_ns + at_ms * MS)
        return self


def sit(records, text=SHORT, players=(ANN, BO), start_ns=0, resume=None, **setup):
    """A match whose presses are a script's; `.until(ms)` plays it."""
    script = parse_script(text.replace(";", "\n"), "test")
    start = resume or MatchSetup(script.rules, script.position, tuple(players), 7, **setup)
    sitting = Sitting(records, start, start_ns, appears=lambda at_ns: at_ns)
    for at_ns, verb, seat, heirs in script.actions:
        if verb in ("flip", "slap"):
            sitting.press(Press(Button(Role(verb), seat), start_ns + at_ns))
        else:
            kind = {"leave": OrderKind.LEAVE, "pause": OrderKind.PAUSE, "resume": OrderKind.RESUME}[verb]
            sitting.referee.order(Order(kind, start_ns + at_ns, seat, seated=heirs))
    return sitting


def keep(folder, text=SHORT, players=(ANN, BO), until_ms=60_000, **setup):
    """One run of the program, in which one match is played."""
    records = Records(folder)
    sitting = sit(records, text, players, **setup).until(until_ms)
    assert records.flush()
    records.close()
    return sitting


def full_disk():
    """While this context lasts, the records can be read and not written."""
    return patch(
        "ratscrew.records.migrations.transaction", side_effect=OSError(errno.ENOSPC, "No space left on device")
    )


def multiply(home, matches, people=1000):
    """Copies of the first match, each with a new person on the board, up to that many people."""
    with closing(sqlite3.connect(home / "records.db")) as file, file:
        numbers = f"WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {matches})"
        file.execute(
            f"{numbers} INSERT INTO matches SELECT i, began, demo, state, winner, piles, size, scored, writer, setup "
            "FROM n, matches WHERE number = 1"
        )
        file.execute(f"{numbers} INSERT INTO entries SELECT i, first, lines FROM n, entries WHERE match = 1")
        some = f"FROM n WHERE i <= {people}"
        file.execute(f"{numbers} INSERT INTO weeks SELECT 'P' || i, 0, '2026-01-05', 1, 200, 200, '{{}}' {some}")
        file.execute(f"{numbers} INSERT INTO people SELECT 'p' || i, 'P' || i, i, 0, 0, '{{}}' {some}")
        file.execute(
            f"{numbers} INSERT INTO standings SELECT 1, 'P' || i, '', 0, 9, i % 9, 200, 300, 5, 5, '{{}}' {some}"
        )


TIMINGS = (PIN_TIMING, KEY_TIMING, CPU_TIMING, Timing("board", 1 * US, 140 * US))
HOUSE_RULES = (
    {"out_of_turn": "burn"},
    {"penalty": "forfeit"},
    {"penalty": "give", "penalty_cards": 2},
    {"false_start_ms": 120},
    {"short_payer": "challenger", "ten_cancels": True},
    {"slap_in": False},
    {"minutes": 0.4},
    {"piles": 4},
    {"show_ms": 350, "collect_ms": 800, "grace_ms": 250},
    {"custom": {'#1 "it’s" \\ 😀': "7", "two": "? 4"}},
)


class Rabble:
    """Seeded players who do everything that can be done at a table, the plug included."""

    def __init__(self, folder, preset, seed):
        self.folder, self.rng = folder, Random(f"{preset} {seed}")
        rng, rules = self.rng, load_rules(preset)
        for keys in rng.sample(HOUSE_RULES, rng.randint(0, 3)):
            rules = with_keys(rules, keys)
        seats = 2 if rules.self_paced else rng.randint(2, 6)
        playing = range(1, seats + 1 - (seats > 2 and rng.random() < 0.3))
        # Few ranks, so that there is much to slap.
        cards = [card for card in fresh_cards(1, rules.jokers) if card.rank in (-1, 3, 4, 7, 10, 11, 12)]
        rng.shuffle(cards)
        each = len(cards) // len(playing)
        hands = tuple(tuple(cards[n * each :][: each * (n + 1 in playing)]) for n in range(seats))
        position = Position(hands, tuple(cards[each * len(playing) :]), rng.choice(playing))
        starts_ms = rng.choice([(0,), (0, "auto", 75, 500)])
        players = tuple(Player(seat, f"P{seat}").with_head_start(rng.choice(starts_ms)) for seat in playing)
        self.setup = MatchSetup(rules, position, players, seed)
        inputs = rng.sample(TIMINGS, rng.randint(1, 3))
        self.timings = {seat: rng.choice(inputs) for seat in range(1, seats + 1)}
        self.widest_ns = max(one.dead_heat_ns(other) for one in inputs for other in inputs)
        self.tick_ns = rng.choice([1, 1, MS, 50 * MS])  # a coarse clock makes things happen at one instant
        self.lag_ns = rng.choice([0, 60 * MS])
        self.sittings = []

    def play(self, seconds=40):
        for _ in range(self.rng.randint(1, 3)):
            records = Records(self.folder)
            start = records.open_match() if self.sittings else self.setup
            if start:
                self._sit(records, start, self._any(seconds * SECOND))
                assert records.flush()
            records.close()
        return self.sittings[-1]

    def _any(self, most_ns):
        return self.rng.randint(0, most_ns // self.tick_ns) * self.tick_ns

    def _sit(self, records, start, length_ns):
        rng, start_ns = self.rng, self._any(10**6 * SECOND)
        self.sitting = sitting = Sitting(
            records,
            start,
            start_ns,
            seed=rng.getrandbits(32),
            widest_dead_heat_ns=self.widest_ns,
            flips_for_idle=True,
            dealt_for={seat for seat in self.timings if rng.random() < 0.5},
            appears=lambda at_ns: at_ns + self.tick_ns + self._any(self.lag_ns),
        )
        self.sittings.append(sitting)
        self._pressed = {}
        referee = sitting.referee
        referee.listeners.append(self._react)
        for at_ns in range(start_ns, start_ns + length_ns, 500 * MS):
            at_ns += self._any(499 * MS)
            seat, chance = rng.choice(list(self.timings)), rng.random()
            self._press(Role.FLIP, 1 if rng.random() < 0.3 else seat, at_ns)
            if chance < 0.06:
                self._press(Role.SLAP, seat, at_ns + self._any(400 * MS))
            elif chance < 0.09:
                referee.order(Order(OrderKind.PAUSE, at_ns))
            elif chance < 0.12:
                referee.gap(Gap(at_ns, at_ns + self._any(300 * MS)))
            elif chance < 0.13:
                self._leave(seat, at_ns)
        referee.advance(start_ns + length_ns)

    def _leave(self, seat, at_ns):
        player = self.sitting.players.get(seat)
        if player and not self.setup.rules.self_paced:
            self.sitting.referee.order(Order(OrderKind.LEAVE, at_ns, seat))

    def _press(self, role, seat, at_ns):
        earlier = self._pressed.setdefault((role, seat), [])
        if all(abs(at_ns - each.at_ns) > (35 if role is Role.SLAP else 130) * MS for each in earlier):  # as a hand can
            earlier.append(Press(Button(role, seat), at_ns, self.timings[seat]))
            self.sitting.press(earlier[-1])

    def _react(self, fact):
        rng, referee, game = self.rng, self.sitting.referee, self.sitting.game
        if isinstance(fact, Shown) and game.patterns_at(referee.seen):
            at_ns = fact.at_ns + self._any(1500 * MS)
            spread_ns = rng.choice([0, 200 * US, 2 * MS, 600 * MS])
            for seat in self.timings:
                if rng.random() < 0.7:
                    self._press(Role.SLAP, seat, at_ns + self._any(spread_ns))
            if rng.random() < 0.15:
                at_ns += self._any(300 * MS)
                referee.gap(Gap(at_ns, at_ns))
        elif isinstance(fact, Laid) and rng.random() < 0.04:
            for after_ns in (1, 50 * MS):
                self._press(Role.SLAP, fact.seat, fact.at_ns + after_ns)
        elif isinstance(fact, Hidden) and fact.lost and rng.random() < 0.5:
            self._press(Role.SLAP, rng.choice(list(self.timings)), fact.at_ns + self._any(2 * SECOND))
        elif isinstance(fact, Hidden) and not fact.lost:
            if rng.random() < 0.3:
                self._leave(rng.choice(list(self.timings)), fact.at_ns)
            referee.order(Order(OrderKind.RESUME, fact.at_ns + self._any(3 * SECOND)))
        elif isinstance(fact, Resumed) and rng.random() < 0.1:
            referee.order(Order(OrderKind.PAUSE, fact.at_ns))
