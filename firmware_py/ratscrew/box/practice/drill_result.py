"""The end of a drill: each player's times against their best, and one press to go again."""

from collections.abc import Mapping

from ratscrew.box.menus import Item, MenuMode
from ratscrew.box.mode import Next
from ratscrew.box.play.briefing import example
from ratscrew.box.practice.drill_mode import DrillMode
from ratscrew.clock import MS
from ratscrew.language import tr, tr_plural
from ratscrew.practice.drill_score import DrillScore
from ratscrew_display.scene import Cue, DrillResult, PatternResult, Tone

LAST_SLAPS_NS = 1500 * MS  # a hand that is still slapping must not skip the result


def verdict(score: DrillScore, best_ms: int | None) -> tuple[str, Tone]:
    """How a drill compares with `best_ms`, the player's best drill before it."""
    if score.record_ms is None:
        return tr("Too many false slaps for a record") if score.wild else tr("Too few caught for a record"), "warn"
    if best_ms is None:
        return tr("Now you have a time to beat"), "good"
    if score.record_ms < best_ms:
        return tr("New best, by {ms} ms!", ms=best_ms - score.record_ms), "good"
    if behind_ms := score.record_ms - best_ms:
        return tr("{ms} ms off your best of {best}", ms=behind_ms, best=best_ms), "plain"
    return tr("Level with your best"), "plain"


def _set_a_record(score: DrillScore, best_ms: int | None) -> bool:
    return score.record_ms is not None and (best_ms is None or score.record_ms < best_ms)


def _place(place: int, name: str, score: DrillScore) -> Item:
    """A player's row in the ranking. A time that could set no record takes no place either."""
    time = tr("{ms} ms", ms=score.total.typical_ms or "–")
    if score.record_ms is None:
        return Item(name, lambda: None, f"({time})", tone="warn")
    return Item(f"{place}. {name}", lambda: None, time)


def _false_slaps(score: DrillScore) -> str:
    """The count of false slaps, and of those on cards like no pattern, which are in no pattern's row."""
    words = tr_plural("{count} false slap", "{count} false slaps", score.total.false_slaps)
    unlike = score.total.false_slaps - sum(tally.false_slaps for tally in score.by_pattern.values())
    return tr("{false_slaps} ({count} on nothing)", false_slaps=words, count=unlike) if unlike else words


class DrillResultMode(MenuMode):
    """At a table the players are ranked in the menu, and moving to one shows their figures."""

    def __init__(self, drill: DrillMode, bests_ms: Mapping[int, int | None], again: Next, back: Next) -> None:
        scores = drill.scores
        self._drill, self._bests_ms = drill, bests_ms
        self._ranked = sorted(scores, key=lambda s: (scores[s].record_ms is None, scores[s].total.typical_ms or 10**6))
        places = [_place(place, drill.players[seat].name, scores[seat]) for place, seat in enumerate(self._ranked, 1)]
        items = [Item(tr("Go again"), again, tone="good"), *(places if len(places) > 1 else []), Item(tr("Back"), back)]
        super().__init__(drill.controls, tr("One-minute drill"), lambda: items, back, settle_ns=LAST_SLAPS_NS)
        self._ended_ns = self.opened_ns
        self._cheered = next((seat for seat in self._ranked if _set_a_record(scores[seat], bests_ms[seat])), 0)
        self.cues.append(Cue("victory" if self._cheered else "collect", self._cheered))

    def scene(self) -> DrillResult:
        menu = self.menu()
        seat = self._ranked[menu.cursor - 1 if 0 < menu.cursor <= len(self._ranked) else 0]
        score = self._drill.scores[seat]
        total, caught = score.total, len(score.total.times_ms)
        return DrillResult(
            menu,
            seat,
            self._drill.players[seat].name,
            total.typical_ms,
            *verdict(score, self._bests_ms[seat]),
            tr(
                "{caught} of {patterns} caught · {false_slaps}",
                caught=caught,
                patterns=caught + total.misses,
                false_slaps=_false_slaps(score),
            ),
            tuple(
                PatternResult(example(pattern), tally.typical_ms, tally.misses, tally.false_slaps)
                for pattern, tally in score.by_pattern.items()
            ),
            self._cheered,
            self._ended_ns,
        )
