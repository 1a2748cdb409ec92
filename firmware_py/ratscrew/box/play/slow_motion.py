"""Instant replay of the last slap. The wait for the first hand passes quickly, and the race itself slowly."""

from collections.abc import Set
from dataclasses import replace
from itertools import pairwise

from ratscrew.box.controls import Controls
from ratscrew.box.gesture_mode import GestureMode
from ratscrew.box.menu_gestures import Act
from ratscrew.box.mode import START_OR_ESCAPE, Action, Mode, Next
from ratscrew.box.play import calls
from ratscrew.box.play.picture_cards import as_pictures
from ratscrew.box.play.table_view import TableView
from ratscrew.clock import MS, SECOND
from ratscrew.language import tr, translatable
from ratscrew.match import wording
from ratscrew.match.race_result import RaceResult
from ratscrew.referee.facts import Reason, Ruling, Verdict
from ratscrew_display.scene import Call, Cue, Play, Seat

BEFORE_NS, CARD_NS = 600 * MS, 800 * MS  # the pile is shown without its top card, and then with it
RUN_UP_NS = 40 * MS  # the race is joined this long before the first slap,
APPROACH_NS = 1500 * MS  # which is stretched to this
GAPS_NS, LONGEST_GAP_NS = 2400 * MS, 1200 * MS  # the gaps between slaps share this equally, however short they were
AFTER_NS = 4 * SECOND
STEP_NS = 33 * MS

_VERDICTS = {
    Verdict.WON: translatable("Won: {time}"),
    Verdict.SHARED: translatable("Shared: {time}"),
    Verdict.LATE: translatable("Late: {time}"),
    Verdict.FALSE: translatable("False: {time}"),
}
_WHY_NOT_WON = {
    Reason.COVERED: translatable("covered"),
    Reason.NO_PATTERN: translatable("no pattern"),
    Reason.FALSE_START: translatable("false start"),
}


class SlowMotion(GestureMode):
    """Without `counts`, the seats' hands have no number on them."""

    def __init__(self, controls: Controls, view: TableView, back: Next, title: str = "", counts: bool = True) -> None:
        super().__init__(controls)
        self._counts = counts
        self._view, self._back, self._title = view, back, title or tr("SLOW MOTION")
        state = view.state
        raced = state.races and state.slaps[-1] in state.races[-1].slaps
        race = state.races[-1] if raced else RaceResult(state.slaps[-1])
        self._slaps = [slap.ruling for slap in race.slaps]
        self._finish = calls.photo_finish(race)
        times_ns = sorted(slap.reaction_ns for slap in self._slaps)
        gap_ns, first_ns = min(GAPS_NS // max(len(times_ns) - 1, 1), LONGEST_GAP_NS), BEFORE_NS + CARD_NS + APPROACH_NS
        # Each pairs a time in the replay with the time since the card appeared.
        self._marks = [(BEFORE_NS + CARD_NS, max(times_ns[0] - RUN_UP_NS, 0))]
        self._marks += [(first_ns + index * gap_ns, at_ns) for index, at_ns in enumerate(times_ns)]
        self._run_ns = 0

    def actions(self) -> list[Action]:
        return [Action(tr("Back"), (*START_OR_ESCAPE, Act.ENTER, Act.CHOOSE, Act.HOLD_START), self._back)]

    def tick(self) -> Mode | None:
        run_ns = (self.now_ns - self.opened_ns) // STEP_NS * STEP_NS
        if run_ns > self._marks[-1][0] + AFTER_NS:
            return self._back()
        if run_ns != self._run_ns:
            before, self._run_ns, self.changed = self._landed(), run_ns, True
            for seat in self._landed().keys() - before.keys():
                self.cues.append(Cue("win" if self._landed()[seat].verdict is Verdict.WON else "lay", seat))
        return None

    def _game_ns(self) -> int:
        """How long the top card has been up, in the game's own time; -1 until the race is joined."""
        if self._run_ns < self._marks[0][0]:
            return -1
        for (start_ns, from_ns), (end_ns, to_ns) in pairwise(self._marks):
            if self._run_ns < end_ns:
                return from_ns + (to_ns - from_ns) * (self._run_ns - start_ns) // (end_ns - start_ns)
        return self._marks[-1][1]

    def _landed(self) -> dict[int, Ruling]:
        return {slap.seat: slap for slap in self._slaps if slap.reaction_ns <= self._game_ns()}

    def _seat(self, panel: Seat) -> Seat:
        slap = self._landed().get(panel.number)
        won = slap is not None and slap.verdict in (Verdict.WON, Verdict.SHARED)
        panel = replace(panel, on_turn=won, lamp=slap is not None, status="", time="", mood="calm")
        if not self._counts:
            panel = replace(panel, cards=None)
        if slap is None:
            return panel
        return replace(
            panel, status=tr(_VERDICTS[slap.verdict], time=wording.reaction(slap)), tone="good" if won else "bad"
        )

    def scene(self) -> Play:
        return as_pictures(self._table(), self._view.state.rules)

    def _table(self) -> Play:
        first, rules = self._slaps[0], self._view.state.rules
        table = Play(tuple(map(self._seat, self._view.seats())), readable=rules.readable)
        if self._game_ns() < 0:
            cards = first.cards if self._run_ns >= BEFORE_NS else first.cards[:-1]
            return replace(
                table,
                pile=tuple(map(str, cards[-rules.readable :])),
                first_card="".join(map(str, cards[:1])) if "top-bottom" in rules.patterns else None,
                call=Call(self._title, "warn"),
            )
        cards_shown, marked = calls.spotlight(first.cards, first.patterns)
        call = Call(self._title, "warn", first.seat, cards_shown, marked, slapped=True)
        finish, at_ms = self._finish, self._game_ns() / MS
        if self._run_ns < self._marks[-1][0] + STEP_NS * 15:
            finish = replace(finish, margin=tr("{ms} ms", ms=f"{at_ms:.1f}"), at_ms=at_ms)
            call = replace(call, seat=0)
        elif first.reason in _WHY_NOT_WON:
            finish = replace(finish, margin=tr(_WHY_NOT_WON[first.reason]), at_ms=at_ms)
            call = replace(call, seat=0)
        return replace(table, call=call, photo_finish=finish)

    def lamps(self) -> Set[int]:
        return self._landed().keys()
