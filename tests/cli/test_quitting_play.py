"""Leaving `ratscrew play` in the middle of a match."""

from contextlib import closing

from click.testing import CliRunner

from ratscrew.box.app import App
from ratscrew.box.play.match_mode import MatchMode
from ratscrew.cli.play import command
from ratscrew.clock import SECOND
from ratscrew.inputs.reader import Intake
from ratscrew.records.records import Records


def test_the_match_is_left_to_be_resumed(home, monkeypatch):
    def deal_and_quit(app, briefing, recover):
        later_ns = app.box.clock.now_ns() + 60 * SECOND
        assert isinstance(briefing.step(Intake(later_ns, later_ns)), MatchMode)

    monkeypatch.setattr("ratscrew_display.window.window._UNSEEN", ())
    monkeypatch.setattr(App, "run", deal_and_quit)
    CliRunner().invoke(command, ["--mock"], catch_exceptions=False)
    with closing(Records(home)) as records:
        assert records.open_match()
