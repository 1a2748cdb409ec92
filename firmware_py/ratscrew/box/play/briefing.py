"""The rules in force, announced while the first card is counted down."""

from collections.abc import Callable, Set
from dataclasses import replace

from ratscrew.box.controls import Controls
from ratscrew.box.gesture_mode import SETTLE_NS, GestureMode
from ratscrew.box.menu_gestures import Act, Gesture
from ratscrew.box.mode import Mode, Next
from ratscrew.box.play.table_view import TableView
from ratscrew.clock import SECOND
from ratscrew.engine.patterns import Pattern
from ratscrew.match.rules_wording import brief
from ratscrew.match.state import MatchState
from ratscrew_display.scene import Briefing, Cue, Example, Hint

SHORTEST_S, LONGEST_S = 3, 9
SLAP_HINT = Hint("SLAP", "Slap a pattern")


def example(pattern: Pattern) -> Example:
    cards = tuple(pattern.example.split())
    return Example(pattern.title, cards, tuple(index % len(cards) for index in pattern.marked))


def match_briefing(controls: Controls, state: MatchState, known: bool) -> Briefing:
    """The more there is to read, the longer it lasts; `known` rules are only counted down."""
    rules, series = state.rules, state.series
    seats = tuple(
        replace(seat, on_turn=False, lamp=False, status="", tone="plain")
        for seat in TableView(controls, state, controls.clock.now_ns()).seats()
    )
    game = f"Game {series.games_won + 1}, {series.goal} · " if series.best_of > 1 else ""
    title = f"{game}{rules.name.replace('-', ' ').title()} rules"
    seconds = SHORTEST_S if known else min(LONGEST_S, SHORTEST_S + len(rules.in_play))
    return Briefing(title, seats, tuple(map(example, rules.in_play)), tuple(brief(rules)), seconds)


class BriefingMode(GestureMode):
    """Counts the scene down. Start goes to `leave`, which is given the way back. With none, it is a demo."""

    def __init__(
        self,
        controls: Controls,
        scene: Briefing,
        play: Next,
        leave: Callable[[Next], Mode] | None,
        leave_words: str = "Players and rules",
        hints: tuple[Hint, ...] = (Hint("FLIP", "Lay a card"), SLAP_HINT),
    ) -> None:
        super().__init__(controls)
        self._scene, self._seconds, self._hints = scene, scene.count, hints
        self._play, self._leave, self._leave_words = play, leave, leave_words

    def act(self, gesture: Gesture) -> Mode | None:
        # A second jab at start is eagerness, not a change of mind.
        meant = gesture.act is Act.START and self.now_ns - self.opened_ns > SECOND
        return self._leave(self.again) if meant and self._leave else None

    def navigate(self, gesture: Gesture) -> Mode | None:
        if gesture.act is Act.ENTER and self.now_ns - self.opened_ns > SETTLE_NS:
            return self._deal()
        return self._leave(self.again) if gesture.act is Act.BACK and self._leave else None

    def pause(self, why: str) -> None:
        if self._leave:
            self.opened_ns = self.now_ns

    def _deal(self) -> Mode:
        self.cues.append(Cue("go"))
        return self._play()

    def tick(self) -> Mode | None:
        count = self._seconds - (self.now_ns - self.opened_ns) // SECOND
        if count <= 0:
            return self._deal()
        if count != self._scene.count:
            self._scene, self.changed = replace(self._scene, count=count), True
            self.cues += [Cue("count")] * (count <= SHORTEST_S)
        return None

    def scene(self) -> Briefing:
        return self._scene

    def legend(self) -> tuple[Hint, ...]:
        if not self._leave:
            return (Hint("DEMO", "CPU players only"),)
        if self.at_keyboard:
            return Hint("ENTER", "Deal now"), Hint("ESC", self._leave_words)
        return (*self._hints, Hint("START", self._leave_words))

    def lamps(self) -> Set[int]:
        return {seat.number for seat in self._scene.seats if seat.kind != "empty"}
