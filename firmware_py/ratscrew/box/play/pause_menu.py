"""The pause menu. The pile is out of sight, and anyone may work it."""

from collections.abc import Callable, Set
from functools import partial

from ratscrew.box.controls import Controls
from ratscrew.box.menus import Item, MenuMode, confirm, quit_items
from ratscrew.box.mode import Mode, Next
from ratscrew.box.notices import Notices
from ratscrew.box.play.match_mode import MatchMode
from ratscrew.box.play.objection import ObjectionMode
from ratscrew.box.play.slow_motion import SlowMotion
from ratscrew.box.setting_items import sound_items
from ratscrew.clock import SECOND
from ratscrew.language import tr
from ratscrew.storage.settings import SettingsStore

OBJECT_S = 10  # how long someone has to say that they are not leaving


class PauseMode(MenuMode):
    def __init__(
        self,
        controls: Controls,
        settings: SettingsStore,
        notices: Notices,
        match: MatchMode,
        lobby: Next,
        service: Callable[[Next], Mode],
        lesson: Callable[[Next], Mode],
    ) -> None:
        hold = (tr("Service"), lambda: service(self.again))
        super().__init__(controls, tr("Paused"), self._items, match.resume, back_words=tr("Resume"), hold=hold)
        self._settings, self._notices, self._match, self._lobby = settings, notices, match, lobby
        self._lesson = lesson

    def _items(self) -> list[Item]:
        controls, view = self.controls, self._match.view
        replay = Item(
            tr("Replay the last slap"), lambda: SlowMotion(controls, view, self.again), note=tr("In slow motion")
        )
        question = tr("End the match and the series?") if view.state.series.under_way else tr("End the match?")
        end = partial(confirm, controls, question, tr("Yes, end it"), self._end_if_agreed, self.again)
        leaving = Item(
            tr("Someone is leaving"), self._who_leaves, note=tr("Their cards are dealt round. Latecomers just slap in.")
        )
        lesson = Item(
            tr("How to play"), lambda: self._lesson(self.again), note=tr("A one-minute lesson. The match waits.")
        )
        pictures = view.state.rules.pictures  # the lesson is for another game, and a replay is all figures
        return [
            Item(tr("Resume"), self._match.resume, note=self._match.why_paused),
            *([replay] if view.state.slaps and not pictures else []),
            Item(tr("End the match"), end, note=tr("Go to the lobby, to change the players or the rules")),
            *([leaving] if len(controls.people) > 1 else []),
            *([] if pictures else [lesson]),
            *sound_items(self._settings),
            *quit_items(controls, self.again),
        ]

    def _end_if_agreed(self) -> Mode:
        """One person cannot throw away a match that another is winning."""
        if len(self.controls.people) > 1:
            return ObjectionMode(self.controls, self._end, self._match.resume)
        return self._end()

    def _end(self) -> Mode:
        self._match.abandon()
        return self._lobby()

    def _who_leaves(self) -> Mode:
        def ask(seat: int) -> Mode:
            leave = partial(self._leave, seat)
            return leave() if menu.facing == seat else LeavingMode(self.controls, seat, leave, self.again)

        people = sorted(self.controls.people.items())
        items = [Item(tr("Nobody"), self.again), *(Item(player.name, partial(ask, seat)) for seat, player in people)]
        menu = MenuMode(self.controls, tr("Who is leaving?"), lambda: items, self.again)
        return menu

    def _leave(self, seat: int) -> Mode:
        if len(self.controls.people) > 1 and len(self._match.state.players) > 2:
            self._match.leave(seat)
            return self.again()
        self.controls.people.leave(seat)
        self._notices.add(tr("Too few players are left, so the match is over."))
        return self._end()


class LeavingMode(MenuMode):
    """Someone else has said that this seat is leaving. It answers, or else leaves when the count runs out."""

    def __init__(self, controls: Controls, seat: int, leave: Next, stay: Next) -> None:
        self._name, self._leave, self._left_s = controls.people[seat].name, leave, OBJECT_S
        items = [Item(tr("I am staying"), stay), Item(tr("I am leaving"), leave, tone="bad")]
        super().__init__(
            controls, self._title(OBJECT_S), lambda: items, stay, back_words=tr("Cancel"), owner=lambda: seat
        )

    def _title(self, left_s: int) -> str:
        return tr("{name} leaves in {seconds}", name=self._name, seconds=left_s)

    def tick(self) -> Mode | None:
        left_s = OBJECT_S - (self.now_ns - self.opened_ns) // SECOND
        if left_s != self._left_s:
            self._left_s, self.title, self.changed = left_s, self._title(left_s), True
        return None if left_s > 0 else self._leave()

    def lamps(self) -> Set[int]:
        return {self.facing}
