"""The ladder's screen: choose an opponent, and see how the last game went."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ratscrew.box.controls import Controls
from ratscrew.box.gesture_mode import SETTLE_NS
from ratscrew.box.menu_gestures import Act, Gesture
from ratscrew.box.menus import MOVES, Item, MenuMode
from ratscrew.box.mode import Action, Mode, Next
from ratscrew.box.practice.drill_result import LAST_SLAPS_NS
from ratscrew.language import tr
from ratscrew.practice.opponents import OPPONENTS
from ratscrew_display.scene import Cue, Ladder, Rung

_SIDEWAYS = {Act.LEFT: Act.UP, Act.RIGHT: Act.DOWN, Act.UP: Act.DOWN, Act.DOWN: Act.UP}  # it climbs to the right


class LadderGame(NamedTuple):
    """The game just played."""

    rung: int
    won: bool
    words: str  # the score, and how the player did against their own best


class LadderMode(MenuMode):
    """`play` is given the rung, counting from 0. `more` are small buttons beside the one that goes `back`.

    The cursor starts on the game that comes next, and both slap and start play it, as they do after any match.
    """

    def __init__(
        self,
        controls: Controls,
        seat: int,
        beaten: int,
        typical_ms: int | None,
        play: Callable[[int], Mode],
        back: Next,
        more: Sequence[Item] = (),
        last: LadderGame | None = None,
    ) -> None:
        met = OPPONENTS[: beaten + 1]
        items = [Item(opponent.name, partial(play, rung)) for rung, opponent in enumerate(met)]
        items += [Item(tr("Lobby"), back, picture="back"), *more]
        settle_ns = LAST_SLAPS_NS if last else SETTLE_NS
        super().__init__(controls, _title(last), lambda: items, back, owner=lambda: seat, settle_ns=settle_ns)
        self._beaten, self._last, self._since_ns = beaten, last, self.opened_ns
        self._typical_ms = typical_ms
        self.cursor.row = min(last.rung + last.won if last else beaten, len(met) - 1)
        if last:
            self.cues.append(Cue("victory" if last.won else "defeat", seat))

    def actions(self) -> list[Action]:
        item = self.cursor.item
        words = item.label if item.picture else tr("Play {name}", name=item.label)
        return [
            Action(words, (Act.ENTER, Act.CHOOSE, Act.START), handle=self._work),
            Action(tr("Move"), (*_SIDEWAYS, *MOVES), handle=self._climb),
            Action(tr("Lobby"), (Act.BACK,), self.back),
        ]

    def _climb(self, gesture: Gesture) -> Mode | None:
        return self._work(gesture._replace(act=_SIDEWAYS.get(gesture.act, gesture.act)))

    def _pace(self, opponent_ms: int) -> str:
        if self._typical_ms:
            return tr("Slaps in about {ms} ms · You: {yours} ms", ms=opponent_ms, yours=self._typical_ms)
        return tr("Slaps in about {ms} ms", ms=opponent_ms)

    def scene(self) -> Ladder:
        last = self._last
        rungs = tuple(
            Rung(
                each.name,
                tr(each.title),
                each.face,
                tr("“{words}”", words=tr(each.gloat))
                if last and not last.won and last.rung == rung
                else tr(each.habit),
                self._pace(each.typical_ms),
                beaten=rung < self._beaten,
            )
            for rung, each in enumerate(OPPONENTS)
        )
        return Ladder(self.menu(), rungs, last.words if last else "", bool(last and last.won), self._since_ns)


def _title(last: LadderGame | None) -> str:
    if not last:
        return tr("The ladder")
    if last.won and last.rung == len(OPPONENTS) - 1:
        return tr("The throne is yours!")
    return (
        tr("You beat {name}!", name=OPPONENTS[last.rung].name)
        if last.won
        else tr("{name} wins", name=OPPONENTS[last.rung].name)
    )
