"""The rules in force, announced while the first card is counted down."""

from collections.abc import Callable, Sequence, Set
from dataclasses import replace

from ratscrew.box.controls import Controls
from ratscrew.box.gesture_mode import SETTLE_NS, GestureMode
from ratscrew.box.menu_gestures import Act, Gesture
from ratscrew.box.mode import START_OR_ESCAPE, Action, Mode, Next
from ratscrew.box.play.briefing_lines import briefing_lines
from ratscrew.box.play.live_game import play_actions
from ratscrew.box.play.picture_cards import pictured_example
from ratscrew.box.play.table_view import TableView
from ratscrew.box.voice.voice import Words
from ratscrew.clock import SECOND
from ratscrew.engine.patterns import Pattern
from ratscrew.language import tr
from ratscrew.match.option_titles import option_title
from ratscrew.match.state import MatchState
from ratscrew.match.wording import pattern_title
from ratscrew.practice.opponents import rung_of
from ratscrew_display.scene import LINE_S, Briefing, Cue, Example

SHORTEST_S, LONGEST_S = 3, 9


def example(pattern: Pattern) -> Example:
    """The cards that show a pattern. Two eights under a raised paw could be taken for a hateful sign."""
    cards = tuple(pattern.example.split())
    if pattern.name == "sandwich":
        cards = "5D", "2C", "5S"
    return Example(pattern_title(pattern), cards, tuple(index % len(cards) for index in pattern.marked))


def match_briefing(controls: Controls, state: MatchState, known: bool) -> Briefing:
    """The scene before a match. The more there is to read, the longer it lasts; `known` rules are only counted down."""
    rules, series = state.rules, state.series
    seats = tuple(
        replace(seat, on_turn=False, lamp=False, status="", slaps_in=False)
        for seat in TableView(controls, state, controls.clock.now_ns()).seats()
    )
    title = tr("{rules} rules", rules=option_title(rules.name))
    if series.best_of > 1:
        game, goal = series.games_won + 1, series.wins_needed
        title = tr("Game {game}, first to {goal} · {rules}", game=game, goal=goal, rules=title)
    seconds = SHORTEST_S if known else min(LONGEST_S, SHORTEST_S + len(rules.in_play))
    lines, examples = briefing_lines(rules), tuple(map(example, rules.in_play))
    if controls.devices.wired and not known:
        lines.append(tr("Rings and watches off, please"))
    # A table shows one line at a time. The ladder comes straight after the lesson, and its rules are not the lesson's.
    if not known and (controls.layout == "table" or rung_of(state.setup) is not None):
        seconds = max(seconds, LINE_S * len(lines))
    if rules.pictures:
        examples = tuple(map(pictured_example, examples))
    return Briefing(title, seats, examples, tuple(lines), seconds)


class BriefingMode(GestureMode):
    """Counts the scene down. Start goes to `leave`, which is given the way back. With none, it is a demo.

    The voice reads the `script`, and the count is made long enough for it.
    """

    def __init__(
        self,
        controls: Controls,
        scene: Briefing,
        play: Next,
        leave: Callable[[Next], Mode] | None,
        leave_words: str = "",
        flips: bool = True,
        script: Sequence[Words] = (),
    ) -> None:
        super().__init__(controls)
        controls.voice.recite(*script)
        scene = replace(scene, count=max(scene.count, -(-controls.voice.length_ms(script) // 1000)))
        self._scene, self._seconds, self._flips = scene, scene.count, flips
        self._play, self._leave, self._leave_words = play, leave, leave_words or tr("Players and rules")

    def actions(self) -> list[Action]:
        deal_now = Action(tr("Deal now"), (Act.ENTER,), self._deal_now)
        if not self._leave:
            return [Action(tr("Demo: CPU players only"), ()), deal_now]
        leave, controls = Action(self._leave_words, START_OR_ESCAPE, handle=self._change_mind), self.controls
        if controls.at_keyboard:
            return [deal_now, leave]
        return [*play_actions(self._flips and controls.people.host not in controls.dealt_for), deal_now, leave]

    def _deal_now(self) -> Mode | None:
        return self._deal() if self.now_ns - self.opened_ns > SETTLE_NS else None

    def _change_mind(self, gesture: Gesture) -> Mode | None:
        # A second jab at start is eagerness, not a change of mind.
        meant = gesture.act is Act.BACK or self.now_ns - self.opened_ns > SECOND
        if not (meant and self._leave):
            return None
        self.controls.voice.hush()
        return self._leave(self.again)

    def pause(self, why: str) -> None:
        if self._leave:
            self.opened_ns = self.now_ns

    def _deal(self) -> Mode:
        self.controls.voice.hush()
        self.cues.append(Cue("go"))
        return self._play()

    def tick(self) -> Mode | None:
        count = self._seconds - (self.now_ns - self.opened_ns) // SECOND
        if count <= 0:
            return self._deal()
        if count != self._scene.count:
            self._scene, self.changed = replace(self._scene, count=count, shown_s=self._seconds - count), True
            if count <= SHORTEST_S:
                self.cues.append(Cue("count"))
        return None

    def scene(self) -> Briefing:
        return self._scene

    def lamps(self) -> Set[int]:
        return {seat.number for seat in self._scene.seats if seat.kind != "empty"}
