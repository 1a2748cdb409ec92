"""The attract screen: CPU players teach the game by playing it, until someone slaps."""

from collections.abc import Callable
from dataclasses import replace
from itertools import cycle

from ratscrew.box.controls import Controls
from ratscrew.box.match_planner import MatchPlanner, with_cpus
from ratscrew.box.menu_gestures import Act, Gesture, GestureReader
from ratscrew.box.mode import Action, Keyboard, Mode, Next
from ratscrew.box.play.live_game import LiveGame
from ratscrew.box.play.tips import tip_for
from ratscrew.clock import SECOND
from ratscrew.formats.rules_file import load_rules
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import Role
from ratscrew.language import tr, translatable
from ratscrew.match.announcements import Announcement
from ratscrew.seats import MOST_SEATS
from ratscrew_display.scene import Play

LESSON_NS, TIP_NS = 3 * SECOND, 5 * SECOND
TIPS = (
    translatable("Take turns to flip a card. Slap a pattern first and the pile is yours."),
    translatable("Rings and watches off, please: these buttons get hit hard."),
    translatable("Slap a double (7 7) or a sandwich (5 2 5)."),
    translatable("Out of cards? You are not out. Slap back in."),
    translatable("Tip: say the last two ranks to yourself, and wait for either."),
    translatable("Tip: cards come back in the order they were won. Remember a double."),
    translatable("Tip: a pile that is owed can still be slapped."),
    translatable("Tip: jacks are gold. Fight hardest for a pile that holds one."),
)


class AttractMode(LiveGame):
    """`lobby` is given the seats that slapped."""

    def __init__(
        self,
        controls: Controls,
        planner: MatchPlanner,
        lobby: Callable[[list[int]], Mode],
        service: Callable[[Next], Mode],
        again: Next,
    ) -> None:
        players = with_cpus((), ["sharp:reflex", "sharp:gambler", "steady:reflex"] * MOST_SEATS)[: controls.places()]
        rules = replace(load_rules("standard"), show_ms=1100, pause_ms=2800, sweep_ms=2000, piles=12)
        super().__init__(controls, planner.deal(rules, players))
        self.hurried, self.cues = False, []  # it is silent, and nobody's timing matters
        self._lobby, self._service, self._again = lobby, service, again
        self._gestures = GestureReader(controls.one_button)
        self._tips = cycle(TIPS)
        self._caption, self._until_ns, self._teachable_ns = "", 0, 0

    def announced(self, told: Announcement) -> None:
        self.view.cues.clear()
        lesson = tip_for(told, self.state)
        if lesson and (told.at_ns >= self._teachable_ns or told.shares):
            self._caption, self._until_ns = lesson.words, told.at_ns + LESSON_NS
            self._teachable_ns = self._until_ns + (TIP_NS if told.shares else 0)

    def keyboard(self) -> Keyboard:
        return Keyboard.MENU

    def actions(self) -> list[Action]:
        any_key = (Act.ENTER, Act.BACK, Act.UP, Act.DOWN, Act.LEFT, Act.RIGHT, Act.SCROLL, Act.SEAT)
        return [
            Action(tr("Join"), (Act.ANY_SLAP, Act.START, *any_key), handle=self._wake),
            Action(tr("Service"), (Act.HOLD_START,), lambda: self._service(self._again)),
        ]

    def _wake(self, gesture: Gesture) -> Mode:
        return self._lobby([gesture.seat] if gesture.act is Act.SEAT else [])

    def step(self, intake: Intake) -> Mode | None:
        if slapped := [press.button.seat for press in intake.presses if press.button.role is Role.SLAP]:
            return self._lobby(slapped)
        for gesture in self._gestures.read(intake):
            if mode := self.steer(gesture):
                return mode
        self.advance(intake)
        if intake.now_ns >= self._until_ns:
            self._caption, self._until_ns, self.changed = tr(next(self._tips)), intake.now_ns + TIP_NS, True
            self._teachable_ns = intake.now_ns + LESSON_NS
            if self.game.ending:
                return self._again()
        return self

    def scene(self) -> Play:
        scene = super().scene()
        seats = tuple(replace(seat, score="") for seat in scene.seats)
        return replace(scene, seats=seats, caption=self._caption, attract=True, hints=True)
