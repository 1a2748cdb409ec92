"""The attract screen: the rats play a game among themselves, until someone slaps."""

from collections.abc import Callable
from dataclasses import replace

from ratscrew.box.controls import Controls
from ratscrew.box.language_choice import language_names, step_language
from ratscrew.box.match_planner import MatchPlanner, with_cpus
from ratscrew.box.menu_gestures import Act, Gesture, GestureReader
from ratscrew.box.menu_navigation import join_key
from ratscrew.box.mode import Action, Keyboard, Mode, Next
from ratscrew.box.play.live_game import LiveGame
from ratscrew.clock import SECOND
from ratscrew.formats.rules_file import load_rules
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import Role
from ratscrew.language import tr
from ratscrew.match.announcements import Announcement
from ratscrew.seats import MOST_SEATS
from ratscrew_display.scene import Play

INVITATION_NS = 6 * SECOND  # face up, the invitation turns to the next seat this often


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
        rules = replace(load_rules("standard"), show_ms=800, pause_ms=2600, sweep_ms=1800, piles=12)
        super().__init__(controls, planner.deal(rules, players))
        self.hurried, self.cues = False, []  # it is silent, and nobody's timing matters
        self._lobby, self._service, self._again = lobby, service, again
        self._gestures = GestureReader(controls.one_button)
        self._invited = 1

    def announced(self, told: Announcement) -> None:
        self.view.cues.clear()

    def keyboard(self) -> Keyboard:
        return Keyboard.MENU

    def actions(self) -> list[Action]:
        any_key = (Act.ENTER, Act.BACK, Act.UP, Act.DOWN, Act.LEFT, Act.RIGHT, Act.SCROLL, Act.SEAT)
        actions = [
            Action(tr("Join"), (Act.ANY_SLAP, Act.START, *any_key), handle=self._wake),
            Action(tr("Service"), (Act.HOLD_START,), lambda: self._service(self._again)),
        ]
        if self.controls.offers_language:
            actions.insert(0, Action(language_names(), (Act.MOVE,), self._next_language))
        return actions

    def _next_language(self) -> None:
        step_language(self.controls.settings)
        self.changed = True

    def _join(self, seats: list[int]) -> Mode:
        self.controls.offers_language = False
        return self._lobby(seats)

    def _wake(self, gesture: Gesture) -> Mode:
        return self._join([gesture.seat] if gesture.act is Act.SEAT else [])

    def step(self, intake: Intake) -> Mode | None:
        if slapped := [press.button.seat for press in intake.presses if press.button.role is Role.SLAP]:
            return self._join(slapped)
        for gesture in self._gestures.read(intake):
            if mode := self.steer(gesture):
                return mode
        self.advance(intake)
        invited = max(intake.now_ns - self.start_ns, 0) // INVITATION_NS % len(self.state.players) + 1
        if invited != self._invited:
            self._invited, self.changed = invited, True
            if self.game.ending:
                return self._again()
        return self

    def scene(self) -> Play:
        """The table, with nothing to read but the invitation."""
        scene = super().scene()
        seats = tuple(replace(seat, time="", piles_to_win=0) for seat in scene.seats)
        scene = replace(scene, seats=seats, photo_finish=None, reader=self._invited, hints=False)
        if self.controls.offers_language:
            return replace(scene, caption=tr("Slap to play. Flip: {languages}", languages=language_names()))
        return replace(scene, attract=True, join_key=join_key(self.controls, 1))
