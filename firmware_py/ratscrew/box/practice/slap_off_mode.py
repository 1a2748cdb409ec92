"""One heat of a slap-off: three short piles on the real referee, in which every guest's slap is timed."""

from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from random import Random
from statistics import median_low

from ratscrew.box.controls import Controls
from ratscrew.box.menus import Item, MenuMode
from ratscrew.box.mode import START_OR_ESCAPE, Action, Mode, Next
from ratscrew.box.play.briefing import BriefingMode, example
from ratscrew.box.play.live_game import play_actions
from ratscrew.box.play.objection import ObjectionMode
from ratscrew.box.practice.drill_game import DrillGame
from ratscrew.clock import MS
from ratscrew.inputs.reader import Intake
from ratscrew.inputs.signals import START
from ratscrew.language import tr
from ratscrew.practice.slap_off import PILES, RULES, SPOILT_MS, slap_off_pile
from ratscrew.referee.facts import Verdict
from ratscrew_display.scene import Briefing, Clock, Play, Seat

READING_S = 6


class SlapOffMode(Mode):
    """Played by whoever is seated. `finished` is given each name's time, and `leave` gives the heat up.

    Start pauses only between piles, so that nobody can wipe out a slow slap. A pile in which presses may have been lost
    is dealt again, and its false slaps still count.
    """

    def __init__(
        self, controls: Controls, rng: Random, finished: Callable[[dict[str, int]], Mode], leave: Next
    ) -> None:
        super().__init__()
        self.controls, self.hurried = controls, True
        self._rng, self._finished, self._leave = rng, finished, leave
        self._players = dict(controls.people)
        self._times_ms: dict[int, list[int]] = {seat: [] for seat in self._players}
        self._piles_played = 0
        self._spoilt: set[int] = set()  # the seats that have slapped falsely in this pile
        self._pausing, self._why_paused = False, ""
        self._deal()

    def count_down(self) -> Mode:
        lines = (
            tr("The quickest middle time of three goes through."),
            tr("The cards are laid for you."),
            tr("A false slap spoils that double for you."),
        )
        scene = Briefing(tr("Slap-off"), self.pile.panels(), tuple(map(example, RULES.in_play)), lines, READING_S)
        return BriefingMode(self.controls, scene, self._deal, lambda _: self._paused(), tr("Pause"), flips=False)

    def _deal(self) -> Mode:
        self.pile = DrillGame(self.controls, RULES, list(self._players.values()), slap_off_pile(self._rng))
        self._pausing, self._why_paused, self.changed = False, "", True
        return self

    def pause(self, why: str) -> None:
        self._why_paused = why

    def step(self, intake: Intake) -> Mode | None:
        pile = self.pile
        if intake.trouble:
            self.pause(intake.trouble)
        if self._why_paused:
            return self._paused()
        if any(gap.end_ns > pile.start_ns for gap in intake.gaps):
            return self._deal()
        if any(press.button == START for press in intake.presses):
            self._pausing = self.changed = True
        over = not pile.step(intake)
        self._spoilt.update(slap.player.seat for slap in pile.state.slaps if slap.ruling.verdict is Verdict.FALSE)
        self.changed |= pile.changed
        self.cues += pile.cues
        pile.cues.clear()
        pile.changed = False
        return self._score_pile() if over else self

    def _time_ms(self, seat: int) -> int | None:
        """The seat's time on this pile, less any head start. None if it has no time that counts."""
        slap = next((slap for slap in self.pile.slaps_by(seat) if slap.is_reaction), None)
        if not slap or seat in self._spoilt:
            return None
        return round((slap.ruling.reaction_ns - slap.head_start_ns) / MS)

    def _score_pile(self) -> Mode:
        for seat, times_ms in self._times_ms.items():
            time_ms = self._time_ms(seat)
            times_ms.append(SPOILT_MS if time_ms is None else time_ms)
        self._spoilt.clear()
        self._piles_played += 1
        if self._piles_played == PILES:
            return self._finished({self._players[seat].name: median_low(ms) for seat, ms in self._times_ms.items()})
        return self._paused() if self._pausing else self._deal()

    def _paused(self) -> Mode:
        def give_up() -> Mode:
            return ObjectionMode(self.controls, self._leave, self.count_down)

        items = [
            Item(tr("Resume"), self.count_down, note=self._why_paused),
            Item(tr("End the match"), give_up, note=tr("This table is called again. Anyone may object.")),
        ]
        return MenuMode(self.controls, tr("Paused"), lambda: items, self.count_down, back_words=tr("Resume"))

    def scene(self) -> Play:
        return replace(
            self.pile.scene(),
            seats=tuple(map(self._timed, self.pile.panels())),
            clock=Clock(1 - self._piles_played / PILES, f"{self._piles_played + 1}/{PILES}"),
            caption=tr("Pausing after this double") if self._pausing else "",
        )

    def _timed(self, seat: Seat) -> Seat:
        """A seat's panel, with this pile's time or else the earlier ones. In place of a hand it counts doubles."""
        if seat.number not in self._players:
            return seat
        earlier_ms, time_ms = self._times_ms[seat.number], self._time_ms(seat.number)
        caught = sum(ms != SPOILT_MS for ms in earlier_ms)
        if seat.number in self._spoilt:
            return replace(seat, cards=caught, status=tr("False slap"), tone="bad")
        if time_ms is not None:
            return replace(seat, cards=caught + 1, status=tr("{ms} ms", ms=time_ms), tone="good")
        return replace(seat, cards=caught, status=_listed(earlier_ms) or tr("Ready"))

    def actions(self) -> list[Action]:
        return [*play_actions(flips=False), Action(tr("Pause"), START_OR_ESCAPE)]

    def lamps(self) -> Set[int]:
        race = self.pile.state.race
        return {race.winner.player.seat} - self._spoilt if race else frozenset()

    def shown(self, at_ns: int) -> None:
        self.pile.shown(at_ns)


def _listed(times_ms: Sequence[int]) -> str:
    return " · ".join(tr("Missed") if ms == SPOILT_MS else tr("{ms} ms", ms=ms) for ms in times_ms)
