"""The screens between a night's games: the call to the table, a game's result, and the podium."""

from collections.abc import Callable, Set
from dataclasses import replace
from functools import partial

from ratscrew.box.controls import Controls
from ratscrew.box.gesture_mode import SETTLE_NS, GestureMode
from ratscrew.box.menu_gestures import Act
from ratscrew.box.mode import START_OR_ENTER, Action, Keyboard, Mode, Next
from ratscrew.box.party import wording
from ratscrew.box.party.highlights import night_awards
from ratscrew.box.party.night_state import Night
from ratscrew.box.party.standings import final_order, points
from ratscrew.box.voice.scripts import podium_script, table_call
from ratscrew.clock import SECOND
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import Role
from ratscrew.language import tr, tr_plural
from ratscrew_display.scene import Cue, LobbySeat, Medal, PartyBoard, Podium, Winner

RESULT_NS = 10 * SECOND
APPLAUSE_NS = 4 * SECOND  # the podium cannot be left sooner


class CallMode(GestureMode):
    """Calls a table by name and seat, and goes to `play` once each has slapped in. Start goes to the host's `menu`."""

    def __init__(self, controls: Controls, night: Night, places: int, play: Next, menu: Next) -> None:
        super().__init__(controls)
        self._places, self._play, self._menu = places, play, menu
        self._waiting = {place.seat for place in night.called}
        self._board = PartyBoard(
            wording.this_game(night), (), wording.guest_lines(night), foot=wording.who_follows(night)
        )
        self.cues.append(Cue("go"))
        controls.voice.recite(*table_call(controls.people.values(), night.stage), after_ms=400)

    def keyboard(self) -> Keyboard:
        return Keyboard.PLAY

    def step(self, intake: Intake) -> Mode | None:
        for press in intake.presses:  # not gestures, by which a tap of a lone button is no slap
            role, seat = press.button
            if role is Role.SLAP and seat in self._waiting and intake.now_ns - self.opened_ns >= SETTLE_NS:
                self._waiting.remove(seat)
                self.cues.append(Cue("join", seat))
                self.changed = True
        return super().step(intake) if self._waiting else self._play()

    def actions(self) -> list[Action]:
        menu = Action(tr("Arrive, skip or leave"), (Act.START, Act.HOLD_START), self._menu)
        return [Action(tr("I am in my seat"), (Act.ANY_SLAP,)), menu]

    def scene(self) -> PartyBoard:
        board = replace(self._board, seats=tuple(map(self._place, range(1, self._places + 1))))
        if any(map(self._lacks_buttons, self._waiting)):
            return replace(board, foot=tr("No gamepad? Press start, and choose fewer seats."))
        return board

    def _place(self, seat: int) -> LobbySeat:
        player, waiting = self.controls.people.get(seat), seat in self._waiting
        panel = replace(self.controls.seat_panel(seat, player), on_turn=waiting, lamp=waiting)
        status = tr("Press a gamepad") if self._lacks_buttons(seat) else tr("Slap in!")
        return LobbySeat(replace(panel, status=status) if waiting else panel)

    def _lacks_buttons(self, seat: int) -> bool:
        return seat not in self.controls.seats | self.controls.people.pad_seats

    def lamps(self) -> Set[int]:
        return self._waiting


class ResultMode(GestureMode):
    """The winner screen, with the points that each guest earned. It goes on by itself."""

    def __init__(self, controls: Controls, night: Night, winner: Winner, go_on: Next) -> None:
        super().__init__(controls)
        game = night.games[-1]
        won = {name: tr_plural("+{count} point", "+{count} points", count) for name, count in points(game).items()}
        earned = {each.seat: won.get(each.name, tr("Stood in")) for each in game.finishes}
        seats = tuple(replace(seat, score=earned.get(seat.number, "")) for seat in winner.seats)
        self._scene, self._go_on = replace(winner, seats=seats), go_on
        self.cues.append(Cue("victory", winner.seat))

    def actions(self) -> list[Action]:
        return [Action(tr("Who is next?"), (*START_OR_ENTER, Act.BACK, Act.HOLD_START), self._go_on)]

    def tick(self) -> Mode | None:
        return self._go_on() if self.now_ns - self.opened_ns > RESULT_NS else None

    def scene(self) -> Winner:
        return self._scene

    def lamps(self) -> Set[int]:
        return {self._scene.seat} - {0}


class PodiumMode(GestureMode):
    """The night's best three and its awards. `replay` shows its closest slap again, and is given the way back."""

    def __init__(self, controls: Controls, night: Night, done: Next, replay: Callable[[Next], Mode] | None) -> None:
        super().__init__(controls)
        lines = wording.guest_lines(night, final_order(night))
        seats = {each.name: each.seat for game in night.games for each in game.finishes}
        lines = tuple(replace(line, seat=seats.get(line.name, 0)) for line in lines)
        medals = tuple(Medal(*award) for award in night_awards(night))
        self._seat, self._done, self._replay = lines[0].seat or 1, done, replay
        self._scene = Podium(lines, self._seat, self.opened_ns, medals)
        self.cues.append(Cue("victory", self._seat))
        controls.voice.recite(*podium_script(lines[0].name), after_ms=1400)

    def actions(self) -> list[Action]:
        actions = [Action(tr("Lobby"), (*START_OR_ENTER, Act.BACK), self._leave)]
        if self._replay:
            actions.append(Action(tr("The closest slap"), (Act.MOVE,), partial(self._replay, self.again)))
        return actions

    def _leave(self) -> Mode | None:
        return self._done() if self.now_ns - self.opened_ns > APPLAUSE_NS else None

    def scene(self) -> Podium:
        return self._scene

    def lamps(self) -> Set[int]:
        return {self._seat}
