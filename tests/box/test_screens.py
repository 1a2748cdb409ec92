"""Every screen that a real evening passes through is drawn whole."""

from dataclasses import replace

import pytest

from ratscrew.match.player import Player
from ratscrew_display.painter import Painter
from ratscrew_display.scene import Winner
from tests.box.support import Party
from tests.display.support import text_faults


def evening(party, seats):
    """Yields the name of each screen while it is up."""
    yield "attract", party.wait(9000)
    yield "lobby", party.join(*range(1, seats + 1))
    yield "kids", party.choose("Kids")
    yield "who climbs", party.choose("Back").choose("The ladder")
    yield "ladder", party.choose("Player 1")
    party.choose("Lobby")
    yield "naming", party.flip(2).flip(2).slap(2).flip(2)
    yield "custom", party.slap(2).slap(2).custom()
    for submenu in ("Patterns", "Head starts", "Screen and sound"):
        yield submenu, party.choose(submenu)
        party.start()
    yield "rules", party.choose("Rules", times=5).choose("Match").start()
    players = tuple(
        Player(seat, f"Player {seat}" if seat % 2 else "WWW", head_start_ms=75 * (seat == 2))
        for seat in range(1, seats + 1)
    )
    hands = " / ".join(["KH 9S 6D 2C", "4C 7D 7S 9H", *["3H"] * (seats - 2)])
    party.deal(
        hands, "expert", players, minutes=5, piles=2, patterns=["double", "top-bottom", "flush"], sit_out_cards=1
    )
    yield "challenge", party.lay(1, 2, 2)
    yield "penalty", party.slap(1).wait(500)
    yield "photo finish", party.lay(2).slap(*range(2, seats + 1), 1).wait(600)
    yield "pause", party.pause()
    yield "replay", party.choose("Replay the last slap").wait(6000)
    party.start()
    for submenu in ("Someone is leaving", "End the match"):
        yield submenu, party.choose(submenu)
        party.start()
    yield "service", party.hold_start()
    for page in ("Button and lamp test", "Shut down", "Advanced", "Frame times", "Reset scores"):
        yield page, party.choose(page)
        if page != "Advanced":
            party.start()
    yield "calibration", party.choose("Calibrate")
    yield "its first step", party.choose("Every step")
    yield "countdown", party.hold_start().start().start().start().start()
    party.deal(" / ".join(["5H", "5S", *["3H"] * (seats - 2)]), players=players, piles=1).lay(1, 2)
    party.slap(*range(1, seats + 1)).until(lambda: isinstance(party.scene, Winner))
    yield "winner", party.wait(2500)
    party.box.records.flush()
    yield "leaderboard", party.flip(1).choose("Leaderboard")
    party.loop.mode = party.flow.recover(KeyError("x" * 500))
    yield "error", party.wait(100)


@pytest.mark.parametrize("seats", [2, *(pytest.param(n, marks=pytest.mark.slow) for n in (3, 4, 5)), 6])
def test_no_text_is_cut_or_overlapping(installed, monkeypatch, seats):
    with Party(seats=seats, turn_ms=40) as party:
        frames = {name: party.loop.frame for name, _ in evening(party, seats)}
    for size in [(800, 480), (1920, 1080)]:
        for layout in ("table", "tv"):
            painter = Painter(size)
            for name, frame in frames.items():
                painter.paint(replace(frame, layout=layout), 0)
                assert text_faults(painter) == [], (name, layout, size)
