"""A twelve-hour party on the virtual clock, with drawing, records and random mashing."""

import gc
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from ratscrew.box.play.match_mode import MatchMode
from ratscrew.box.practice.drill_mode import DrillMode
from ratscrew.clock import SECOND
from ratscrew.inputs.signals import START, Button, Role
from ratscrew_display.painter import Painter
from ratscrew_display.scene import Guide
from tests.box.support import Party


def resident_mb():
    status = Path("/proc/self/status")
    return int(status.read_text().partition("VmRSS:")[2].split()[0]) / 1024 if status.exists() else 0


@pytest.mark.slow
def test_twelve_hours_bring_no_crash_and_no_growth():
    rng, painter, sizes = Random(12), Painter((1024, 600)), []
    seconds_in = Counter()
    with Party(seats=6, turn_ms=250) as party:
        party.join(1, 2, 3).choose("Practice").choose("Table drill")  # which chance alone seldom finds
        for hour in range(1, 13):
            while party.clock.now_ns() < hour * 3600 * SECOND:
                match = party.loop.mode if isinstance(party.loop.mode, MatchMode) else None
                slapping = 0.5 if match and match.game.patterns_at(match.referee.seen) else 0.02
                for seat in range(1, 7):
                    for role, rate in ((Role.SLAP, slapping), (Role.FLIP, 0.3 if match else 0.05)):
                        if rng.random() < rate:
                            party.press(Button(role, seat), after_ms=rng.uniform(0, 150))
                if rng.random() < (0.0005 if isinstance(party.loop.mode, MatchMode | DrillMode) else 0.03):
                    party.press(START)
                party.wait(250)
                assert not isinstance(party.scene, Guide)
                seconds_in[type(party.loop.mode).__name__] += 0.25
                painter.paint(party.loop.frame, party.clock.now_ns())
                party.desk.frames.clear()
                party.ear.heard.clear()
                party.ear.phrases.clear()
            party.box.records.flush()
            gc.collect()
            sizes.append((sys.getallocatedblocks(), resident_mb()))
        finished = sum(standing.wins for standing in party.box.records.leaderboard(1000))
    print(f"wins on the leaderboard: {finished}; blocks and MB by the hour: {sizes}; seconds in: {seconds_in}")
    assert finished > 10
    assert seconds_in.keys() >= {"DrillMode", "DrillResultMode", "LadderMode", "LessonMode", "CallMode"}
    early, late = sizes[2:6], sizes[8:]
    assert min(blocks for blocks, _ in late) < max(blocks for blocks, _ in early) + 10_000
    assert min(mb for _, mb in late) < max(mb for _, mb in early) + 10
