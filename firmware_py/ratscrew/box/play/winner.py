"""The end of a game: who won, the awards, and the rematch."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, replace
from typing import Self

from ratscrew.box.controls import Controls
from ratscrew.box.gesture_mode import IDLE_NS, GestureMode
from ratscrew.box.menu_gestures import SEAT_BUTTONS, Act, Gesture
from ratscrew.box.mode import START_OR_ENTER, Action, Mode, Next
from ratscrew.box.play.sounds import fanfare
from ratscrew.box.play.table_view import TableView
from ratscrew.clock import MS, SECOND
from ratscrew.engine.events import Ending
from ratscrew.inputs.reader import Intake
from ratscrew.language import tr, tr_plural
from ratscrew.match.announcements import Announcement, Kind, game_result
from ratscrew.match.awards import awards
from ratscrew.match.state import MatchState
from ratscrew_display.scene import AwardLine, Tone, Winner

LINGER_NS = 1800 * MS  # the last pile stays up before this screen, and its runners-up are timed
QUIET_NS = 2 * SECOND  # the seats' buttons must rest this long before one of them may leave the screen
FINAL_SCREEN_NS = 6 * SECOND

OwnBests = Mapping[int, tuple[str, Tone]]  # by seat, a line on how it did against its own best


def winner_scene(view: TableView, now_ns: int, own_bests: OwnBests | None = None) -> Winner:
    state = view.state
    seats = tuple(replace(seat, status="", time="", lamp=seat.number == state.game.winner) for seat in view.seats())
    shown = tuple(AwardLine(award.title, award.seat, state.name(award.seat), award.value) for award in awards(state))
    result = game_result(state, now_ns)
    headline = tr("{name} WINS", name=result.name.upper()) if result.seat else tr("A DRAW")
    celebrate = result.kind is Kind.GAME_WON
    if state.rules.pictures:  # for a small child there are no figures, and a rat's win is a party too
        return Winner(headline, "", result.seat, seats, at_ns=now_ns)
    lines = tuple((seat, *line) for seat, line in (own_bests or {}).items())
    return Winner(headline, _how(result, state), result.seat, seats, shown, now_ns, lines, celebrate)


def _how(result: Announcement, state: MatchState) -> str:
    """How the game was won, or how the series stands."""
    series = state.series
    if result.kind is Kind.GAME_DRAWN:
        return tr("This deal would never end")
    if series.best_of > 1:
        wins, goal = series.wins[result.seat], series.wins_needed
        if series.decided:
            return tr_plural(
                "The match: {count} win, first to {goal}", "The match: {count} wins, first to {goal}", wins, goal=goal
            )
        return tr_plural(
            "Game {game}: {count} win, first to {goal}",
            "Game {game}: {count} wins, first to {goal}",
            wins,
            game=series.games_won,
            goal=goal,
        )
    if result.ending is Ending.PILES:
        return tr_plural("First to {count} pile", "First to {count} piles", state.rules.piles)
    return tr("With the most cards when time ran out") if result.ending is Ending.TIME else tr("Holding every card")


@dataclass(frozen=True)
class WinnerExits:
    """The ways on from the winner screen. Those that may come back to it are given the way back."""

    rematch: Next
    lobby: Callable[[Next], Mode]
    attract: Next
    service: Callable[[Next], Mode]


class WinnerMode(GestureMode):
    def __init__(
        self, controls: Controls, view: TableView, exits: WinnerExits, own_bests: OwnBests | None = None
    ) -> None:
        super().__init__(controls, settle_ns=0)
        self._series, self._exits = view.state.series, exits
        self._scene = winner_scene(view, self.opened_ns, own_bests)
        self._rested = False
        self.cues.append(fanfare(game_result(view.state, self._scene.at_ns)))

    def actions(self) -> list[Action]:
        lone = self.controls.people.host in self.controls.one_button
        slap, other = (Act.MOVE, Act.CHOOSE) if lone else (Act.CHOOSE, Act.MOVE)
        again = tr("Next game") if self._series.under_way else tr("Rematch")
        return [
            Action(again, (slap, *START_OR_ENTER), self._exits.rematch),
            Action(tr("Lobby"), (Act.BACK, other), lambda: self._exits.lobby(self.again)),
            Action(tr("Service"), (Act.HOLD_START,), lambda: self._exits.service(self.again)),
        ]

    def steer(self, gesture: Gesture) -> Mode | None:
        """A seat's buttons do nothing until all have rested. After that, a player's plain slap is the rematch."""
        if gesture.act in SEAT_BUTTONS:
            if not self._rested or (self.controls.people and gesture.seat not in self.controls.people):
                self.touched_ns = self.now_ns
                return None
            lone = self.controls.one_button
            if (gesture.seat in lone) != (self.controls.people.host in lone):  # the actions are for the host's buttons
                gesture = gesture._replace(act=Act.MOVE if gesture.act is Act.CHOOSE else Act.CHOOSE)
        return super().steer(gesture)

    def again(self) -> Self:
        self._rested = False
        return super().again()

    def tick(self) -> Mode | None:
        idle_ns = self.now_ns - self.touched_ns
        self._rested |= idle_ns > QUIET_NS
        return self._exits.attract() if idle_ns > IDLE_NS and not self._series.under_way else None

    def scene(self) -> Winner:
        return self._scene

    def lamps(self) -> Set[int]:
        return {self._scene.seat} - {0}


class FinalScreen(Mode):
    """The winner screen of a demo or a replay. The program ends after it."""

    def __init__(self, view: TableView, now_ns: int) -> None:
        super().__init__()
        self._scene = winner_scene(view, now_ns)
        self.cues.append(fanfare(game_result(view.state, self._scene.at_ns)))

    def step(self, intake: Intake) -> Mode | None:
        return self if intake.now_ns - self._scene.at_ns < FINAL_SCREEN_NS and not intake.presses else None

    def scene(self) -> Winner:
        return self._scene
