"""`replay --watch` shows what the live screen showed."""

from copy import copy
from dataclasses import replace
from random import Random

import pytest
from click.testing import CliRunner

from ratscrew.box.play.match_replay import ReplayMode
from ratscrew.box.play.table_view import TableView
from ratscrew.cli.replay import command
from ratscrew.clock import MS, VirtualClock
from ratscrew.inputs.signals import Button, Gap, Role
from ratscrew.match.events import Restarted
from ratscrew.match.player import Player
from ratscrew.records.reading import read_match
from ratscrew.referee.facts import Hidden, Resumed
from ratscrew_display.scene import Play, Winner
from ratscrew_display.window.window import Window
from tests.box.support import Party
from tests.records.support import HOUSE_RULES


def watch(home):
    """Every scene of the last match's replay."""
    with Party(seats=6, turn_ms=100, first=lambda flow: ReplayMode(flow.box.controls, read_match(home))) as party:
        party.until(lambda: party.loop.mode is None, 600)
        return [frame.scene for frame in party.desk.frames]


@pytest.fixture
def seen(monkeypatch):
    """What the table looks like at the instant of each event, but for when its animations began."""
    scenes, hear = [], TableView.hear

    def hear_and_look(view, event):
        hear(view, event)
        if not (view.state.setup.rules.piles == 12 or isinstance(event, Restarted)):  # not the attract screen's game
            look = copy(view)
            look.advance(event.at_ns)
            scene = look.scene()
            timed = {name: getattr(scene, name) for name in ("call", "lay", "sweep", "burn")}
            scenes.append((type(event), replace(scene, **{n: v and replace(v, at_ns=0) for n, v in timed.items()})))

    monkeypatch.setattr(TableView, "hear", hear_and_look)
    return scenes


def play_wildly(party, rng):
    """Slaps right and wrong, latecomers, leavers, pauses and lost edges, to the end of the match."""
    while match := party.flow.match:
        chance, slapping = rng.random(), 0.3 if match.game.patterns_at(match.referee.seen) else 0.02
        for seat in range(1, 7):
            for role, rate in ((Role.SLAP, slapping), (Role.FLIP, 0.8 if seat == match.game.turn else 0.03)):
                if rng.random() < rate:
                    party.press(Button(role, seat), after_ms=rng.choice([0, rng.uniform(0, 150)]))
        party.wait(300)
        if chance < 0.01:
            match.referee.gap(Gap(party.clock.now_ns(), party.clock.now_ns() + MS))
        elif chance < 0.04 and not (match.state.hidden or match.game.ending):
            party.start().until(lambda m=match: party.loop.mode is not m, 20)
            if party.flow.match:
                if len(party.box.people) > 2:
                    match.leave(rng.choice(list(party.box.people)))
                party.start().until_playing()


@pytest.mark.parametrize("seed", [*range(6), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(6, 60))])
def test_for_any_match_the_replay_shows_what_the_live_screen_showed(home, seen, seed):
    rng = Random(seed)
    seats = range(1, rng.randint(2, 5) + 1)
    players = tuple(Player(s, f"P{s}", "sharp:gambler" * (s == 3), rng.choice([0, 0, 150])) for s in seats)
    hands = " / ".join(" ".join(rng.choices(["3", "4", "7", "7", "10", "J", "Q"], k=6)) for _ in seats)
    keys = rng.choice(HOUSE_RULES) | {"minutes": 0.5}
    with Party(seats=6, turn_ms=50) as party:
        play_wildly(party.deal(hands, rng.choice(["party", "expert", "full-contact"]), players, **keys), rng)
        winner = party.scene
    live = list(seen)
    seen.clear()
    replayed = watch(home)
    assert len(live) > 10 and seen == live
    assert replace(replayed[-1], at_ns=0) == replace(winner, at_ns=0, own_bests=())  # those are not in the record


def test_a_match_that_was_cut_by_the_plug_is_replayed_as_one_game_with_the_same_clock(home, seen):
    with Party(seats=6) as party:
        party.deal("5 2 8 8 / 5 3 9 8", minutes=1).lay(1).wait(2500).lay(2).slap(2).wait(1500).lay(2)
    seen.clear()
    with Party(seats=6) as party:
        party.start().until_playing().lay(2, 1).slap(1)
        party.pause().choose("End the match").choose("Yes, end it").wait(5000)
    after_the_cut = [each for each in seen if each[0] not in (Hidden, Resumed)]
    seen.clear()
    watch(home)
    assert after_the_cut[0][1].clock.label == "0:57"
    assert [each for each in seen if each[0] not in (Hidden, Resumed)][-len(after_the_cut) :] == after_the_cut


def test_a_timed_game_is_replayed_with_its_clock_who_sat_out_and_its_winner(home):
    with Party(seats=6) as party:
        party.deal("2 7 9 / 3 6 7 9", "party", minutes=0.02).lay(1).slap(2).lay(2, 1, 2).slap(1).wait(300)
        party.until(lambda: isinstance(party.scene, Winner), 30)
    scenes = watch(home)
    plays = [scene for scene in scenes if isinstance(scene, Play)]
    assert {scene.caption for scene in plays} == {"Replay"}
    assert {scene.clock.label for scene in plays if scene.clock} >= {"0:01", "LAST PILE"}
    assert (scenes[-1].headline, scenes[-1].detail) == ("PLAYER 1 WINS", "With the most cards when time ran out")


def test_whoever_sits_out_is_shown_sitting_out(home):
    with Party(seats=6) as party:
        party.deal("2 4 7 9 / 3 6 8 9 5", sit_out_cards=3).lay(1).slap(2).wait(1300).lay(2)
        assert party.scene.seats[1].sit_out == (3, 4)
    last = watch(home)[-1]
    assert (last.seats[1].sit_out, last.caption) == ((3, 4), "The record ends here")


def test_the_command_plays_it_in_a_window(monkeypatch):
    with Party() as party:
        party.deal("5 / 5").lay(1, 2).slap(2).wait(500)
    frames = []
    monkeypatch.setattr("ratscrew.box.app.RealClock", VirtualClock)
    monkeypatch.setattr("ratscrew_display.window.window._UNSEEN", ())
    monkeypatch.setattr(Window, "show", lambda window, frame: frames.append(frame))
    assert CliRunner().invoke(command, ["--watch"], catch_exceptions=False).exit_code == 0
    assert ("5", "5") in [getattr(frame.scene, "pile", ()) for frame in frames]
    assert frames[-1].scene.headline == "PLAYER 2 WINS"
