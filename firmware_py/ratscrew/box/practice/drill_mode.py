"""The one-minute drill: one short pile after another, with everyone's slap timed."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import replace

from ratscrew.box.controls import Controls
from ratscrew.box.menus import Item, MenuMode
from ratscrew.box.mode import START_OR_ESCAPE, Action, Mode, Next
from ratscrew.box.play.briefing import SHORTEST_S, BriefingMode, example
from ratscrew.box.play.live_game import play_actions
from ratscrew.box.play.table_view import clock
from ratscrew.box.practice.drill_game import DrillGame
from ratscrew.clock import SECOND
from ratscrew.engine.cards import Card
from ratscrew.engine.rules import RuleSet
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import START
from ratscrew.language import tr
from ratscrew.match.player import Player
from ratscrew.practice.drill_score import DrillScore
from ratscrew_display.scene import Briefing, Play, Seat

DRILL_NS = 60 * SECOND


class DrillMode(Mode):
    """The pile in play when the minute ends is played out.

    A pause, or a stretch in which presses may have been lost, drops the pile in play, but not its false slaps.
    """

    def __init__(
        self,
        controls: Controls,
        rules: RuleSet,
        players: Sequence[Player],
        piles: Iterator[list[Card]],
        finished: Callable[["DrillMode"], Mode],
        leave: Next,
    ) -> None:
        super().__init__()
        self.controls, self.rules, self.hurried = controls, rules, True
        self.players = {player.seat: player.with_head_start(0) for player in players}
        self.scores = {seat: DrillScore(rules.in_play) for seat in self.players}
        self._piles, self._finished, self._leave = piles, finished, leave
        self._played_ns = self._began_ns = 0  # in earlier piles; when this one began
        self._left_s = DRILL_NS // SECOND
        self._why_paused = ""
        self._deal()

    def count_down(self) -> Mode:
        examples, back = tuple(map(example, self.rules.in_play)), self._paused if self._played_ns else self._leave
        lines = tr("The cards are laid for you."), tr("Slap every pattern, as fast as you can.")
        scene = Briefing(tr("One-minute drill"), self.pile.panels(), examples, lines, SHORTEST_S + len(examples) // 3)
        return BriefingMode(self.controls, scene, self._begin, lambda _: back(), tr("Back"), flips=False)

    def _begin(self) -> Mode:
        self._why_paused = ""
        self._deal()
        return self

    def _deal(self) -> None:
        self.pile = DrillGame(self.controls, self.rules, list(self.players.values()), next(self._piles))
        self._began_ns, self.changed = self.pile.now_ns, True

    def pause(self, why: str) -> None:
        self._why_paused = why

    def step(self, intake: Intake) -> Mode | None:
        pile = self.pile
        if intake.trouble:
            self.pause(intake.trouble)
        spoilt = self._why_paused or any(gap.end_ns > pile.start_ns for gap in intake.gaps)
        over = not spoilt and not pile.step(intake)
        paused = self._why_paused or any(press.button == START for press in intake.presses)
        played_ns = self._played_ns + intake.now_ns - self._began_ns
        left_s = max(0, -((played_ns - DRILL_NS) // SECOND))
        self.changed |= pile.changed or left_s != self._left_s
        self.cues += pile.cues
        pile.cues.clear()
        pile.changed, self._left_s = False, left_s
        if not (over or spoilt or paused):
            return self
        self._played_ns = played_ns
        for seat, score in self.scores.items():
            slaps = pile.slaps_by(seat)
            cut_short = not over and not any(slap.is_reaction for slap in slaps)
            score.add_pile(() if cut_short else pile.made, slaps)
        if not left_s:
            return self._finished(self)
        return self._paused() if paused else self._begin()

    def _paused(self) -> Mode:
        items = [
            Item(tr("Resume"), self.count_down, tr("{seconds} s left", seconds=self._left_s), self._why_paused),
            Item(tr("End the drill"), self._leave, note=tr("Its times are not kept")),
        ]
        return MenuMode(self.controls, tr("Paused"), lambda: items, self.count_down, back_words=tr("Resume"))

    def scene(self) -> Play:
        seats, dial = tuple(map(self._scored, self.pile.panels())), clock(self._left_s, DRILL_NS / SECOND)
        return replace(self.pile.scene(), seats=seats, clock=dial, hints=not self._played_ns)

    def _scored(self, seat: Seat) -> Seat:
        """A seat's panel with its score. In place of a hand, it counts the patterns caught."""
        if seat.number not in self.players:
            return seat
        total, (status, tone) = self.scores[seat.number].total, self.pile.status(seat.number)
        caught = len(total.times_ms) + any(slap.is_reaction for slap in self.pile.slaps_by(seat.number))
        so_far = tr("Typical {ms} ms", ms=total.typical_ms) if total.typical_ms else tr("Ready")
        return replace(seat, cards=caught, status=status or so_far, tone=tone)

    def actions(self) -> list[Action]:
        return [*play_actions(flips=False), Action(tr("Pause"), START_OR_ESCAPE)]

    def lamps(self) -> Set[int]:
        return {self.pile.state.race.winner.player.seat} if self.pile.state.race else frozenset()

    def shown(self, at_ns: int) -> None:
        self.pile.shown(at_ns)
