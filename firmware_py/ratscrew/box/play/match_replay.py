"""A recorded match, played back on the screen from its events alone."""

from collections import deque
from collections.abc import Set
from dataclasses import replace

from ratscrew.box.controls import Controls
from ratscrew.box.mode import START_OR_ESCAPE, Action, Mode
from ratscrew.box.play.table_view import TableView
from ratscrew.box.play.winner import LINGER_NS, FinalScreen
from ratscrew.clock import SECOND
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import START
from ratscrew.language import tr
from ratscrew.match.events import MatchEvent
from ratscrew.match.state import MatchState
from ratscrew.records.model import StoredMatch
from ratscrew_display.scene import Play

LONGEST_WAIT_NS = 5 * SECOND  # pauses are cut short


class ReplayMode(Mode):
    def __init__(self, controls: Controls, stored: StoredMatch) -> None:
        super().__init__()
        self._events = deque(entry for entry in stored.entries if isinstance(entry, MatchEvent))
        self._last_ns = controls.clock.now_ns()
        self.view = TableView(controls, MatchState(stored.setup), 0)
        self.view.screen_offset_ns = self._last_ns + SECOND
        self.cues = self.view.cues

    def step(self, intake: Intake) -> Mode | None:
        view, waited_ns = self.view, intake.now_ns - self._last_ns
        if any(press.button == START for press in intake.presses):
            return None
        if not self._events and waited_ns > (LINGER_NS if view.state.game.ending else LONGEST_WAIT_NS):
            return FinalScreen(view, intake.now_ns) if view.state.game.ending else None
        if self._events and waited_ns > LONGEST_WAIT_NS:
            view.screen_offset_ns = intake.now_ns - self._events[0].at_ns
        at_ns = intake.now_ns - view.screen_offset_ns
        while self._events and self._events[0].at_ns <= at_ns:
            view.hear(self._events.popleft())
            self._last_ns, self.changed = intake.now_ns, True
        self.changed |= view.advance(at_ns)
        return self

    def scene(self) -> Play:
        cut_short = not (self._events or self.view.state.game.ending)
        return replace(self.view.scene(), caption=tr("The record ends here") if cut_short else tr("Replay"), hints=True)

    def actions(self) -> list[Action]:
        return [Action(tr("Stop"), START_OR_ESCAPE)]

    def lamps(self) -> Set[int]:
        return self.view.lit
