"""One pile of a drill: a very short game on the real referee, whose cards are laid for the players."""

from collections.abc import Sequence
from dataclasses import replace

from ratscrew.box.controls import Controls
from ratscrew.box.play import calls
from ratscrew.box.play.live_game import LiveGame
from ratscrew.box.voice.card_reader import CardReader
from ratscrew.clock import MS
from ratscrew.engine.cards import Card
from ratscrew.engine.patterns import Pattern
from ratscrew.engine.position import Position
from ratscrew.engine.rules import RuleSet
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import Role
from ratscrew.language import tr
from ratscrew.match.announcements import Announcement, Kind
from ratscrew.match.player import Player
from ratscrew.match.race_result import Slap
from ratscrew.match.setup import MatchSetup
from ratscrew.referee.facts import Verdict
from ratscrew.seats import MOST_SEATS
from ratscrew_display.scene import Play, Seat, Tone

DEALERS = frozenset({1, 2})  # the engine needs two hands to lay from; whoever sits there need do nothing
ALONE_NS = 700 * MS  # how long a taken pile stays up once nobody is left to time


class DrillGame(LiveGame):
    def __init__(self, controls: Controls, rules: RuleSet, players: Sequence[Player], cards: Sequence[Card]) -> None:
        hands = (tuple(cards[::2]), tuple(cards[1::2]), *[()] * (MOST_SEATS - len(DEALERS)))
        super().__init__(controls, MatchSetup(rules, Position(hands), tuple(players), 0), dealt_for=DEALERS, drill=True)
        self.view.listeners.append(CardReader(controls.voice, self.state, prompts=False).hear)
        self._taken: Announcement | None = None
        self._wrong_slap: Announcement | None = None  # the latest

    def announced(self, told: Announcement) -> None:
        if told.kind in (Kind.DRILL_CAUGHT, Kind.DRILL_MISSED):
            self._taken = told
        elif told.kind in (Kind.DRILL_FALSE_SLAP, Kind.DRILL_GUESS):
            self._wrong_slap = told

    @property
    def made(self) -> tuple[Pattern, ...]:
        """The patterns that the last card made, once the pile has been taken."""
        return self._taken.patterns if self._taken else ()

    def step(self, intake: Intake) -> "DrillGame | None":
        """Play on. Returns None once the pile is over, and everyone has slapped or had their time."""
        for press in intake.presses:
            if press.button.role is Role.SLAP and press.button.seat in self.state.players:
                self.referee.press(press)
        self.advance(intake)
        if not self._taken:
            return self
        all_in = self.state.race and len(self.state.race.slaps) == len(self.state.players)
        ends_ns = self._taken.at_ns + (ALONE_NS if all_in else round(self.state.rules.pause_ms * MS))
        return self if intake.horizon_ns < ends_ns else None

    def panels(self) -> tuple[Seat, ...]:
        """The seats' panels, which offer no flip key and no way to join."""
        controls, players = self.controls, self.state.players
        seats = (controls.seat_panel(n, players.get(n)) for n in range(1, controls.places(players) + 1))
        return tuple(replace(seat, flip_key="") if seat.name else Seat(seat.number, kind="empty") for seat in seats)

    def slaps_by(self, seat: int) -> list[Slap]:
        return [slap for slap in self.state.slaps if slap.player.seat == seat]

    def status(self, seat: int) -> tuple[str, Tone]:
        slaps = self.slaps_by(seat)
        if slaps and slaps[-1].is_reaction:
            return tr("{ms} ms", ms=round(slaps[-1].ruling.reaction_ns / MS)), "good"
        if self._taken and not self.state.race:
            return tr("Missed"), "warn"
        return (tr("False slap"), "bad") if self._just_wrong(slaps) else ("", "plain")

    def _just_wrong(self, slaps: Sequence[Slap]) -> bool:
        """Whether the last of these was false, and was on the top card or the one before."""
        ruling = slaps[-1].ruling if slaps else None
        return bool(ruling and ruling.verdict is Verdict.FALSE and 0 <= len(self.game.pile) - len(ruling.cards) <= 1)

    def scene(self) -> Play:
        """The table, where nothing shows that the hands have run out, since that would give the pattern away.

        No cards fly, so that the time is up at once.
        """
        scene, taken = replace(super().scene(), owed_to=0, sweep=None, call=None), self._taken
        if taken and taken.kind is Kind.DRILL_CAUGHT:
            return replace(scene, call=calls.call(taken))
        if taken and taken.patterns:
            laid = tuple(map(str, taken.cards))  # they stay up, to show what was missed
            first = scene.first_card if scene.first_card is None else laid[0]
            scene = replace(scene, pile=laid[-scene.readable :], pile_size=len(laid), first_card=first)
            return replace(scene, call=calls.call(taken))
        if self._wrong_slap and self._just_wrong(self.state.slaps):
            return replace(scene, call=calls.call(self._wrong_slap))
        return scene
