"""The end of a game: who won, the awards, and the rematch."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, replace
from typing import Self

from ratscrew.box.controls import Controls
from ratscrew.box.gesture_mode import IDLE_NS, GestureMode
from ratscrew.box.menu_gestures import Act, Gesture
from ratscrew.box.mode import Mode, Next
from ratscrew.box.play.calls import lost_to_cpu
from ratscrew.box.play.table_view import TableView
from ratscrew.clock import MS, SECOND
from ratscrew.engine.events import Ending
from ratscrew.inputs.reader import Intake
from ratscrew.match.awards import awards
from ratscrew.match.wording import ENDINGS
from ratscrew.words import counted
from ratscrew_display.scene import AwardLine, Cue, Hint, Tone, Winner

LINGER_NS = 1800 * MS  # the last pile stays up before this screen, and its runners-up are timed
QUIET_NS = 2 * SECOND  # the seats' buttons must rest this long before one of them may leave the screen
FINAL_SCREEN_NS = 6 * SECOND

OwnBests = Mapping[int, tuple[str, Tone]]  # by seat, a line on how it did against its own best


def winner_scene(view: TableView, now_ns: int, own_bests: OwnBests | None = None) -> Winner:
    state, game, series = view.state, view.state.game, view.state.series
    seats = tuple(
        replace(
            seat,
            score=counted(series.wins.get(seat.number, 0), "win") if series.best_of > 1 and seat.name else "",
            status="",
            time="",
            tone="plain",
            lamp=seat.number == game.winner,
        )
        for seat in view.seats()
    )
    shown = tuple(AwardLine(award.title, award.seat, state.name(award.seat), award.value) for award in awards(state))
    headline, detail = "A DRAW", "This deal would never end"
    if game.winner and game.ending:
        headline, detail = f"{state.name(game.winner).upper()} WINS", ENDINGS[game.ending].capitalize()
        if game.ending is Ending.PILES:
            detail = f"First to {counted(game.rules.piles, 'pile')}"
        if series.best_of > 1:
            what = "The match" if series.decided else f"Game {series.games_won}"
            detail = f"{what}: {counted(series.wins[game.winner], 'win')}, {series.goal}"
    lines = tuple((seat, *line) for seat, line in (own_bests or {}).items())
    beaten = any(lost_to_cpu(state, seat, game.winner) for seat in state.players)
    return Winner(headline, detail, game.winner, seats, shown, now_ns, lines, bool(game.winner) and not beaten)


def _tune(scene: Winner, view: TableView) -> Cue:
    if scene.celebrate:
        return Cue("victory", scene.seat)
    return Cue("collect", scene.seat) if view.state.rules.gentle else Cue("defeat")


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
        self.cues.append(_tune(self._scene, view))

    def act(self, gesture: Gesture) -> Mode | None:
        if gesture.act is Act.HOLD_START:
            return self._exits.service(self.again)
        if gesture.act is Act.START:
            return self._exits.rematch()
        leaves = Act.CHOOSE if gesture.seat in self.controls.one_button else Act.MOVE  # never a plain slap
        return self._exits.lobby(self.again) if self._rested and gesture.act is leaves else None

    def navigate(self, gesture: Gesture) -> Mode | None:
        return self._exits.lobby(self.again) if gesture.act is Act.BACK else super().navigate(gesture)

    def again(self) -> Self:
        self._rested = False
        return super().again()

    def tick(self) -> Mode | None:
        idle_ns = self.now_ns - self.touched_ns
        self._rested |= idle_ns > QUIET_NS
        return self._exits.attract() if idle_ns > IDLE_NS and not self._series.under_way else None

    def scene(self) -> Winner:
        return self._scene

    def legend(self) -> tuple[Hint, ...]:
        onwards = "Next game" if self._series.under_way else "Rematch"
        if self.at_keyboard:
            return Hint("ENTER", onwards), Hint("ESC", "Lobby")
        lone = self.controls.people.host in self.controls.one_button
        return Hint("START", onwards), Hint("SLAP" if lone else "FLIP", "Lobby")

    def lamps(self) -> Set[int]:
        return {self._scene.seat} - {0}


class FinalScreen(Mode):
    """The winner screen of a demo or a replay. The program ends after it."""

    def __init__(self, view: TableView, now_ns: int) -> None:
        super().__init__()
        self._scene = winner_scene(view, now_ns)
        self.cues.append(_tune(self._scene, view))

    def step(self, intake: Intake) -> Mode | None:
        return self if intake.now_ns - self._scene.at_ns < FINAL_SCREEN_NS and not intake.presses else None

    def scene(self) -> Winner:
        return self._scene
