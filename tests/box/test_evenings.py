"""Fuzzed evenings: many guests, two running copies, restarts, power cuts, wrong clocks and full disks.

A plain model knows each real guest. Whatever happens, no name has two owners, nothing that was saved is lost, and no
screen waits for a seat that no button works.
"""

import time
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from random import Random

import pytest

from ratscrew.box.names.known_names import EVENING_S
from ratscrew.box.names.name_index import NameGroup, index_of
from ratscrew.box.party.night_state import Guest, Night
from ratscrew.clock import SECOND
from ratscrew.match.player import name_key
from ratscrew.records.model import ReactionHistory
from ratscrew.records.reading import read_roster, read_standings
from ratscrew_display.scene import Podium, Winner
from tests.box.names.test_gamepads_come_back import BLUE, RED, plug, press, seats
from tests.box.names.test_names import shown
from tests.box.party.support import called
from tests.box.support import Party
from tests.records.support import full_disk

DAY_S = 86400


@dataclass
class Human:
    name: str
    wins: int = 0
    beaten: int = 0
    head_start: int = 0


class Evenings:
    def __init__(self, home, monkeypatch, seed):
        self.home, self.rng, self.now_s = home, Random(seed), 1_800_000_000
        monkeypatch.setattr(time, "time", lambda: self.now_s)
        monkeypatch.setattr("ratscrew.records.roster_store.REFRESH_WAIT_S", 60)  # however busy this machine is
        self.humans, self.arrivals, self.happened = [], 0, Counter()
        self.boxes, self.last_at = [None, None], [{}, {}]  # and who has sat at each seat of each copy this evening
        for copy in (0, 1):
            self.switch_on(copy)

    def switch_on(self, copy):
        self.boxes[copy], self.last_at[copy] = Party(turn_ms=50, seed=self.rng.random()), {}
        return self.boxes[copy]

    def restart(self, copy):
        self.boxes[copy].unplug()
        return self.switch_on(copy)

    def owner(self, name):
        owners = [human for human in self.humans if name_key(human.name) == name_key(name)]
        assert len(owners) <= 1
        return owners[0] if owners else None

    def sit_down(self, copy, *places):
        """Nobody is given a name unless it had that seat this evening, in this run of this copy."""
        party = self.boxes[copy]
        party.loop.mode = party.flow.attract()
        party.loop.mode = party.flow.lobby(places)
        for seat, player in party.box.people.items():
            assert not player.named or player.name == self.last_at[copy].get(seat)
        return party.wait(700)

    def take_name(self, copy, seat, human=None):
        """By the seat's own buttons. A newcomer takes what is offered."""
        party = self.boxes[copy].flip(seat)
        if human:
            self.find(party, seat, human.name)
        else:
            assert not self.owner(shown(party, seat))
            human = Human(party.slap(seat).box.people[seat].name)
            self.humans.append(human)
            self.arrivals += 1
            assert party.box.records.reaction_history(human.name) == ReactionHistory()
        player = party.box.people[seat]
        assert (self.owner(player.name), party.box.progress.beaten(player)) == (human, human.beaten)
        assert player.head_start == human.head_start
        self.last_at[copy] |= {each: person.name for each, person in party.box.people.items()}
        return human

    def find(self, party, seat, name):
        """A guest who knows how their name begins takes "Find my name", and then each group that holds it."""
        seated = [player.name for player in party.box.people.values()]
        among = [each for each in party.box.names.known() if each not in seated]
        next_step = None if name in seated else "Find my name"
        for _ in range(300):
            if shown(party, seat) == name:
                return party.slap(seat)
            if shown(party, seat) == next_step:
                party.slap(seat)
                groups = (each for each in index_of(among) if isinstance(each, NameGroup) and name in each.names)
                next_step, among = next(groups, (None, ()))
            else:
                party.flip(seat)
        raise AssertionError(f"{name} cannot be reached")

    # What can happen. Each is given the copy that it happens at.

    def match(self, copy):
        rng, party, table = self.rng, self.sit_down(copy, 1, 2, 3, 4), {}
        for seat in (2, 3, 4):
            others = [human for human in self.humans if human not in table.values()]
            returning = rng.choice(others) if others and rng.random() < 0.25 else None
            if returning and party.box.people[seat].name == returning.name:
                table[seat] = returning
            else:
                table[seat] = self.take_name(copy, seat, returning)
            if rng.random() < 0.3:
                table[seat].head_start = rng.choice((0, 75))
                party.box.names.give_head_start(seat, table[seat].head_start)
            if rng.random() < 0.3:
                rung = rng.randrange(8)
                table[seat].beaten = max(table[seat].beaten, rung + 1)
                party.box.progress.beat(party.box.people[seat], rung)
        winner = rng.choice(list(table))
        party.deal("5H / 5S / 2C / 3C", players=tuple(party.box.people.values()), piles=1).play_out(winner)
        table[winner].wins += 1

    def rename_or_forget(self, copy):

        records, human = self.boxes[copy].box.records, self.rng.choice(self.humans)
        records.roster.refresh()
        wanted = self.rng.choice(
            [f"İpek {self.arrivals}", f"Зоя {self.arrivals}", self.rng.choice(self.humans).name.upper()]
        )
        new, why_not = records.name_for(human.name, wanted)
        assert bool(why_not) == (self.owner(wanted) not in (None, human)) and not records.why_not_change(human.name)
        if self.rng.random() < 0.3:
            records.forget(human.name)
            self.humans.remove(human)
        elif not why_not:
            records.rename(human.name, new)
            human.name = new

    def wrong_clock(self, copy):
        self.now_s = self.rng.choice([DAY_S, self.now_s - 14 * DAY_S, self.now_s + 400 * DAY_S]) % 2**31

    def days_pass(self, copy):
        self.boxes[copy].clock.sleep((EVENING_S + 1) * SECOND)
        self.last_at[copy] = {}

    def disk_fills(self, copy):
        """Then either room is made, or the power goes and what waited was never saved."""
        saved = deepcopy(self.humans)
        with full_disk():
            for _ in range(self.rng.randint(1, 3)):
                self.match(copy)
            assert not self.boxes[copy].box.records.flush()
            if self.rng.random() < 0.5:
                self.boxes[copy].unplug()
                self.boxes[copy].box.records._writer.close(60)
                self.humans = saved
                self.switch_on(copy)

    def night(self, copy):
        """Six guests on four wired seats and two gamepads. The power goes at the call, or in the match."""
        if len(self.humans) < 6:
            return
        rng, party = self.rng, self.restart(copy)
        press(plug(party.join(1, 2, 3, 4), RED, BLUE), RED, BLUE)
        party.box.night_store.keep(
            Night(6, minutes=1, guests=tuple(Guest(each.name) for each in rng.sample(self.humans, 6)))
        )
        party.loop.mode = party.flow.party.go_on()
        table = called(party.wait(500))
        if in_play := rng.random() < 0.5:
            press(party.slap(1, 2, 3, 4), RED, BLUE).until_playing()
        pads = rng.sample((RED, BLUE), 2)
        party = plug(self.restart(copy), *pads).wait(500)
        party.box.settings.override(automatic_dealing=True)
        press(party, pads[0]) if rng.random() < 0.5 else party.start()
        if not in_play:
            press(party.wait(500).slap(1, 2, 3, 4), *pads)
        match = press(party.until_playing(), *pads).flow.match
        assert seats(party, RED, BLUE) == [5, 6] and {n: each.name for n, each in match.state.players.items()} == table
        while not isinstance(party.scene, Winner | Podium):
            party.slap(1) if match.game.patterns_at(match.referee.seen) else party.flip(2)
        if match.game.winner:
            self.owner(table[match.game.winner]).wins += 1
        assert len(party.flow.party.night.games) == 1
        party.box.night_store.keep(Night(4))
        self.restart(copy)

    def step(self):
        weights = {
            "match": 10,
            "restart": 3,
            "wrong_clock": 2,
            "days_pass": 1,
            "disk_fills": 2,
            "rename_or_forget": 2,
            "night": 1,
        }
        (what,), copy = (
            self.rng.choices(list(weights), weights.values()) if self.humans else ["match"],
            self.rng.randrange(2),
        )
        getattr(self, what)(copy)
        self.happened[what] += 1
        assert self.boxes[copy].box.records.flush()
        self.check_what_is_saved()

    def check_what_is_saved(self):
        wins = Counter()
        for row in read_standings(self.home)[1]:
            wins[row.name] += row.wins
        people = read_roster(self.home).people.values()
        stored = [Human(each.name, wins.pop(each.name, 0), each.beaten, each.head_start) for each in people]
        assert not wins and sorted(stored, key=str) == sorted(self.humans, key=str)


@pytest.mark.parametrize(
    ("seed", "guests"), [(0, 15), *(pytest.param(n, 300, marks=pytest.mark.slow) for n in (1, 2, 3))]
)
def test_nobody_gets_anothers_name_and_nothing_saved_is_lost(home, monkeypatch, seed, guests):
    evenings = Evenings(home, monkeypatch, seed)
    while evenings.arrivals < guests:
        evenings.step()
    for party in evenings.boxes:
        party.unplug()
    assert guests < 300 or len(evenings.happened) == 7
