"""The host's menu for a party night, before it begins and between its games. Anyone may work it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from ratscrew.box.controls import Controls
from ratscrew.box.menu_gestures import Act
from ratscrew.box.menus import Item, MenuMode, Page, value_item
from ratscrew.box.mode import Action, Mode, Next
from ratscrew.box.names.name_index import alphabetical
from ratscrew.box.notices import Notices
from ratscrew.box.party import rota, wording
from ratscrew.box.party.night_state import FEWEST_GUESTS, MOST_GAMES_EACH, Night, Preset
from ratscrew.formats.rules_file import preset_summary
from ratscrew.language import tr, tr_plural
from ratscrew.match.option_titles import option_title
from ratscrew_display.scene import Notice

MINUTES = (1, 2, 3, 5)


@dataclass(frozen=True)
class HostExits:
    """The ways out of the host's menu."""

    go_on: Next
    menu: Next
    sign_up: Next
    lobby: Next
    end: Next


class HostMenu(MenuMode):
    def __init__(
        self,
        controls: Controls,
        notices: Notices,
        night: Callable[[], Night],
        change: Callable[[Night], None],
        most_seats: int,
        exits: HostExits,
    ) -> None:
        self._notices, self._night, self._change, self._most_seats = notices, night, change, most_seats
        self._exits, self._go_words = exits, tr("Carry on") if night().begun else tr("Begin")
        super().__init__(controls, tr("Party night"), self._items, self._go_on, back_words=self._go_words, repeat=True)

    def back_actions(self) -> list[Action]:
        if self._night().begun:
            return super().back_actions()
        return [Action(self._go_words, (Act.START,), self._go_on), Action(tr("Lobby"), (Act.BACK,), self._exits.lobby)]

    def _ready(self) -> bool:
        return self._night().begun or len(self._night().here) >= FEWEST_GUESTS

    def _go_on(self) -> Mode:
        if self._ready():
            return self._exits.go_on()
        self._notices.add(tr("A party night takes {count} guests or more.", count=FEWEST_GUESTS))
        return self._exits.lobby()

    def _items(self) -> list[Item]:
        night, exits = self._night(), self._exits
        plan = wording.plan(night)
        so_far = tr_plural("{count} guest so far", "{count} guests so far", len(night.here))
        add_note = tr("They make up what games they can") if night.begun else so_far
        if not self._ready():
            plan, add_note = so_far, tr("It takes {count} or more", count=FEWEST_GUESTS)
        lengths = {each: tr_plural("{count} minute", "{count} minutes", each) for each in MINUTES}
        leave = partial(self._ask, tr("Who is leaving?"), night.here, self._leave)
        games = {count: str(count) for count in range(rota.fewest_games_each(night), MOST_GAMES_EACH + 1)}
        presets = {name: option_title(name) for name in get_args(Preset)}
        seats = {count: str(count) for count in range(2, max(self._most_seats, night.seats) + 1)}
        return [
            *[Item(self._go_words, self._go_on, tr("About {time}", time=wording.time_left(night)), plan, tone="good")]
            * self._ready(),
            Item(tr("Someone has arrived") if night.begun else tr("Add guests"), exits.sign_up, note=add_note),
            *([self._skip_item()] if night.begun else []),
            *[Item(tr("Someone is leaving"), leave, note=tr("Their points stay, and they can come back"))]
            * bool(night.here),
            self._plan_item(tr("Games each"), "games_each", games, plan),
            self._plan_item(tr("A game lasts"), "minutes", lengths, plan),
            self._plan_item(tr("Rules"), "rules", presets, tr(preset_summary(night.rules))),
            self._plan_item(
                tr("Twists"), "twists", {True: tr("On"), False: tr("Off")}, tr("Each round changes one rule")
            ),
            self._plan_item(tr("Seats"), "seats", seats, plan),
            Item(tr("Go to the lobby"), exits.lobby, note=tr("The night waits until you come back")),
            Item(tr("Call the night off"), self._call_off, note=tr("Forget the guests and their points"), tone="bad"),
        ]

    def _skip_item(self) -> Item:
        """A game can be played later, and the final cannot. The row says which this is."""
        night = self._night()
        called = [place.name for place in night.called]
        if night.stage == "game":
            ask = partial(self._ask, tr("Who skips this game?"), called, self._skip)
            return Item(tr("Someone skips this game"), ask, note=tr("They play it later instead, before the final"))
        ask = partial(self._ask, tr("Who gives up the final?"), called, self._skip)
        return Item(
            tr("Someone gives up the final"), ask, note=tr("They cannot win tonight. The next in line moves up.")
        )

    def _plan_item(self, label: str, key: str, choices: Mapping[Any, str], note: str) -> Item:
        night = self._night()
        return value_item(
            label, choices, getattr(night, key), lambda new: self._change(rota.replan(night, **{key: new})), note
        )

    def _ask(self, question: str, names: Sequence[str], then: Callable[[str], Mode]) -> Mode:
        items = [Item(tr("Nobody"), self.again), *(Item(name, partial(then, name)) for name in alphabetical(names))]
        return MenuMode(self.controls, question, lambda: items, self.again, repeat=True)

    def _skip(self, name: str) -> Mode:
        self._change(rota.skip(self._night(), name))
        if name not in self._night().skipping:
            self._notices.add(tr("Nobody can play instead, so the table waits for {name}.", name=name))
        return self._exits.go_on()

    def _leave(self, name: str) -> Mode:
        self._change(rota.leave(self._night(), name))
        if self._night().over:
            self._notices.add(tr("{name} has left.", name=name))
        else:
            self._notices.add(tr("{name} has left, and can sign up again.", name=name))
        return self._exits.go_on() if self._night().begun else self._exits.menu()

    def _call_off(self) -> Mode:
        if not self._night().begun:
            return self._exits.end()
        lines = (tr("Tonight's points will be lost."), tr("To reach the final sooner, go back and lower “Games each”."))
        page = Notice(tr("Call the night off?"), lines, "bad", self.facing)
        return Page(self.controls, page, self.again, confirm=(tr("Call it off"), self._exits.end))
