"""Whole games: fingers on the rig's buttons, the firmware, the pty, and the box's own loop, match and referee."""

from random import Random
from types import SimpleNamespace

import pytest

from ratscrew.box.headless import SilentSpeaker
from ratscrew.box.input_choice import InputChoice, open_buttons
from ratscrew.box.loop import Loop
from ratscrew.box.play.match_mode import MatchMode
from ratscrew.box.shared_state import Box
from ratscrew.clock import MS, SECOND, US
from ratscrew.engine.position import deal
from ratscrew.formats.notation import parse_deal
from ratscrew.formats.rule_keys import with_keys
from ratscrew.formats.rules_file import load_rules
from ratscrew.match.player import guest
from ratscrew.match.setup import MatchSetup
from ratscrew.referee.facts import Hidden, Ruling, Shown, Verdict
from tests.devices.board.support import flip, need_tool, slap

RULES = with_keys(load_rules("standard"), {"show_ms": 200, "collect_ms": 200, "pause_ms": 200, "sweep_ms": 100})


class Party:
    def __init__(self, rig, position):
        self.rig = rig
        self.box = Box(rig, open_buttons(InputChoice(serial=rig.port), rig), SilentSpeaker(), None)
        players = tuple(guest(seat) for seat in range(1, len(position.hands) + 1))
        self.match = MatchMode(
            self.box.controls, None, MatchSetup(RULES, position, players, 1), paused=None, finished=lambda match: match
        )
        self.game, self.heard = self.match.game, []
        self.match.referee.listeners.append(self.heard.append)
        self.loop = Loop(self.box, SimpleNamespace(pump=list, show=lambda frame: rig.now_ns()), self.match)

    @property
    def veil(self):
        return self.loop.frame.scene.veil

    def facts(self, kind):
        return [fact for fact in self.heard if isinstance(fact, kind)]

    def verdicts(self):
        return [(ruling.seat, ruling.verdict) for ruling in self.facts(Ruling)]

    def wait(self, ms):
        for _ in range(ms):
            self.rig.sleep(MS)
            self.loop.turn()

    def until(self, happened, limit_s=10):
        give_up_ns = self.rig.now_ns() + limit_s * SECOND
        while not happened():
            assert self.rig.now_ns() < give_up_ns
            self.wait(1)

    def lay(self):
        """The seat whose lamp is lit presses flip."""
        self.wait(60)
        assert self.rig.lit == {self.game.turn}
        shown = len(self.facts(Shown))
        self.rig.press(flip(self.game.turn), self.rig.now_ns() + 2 * MS, hold_ns=20 * MS, bounces=2)
        self.until(lambda: len(self.facts(Shown)) > shown)

    def race(self, first, second):
        at_ns = self.rig.now_ns() + 50 * MS
        self.rig.press(slap(first), at_ns, bounces=3)
        self.rig.press(slap(second), at_ns + 25 * US, bounces=1)

    def play_out(self, chance):
        """Returns the verdicts that the fingers deserved."""
        deserved, game = [], self.game
        while not game.ending:
            if game.patterns_at(len(game.pile)):
                first, second = (1, chance.choice(game.seats[1:]))[:: 1 if chance.random() < 0.8 else -1]
                deserved += [(first, Verdict.WON), (second, Verdict.LATE)]
                self.race(first, second)
                self.until(lambda: not game.pile)
            elif game.owed_to:
                self.until(lambda: not game.pile)
            else:
                self.lay()
        self.wait(20)
        return deserved


@pytest.fixture
def party(rig):
    parties = []

    def start(position):
        parties.append(Party(rig, parse_deal(position) if isinstance(position, str) else position))
        return parties[-1]

    yield start
    for party in parties:
        party.box.close()


@pytest.mark.parametrize(
    "position",
    [
        pytest.param("5H 9C 3D QD / 5S 2D 9H 4C", id="short"),
        pytest.param(deal(RULES, 6, Random(1)), id="52 cards, 6 seats", marks=pytest.mark.slow),
    ],
)
def test_a_whole_game_under_real_micropython(party, position):
    need_tool("micropython")
    table = party(position)
    deserved = table.play_out(Random(1))
    assert table.verdicts() == deserved != []
    assert not any(ruling.dead_heat for ruling in table.facts(Ruling))
    assert sum(map(len, table.game.hands.values())) == len(table.game.hands[table.game.winner]) > 0
    assert not table.facts(Hidden) and table.box.controls.devices.input_group.stragglers == 0
    print(table.game.cards_laid, "cards,", len(deserved) // 2, "races")


def test_slaps_closer_than_20_us_are_a_dead_heat(rig, party):
    table = party("5H 9C 2C / 5S KD")
    table.lay()
    table.lay()
    at_ns = rig.now_ns() + 50 * MS
    rig.press(slap(1), at_ns)
    rig.press(slap(2), at_ns + 15 * US)
    table.wait(100)
    assert table.verdicts() == [(2, Verdict.WON), (1, Verdict.LATE)]  # it has fewer cards
    assert all(ruling.dead_heat for ruling in table.facts(Ruling))


def double_on_the_table(party):
    table = party("5H 9C / 5S KD")
    table.lay()
    table.lay()
    return table


def the_moment_is_run_again(table):
    table.until(lambda: table.veil and table.veil.headline == "AGAIN")
    assert "may have been lost" in table.veil.detail and not table.loop.frame.scene.pile
    table.until(lambda: table.facts(Shown)[-1].again)
    assert not table.veil and table.loop.frame.scene.pile == ("5H", "5S") and not table.verdicts()
    table.race(2, 1)
    table.wait(100)
    assert table.verdicts() == [(2, Verdict.WON), (1, Verdict.LATE)]
    table.lay()


def test_unplugged_in_a_race_the_game_pauses_says_why_and_goes_on(rig, party):
    table = double_on_the_table(party)
    table.race(1, 2)
    rig.unplug()
    table.wait(5000)  # long enough for an idle seat to be flipped for, if the game were running
    assert rig.port in table.veil.detail and "unplugged. Plug it back in" in table.veil.detail
    assert table.game.cards_laid == 2 and not table.loop.frame.scene.pile
    rig.plug()
    the_moment_is_run_again(table)


def test_rebooted_in_a_race_the_game_pauses_says_why_and_goes_on(rig, party):
    table = double_on_the_table(party)
    table.race(1, 2)
    table.wait(45)
    rig.order(reset=True)
    table.until(lambda: table.veil)
    assert "restarted" in table.veil.detail
    the_moment_is_run_again(table)


def test_a_bad_checksum_on_the_winning_slap_does_not_hand_the_pile_to_the_runner_up(rig, party):
    table = double_on_the_table(party)
    table.wait(30)  # until the flip button is open again
    rig.order(damage="flip")
    at_ns = rig.now_ns() + 10 * MS
    rig.press(slap(1), at_ns)
    rig.press(slap(2), at_ns + 20 * MS)
    the_moment_is_run_again(table)
