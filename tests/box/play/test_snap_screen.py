"""Snap, as a child who cannot read sees it."""

import re
from dataclasses import replace

import pytest

from ratscrew.box.play.briefing import match_briefing
from ratscrew.match.player import Player
from ratscrew_display.painter import Painter
from ratscrew_display.scene import Winner
from tests.box.support import Party
from tests.display.support import painted, said

CHILDREN = (Player(1, "Ana"), Player(2, "Bo"))


@pytest.mark.parametrize("layout", ["table", "tv"])
def test_a_game_has_pictures_and_cheese_and_no_figure_anywhere(layout, monkeypatch):
    monkeypatch.setattr(Painter, "warm", lambda self, frame: False)
    with Party(records=False, turn_ms=20) as party:
        party.box.settings.override(layout=layout)
        party.deal("2 4 6 4 / 2 6 4 6", "snap", CHILDREN, minutes=0.02)
        briefing = replace(party.loop.frame, scene=match_briefing(party.box.controls, party.flow.match.state, True))
        assert briefing.scene.patterns[0].cards == ("P1", "P1")
        frames = [party.lay(1, 2).loop.frame, party.wait(1500).slap(2).loop.frame]
        assert frames[0].scene.pile == ("P1", "P1") and frames[1].scene.call.headline == "SNAP!"
        assert [(seat.cards, seat.piles) for seat in frames[1].scene.seats[:2]] == [(None, 0), (None, 1)]
        while not party.game.ending:
            party.slap(2) if party.game.pile and party.game.patterns_at(len(party.game.pile)) else party.lay(
                party.game.turn
            )
        party.until(lambda: isinstance(party.scene, Winner))
        frames.append(party.loop.frame)
        for frame in (briefing, *frames):
            assert not re.search(r"\d", said(painted(frame, (512, 300), party.clock.now_ns())))


def test_a_false_slap_pulls_a_face_and_sits_out():
    with Party(records=False) as party:
        seat = party.deal("2 4 6 / 4 6 2", "snap", CHILDREN).lay(1).slap(2).scene.seats[1]
        assert seat.mood == "silly" and seat.sit_out[0] > 1
