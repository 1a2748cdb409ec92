"""A match: people's presses go to the referee, and its facts to the record."""

from collections.abc import Callable, Set
from dataclasses import replace

from ratscrew.box.controls import Controls
from ratscrew.box.mode import START_OR_ESCAPE, Action, Mode
from ratscrew.box.play.idle_players import IdlePlayers
from ratscrew.box.play.live_game import LiveGame, play_actions
from ratscrew.box.play.table_view import veiled
from ratscrew.box.play.tips import FirstMatchTips
from ratscrew.box.play.winner import LINGER_NS
from ratscrew.box.voice.card_reader import CardReader
from ratscrew.box.voice.commentary import Commentary
from ratscrew.clock import MS, SECOND
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import START, Gap, Press
from ratscrew.language import tr
from ratscrew.match.announcements import Announcement
from ratscrew.match.events import Joined, MatchEvent
from ratscrew.match.player import guest
from ratscrew.match.setup import MatchSetup
from ratscrew.records.match_log import MatchLog
from ratscrew.records.model import OpenMatch
from ratscrew.records.records import Records
from ratscrew.referee.agenda import Order, OrderKind
from ratscrew.referee.facts import Left, Over, Resumed, Ruling, Taken
from ratscrew_display.scene import Cue, Play, Veil

COUNTDOWN_S = 3
FALLING_HAND_NS = 600 * MS  # a pause waits this long, so that it cannot beat a slap that is on its way


class MatchMode(LiveGame):
    """`paused` and `finished` give the modes that follow."""

    def __init__(
        self,
        controls: Controls,
        records: Records | None,
        start: MatchSetup | OpenMatch,
        paused: Callable[["MatchMode"], Mode | None],
        finished: Callable[["MatchMode"], Mode | None],
    ) -> None:
        super().__init__(controls, start)
        self.view.listeners += [
            Commentary(controls.voice, self.state).hear,
            CardReader(controls.voice, self.state).hear,
        ]
        self.log: MatchLog | None = None
        if records:
            self.log = (
                records.resume(start, self.start_ns)
                if isinstance(start, OpenMatch)
                else records.begin(start, self.start_ns)
            )
        self.tips: FirstMatchTips | None = None  # set it if someone is new to the game
        self.takes_latecomers = True  # who slap in at an empty seat
        self._paused, self._finished = paused, finished
        self._over_ns: int | None = None
        self._resume_ns: int | None = None
        self._count = 0
        self._unruled: list[Press] = []
        self._pausing = False
        self.why_paused = ""  # if nobody asked for it
        self._idle_players = IdlePlayers(self.state, self.referee.options.dealt_for, self.start_ns)
        self._trouble, self._trouble_ns = "", 0
        controls.people.seat_only(self.state.players.values())

    def hear(self, event: MatchEvent) -> None:
        if isinstance(event, Ruling) and event.seat not in self.state.players:
            self.hear(Joined(event.at_ns, guest(event.seat)))
        super().hear(event)
        self._idle_players.hear(event)
        if self.log:
            self.log.event(event)
            if isinstance(event, Taken | Left) and not self.game.pile:
                self.log.checkpoint(self.game.position(), self.state.played_ns(event.at_ns))
        if isinstance(event, Over):
            self._over_ns = event.at_ns
        elif isinstance(event, Resumed):
            self._resume_ns, self._count, self._pausing = None, 0, self.referee.pausing
        elif isinstance(event, Joined | Left):
            self.controls.people.seat_only(self.state.players.values())

    def announced(self, told: Announcement) -> None:
        if self.tips:
            self.tips.hear(told, self.state)

    def step(self, intake: Intake) -> Mode | None:
        referee = self.referee
        if intake.presses:
            self._widen_dead_heat(intake.presses)
        for press in intake.presses:
            player = self.state.players.get(press.button.seat)
            if press.button == START:
                self._ask_for_pause(press.at_ns)
            elif not player.cpu if player else self.takes_latecomers:
                referee.press(press)
                self.changed |= bool(self._idle_players.caption)
                self._idle_players.pressed(press)
                if self.log:
                    self.log.press(press)
        for gap in intake.gaps:
            self._mind_gap(gap)
        self._mind_trouble(intake)
        self.advance(intake)
        self.changed |= bool(self.tips and self.tips.advance(intake.now_ns))
        if not referee.hidden and self._idle_players.walked_away(intake.now_ns):
            self.pause(tr("Nobody was playing."))
        if self._over_ns is not None:
            return self._finished(self) if intake.now_ns - self._over_ns > LINGER_NS else self
        if self._resume_ns is not None:
            self._count_down(self._resume_ns - intake.now_ns)
        elif referee.hidden and not referee.hidden.lost:
            self._pausing = False
            return self._paused(self)
        return self

    def resume(self) -> "MatchMode":
        """Go on after a pause, with a countdown."""
        self._resume_ns = self.controls.clock.now_ns() + COUNTDOWN_S * SECOND
        self._count, self.why_paused = COUNTDOWN_S, ""
        self.cues.append(Cue("count"))
        return self

    def pause(self, why: str) -> None:
        if self.controls.people and not (self._pausing or self.game.ending):
            self.why_paused = why
            self._ask_for_pause(self.controls.clock.now_ns())

    def leave(self, seat: int) -> None:
        """While paused. No press can matter now, so the referee need not wait for the inputs."""
        self.referee.order(Order(OrderKind.LEAVE, self.referee.now_ns, seat, seated=tuple(self.state.players)))
        self.referee.advance(self.referee.now_ns + 1)

    def abandon(self) -> None:
        if self.log:
            self.log.abandon()

    def _widen_dead_heat(self, presses: list[Press]) -> None:
        """Have the referee keep a race open for as long as any press that is not yet ruled on could tie."""
        referee = self.referee
        self._unruled = [press for press in self._unruled if referee.race or press.at_ns >= referee.now_ns] + presses
        blur_ns = max(press.blur_ns for press in self._unruled)
        referee.widest_dead_heat_ns = self.controls.devices.input_group.widest_dead_heat_ns + blur_ns // 2

    def _ask_for_pause(self, at_ns: int) -> None:
        if self._count:  # back to the menu
            self._resume_ns, self._count = None, 0
        else:
            self.referee.order(Order(OrderKind.PAUSE, at_ns + FALLING_HAND_NS * bool(self.game.pile)))
            self._pausing = self.changed = True

    def _count_down(self, left_ns: int) -> None:
        count = max(0, -(-left_ns // SECOND))
        if count < self._count:
            self._count, self.changed = count, True
            self.cues.append(Cue("count" if count else "go"))
            if not count:
                self.referee.order(Order(OrderKind.RESUME, self.controls.clock.now_ns()))

    def _mind_gap(self, gap: Gap) -> None:
        if self._count and self._resume_ns is not None:  # the rest of the countdown is still to be seen
            self._resume_ns = max(self._resume_ns, gap.end_ns + self._count * SECOND)
        elif gap.end_ns > self.start_ns:
            self.referee.gap(Gap(max(gap.start_ns, self.start_ns), gap.end_ns))

    def _mind_trouble(self, intake: Intake) -> None:
        """While an input is silent the pile is veiled, so that stretch is run again like any other that was lost."""
        if intake.trouble == self._trouble:
            return
        if not self._trouble:
            self._trouble_ns = intake.horizon_ns
        elif not intake.trouble:
            self.referee.gap(Gap(self._trouble_ns, intake.now_ns))
        self._trouble, self.changed = intake.trouble, True

    def scene(self) -> Play:
        scene, hidden = super().scene(), self.state.hidden
        if not self.takes_latecomers:
            seats = (
                seat if seat.number in self.state.players else replace(seat, slaps_in=False) for seat in scene.seats
            )
            scene = replace(scene, seats=tuple(seats))
        if self._trouble:
            return veiled(scene, Veil(tr("BUTTONS LOST"), self._trouble, "bad"))
        if hidden and not hidden.lost:
            spent = tr("The top card can't be slapped any more.") if self.referee.spent else ""
            return veiled(scene, Veil(str(max(1, self._count)), spent))
        if self.game.ending:
            return scene
        if caption := tr("Pausing after this card") if self._pausing else self._idle_players.caption:
            return replace(scene, caption=caption)
        if self.tips and self.tips.caption:
            return replace(scene, caption=self.tips.caption, reader=self.tips.reader, hints=False)
        return scene

    def actions(self) -> list[Action]:
        people, pause = self.controls.people, Action(tr("Pause"), START_OR_ESCAPE)
        if not people:
            return [pause]
        return [*play_actions(people.host not in self.referee.options.dealt_for, bool(self.game.rules.in_play)), pause]

    def lamps(self) -> Set[int]:
        return frozenset() if self._trouble else super().lamps()

    def shown(self, at_ns: int) -> None:
        if not self._trouble:
            super().shown(at_ns)
